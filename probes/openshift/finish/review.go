package finish

import (
	"context"
	"errors"
	"os"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"heeler/content"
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
		return probes.Finding{Cause: "ocp.not-openshift", Evidence: []probes.Evidence{{Text: err.Error()}}}
	}
	return cluster.Trouble(env, err)
}

// Review looks at all four matters.
var Review = checking(checkOperators, checkRegistry, checkLogin, checkExposure)

// Exposure says whether the file server still gives out bootstrap.ign.
var Exposure = checking(checkExposure)

func checkExposure(ctx context.Context, env probes.Env, client *cluster.Client, report *probes.Report) error {
	if env.Values[plan.Key] == "" {
		report.Check(probes.CouldNotCheck, content.Msg("finish.no-plan"))
		return nil
	}
	p := plan.Load(env, report)
	if p == nil {
		return nil
	}
	url, path := p.IgnitionURL(plan.Bootstrap), p.ServedIgnition(plan.Bootstrap)
	_, err := ignition.Fetch(ctx, p, url, 1)
	status, _ := errors.AsType[ignition.Refusal](err)
	_, absent := os.Stat(path)
	switch {
	case absent != nil && strings.HasPrefix(string(status), "4"):
		report.Check(probes.Pass, content.Msg("finish.withdrawn"))
		return nil
	case absent != nil && err != nil:
		report.Check(probes.CouldNotCheck, content.Msg("finish.no-file-server", "url", url, "error", err.Error()))
		return nil
	}
	complete, err := bootstrap.Complete(ctx, client)
	if err != nil {
		return err
	} else if !complete {
		report.Check(probes.Warn, content.Msg("finish.still-needed"))
		return nil
	}
	report.Flag("bootstrap-ign-here", absent == nil)
	report.Find(probes.Finding{Cause: "ocp.bootstrap-ign-served", Evidence: []probes.Evidence{{Subject: url}}, Values: content.Values{"url": url, "path": path}})
	return nil
}
