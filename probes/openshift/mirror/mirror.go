// Package mirror proves that a registry holds a whole OpenShift release, and says how to fill it.
package mirror

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/images"
	"heeler/probes/internal/registry"
	"heeler/probes/openshift/plan"
)

const defaultRepository = "ocp4/openshift4"

var exactVersion = regexp.MustCompile(`^4\.\d+\.\d+`)

// mirror is where a release is to be, from the plan or else from the answers.
type mirror struct {
	// Address has the release image's repository as its prefix. It is zero when the plan has no mirror.
	registry.Address
	// Components is the repository of the images that the release names.
	Components string
	// Version is empty until it is known down to the patch. Architecture is spelt as in a release's tag.
	Version, Architecture string
	PullSecret, CA        string
	// Folder is where the installer is kept.
	Folder string
	plan   *plan.Plan
}

func (m mirror) tag() string { return m.Version + "-" + m.Architecture }

// read blocks the report if it gives false.
func read(env probes.Env, report *probes.Report) (m mirror, ok bool) {
	values := env.Values
	m = mirror{Version: strings.TrimPrefix(values[key.Release], "v"), Architecture: cmp.Or(values[key.ReleaseArchitecture], "x86_64"),
		PullSecret: values[key.PullSecret], CA: values[key.CA], Folder: "."}
	if values[key.Plan] == "" {
		if m.Address, ok = images.ReadAddress(values[key.Registry], report); m.Prefix == "" {
			m.Prefix = defaultRepository
		}
		// oc-mirror keeps the release image apart from its components.
		if m.Components = m.Prefix; path.Base(m.Prefix) == "release-images" {
			m.Components = strings.TrimSuffix(m.Prefix, "-images")
		}
		return m, ok
	}
	if m.plan = plan.Load(env, report); m.plan == nil {
		return m, false
	}
	p := m.plan
	m.Address, m.Components = registry.Address{Host: p.Mirror.Registry, Prefix: p.Mirror.Repository}, p.Mirror.Repository
	m.Architecture, m.Folder, m.PullSecret, m.CA = p.Architecture, p.WorkFolder, cmp.Or(p.PullSecret, m.PullSecret), cmp.Or(m.CA, p.Mirror.CA)
	if exactVersion.MatchString(p.Version) {
		m.Version = p.Version
	} else if !strings.HasPrefix(m.Version, p.Version+".") {
		m.Version = ""
	}
	return m, true
}

// Settle reads the plan, and says what is still to be asked.
func Settle(_ context.Context, env probes.Env, report *probes.Report) {
	if env.Values[key.Plan] == "" {
		return
	}
	m, ok := read(env, report)
	switch {
	case !ok:
	case m.Host == "":
		report.Check(probes.Skipped, msg.OCPMirrorNone)
		report.Fact(key.MirrorState, key.MirrorStateIsNone)
	case m.Version == "":
		report.Fact(key.MirrorState, key.MirrorStateIsNeedsRelease)
	default:
		report.Fact(key.MirrorState, key.MirrorStateIsPlanned)
	}
}

// Check goes from the pull secret through the certificate and the login to every layer of every image of the release.
func Check(ctx context.Context, env probes.Env, report *probes.Report) {
	report.Fact(key.MirrorState, string(images.Unreached))
	report.Fact(key.Distribution, key.DistributionIsOpenshift)
	m, ok := read(env, report)
	if !ok {
		return
	}
	if m.Version == "" {
		report.Block(probes.Finding{Cause: cause.EndpointAnswerInvalid, Detail: []content.Message{msg.OCPMirrorOtherMinor(m.plan.Version)},
			Evidence: []probes.Evidence{{Subject: "release", Text: env.Values[key.Release]}}})
		return
	}
	report.About(m.String() + ":" + m.tag())
	report.Fact(key.OpenshiftVersion, m.Version)
	report.Fact(key.MirrorRegistry, m.Typed())
	report.Fact(key.MirrorCAFile, m.CA)
	report.Fact(key.MirrorSecret, m.PullSecret)

	secret := m.readSecret(env.Machine, report)
	client := m.connect(ctx, env, report, secret)
	if client == nil {
		report.Check(probes.CouldNotCheck, msg.ImagesNoneChecked)
		return
	}
	defer client.Close()
	state := m.checkRelease(ctx, env, report, client)
	if state == images.Lacking {
		m.handOverCopying(ctx, env, report, secret)
	}
	report.Fact(key.MirrorState, string(state))
}
