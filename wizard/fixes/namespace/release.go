package namespace

import (
	"context"
	"errors"

	"heeler/content/msg"
	"heeler/probes/namespace"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/removal"
)

// release lets go of the namespace, but only after a live listing has shown it empty.
func (p *planner) release() {
	name := p.state.Name
	check := change.Action{Do: p.waitUntilEmpty, Command: p.Listing(name)}
	if len(p.work.Orphans) == 0 {
		check.Command = removal.WhileListed(check.Command)
	}
	p.Plan.AddWait(msg.RemovalWaitEmpty, check)
	if len(p.state.Fallout.Taken) > 0 {
		p.Plan.AddWait(msg.RemovalCheckFallout, change.Action{Do: p.checkFallout})
	}
	if p.state.Phase == namespace.Orphaned {
		if p.state.NeedsStandIn() {
			p.Plan.AddWait(msg.RemovalWaitGone, change.Action{Do: p.waitUntilGone})
		}
		return
	}

	record := p.state.Object()
	for _, action := range p.Strip(p.work.OwnHolds) {
		p.Plan.Add(msg.RemovalStripNamespace(name), removal.OrGone(action))
	}
	inSpec := namespace.SpecFinalizers(p.state.Record)
	if p.state.Swept() && p.state.Forced() {
		inSpec = append(inSpec, removal.ControllerFinalizer)
	}
	if len(inSpec) > 0 {
		p.Needs("update", record, "finalize")
		p.Plan.Add(msg.RemovalFinalize, p.Finalize(p.state.Record, inSpec))
	}

	switch {
	case p.state.Swept() && !p.state.Forced():
		lastResort := p.Finalize(p.state.Record, []string{removal.ControllerFinalizer})
		finalize := lastResort.Do
		lastResort.Command = removal.WhileListed(p.Get("namespaces", name))
		lastResort.Do = func(ctx context.Context) error { return p.waitOrElse(ctx, finalize) }
		p.Plan.Add(msg.RemovalLetControllerFinish, lastResort)
	case len(inSpec) == 0 && len(p.state.MetadataHolds) == 0:
		// Nothing holds it; it only waits for one more request.
		p.Plan.Add(msg.RemovalDeleteNamespace, removal.OrGone(p.Delete(record, false)))
	}
}

func (p *planner) waitOrElse(ctx context.Context, lastResort func(context.Context) error) error {
	if err := p.waitUntilGone(ctx); !errors.Is(err, removal.ErrStillThere) {
		return err
	}
	if err := p.waitUntilEmpty(ctx); err != nil {
		return err
	}
	return lastResort(ctx)
}

// makeStandIn brings the namespace back, already Terminating, so that its orphans accept edits.
func (p *planner) makeStandIn() {
	if p.state.Record != nil {
		p.Plan.Add(msg.RemovalDeleteNamespace, removal.OrGone(p.Delete(p.state.Object(), false)))
		return
	}
	if !p.state.NeedsStandIn() || !p.work.Release {
		return
	}
	p.Plan.Add(msg.RemovalStandIn, p.StandIn(p.state.Name))
}
