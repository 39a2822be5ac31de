package redact

import (
	"regexp"
	"strings"
)

// argument is a shell's, quoted or not.
const argument = `(?:\\*"([^"\n]*?)\\*"|'([^'\n]*)'|([^\s"']\S*))`

// shapes are secrets known by their form, or by the command around them.
var shapes = newRules(
	atCue("k10", `(K10[0-9a-f]{16,}(?:::[^\s"'\\]*)?)`),
	atCue("::server:|::node:|::agent:", `::\w+:([^\s"'\\]+)`),
	atCue("/v3/import/", `/v3/import/([A-Za-z0-9-]+)`),
	atCue("stv-cluster-", `stv-cluster-([A-Za-z0-9]{8,})`),
	atCue("token-|kubeconfig-|ext/", `[\w/-]+:([A-Za-z0-9]{16,})`),
	atCue("bearer ", `(?i)bearer\s+([\w.~+/=:-]{8,})`).except(`^[a-z]{1,15}[.:]?$`),
	atCue("basic ", `[Bb]asic\s+([A-Za-z0-9+/]{6,}=*)`).except(`^[A-Z]?[a-z]+$|^[A-Z/]+$`),
	atCue("authorization", `(?i)authorization\W{1,8}(?:token|apikey|ssws|negotiate|ntlm|basic|bearer) +([^\s"'\\]+)`).except(`^[$<]`),
	atCue("rootpw --", `rootpw (?:--\S+ +)+`+argument),
	atCue("sha256~", `sha256~([\w-]{8,})`),
	atCue("akia|ltai|akid", `((?:AKIA|LTAI|AKID)[A-Za-z0-9]{12,})`),
	atCue("ghp_|glpat-|xoxb-|xoxp-|dop_v1_| sk-|=sk-|\"sk-", `\W?((?:ghp_|glpat-|xox[bp]-|dop_v1_|sk-)[\w-]{20,})`),
	// People write a login so.
	atCue("root/|admin/", `(?:root|admin)/([A-Z][A-Za-z]*[\d@!#][\w@!#%^*]*)(?:[^\w./-]|$)`),
	onLine("eyj", `\b(eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?)`),
	atCue("$2|$apr1$|$1$|$5$|$6$|$y$|$argon2", `(\$(?:2[abxy]?|apr1|[156y]|argon2\w+)\$[\w./$=+,]{12,})`),
	atCue("{sha}|{ssha}", `\{S?SHA\}([\w+/=]+)`),
	onLine(";base64,", `data:[\w/;=+.-]*;base64,([A-Za-z0-9+/=%]{16,})`),
	onLine(`"data:`, `"data:[\w/;=+.-]*,([^"\s]{16,})`),
	onLine("invalid value", `(?i)(?:pullSecret|proxy\.https?Proxy|sshKey): Invalid value: \\*"(.*?)\\*": [a-z]`).except(`^https?://[^@]*$`),
	// The password file of RKE2 and K3s, and the API server's token file.
	onLine(",k3s:|,rke2:|system:masters", `^\W*([^\s,"]+),[\w.:-]+,[\w.:-]+,"?(?:k3s:|rke2:|system:)`),
	atCue("credentials (", `credentials \([^,()]+, *(\S+)\)`),
	atCue("stats auth", `stats auth\s+[^\s:]+:(\S+)`),
	atCue("identified ", `(?i)identified (?:with \w+ )?by `+argument),
	atCue("setup=|sig=|signature=", `(?:setup|sig|Signature)=([^\s"'&]{6,})`),
	// A label in another encoding cannot be read, so what follows it is taken for a secret.
	onLine("\uFFFD", `\x{FFFD}[^!-~\n]*[:=]? ?([!-~]{4,})`),
	onLine("密码", `(?:账号|帐号|账户|用户名?)[/和与及、]?密码[^\w\n]{0,12}[\w.@-]+\s*[/,， ]\s*([!-~]+)`),

	onLine("-t |-t=|–t |—t ", `(?:^\s*|(?:agent|rke2|k3s|--server|sh -s)\b.*\s)[-–—]t[ =]+`+argument).except(`^[a-z0-9-]{1,12}$|^-`),
	onLine("login ", `\blogin\b.*\s[-–—]p[ =]*`+argument),
	atCue("sshpass ", `sshpass\s+-p\s*`+argument),
	onLine("mysql |mysqldump |mysqladmin |mariadb ", `\b(?:mysql\w*|mariadb) (?:.* )?-p`+argument),
	onLine("ipmitool ", `\bipmitool\b.*\s-P\s*`+argument),
	onLine("redis-cli ", `\bredis-cli\b.*\s-a\s+`+argument),
	onLine("ldapsearch |ldapwhoami |ldapadd |ldapmodify ", `\bldap\w+\b.*\s-w\s*`+argument),
	onLine("ssh-keygen ", `\bssh-keygen\b.*\s-[NP]\s*`+argument),
	atCue("mc alias set|mc config host add", `mc [a-z ]+?(?:set|add)\s+\S+\s+\S+\s+`+argument+`\s+`+argument),
	onLine("htpasswd ", `\bhtpasswd\s+(?:-\w+\s+(?:\d+\s+)?)*?-\w*b\w*\s[^|>;&\n]*?`+argument+`\s*(?:[|>;&#)]|$)`),
	atCue(" -u|--user|--proxy-user|-creds|--auth", `(?: -[uU]|--(?:proxy-)?user|-creds|--auth)[ =]*\\*["']?[^\s:"']+:([^\s"']+)`).except(`^\d{1,5}$`),
	onLine("--password-stdin|passwd|base64", `\b(?:echo|printf)\s+(?:-\w+\s+)?`+argument+`\s*\|.*(?:--password-stdin|passwd|base64)`),
	atCue("--from-literal", `--from-literal[ =]["']?[\w.-]+=`+argument),
)

// logins finds the password in user:password@host, with or without a scheme. It may hold an @ or a slash itself.
func logins(text string) []span {
	var spans []span
	for run := range runsOf(text, func(c byte) bool { return c > ' ' && c != '"' }) {
		for at := run.start; strings.Contains(text[at:run.end], "@"); {
			// Each address of a list is read by itself.
			end := run.end
			if first := strings.IndexByte(text[at:end], '@'); first >= 0 {
				if next := nextLogin.FindStringIndex(text[at+first : min(end, at+first+reach)]); next != nil {
					end = at + first + next[0]
				}
			}
			if password := loginPassword(text[at:end]); password.end > password.start {
				spans = append(spans, password.moved(at))
			}
			at = end
		}
	}
	return spans
}

var (
	nextLogin = regexp.MustCompile(`[,;](?:[\w.-]+=)?(?:\w+://|[\w.-]+[:@])`)
	// notALogin is an image's tag before its digest, a port and path before either, a Go module or a variable.
	notALogin = regexp.MustCompile(`^\d+/[\w./:-]*@|@(?:sha256:|sha512:|v\d+\.\d+\.\d+(?:[^.]|$))|^/|^\$\{?[A-Z_]+\}?@|^<[\w-]+>@`)
)

func loginPassword(word string) span {
	end := strings.LastIndexByte(word, '@')
	start := 0
	if scheme := strings.Index(word[:end], "://"); scheme >= 0 {
		start = scheme + len("://")
	} else if scheme := strings.Index(word[:end], `:\/\/`); scheme >= 0 {
		start = scheme + len(`:\/\/`)
	}
	user, _, found := strings.Cut(word[start:end], ":")
	if !found {
		// A token alone, as Git takes it, is masked for looking random.
		return span{}
	}
	password := span{start + len(user) + 1, end}
	if !isWordByte(byteAt(word, end+1)) && byteAt(word, end+1) != '(' && byteAt(word, end+1) != '[' && byteAt(word, end+1) != '/' ||
		start == 0 && (user == "" || user == "mailto" || !isWordByte(user[len(user)-1])) || start > 0 && strings.Contains(user, "/") || notALogin.MatchString(word[password.start:]) {
		return span{}
	}
	return password
}

var (
	laterLineCues = newCues("cat ", "k10")
	cutToken      = regexp.MustCompile(`^K10[0-9a-f]*(?::[!-~]*)?\r?$`)
	printsSecret  = regexp.MustCompile(`^cat\s+\S*(?:token|password|secret)[\w.-]*\s*$`)
)

// laterLines finds what cat printed of a secret's file, and the rest of a join token that a terminal wrapped.
func laterLines(text, lower string) []span {
	const shortestWhole = len("K10") + 64 + len("::server:") + 32
	var spans []span
	for at := range laterLineCues.in(lower) {
		rest := rightOf(text, at)
		if len(rest) == reach || !printsSecret.MatchString(rest) && (len(strings.TrimSpace(rest)) >= shortestWhole || len(rest) < len("K10a") || !cutToken.MatchString(rest)) {
			continue
		}
		next := nextLine(text, at)
		if lone := loneWord.FindStringSubmatchIndex(text[next:min(len(text), next+2*reach)]); lone != nil {
			spans = append(spans, span{lone[2], lone[3]}.moved(next))
		}
	}
	return spans
}

// Two generated secrets are 23 characters long: a bootstrap token, and kubeadmin's password.
var (
	bootstrapToken    = regexp.MustCompile(`^[a-z0-9]{6}\.[a-z0-9]{16}$`)
	kubeadminPassword = regexp.MustCompile(`^(?:[A-Za-z0-9]{5}-){3}[A-Za-z0-9]{5}$`)
)

func generated(text string) []span {
	const length = 23
	var spans []span
	for run := range runsOf(text, isNameByte) {
		if run.end-run.start < length {
			continue
		}
		run = trimName(text, run)
		// Generated object names have the password's form, in lower case.
		if word := run.in(text); len(word) == length &&
			(bootstrapToken.MatchString(word) || kubeadminPassword.MatchString(word) && word != strings.ToLower(word)) {
			spans = append(spans, run)
		}
	}
	return spans
}

const (
	rancherTokenLength = 54
	// Newer agents log the first half of the token.
	shortestTokenPart = 20
)

// rancherTokens finds Rancher's generated tokens by their alphabet, also when a terminal has wrapped one.
func rancherTokens(text string) []span {
	var spans []span
	var previous span
	for run := range runsOf(text, isRancherByte) {
		length, together := run.end-run.start, run.end-run.start+previous.end-previous.start
		if gap := text[previous.end:run.start]; together == rancherTokenLength && strings.Contains(gap, "\n") && strings.Trim(gap, " \t\r\n\\") == "" {
			spans = append(spans, previous, run)
		} else if length >= shortestTokenPart && strings.ContainsAny(text[run.start:run.end], "ghjklmnpqrstvwxz") {
			spans = append(spans, run)
		}
		previous = run
	}
	return spans
}
