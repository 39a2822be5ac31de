package mirror

import (
	"cmp"
	"context"
	"net/netip"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
	"heeler/probes/machine"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/internal/installer"
)

const publicReleases = "quay.io/openshift-release-dev/ocp-release"

func (m mirror) command(env probes.Env, report *probes.Report, template string) string {
	values := m.access().Values()
	san := "DNS:"
	if _, err := netip.ParseAddr(m.Hostname()); err == nil {
		san = "IP:"
	}
	isDebian, _ := env.Machine.Exists("/usr/local/share/ca-certificates") // Else the commands are RHEL's.
	return render(env, report, template, struct {
		From, To, Release, Version, Secret, CA, Hostname, Port, SAN string
		Debian                                                      bool
	}{publicReleases + ":" + m.tag(), m.String(), m.String() + ":" + m.tag(), m.Version, m.secretFile(), m.CA,
		m.Hostname(), values[key.Port], san + m.Hostname(), isDebian})
}

func render[T any](env probes.Env, report *probes.Report, template string, data T) string {
	text, err := content.Render(env.Catalogue, "openshift/mirror/"+template, data)
	if err != nil {
		report.Find(probes.Unreadable(template, err))
	}
	return strings.TrimSpace(text)
}

func (m mirror) secretFile() string { return cmp.Or(m.PullSecret, "pull-secret.json") }

func (m mirror) access() registry.Access { return registry.Access{Address: m.Address} }

// handOverCopying gives the commands that fill the mirror. None of them removes anything, so each can be run again.
func (m mirror) handOverCopying(ctx context.Context, env probes.Env, report *probes.Report, s secret) {
	source, _ := registry.ParseAddress(publicReleases)
	if s.logins != nil && s.logins.For(source).Anonymous() {
		report.Find(probes.Finding{Cause: cause.OCPMirrorSourceLoginAbsent, Object: probes.File(m.PullSecret), Evidence: []probes.Evidence{{Subject: m.PullSecret}}})
	}
	trust := m.trustCommand(ctx, env, report)
	direct, download, upload := trust+m.command(env, report, "direct.sh"), m.command(env, report, "download.sh"), trust+m.command(env, report, "upload.sh")
	report.Fact(key.MirrorDirect, direct)
	report.Fact(key.MirrorDownload, download)
	report.Fact(key.MirrorUpload, upload)
	report.Find(probes.Finding{Cause: cause.OCPMirrorCommands, Object: probes.ThisHost().On(m.Hostname()), Handouts: []probes.Handout{
		{Title: msg.OCPMirrorCopyDirectly, Text: direct, Shell: true},
		{Title: msg.OCPMirrorCopyToDisk, Text: download, Shell: true},
		{Title: msg.OCPMirrorCopyFromDisk, Text: upload, Shell: true}}})
}

// trustCommand is the line that must come before oc, which takes no CA but the machine's own, or "".
func (m mirror) trustCommand(ctx context.Context, env probes.Env, report *probes.Report) string {
	if m.CA == "" || m.isTrustedHere(ctx, env) {
		return ""
	}
	return m.command(env, report, "trust.sh") + "\n"
}

func (m mirror) isTrustedHere(ctx context.Context, env probes.Env) bool {
	client, err := registry.Connect(ctx, env.Machine, m.access())
	if err != nil {
		return m.access().Trouble(err).Cause != cause.RegistryUntrustedCA
	}
	client.Close()
	return true
}

// installersDigest is the release image that the installer of this version was built to pull, or "".
func (m mirror) installersDigest(ctx context.Context, local machine.Machine) string {
	program := ignition.InstallerName
	if m.plan != nil {
		program = cmp.Or(ignition.Installer(local, m.plan), program)
	}
	if version, digest := installer.Identify(ctx, local, program); version == m.Version {
		return digest
	}
	return ""
}
