package site

import (
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/host"
)

// MaxNodes bounds the ssh processes, of which each node has one.
const MaxNodes = 1000

var (
	destination    = regexp.MustCompile(`^(?:(\w[\w.@\\-]*)@)?(\w[\w.-]*|\[[0-9a-fA-F:.]+\])(?::(\d{1,5}))?$`)
	numeric        = regexp.MustCompile(`^[\d.-]*\.[\d.-]*$`)
	password       = regexp.MustCompile(`:.*@`)
	listedPassword = regexp.MustCompile(`:[^\s,]*@`)
	joiner         = regexp.MustCompile(`\s*([=+@])\s*`)
	decoration     = regexp.MustCompile("^\\s*(?:```.*|---|[-*] )|(?:^|\\s)#.*|[\"'“”‘’]")
	heading        = regexp.MustCompile(`(?i)^(?:(?:hosts?|hostname|nodes?|name|ip|address|roles?|主机名?|节点|地址|角色)[\s,;:]*)+$`)
	// Only Rancher's roles can be combined.
	combinable = []string{"etcd", "controlplane", "control-plane", "worker"}
)

// Parse returns the entries, or what is wrong with them. In a file, only an entry with "=" may share a line.
func Parse(text string, isFile bool) (entries []Node, faults []probes.Evidence) {
	seen := map[string]bool{}
	for index, line := range strings.Split(text, "\n") {
		line = strings.NewReplacer("。", ".", "、", ",").Replace(norm.NFKC.String(content.Plain(line)))
		line = strings.TrimSpace(decoration.ReplaceAllString(line, ""))
		if len(entries) == 0 && isFile && heading.MatchString(line) {
			continue
		}
		for _, fields := range split(line, isFile) {
			entry, fault := parseEntry(fields)
			if isFile && len(fields) == 1 && isRole(fields[0]) {
				fault = msg.NetworkOnlyRole
			}
			place := strings.ToLower(entry.Host) + " " + entry.Port
			if fault.ID == "" && seen[place] {
				fault = msg.NetworkListedTwice
			}
			seen[place] = true
			if fault.ID == "" {
				entries = append(entries, entry)
			} else if faults = append(faults, probes.Evidence{Text: content.Excerpt(password.ReplaceAllString(fields[0], ":…@"), 60, "…"), Note: fault}); isFile {
				faults[len(faults)-1].Line = index + 1
			}
			if len(entries)+len(faults) > MaxNodes {
				return nil, []probes.Evidence{{Note: msg.NetworkTooMany(strconv.Itoa(MaxNodes))}}
			}
		}
	}
	if len(entries)+len(faults) == 0 {
		faults = []probes.Evidence{{Note: msg.NetworkNoNodes}}
	}
	return entries, faults
}

// Short is a list that may be faulty, fit for a menu and a saved run.
func Short(list string) string {
	return content.Excerpt(listedPassword.ReplaceAllString(content.Plain(list), ":…@"), 68, " … ")
}

// split gives each node's fields, its destination first. A role after a comma or a space belongs to the node before it.
func split(line string, isFile bool) (nodes [][]string) {
	for _, word := range strings.FieldsFunc(joiner.ReplaceAllString(line, "$1"), func(r rune) bool { return strings.ContainsRune(",; ", r) }) {
		fields := strings.Split(strings.ReplaceAll(word, "+", "="), "=")
		last := len(nodes) - 1
		// "master,worker" are two hosts.
		follows := last >= 0 && isRole(fields[0]) && (len(nodes[last]) > 1 || !isRole(nodes[last][0]))
		if !strings.Contains(word, "=") && (follows || isFile && last >= 0) {
			nodes[last] = append(nodes[last], fields...)
		} else {
			nodes = append(nodes, fields)
		}
	}
	return nodes
}

func isRole(word string) bool { return host.Duties(strings.ToLower(word)) != nil }

func parseEntry(fields []string) (Node, content.Message) {
	entry, ok := parseDestination(strings.TrimSuffix(strings.TrimPrefix(fields[0], "ssh://"), ":"))
	if !ok {
		return entry, msg.NetworkBadDestination
	}
	for _, field := range fields[1:] {
		switch address, err := netip.ParseAddr(field); {
		case isRole(field):
			entry.Roles = append(entry.Roles, strings.ToLower(field))
		// An address straight after the host is more likely a second node.
		case err == nil && entry.Roles != nil && !entry.Address.IsValid() && !address.IsUnspecified() && !address.IsMulticast():
			entry.Address = address.Unmap()
		case field != "":
			return entry, msg.NetworkBadRole(content.Excerpt(field, 40, "…"))
		}
	}
	if len(entry.Roles) > 1 && slices.ContainsFunc(entry.Roles, func(role string) bool { return !slices.Contains(combinable, role) }) {
		return entry, msg.NetworkRolesClash(strings.Join(entry.Roles, ", "))
	}
	return entry, content.Message{}
}

func parseDestination(text string) (Node, bool) {
	at := strings.LastIndex(text, "@") + 1
	if address, err := netip.ParseAddr(text[at:]); err == nil && address.Is6() {
		text = text[:at] + "[" + text[at:] + "]"
	}
	parts := destination.FindStringSubmatch(text)
	if parts == nil {
		return Node{}, false
	}
	entry := Node{Login: probes.Login{User: parts[1], Host: strings.Trim(parts[2], "[]"), Port: parts[3]}}
	_, notAddress := netip.ParseAddr(entry.Host)
	port, notPort := strconv.ParseUint(entry.Port, 10, 16)
	// ssh would read 10.1 or 010.0.0.1 as some other machine's address.
	mistyped := notAddress != nil && (numeric.MatchString(entry.Host) || entry.Host != parts[2] || strings.Trim(entry.Host, "0123456789") == "")
	return entry, !mistyped && len(entry.Host) <= 253 && (entry.Port == "" || notPort == nil && port > 0)
}
