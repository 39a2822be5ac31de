package installconfig

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/crypto/ssh"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/plan"
)

// ReadKey gives the plan's public key as one line, or what is wrong with it.
func ReadKey(p *plan.Plan) (string, []probes.Finding) {
	unusable := func(evidence probes.Evidence) (string, []probes.Finding) {
		return "", []probes.Finding{{Cause: "ocp.ssh-key-unusable", Evidence: []probes.Evidence{evidence}}}
	}
	if p.SSHKey == "" {
		return unusable(probes.Evidence{Subject: filepath.Base(p.Path), Note: content.Msg("ocp.plan.missing", "key", "ssh-key")})
	}
	text, err := probes.ReadText(p.SSHKey)
	if err != nil {
		return unusable(probes.Unreadable(p.SSHKey, err).Evidence[0])
	}
	key, comment, _, _, err := ssh.ParseAuthorizedKey([]byte(text))
	if err != nil {
		return unusable(probes.Evidence{Subject: p.SSHKey, Note: whyNoKey(text)})
	}
	return strings.TrimSpace(strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))) + " " + content.Plain(comment)), nil
}

func whyNoKey(text string) content.Message {
	if strings.Contains(text, "PRIVATE KEY") {
		return content.Msg("ocp.key.private")
	}
	return content.Msg("ocp.key.malformed")
}

// ReadPullSecret gives the plan's pull secret on one line, or what is wrong with it.
func ReadPullSecret(p *plan.Plan) (string, []probes.Finding) {
	absent := func(evidence probes.Evidence) (string, []probes.Finding) {
		return "", []probes.Finding{{Cause: "ocp.pull-secret-absent", Evidence: []probes.Evidence{evidence}, Values: content.Values{"path": p.PullSecret}}}
	}
	if p.PullSecret == "" {
		return absent(probes.Evidence{Subject: filepath.Base(p.Path), Note: content.Msg("ocp.plan.missing", "key", "pull-secret")})
	}
	text, err := probes.ReadText(p.PullSecret)
	if err != nil {
		return absent(probes.Unreadable(p.PullSecret, err).Evidence[0])
	}
	var line bytes.Buffer
	if json.Compact(&line, []byte(text)) != nil || registriesOf(text) == nil {
		return "", []probes.Finding{{Cause: "ocp.pull-secret-invalid", Evidence: []probes.Evidence{{Subject: p.PullSecret, Note: content.Msg("ocp.config.not-a-secret")}}}}
	}
	return line.String(), nil
}

// registriesOf is nil for a secret that the installer refuses.
func registriesOf(pullSecret string) []string {
	var secret struct {
		Auths map[string]struct{ Auth, CredsStore string }
	}
	if json.Unmarshal([]byte(pullSecret), &secret) != nil {
		return nil
	}
	var registries []string
	for registry, entry := range secret.Auths {
		if entry.Auth+entry.CredsStore == "" {
			return nil
		}
		registries = append(registries, registry)
	}
	return registries
}

// ReadCA gives the certificates of the mirror's CA file, and never a key that lies beside them.
func ReadCA(p *plan.Plan) ([]*x509.Certificate, []probes.Finding) {
	if p.Mirror.CA == "" {
		return nil, nil
	}
	text, err := probes.ReadText(p.Mirror.CA)
	if err != nil {
		return nil, []probes.Finding{probes.Unreadable(p.Mirror.CA, err)}
	}
	certificates, err := parseCertificates(text)
	if err != nil {
		return nil, []probes.Finding{{Cause: "registry.untrusted-ca", Evidence: []probes.Evidence{{Subject: p.Mirror.CA, Note: content.Msg("ocp.config.no-certificate")}}}}
	}
	return certificates, nil
}

func parseCertificates(text string) ([]*x509.Certificate, error) {
	var der []byte
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			der = append(der, block.Bytes...)
		}
	}
	if der == nil {
		return nil, errors.New("no certificate")
	}
	return x509.ParseCertificates(der)
}

// The first line is "openshift-install 4.16.20", or with a v in 4.3.
var installerVersion = regexp.MustCompile(`^.* v?(4\.\d+\.\d+(?:-[a-z]+\.\d+)?)\n`)

// Installer gives the path of the openshift-install that would be run, and its version. Either may be empty.
func Installer(ctx context.Context, p *plan.Plan) (path, version string) {
	path, found := ignition.Installer(p)
	if !found {
		return "", ""
	}
	output, _, _ := gather.Run(ctx, path, "version")
	if match := installerVersion.FindSubmatch(output); match != nil {
		version = string(match[1])
	}
	return path, version
}
