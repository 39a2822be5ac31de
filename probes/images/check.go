package images

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// Check looks for every image of the list, and for those that a node of the given version needs besides.
func Check(ctx context.Context, env probes.Env, report *probes.Report) {
	// A fact outlives its probe, so one that is branched on is set every time: a flow may call this one twice.
	report.Fact(key.ImagesState, string(Unreached))
	target, ok := ReadAddress(env.Values[key.Registry], report)
	if !ok {
		return
	}
	depth := depthOf(env.Values[key.Layers] == key.LayersIsYes, env.Names(key.Architecture), env.Machine.OS(), env.Machine.Architecture())
	report.About(strings.Join(append([]string{target.Host, env.Values[key.List]}, depth.Architectures...), " "))
	var listed []entry
	if list := env.Values[key.List]; list != "" {
		if listed = readList(env.Machine, list, report); listed == nil {
			return
		}
	}
	n, ok := readNode(env, report)
	if !ok {
		return
	}
	logins, ok := readAuthFile(env, report)
	if !ok {
		return
	}
	entries := withNeeded(listed, env.Values)
	router := newRouter(n, target, entries, env.Values)
	servers := &servers{env: env, node: n, logins: logins, target: target, report: report, clients: map[registry.Address]*registry.Client{}}
	defer servers.close()
	if len(entries) == 0 {
		servers.greetOnly(ctx)
		return
	}
	wanted := make([]registry.Wanted, len(entries))
	for i, item := range entries {
		wanted[i].Places = servers.places(ctx, router.route(item))
	}
	served := !slices.ContainsFunc(wanted, func(w registry.Wanted) bool { return w.Places == nil })
	servers.reportTroubles(served)
	router.report(report)
	if !served {
		report.Check(probes.CouldNotCheck, msg.ImagesNoneChecked)
		return
	}

	report.Doing(msg.ImagesChecking(len(wanted)))
	outcomes := registry.CheckAll(ctx, wanted, depth, report.Progress)
	if depth.Architectures != nil {
		report.Check(probes.Skipped, msg.ImagesForArchitecture(strings.Join(depth.Architectures, ", ")))
	}
	Report(env, report, outcomes)
	report.Fact(key.ImagesState, string(StateOf(outcomes)))
	reportLacking(report, target, entries, outcomes)
	explainNeeded(report, listed, entries, outcomes)
	if installer, ok := impliedInstaller(entries); ok {
		if places := servers.places(ctx, router.route(installer)); places != nil {
			remarkOnInstaller(report, registry.CheckOne(ctx, registry.Wanted{Places: places}, depth))
		}
	}
	if client := servers.ofTarget(wanted[0].Places); client != nil {
		suggestProject(ctx, report, client, target, entries, outcomes)
		noteNeeds(report, n, client.Access, client.UsesLogin(), target)
	}
}

// ReadAddress blocks the report if the text is not a registry's address.
func ReadAddress(text string, report *probes.Report) (registry.Address, bool) {
	address, ok := registry.ParseAddress(text)
	if !ok {
		// What stands before an @ is a password.
		report.Block(probes.Finding{Cause: cause.EndpointAnswerInvalid, Detail: []content.Message{msg.ImagesBadAddress},
			Evidence: []probes.Evidence{{Subject: "registry", Text: text[strings.LastIndex(text, "@")+1:]}}})
	}
	return address, ok
}

// Report words the outcomes, and offers any host that stood in the way.
func Report(env probes.Env, report *probes.Report, outcomes []registry.Outcome) {
	registry.Report(report, outcomes)
	if i := slices.IndexFunc(outcomes, func(o registry.Outcome) bool { return registry.OtherHost(o.Err) != "" }); i >= 0 {
		OfferHost(env, report, outcomes[i].Err)
	}
}

// State sums up a check, for a flow to branch on.
type State string

// The states. Unknown: nothing is seen to be lacking, but not everything could be looked up.
const (
	Whole     State = key.ImagesStateIsWhole
	Lacking   State = key.ImagesStateIsLacking
	Unknown   State = key.ImagesStateIsUnknown
	Unreached State = key.ImagesStateIsUnreached
)

// StateOf is never Unreached.
func StateOf(outcomes []registry.Outcome) State {
	switch {
	case registry.AllPresent(outcomes):
		return Whole
	case slices.ContainsFunc(outcomes, registry.Outcome.Lacking):
		return Lacking
	}
	return Unknown
}

var architectureAliases = map[string]string{"x86_64": "amd64", "x86-64": "amd64", "x64": "amd64", "aarch64": "arm64"}

// ImageArchitecture is how images spell what uname or a release's tag says.
func ImageArchitecture(name string) string { return cmp.Or(architectureAliases[name], name) }

func depthOf(layers bool, architectures []string, system, own string) registry.Depth {
	depth := registry.Depth{Layers: layers}
	for _, name := range architectures {
		depth.Architectures = append(depth.Architectures, ImageArchitecture(name))
	}
	switch {
	case slices.Contains(depth.Architectures, "any"):
		depth.Architectures = nil
	case depth.Architectures == nil && system == "linux":
		depth.Architectures = []string{own}
	case depth.Architectures == nil:
		depth.Architectures = []string{"amd64"} // A laptop's CPU says nothing about the nodes'.
	}
	return depth
}
