package resetnode

import (
	"cmp"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/settings"
	"heeler/probes/machine"
)

// folders are what a part's configuration names.
type folders struct {
	Data, Kubelet, Volumes []string
	// Config and State are the system-agent's, and Prefixes RKE1's.
	Config, State, Prefixes []string `json:",omitempty"`
	Programs                []string `json:",omitempty"`
}

// earlierFolders are those that were known when this run began, by part.
func (n *Node) earlierFolders() map[string]folders {
	var earlier map[string]folders
	_ = json.Unmarshal([]byte(n.answers[key.ResetFolders]), &earlier) // Empty at the first look.
	return earlier
}

// configured adds the folders that a part's configuration names, or named when this run began.
func (n *Node) configured(p part) part {
	switch p.folders = n.earlierFolders()[p.ID]; {
	case p.DataFolder != "":
		p = n.withEngineFolders(p)
	case p.Prefixes != nil:
		p = n.withPrefixes(p)
	case p.ID == "system-agent":
		p = n.withAgentFolders(p)
	}
	return n.withPrograms(p)
}

// withEngineFolders counts a folder that a later setting overruled, since it may still hold data.
func (n *Node) withEngineFolders(p part) part {
	engines := settings.Engines(n.machine, p.ID)
	// The unit may be gone, and the usual config.yaml still there.
	given := n.settingsOf(settings.Bare(n.machine, p.ID))
	for _, engine := range slices.Backward(engines) {
		given = append(given, n.settingsOf(engine)...)
		if filepath.IsAbs(engine.Program()) {
			p.folders.Programs = append(p.folders.Programs, engine.Program())
		}
	}
	p.nodeName = given.Value("node-name")
	for _, argument := range given.Ever("kubelet-arg") {
		given = append(given, settings.Flags([]string{"--" + argument}))
	}
	p.folders.Data = absolute([]string{p.DataFolder}, given.Ever("data-dir"), p.folders.Data, n.foldersInUse(p))
	p.folders.Kubelet = absolute(given.Ever("root-dir"), p.folders.Kubelet)
	p.folders.Volumes = absolute(given.Ever("default-local-storage-path"), p.folders.Volumes)
	p.Snapshots = absolute(given.Ever("etcd-snapshot-dir"))
	for _, folder := range p.folders.Data {
		p.Snapshots = append(p.Snapshots, filepath.Join(folder, n.table.DataFolder.Snapshots))
	}
	return p
}

// absolute reads paths as a service does, which starts in /.
func absolute(lists ...[]string) []string {
	var cleaned []string
	for _, given := range slices.Concat(lists...) {
		if path := filepath.Join("/", given); given != "" && !slices.Contains(cleaned, path) {
			cleaned = append(cleaned, path)
		}
	}
	return cleaned
}

var namesFolder = regexp.MustCompile(`(data|root|snapshot)-dir|storage-path`)

// settingsOf refuses the reset if a folder may be named where heeler cannot read. It could hold the database, or volumes.
func (n *Node) settingsOf(engine settings.Engine) settings.Config {
	config, faults := engine.Read()
	for _, fault := range faults {
		sound, lost := fault.Salvage()
		config = append(sound, config...)
		finding := probes.Finding{Cause: cause.ResetnodeSettingsUnreadable, Object: probes.File(fault.Path), Evidence: []probes.Evidence{{Subject: fault.Path, Text: fault.Err.Error()}}}
		known := slices.ContainsFunc(n.Obstacles, func(f probes.Finding) bool { return f.Evidence[0].Subject == fault.Path })
		if !known && (!fault.Syntax || namesFolder.MatchString(lost)) {
			n.Obstacles = append(n.Obstacles, finding)
		}
	}
	return append(engine.Replaced(), config...)
}

// findName prefers the name under which the node did join to the one under which it would.
func (n *Node) findName() string {
	var joined, configured string
	for _, p := range n.parts {
		configured = cmp.Or(configured, p.nodeName)
		for _, folder := range p.folders.Data {
			joined = cmp.Or(joined, certifiedName(n.machine, folder+"/agent/client-kubelet.crt"))
		}
	}
	for _, record := range n.records {
		if record.IsRKE1() && record.Name == "kubelet" {
			given := settings.Config{settings.Flags(record.Args)}
			joined = cmp.Or(joined, cmp.Or(given.Ever("hostname-override")...))
		}
	}
	return strings.ToLower(cmp.Or(joined, configured, n.Host))
}

func certifiedName(m machine.Machine, path string) string {
	data, _ := m.ReadFile(path) // Absent until the node has joined.
	if block, _ := pem.Decode(data); block != nil {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			return strings.TrimPrefix(certificate.Subject.CommonName, "system:node:")
		}
	}
	return ""
}
