package netfilter

import (
	"regexp"
	"slices"
	"strings"
)

var (
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	// option has the "!" if any, the option and its values.
	option = regexp.MustCompile(`(! +)?(--?[\w-]+)((?: +[^-!\s]\S*)*)`)

	fieldOfOption = map[string]Field{"-s": Source, "-d": Destination, "-i": Device, "-p": Protocol, "--dport": Port, "--dports": Port,
		"--state": State, "--ctstate": State, "--dst-type": AddressType}
	actionOfTarget = map[string]Action{"ACCEPT": Accept, "DROP": Drop, "REJECT": Drop, "RETURN": Return}
)

// ParseIptables reads what iptables-save writes. program is the one that edits those rules.
func ParseIptables(program, saved string) []Filter {
	var filters []Filter
	var table Filter
	for line := range strings.Lines(saved) {
		switch words := append(strings.Fields(line), "", ""); {
		case strings.HasPrefix(line, "*"):
			table = Filter{Program: program, Table: words[0][1:], Chains: map[string][]Rule{}}
		case table.Table == "" || table.Table == "nat":
		case words[0] == ":INPUT" || words[0] == ":PREROUTING":
			table.Chain, table.DropsByDefault = words[0][1:], words[1] == "DROP"
			filters = append(filters, table)
		case words[0] == "-A" && len(words) > 4:
			table.Chains[words[1]] = append(table.Chains[words[1]], parseRule(strings.Join(strings.Fields(quoted.ReplaceAllString(line, "text"))[2:], " ")))
		}
	}
	return filters
}

func parseRule(text string) Rule {
	var rule Rule
	for _, match := range option.FindAllStringSubmatch(text, -1) {
		test, value := Test(Unknown), strings.TrimSpace(match[3])
		switch name := match[2]; {
		case name == "-m" || name == "--comment":
			continue
		case name == "-g":
			rule.Action, rule.Target = Goto, value
			return rule
		case name == "-j" && strings.HasSuffix(value, "QUEUE"): // A program decides.
			return Rule{Tests: append(rule.Tests, Unknown), Action: Drop}
		case name == "-j":
			// A target such as LOG is like an empty chain.
			if rule.Action = actionOfTarget[value]; rule.Action == 0 {
				rule.Action, rule.Target = Jump, value
			}
			return rule
		case name == "--tcp-flags":
			mask, set, _ := strings.Cut(value, " ")
			holds := answer(set == "SYN" || set == "NONE" && !slices.Contains(strings.Split(mask, ","), "SYN") && mask != "ALL")
			test = func(Packet) Answer { return holds }
		case fieldOfOption[name] != 0:
			test = Is(fieldOfOption[name], strings.Split(value, ",")...)
		}
		if match[1] != "" {
			test = Not(test)
		}
		rule.Tests = append(rule.Tests, test)
	}
	return rule
}
