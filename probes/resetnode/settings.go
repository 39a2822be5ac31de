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

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/probes"
)

var (
	unitWord = regexp.MustCompile(`'[^']*'|"[^"]*"|[^\s'"\\]+`)
	variable = regexp.MustCompile(`(?m)^(?:export |Environment="?)?(?:K3S|RKE2)_(DATA_DIR|NODE_NAME)=["']?([^"'\n]+)`)
)

// settings has every value given for a key, and not only the one in force: a folder that was overruled may still hold data.
type settings map[string][]string

// folders are what a part's configuration names.
type folders struct{ Data, Kubelet, Volumes []string }

// earlierFolders are those that were known when this run began, by part.
func (n *Node) earlierFolders() map[string]folders {
	var earlier map[string]folders
	_ = json.Unmarshal([]byte(n.env.Values["reset-folders"]), &earlier) // Empty at the first look.
	return earlier
}

// configured adds the folders that RKE2's or K3s's configuration names, or named when this run began.
func (n *Node) configured(p part) part {
	if p.DataFolder == "" {
		return p
	}
	earlier, given := n.earlierFolders(), n.settingsOf(p)
	for _, argument := range given["kubelet-arg"] {
		given.addFlags([]string{"--" + strings.TrimLeft(argument, "-")})
	}
	p.folders = folders{
		Data:    absolute([]string{p.DataFolder}, given["data-dir"], given["d"], earlier[p.ID].Data),
		Kubelet: absolute(given["root-dir"], earlier[p.ID].Kubelet),
		Volumes: absolute(given["default-local-storage-path"], earlier[p.ID].Volumes),
	}
	p.Snapshots = absolute(given["etcd-snapshot-dir"])
	for _, folder := range p.folders.Data {
		p.Snapshots = append(p.Snapshots, filepath.Join(folder, n.table.DataFolder.Snapshots))
	}
	if names := given["node-name"]; len(names) > 0 {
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

func (n *Node) settingsOf(p part) settings {
	given := settings{}
	for _, path := range n.globIn("/etc/rancher/"+p.ID, "config.yaml", "config.yaml.d/*.yaml", "config.yaml.d/*.yml") {
		text, err := probes.ReadText(path)
		if err != nil || given.addYAML(text) != nil {
			n.unreadable = append(n.unreadable, probes.Check{Status: probes.CouldNotCheck, Message: content.Msg("resetnode.config-unreadable", "path", path)})
		}
	}
	for _, service := range n.servicesOf(p) {
		for _, path := range slices.Concat([]string{service.file}, n.companionsOf(service), n.glob("/etc/default/"+service.Name, "/etc/sysconfig/"+service.Name)) {
			for _, file := range append(entries(path), path) {
				text, _ := probes.ReadText(file) // A folder of drop-ins has no text of its own.
				given.addUnit(text)
			}
		}
	}
	return given
}

// addYAML goes key by key, because the engines accept one that is given twice.
func (s settings) addYAML(text string) error {
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text), &document)
	for _, top := range document.Content {
		if top.Kind != yaml.MappingNode {
			return top.Decode(&settings{})
		}
		for pair := range slices.Chunk(top.Content, 2) {
			key := strings.TrimSuffix(pair[0].Value, "+")
			for _, item := range append([]*yaml.Node{pair[1]}, pair[1].Content...) {
				if item.Tag == "!!str" {
					s[key] = append(s[key], item.Value)
				}
			}
		}
	}
	return err
}

func (s settings) addUnit(text string) {
	for _, match := range variable.FindAllStringSubmatch(text, -1) {
		key := strings.ReplaceAll(strings.ToLower(match[1]), "_", "-")
		s[key] = append(s[key], strings.TrimSpace(match[2]))
	}
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		name, command, _ := strings.Cut(line, "=")
		if name == "ExecStart" || name == "command_args" {
			s.addFlags(unitWord.FindAllString(strings.TrimPrefix(command, `"`), -1))
		}
	}
}

func (s settings) addFlags(words []string) {
	for i, word := range words {
		if word = strings.Trim(word, `'"`); strings.HasPrefix(word, "-") {
			key, value, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
			if value == "" && i+1 < len(words) {
				value = strings.Trim(words[i+1], `'"`)
			}
			s[key] = append(s[key], value)
		}
	}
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
			given := settings{}
			given.addFlags(record.Args)
			joined = cmp.Or(joined, cmp.Or(given["hostname-override"]...))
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
