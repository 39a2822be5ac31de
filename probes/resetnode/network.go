package resetnode

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/command"
	"heeler/probes/machine"
)

// Firewall is iptables or ip6tables.
type Firewall struct {
	Name string
	// chains and comments identify the cluster's rules. They are alternatives of a regular expression.
	chains, comments string
	machine          machine.Machine
}

func (n *Node) firewalls() []Firewall {
	chains, comments := "("+strings.Join(n.chains, "|")+")", "("+strings.Join(n.table.Comments, "|")+")"
	return []Firewall{{"iptables", chains, comments, n.machine}, {"ip6tables", chains, comments, n.machine}}
}

func (n *Node) findNetwork(ctx context.Context) {
	for _, path := range entries(n.machine, "/sys/class/net") {
		if name := filepath.Base(path); matchesAny(n.table.Interfaces, name) {
			n.Interfaces = append(n.Interfaces, name)
		}
	}
	if _, err := n.machine.LookPath("ip"); err != nil {
		for _, name := range n.Interfaces {
			n.keep(name, msg.ResetnodeKeptUntilReboot)
		}
		n.Interfaces = nil
	}
	for _, firewall := range n.firewalls() {
		switch removal, err := firewall.Removal(ctx); {
		case err != nil && (firewall.Name == "iptables" || !errors.Is(err, command.ErrNotFound)):
			n.Kept = append(n.Kept, probes.Evidence{Subject: firewall.Name, Note: msg.ResetnodeKeptRules})
		case removal != "":
			n.Firewalls = append(n.Firewalls, firewall)
		}
	}
}

// Removal is the input for "iptables-restore --noflush" that takes out the cluster's rules, as they are now, and touches no other.
func (f Firewall) Removal(ctx context.Context) (string, error) {
	removal, _, err := f.read(ctx)
	return removal, err
}

var (
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	jump   = regexp.MustCompile(` -[jg] (\S+)`)
)

// read also gives the lines of iptables-save that are not the cluster's.
func (f Firewall) read(ctx context.Context) (removal string, others []string, err error) {
	rules, err := f.machine.Output(ctx, f.Name+"-save")
	if err != nil {
		return "", nil, err
	}
	removal, others = f.split(string(rules))
	return removal, others, nil
}

func (f Firewall) split(rules string) (removal string, others []string) {
	isClusters, hasComment := regexp.MustCompile("^"+f.chains+"$").MatchString, regexp.MustCompile(` --comment "`+f.comments).MatchString
	var table string
	var flushes, deletions, drops []string
	for line := range strings.Lines(rules) {
		switch words := append(strings.Fields(line), "", ""); {
		case strings.HasPrefix(line, "*"):
			table, flushes, deletions, drops = line, nil, nil, nil
		case strings.HasPrefix(line, ":") && isClusters(words[0][1:]):
			flushes, drops = append(flushes, words[0]+" - [0:0]\n"), append(drops, "-X "+words[0][1:]+"\n")
		case strings.HasPrefix(line, ":"):
			others = append(others, words[0][1:])
		case words[0] == "-A" && !isClusters(words[1]):
			if target := jump.FindStringSubmatch(quoted.ReplaceAllString(line, "")); target != nil && isClusters(target[1]) || hasComment(line) {
				deletions = append(deletions, "-D"+line[len("-A"):])
			} else {
				others = append(others, strings.TrimSpace(line))
			}
		case words[0] == "COMMIT" && len(flushes)+len(deletions) > 0:
			removal += table + strings.Join(slices.Concat(flushes, deletions, drops), "") + "COMMIT\n"
		}
	}
	return removal, others
}

// othersMatching names a rule or chain that matches and is not the cluster's, or the firewall if its rules cannot be read.
func othersMatching(ctx context.Context, firewalls []Firewall, pattern *regexp.Regexp) string {
	for _, firewall := range firewalls {
		_, others, err := firewall.read(ctx)
		if err != nil && !errors.Is(err, command.ErrNotFound) {
			return firewall.Name
		}
		if i := slices.IndexFunc(others, pattern.MatchString); i >= 0 {
			return firewall.Name + " " + others[i]
		}
	}
	return ""
}

// Command does the same by hand.
func (f Firewall) Command() string {
	pattern := "^(:|-A )" + f.chains + " | -[jg] " + f.chains + ` *$| --comment "` + f.comments
	return f.Name + "-save | grep -Ev " + content.Quote(pattern) + " | " + f.Name + "-restore"
}
