package e2e

import (
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"

	"heeler/tui/internal/lab"
)

// addManyLeftovers spreads objects, each held by Rancher, over ten of its namespaces and over the kinds.
func (a *admin) addManyLeftovers(kinds, objects int) {
	a.t.Helper()
	namespaces := []string{"local", "cattle-system", "cattle-global-data", "cattle-global-nt", "cattle-impersonation-system",
		"cattle-fleet-system", "cattle-fleet-local-system", "cattle-fleet-clusters-system", "fleet-default", "fleet-local"}
	var definitions, records []string
	for i := range kinds {
		definitions = append(definitions, crdOf(fmt.Sprintf("Kind%d", i), "management.cattle.io", "Namespaced", "v3"))
	}
	for _, name := range namespaces {
		records = append(records, namespaceWith(name, ranchers))
	}
	a.create(append(definitions, records...)...)
	var group errgroup.Group
	group.SetLimit(16)
	for i := range objects {
		group.Go(func() error {
			path := fmt.Sprintf("/apis/%s/namespaces/%s/kind%ds", managementV3, namespaces[i/kinds%len(namespaces)], i%kinds)
			return lab.Eventually(patience, func() error {
				return a.Send("POST", path, fmt.Sprintf(`{"apiVersion":%q,"kind":"Kind%d","metadata":{"name":"held-%d","finalizers":["controller.cattle.io/held"]},"filler":"%01000d"}`,
					managementV3, i%kinds, i, i))
			})
		})
	}
	must(a.t, group.Wait())
}

func benchmarkUninstall(b *testing.B, kinds, objects int) {
	for _, release := range []string{lab.Oldest, lab.Newest} {
		b.Run(release, func(b *testing.B) {
			a := newAdmin(b, uninstallClusters[release])
			before := a.storedKeys()
			for b.Loop() {
				b.StopTimer()
				a.addManyLeftovers(kinds, objects)
				b.StartTimer()
				reportMemory(b, a.uninstall(0).outcome)
			}
			a.storesExactly(before)
		})
	}
}

func BenchmarkUninstall10Namespaces200Objects(b *testing.B) { benchmarkUninstall(b, 10, 200) }

func BenchmarkUninstall200CRDs5000Objects(b *testing.B) { benchmarkUninstall(b, 200, 5000) }
