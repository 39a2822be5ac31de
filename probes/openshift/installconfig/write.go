package installconfig

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/probes"
	"heeler/probes/internal/trust"
	"heeler/probes/openshift/plan"
)

// Write gives the text of install-config.yaml for the plan, or what keeps it from being written.
func Write(in Inputs, catalogue *content.Catalogue, p *plan.Plan) (string, []probes.Finding) {
	if obstacles := slices.Concat(in.KeyFaults, in.PullSecretFaults, in.CAFaults); obstacles != nil {
		return "", obstacles
	}
	bundle := slices.Collect(strings.Lines(trust.Certificates(in.CA).PEM()))
	rules := plan.RulesOf(catalogue)
	text, err := content.Render(catalogue, "openshift/prepare/install-config.yaml", struct {
		*plan.Plan
		Masters                                  int
		Machine, MachinesField, SourcesField     string
		Sources, Bundle                          []string
		NoProxy, QuotedKey, QuotedSecret, Target string
	}{
		Plan: p, Masters: len(p.NodesOf(plan.Master)), Machine: map[string]string{"aarch64": "arm64", "ppc64le": "ppc64le", "s390x": "s390x"}[p.Architecture],
		MachinesField: MachinesField(p, rules), SourcesField: SourcesField(p, rules), Sources: rules.ReleaseSources, Bundle: bundle,
		NoProxy: noProxy(p), QuotedKey: singleQuoted(in.Key), QuotedSecret: singleQuoted(in.PullSecret), Target: p.Mirror.Registry + "/" + p.Mirror.Repository,
	})
	if err != nil {
		return "", []probes.Finding{{Cause: cause.HeelerChangeFailed, Evidence: []probes.Evidence{{Text: err.Error()}}}}
	}
	return text, nil
}

// singleQuoted keeps JSON readable, as in the manual. Between such quotes, an empty line stands for a line break.
func singleQuoted(text string) string {
	return "'" + strings.NewReplacer("'", "''", "\n", "\n\n  ").Replace(text) + "'"
}

// noProxy adds what the installer does not: the cluster's own names and the mirror.
func noProxy(p *plan.Plan) string {
	if slices.Contains(p.Proxy.NoProxy, "*") {
		return "*"
	}
	var entries []string
	for _, entry := range append([]string{"." + p.ClusterDomain(), p.Network.Machines.String(), p.Mirror.Host()}, p.Proxy.NoProxy...) {
		if entry != "" && !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return strings.Join(entries, ",")
}
