package host

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
)

var (
	localhostName = regexp.MustCompile(`^localhost[46]?(\.|$)`)
	notInName     = regexp.MustCompile(`[^a-z0-9]+`)
)

// nodeName has no source if it could not be read. spare is offered in place of one that cannot be corrected.
type nodeName struct{ value, source, spare string }

func (in *inspector) name() nodeName {
	name := nodeName{cmp.Or(strings.TrimSpace(in.env.Values[key.NodeName]), in.config.Value("node-name")), "node-name", nameFromAddress(in.ctx, in.env)}
	if name.value != "" {
		return name
	}
	hostname, ok := in.require("/proc/sys/kernel/hostname")
	if !ok {
		return nodeName{}
	}
	if in.distribution == rke1 {
		hostname, _, _ = strings.Cut(hostname, ".")
	}
	return nodeName{hostname, "hostname", name.spare}
}

func (a *analysis) checkName(name nodeName) {
	finding := probes.Finding{Evidence: cite(name.source, name.value), Values: content.Values{}}
	if name.source == "node-name" {
		finding.Values[key.NameOverridden] = content.Yes
	} else if a.configHidden {
		finding.Severity = content.Warn // config.yaml may give another name.
	}
	// Every distribution folds the case itself.
	switch folded := strings.ToLower(name.value); {
	case localhostName.MatchString(folded):
		finding.Cause, finding.Values[key.NewName] = cause.NodeHostnameLocalhost, name.spare
	case name.source != "" && !validName(folded):
		finding.Cause, finding.Values[key.NewName] = cause.NodeHostnameInvalid, cmp.Or(correctedName(folded), name.spare)
	default:
		return
	}
	a.find(finding)
}

// validName has a label's limit on length, because the name becomes kubernetes.io/hostname.
func validName(name string) bool {
	return len(validation.IsDNS1123Subdomain(name)) == 0 && len(name) <= validation.LabelValueMaxLength
}

// correctedName is empty when too little of the name is left to tell machines apart.
func correctedName(name string) string {
	short, _, _ := strings.Cut(name, ".")
	corrected := strings.Trim(notInName.ReplaceAllString(short, "-"), "-")
	if !validName(corrected) || localhostName.MatchString(corrected) || corrected == "none" || corrected[0] <= '9' {
		return ""
	}
	return corrected
}

// nameFromAddress differs from machine to machine, so the fix can be pasted on each as shown.
func nameFromAddress(ctx context.Context, env probes.Env) string {
	in := newInspector(ctx, env, &node{})
	if address := in.network().mainLink().address; address.IsValid() {
		return "node-" + notInName.ReplaceAllString(address.String(), "-")
	}
	id := in.read("/etc/machine-id")
	return "node-" + cmp.Or(id[:min(len(id), 8)], "1")
}
