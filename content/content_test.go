package content

import (
	"errors"
	"os/exec"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"mvdan.cc/sh/v3/syntax"

	"heeler/content/key"
)

func load(t *testing.T) *Catalogue {
	t.Helper()
	catalogue, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	return catalogue
}

func TestAllContentLoads(t *testing.T) {
	catalogue := load(t)
	_, signatures := catalogue.Signatures()
	_, logs := catalogue.Logs()
	if err := errors.Join(signatures, logs); err != nil {
		t.Fatal(err)
	}
}

const soundFlow = `
id: a
title: {en: A, zh: 甲}
help: {en: A, zh: 甲}
answers: [{key: name, about: {en: A, zh: 甲}}]
steps:
  - {ask: name, question: {en: Q, zh: 问}}
  - id: look
    probe: p
    retry: {when: blocked, menu: [check-again, {label: {en: L, zh: 乙}, ask: name}, stop]}
    next: [{when: 'found("c") && has("f")', goto: decide}]
  - {id: say, when: failed, explain: {en: "{name}", zh: "{name}"}}
  - {id: decide, menu: [leads, summary, continue]}
  - {id: stopped, end: {}}
`

const calledFlow = "{id: b, title: &t {en: B, zh: 乙}, help: *t, offer: {en: O, zh: 去}, steps: [{id: done, end: {}}]}"

const soundKeys = "{name: {type: text, values: [first]}, f: {type: flag}, distribution: {type: choice, values: [k3s]}}"

const soundCause = `
- id: c
  severity: fail
  flow: b
  title: {en: C, zh: 丙}
  why: {en: C, zh: 丙}
  fix: [{en: C, zh: 丙, if: f, only: [k3s], run: "ping {name}"}]
  verify: {en: C, zh: 丙}
`

// loadSmall loads a feature that has the probes p and f.look, beside the standard choices.
func loadSmall(t *testing.T, keys, causes string, flows ...string) (*Catalogue, error) {
	t.Helper()
	choices, err := embedded.ReadFile("features/common/choices.yaml")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"common/choices.yaml": {Data: choices}, "f/keys.yaml": {Data: []byte(keys)}, "f/causes.yaml": {Data: []byte(causes)},
		"f/tasks.yaml": {Data: []byte("probes: {p: &p {doing: {en: P, zh: 丁}, facts: [f]}, f.look: *p}")},
	}
	for i, flow := range flows {
		files["f/"+strconv.Itoa(i)+".flow.yaml"] = &fstest.MapFile{Data: []byte(flow)}
	}
	return LoadFS(files)
}

func TestLoadingRefusesContentThatDoesNotHoldTogether(t *testing.T) {
	for _, test := range []struct{ old, replacement, want string }{
		{"", "", ""},
		{"goto: decide", "goto: nowhere", `unknown step "nowhere"`},
		{"zh: 问}}", "zh: 问}, next: decide}", "step look: cannot be reached"},
		{"zh: 问}}", "zh: 问}, next: lok}", `unknown step "lok"`},
		{`zh: "{name}"}}`, `zh: "{name}"}, next: loop}` + "\n  - {id: loop, probe: p, next: loop}", "step say: never ends"},
		{"check-again, {label: {en: L, zh: 乙}, ask: name}, stop]", "{do: stop, ask: name, next: look-trouble}]", "step look-trouble: never ends"},
		{"{id: stopped, end: {}}", "{id: stopped, probe: p}", "needs a step after it"},
		{"next: [{when: 'found", "next: [{goto: stopped}, {when: 'found", "a branch after one without a condition"},
		{"{id: stopped, end: {}}", "{id: stopped, end: {}, next: look}", "takes no next"},
		{"{id: say, ", "{", "needs an id"},
		{"{id: decide, ", "{id: look-trouble, end: {}}\n  - {id: decide, ", "look-trouble: is defined twice"},
		{"probe: p", "probe: q", "unknown probe or fix q"},
		{"{id: decide, ", "{call: a}\n  - {id: decide, ", "calls itself"},
		{"probe: p", "probe: p\n    fix: p", "exactly one thing"},
		{"goto: decide", "goto: say", "leads to say, which has a when"},
		{"ask: name}, stop]", "ask: name}, continue, stop]", "leads to say, which has a when"},
		{"{ask: name, ", "{when: failed, ask: name, ", "is the first step"},
		{"when: failed", "when: fialed", "fialed"},
		{"when: failed", `when: has("h")`, "h is neither an answer nor a fact"},
		{"when: failed", "whenn: failed", "whenn"},
		{"when: failed", "question: {en: Q, zh: 问}", "only ask and menu take a question"},
		{"when: failed", "always: true", "need ask and question"},
		{"{ask: name, ", "{input: lien, ask: name, ", `unknown input "lien"`},
		{"retry: {when: blocked, ", "retry: {", "needs when and menu"},
		{"retry: {when: blocked, menu", "retry: {when: blocked, mneu", "mneu"},
		{"probe: p", "fix: p", "retry is for a probe"},
		{"check-again", "check-agn", "unknown choice check-agn"},
		{"ask: name}, stop]", "ask: name}]", "needs an unattended choice"},
		{"ask: name}", "ask: nname}", "no other step has one for nname"},
		{"ask: name}", "aks: name}", "aks"},
		{"ask: name}", "ask: name, input: paste}", "need ask and question"},
		{"ask: name}", "ask: name, goto: look}", "a goto or a step, not both"},
		{", ask: name}", "}", "a choice that leads nowhere"},
		{"label: {en: L, zh: 乙}, ", "", "needs both en and zh"},
		{"summary, continue", "{do: summary, goto: look}, continue", "without goto or unattended"},
		{"summary, continue", "finish", `unknown step "done"`},
		{"[leads", "[laeds", "unknown choice laeds"},
		{"[leads", "[{lead: d}", "unknown flow d"},
		{"[leads", "[{lead: b, call: b}", "a lead or a call, not both"},
		{"[leads", `[{lead: b, when: has("i")}`, "i is neither an answer nor a fact"},
		{"offer: {en: O, zh: 去}, ", "", "step decide: needs both en and zh"},
		{"offer: {en: O, zh: 去}", "offer: {en: O}", "offer: needs both en and zh"},
		{"flow: b", "flow: d", "names unknown flow d"},
		{`found("c")`, `found("d")`, "unknown cause d"},
		{`has("f")`, `has("g")`, "g is neither an answer nor a fact"},
		{`has("f")`, `1 +`, "condition"},
		{`zh: "{name}"`, `zh: "{other}"`, "placeholders differ"},
		{"title: {en: A, zh: 甲}", "title: {en: A}", "needs both en and zh"},
		{"help:", "hlep:", "hlep"},
		{"severity: fail", "severity: fail\n  symptom-of: [c]", "a symptom of itself"},
		{"fix: [{en: C, zh: 丙, if: f, only: [k3s], run: \"ping {name}\"}]", "fix: []", "has no fix"},
		{`has("f")`, `value("name") == "first"`, ""},
		{`has("f")`, `value("name") == "frist"`, `"frist" is no value of name`},
		{`has("f")`, `value("name") not in ["first", "lsat"]`, `"lsat" is no value of name`},
		{"if: f", "if: rancher-hmoe", "unknown key rancher-hmoe"},
		{"ping {name}", "ping {ndoe}", "unknown key ndoe"},
		{"only: [k3s]", "only: [k4s]", `distribution cannot be "k4s"`},
		{"key: name", "send: ['a[.-]*'], key: name", "syntax error in pattern"},
		{"key: name", "key: nname", "unknown key nname"},
		{"type: flag", "type: falg", "needs one of the types"},
	} {
		change := func(text string) string { return strings.Replace(text, test.old, test.replacement, 1) }
		_, err := loadSmall(t, change(soundKeys), change(soundCause), change(soundFlow), change(calledFlow))
		if test.want == "" && err != nil || test.want != "" && (err == nil || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%s: want an error with %q, got %v", test.replacement, test.want, err)
		}
	}
}

const hostile = "a b'; touch pwned; $(x) `y` \"z\" !1 \\"

// A placeholder inside quotes would undo the quoting of its value.
func TestEveryCommandKeepsItsValuesAsText(t *testing.T) {
	for _, cause := range load(t).Causes {
		for _, advice := range append(slices.Clone(cause.Fix), cause.Verify) {
			values := Values{key.Kubeconfig: hostile, key.Context: hostile}
			for _, name := range placeholders(string(advice.Run)) {
				values[name] = hostile
			}
			command := advice.Run.Fill(values)
			file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
			if err != nil {
				t.Errorf("%s: %v in %s", cause.ID, err, command)
				continue
			}
			syntax.Walk(file, func(node syntax.Node) bool {
				if literal, is := node.(*syntax.Lit); is && (strings.Contains(literal.Value, "pwned") || literal.Value == "x" || literal.Value == "y") {
					t.Errorf("%s: a value became code in %s", cause.ID, command)
				}
				return true
			})
		}
	}
}

func TestAShellReadsAQuotedWordBack(t *testing.T) {
	for _, word := range []string{hostile, "", "plain", "~", "*", "中文 名", "line\nbreak\x1b[31m"} {
		output, err := exec.Command("bash", "-c", "printf %s "+Quote(word)).Output()
		if err != nil || string(output) != word || Plain(Quote(word)) != Quote(word) {
			t.Errorf("%q as %s came back as %q, %v", word, Quote(word), output, err)
		}
	}
}

func TestFillCountsAndDisarmsOutsideText(t *testing.T) {
	text := Text{En: "{count} {count|pod|pods} on {node}", Zh: "{node} 上有 {count} 个"}
	for want, got := range map[string]string{
		"1 pod on red b":      text.Fill(English, Values{key.Named("count"): "1", key.Node: "\x1b[31mred\x1b]0;title\a\n\u202eb"}),
		"2 pods on <node>":    text.Fill(English, Values{key.Named("count"): "2"}),
		"{count} 上有 2 个":      text.Fill(Chinese, Values{key.Named("count"): "2", key.Node: "{count}"}),
		"kubectl get 'a b'":   Command("{kubectl} get {name}").Fill(Values{key.Name: "a b"}),
		"KUBECONFIG=a:b /k x": Kubectl(Values{key.Kubeconfig: "a:b", key.KubectlPath: "/k"}, "x"),
	} {
		if got != want {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

func TestAdviceFollowsDistributionAndVersion(t *testing.T) {
	old := Advice{Only: []string{"openshift"}, Versions: &VersionRange{Of: "openshift", Before: "4.4"}}
	for _, test := range []struct {
		values Values
		want   bool
	}{
		{nil, true},
		{Values{key.Distribution: "k3s"}, false},
		{Values{key.Distribution: "openshift", key.OpenshiftVersion: "4.3.0"}, true},
		{Values{key.OpenshiftVersion: "4.14.2"}, false},
	} {
		if old.Applies(test.values) != test.want {
			t.Errorf("%v: want %t", test.values, test.want)
		}
	}
}

func TestAFinalizerIsRanchersByFamilyWithExceptions(t *testing.T) {
	owners := load(t).Owners
	ranchers := map[[2]string]bool{
		{"controller.cattle.io/namespace-auth", ""}:                           true,
		{"clusterscoped.controller.cattle.io/secretsController_c-1", ""}:      true,
		{"wrangler.cattle.io/auth-prov-v2-role", "rbac.authorization.k8s.io"}: true,
		{"fleet.cattle.io/bundle-finalizer", "fleet.cattle.io"}:               true,
		{"wrangler.cattle.io/on-helm-chart-remove", "helm.cattle.io"}:         false,
		{"wrangler.cattle.io/anything", "k3s.cattle.io"}:                      false,
		{"wrangler.cattle.io/harvester-vm", ""}:                               false,
		{"machine.cluster.x-k8s.io", "cluster.x-k8s.io"}:                      false,
		{"controller.cattle.io.example.com/x", ""}:                            false,
		{"my.controller.cattle.io/x", ""}:                                     false,
	}
	for key, want := range ranchers {
		if owner := owners.OfFinalizer(key[0], key[1]); (owner != nil && owner.Rancher) != want {
			t.Errorf("%v: got %+v", key, owner)
		}
	}
}

func TestTheOutlineAgreesWithTheWhole(t *testing.T) {
	outline, err := Outline()
	if err != nil {
		t.Fatal(err)
	}
	whole := load(t)
	for _, flow := range whole.Flows {
		*flow = Flow{ID: flow.ID, Title: flow.Title, Goal: flow.Goal, Unlisted: flow.Unlisted, Order: flow.Order}
	}
	if !reflect.DeepEqual(outline.Flows, whole.Flows) || !reflect.DeepEqual(outline.messages, whole.messages) {
		t.Fatal("they differ: in a flow's file, help must follow id, order, unlisted, title and goal")
	}
}
