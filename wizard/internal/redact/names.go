package redact

import (
	"regexp"
	"slices"
	"strings"
)

// kind is what a name names. It is also the first word of its alias.
type kind string

const (
	host    kind = "host"
	cluster kind = "cluster"
	domain  kind = "domain"
	user    kind = "user"
)

var allKinds = []kind{host, cluster, domain, user}

// names are those that some texts reveal.
type names struct {
	// kinds has names without a domain, in lower case.
	kinds map[string]kind
	// series has the stems of numbered hosts: db01 gives db02 away.
	series set
	// lengths has, for the first letters of a name or a stem, the lengths that it may have.
	lengths map[string][]int
	// machines have the form of a machine's name.
	machines set
	// looked have been tried for those forms.
	looked set
	// domains are those seen where only a host can stand, whatever their top level.
	domains set
	// owners maps a domain's own label, which is often the company's name, to the domain.
	owners  map[string]string
	numbers map[kind]map[string]int
	// seen spares the learning of what a log repeats on every line.
	seen map[sighting]bool
}

// sighting is a name in a place that says what it names.
type sighting struct {
	name string
	kind kind
	// certain: nothing else can stand there, so even an ordinary word is a name.
	certain bool
}

// genericNames say what a host or account is for, and nothing of whose it is.
var genericNames = setOf(`localhost localdomain api api-int apps www rancher registry harbor mirror proxy lb bastion helper
	bootstrap console oauth master worker node nodes server agent etcd host kubernetes cluster default local k8s k3s rke rke2 ocp ocp4 okd
	docker nginx ubuntu centos debian rhel linux test prod production dev lab demo root admin administrator core kubeadmin user
	ec2-user cattle system none null true false unknown redacted kubelet kernel systemd name hostname password the not and tcp unix vm
	rke2-server rke2-agent k3s-agent k3s-server control-plane controlplane ip6-localhost ip6-loopback ip6-allnodes ip6-allrouters
	ip6-localnet ip6-mcastprefix ip6-allhosts localhost4 localhost6 localdomain4 localdomain6 broadcasthost example domain openshift
	_etcd-server-ssl _tcp console-openshift-console oauth-openshift containerd cri-o git nobody heeler svc`)

// notSomebodys are aliases, numbers, versions, generated IDs, and the names that Kubernetes and Rancher give their own parts.
var notSomebodys = regexp.MustCompile(`^(?:etcd-\d$|(?:host|user|domain|cluster)[-_]\d+$|v?[\d._-]+$|v\d+\.|.{0,2}$|0x|(?:ip|ec2)(?:-\d+){4}$|` +
	`c-(?:m-)?[a-z0-9]{5,8}$|(?:m|u|user|machine)-[a-z0-9]{5}$|[0-9a-f]{12,}$|[0-9a-f]{8}-[0-9a-f]{4}-|` +
	`(?:cattle|rancher|kube|fleet|cert-manager|openshift|rke2|longhorn|calico)-(?:system|webhook|cluster-agent|node-agent|apiserver|proxy|scheduler|controller|ingress|coredns|default|local|backend|manager|node$|dns))`)

func isGeneric(name string) bool { return genericNames[name] || notSomebodys.MatchString(name) }

func learnNames(texts []string, known Names) *names {
	n := &names{kinds: map[string]kind{}, series: set{}, lengths: map[string][]int{}, domains: set{}, machines: set{}, looked: set{}, owners: map[string]string{},
		numbers: map[kind]map[string]int{}, seen: map[sighting]bool{}}
	for _, k := range allKinds {
		for _, name := range *known.of(k) {
			n.learnList(sighting{name, k, true})
		}
	}
	for _, text := range texts {
		n.learnPlaces(text)
		for _, file := range quotedFiles(text) {
			n.learnPlaces(file)
		}
	}
	n.learnMachines()
	// Only now are all domains known.
	done := set{}
	for _, text := range texts {
		for run := range runsOf(text, isNameByte) {
			if name := trimName(text, run).in(text); strings.Contains(name, ".") && some(name[strings.IndexByte(name, '.'):], isLetter) && !done[name] {
				done[name] = true
				n.learnDotted(name)
			}
		}
	}
	return n
}

// learnList takes a value as people write it: several names, each perhaps with a scheme, a login, a port or a path.
func (n *names) learnList(s sighting) {
	if n.seen[s] {
		return
	}
	n.seen[s] = true
	for item := range strings.FieldsFuncSeq(s.name, func(r rune) bool { return strings.ContainsRune(", ;，、\"'", r) }) {
		if _, rest, isURL := strings.Cut(item, "://"); isURL {
			item = rest
		}
		if login, rest, hasLogin := strings.Cut(item, "@"); hasLogin && s.kind == user {
			item = login
		} else if hasLogin {
			item = rest
		}
		if realm, account, found := strings.Cut(item, `\`); found && s.kind == user {
			n.learn(sighting{realm, domain, false})
			item = strings.TrimLeft(account, `\`)
		}
		item = strings.TrimLeft(item, "*.")
		end := skip(item, 0, isNameByte)
		// After a colon only a port keeps it a name: system:node is none.
		if rest := item[end:]; rest == "" || rest[0] == '/' || rest[0] == '=' && s.certain || rest[0] == ':' && (s.certain || isDigit(byteAt(rest, 1))) {
			n.learn(sighting{strings.TrimRight(item[:end], ".-"), s.kind, s.certain})
		}
	}
}

func (n *names) learn(s sighting) {
	const longestName = 253
	name := lowered(s.name)
	if len(name) > longestName || !some(name, isLetter) || isGeneric(name) || isPublic(name) {
		return
	}
	labels := strings.Split(name, ".")
	switch last := labels[len(labels)-1]; {
	case len(labels) == 1 || s.kind == user:
		// A word may be prose, and a name of words in mixed case an identifier.
		if s.certain || !isOrdinary(s.name) || strings.Contains(name, "-") && s.kind != user && !some(s.name, isUpper) {
			n.add(name, s.kind)
		}
	case slices.Contains(labels, "svc") || notTopLevels[last] || fileEndings[last] || strings.HasSuffix(last, "-system") || !isLetter(byteAt(last, 0)):
	case s.certain || !some(s.name, isUpper) || topLevels[last]:
		n.domains[strings.Join(labels[len(labels)-2:], ".")] = true
		if len(labels) > 2 && suffixIn(name, sharedDomains) < 0 {
			n.learn(sighting{labels[0], host, false})
		}
	}
}

// learnDotted takes the short names from a long one. Plain words are too likely to mean something else elsewhere.
func (n *names) learnDotted(name string) {
	d, found := n.split(name)
	if !found {
		return
	}
	for i, label := range d.hosts {
		labelKind := host
		if i > 0 && slices.Contains([]string{"api", "api-int", "apps"}, d.hosts[i-1]) {
			labelKind = cluster
		}
		if !isOrdinary(label) && (!d.shared || !providerLabel.MatchString(label)) && (len(label) > 3 || some(label, isDigit)) {
			n.learn(sighting{label, labelKind, false})
		}
	}
	if owner, _, _ := strings.Cut(d.domain, "."); !d.shared && len(owner) >= shortestPhrase && !isGeneric(owner) && !isOrdinary(owner) && n.kinds[owner] == "" {
		n.owners[owner] = d.domain
		n.add(owner, domain)
	}
}

func (n *names) add(name string, k kind) {
	if n.kinds[name] != "" || !isAlnum(name[0]) {
		return
	}
	n.kinds[name] = k
	n.index(name)
	stem := strings.TrimRight(name, "0123456789")
	if bare := strings.TrimRight(stem, "-_"); k == host && stem != name && len(bare) >= shortestPhrase && !isGeneric(bare) && !ordinary()[bare] {
		n.series[stem] = true
		n.index(stem)
	}
}

func (n *names) index(name string) {
	first := firstLetters(name)
	if i, known := slices.BinarySearch(n.lengths[first], len(name)); !known {
		n.lengths[first] = slices.Insert(n.lengths[first], i, len(name))
	}
}

// firstLetters are those up to the first digit or mark that follows a letter.
func firstLetters(name string) string { return name[:skip(name, skip(name, 0, isDigit), isLetter)] }

// nameAt is the length and kind of the longest name that lower starts with, up to a mark or its end.
func (n *names) nameAt(lower string) (int, kind) {
	for _, length := range slices.Backward(n.lengths[firstLetters(lower)]) {
		if length > len(lower) {
			continue
		}
		if k := n.kinds[lower[:length]]; k != "" && !isAlnum(byteAt(lower, length)) {
			return length, k
		}
		if end := skip(lower, length, isDigit); end > length && n.series[lower[:length]] && !isAlnum(byteAt(lower, end)) {
			return end, host
		}
	}
	return 0, ""
}
