package csr

import (
	"cmp"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"k8s.io/apimachinery/pkg/util/validation"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// machine is a node that the user expects.
type machine struct {
	name      string
	addresses []netip.Addr
}

// login prefers an address, since this machine may not resolve a short name.
func (m *machine) login() string {
	if len(m.addresses) > 0 {
		return m.addresses[0].String()
	}
	return m.name
}

// roster is all of them.
type roster struct {
	machines []*machine
	// domain completes a short name. It is empty when neither a plan nor the API's address gives it.
	domain string
}

var aroundEquals = regexp.MustCompile(`\s*=\s*`)

// readRoster takes name[=address] entries. A name given twice has two addresses.
func readRoster(values content.Values) (roster, []probes.Evidence) {
	list := values[key.Nodes]
	typed := aroundEquals.ReplaceAllString(strings.ToLower(norm.NFKC.String(list)), "=")
	r := roster{domain: cmp.Or(values[key.ClusterDomain], domainOf(values[key.APIServer]))}
	var faults []probes.Evidence
	for _, entry := range strings.Fields(strings.Join(probes.Entries(typed), " ")) {
		name, text, hasAddress := strings.Cut(strings.ReplaceAll(entry, "。", "."), "=")
		name = strings.TrimSuffix(name, ".")
		address, err := netip.ParseAddr(text)
		switch owner := r.owner(address); {
		case len(validation.IsDNS1123Subdomain(name)) > 0 || isAddress(name):
			faults = append(faults, probes.Evidence{Text: entry, Note: msg.CSRBadName})
		case hasAddress && err != nil:
			faults = append(faults, probes.Evidence{Text: entry, Note: msg.CSRBadAddress})
		case owner != nil && owner.name != name:
			faults = append(faults, probes.Evidence{Text: entry, Note: msg.CSRAddressTwice(owner.name)})
		default:
			r.add(name, address)
		}
	}
	if len(r.machines) == 0 && faults == nil {
		faults = []probes.Evidence{{Text: list, Note: msg.CSRBadName}}
	}
	return r, faults
}

func (r *roster) add(name string, address netip.Addr) {
	index := slices.IndexFunc(r.machines, func(m *machine) bool { return m.name == name })
	if index < 0 {
		index, r.machines = len(r.machines), append(r.machines, &machine{name: name})
	}
	if address.IsValid() {
		r.machines[index].addresses = append(r.machines[index].addresses, address)
	}
}

func (r roster) owner(address netip.Addr) *machine {
	return r.only(func(m *machine) bool { return slices.Contains(m.addresses, address) })
}

// find gives the one machine that a node of this name can be, or nil.
func (r roster) find(name string) *machine {
	return cmp.Or(r.only(func(m *machine) bool { return m.name == name }), r.only(func(m *machine) bool {
		return name == short(m.name) || m.name == short(name) && (r.domain == "" || name == m.name+"."+r.domain)
	}))
}

// guessed reports a name that is a machine's only if its domain, which nobody has stated, is right.
func (r roster) guessed(name string, m *machine) bool {
	return r.domain == "" && name != m.name && name != short(m.name)
}

func (r roster) only(matches func(*machine) bool) *machine {
	var found *machine
	for _, m := range r.machines {
		if matches(m) && found != nil {
			return nil
		} else if matches(m) {
			found = m
		}
	}
	return found
}

func short(name string) string {
	first, _, _ := strings.Cut(name, ".")
	return first
}

func isAddress(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

// domainOf reads CLUSTER.DOMAIN from https://api.CLUSTER.DOMAIN:6443.
func domainOf(server string) string {
	address, err := url.Parse(server)
	if err != nil {
		return ""
	}
	if first, domain, _ := strings.Cut(address.Hostname(), "."); first == "api" || first == "api-int" {
		return domain
	}
	return ""
}
