package installconfig

import (
	"crypto/x509"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/crypto/ssh"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/trust"
	"heeler/probes/openshift/plan"
)

// comparison gathers where a config and the plan part ways.
type comparison struct {
	config
	plan     *plan.Plan
	rules    plan.Rules
	inputs   Inputs
	findings []probes.Finding
}

func (c config) check(in Inputs, p *plan.Plan, rules plan.Rules) []probes.Finding {
	x := &comparison{config: c, plan: p, rules: rules, inputs: in}
	x.checkIdentity()
	x.checkNetworks()
	x.checkProxy()
	x.checkMirror()
	x.checkTrust()
	x.checkPullSecret()
	x.checkKey()
	return merged(x.findings)
}

func (x *comparison) fail(id cause.ID, field string, note content.Message) {
	x.findings = append(x.findings, probes.Finding{Cause: id, Evidence: []probes.Evidence{{Subject: field, Note: note}},
		Values: content.Values{key.Field: field}})
}

func (x *comparison) warn(id cause.ID, field string, note content.Message) {
	x.fail(id, field, note)
	x.findings[len(x.findings)-1].Severity = content.Warn
}

func (x *comparison) expect(field, got, want string) {
	if got == "" {
		x.fail(cause.OCPConfigDiffers, field, msg.OCPConfigAbsent(want))
	} else if got != want {
		x.fail(cause.OCPConfigDiffers, field, msg.OCPConfigOther(got, want))
	}
}

// replicas is three where the file does not say.
func (m machinePool) replicas() int {
	if m.Replicas == nil {
		return 3
	}
	return *m.Replicas
}

func (x *comparison) checkIdentity() {
	x.expect("metadata.name", x.Metadata.Name, x.plan.Name)
	x.expect("baseDomain", strings.TrimSuffix(x.BaseDomain, "."), x.plan.Domain)
	maps.DeleteFunc(x.Platform, func(_ string, settings *struct{}) bool { return settings == nil })
	x.expect("platform", strings.ToLower(strings.Join(slices.Sorted(maps.Keys(x.Platform)), ", ")), "none")
	x.expect("controlPlane.replicas", strconv.Itoa(x.ControlPlane.replicas()), strconv.Itoa(len(x.plan.NodesOf(plan.Master))))
	if len(x.Compute) == 0 || x.Compute[0].replicas() != 0 {
		x.warn(cause.OCPConfigDiffers, "compute.replicas", msg.OCPConfigCompute)
	}
}

func (x *comparison) checkProxy() {
	if x.Proxy.HTTPProxy+x.Proxy.HTTPSProxy == "" {
		if x.plan.Proxy.Used() {
			x.fail(cause.OCPConfigDiffers, "proxy", msg.OCPConfigNoProxy)
		}
		return
	}
	if host := x.plan.Mirror.Host(); host != "" && !evidence.Bypasses(x.Proxy.NoProxy+","+strings.Join(x.machineTexts(), ","), host) {
		x.fail(cause.NetProxyBypassMissing, "proxy.noProxy", msg.OCPConfigLacks(host))
	}
	// Some proxies do reach the routers.
	if !evidence.Bypasses(x.Proxy.NoProxy, "oauth-openshift."+x.plan.Apps()) {
		x.warn(cause.NetProxyBypassMissing, "proxy.noProxy", msg.OCPConfigLacks("."+x.plan.Apps()))
	}
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// SourcesField is the name under which this version takes its mirrors.
func SourcesField(p *plan.Plan, rules plan.Rules) string {
	if p.AtLeast(rules.Since.DigestSources) {
		return "imageDigestSources"
	}
	return "imageContentSources"
}

func (x *comparison) checkMirror() {
	field, entries := SourcesField(x.plan, x.rules), slices.Concat(x.ImageContentSources, x.ImageDigestSources)
	if x.ImageDigestSources != nil && !x.plan.AtLeast(x.rules.Since.DigestSources) {
		x.fail(cause.OCPConfigDiffers, "imageDigestSources", msg.OCPConfigTooNew(x.plan.Version, field))
		return
	}
	if x.plan.Mirror.Registry == "" {
		return
	}
	for _, source := range x.rules.ReleaseSources {
		// oc-mirror spreads a release over repositories of its own naming, so only the registry is compared.
		if !slices.ContainsFunc(entries, func(entry mirrorEntry) bool {
			return strings.HasPrefix(source+"/", entry.Source+"/") &&
				slices.ContainsFunc(entry.Mirrors, func(mirror string) bool { return strings.HasPrefix(mirror+"/", x.plan.Mirror.Registry+"/") })
		}) {
			x.fail(cause.OCPConfigDiffers, field, msg.OCPConfigNotMirrored(x.plan.Mirror.Registry, source))
		}
	}
}

func (x *comparison) checkTrust() {
	const field = "additionalTrustBundle"
	bundle := trust.Parse(x.AdditionalTrustBundle)
	if x.AdditionalTrustBundle != "" && bundle == nil {
		x.fail(cause.OCPInstallConfigInvalid, field, msg.OCPConfigNoCertificate)
		return
	}
	if x.plan.Mirror.CA == "" {
		if x.plan.Mirror.Registry != "" && bundle == nil {
			x.warn(cause.OCPConfigDiffers, field, msg.OCPConfigPublicCAOnly(x.plan.Mirror.Registry))
		}
		return
	}
	x.findings = append(x.findings, x.inputs.CAFaults...)
	if x.inputs.CAFaults == nil && !slices.ContainsFunc(x.inputs.CA, func(ca *x509.Certificate) bool { return slices.ContainsFunc(bundle, ca.Equal) }) {
		x.fail(cause.OCPConfigDiffers, field, msg.OCPConfigLacksCA(x.plan.Mirror.CA))
	}
}

func (x *comparison) checkPullSecret() {
	logins, planned, mirror := loginsOf(x.PullSecret), loginsOf(x.inputs.PullSecret), x.plan.Mirror.Registry
	switch {
	case logins == nil:
		x.fail(cause.OCPPullSecretInvalid, "pullSecret", msg.OCPConfigNotASecret)
	case x.ImageContentSources == nil && x.ImageDigestSources == nil && mirror == "" && logins["quay.io"] == "":
		x.fail(cause.OCPPullSecretInvalid, "pullSecret", msg.OCPConfigLacks("quay.io"))
	// The mirror's stage tries the plan's file, and may have added to it since this one was written.
	case planned[mirror] != "" && logins[mirror] != planned[mirror]:
		x.warn(cause.OCPConfigDiffers, "pullSecret", msg.OCPConfigOtherLogin(x.plan.PullSecret, mirror))
	}
}

func (x *comparison) checkKey() {
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(x.SSHKey))
	switch {
	case x.SSHKey == "":
		x.fail(cause.OCPSSHKeyUnusable, "sshKey", msg.OCPKeyAbsent)
	case err != nil:
		x.fail(cause.OCPSSHKeyUnusable, "sshKey", whyNoKey(x.SSHKey))
	case x.FIPS && strings.Contains(key.Type(), "ed25519"):
		x.fail(cause.OCPSSHKeyUnusable, "sshKey", msg.OCPKeyFips)
	case !holdsKeys(x.SSHKey, x.inputs.Key):
		x.warn(cause.OCPConfigDiffers, "sshKey", msg.OCPConfigOtherKey(x.plan.SSHKey))
	}
}
