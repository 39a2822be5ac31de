package wizard

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/wizard/internal/change"
)

const (
	outerFlow = `
id: outer
title: &t {en: T, zh: 题}
goal: *t
help: *t
answers:
  - {key: path, about: *t}
  - {key: name, about: *t, optional: true, saved-as: ''}
  - {key: password, about: *t, optional: true}
  - {key: site, about: *t, default: here, saved-as: 'next-to-{site}'}
steps:
  - {call: inner, with: {name: 'from-{site}'}}
  - {fix: write}
  - {id: menu, when: succeeded || !unattended, menu: [save-answers, {label: *t, goto: end, unattended: true}]}
  - {id: end, end: {}}
`
	innerFlow = `
id: inner
title: &t {en: T, zh: 题}
help: *t
answers: [{key: name, about: *t}]
steps:
  - {ask: name, question: *t}
  - {probe: look}
  - {ask: name, when: 'value("name") == "from-nowhere"', next: look}
  - {id: end, end: {}}
`
)

// trial is a run of two small flows, whose probe notes the names that it is given and whose fix writes a file.
type trial struct {
	*testing.T
	*Session
	path  string
	names []string
}

func newTrial(t *testing.T, options Options) *trial {
	t.Helper()
	folder := t.TempDir()
	w, err := New(machine.Rooted(folder, func(string) string { return folder }), content.English, "test")
	if err != nil {
		t.Fatal(err)
	}
	small, err := content.LoadFS(fstest.MapFS{
		"f/outer.flow.yaml": {Data: []byte(outerFlow)}, "f/inner.flow.yaml": {Data: []byte(innerFlow)},
		"common/choices.yaml": {Data: []byte("save-answers: {label: {en: T, zh: 题}, shortcut: save-answers}")},
		"f/keys.yaml":         {Data: []byte("{path: {type: path}, name: {type: text, values: [from-nowhere]}, password: {type: secret}, site: {type: text}}")},
		"f/tasks.yaml":        {Data: []byte("probes: {look: {doing: &t {en: T, zh: 题}}}\nfixes: {write: {doing: *t}}")},
	})
	if err != nil {
		t.Fatal(err)
	}
	w.Catalogue.Flows, w.Catalogue.Keys = small.Flows, small.Keys
	r := &trial{T: t, path: filepath.Join(folder, "etc", "config.yaml")}
	w.probes["look"] = func(_ context.Context, env probes.Env, _ *probes.Report) {
		r.names = append(r.names, env.Values[key.Name])
	}
	w.fixes["write"] = func(_ context.Context, env probes.Env, _ func(int64, int64)) *change.Plan {
		plan := &change.Plan{}
		plan.AddFiles(machine.Local(), probes.Verbatim("write"), change.File{Path: env.Values[key.Path], Text: "name: " + env.Values[key.Name] + "\n"})
		return plan
	}
	options.Answers[key.Path] = `"` + r.path + `"`
	if r.Session, err = w.Start("outer", options); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// reply gives each answer in turn, and returns the screen after the last.
func (r *trial) reply(answers ...string) Screen {
	r.Helper()
	screen, err := r.Advance(r.Context(), nil)
	for _, answer := range answers {
		if err == nil {
			err = r.Answer(answer)
		}
		if err == nil {
			screen, err = r.Advance(r.Context(), nil)
		}
	}
	if err != nil {
		r.Fatal(err)
	}
	return screen
}

func (r *trial) wrote(want string) {
	r.Helper()
	if text, _ := os.ReadFile(r.path); string(text) != want {
		r.Fatalf("want %q in the file, got %q", want, text)
	}
}

func TestACalledFlowSeesItsOwnAnswersAndTheCallerKeepsIts(t *testing.T) {
	r := newTrial(t, Options{Answers: content.Values{key.Name: "mine"}, Unattended: true, Yes: true})
	if screen := r.reply(); screen.Outcome != NoFailure || strings.Join(r.names, " ") != "from-here" {
		t.Fatalf("got outcome %d and the names %q", screen.Outcome, r.names)
	}
	r.wrote("name: mine\n")
}

func TestAnAnswerTypedAgainOutranksTheCallers(t *testing.T) {
	r := newTrial(t, Options{Answers: content.Values{key.Named("site"): "nowhere"}})
	if screen := r.reply("typed"); screen.Plan == nil || strings.Join(r.names, " ") != "from-nowhere typed" {
		t.Fatalf("got the names %q", r.names)
	}
}

func TestAPlanIsAppliedOnlyWhenChosen(t *testing.T) {
	for choice, want := range map[string]string{notNow: "", byHand: "", goAhead: "name: a\n"} {
		r := newTrial(t, Options{Answers: content.Values{key.Name: "a"}})
		if first := r.reply().Prompt.Options[0].Value; first != notNow {
			t.Fatalf("Enter alone would choose %s", first)
		}
		if screen := r.reply(choice); (len(screen.Commands) > 0) != (choice == byHand) || strings.Contains(screen.Text, "not carried out") != (choice == notNow) {
			t.Errorf("%s: got %q and the commands %q", choice, screen.Text, screen.Commands)
		}
		r.wrote(want)
	}
}

func TestAPlanThatNobodyConfirmedIsAFailure(t *testing.T) {
	r := newTrial(t, Options{Answers: content.Values{}, Unattended: true})
	if screen := r.reply(); screen.Outcome != FailureRemains || screen.Findings[0].ID != cause.HeelerNeedsYes || len(screen.Unapplied) != 1 {
		t.Fatalf("got %+v", screen)
	}
	r.wrote("")
}

func TestAFileEditedAtThePromptIsShownAgain(t *testing.T) {
	r := newTrial(t, Options{Answers: content.Values{key.Name: "a"}})
	r.reply()
	if os.MkdirAll(filepath.Dir(r.path), 0o700) != nil || os.WriteFile(r.path, []byte("mine\n"), 0o600) != nil {
		t.Fatal("cannot write")
	}
	if plan := r.reply(goAhead).Plan; plan == nil || !strings.Contains(plan.Stages[0].Diffs[0].Text, "-mine") {
		t.Fatalf("got the plan %+v", plan)
	}
	r.wrote("mine\n")
}

func TestSavedAnswersAreForTheNextMachineAndHoldNoSecret(t *testing.T) {
	r := newTrial(t, Options{Answers: content.Values{key.Name: "a", key.Password: "hunter-two"}})
	r.reply(goAhead, "0")
	text, err := os.ReadFile(r.savedAnswers)
	if _, answers, _ := strings.Cut(string(text), "\n"); err != nil || answers != "path: "+r.path+"\nsite: next-to-here\n" {
		t.Fatalf("got %q, %v", text, err)
	}
}

func TestAPlanPromisesABackupOnlyIfItSavesSomething(t *testing.T) {
	r := newTrial(t, Options{Answers: content.Values{key.Name: "a"}})
	if plan := r.reply().Plan; !strings.Contains(plan.Closing, "saved first") || !plan.Local {
		t.Errorf("for a file: %+v", plan)
	}
	r.fix.plan.Stages[0].Actions = []change.Action{change.Program{Path: "true"}.Action("a program")}
	if plan := r.Screen().Plan; !strings.Contains(plan.Closing, "no backup") || plan.Local {
		t.Errorf("for a program: %+v", plan)
	}
}
