// Package finish checks what is left after OpenShift's nodes have joined: operators, registry storage, a login, and bootstrap.ign.
package finish

import (
	"cmp"
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/evidence"
	"heeler/probes/openshift/stage"
	"heeler/probes/poll"
)

// maxRows keeps the live board on one screen.
const maxRows = 12

var configAPI = schema.GroupVersion{Group: "config.openshift.io", Version: "v1"}

// operator is a ClusterOperator, or the ClusterVersion.
type operator struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		Conditions []condition `json:"conditions"`
		History    []struct {
			State   string `json:"state"`
			Version string `json:"version"`
		} `json:"history"`
	} `json:"status"`
}

type condition struct {
	Type    string `json:"type"`
	Status  string `json:"status"`
	Message string `json:"message"`
}

func (o operator) condition(kind string) condition {
	if index := slices.IndexFunc(o.Status.Conditions, func(c condition) bool { return c.Type == kind }); index >= 0 {
		return o.Status.Conditions[index]
	}
	return condition{}
}

// complaint is the condition that matters most, or nil for a healthy operator.
// Upgradeable and RetrievedUpdates say nothing about an install. The ClusterVersion says Failing for Degraded.
func (o operator) complaint() *condition {
	for _, kind := range []string{"Degraded", "Failing", "Progressing"} {
		if c := o.condition(kind); c.Status == "True" {
			return &c
		}
	}
	if c := o.condition("Available"); c.Status != "True" {
		return &condition{Type: "Unavailable", Message: c.Message}
	}
	return nil
}

func (c condition) broken() bool { return c.Type == "Degraded" || c.Type == "Failing" }

// install is how far the cluster has come.
type install struct {
	version   *operator
	total     int
	unsettled []operator
}

func readInstall(ctx context.Context, client *cluster.Client) (*install, error) {
	version, err := cluster.Get[operator](ctx, client, configAPI.WithResource("clusterversions"), "", "version")
	if err != nil {
		return nil, err
	}
	operators, err := cluster.List[operator](ctx, client, configAPI.WithResource("clusteroperators"), "", metav1.ListOptions{})
	return &install{version, len(operators), slices.DeleteFunc(operators, func(o operator) bool { return o.complaint() == nil })}, err
}

func (i *install) done() bool {
	history := i.version.Status.History
	return i.total > 0 && len(i.unsettled) == 0 && i.version.complaint() == nil && len(history) > 0 && history[0].State == "Completed"
}

func (i *install) tally() content.Message {
	return msg.FinishTally(i.total-len(i.unsettled), i.total)
}

// WatchOperators shows those that are not ready until none is left. Degraded is routine for a while, so it judges nothing.
func WatchOperators(ctx context.Context, env probes.Env, report *probes.Report) {
	client, err := cluster.Open(env)
	if err != nil {
		report.Unchecked(err)
		return
	}
	_ = poll.Until(ctx, stage.Patience(env), stage.Pace, func() bool {
		i, err := readInstall(ctx, client)
		if err != nil {
			return apierrors.IsNotFound(err) || apierrors.IsForbidden(err)
		}
		grid := probes.Grid{Title: i.tally(), Columns: []content.Message{{}}}
		for _, o := range i.unsettled[:min(len(i.unsettled), maxRows)] {
			grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(o.Name), Cells: []probes.Cell{{Status: probes.Skipped, Text: probes.Verbatim(o.complaint().Type)}}})
		}
		report.Draw(grid)
		report.Progress(int64(i.total-len(i.unsettled)), int64(i.total))
		return i.done()
	})
}

// Operators says whether the install is complete and, if not, what each operator complains of.
var Operators = checking(checkOperators)

func checkOperators(ctx context.Context, env probes.Env, client *cluster.Client, report *probes.Report) error {
	i, err := readInstall(ctx, client)
	if err != nil {
		return err
	}
	reader, err := evidence.NewReader(env.Catalogue)
	for _, o := range append(i.unsettled, *i.version) {
		if complaint := o.complaint(); err == nil && complaint != nil && complaint.broken() {
			err = reader.Read(ctx, o.Name, strings.NewReader(complaint.Message))
		}
	}
	if err != nil {
		return err
	}
	var named probes.Report
	reader.ReportCauses(content.Values{key.Distribution: key.DistributionIsOpenshift, key.OpenshiftVersion: env.Values[key.OpenshiftVersion]}, &named)
	i.report(named.Result().Findings, report)
	return nil
}

var clusterVersion = probes.Ref{Kind: "ClusterVersion", Name: "version"}

func operatorRef(name string) probes.Ref {
	if name == clusterVersion.Name {
		return clusterVersion
	}
	return probes.Ref{Kind: "ClusterOperator", Name: name}
}

// report has a finding for each broken operator. named are the causes that their complaints show.
func (i *install) report(named []probes.Finding, report *probes.Report) {
	if i.done() {
		report.Check(probes.Pass, msg.FinishInstalled(i.total, i.version.Status.History[0].Version))
		return
	}
	report.Flag(key.OperatorsUnsettled, true)
	for _, finding := range named {
		if finding.Object = cmp.Or(finding.Object, clusterVersion); finding.Cause == cause.OCPRegistryStorageMissing {
			finding.Object = registryConfig
		}
		for _, line := range finding.Evidence {
			cluster.Affect(&finding, operatorRef(line.Subject))
		}
		report.Find(finding)
	}
	var broken []probes.Finding
	starting := probes.Finding{Cause: cause.OCPOperatorsStarting, Object: clusterVersion, Detail: []content.Message{i.tally()}}
	for _, o := range append(i.unsettled, *i.version) {
		complaint := o.complaint()
		if complaint == nil {
			continue
		}
		line := probes.Evidence{Subject: o.Name, Text: strings.TrimSuffix(complaint.Type+": "+complaint.Message, ": ")}
		// The ClusterVersion only repeats what a broken operator says.
		if complaint.broken() && (o.Name != clusterVersion.Name || broken == nil) {
			broken = append(broken, probes.Finding{Cause: cause.OCPOperatorsDegraded, Object: operatorRef(o.Name), Detail: starting.Detail, Evidence: []probes.Evidence{line}})
		}
		starting.Evidence = append(starting.Evidence, line)
		cluster.Affect(&starting, operatorRef(o.Name))
	}
	if broken == nil {
		broken = []probes.Finding{starting}
	}
	for _, finding := range broken {
		if len(finding.Evidence) > 0 && finding.Evidence[0].Subject != clusterVersion.Name {
			finding.Values = content.Values{key.Operator: finding.Evidence[0].Subject}
		}
		report.Find(finding)
	}
}
