package mirror

import (
	"bytes"
	"context"

	"heeler/content/key"
	"heeler/probes"
)

// redirect is a way to tell "oc adm release extract" of a mirror.
type redirect struct{ Flag, APIVersion, Kind, List string }

// oc has the first from 4.16, and the second from 4.11.
var redirects = []redirect{
	{"--idms-file", "config.openshift.io/v1", "ImageDigestMirrorSet", "imageDigestMirrors"},
	{"--icsp-file", "operator.openshift.io/v1alpha1", "ImageContentSourcePolicy", "repositoryDigestMirrors"},
}

// extraction is what the commands that take the installer out of the mirror need.
type extraction struct {
	// Release and Installer are images in the mirror, by digest. Source is the installer's repository as the release names it.
	Release, Installer, Source, Components string
	Version, Secret, Folder                string
	Redirect                               redirect
}

// offerExtraction asks this machine's oc what it can do, since it need not be of the release's version.
func (m mirror) offerExtraction(ctx context.Context, env probes.Env, report *probes.Report, stream imageStream, digest string) {
	source, installerDigest := stream.installer()
	components := m.Host + "/" + m.Components
	e := extraction{Release: m.String() + "@" + digest, Installer: components + "@" + installerDigest, Source: source, Components: components,
		Version: m.Version, Secret: m.secretFile(), Folder: m.Folder}
	template := "unpack.sh"
	help, _ := env.Machine.Output(ctx, "oc", "adm", "release", "extract", "--help") // Without an oc, the commands are those that any can run.
	for _, way := range redirects {
		if bytes.Contains(help, []byte(way.Flag)) {
			template, e.Redirect = "extract.sh", way
			break
		}
	}
	report.Fact(key.MirrorExtract, m.trustCommand(ctx, env, report)+render(env, report, template, e))
}
