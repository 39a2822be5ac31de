package rke2

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/registry"
	"heeler/probes/internal/settings"
	"heeler/probes/internal/trust"
)

const registryCAName = "registry-ca.pem"

// registryCA is the certificates of the user's file and nothing else of it, so that a key beside them stays there.
func (n *node) registryCA() (string, *probes.Finding) {
	path := n.answer(key.CA)
	if path == "" {
		return "", nil
	}
	text, err := trust.ReadPEM(n.env.Machine, path)
	if err != nil {
		return "", new(probes.Unreadable(path, err))
	}
	certificates := trust.Parse(text)
	if certificates == nil {
		return "", new(unusable("ca", path, msg.RKE2NoCertificate))
	}
	return certificates.PEM(), nil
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
	if address, _ := registry.ParseAddress(n.answer(key.Registry)); obstacles == nil {
		report.Fact(key.RegistryName, address.String())
		report.Check(probes.Pass, msg.RKE2Mirror(n.answer(key.Registry)))
	}
}

func (n *node) registryFiles(ctx context.Context) ([]File, []probes.Finding) {
	if n.answer(key.Registry) == "" {
		return nil, nil
	}
	var files []File
	address, isAddress := registry.ParseAddress(n.answer(key.Registry))
	m, path := registry.Mirror{Address: address, Username: n.answer(key.Username), Password: n.answer(key.Password)}, n.registriesPath()
	ca, trouble := n.registryCA()
	switch {
	case !isAddress:
		return nil, []probes.Finding{unusable("registry", n.answer(key.Registry), msg.ImagesBadAddress)}
	case trouble != nil:
		return nil, []probes.Finding{*trouble}
	case m.Username != "" && m.Password == "":
		return nil, []probes.Finding{unusable("username", m.Username, msg.RKE2NoPassword)}
	case ca != "":
		if m.CAFile = n.etc(registryCAName); textOf(n.env.Machine, m.CAFile) != strings.TrimSpace(ca) {
			files = append(files, File{Path: m.CAFile, Text: ca})
		}
	}
	old, err := n.env.Machine.ReadText(path)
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
	wanted, err := parsed(m.Settings(n.env.Catalogue))
	if err != nil {
		return nil, []probes.Finding{gather.Unreadable(err)}
	}
	if m.Prefix == "" {
		// It would send every pull to a project that the answer does not name.
		file.DeleteKeepingComment("mirrors", "docker.io", "rewrite", "^(.*)$")
	}
	file.Merge(wanted.Document)
	text, err := file.Text()
	if err != nil {
		return nil, withSyntaxFault(nil, path, err)
	}
	if text != old {
		files = append(files, File{path, text, m.Username != ""})
	}
	return files, nil
}
