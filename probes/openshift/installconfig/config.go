// Package installconfig checks install-config.yaml against the plan, and the installer's folder for what an earlier run left.
package installconfig

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// Name is the only one that the installer reads.
const Name = "install-config.yaml"

// config has the fields that are compared with the plan. Like the installer, it matches keys in any case.
type config struct {
	BaseDomain string
	Metadata   struct{ Name string }
	// Platform's one key is the platform's name.
	Platform     map[string]*struct{}
	ControlPlane machinePool
	Compute      []machinePool
	Networking   struct {
		NetworkType, MachineCIDR       string
		MachineNetwork, ClusterNetwork []networkEntry
		ServiceNetwork                 []string
	}
	Proxy                                     struct{ HTTPProxy, HTTPSProxy, NoProxy string }
	ImageContentSources, ImageDigestSources   []mirrorEntry
	PullSecret, SSHKey, AdditionalTrustBundle string
	FIPS                                      bool
}

type machinePool struct{ Replicas *int }

type networkEntry struct {
	CIDR       string
	HostPrefix int
}

type mirrorEntry struct {
	Source  string
	Mirrors []string
}

// KeptCopy is outside the installer's folder, so that it outlives the run that consumes the file.
func KeptCopy(p *plan.Plan) string { return filepath.Join(p.WorkFolder, Name) }

// Placed is where the installer looks.
func Placed(p *plan.Plan) string { return filepath.Join(p.InstallFolder, Name) }

// Source is the file to install from: the one that the user names, else one in the installer's folder, else the kept copy.
func Source(env probes.Env, p *plan.Plan) string {
	if named := env.Values[key.InstallConfig]; named != "" || !exists(env.Machine, Placed(p)) {
		return cmp.Or(named, KeptCopy(p))
	}
	return Placed(p)
}

// Examine says how far the installer's folder has come, and what is wrong with it or with the file.
var Examine = plan.Probe("", func(_ context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	report.About(p.InstallFolder)
	folder, rules, source := ReadFolder(env.Machine, p), plan.RulesOf(env.Catalogue), Source(env, p)
	in := ReadInputs(env.Machine, p)
	report.Fact(key.OCPConfigSource, source)
	switch {
	case folder.Unreadable != nil:
		report.Block(probes.Unreadable(p.InstallFolder, folder.Unreadable))
	case folder.Leftovers != nil:
		report.Fact(key.OCPConfigPhase, key.OCPConfigPhaseIsStale)
		report.Find(folder.stale(p))
	case folder.Phase != Empty:
		report.Fact(key.OCPConfigPhase, string(folder.Phase))
		folder.examineConsumed(in, p, rules, env.Machine.Now(), report)
	case source == KeptCopy(p) && !exists(env.Machine, source):
		report.Fact(key.OCPConfigPhase, key.OCPConfigPhaseIsUnwritten)
	default:
		report.Fact(key.OCPConfigPhase, key.OCPConfigPhaseIsWritten)
		report.Check(probes.Pass, msg.OCPConfigFolderClean(p.InstallFolder))
		text, err := env.Machine.ReadText(source)
		if err != nil {
			report.Block(probes.Unreadable(source, err))
			return
		}
		planned, _ := Write(in, env.Catalogue, p)
		report.Flag(key.OCPConfigAsPlanned, text == planned)
		stage.Report(report, Check(in, p, rules, source, text), msg.OCPConfigRight(source))
	}
	report.Flag(key.OCPConfigClean, len(report.Result().Findings) == 0)
})

// Check reads the text by itself, as explain does, and then beside the plan.
func Check(in Inputs, p *plan.Plan, rules plan.Rules, path, text string) []probes.Finding {
	alone := evidence.InstallConfig(filepath.Base(path), text)
	for i := range alone {
		alone[i].Object = probes.File(path)
	}
	var parsed config
	if err := yaml.Unmarshal([]byte(text), &parsed); err != nil {
		if !slices.ContainsFunc(alone, func(f probes.Finding) bool { return f.Cause == cause.OCPInstallConfigSyntax }) {
			alone = append(alone, probes.Finding{Cause: cause.OCPInstallConfigSyntax, Evidence: []probes.Evidence{{Subject: filepath.Base(path), Text: err.Error()}}})
		}
		return stage.About(probes.File(path), merged(alone))
	}
	beside := parsed.check(in, p, rules)
	// With the plan, these are judged on the real addresses and the installer's defaults.
	alone = slices.DeleteFunc(alone, func(f probes.Finding) bool {
		return f.Cause == cause.NetProxyBypassMissing ||
			f.Cause != cause.OCPInstallConfigInvalid && slices.ContainsFunc(beside, func(other probes.Finding) bool { return other.Cause == f.Cause })
	})
	return stage.About(probes.File(path), merged(append(alone, beside...)))
}

// merged gives one finding for each cause, at its worst severity. An empty one is the cause's own.
func merged(findings []probes.Finding) []probes.Finding {
	var all []probes.Finding
	for _, next := range findings {
		i := slices.IndexFunc(all, func(f probes.Finding) bool { return f.Cause == next.Cause })
		if i < 0 {
			all = append(all, next)
			continue
		}
		all[i].Evidence = slices.Concat(all[i].Evidence, next.Evidence)
		if next.Severity != content.Warn {
			all[i].Severity = next.Severity
		}
	}
	return all
}
