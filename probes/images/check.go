package images

import (
	"cmp"
	"context"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// Check looks for every image of the list, and for those that a node of the given version needs besides.
func Check(ctx context.Context, env probes.Env, report *probes.Report) {
	target, ok := ReadAddress(env.Values["registry"], report)
	if !ok {
		return
	}
	depth := depthOf(env)
	report.About(strings.Join(append([]string{target.Host, env.Values["list"]}, depth.Architectures...), " "))
	var listed []Entry
	if list := env.Values["list"]; list != "" {
		if listed = ReadList(list, report); listed == nil {
			return
		}
	}
	n, ok := readNode(env, report)
	if !ok {
		return
	}
	entries := withNeeded(listed, env.Values)
	router := newRouter(n, target, entries)
	servers := &servers{env: env, node: n, target: target, report: report, clients: map[registry.Address]*registry.Client{}}
	defer servers.close()
	wanted := make([]registry.Wanted, len(entries))
	for i, entry := range entries {
		wanted[i].Places = servers.places(ctx, router.route(entry))
	}
	served := !slices.ContainsFunc(wanted, func(w registry.Wanted) bool { return w.Places == nil })
	servers.reportTroubles(served)
	router.report(report)
	if !served || len(wanted) == 0 {
		report.Check(probes.CouldNotCheck, content.Msg("images.none-checked"))
		return
	}

	report.Doing(content.Msg("images.checking", "count", strconv.Itoa(len(wanted))))
	outcomes := registry.CheckAll(ctx, wanted, depth, report.Progress)
	if depth.Architectures != nil {
		report.Check(probes.Skipped, content.Msg("images.for-architecture", "architectures", strings.Join(depth.Architectures, ", ")))
	}
	Report(env, report, outcomes)
	reportLacking(report, target, entries, outcomes)
	explainNeeded(report, listed, entries, outcomes)
	if installer, ok := impliedInstaller(entries); ok {
		checkInstaller(ctx, report, servers.places(ctx, router.route(installer)), depth)
	}
	if client := servers.ofTarget(wanted[0].Places); client != nil {
		suggestProject(ctx, report, client, target, entries, outcomes)
		noteNeeds(report, n, env.Machine, client, target)
	}
}

// ReadAddress blocks the report if the text is not a registry's address.
func ReadAddress(text string, report *probes.Report) (registry.Address, bool) {
	address, ok := registry.ParseAddress(text)
	if !ok {
		// What stands before an @ is a password.
		report.Block(probes.Finding{Cause: "endpoint.answer-invalid", Detail: []content.Message{content.Msg("images.bad-address")},
			Evidence: []probes.Evidence{{Subject: "registry", Text: text[strings.LastIndex(text, "@")+1:]}}})
	}
	return address, ok
}

// Report words the outcomes, and sets the facts that menus branch on.
func Report(env probes.Env, report *probes.Report, outcomes []registry.Outcome) {
	registry.Report(report, outcomes)
	report.Flag("all-present", !slices.ContainsFunc(outcomes, func(o registry.Outcome) bool { return o.State != registry.Present }))
	if i := slices.IndexFunc(outcomes, func(o registry.Outcome) bool { return registry.OtherHost(o.Err) != "" }); i >= 0 {
		OfferHost(env, report, outcomes[i].Err)
	}
}

var architectureAliases = map[string]string{"x86_64": "amd64", "x86-64": "amd64", "x64": "amd64", "aarch64": "arm64"}

// ImageArchitecture is how images spell what uname or a release's tag says.
func ImageArchitecture(name string) string { return cmp.Or(architectureAliases[name], name) }

func depthOf(env probes.Env) registry.Depth {
	depth := registry.Depth{Layers: env.Values["layers"] == "yes"}
	for _, name := range env.Names("architecture") {
		depth.Architectures = append(depth.Architectures, ImageArchitecture(name))
	}
	switch {
	case slices.Contains(depth.Architectures, "any"):
		depth.Architectures = nil
	case depth.Architectures == nil && runtime.GOOS == "linux":
		depth.Architectures = []string{runtime.GOARCH}
	case depth.Architectures == nil:
		depth.Architectures = []string{"amd64"} // A laptop's CPU says nothing about the nodes'.
	}
	return depth
}

// reportLacking gives the fix its lines, and says what can load them.
func reportLacking(report *probes.Report, target registry.Address, entries []Entry, outcomes []registry.Outcome) {
	var destinations []string
	for i, outcome := range outcomes {
		if line, _ := registry.ParseReference(entries[i].Line(target)); outcome.Lacking() {
			report.Flag("is-mapping", entries[i].Source != "")
			name := path.Join(line.Host, line.Repository)
			if !strings.Contains(name, "/") {
				name = "rancher/" + name
			}
			destination, fits := strings.CutSuffix(path.Join(outcome.Client.Host, outcome.Image.Repository), "/"+name)
			if !fits {
				destination = ""
			}
			destinations = append(destinations, destination)
		}
	}
	report.Fact("missing-lines", Lacking(entries, outcomes, target))
	// Rancher's script can put one prefix before every name, and do nothing else.
	if destinations = slices.Compact(destinations); len(destinations) == 1 {
		report.Fact("load-into", destinations[0])
	}
}

// suggestProject finds out where the images are when none is where it was looked for.
func suggestProject(ctx context.Context, report *probes.Report, client *registry.Client, target registry.Address, entries []Entry, outcomes []registry.Outcome) {
	if entries[0].Source != "" || slices.ContainsFunc(outcomes, func(o registry.Outcome) bool { return o.State != registry.Missing && o.State != registry.Forbidden }) {
		return
	}
	repositories, _ := client.Repositories(ctx) // Only a hint depends on it.
	listed := map[string]bool{}
	for _, entry := range entries {
		listed[entry.Image.Repository] = true
	}
	votes, best := map[string]int{}, target.Prefix
	for _, repository := range repositories {
		parts := strings.Split(repository, "/")
		for i := range parts {
			if prefix := path.Join(parts[:i]...); listed[path.Join(parts[i:]...)] {
				if votes[prefix]++; votes[prefix] > votes[best] {
					best = prefix
				}
			}
		}
	}
	if best != target.Prefix && 2*votes[best] >= len(listed) {
		target.Prefix = best
		report.Offer("registry", []probes.Option{{Value: target.Typed(), Note: content.Msg("images.found-there")}})
		report.Find(probes.Finding{Cause: "images.other-project", Evidence: []probes.Evidence{{Subject: target.String()}}, Values: content.Values{"registry": target.String()}})
	}
}
