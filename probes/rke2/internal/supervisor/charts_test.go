package supervisor

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestTheChoiceOfChartsIsToldFromDisables(t *testing.T) {
	for name, test := range map[string]struct {
		// passedOver get their CRD charts too.
		passedOver, disabled string
		old, noTraefik       bool

		plugins, ingress, disable string
	}{
		"defaults":                  {passedOver: "calico cilium flannel traefik", plugins: "canal", ingress: Nginx},
		"Traefik":                   {passedOver: "canal cilium flannel ingress-nginx", plugins: "calico", ingress: Traefik},
		"no ingress, no plugin":     {passedOver: "canal calico cilium flannel ingress-nginx traefik", plugins: None, ingress: None},
		"no ingress before Traefik": {passedOver: "canal calico cilium ingress-nginx", noTraefik: true, plugins: "flannel", ingress: None},
		"defaults before Traefik":   {passedOver: "calico cilium flannel", noTraefik: true, plugins: "canal"},
		"both, or v1.36":            {passedOver: "canal calico flannel", plugins: "cilium", ingress: "?"},
		"chosen and then disabled": {passedOver: "canal cilium flannel traefik", disabled: "rke2-calico rke2-ingress-nginx rke2-snapshot-controller-crd mine",
			plugins: "calico", ingress: Nginx, disable: "mine rke2-calico rke2-ingress-nginx rke2-snapshot-controller-crd"},
		"before Flannel":        {passedOver: "canal cilium", disabled: "rke2-ingress-nginx", old: true, plugins: "calico", disable: "rke2-ingress-nginx"},
		"Flannel, or before it": {passedOver: "canal calico cilium", old: true, plugins: "flannel none"},
		"before the key cni":    {disabled: "rke2-canal", old: true, disable: "rke2-canal"},
	} {
		t.Run(name, func(t *testing.T) {
			c := &Cluster{program: "rke2", Disables: map[string]bool{}, fields: map[string]json.RawMessage{}}
			for _, item := range strings.Fields(test.passedOver) {
				c.Disables["rke2-"+item], c.Disables["rke2-"+item+"-crd"] = true, true
			}
			for _, item := range strings.Fields(test.disabled + " rke2-multus coredns servicelb traefik local-storage metrics-server runtimes") {
				c.Disables[item] = true
			}
			if !test.old {
				c.fields["SupervisorMetrics"] = json.RawMessage("false")
			}
			ingress, known := c.Ingress(!test.noTraefik)
			if !known {
				ingress = "?"
			}
			got := [...]string{strings.Join(c.Plugins(), " "), ingress, strings.Join(c.Disabled(), " ")}
			if want := [...]string{test.plugins, test.ingress, test.disable}; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
