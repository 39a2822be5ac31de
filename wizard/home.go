package wizard

import (
	"context"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/store"
)

// Home is what the guide opens with.
type Home struct {
	Host   string
	Checks []Check
	// Goals have a flow's id as their value.
	Goals []Option
	// Choices are the goals, after one that continues the unfinished run. Their values are for Pursue.
	Choices []Option
}

// resumeGoal cannot begin a flow's id.
const resumeGoal = "resume:"

// Pursue opens the run for one of Home's choices.
func (w *Wizard) Pursue(goal string, options Options) (*Session, error) {
	if err := w.Complete(); err != nil {
		return nil, err
	}
	if id, resumes := strings.CutPrefix(goal, resumeGoal); resumes {
		return w.Resume(id, options)
	}
	return w.Start(goal, options)
}

// CommandFor gives the arguments that pursue a goal from the command line.
func CommandFor(goal string) string {
	if id, resumes := strings.CutPrefix(goal, resumeGoal); resumes {
		return "resume " + id
	}
	return "run " + goal
}

// Home looks at this machine's files only, so that it is quick and contacts nothing.
func (w *Wizard) Home(answers content.Values) Home {
	machine, kubeconfig := w.survey(), w.look("cluster.find", answers)
	home := Home{Host: content.Plain(machine.Facts[key.ThisHost]), Checks: append(w.checks(machine.Checks), w.checks(kubeconfig.Checks)...)}
	for _, finding := range w.findings([]*probes.Result{kubeconfig}, nil) {
		home.Checks = append(home.Checks, Check{Status: probes.Skipped, Text: finding.Title})
	}
	if run := w.unfinished(); run != nil {
		label := w.Say(msg.HomeResume(run.Updated.Local().Format("01-02 15:04"), w.Catalogue.Flow(run.Flow).Title.Fill(w.Lang, nil)))
		home.Choices = []Option{{Label: label, Value: resumeGoal + run.ID}}
	}
	for _, id := range w.flowIDs() {
		if flow := w.Catalogue.Flow(id); !flow.Unlisted {
			home.Goals = append(home.Goals, Option{Label: flow.Goal.Fill(w.Lang, nil), Value: id})
		}
	}
	home.Choices = append(home.Choices, home.Goals...)
	return home
}

// recentRuns is how many the home screen reads, which must come at once.
const recentRuns = 20

// unfinished is the latest run that was left open, unless a later run of its flow has ended.
func (w *Wizard) unfinished() *store.Run {
	ids, _ := w.store.IDs() // Without the folder there is nothing to continue.
	ended := map[string]bool{}
	for _, id := range ids[:min(len(ids), recentRuns)] {
		switch run, err := w.store.Load(id); {
		case err != nil || run.Glance || ended[run.Flow] || w.Catalogue.Flow(run.Flow) == nil:
		case run.Status == store.Open:
			return run
		default:
			ended[run.Flow] = true
		}
	}
	return nil
}

func (w *Wizard) survey() *probes.Result { return w.look("machine.survey", nil) }

// look runs a quick probe outside any flow.
func (w *Wizard) look(id string, values content.Values) *probes.Result {
	report := &probes.Report{}
	w.probes[id](context.Background(), probes.Env{Catalogue: w.Catalogue, Machine: w.machine, Values: values}, report)
	return new(report.Result())
}

func (w *Wizard) flowIDs() []string {
	var ids []string
	for _, flow := range w.Catalogue.Flows {
		if flow.Goal != nil {
			ids = append(ids, flow.ID)
		}
	}
	return ids
}
