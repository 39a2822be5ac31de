package content

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// outlineOf gives each step a line: its id, stage and settings, then where each branch or choice leads.
func outlineOf(flow *Flow) string {
	when := func(condition *Condition) string {
		if condition == nil {
			return ""
		}
		return " if " + condition.program.Source().String()
	}
	mark := func(set bool, word string) string { return map[bool]string{true: " " + word}[set] }
	var text string
	for _, step := range flow.Steps {
		text += fmt.Sprint("\n", step.ID, " ", step.Stage, mark(step.Fresh, "fresh"), mark(step.Call != "", "calls "+step.Call))
		if step.Ask != nil {
			text += fmt.Sprint(" asks ", step.Ask.Question.En, " ", step.Ask.Input, mark(step.Ask.Always, "always"))
		}
		for name, value := range step.With {
			text += fmt.Sprintf(" with %s=%s", name, value)
		}
		for _, branch := range step.Next {
			text += " > " + branch.Goto + when(branch.When)
		}
		if step.Menu != nil {
			for _, choice := range step.Menu.Choices {
				text += " | " + choice.Label.En + ": " + choice.Goto + string(choice.Do) + when(choice.When) + mark(choice.Unattended, "unattended")
			}
		}
	}
	return text
}

func TestShortFormsBecomePlainSteps(t *testing.T) {
	const head = "id: a\ntitle: &t {en: T, zh: 题}\nhelp: *t\nanswers: [{key: name, about: *t}]\nsteps:"
	flowWith := func(id, fields string) string {
		return "{id: " + id + ", title: &t {en: T, zh: 题}, help: *t, " + fields + ", steps: [{id: done, end: {}}]}"
	}
	var causes string
	for _, flow := range []string{"b", "c", "d"} {
		causes += strings.NewReplacer("id: c", "id: to-"+flow, "flow: b", "flow: "+flow).Replace(soundCause)
	}
	called := []string{
		flowWith("b", "goal: {en: Goal B, zh: 乙}"),
		flowWith("c", "offer: {order: 2, en: Offer C, zh: 丙}"),
		flowWith("d", "offer: {order: 1, en: Offer D, zh: 丁}, goal: *t"),
		"{id: on-hosts, title: &t {en: T, zh: 题}, help: *t, offer: *t, uses-ssh: true, on: nodes, answers: [{key: nodes, about: *t}], steps: [{probe: p}, {id: done, end: {}}]}",
	}
	for name, test := range map[string]struct{ steps, want string }{
		"steps follow each other, and stages carry over": {`
  - {probe: f.look, stage: 1, next: [{when: blocked, goto: done}]}
  - {ask: name, question: *t, other: *t}
  - {call: b, stage: 0}
  - {probe: p, stage: 2, next: look}
  - {id: done, end: {}}`, `
look 1 > done if blocked > name
name 1 asks T pick-one > b
b 0 calls b > p
p 2 > look
done 2`},
		"a step with a condition is skipped": {`
  - {probe: p}
  - {call: b, when: failed}
  - {call: c, when: dryrun}
  - {id: done, end: {}}`, `
p 0 > b if failed > c if dryrun > done
b 0 calls b > c if dryrun > done
c 0 calls c > done
done 0`},
		"a retry asks again and returns to its probe": {`
  - {ask: name, stage: 1, input: paste, question: {en: Q, zh: 问}}
  - probe: p
    stage: 2
    retry:
      when: failed
      menu: [check-again, {label: *t, ask: name}, {label: *t, id: own, ask: name, question: *t}, continue, stop]
    next: [{when: dryrun, goto: stopped}]
  - {id: done, end: {}}
  - {id: stopped, end: {}}`, `
name 1 asks Q paste > p
p 2 > p-trouble if failed > stopped if dryrun > done
p-trouble 2 | Check again: check-again | T: other-name | T: own | Go on: done unattended | Stop here: stopped unattended
other-name 1 asks Q paste always > p
own 2 asks T line always > p
done 2
stopped 2`},
		"a flow changes a standard choice": {`
  - {probe: p}
  - {id: m, menu: [{do: summary, label: *t, when: failed}, {do: try-again, goto: p}, {do: finish, unattended: false}, {do: stop, goto: done}]}
  - {id: done, end: {}}`, `
p 0 > m
m 0 | T: summary if failed | Try again: p | Finish: done | Stop here: done unattended
done 0`},
		"leads are the flows that causes name": {`
  - {id: m, stage: 1, menu: [leads, {goto: b, when: dryrun}, finish]}
  - {id: done, end: {}}`, `
m 1 | Offer D: d if leads("d") | Offer C: c if leads("c") | Goal B: b if leads("b") | Goal B: b if dryrun | Finish: done unattended
d 0 fresh calls d > done
c 0 fresh calls c > done
b 0 fresh calls b > done
done 1`},
		"a menu's own lead is not listed twice, and no call passes on its hosts": {`
  - {id: m, menu: [{lead: c, label: *t, when: failed || dryrun}, {lead: on-hosts}, leads, finish]}
  - {id: done, end: {}}`, `
m 0 | T: c if leads("c") && (failed || dryrun) | T: on-hosts if leads("on-hosts") | Offer D: d if leads("d") | Goal B: b if leads("b") | Finish: done unattended
c 0 fresh calls c > done
on-hosts 0 fresh calls on-hosts with nodes= > done
d 0 fresh calls d > done
b 0 fresh calls b > done
done 0`},
	} {
		catalogue, err := loadSmall(t, "{nodes: {type: hosts}, "+soundKeys[1:], causes, append(called, head+test.steps)...)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := outlineOf(catalogue.Flow("a")); got != test.want {
			t.Errorf("%s: want%s\ngot%s", name, test.want, got)
		}
	}
}

// Most ids are not written out, so renaming a probe or a key can rename a step unseen.
func TestTheStepsOfSavedRunsRemain(t *testing.T) {
	saved, err := decodeFile[map[string][]string](os.DirFS("testdata"), "saved-steps.yaml")
	if err != nil || len(saved) == 0 {
		t.Fatalf("got %d flows, %v", len(saved), err)
	}
	catalogue := load(t)
	for flow, steps := range saved {
		for _, marked := range steps {
			id, fresh := strings.CutSuffix(marked, "+")
			if step := catalogue.Flow(flow).Step(id); step == nil || step.Fresh != fresh {
				t.Errorf("flow %s needs a step with id: %s and fresh: %t", flow, id, fresh)
			}
		}
	}
}
