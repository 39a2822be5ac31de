package installconfig

import (
	"bytes"
	"cmp"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/ssh"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
	"heeler/probes/internal/trust"
	"heeler/probes/machine"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// readKey gives the plan's public keys, one a line, or what is wrong with them.
func readKey(m machine.Machine, p *plan.Plan) (string, []probes.Finding) {
	unusable := func(evidence probes.Evidence) (string, []probes.Finding) {
		return "", []probes.Finding{{Cause: cause.OCPSSHKeyUnusable, Evidence: []probes.Evidence{evidence}}}
	}
	if p.SSHKey == "" {
		return unusable(probes.Evidence{Subject: filepath.Base(p.Path), Note: msg.OCPPlanMissing("ssh-key")})
	}
	text, err := m.ReadText(p.SSHKey)
	if err != nil {
		return unusable(probes.Unreadable(p.SSHKey, err).Evidence[0])
	}
	var lines []string
	for line := range strings.Lines(text) {
		if key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line)); err == nil {
			words := []string{strings.Join(options, ","), strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))), content.Plain(comment)}
			lines = append(lines, strings.TrimSpace(strings.Join(words, " ")))
		}
	}
	if lines == nil {
		return unusable(probes.Evidence{Subject: p.SSHKey, Note: whyNoKey(text)})
	}
	return strings.Join(lines, "\n"), nil
}

// holdsKeys reports that text has every key of lines, whatever their comments.
func holdsKeys(text, lines string) bool {
	for line := range strings.Lines(lines) {
		if key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(line)); err == nil && !strings.Contains(text, base64.StdEncoding.EncodeToString(key.Marshal())) {
			return false
		}
	}
	return true
}

func whyNoKey(text string) content.Message {
	if strings.Contains(text, "PRIVATE KEY") {
		return msg.OCPKeyPrivate
	}
	return msg.OCPKeyMalformed
}

// readPullSecret gives the plan's pull secret on one line, or what is wrong with it.
func readPullSecret(m machine.Machine, p *plan.Plan) (string, []probes.Finding) {
	absent := func(evidence probes.Evidence) (string, []probes.Finding) {
		return "", []probes.Finding{{Cause: cause.OCPPullSecretAbsent, Evidence: []probes.Evidence{evidence}, Values: content.Values{key.Path: p.PullSecret}}}
	}
	if p.PullSecret == "" {
		return absent(probes.Evidence{Subject: filepath.Base(p.Path), Note: msg.OCPPlanMissing("pull-secret")})
	}
	text, err := m.ReadText(p.PullSecret)
	if err != nil {
		return absent(probes.Unreadable(p.PullSecret, err).Evidence[0])
	}
	var line bytes.Buffer
	evidence := []probes.Evidence{{Subject: p.PullSecret, Note: msg.OCPConfigNotASecret}}
	if json.Compact(&line, []byte(text)) != nil {
		// The mirror's reader finds the line.
		if _, err := registry.ReadLogins(m, p.PullSecret); err != nil {
			evidence = registry.UnusableLogins(p.PullSecret, err).Evidence
		}
	} else if loginsOf(text) != nil {
		return line.String(), nil
	}
	return "", []probes.Finding{{Cause: cause.OCPPullSecretInvalid, Evidence: evidence, Values: content.Values{key.SecretFile: p.PullSecret}}}
}

// loginsOf gives them by registry, and none for a secret that the installer refuses.
func loginsOf(pullSecret string) map[string]string {
	var secret struct {
		Auths map[string]struct{ Auth, CredsStore string }
	}
	if json.Unmarshal([]byte(pullSecret), &secret) != nil || len(secret.Auths) == 0 {
		return nil
	}
	logins := map[string]string{}
	for host, entry := range secret.Auths {
		if entry.Auth+entry.CredsStore == "" {
			return nil
		}
		logins[host] = entry.Auth + entry.CredsStore
	}
	return logins
}

// readCA gives the certificates of the mirror's CA file, and never a key that lies beside them.
func readCA(m machine.Machine, p *plan.Plan) ([]*x509.Certificate, []probes.Finding) {
	if p.Mirror.CA == "" {
		return nil, nil
	}
	text, err := trust.ReadPEM(m, p.Mirror.CA)
	if err != nil {
		return nil, []probes.Finding{probes.Unreadable(p.Mirror.CA, err)}
	}
	certificates := trust.Parse(text)
	if certificates == nil {
		return nil, []probes.Finding{{Cause: cause.RegistryCAUnusable, Evidence: []probes.Evidence{{Subject: p.Mirror.CA, Note: msg.OCPConfigNoCertificate}}}}
	}
	return certificates, nil
}

// Inputs are the files that the plan names. Each is empty if it has faults.
type Inputs struct {
	Key, PullSecret string
	CA              []*x509.Certificate

	KeyFaults, PullSecretFaults, CAFaults []probes.Finding
}

// ReadInputs gives each file's faults as findings about that file.
func ReadInputs(m machine.Machine, p *plan.Plan) (in Inputs) {
	in.Key, in.KeyFaults = readKey(m, p)
	in.PullSecret, in.PullSecretFaults = readPullSecret(m, p)
	in.CA, in.CAFaults = readCA(m, p)
	stage.About(probes.File(cmp.Or(p.SSHKey, p.Path)), in.KeyFaults)
	stage.About(probes.File(cmp.Or(p.PullSecret, p.Path)), in.PullSecretFaults)
	stage.About(probes.File(p.Mirror.CA), in.CAFaults)
	return in
}
