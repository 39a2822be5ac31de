package redact

import (
	"regexp"
	"slices"
	"strings"
)

// learnPlaces looks wherever a text may say what a name names.
func (n *names) learnPlaces(text string) {
	lower := lowered(text)
	n.learnFields(text, lower)
	n.learnColumns(text, lower)
	n.learnObjects(text)
	n.learnForms(text)
	for line := range linesFrom(text, 0) {
		n.learnLine(line.in(text))
	}
	for _, places := range []struct {
		rules
		sighting
	}{{hostPlaces, sighting{kind: host}}, {clusterPlaces, sighting{kind: cluster}}, {userPlaces, sighting{kind: user}}, {certainPlaces, sighting{kind: host, certain: true}}} {
		for _, found := range places.find(text, lower) {
			places.name = found.in(text)
			n.learnList(places.sighting)
		}
	}
}

var (
	nameCues = newCues(strings.Fields(`host node server domain cluster context user login account san dns fqdn proxy registry
		endpoint addr peer member leader instance machine master worker search 主机 节点 域名 集群 用户 账号 帐号 账户`)...)
	// kindWords end the name of a field that holds such a name.
	kindWords = map[kind]set{
		host: setOf(`host hosts hostname hostnames node nodes nodename servername server servers fqdn san sans dns noproxy proxy registry
			endpoint endpoints address addresses addr peer peers member members leader instance machine master masters worker workers 主机 节点 域名`),
		cluster: setOf(`cluster clusters clustername context 集群`),
		domain:  setOf(`domain domains basedomain`),
		user:    setOf(`user username login 用户 账号 帐号 账户`),
	}
	// namingWords may follow one of the kindWords and leave its meaning.
	namingWords = setOf("name names override id")
	// firmWords name a field that holds nothing else, so that its value counts even if it is made of ordinary words.
	firmWords = setOf("host hosts hostname hostnames node nodes nodename fqdn san sans cluster clustername context domain basedomain 主机 节点 域名 集群")
)

// kindOf is what the values of a field name, by the field's own name.
func kindOf(label string) (k kind, firm bool) {
	words := lowerWords(label)
	if len(words) == 0 {
		words = []string{label}
	}
	if len(words) > 1 && namingWords[words[len(words)-1]] {
		words = words[:len(words)-1]
	}
	last := words[len(words)-1]
	if last == "context" && len(words) > 1 && words[len(words)-2] != "current" && words[len(words)-2] != "kube" && words[len(words)-2] != "use" {
		return "", false
	}
	for k, endings := range kindWords {
		if endings[last] {
			return k, firmWords[last]
		}
	}
	return "", false
}

func (n *names) learnFields(text, lower string) {
	type meaning struct {
		kind kind
		firm bool
	}
	meanings := map[string]meaning{}
	for name := range nameCues.namesIn(lower) {
		if after := byteAt(text, name.end); isDigit(text[name.end-1]) && after != '=' && after != ':' && after != '"' {
			continue // A name such as node1, and no field.
		}
		label := text[max(name.start, name.end-60):name.end]
		m, known := meanings[label]
		if !known {
			m.kind, m.firm = kindOf(label)
			meanings[label] = m
		}
		k, firm := m.kind, m.firm
		if k == "" {
			continue
		}
		f, found := fieldAt(text, name)
		if !found {
			continue
		}
		if f.binding == spaced && byteAt(text, f.at) == '[' {
			f.binding = inSentence
		}
		// No name is longer, and a log has many such fields.
		if f.binding < element && !strings.ContainsAny(string(byteAt(text, f.at)), "[\r\n") {
			f.text = text[:min(len(text), f.at+5*reach)]
		}
		for _, v := range f.values() {
			if f.holdsName(v, k, firm) {
				n.learnList(sighting{name: v.in(text), kind: k})
			}
		}
	}
}

// holdsName asks more of a value, the more loosely it is tied to its field and the vaguer the field's name is.
func (f field) holdsName(v value, k kind, firm bool) bool {
	text := v.in(f.text)
	if v.key != "" && v.key != "name" || v.apart || strings.Contains(strings.ReplaceAll(text, ", ", ","), " ") || byteAt(f.text, f.name.start-1) == '/' && f.binding <= inSentence {
		return false
	}
	if first, _, hasPath := strings.Cut(text, "/"); hasPath && !strings.ContainsAny(first, ".:") && (!firm || f.binding != ownLine) {
		return false // A namespace and an object in it.
	}
	loose := f.binding <= inSentence && !v.quoted && !f.isChinese()
	switch {
	case k == user:
		return f.binding > spaced && !loose || v.quoted || f.binding == inSentence && strings.HasSuffix(lowered(f.name.in(f.text)), "name")
	case firm && !loose && (f.binding > spaced || v.quoted):
		return true
	case f.binding == spaced && !f.isChinese() && (!firm && !v.quoted && !f.startsLine() || f.at > f.name.end+1 && strings.Contains(f.name.in(f.text), "-")):
		return false
	}
	first, _, _ := strings.Cut(strings.TrimRight(text, ".:"), ",")
	madeUp := firm && strings.Contains(first, "-") && machineName.MatchString(first) && !some(first, isUpper) && !isOrdinary(first)
	return madeUp || looksLikeMachine(first) || !loose && (strings.Contains(first, ".") || all(first, isLower) && f.binding == ownLine || strings.HasSuffix(lowered(f.name.in(f.text)), "proxy"))
}

var (
	machineName = regexp.MustCompile(`^[A-Za-z][\w-]*(?:\.[A-Za-z][\w-]*)*(?::\d+)?$`)
	// technical are words with a digit that name no machine.
	technical = regexp.MustCompile(`(?i)^(?:ipv[46]|ip[46]|tcp[46]|udp[46]|http[12]?|tls[\d.]*|x509|s3|ec2|sha\d+|md5|utf-?8|base64|[au]?[ri][mn][dt]?(?:32|64)|amd64|x86_64|aarch64|k[38]s|rke[12]?|oauth2|v\d\w*|(?:eth|ens|enp|eno|bond|br|tunl|docker|cni|veth|cali|sd[a-z]|vd[a-z]|nvme|ext|cpu)\d\w*)$`)
)

// looksLikeMachine is for places where a word of prose may stand as well: a name with a number or a domain in it.
func looksLikeMachine(name string) bool {
	if !machineName.MatchString(name) {
		return false
	}
	name, _, _ = strings.Cut(name, ":")
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		return strings.Count(name, ".") > 1 && !isOrdinary(name) || topLevels[name[dot+1:]]
	}
	return slices.ContainsFunc(strings.Split(name, "-"), func(part string) bool { return some(part, isDigit) && !technical.MatchString(part) })
}

const (
	nameText = `(\w[\w.-]*)`
	// flags are those of a command, without their values.
	flags = `(?:-\S+ +)*`
)

// certainPlaces are spots where nothing but a host can stand.
var certainPlaces = newRules(
	atCue("system:node:", `system:node:`+nameText),
	atCue("set-hostname ", `set-hostname +["']?`+nameText),
	atCue("linux ", `Linux `+nameText+` \d+\.\d+\.\d`).except(`^version$`),
	onLine("certificate is valid for ", `certificate is valid for ((?:[\w*.:-]+, )+)not ([\w.-]+)`),
	onLine("]# |]$ |:~|:/", `^\W{0,3}(?:\([\w-]+\) )?\[?[\w.-]+@`+nameText+`(?: [^\]]*\][#$]|:[~/]\S* ?[#$>])`),
)

// hostPlaces are the words of programs around a host's name.
var hostPlaces = newRules(
	atCue("://", `://(?:[^\s/@]*@)?`+nameText+`(?:[^\w@.-]|$)`).except(`^[0-9a-f]{12,}$`),
	atCue("@tcp(", `@tcp\(`+nameText),
	atCue("lookup ", `lookup `+nameText+`(?: on |: )`),
	atCue("dial tcp |connect to |connection to ", `(?:dial tcp|[Cc]onnect(?:ion)? to(?: host)?) `+nameText+`(?::\d| port \d| closed)`),
	atCue("resolve host", `resolve host(?:name)?:? `+nameText),
	atCue("dns:", `DNS:(?:\*\.)?`+nameText),
	atCue("cn=|cn = ", `CN ?= ?(?:\*\.)?([\w-]+(?:\.[\w-]+)+|[a-z][a-z-]*\d[\w-]*)(?:[^\w@:.-]|$)`).except(`^(?:rke2|k3s|etcd)-`),
	atCue("node/|nodes/|minions/|kube-node-lease/|csinodes/", `[a-z-]+/([\w.-]*[\d-][\w.-]*)(?:[\s"'\\?,:]|/(?:status|proxy)|$)`).except(`\.go$|^[a-z-]+$`),
	atCue("kubelet, |kube-proxy, ", `[a-z-]+, `+nameText+`(?:  |\s*$)`),
	atCue("successfully assigned ", `Successfully assigned \S+ to `+nameText),
	atCue("validation failed for", `validation failed for '`+nameText),
	atCue("connection request [", `connection request \[`+nameText+`\]`),
	atCue("kubectl |oc ", `(?:kubectl|oc) (?:adm )?(?:(?:cordon|uncordon|drain) +|(?:get|describe|delete|edit|label|taint|annotate|patch|debug) +(?:nodes?|no)[ /])`+flags+nameText),
	atCue("ssh |ping |nslookup |telnet |ssh-copy-id |dig ", `(?:ssh|ping|nslookup|telnet|ssh-copy-id|dig|PING) +(?:-[cip] \S+ +|[-+]\S+ +)*([a-z][\w-]*(?:\d|\.[a-z])[\w.-]*)(?:\s|$)`),
	atCue(", started, |, unstarted, ", `, \w+, ([\w.-]+?)(?:-[0-9a-f]{8})?, http`),
	atCue("etcd-snapshot-|on-demand-", `(?:etcd-snapshot|on-demand)-([\w.-]+)-\d{10}`),
	onLine("=https://", `(?:^|[\s=,"\[])(?:etcd-)?(\w[\w.-]*?)(?:-[0-9a-f]{8})?=https://[\w.:\[\]-]+:2380`),
	onLine(".node-password.", nameText+`\.node-password\.`),
	// A static pod is named after its node.
	atCue("kube-system/|kube-system_|kube-system-|pod ", `(?:kube-system[/_-]|[Pp]od \\*"?)`+staticPod+`([a-z0-9][a-z0-9.-]*)`).except(notANode),
	onLine(" 1/1 | 0/1 |_kube-system", `(?:^|[\s"_/])`+staticPod+`([a-z0-9][a-z0-9.-]*)(?: +[01]/1 |_kube-system)`).except(notANode),
)

const (
	staticPod = `(?:etcd|kube-apiserver|kube-scheduler|kube-controller-manager|cloud-controller-manager|kube-proxy)-`
	notANode  = `^[a-z0-9]{5}$|^(?:operator|guard|quorum|certs|snapshot|backup)|-previous$`
)

var clusterPlaces = newRules(
	atCue("fleet-default/", `fleet-default/([a-z0-9-]+)(?:: |\\*["']|\s|$)`),
	atCue("use-context ", `use-context +`+nameText),
)

var userPlaces = newRules(
	atCue("/home/|/users/", `/(?:home|Users)/`+nameText),
	onLine("login |curl ", `(?:login|curl)\b.*\s-u +["']?`+nameText),
	onLine("ipmitool ", `\s-U +["']?`+nameText),
	onLine("htpasswd ", `htpasswd\s+(?:-\w+\s+)+(?:\S+\s+)?`+nameText+`\s+["']?\[REDACTED`),
	atCue("accepted p|failed password ", `\w+ (?:password|publickey) for (?:invalid user )?`+nameText+` from`),
	onLine("密码", `(?:用户名?|账户|[账帐]号)/?密码\s*[:：是为]\s*`+nameText),
)

var (
	journalLine = regexp.MustCompile(`^\W{0,4}(?:\S+ +\d+ [\d:.]{8,}|\d{4}-\d\d-\d\dT\S+|\w{3} \d{4}-\d\d-\d\d [\d:.]{8,} \w+|\d+\.\d+\]) \S+ [\w./()@-]+(?:\[\d+\])?: `)
	nodeRow     = regexp.MustCompile(`^\s*` + nameText + `\s+(?:Not)?Ready\S*\s+\S+\s+\d\w+\s+v\d`)
	podRow      = regexp.MustCompile(`\s\d+/\d+\s.*\s(?:[\d.]{7,}|<none>)\s+` + nameText + `\s+<none>\s+<none>\s*$`)
	hostsEntry  = regexp.MustCompile(`^(?:\s*#?|.*echo (?:-e )?["'])\s*(?:\d{1,3}(?:\.\d{1,3}){3}|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*[0-9a-f])((?:[ \t]+[A-Za-z][\w.-]*){1,8})\s*(?:#.*|["'] *>>.*)?$`)
	searchList  = regexp.MustCompile(`^\s*search((?:\s+[\w-]+\.[\w.-]+)+)\s*$`)
	logLevels   = setOf("info warn warning error debug fatal trace stdout stderr notice")
)

// learnLine knows the lines of a journal, of /etc/hosts and of resolv.conf, and rows that were pasted without their headings.
func (n *names) learnLine(line string) {
	if colon := strings.Index(line[:min(len(line), reach)], ": "); colon > 0 {
		// The word before the unit. Only a new one is worth the pattern.
		start := line[:max(0, strings.LastIndexByte(line[:colon], ' '))]
		s := sighting{start[strings.LastIndexByte(start, ' ')+1:], host, true}
		if !n.seen[s] && some(s.name, isLetter) && all(s.name, isNameByte) && !logLevels[lowered(s.name)] && journalLine.MatchString(line[:colon+len(": ")]) {
			n.learnList(s)
		}
	}
	if len(line) > 2*reach {
		return
	}
	learn := func(pattern *regexp.Regexp, s sighting) {
		if match := pattern.FindStringSubmatch(line); match != nil {
			s.name = strings.ReplaceAll(match[1], "\t", " ")
			n.learnList(s)
		}
	}
	switch body := strings.TrimLeft(line, " \t#"); {
	case strings.HasSuffix(strings.TrimSpace(line), "<none>"):
		learn(podRow, sighting{kind: host, certain: true})
	case strings.Contains(line, "Ready") && strings.Contains(line, " v"):
		learn(nodeRow, sighting{kind: host, certain: true})
	case strings.HasPrefix(body, "search"):
		learn(searchList, sighting{kind: domain, certain: true})
	case isDigit(byteAt(body, 0)) && !containsAny(line, " dev ", " via ", "=") || strings.Contains(line, "/etc/hosts"):
		if !strings.Contains(line, "::") && strings.Count(line, ".") < 3 {
			return
		}
		learn(hostsEntry, sighting{kind: host})
	}
}

var (
	headingCues = newCues("name", "node", "host", "cluster", "user", "主机", "节点", "用户", "账号", "域名")
	// nodeHeadings stand beside NAME only in a table of nodes.
	nodeHeadings = []string{"ROLES", "INTERNAL-IP", "CPU%", "CPU(%)", "PEER ADDRS", "PROVIDERID"}
	memberSuffix = regexp.MustCompile(`-[0-9a-f]{8}$`)
)

func (n *names) learnColumns(text, lower string) {
	kinds := map[string]kind{}
	for cell := range tableCells(text, lower, headingCues) {
		k, known := kinds[cell.heading]
		if !known {
			var firm bool
			if k, firm = kindOf(strings.TrimRight(cell.heading, "名称")); !firm && k != user || strings.Contains(cell.heading, " ") {
				k = ""
			}
			kinds[cell.heading] = k
		}
		name := cell.in(text)
		if cell.heading == "NAME" && containsAny(cell.headings, nodeHeadings...) {
			k, name = host, memberSuffix.ReplaceAllString(name, "")
		} else if cell.heading == "NAME" && containsAny(cell.headings, "AUTHINFO", "KUBECONFIG") {
			k = cluster
		}
		if k != "" && !strings.Contains(name, " ") && (k != user || !strings.Contains(cell.headings, "PID")) {
			n.learnList(sighting{name: name, kind: k})
		}
	}
}

var (
	objectCues = newCues("kind: ", "baseDomain:", "\nRoles:", `"kind": "Node"`, `"kind":"Node"`)
	objectKind = regexp.MustCompile(`^(?:kind: (?:Node|Machine|BareMetalHost|(Cluster))\s*$|(baseDomain:)|"kind")`)
	ownName    = regexp.MustCompile(`metadata"?: ?\{?\s*(?:\n +.*){0,40}?\n? *"?\bname"?: *"?` + nameText)
	described  = regexp.MustCompile(`(?:^|\n)Name: +` + nameText + `\s*$`)
)

// learnObjects finds the name of a Node, a Cluster or an install-config, which stands under a key that says nothing.
func (n *names) learnObjects(text string) {
	const farthest = 4000
	done := 0
	for at := range objectCues.in(text) {
		if text[at] == '\n' {
			if match := described.FindStringSubmatch(text[max(0, at-reach):at]); match != nil {
				n.learnList(sighting{match[1], host, true})
			}
			continue
		}
		object := objectKind.FindStringSubmatch(rightOf(text, at))
		if object == nil || at < done {
			continue
		}
		k, from := host, at
		if object[1]+object[2] != "" {
			k = cluster
		}
		done = min(len(text), at+farthest)
		if match := ownName.FindStringSubmatchIndex(text[from:done]); match != nil {
			n.learnList(sighting{text[from+match[2] : from+match[3]], k, false})
			done = from + match[1]
		}
	}
}
