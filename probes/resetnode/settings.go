package resetnode

import (
	"cmp"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/settings"
)

var variable = regexp.MustCompile(`(?m)^(?:export |Environment="?)?(?:K3S|RKE2)_(DATA_DIR|NODE_NAME)=["']?([^"'\n]+)`)

// folders are what a part's configuration names.
type folders struct{ Data, Kubelet, Volumes []string }

// earlierFolders are those that were known when this run began, by part.
func (n *Node) earlierFolders() map[string]folders {
	var earlier map[string]folders
	_ = json.Unmarshal([]byte(n.env.Values["reset-folders"]), &earlier) // Empty at the first look.
	return earlier
}

// configured adds the folders that RKE2's or K3s's configuration names, or named when this run began.
// A folder that a later setting overruled counts, since it may still hold data.
func (n *Node) configured(p part) part {
	if p.DataFolder == "" {
		return p
	}
	earlier, given := n.earlierFolders(), n.settingsOf(p)
	for _, argument := range given.Ever("kubelet-arg") {
		given = append(given, settings.Flags([]string{"--" + argument}))
	}
	p.folders = folders{
		Data:    absolute([]string{p.DataFolder}, given.Ever("data-dir"), given.Ever("d"), earlier[p.ID].Data),
		Kubelet: absolute(given.Ever("root-dir"), earlier[p.ID].Kubelet),
		Volumes: absolute(given.Ever("default-local-storage-path"), earlier[p.ID].Volumes),
	}
	p.Snapshots = absolute(given.Ever("etcd-snapshot-dir"))
	for _, folder := range p.folders.Data {
		p.Snapshots = append(p.Snapshots, filepath.Join(folder, n.table.DataFolder.Snapshots))
	}
	if names := given.Ever("node-name"); len(names) > 0 {
		p.nodeName = names[len(names)-1]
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

func (n *Node) settingsOf(p part) settings.Config {
	config, faults := settings.Read("/etc/rancher/" + p.ID)
	for _, fault := range faults {
		n.unreadable = append(n.unreadable, probes.Check{Status: probes.CouldNotCheck, Message: content.Msg("resetnode.config-unreadable", "path", fault.Path)})
	}
	for _, service := range n.servicesOf(p) {
		for _, path := range slices.Concat([]string{service.file}, n.companionsOf(service), n.glob("/etc/default/"+service.Name, "/etc/sysconfig/"+service.Name)) {
			for _, file := range append(entries(path), path) {
				text, _ := probes.ReadText(file) // A folder of drop-ins has no text of its own.
				config = append(config, variablesIn(text), settings.Unit(text))
			}
		}
	}
	return config
}

func variablesIn(text string) *settings.File {
	var flags []string
	for _, match := range variable.FindAllStringSubmatch(text, -1) {
		flags = append(flags, "--"+strings.ReplaceAll(strings.ToLower(match[1]), "_", "-")+"="+strings.TrimSpace(match[2]))
	}
	return settings.Flags(flags)
}

// findName prefers the name under which the node did join to the one under which it would.
func (n *Node) findName() string {
	var joined, configured string
	for _, p := range n.parts {
		configured = cmp.Or(configured, p.nodeName)
		for _, folder := range p.folders.Data {
			joined = cmp.Or(joined, certifiedName(folder+"/agent/client-kubelet.crt"))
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

func certifiedName(path string) string {
	data, _ := os.ReadFile(path) // Absent until the node has joined.
	if block, _ := pem.Decode(data); block != nil {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			return strings.TrimPrefix(certificate.Subject.CommonName, "system:node:")
		}
	}
	return ""
}
