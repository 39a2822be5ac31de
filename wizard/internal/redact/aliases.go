package redact

import (
	"strconv"
	"strings"
)

// in gives the names that text has, by seeing which of them get an alias.
func (n *names) in(text string) Names {
	n.edits(text, func(span) bool { return false })
	var found Names
	for k, numbered := range n.numbers {
		for name := range numbered {
			if k != domain && n.kinds[name] == "" {
				continue // The label of a dotted name, which its domain gives away again.
			}
			*found.of(k) = append(*found.of(k), name)
		}
	}
	return found
}

// edits replace every name, also within a longer one such as kube-apiserver-NODE.
func (n *names) edits(text string, isOwn func(span) bool) []edit {
	var edits []edit
	// A log says the same words over and over.
	const mostRemembered = 1 << 14
	remembered := map[string][]edit{}
	for run := range runsOf(text, isNameByte) {
		if run = trimName(text, run); run.end-run.start < 3 || !some(run.in(text), isLetter) {
			continue
		}
		within, known := remembered[run.in(text)]
		if !known {
			if len(remembered) == mostRemembered {
				clear(remembered)
			}
			within = n.editsOf(run.in(text))
			remembered[run.in(text)] = within
		}
		for _, e := range within {
			if e.span = e.moved(run.start); !isOwn(e.span) {
				edits = append(edits, e)
			}
		}
	}
	return edits
}

func (n *names) editsOf(name string) []edit {
	if d, found := n.split(name); found {
		return n.editDotted(d)
	}
	if strings.Contains(name, ".") && isPublic(lowered(name)) {
		return nil
	}
	return n.editWithin(name)
}

func (n *names) editDotted(d dotted) []edit {
	var edits []edit
	at := 0
	for _, label := range d.hosts {
		part := span{at, at + len(label)}
		at = part.end + 1
		if isGeneric(lowered(label)) || d.shared && providerLabel.MatchString(label) {
			continue
		}
		// Of etcd-NODE.example.com, what is not the node's name stays.
		if within := n.editWithin(label); len(within) == 1 && isOrdinary(label[:within[0].start]+"-"+label[within[0].end:]) {
			edits = append(edits, edit{within[0].moved(part.start), within[0].with})
		} else {
			edits = append(edits, edit{part, n.alias(host, label)})
		}
	}
	if !d.shared {
		edits = append(edits, edit{span{at, at + len(d.domain)}, n.alias(domain, d.domain) + ".example"})
	}
	return edits
}

func (n *names) editWithin(word string) []edit {
	var edits []edit
	lower := lowered(word)
	for at := 0; at < len(word); at++ {
		length, k := n.nameAt(lower[at:])
		name := word[at : at+length]
		// A host that is called by an ordinary word is not meant by that word in a heading or an identifier.
		if length == 0 || ordinary()[lowered(name)] && some(name, isUpper) && some(name, isLower) {
			at = skip(lower, at, isAlnum)
			continue
		}
		edits = append(edits, edit{span{at, at + length}, n.alias(k, name)})
		at += length
	}
	return edits
}

// alias is numbered in order of appearance, so that it cannot be worked backwards.
// It keeps what makes a node's name invalid: capitals and underscores.
func (n *names) alias(k kind, name string) string {
	key := lowered(name)
	if owned := n.owners[key]; k == domain && owned != "" {
		key = owned
	}
	if n.numbers[k] == nil {
		n.numbers[k] = map[string]int{}
	}
	if n.numbers[k][key] == 0 {
		n.numbers[k][key] = len(n.numbers[k]) + 1
	}
	alias := string(k) + "-" + strconv.Itoa(n.numbers[k][key])
	if k != host && k != cluster {
		return alias
	}
	if strings.Contains(name, "_") {
		alias = strings.Replace(alias, "-", "_", 1)
	}
	if some(name, isUpper) {
		return strings.ToUpper(alias)
	}
	return alias
}
