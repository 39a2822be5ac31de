package content

import (
	"regexp"
	"slices"

	"heeler/content/key"
)

// Flow is a guided task: steps joined by branches. It starts at its first step.
type Flow struct {
	ID    string `yaml:"id"`
	Title Text   `yaml:"title"`
	// Goal is the flow's line on the home screen. A flow without one is only called by others.
	Goal *Text `yaml:"goal"`
	// Unlisted flows run by name, but are not on the home screen.
	Unlisted bool  `yaml:"unlisted"`
	Order    int   `yaml:"order"`
	Help     Text  `yaml:"help"`
	Offer    Offer `yaml:"offer"`
	// UsesSSH gives the flow the answers of every login. On is that of each step which has none.
	UsesSSH bool      `yaml:"uses-ssh"`
	On      key.ID    `yaml:"on"`
	Answers []*Answer `yaml:"answers"`
	Steps   []*Step   `yaml:"-"`
}

// Offer labels a choice that leads to a flow, where its goal would not do.
type Offer struct {
	Text `yaml:",inline"`
	// Order places it among the flows that findings lead to. Those without one come last.
	Order int `yaml:"order"`
}

// Answer declares a key that --set, --answers or a question can give.
type Answer struct {
	Key   key.ID `yaml:"key"`
	About Text   `yaml:"about"`
	// Default may hold placeholders, to take what a probe detected.
	Default Template `yaml:"default"`
	// Optional answers may stay empty.
	Optional bool `yaml:"optional"`
	// Explicit answers are too weighty for --yes to take their default.
	Explicit bool `yaml:"explicit"`
	// Send has the file copied to the host that the flow is on. Of a folder, the files that match these patterns are.
	Send []string `yaml:"send"`
	// Check names code that judges the answer at its question, where a format cannot.
	Check string `yaml:"check"`
	// SavedAs replaces the answer in the file for the next node. If it comes out empty, the key is left out.
	SavedAs *Template `yaml:"saved-as"`
	// FormatName narrows what the key's type allows.
	FormatName string  `yaml:"format"`
	Format     *Format `yaml:"-"`
}

// Template is a value with placeholders.
type Template string

// Fill leaves out what is not known.
func (t Template) Fill(values Values) string {
	return placeholder.ReplaceAllStringFunc(string(t), func(match string) string {
		return values[key.Named(match[1:len(match)-1])]
	})
}

// Format is a shape that an answer must have.
type Format struct {
	// Pattern is left out for a choice, whose key declares its values.
	Pattern *regexp.Regexp `yaml:"pattern"`
	// Lower folds the answer to lower case first.
	Lower bool `yaml:"lower"`
	Hint  Text `yaml:"hint"`
}

// Step does exactly one of Ask, Menu, Probe, Explain, Fix, HandOver, Call and End.
// What has no name in YAML here comes from a writtenStep.
type Step struct {
	ID string `yaml:"id"`
	// Stage is the number in "Step 2 of 5". Zero leaves it to the calling flow.
	Stage int `yaml:"-"`
	// Fresh leaves earlier checks and findings behind, except in the summary. Their facts stay.
	Fresh bool `yaml:"fresh"`

	Ask      *Ask      `yaml:"-"`
	Menu     *Menu     `yaml:"-"`
	Probe    string    `yaml:"probe"`
	Explain  *Text     `yaml:"explain"`
	Fix      string    `yaml:"fix"`
	HandOver *HandOver `yaml:"hand-over"`
	Call     string    `yaml:"call"`
	End      *End      `yaml:"end"`

	// On names a list of nodes. If that has a value, the probe or fix runs on each of them instead of here.
	On key.ID `yaml:"on"`

	// With gives a called flow its answers. An empty one hides the caller's value of that key.
	With map[key.ID]Template `yaml:"with"`

	// Next is tried in order; the last branch has no condition.
	Next []Branch `yaml:"-"`
}

// Branch leads to a step of the same flow.
type Branch struct {
	When *Condition `yaml:"when"`
	Goto string     `yaml:"goto"`
}

func (b Branch) isLast() bool { return b.When == nil }

// InputKind says how an answer is entered.
type InputKind string

// The ways to enter an answer.
const (
	// PickOne and PickMany list the options that a probe offered for the key.
	PickOne  InputKind = "pick-one"
	PickMany InputKind = "pick-many"
	Line     InputKind = "line"
	Paste    InputKind = "paste"
)

// Ask puts a question.
type Ask struct {
	Key      key.ID    `yaml:"ask"`
	Input    InputKind `yaml:"input"`
	Question Text      `yaml:"question"`
	// Options are fixed ones, for a key that no probe offers options for.
	Options []Option `yaml:"options"`
	// Other labels a last option that lets the user type the answer.
	Other *Text `yaml:"other"`
	// Always asks even when the command line gave an answer.
	Always bool `yaml:"always"`
}

// Option is a fixed answer to pick.
type Option struct {
	Value string `yaml:"value"`
	Label Text   `yaml:"label"`
}

// Menu offers what to do next.
type Menu struct {
	Question *Text
	Choices  []Choice
}

// Choice is one line of a menu. It has a Goto or a Do.
type Choice struct {
	Label Text
	When  *Condition
	Goto  string
	Do    Shortcut
	// Unattended marks choices that may be taken when nobody is there; the first that applies is.
	Unattended bool
}

// Shortcut is something that a menu does without leaving its step.
type Shortcut string

// The shortcuts that a menu can list.
const (
	CheckAgain  Shortcut = "check-again"
	Summary     Shortcut = "summary"
	SaveAnswers Shortcut = "save-answers"
)

// HandOver gives the user commands to run. The step after it verifies their effect.
type HandOver struct {
	Text `yaml:",inline"`
	// Run is the command; or Fact names a fact that holds one, already quoted;
	// or PlanOf names the fix whose commands are handed over.
	Run    Command `yaml:"run"`
	Fact   key.ID  `yaml:"fact"`
	PlanOf string  `yaml:"plan-of"`
}

// End closes a flow and returns to its caller, if it has one.
type End struct {
	Say *Text `yaml:"say"`
	// Blocked means that heeler could not do what was asked. It ends the callers too.
	Blocked bool `yaml:"blocked"`
}

// Step returns nil for an unknown id.
func (f *Flow) Step(id string) *Step {
	return find(f.Steps, func(step *Step) bool { return step.ID == id })
}

// Stages is the total in "Step 2 of 5".
func (f *Flow) Stages() int {
	return slices.MaxFunc(f.Steps, func(a, b *Step) int { return a.Stage - b.Stage }).Stage
}

// AnswersOf lists the keys of a flow and of the flows that it calls.
func (c *Catalogue) AnswersOf(flow *Flow) []*Answer {
	var answers []*Answer
	for _, reached := range c.calledFrom(flow) {
		for _, answer := range reached.Answers {
			if !slices.ContainsFunc(answers, func(known *Answer) bool { return known.Key == answer.Key }) {
				answers = append(answers, answer)
			}
		}
	}
	return answers
}

// calledFrom lists flow and every flow that it can reach.
func (c *Catalogue) calledFrom(flow *Flow) []*Flow {
	reached := []*Flow{flow}
	for i := 0; i < len(reached); i++ {
		for _, step := range reached[i].Steps {
			if called := c.Flow(step.Call); called != nil && !slices.Contains(reached, called) {
				reached = append(reached, called)
			}
		}
	}
	return reached
}

func (s *Step) targets() []string {
	var targets []string
	for _, branch := range s.Next {
		targets = append(targets, branch.Goto)
	}
	if s.Menu != nil {
		for _, choice := range s.Menu.Choices {
			if choice.Do == "" {
				targets = append(targets, choice.Goto)
			}
		}
	}
	return targets
}
