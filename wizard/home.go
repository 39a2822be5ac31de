package wizard

import (
	"context"

	"heeler/content"
	"heeler/probes"
	"heeler/wizard/internal/store"
)

// Home is what the guide opens with.
type Home struct {
	Host   string
	Checks []Check
	// Unfinished is the latest run, if it was left open.
	Unfinished *SavedRun
	// Goals have a flow's id as their value.
	Goals []Option
}

// Home looks at this machine's files only, so that it is quick and contacts nothing.
func (w *Wizard) Home(answers content.Values) Home {
	machine, kubeconfig := w.look("machine.survey", nil), w.look("cluster.find", answers)
	home := Home{Host: content.Plain(machine.Facts["this-host"]), Checks: append(w.checks(machine.Checks), w.checks(kubeconfig.Checks)...)}
	for _, finding := range w.findings([]*probes.Result{kubeconfig}, nil) {
		home.Checks = append(home.Checks, Check{probes.Skipped, finding.Title})
	}
	if run, err := w.loadRun("", func(*store.Run) bool { return true }); err == nil && run.Status == store.Open {
		home.Unfinished = new(w.describeRun(run))
	}
	for _, id := range w.flowIDs() {
		if flow := w.Catalogue.Flow(id); !flow.Unlisted {
			home.Goals = append(home.Goals, Option{Label: flow.Goal.Fill(w.Lang, nil), Value: id})
		}
	}
	return home
}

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
