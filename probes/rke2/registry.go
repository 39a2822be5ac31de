package rke2

import (
	"context"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/registry"
	"heeler/probes/internal/settings"
	"heeler/probes/internal/trust"
	"heeler/probes/machine"
)

const registryCAName = "registry-ca.pem"

// registries is registries.yaml as it is now, and the files beside it that nothing reads under their names.
type registries struct {
	text      string
	faults    []probes.Finding
	misplaced []probes.Evidence
}

func (n *node) readRegistries(ctx context.Context, m machine.Machine) (file registries) {
	for _, name := range []string{"config.yml", "registries.yml", "registry.yaml", "config.yaml.txt", "../config.yaml"} {
		if exists(m, n.etc(name)) {
			file.misplaced = append(file.misplaced, probes.Evidence{Subject: n.etc(name)})
		}
	}
	path := n.registriesPath()
	var err error
	if file.text, err = m.ReadText(path); err != nil && !machine.IsAbsent(err) {
		file.faults = []probes.Finding{probes.Unreadable(path, err)}
	} else if file.text != "" {
		file.faults = n.registriesFaults(ctx, file.text)
	}
	for i := range file.faults {
		file.faults[i].Object = probes.File(path)
	}
	return file
}

func (n *node) registriesFaults(ctx context.Context, text string) []probes.Finding {
	reader, err := evidence.NewReader(n.catalogue)
	if err == nil {
		err = reader.Read(ctx, n.registriesPath(), strings.NewReader(text))
	}
	if err != nil {
		return []probes.Finding{gather.Unreadable(err)}
	}
	var report probes.Report
	reader.ReportCauses(content.Values{key.Distribution: n.id, key.Role: n.kind()}, &report)
	return report.Result().Findings
}

// readCA gives the certificates of the user's file and nothing else of it, so that a key beside them stays there.
func readCA(m machine.Machine, path string) (string, *probes.Finding) {
	if path == "" {
		return "", nil
	}
	text, err := trust.ReadPEM(m, path)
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
var Registry = onNode(func(ctx context.Context, env probes.Env, n *node, report *probes.Report) {
	report.About("registry")
	_, obstacles := n.registryFiles(ctx, env.Machine)
	report.Adopt(probes.Result{Findings: obstacles})
	if address, _ := registry.ParseAddress(n.values[key.Registry]); obstacles == nil {
		report.Fact(key.RegistryName, address.String())
		report.Check(probes.Pass, msg.RKE2Mirror(n.values[key.Registry]))
	}
})

func (n *node) registryFiles(ctx context.Context, m machine.Machine) ([]File, []probes.Finding) {
	if n.values[key.Registry] == "" {
		return nil, nil
	}
	ca, trouble := readCA(m, n.values[key.CA])
	if trouble != nil {
		return nil, []probes.Finding{*trouble}
	}
	storedCA, _ := m.ReadText(n.etc(registryCAName)) // One that cannot be read is written again.
	return n.planRegistry(n.readRegistries(ctx, m), ca, storedCA)
}

// planRegistry copies the CA, because the user's file may be a temporary copy from another machine.
func (n *node) planRegistry(old registries, ca, storedCA string) ([]File, []probes.Finding) {
	var files []File
	address, isAddress := registry.ParseAddress(n.values[key.Registry])
	mirror, path := registry.Mirror{Address: address, Username: n.values[key.Username], Password: n.values[key.Password]}, n.registriesPath()
	switch faults := n.failures(old.faults); {
	case !isAddress:
		return nil, []probes.Finding{unusable("registry", n.values[key.Registry], msg.ImagesBadAddress)}
	case mirror.Username != "" && mirror.Password == "":
		return nil, []probes.Finding{unusable("username", mirror.Username, msg.RKE2NoPassword)}
	case len(faults) > 0:
		return nil, faults
	case ca != "":
		if mirror.CAFile = n.etc(registryCAName); strings.TrimSpace(storedCA) != strings.TrimSpace(ca) {
			files = append(files, File{Path: mirror.CAFile, Text: ca})
		}
	}
	file, err := settings.Parse(path, old.text)
	if err != nil {
		return nil, withSyntaxFault(nil, path, err)
	}
	wanted, err := parsed(mirror.Settings(n.catalogue))
	if err != nil {
		return nil, []probes.Finding{gather.Unreadable(err)}
	}
	if mirror.Prefix == "" {
		// It would send every pull to a project that the answer does not name.
		file.DeleteKeepingComment("mirrors", "docker.io", "rewrite", "^(.*)$")
	}
	file.Merge(wanted.Document)
	text, err := file.Text()
	if err != nil {
		return nil, withSyntaxFault(nil, path, err)
	}
	if text != old.text {
		files = append(files, File{path, text, mirror.Username != ""})
	}
	return files, nil
}
