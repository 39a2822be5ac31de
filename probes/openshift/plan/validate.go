package plan

import (
	"cmp"
	"net/netip"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content/msg"
)

// maxHostName is the kernel's limit. A node with a longer full name calls itself localhost.
const maxHostName = 63

var reservedName = regexp.MustCompile(`^(api|api-int|apps|helper|localhost|etcd-\d+)$`)

func (p *Plan) readNodes(top *section) {
	list := top.take("nodes")
	if list.Kind != yaml.SequenceNode {
		if list.Kind != 0 {
			top.refuse("nodes", msg.OCPPlanNotAList("nodes"))
		}
		return
	}
	taken := map[string]bool{}
	for _, address := range []netip.Addr{p.Helper, p.APIBalancer, p.IngressBalancer, p.Network.Gateway} {
		taken[address.String()] = address.IsValid()
	}
	before := len(top.faults)
	for _, item := range list.Content {
		s := top.section("nodes.", item)
		node := p.readNode(s)
		p.Nodes = append(p.Nodes, node)
		claim := func(key, value string) {
			if value != "" && taken[value] {
				s.refuse(key, msg.OCPPlanTwice(value))
			}
			taken[value] = true
		}
		claim("name", node.Name)
		claim("mac", node.MAC)
		if node.Address.IsValid() {
			claim("address", node.Address.String())
		}
		p.checkOnNetwork(s, "address", node.Address)
		if reservedName.MatchString(node.Name) {
			s.refuse("name", msg.OCPPlanReservedName(s.prefix+"name"))
		}
		if len(p.FQDN(node)) > maxHostName {
			s.refuse("name", msg.OCPPlanLongName(strconv.Itoa(maxHostName), p.FQDN(node)))
		}
	}
	if len(top.faults) == before && len(p.Nodes) > 0 && (len(p.NodesOf(Bootstrap)) != 1 || len(p.NodesOf(Master)) == 0) {
		top.refuse("nodes", msg.OCPPlanRoles("nodes"))
	}
}

func (p *Plan) checkOnNetwork(s *section, key string, address netip.Addr) {
	machines := p.Network.Machines
	if !address.IsValid() || !machines.IsValid() {
		return
	}
	if !machines.Contains(address) {
		s.refuse(key, msg.OCPPlanOutside(address.String(), machines.String()))
	} else if address == machines.Addr() || !machines.Contains(address.Next()) {
		s.refuse(key, msg.OCPPlanEdge(address.String(), machines.String()))
	}
}

// checkFolders keeps the installer's folder apart: it is set aside whole to start again, and it holds the cluster's keys.
func (p *Plan) checkFolders(top *section) {
	for _, kept := range []string{p.Path, p.WorkFolder, p.SSHKey, p.PullSecret, p.Mirror.CA, p.FileServer.Folder, p.TFTPFolder} {
		if within(p.InstallFolder, kept) {
			top.refuse("install-folder", msg.OCPPlanInstallFolderShared(kept))
			break
		}
	}
	for _, secret := range []string{p.InstallFolder, p.WorkFolder, p.PullSecret} {
		if within(p.FileServer.Folder, secret) || within(p.TFTPFolder, secret) {
			top.refuse("file-server", msg.OCPPlanSecretsServed(secret))
			break
		}
	}
}

// servedFolder goes into nginx's and dnsmasq's files, where these signs cannot be quoted.
func (s *section) servedFolder(key, otherwise string) string {
	folder := cmp.Or(s.file(key), otherwise)
	if strings.Contains(folder, "$") || strconv.Quote(folder) != `"`+folder+`"` {
		s.refuse(key, msg.OCPPlanOddFolder(s.prefix+key))
	}
	return folder
}

func within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
