package content

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"heeler/content/key"
)

// flowCheck validates one flow.
type flowCheck struct {
	*problems
	catalogue *Catalogue
	flow      *Flow
	// values are the answers and facts that the flow's texts and conditions may name.
	values []key.ID
	// reached are the steps to which the first leads.
	reached []*Step
	// ending are the ids of the steps from which an end can be reached.
	ending map[string]bool
}

func (c *Catalogue) checkFlow(p *problems, flow *Flow) {
	where := "flow " + flow.ID
	if c.Flow(flow.ID) != flow {
		p.add(where, "is defined twice")
	}
	if len(flow.Steps) == 0 {
		p.add(where, "has no steps")
		return
	}
	check := flowCheck{problems: p, catalogue: c, flow: flow, values: c.valuesOf(flow)}
	check.reached, check.ending = check.from(flow.Steps[0]), ending(flow)
	p.checkText(where+" title", flow.Title)
	p.checkText(where+" help", flow.Help)
	check.text(where+" goal", flow.Goal)
	if flow.Offer != (Offer{}) {
		p.checkText(where+" offer", flow.Offer.Text)
	}
	for _, answer := range flow.Answers {
		p.checkText(where+" answer "+answer.Key.String(), answer.About)
		c.checkDeclared(p, where, answer.Key)
		c.checkValues(p, where, answer.Key, string(answer.Default))
		check.names(where+" answer "+answer.Key.String(), placeholders(string(answer.Default)))
		if answer.SavedAs != nil {
			check.names(where+" answer "+answer.Key.String(), placeholders(string(*answer.SavedAs)))
		}
		for _, pattern := range answer.Send {
			if _, err := path.Match(pattern, ""); err != nil {
				p.add(where, "send %s: %v", pattern, err)
			}
		}
		answer.Format = c.formatOf(p, where, answer)
	}
	for _, step := range flow.Steps {
		check.step(where+" step "+step.ID, step)
		check.paths(where+" step "+step.ID, step)
	}
}

// formatOf gives a format without a pattern the values of the answer's key.
func (c *Catalogue) formatOf(p *problems, where string, answer *Answer) *Format {
	format, declared := c.formats[answer.FormatName], c.Keys[answer.Key]
	switch {
	case format == nil && answer.FormatName != "":
		p.add(where, "unknown format %s", answer.FormatName)
	case declared.Type != ChoiceKey && format != nil && format.Pattern == nil:
		p.add(where, "format %s needs a pattern, since %s is no choice", answer.FormatName, answer.Key)
	case declared.Type == ChoiceKey && format == nil:
		p.add(where, "%s is a choice, and needs a format for its hint", answer.Key)
	case format != nil && format.Pattern == nil:
		return &Format{Pattern: regexp.MustCompile("^(" + strings.Join(declared.Values, "|") + ")$"), Lower: true, Hint: format.Hint}
	}
	return format
}

func (c *Catalogue) valuesOf(flow *Flow) []key.ID {
	values := []key.ID{key.Kubectl, key.Heeler}
	for _, answer := range c.AnswersOf(flow) {
		values = append(values, answer.Key)
	}
	for _, reached := range c.calledFrom(flow) {
		for _, step := range reached.Steps {
			values = append(values, c.Probes[step.Probe].Facts...)
		}
	}
	return values
}

func (f flowCheck) step(where string, step *Step) {
	if !exactlyOne(step.Ask != nil, step.Menu != nil, step.Probe != "", step.Explain != nil,
		step.Fix != "", step.HandOver != nil, step.Call != "", step.End != nil) {
		f.add(where, "must do exactly one thing")
	}
	if !step.On.IsZero() {
		if f.names(where, []key.ID{step.On}); !f.flow.UsesSSH || f.catalogue.Keys[step.On].Type != HostsKey {
			f.add(where, "on needs a key of hosts, in a flow that uses-ssh")
		}
	}
	if step.With != nil && step.Call == "" {
		f.add(where, "only a call takes with")
	}
	switch {
	case step.Ask != nil:
		f.ask(where, step.Ask)
	case step.Menu != nil:
		f.menu(where, step.Menu)
	case step.Probe != "":
		f.task(where, f.catalogue.Probes, step.Probe)
	case step.Explain != nil:
		f.text(where, step.Explain)
	case step.Fix != "":
		f.task(where, f.catalogue.Fixes, step.Fix)
	case step.HandOver != nil:
		f.handOver(where, step.HandOver)
	case step.Call != "":
		f.call(where, step)
	case step.End != nil:
		f.text(where, step.End.Say)
	}
}

func (f flowCheck) ask(where string, ask *Ask) {
	f.text(where, &ask.Question)
	f.text(where, ask.Other)
	for _, option := range ask.Options {
		f.text(where, &option.Label)
		f.catalogue.checkValues(f.problems, where, ask.Key, option.Value)
	}
	if !slices.ContainsFunc(f.flow.Answers, func(answer *Answer) bool { return answer.Key == ask.Key }) {
		f.add(where, "asks for undeclared key %s", ask.Key)
	}
	if !slices.Contains([]InputKind{PickOne, PickMany, Line, Paste}, ask.Input) {
		f.add(where, "unknown input %q", ask.Input)
	}
}

func (f flowCheck) menu(where string, menu *Menu) {
	f.text(where, menu.Question)
	for _, choice := range menu.Choices {
		f.text(where, &choice.Label)
		f.condition(where, choice.When)
		if choice.Do != "" && (choice.Goto != "" || choice.Unattended || !slices.Contains([]Shortcut{CheckAgain, Summary, SaveAnswers}, choice.Do)) {
			f.add(where, "a shortcut is check-again, summary or save-answers, without goto or unattended")
		}
	}
	if !slices.ContainsFunc(menu.Choices, func(choice Choice) bool { return choice.Unattended && choice.When == nil }) {
		f.add(where, "needs an unattended choice without a condition")
	}
}

func (f flowCheck) handOver(where string, handOver *HandOver) {
	f.text(where, &handOver.Text)
	f.names(where, placeholders(string(handOver.Run)))
	switch {
	case !exactlyOne(handOver.Run != "", !handOver.Fact.IsZero(), handOver.PlanOf != ""):
		f.add(where, "needs one of run, fact and plan-of")
	case !handOver.Fact.IsZero():
		f.names(where, []key.ID{handOver.Fact})
	case handOver.PlanOf != "":
		f.task(where, f.catalogue.Fixes, handOver.PlanOf)
	}
}

func (f flowCheck) call(where string, step *Step) {
	called := f.catalogue.Flow(step.Call)
	if called == nil {
		f.add(where, "calls unknown flow %s", step.Call)
		return
	}
	if slices.Contains(f.catalogue.calledFrom(called), f.flow) {
		f.add(where, "calls itself through %s", step.Call)
	}
	for name, value := range step.With {
		f.catalogue.checkValues(f.problems, where, name, string(value))
		f.names(where, placeholders(string(value)))
		if !slices.ContainsFunc(f.catalogue.AnswersOf(called), func(answer *Answer) bool { return answer.Key == name }) {
			f.add(where, "%s has no answer %s", step.Call, name)
		}
	}
}

func (f flowCheck) task(where string, declared map[string]Task, id string) {
	if _, known := declared[id]; !known {
		f.add(where, "unknown probe or fix %s", id)
	}
}

// paths checks that the step can be reached, and that an end can be reached from it.
func (f flowCheck) paths(where string, step *Step) {
	if f.flow.Step(step.ID) != step {
		f.add(where, "is defined twice")
	}
	switch last := slices.IndexFunc(step.Next, Branch.isLast); {
	case step.Menu != nil || step.End != nil:
		if len(step.Next) > 0 {
			f.add(where, "takes no next")
		}
	case last < 0:
		f.add(where, "needs a step after it, or a last branch without a condition")
	case last < len(step.Next)-1:
		f.add(where, "has a branch after one without a condition")
	}
	for _, branch := range step.Next {
		f.condition(where, branch.When)
	}
	for _, target := range step.targets() {
		if f.flow.Step(target) == nil {
			f.add(where, "leads to unknown step %q", target)
		}
	}
	if !slices.Contains(f.reached, step) {
		f.add(where, "cannot be reached")
	}
	if !f.ending[step.ID] {
		f.add(where, "never ends")
	}
}

func ending(flow *Flow) map[string]bool {
	ends := map[string]bool{}
	for known := -1; known < len(ends); {
		known = len(ends)
		for _, step := range slices.Backward(flow.Steps) {
			if step.End != nil || slices.ContainsFunc(step.targets(), func(target string) bool { return ends[target] }) {
				ends[step.ID] = true
			}
		}
	}
	return ends
}

func (f flowCheck) from(start *Step) []*Step {
	var steps []*Step
	reachable([]string{start.ID}, func(id string) []string {
		step := f.flow.Step(id)
		if step == nil {
			return nil
		}
		steps = append(steps, step)
		return step.targets()
	})
	return steps
}

func (f flowCheck) text(where string, text *Text) {
	if text != nil {
		f.checkText(where, *text)
		f.names(where, placeholders(text.En))
	}
}

func (f flowCheck) condition(where string, condition *Condition) {
	if condition == nil {
		return
	}
	f.names(where, condition.values)
	for _, compared := range condition.comparisons {
		if !slices.Contains(f.catalogue.Keys[compared.key].Values, compared.word) {
			f.add(where, "%q is no value of %s", compared.word, compared.key)
		}
	}
	for _, flow := range condition.flows {
		if f.catalogue.Flow(flow) == nil {
			f.add(where, "unknown flow %s", flow)
		}
	}
	for _, cause := range condition.causes {
		if f.catalogue.Cause(cause) == nil {
			f.add(where, "unknown cause %s", cause)
		}
	}
}

func (f flowCheck) names(where string, names []key.ID) {
	for _, name := range names {
		if !slices.Contains(f.values, name) {
			f.add(where, "%s is neither an answer nor a fact of this flow", name)
		}
	}
}

func exactlyOne(set ...bool) bool {
	return len(slices.DeleteFunc(set, func(isSet bool) bool { return !isSet })) == 1
}
