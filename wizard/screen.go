package wizard

import (
	"cmp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/site"
	"heeler/wizard/internal/redact"
	"heeler/wizard/internal/store"
)

// Outcome is how a run stands. Its number is the exit status.
type Outcome int

// The outcomes.
const (
	NoFailure Outcome = iota
	FailureRemains
	CouldNot
)

// Screen is all that any view shows at one moment, in words. Outside text in it is already harmless.
type Screen struct {
	Run, Flow   string
	Title, Help string
	Host        string
	// Target is the cluster context that the run touches, if any.
	Target, Server string
	// Rancher is the address being checked, if any.
	Rancher       string
	Stage, Stages int
	// Layout is the id of the summary's layout that suits the flow, if that is not the first.
	Layout string

	Checks []Check
	// Path is a chain of links to draw, if a probe walked one.
	Path     []Check
	Grids    []Grid
	Findings []Finding
	Listings []Listing
	Changes  []Change
	// Earlier is what was checked and found before the flow moved on to its current matter.
	Earlier *Screen
	// Notices are about heeler itself, such as a run that cannot be saved.
	Notices []string

	// Text and Commands are what the current step says and hands over.
	Text     string
	Commands []string
	Plan     *Plan
	// Unapplied are all the plans that an unattended run has shown and not applied.
	Unapplied []*Plan

	// At most one of Working, Prompt and Done is set.
	Working *Working
	Prompt  *Prompt
	Done    bool
	Outcome Outcome

	known redact.Known
}

// Check is one line of what was looked at.
type Check struct {
	Status probes.Status `json:"status"`
	Text   string        `json:"text"`
	// Hosts are those of several that it is true of.
	Hosts []string `json:"hosts,omitempty"`
}

// Working is what heeler is busy with.
type Working struct {
	Doing string
	probes.Progress
}

// Screen describes the run as it stands.
func (s *Session) Screen() Screen {
	screen := s.account()
	screen.known, screen.Unapplied, screen.Earlier = s.knownSecrets(), s.unapplied, new(s.earlier())
	step, values := s.step(), s.values()
	fill := func(text *content.Text) string {
		if text == nil {
			return ""
		}
		return text.Fill(s.wizard.Lang, values)
	}
	switch {
	case s.cancelled:
		screen.Text, screen.Outcome = s.wizard.Say(msg.RunCancelled), CouldNot
		screen.Prompt = s.onlyOption(msg.RunStepAgain)
		return screen
	case step.Explain != nil:
		screen.Text = fill(step.Explain)
	case step.HandOver != nil:
		screen.Text, screen.Commands = fill(&step.HandOver.Text), s.handedOver(step.HandOver, values)
	case s.fix.byHand:
		screen.Text, screen.Commands = s.wizard.Say(msg.PlanRunThese), s.planByHand()
	case s.savedAnswers != "":
		screen.Text = s.wizard.Say(msg.AnswersSaved(s.run.Flow, s.savedAnswers))
	case step.Menu != nil && s.declined:
		screen.Text = s.wizard.Say(msg.PlanDeclined)
	case step.Menu != nil && s.parting.text != nil:
		screen.Text = s.parting.text.Fill(s.wizard.Lang, s.parting.values)
	case step.End != nil:
		screen.Text, screen.Done = fill(step.End.Say), s.run.Status != store.Open
	}
	if s.fix.plan != nil && step.HandOver == nil && !s.fix.byHand && len(s.fix.plan.Obstacles) == 0 && len(s.fix.plan.Stages) > 0 {
		screen.Plan = s.describePlan()
	}
	if s.waiting {
		screen.Prompt = s.prompt(step, fill)
	}
	return screen
}

// account is the part of a screen that does not depend on the current step existing.
func (s *Session) account() Screen {
	w, values, results := s.wizard, s.values(), s.results()
	screen := Screen{Run: s.run.ID, Flow: s.run.Flow, Title: content.Plain(s.run.Flow), Host: cmp.Or(s.hostsInSight(values), content.Plain(s.run.Machine[key.ThisHost])),
		Findings: w.findings(results, values), Changes: s.describeChanges(), Layout: s.suitedLayout()}
	if flow := w.Catalogue.Flow(s.run.Flow); flow != nil {
		screen.Title = flow.Title.Fill(w.Lang, nil)
	}
	if values[key.APIServer] != "" {
		screen.Target, screen.Server = content.Plain(values[key.Context]), content.Plain(values[key.APIServer])
	}
	screen.Rancher = content.Plain(redact.Secrets(strings.TrimPrefix(values[key.Server], "https://")))
	for _, place := range s.visit().At {
		if step := s.stepAt(place); step != nil && (step.Stage > 0 || screen.Help == "") {
			flow := w.Catalogue.Flow(place.Flow)
			screen.Title, screen.Help = flow.Title.Fill(w.Lang, nil), flow.Help.Fill(w.Lang, nil)
			screen.Stage, screen.Stages = step.Stage, flow.Stages()
		}
	}
	for _, result := range results {
		screen.Checks = append(screen.Checks, w.checks(result.Checks)...)
		screen.Grids = append(screen.Grids, w.grids(result.Grids)...)
		screen.Listings = append(screen.Listings, w.listings(result.Listings)...)
		if result.Path != nil {
			screen.Path = w.checks(result.Path)
		}
	}
	if s.saveErr != nil {
		screen.Notices = append(screen.Notices, w.Say(msg.RunNotSaved(s.saveErr.Error())))
	}
	switch {
	case s.run.Status == store.Blocked || slices.ContainsFunc(results, func(result *probes.Result) bool { return result.Blocked }):
		screen.Outcome = CouldNot
	case slices.ContainsFunc(screen.Findings, Finding.fails):
		screen.Outcome = FailureRemains
	}
	return screen
}

func (w *Wizard) checks(found []probes.Check) []Check {
	var hosts []string
	for _, check := range found {
		hosts = append(hosts, check.Hosts...)
	}
	all := len(slices.Compact(slices.Sorted(slices.Values(hosts))))
	var checks []Check
	for _, check := range found {
		which := site.Few(plainAll(check.Hosts))
		if all > 2 && len(check.Hosts) == all {
			which = w.Say(msg.FleetHosts(all))
		}
		checks = append(checks, Check{check.Status, about(which, w.Say(check.Message)), plainAll(check.Hosts)})
	}
	return checks
}

// about puts a machine's name before a text, unless it is this one.
func about(host, text string) string {
	if host == "" {
		return text
	}
	return host + ": " + text
}

func (s *Session) working(doing string, progress probes.Progress) Screen {
	screen := s.account()
	screen.Working = &Working{doing, progress}
	return screen
}
