package resetnode

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/gather"
)

// Firewall is iptables or ip6tables.
type Firewall struct {
	Name   string
	chains []string
}

func (n *Node) findNetwork(ctx context.Context) {
	for _, path := range entries("/sys/class/net") {
		if name := filepath.Base(path); matchesAny(n.table.Interfaces, name) {
			n.Interfaces = append(n.Interfaces, name)
		}
	}
	if _, err := exec.LookPath("ip"); err != nil {
		for _, name := range n.Interfaces {
			n.keep(name, content.Msg("resetnode.kept-until-reboot"))
		}
		n.Interfaces = nil
	}
	for _, name := range []string{"iptables", "ip6tables"} {
		firewall := Firewall{name, n.chains}
		switch removal, err := firewall.Removal(ctx); {
		case err != nil && (name == "iptables" || !errors.Is(err, exec.ErrNotFound)):
			n.Kept = append(n.Kept, probes.Evidence{Subject: name, Note: content.Msg("resetnode.kept-rules")})
		case removal != "":
			n.Firewalls = append(n.Firewalls, firewall)
		}
	}
}

// Removal is the input for "iptables-restore --noflush" that takes out the cluster's rules, as they are now, and touches no other.
func (f Firewall) Removal(ctx context.Context) (string, error) {
	rules, _, err := gather.Run(ctx, f.Name+"-save")
	if err != nil {
		return "", err
	}
	return removalOf(string(rules), f.chains), nil
}

var (
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	jump   = regexp.MustCompile(` -[jg] (\S+)`)
)

func removalOf(rules string, prefixes []string) string {
	isClusters := func(chain string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(chain, prefix) })
	}
	var removal, table string
	var flushes, deletions, drops []string
	for line := range strings.Lines(rules) {
		switch words := append(strings.Fields(line), "", ""); {
		case strings.HasPrefix(line, "*"):
			table, flushes, deletions, drops = line, nil, nil, nil
		case strings.HasPrefix(line, ":") && isClusters(words[0][1:]):
			flushes, drops = append(flushes, words[0]+" - [0:0]\n"), append(drops, "-X "+words[0][1:]+"\n")
		case words[0] == "-A" && !isClusters(words[1]):
			target := jump.FindStringSubmatch(quoted.ReplaceAllString(line, ""))
			if target != nil && isClusters(target[1]) || strings.Contains(line, `--comment "cali:`) {
				deletions = append(deletions, "-D"+line[len("-A"):])
			}
		case words[0] == "COMMIT" && len(flushes)+len(deletions) > 0:
			removal += table + strings.Join(slices.Concat(flushes, deletions, drops), "") + "COMMIT\n"
		}
	}
	return removal
}

// Command does much the same by hand.
func (f Firewall) Command() string {
	pattern := "(^:|^-A | -[jg] )(" + strings.Join(f.chains, "|") + ")|cali:"
	return f.Name + "-save | grep -Ev " + content.Quote(pattern) + " | " + f.Name + "-restore"
}
