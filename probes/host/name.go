package host

import (
	"cmp"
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

func checkName(e *exam) {
	source, name := "node-name", cmp.Or(strings.TrimSpace(e.env.Values[key.NodeName]), e.config.Value("node-name"))
	values := content.Values{key.NameOverridden: content.Yes}
	if name == "" {
		var ok bool
		if name, ok = e.require("/proc/sys/kernel/hostname"); !ok {
			return
		}
		if source, values = "hostname", (content.Values{}); e.distribution == rke1 {
			name, _, _ = strings.Cut(name, ".")
		}
	}
	// Every distribution folds the case itself.
	folded := strings.ToLower(name)
	e.shown[key.Name] = folded
	finding := probes.Finding{Evidence: cite(source, name), Values: values}
	if e.configHidden && source == "hostname" {
		finding.Severity = content.Warn // config.yaml may give another name.
	}
	switch {
	case localhostName.MatchString(folded):
		finding.Cause, values[key.NewName] = cause.NodeHostnameLocalhost, e.nameFromAddress()
	case !validName(folded):
		finding.Cause, values[key.NewName] = cause.NodeHostnameInvalid, cmp.Or(mendedName(folded), e.nameFromAddress())
	default:
		return
	}
	e.find(finding)
}

// validName has a label's limit on length, because the name becomes kubernetes.io/hostname.
func validName(name string) bool {
	return len(validation.IsDNS1123Subdomain(name)) == 0 && len(name) <= validation.LabelValueMaxLength
}

// mendedName is empty when too little of the name is left to tell machines apart.
func mendedName(name string) string {
	short, _, _ := strings.Cut(name, ".")
	mended := strings.Trim(notInName.ReplaceAllString(short, "-"), "-")
	if !validName(mended) || localhostName.MatchString(mended) || mended == "none" || mended[0] <= '9' {
		return ""
	}
	return mended
}

// nameFromAddress differs from machine to machine, so the fix can be pasted on each as shown.
func (e *exam) nameFromAddress() string {
	if address, _ := e.mainAddress(); address.IsValid() {
		return "node-" + notInName.ReplaceAllString(address.String(), "-")
	}
	id := e.read("/etc/machine-id")
	return "node-" + cmp.Or(id[:min(len(id), 8)], "1")
}
