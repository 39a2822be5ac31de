package finish

import (
	"context"
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/internal/installer"
	"heeler/probes/openshift/plan"
)

// check looks at one matter. Its error is the cluster's.
type check func(context.Context, probes.Env, *cluster.Client, *probes.Report) error

func checking(checks ...check) probes.Probe {
	return func(ctx context.Context, env probes.Env, report *probes.Report) {
		client, err := cluster.Open(env)
		for _, next := range checks {
			if err == nil {
				err = next(ctx, env, client, report)
			}
		}
		if err != nil {
			report.Block(Trouble(env, err))
		}
	}
}

// Trouble knows that every OpenShift has the objects that this package reads.
func Trouble(env probes.Env, err error) probes.Finding {
	if apierrors.IsNotFound(err) {
		return probes.Finding{Cause: cause.OCPNotOpenshift, Object: cluster.ConnectionOf(env.Values).File(), Evidence: []probes.Evidence{{Text: err.Error()}}}
	}
	return cluster.Trouble(env, err)
}

// Review looks at all four matters.
var Review = checking(checkOperators, checkRegistry, checkLogin, checkExposure)

// Exposure says whether the file server still gives out bootstrap.ign.
var Exposure = checking(checkExposure)

func checkExposure(ctx context.Context, env probes.Env, client *cluster.Client, report *probes.Report) error {
	if env.Values[key.Plan] == "" {
		report.Check(probes.CouldNotCheck, msg.FinishNoPlan)
		return nil
	}
	p := plan.Load(env, report)
	if p == nil {
		return nil
	}
	var e exposure
	_, e.fetchErr = ignition.Fetch(ctx, p, p.IgnitionURL(plan.Bootstrap), 1)
	_, e.statErr = env.Machine.Stat(p.ServedIgnition(plan.Bootstrap))
	var err error
	if e.bootstrapped, err = installer.Bootstrapped(ctx, client); err == nil {
		e.report(p, report)
	}
	return err
}

// exposure is what came of asking for bootstrap.ign at its URL and at its path.
type exposure struct {
	fetchErr, statErr error
	bootstrapped      bool
}

func (e exposure) report(p *plan.Plan, report *probes.Report) {
	url, path := p.IgnitionURL(plan.Bootstrap), p.ServedIgnition(plan.Bootstrap)
	switch status, _ := errors.AsType[ignition.Refusal](e.fetchErr); {
	case e.fetchErr != nil && report.Unchecked(e.statErr):
	case e.statErr != nil && strings.HasPrefix(string(status), "4"):
		report.Check(probes.Pass, msg.FinishWithdrawn)
	case e.statErr != nil && e.fetchErr != nil:
		report.Check(probes.CouldNotCheck, msg.FinishNoFileServer(e.fetchErr.Error(), url))
	case !e.bootstrapped:
		report.Check(probes.Warn, msg.FinishStillNeeded)
	default:
		report.Flag(key.BootstrapIgnHere, e.statErr == nil)
		report.Find(probes.Finding{Cause: cause.OCPBootstrapIgnServed, Object: probes.File(path), Evidence: []probes.Evidence{{Subject: url}},
			Values: content.Values{key.URL: url, key.Path: path}})
	}
}
