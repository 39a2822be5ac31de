package rancher

import (
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/chart"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/pasted"
	"heeler/probes/machine"
)

const pspKey = "global.cattle.psp.enabled"

// knownKeys are those that people type. Helm takes a misspelt one in silence.
var knownKeys = []string{"hostname", "tls", "ingress.tls.source", "privateCA", "agentTLSMode", "rancherImage", "rancherImageTag", "systemDefaultRegistry",
	"useBundledSystemChart", "additionalTrustedCAs", "bootstrapPassword", "letsEncrypt.email", "proxy", "noProxy", "replicas", pspKey, timeoutsKey}

var choices = map[string][]string{
	"tls": {"ingress", "external"}, "ingress.tls.source": {"rancher", "letsEncrypt", "secret"}, "agentTLSMode": {"strict", "system-store"},
}

// helmCall is "helm install", "upgrade" or "template" as it was meant.
type helmCall struct {
	namespace, version, archive string
	files, sets                 []string
	// reuses: the values that it does not give are those of the release.
	reuses bool
}

// Command checks a pasted Helm command against itself and against the cluster. It is never run.
func Command(ctx context.Context, env probes.Env, report *probes.Report) {
	var call *helmCall
	for _, command := range pasted.Commands(pasted.Lines(env.Values[key.HelmCommand])) {
		if found := rancherCall(command); found != nil {
			call = found
			report.Adopt(probes.Result{Findings: evidence.CommandFaults(command)})
		}
	}
	if call == nil {
		report.Block(probes.Finding{Cause: cause.HelmCommandNotFound})
		return
	}
	onCluster(call.check)(ctx, env, report)
}

func (call *helmCall) check(_ context.Context, env probes.Env, s *State, report *probes.Report) {
	values, unreadable := call.values(env.Machine, s.Release)
	if unreadable != nil {
		report.Block(*unreadable)
		return
	}
	s.judgeCall(call, values, report)
	if _, fault := readChart(env.Machine, env.Machine.UserPath(call.archive), chartName); fault == nil {
		report.Fact(key.FoundChart, env.Machine.UserPath(call.archive))
	}
}

func (s *State) judgeCall(call *helmCall, values chartValues, report *probes.Report) {
	c, traits := values.configuration(call.version), s.judgeVersion(call.version, report)
	if traits.PSPByDefault && chart.AtLeast(s.answers[key.KubernetesVersion], pspRemoved) && values[pspKey] != "false" {
		report.Find(probes.Finding{Cause: cause.HelmPspEnabled})
	}
	said := c.judge(traits)
	said.addMistakes(call, values, c)
	// Without a version, Helm takes the newest.
	if !values.setsTimeout(!traits.ShortTimeouts && call.version != "") {
		said.addShortTimeout(s.Ingress)
	}
	said.report(probes.Ref{}, report)
	s.judgeAgainstCluster(c, report)
	c.suggest(report)
	summarise(s.answers, "", c.source(), report) // A version would count as the answer to a later question.
}

var (
	archiveName = regexp.MustCompile(`rancher-v?(\d+\.\d+\.\d+)\.tgz$`)
	chartWord   = regexp.MustCompile(`^[^-=][^=]*/rancher$|^rancher$`)
)

func rancherCall(command pasted.Command) *helmCall {
	for _, words := range command.Calls() {
		helm := slices.IndexFunc(words, func(word string) bool { return path.Base(word) == "helm" })
		installs := slices.ContainsFunc(words, func(word string) bool { return word == "install" || word == "upgrade" || word == "template" })
		if helm >= 0 && installs && slices.ContainsFunc(words, func(word string) bool { return archiveName.MatchString(word) || chartWord.MatchString(word) }) {
			return parseCall(words[helm+1:])
		}
	}
	return nil
}

func parseCall(words []string) *helmCall {
	call := &helmCall{}
	for i, word := range words {
		flag, value, attached := strings.Cut(word, "=")
		if !attached && i+1 < len(words) {
			value = words[i+1]
		}
		switch flag {
		case "-n", "--namespace":
			call.namespace = value
		case "--version":
			call.version = value
		case "-f", "--values":
			call.files = append(call.files, strings.Split(value, ",")...)
		case "--set", "--set-string":
			call.sets = append(call.sets, value)
		case "--reuse-values", "--reset-then-reuse-values":
			call.reuses = true
		default:
			if match := archiveName.FindStringSubmatch(word); match != nil {
				call.archive, call.version = word, match[1]
			}
		}
	}
	return call
}

// values are merged in Helm's order.
func (call *helmCall) values(m machine.Machine, release *Release) (chartValues, *probes.Finding) {
	values := chartValues{}
	if call.reuses {
		values = release.values()
	}
	for _, file := range call.files {
		file = m.UserPath(file)
		text, err := m.ReadText(file)
		if err != nil {
			return nil, new(probes.Unreadable(file, err))
		}
		if err := values.merge([]byte(text)); err != nil {
			return nil, &probes.Finding{Cause: cause.HelmValuesSyntax, Object: probes.File(file), Evidence: []probes.Evidence{{Subject: file, Text: err.Error()}}}
		}
	}
	for _, argument := range call.sets {
		values.set(argument)
	}
	return values, nil
}

// addMistakes adds what only a command can show.
func (r *remarks) addMistakes(call *helmCall, values chartValues, c configuration) {
	if call.namespace != Namespace {
		r.wrong = append(r.wrong, remark("--namespace", call.namespace, msg.RancherValueOneOf(Namespace)))
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if meant := first(knownKeys, func(known string) bool { return known != key && strings.EqualFold(known, key) }); meant != nil {
			r.wrong = append(r.wrong, remark(key, "", msg.RancherValueSpelling(*meant)))
		}
		if dotted := strings.ReplaceAll(key, `\.`, "."); dotted != key && slices.Contains(knownKeys, dotted) {
			r.wrong = append(r.wrong, remark(dotted, "", msg.RancherValueDotted))
		}
		if allowed := choices[key]; allowed != nil && values[key] != "" && !slices.Contains(allowed, values[key]) {
			r.wrong = append(r.wrong, remark(key, values[key], msg.RancherValueOneOf(strings.Join(allowed, " / "))))
		}
	}
	if c.tls == LetsEncrypt && c.email == "" {
		r.wrong = append(r.wrong, remark("letsEncrypt.email", "", msg.RancherValueMissing))
	}
	if c.tls == External && values["ingress.tls.source"] == "secret" {
		r.doubtful = append(r.doubtful, remark("ingress.tls.source", "", msg.RancherValueUnused))
	}
	if c.tls == External && !c.privateCA && c.agentTLSMode == "" {
		r.doubtful = append(r.doubtful, remark("privateCA", "", msg.RancherValuePublicOnly))
	}
}
