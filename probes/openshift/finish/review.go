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
	"heeler/probes/openshift/bootstrap"
	"heeler/probes/openshift/ignition"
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
		return probes.Finding{Cause: cause.OCPNotOpenshift, Evidence: []probes.Evidence{{Text: err.Error()}}}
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
	url, path := p.IgnitionURL(plan.Bootstrap), p.ServedIgnition(plan.Bootstrap)
	_, err := ignition.Fetch(ctx, p, url, 1)
	status, _ := errors.AsType[ignition.Refusal](err)
	_, absent := env.Machine.Stat(path)
	switch {
	case err != nil && report.Unchecked(absent):
		return nil
	case absent != nil && strings.HasPrefix(string(status), "4"):
		report.Check(probes.Pass, msg.FinishWithdrawn)
		return nil
	case absent != nil && err != nil:
		report.Check(probes.CouldNotCheck, msg.FinishNoFileServer(err.Error(), url))
		return nil
	}
	complete, err := bootstrap.Complete(ctx, client)
	if err != nil {
		return err
	} else if !complete {
		report.Check(probes.Warn, msg.FinishStillNeeded)
		return nil
	}
	report.Flag(key.BootstrapIgnHere, absent == nil)
	report.Find(probes.Finding{Cause: cause.OCPBootstrapIgnServed, Evidence: []probes.Evidence{{Subject: url}}, Values: content.Values{key.URL: url, key.Path: path}})
	return nil
}
