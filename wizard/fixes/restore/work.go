package restore

import (
	"context"
	"slices"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/wizard/internal/change"
)

// What comes back only on request, since it would break the cluster again while its program is gone.
const (
	finalizers  = "finalizers"
	webhooks    = "webhooks"
	apiServices = "apiservices"
)

// work is a backup compared with what is there now.
type work struct {
	include []string
	plan    change.Plan

	// newer has changed since the run; lost cannot come back.
	newer, lost []probes.Evidence
	// displaced: something newer stands in the place of a deleted object, which so cannot come back.
	displaced bool
	// withheld is by what would have to be requested.
	withheld map[string][]probes.Evidence
	// same counts what is already as it was.
	same int
}

// compare looks afresh. It returns a finding when it could not.
func compare(ctx context.Context, env probes.Env, progress func(done, total int64)) (*work, *backup, *probes.Finding) {
	saved, trouble := load(env)
	if trouble != nil {
		return nil, nil, trouble
	}
	w := &work{include: env.Names(key.Include), withheld: map[string][]probes.Evidence{}}
	if trouble := w.compareFiles(saved.files); trouble != nil || len(saved.objects) == 0 {
		return w, saved, trouble
	}
	c, err := openCluster(env, w, saved)
	if err != nil {
		return nil, nil, new(cluster.Trouble(env, err))
	}
	if other := saved.otherCluster(c.id(ctx), env.Values[key.APIServer]); other != "" && env.Values[key.Into] != env.Values[key.Context] {
		return nil, nil, &probes.Finding{Cause: cause.RestoreOtherCluster, Detail: []content.Message{msg.RestoreTakenFrom(other)}}
	}
	if err := c.compare(ctx, progress); err != nil {
		return nil, nil, new(cluster.Trouble(env, err))
	}
	return w, saved, nil
}

// allows reports whether such a thing was requested, and notes the item if it was not.
func (w *work) allows(what string, item probes.Evidence) bool {
	allowed := slices.Contains(w.include, what)
	if !allowed {
		w.withheld[what] = append(w.withheld[what], item)
	}
	return allowed
}

func note(subject string, id content.Message) probes.Evidence {
	return probes.Evidence{Subject: subject, Note: id}
}

// Plan puts back all that can come back.
func Plan(ctx context.Context, env probes.Env, progress func(done, total int64)) *change.Plan {
	w, _, trouble := compare(ctx, env, progress)
	if trouble != nil {
		return &change.Plan{Obstacles: []probes.Finding{*trouble}}
	}
	w.plan.Outdated = len(w.plan.Stages) == 0
	return &w.plan
}
