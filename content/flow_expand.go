package content

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
)

// expandFlows gives each flow its plain steps, so that the checks and the wizard know nothing of the short forms.
func (c *Catalogue) expandFlows(flows []*writtenFlow, standard map[string]standardChoice) error {
	for _, written := range flows {
		c.Flows = append(c.Flows, &written.Flow)
	}
	c.sortFlows()
	var p problems
	for _, written := range flows {
		expansion{problems: &p, catalogue: c, standard: standard, flow: &written.Flow, written: written.Steps}.expand()
	}
	return errors.Join(p...)
}

type expansion struct {
	*problems
	catalogue *Catalogue
	standard  map[string]standardChoice
	flow      *Flow
	// written are the steps at the top level of the file.
	written []writtenStep
}

func (e expansion) expand() {
	stage := new(0)
	for i := range e.written {
		stage = cmp.Or(e.written[i].Stage, stage)
		e.written[i].Stage, e.written[i].ID = stage, e.written[i].id()
	}
	for i, written := range e.written {
		if i == 0 && written.When != nil {
			e.add(e.where(written.ID), "is the first step, and takes no when")
		}
		onward := firstOf(e.written[i+1:])
		e.step(written, onward, onward)
	}
	for _, step := range e.flow.Steps {
		if step.Menu != nil {
			e.labelCalls(step.Menu)
		}
	}
}

func (e expansion) where(step string) string { return "flow " + e.flow.ID + " step " + step }

// firstOf leads to the first of the steps that is not skipped.
func firstOf(steps []writtenStep) []Branch {
	var branches []Branch
	for _, step := range steps {
		if branches = append(branches, Branch{When: step.When, Goto: step.ID}); step.When == nil {
			break
		}
	}
	return branches
}

// step adds a step and those written inside it. If none of their own branches holds,
// it takes onward, and the steps in its choices take afterChoice.
func (e expansion) step(written writtenStep, onward, afterChoice []Branch) {
	step, where := &written.Step, e.where(written.ID)
	step.Stage, step.Ask, step.Next = *written.Stage, e.ask(where, written), written.Next
	e.flow.Steps = append(e.flow.Steps, step)
	if step.ID == "" {
		e.add(where, "needs an id")
	}
	for _, branch := range written.Next {
		e.checkJump(where, branch.Goto)
	}
	if written.Menu != nil {
		step.Menu = e.menu(written, onward, afterChoice)
	} else if step.End == nil && !slices.ContainsFunc(step.Next, Branch.isLast) {
		step.Next = slices.Concat(step.Next, onward)
	}
	if written.Retry != nil {
		retry := *written.Retry
		if step.Probe == "" || retry.When == nil || retry.Menu == nil {
			e.add(where, "retry is for a probe, and needs when and menu")
		}
		retry.ID, retry.Stage = cmp.Or(retry.ID, step.ID+"-trouble"), cmp.Or(retry.Stage, written.Stage)
		step.Next = slices.Concat([]Branch{{When: retry.When, Goto: retry.ID}}, step.Next)
		e.step(retry, onward, []Branch{{Goto: step.ID}})
	}
}

// checkJump refuses a goto to a step with a condition, since no reader could tell whether that still applies.
func (e expansion) checkJump(where, target string) {
	if slices.ContainsFunc(e.written, func(step writtenStep) bool { return step.When != nil && step.ID == target }) {
		e.add(where, "leads to %s, which has a when and can only follow the step before it", target)
	}
}

func (e expansion) ask(where string, written writtenStep) *Ask {
	ask := written.Ask
	if (ask.Key.IsZero() || written.repeats()) && (ask.Input != "" || ask.Options != nil || ask.Other != nil) || ask.Key.IsZero() && ask.Always {
		e.add(where, "input, options, other and always need ask and question")
	}
	if ask.Key.IsZero() {
		if written.Menu == nil && ask.Question != (Text{}) {
			e.add(where, "only ask and menu take a question")
		}
		return nil
	}
	if original := e.repeated(written); original != nil {
		ask = original.Ask
		ask.Always = true
	} else if written.repeats() {
		e.add(where, "needs a question, since no other step has one for %s", ask.Key)
	}
	if ask.Input == "" && (ask.Options != nil || ask.Other != nil) {
		ask.Input = PickOne
	}
	ask.Input = cmp.Or(ask.Input, Line)
	return &ask
}

// repeated is the step whose question another puts again, or nil.
func (e expansion) repeated(again writtenStep) *writtenStep {
	if !again.repeats() {
		return nil
	}
	for i, step := range e.written {
		if step.Ask.Key == again.Ask.Key && !step.repeats() {
			return &e.written[i]
		}
	}
	return nil
}

func (e expansion) menu(written writtenStep, onward, afterChoice []Branch) *Menu {
	menu, where := &Menu{}, e.where(written.ID)
	if written.Ask.Question != (Text{}) {
		menu.Question = &written.Ask.Question
	}
	for _, choice := range e.withLeads(written.Menu) {
		if choice.Lead != "" {
			e.lead(where, &choice)
		}
		if choice.holdsStep() {
			if choice.Goto != "" {
				e.add(where, "a choice takes a goto or a step, not both")
			}
			choice.Goto = e.stepOfChoice(choice.writtenStep, written.Stage, afterChoice)
		}
		menu.Choices = append(menu.Choices, e.choice(where, choice, onward))
	}
	return menu
}

// stepOfChoice adds the step that a choice holds, and returns its id.
func (e expansion) stepOfChoice(step writtenStep, stage *int, onward []Branch) string {
	if original := e.repeated(step); original != nil {
		stage = original.Stage
	}
	step.ID, step.Stage = step.id(), cmp.Or(step.Stage, stage)
	// The user has chosen to answer, whatever the command line said.
	step.Ask.Always = step.Ask.Always || !step.Ask.Key.IsZero()
	e.step(step, onward, onward)
	return step.ID
}

func (e expansion) choice(where string, written writtenChoice, onward []Branch) Choice {
	standard, known := e.standard[written.Do]
	choice := Choice{
		Label: cmp.Or(written.Label, standard.Label), When: written.When, Goto: cmp.Or(written.Goto, standard.Goto),
		Do: standard.Shortcut, Unattended: *cmp.Or(written.Unattended, &standard.Unattended),
	}
	switch {
	case !known && written.Do != "":
		e.add(where, "unknown choice %s", written.Do)
	case choice.Do == CheckAgain && choice.Goto != "":
		choice.Do = ""
	case choice.Do != "" || choice.Goto != "":
	case known && len(onward) > 0:
		choice.Goto = onward[0].Goto
	default:
		e.add(where, "has a choice that leads nowhere")
	}
	e.checkJump(where, choice.Goto)
	return choice
}

// withLeads writes allLeads out.
func (e expansion) withLeads(menu []writtenChoice) []writtenChoice {
	i := slices.IndexFunc(menu, func(choice writtenChoice) bool { return choice.Do == allLeads })
	if i < 0 {
		return menu
	}
	var leads []writtenChoice
	for _, flow := range slices.SortedStableFunc(slices.Values(e.catalogue.Flows), byOffer) {
		if slices.ContainsFunc(e.catalogue.Causes, func(cause *Cause) bool { return cause.Flow == flow.ID }) &&
			!slices.ContainsFunc(menu, func(choice writtenChoice) bool { return choice.Lead == flow.ID }) {
			lead := menu[i]
			lead.Do, lead.Lead, lead.With = "", flow.ID, maps.Clone(lead.With)
			leads = append(leads, lead)
		}
	}
	return slices.Concat(menu[:i], leads, menu[i+1:])
}

func byOffer(a, b *Flow) int {
	return cmp.Compare(cmp.Or(a.Offer.Order, math.MaxInt), cmp.Or(b.Offer.Order, math.MaxInt))
}

// lead makes the choice a fresh call of its flow, on a screen of that flow's own.
func (e expansion) lead(where string, choice *writtenChoice) {
	if choice.Call != "" {
		e.add(where, "a choice takes a lead or a call, not both")
	}
	condition := "leads(" + strconv.Quote(choice.Lead) + ")"
	if choice.When != nil {
		condition += " && (" + choice.When.program.Source().String() + ")"
	}
	choice.Call, choice.Fresh, choice.Stage, choice.When = choice.Lead, true, cmp.Or(choice.Stage, new(0)), &Condition{}
	if err := choice.When.UnmarshalText([]byte(condition)); err != nil {
		e.add(where, "%v", err)
	}
}

// labelCalls gives a choice without a label the words of the flow that it calls.
func (e expansion) labelCalls(menu *Menu) {
	for i, choice := range menu.Choices {
		if choice.Label != (Text{}) || e.flow.Step(choice.Goto) == nil {
			continue
		}
		if called := e.catalogue.Flow(e.flow.Step(choice.Goto).Call); called != nil {
			menu.Choices[i].Label = cmp.Or(called.Offer.Text, *cmp.Or(called.Goal, &Text{}))
		}
	}
}
