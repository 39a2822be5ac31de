package rke2

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"k8s.io/client-go/util/cert"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/rke2/internal/settings"
)

const registryCAName = "registry-ca.pem"

// mirror fills templates/rke2-registries.yaml. A mirror takes a project and plain HTTP on every release,
// which system-default-registry does not.
type mirror struct {
	Host, URL, Project, User, Password, CAFile string
	PlainHTTP                                  bool
}

func (n *node) mirror() mirror {
	m := mirror{User: n.answer("username"), Password: n.answer("password")}
	var address string
	address, m.PlainHTTP = strings.CutPrefix(strings.TrimPrefix(n.answer("registry"), "https://"), "http://")
	m.Host, m.Project, _ = strings.Cut(strings.TrimSuffix(strings.TrimSuffix(address, "/"), "/v2"), "/")
	if m.URL = "https://" + m.Host; m.PlainHTTP {
		m.URL = "http://" + m.Host
	}
	return m
}

// registryCA is the certificates of the user's file and nothing else of it, so that a key beside them stays there.
func (n *node) registryCA() (string, *probes.Finding) {
	path := n.answer("ca")
	if path == "" {
		return "", nil
	}
	text, err := probes.ReadText(path)
	if err != nil {
		return "", new(probes.Unreadable(path, err))
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	certificates, err := cert.ParseCertsPEM([]byte(strings.Join(lines, "\n")))
	if err != nil {
		return "", new(unusable("ca", path, content.Msg("rke2.no-certificate")))
	}
	bundle, _ := cert.EncodeCertificates(certificates...) // It writes to memory.
	return string(bundle), nil
}

// Registry checks the answers about the registry. It contacts nothing; the images flow does.
func Registry(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	report.About("registry")
	_, obstacles := n.registryFiles(ctx)
	for _, obstacle := range obstacles {
		report.Find(obstacle)
	}
	if m := n.mirror(); obstacles == nil {
		report.Fact("registry-name", path.Join(m.Host, m.Project))
		report.Check(probes.Pass, content.Msg("rke2.mirror", "registry", n.answer("registry")))
	}
}

func (n *node) registryFiles(ctx context.Context) ([]File, []probes.Finding) {
	if n.answer("registry") == "" {
		return nil, nil
	}
	var files []File
	m, path := n.mirror(), n.registriesPath()
	ca, trouble := n.registryCA()
	switch {
	case trouble != nil:
		return nil, []probes.Finding{*trouble}
	case m.User != "" && m.Password == "":
		return nil, []probes.Finding{unusable("username", m.User, content.Msg("rke2.no-password"))}
	case ca != "":
		if m.CAFile = n.etc(registryCAName); textOf(m.CAFile) != strings.TrimSpace(ca) {
			files = append(files, File{Path: m.CAFile, Text: ca})
		}
	}
	old, err := probes.ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []probes.Finding{probes.Unreadable(path, err)}
	}
	if faults := n.failures(n.registriesFaults(ctx, old)); len(faults) > 0 {
		return nil, faults
	}
	file, err := settings.Parse(path, old)
	if err != nil {
		return nil, withSyntaxFault(nil, path, err)
	}
	wanted, err := render(n.env.Catalogue, "rke2-registries.yaml", m)
	if err != nil {
		return nil, []probes.Finding{gather.Unreadable(err)}
	}
	if m.Project == "" {
		// It would send every pull to a project that the answer does not name.
		file.Delete("mirrors", "docker.io", "rewrite", "^(.*)$")
	}
	file.Merge(wanted)
	text, err := file.Text()
	if err != nil {
		return nil, withSyntaxFault(nil, path, err)
	}
	if text != old {
		files = append(files, File{path, text, m.User != ""})
	}
	return files, nil
}
