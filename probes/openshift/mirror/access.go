package mirror

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/images"
	"heeler/probes/internal/registry"
	"heeler/probes/machine"
)

// secret is the pull secret. Its logins are nil if there is none that can be read.
type secret struct {
	logins registry.Logins
	// writable: a login can be added without losing anything.
	writable bool
}

func (m mirror) readSecret(local machine.Machine, report *probes.Report) secret {
	if m.PullSecret == "" {
		report.Check(probes.CouldNotCheck, msg.OCPMirrorNoSecret)
		return secret{}
	}
	logins, err := registry.ReadLogins(local, m.PullSecret)
	if err != nil {
		report.Find(registry.UnusableLogins(m.PullSecret, err))
	}
	return secret{logins, err == nil || errors.Is(err, fs.ErrNotExist)}
}

// connect logs in as the cluster will, unless the user has given a login to put into the pull secret.
func (m mirror) connect(ctx context.Context, env probes.Env, report *probes.Report, s secret) *registry.Client {
	saved, given := s.logins.For(m.Address), registry.Password(env.Values[key.Username], env.Values[key.Password])
	isNew := !given.Anonymous() && (given.Secret.Username != saved.Secret.Username || given.Secret.Password != saved.Secret.Password)
	access := registry.Access{Address: m.Address, Login: saved, Trust: registry.Trust{CAFile: m.CA}, AlsoContact: env.Names(key.AlsoContact)}
	if isNew {
		access.Login = given
	} else if m.PullSecret == "" {
		access.Login = registry.SavedLogin(env.Machine, m.Address)
	}
	if m.Plain {
		report.Find(access.Trouble(registry.ErrPlainHTTP))
	}
	client, err := registry.Connect(ctx, env.Machine, access)
	if err != nil {
		images.OfferHost(env, report, err)
		finding := m.loginTrouble(access, s, err)
		if errors.Is(err, syscall.ECONNREFUSED) {
			finding.Handouts = []probes.Handout{
				{Title: msg.OCPMirrorSaveRegistry, Text: m.command(env, report, "registry-image.sh"), Shell: true},
				{Title: msg.OCPMirrorStartRegistry, Text: m.command(env, report, "registry.sh"), Shell: true}}
		}
		report.Find(finding)
		return nil
	}
	client.Report(env.Machine, report)
	if isNew && client.UsesLogin() && s.writable {
		report.Fact(key.MirrorSecretKey, cmp.Or(saved.Key, m.Host))
		report.Find(probes.Finding{Cause: cause.OCPMirrorLoginUnsaved, Object: probes.File(m.PullSecret), Evidence: []probes.Evidence{{Subject: m.PullSecret}},
			Values: content.Values{key.Path: m.PullSecret, key.Registry: m.Host, key.User: given.Secret.Username}})
	}
	if m.plan != nil && m.CA != m.plan.Mirror.CA {
		report.Find(probes.Finding{Cause: cause.OCPMirrorCAUnplanned, Object: probes.File(m.plan.Path), Evidence: []probes.Evidence{{Subject: m.plan.Path}}, Values: content.Values{key.Path: m.plan.Path, key.CA: m.CA}})
	}
	return client
}

// loginTrouble adds why the registry refuses the pull secret's login, where that is plain.
func (m mirror) loginTrouble(access registry.Access, s secret, err error) probes.Finding {
	finding := access.Trouble(err)
	switch {
	case finding.Cause != cause.RegistryUnauthorized:
	// "echo user:password | base64" encodes the line break too.
	case strings.HasSuffix(access.Login.Secret.Password, "\n"):
		finding.Detail = append(finding.Detail, msg.OCPMirrorLineBreak)
	case access.Login.Anonymous() && s.logins != nil:
		finding.Detail = []content.Message{msg.OCPMirrorNoEntry(m.PullSecret, m.Host)}
	}
	return finding
}
