package redact

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	// provisioned is how Cluster API and Rancher name a machine: its pool, and two generated suffixes.
	provisioned = regexp.MustCompile(`^(?:.*` + staticPod + `|etcd-snapshot-|on-demand-)?(([a-z][a-z0-9-]*?)(?:-[bcdfghjklmnpqrstvwxz2456789]{5}){2})(?:[-_.]|$)`)
	// numbered is how people name one: after its role, with a number.
	numbered = regexp.MustCompile(`^(?:.*` + staticPod + `)?([a-z][a-z0-9-]*(?:master|worker|node)-?\d{1,3})$`)
	// cloudHost is the name that Alibaba Cloud, Tencent Cloud or Windows gives a machine.
	cloudHost = regexp.MustCompile(`^(?:i[Zz][0-9a-z]{19,21}[Zz]|(?:VM|vm)[-_]\d+[-_]\d+[-_][a-z]+|(?:WIN|DESKTOP)-[A-Z0-9]{7,11})$`)
	// bundleName is that of the folder that Rancher's log collector makes.
	bundleName = regexp.MustCompile(`^(.+)-\d{4}-\d\d-\d\d_\d\d_\d\d_\d\d`)
	// notAnAccount are the digests, Go modules, systemd units, interfaces and certificate authorities that also have an @.
	notAnAccount = regexp.MustCompile(`^(?:sha\d+|v\d.*|tcp|if\w+|NONE|pts|notty|latest|\d+|.*\.(?:service|slice|socket|scope)|openssh\.com|libssh\.org)$`)
)

// learnForms finds the names that show what they are by themselves, or by the marks around them.
func (n *names) learnForms(text string) {
	var previous span
	for run := range runsOf(text, isNameByte) {
		run = trimName(text, run)
		name, before, after := run.in(text), byteAt(text, run.start-1), byteAt(text, run.end)
		switch {
		case before == '@' && after != '\\' && byteAt(text, previous.start-1) != '\\' && !notAnAccount.MatchString(name) && !technical.MatchString(name):
			login := previous.end == run.start-1 && byteAt(text, previous.start-1) != '/' || strings.HasSuffix(text[:previous.start], "://") && previous.end == run.start-1
			if login && !isOrdinary(previous.in(text)) || login && strings.Contains(name, ".") {
				n.learnList(sighting{name: previous.in(text), kind: user})
			} else if left := leftOf(text, run.start); strings.HasSuffix(left, ":"+Mask+"@") {
				left = strings.TrimSuffix(left, ":"+Mask+"@")
				n.learnList(sighting{name: left[strings.LastIndexAny(left, " /=,\"'")+1:], kind: user})
				login = true
			}
			if login {
				n.learnList(sighting{name: name, kind: host})
			}
		case len(name) < shortestPhrase:
		case strings.Contains(name, ".") && !some(name, isUpper) && before != '/' && before != '\\' && (after == '/' && isAlnum(byteAt(text, run.end+1)) || isPortAt(text, run.end)):
			// A registry before an image, or a server before its port.
			if last := name[strings.LastIndexByte(name, '.')+1:]; all(last, isLetter) && !isOrdinary(name) && last != "sh" && !isCode(strings.Split(name, ".")) {
				n.learnList(sighting{name: name, kind: host})
			}
		}
		if previous = run; len(name) >= len("a-node1") && len(name) < reach {
			n.learnGenerated(name)
		}
	}
}

// learnMachines comes last, and takes the shorter first: a name that ends with a machine's is that of something on it.
func (n *names) learnMachines() {
	for _, name := range slices.SortedFunc(maps.Keys(n.machines), func(a, b string) int { return len(a) - len(b) }) {
		within := false
		for part := range runsOf(name, isAlnum) {
			within = within || part.start > 0 && n.kinds[name[part.start:]] != ""
		}
		if !within {
			n.learn(sighting{name: name, kind: host})
		}
		if !within && provisioned.MatchString(name) {
			n.learn(sighting{name: name[:len(name)-len("-bcdfg-bcdfg")], kind: cluster})
		}
	}
}

func isPortAt(text string, at int) bool {
	digits := skip(text, min(at+1, len(text)), isDigit) - at - 1
	return byteAt(text, at) == ':' && digits >= 2 && digits <= 5
}

func (n *names) learnGenerated(name string) {
	suffixes := 0
	for part := range strings.SplitSeq(name, "-") {
		if len(part) >= 5 && all(part[:5], isRancherByte) && !isAlnum(byteAt(part, 5)) {
			suffixes++
		}
	}
	if suffixes >= 2 && !n.looked[name] {
		n.looked[name] = true
		if match := provisioned.FindStringSubmatch(name); match != nil && !isOrdinary(match[2]) {
			n.machines[match[1]] = true
		}
	}
	if stem := strings.TrimRight(name, "-0123456789"); stem != name && hasAnySuffix(stem, "master", "worker", "node") && !n.looked[name] && !isOrdinary(stem) {
		n.looked[name] = true
		if match := numbered.FindStringSubmatch(name); match != nil && !isOrdinary(strings.TrimRight(match[1], "0123456789")) {
			n.machines[match[1]] = true
		}
	}
	if hasAnyPrefix(name, "iZ", "iz", "VM", "vm", "WIN-", "DESKTOP-") && cloudHost.MatchString(name) {
		n.learnList(sighting{name: name, kind: host})
	}
	if strings.Count(name, "_") >= 3 {
		if match := bundleName.FindStringSubmatch(name); match != nil {
			n.learnList(sighting{name: match[1], kind: host})
		}
	}
}
