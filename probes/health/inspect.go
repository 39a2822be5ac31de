package health

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/evidence"
)

const (
	// These bound the wait on a cluster where everything is down.
	mostLogs, mostCertificates = 32, 200
	secondRound                = 5 * time.Second
	readsAtOnce                = 16
)

// Examine takes a snapshot, says what could and could not be seen, and gives what is wrong in it.
func Examine(ctx context.Context, env probes.Env, client *cluster.Client, signatures *evidence.Reader, report *probes.Report) (*cluster.Snapshot, []probes.Finding, error) {
	rules, err := content.Table[Rules](env.Catalogue, "health/conditions.yaml")
	if err != nil {
		return nil, nil, err
	}
	snapshot, failures := inspect(ctx, env, client, rules)
	account(snapshot, failures, report)
	return snapshot, Analyze(snapshot, rules, recognizer(ctx, env, signatures)), nil
}

// OfNode judges a node's own record, which is all that its kubelet may read.
func OfNode(ctx context.Context, env probes.Env, node *corev1.Node, now time.Time, signatures *evidence.Reader) []probes.Finding {
	snapshot := &cluster.Snapshot{Now: now, Nodes: cluster.Listed[corev1.Node]{Items: []corev1.Node{*node}}}
	return Analyze(snapshot, Rules{}, recognizer(ctx, env, signatures))
}

func inspect(ctx context.Context, env probes.Env, client *cluster.Client, rules Rules) (*cluster.Snapshot, map[string]error) {
	var others []cluster.Resource
	for _, rule := range rules {
		others = append(others, rule.Resource)
	}
	snapshot, failures := client.Snapshot(ctx, env.Values[key.OnlyNamespace], others)
	if snapshot.Namespace == "" && apierrors.IsForbidden(failures["pods"]) {
		if own, ownFailures := client.Snapshot(ctx, cluster.OwnNamespace(env), others); own.Pods.Known {
			// The other namespaces are still not checked.
			snapshot, ownFailures["pods -A"], failures = own, failures["pods"], ownFailures
		}
	}
	ctx, cancel := context.WithTimeout(ctx, secondRound)
	defer cancel()
	snapshot.Logs, snapshot.Certificates = map[cluster.Container]cluster.Log{}, map[cluster.Name][]byte{}
	var group errgroup.Group
	var mutex sync.Mutex
	group.SetLimit(readsAtOnce)
	logs, certificates := wanted(snapshot)
	for _, log := range logs {
		group.Go(func() error {
			text, err := client.Log(ctx, log.Pod.Namespace, log.Pod.Name, log.Name, log.previous)
			mutex.Lock()
			defer mutex.Unlock()
			if snapshot.Logs[log.Container] = (cluster.Log{Text: string(text)}); err != nil {
				snapshot.Logs[log.Container] = cluster.Log{Error: err.Error()}
			}
			return nil
		})
	}
	for i, secret := range certificates {
		group.Go(func() error {
			pem, err := []byte(nil), errTooMany
			if i < mostCertificates {
				pem, err = client.Certificate(ctx, secret)
			}
			mutex.Lock()
			defer mutex.Unlock()
			if snapshot.Certificates[secret] = pem; err != nil && !apierrors.IsNotFound(err) {
				failures["secrets (tls.crt)"] = err
			}
			return nil
		})
	}
	_ = group.Wait() // Each read keeps its own error.
	return snapshot, failures
}

var errTooMany = fmt.Errorf("more than %d", mostCertificates)

type wantedLog struct {
	cluster.Container
	previous bool
}

// wanted are one log for each container of a workload that fails, the cluster's own first, and the Ingresses' certificates.
func wanted(snapshot *cluster.Snapshot) (logs []wantedLog, certificates []cluster.Name) {
	a := &analysis{Snapshot: snapshot}
	seen := map[[3]string]bool{}
	for pod := range each(snapshot.Pods) {
		for _, c := range containersOf(pod) {
			stalls := c.status.State.Running != nil && !c.status.Ready && systemNamespace.MatchString(pod.Namespace)
			if same := [3]string{pod.Namespace, cmp.Or(pod.GenerateName, pod.Name), c.Name}; (a.loops(c) || stalls) && !finished(pod) && !seen[same] {
				seen[same], logs = true, append(logs, wantedLog{cluster.Container{Pod: nameOf(pod), Name: c.Name}, a.loops(c) && c.status.State.Terminated == nil})
			}
		}
	}
	slices.SortStableFunc(logs, func(a, b wantedLog) int {
		return layer(probes.Ref{Namespace: a.Pod.Namespace}) - layer(probes.Ref{Namespace: b.Pod.Namespace})
	})
	secrets := map[cluster.Name]bool{}
	for ingress := range each(snapshot.Ingresses) {
		for _, secret := range certificatesOf(ingress) {
			if !secrets[secret] {
				secrets[secret], certificates = true, append(certificates, secret)
			}
		}
	}
	return logs[:min(len(logs), mostLogs)], certificates
}

// recognizer reads each text once, since fifty pods say the same.
func recognizer(ctx context.Context, env probes.Env, signatures *evidence.Reader) Recognizer {
	known := map[string][]probes.Finding{}
	return func(lines ...string) []probes.Finding {
		text := strings.Join(lines, "\n") + "\n"
		if _, read := known[text]; !read {
			reader := signatures.Fresh()
			_ = reader.Read(ctx, "", strings.NewReader(text)) // Reading memory fails only when cancelled.
			failures := reader.Failures(env.Values)
			known[text] = slices.DeleteFunc(reader.Findings(env.Values), func(finding probes.Finding) bool { return !slices.Contains(failures, finding.Cause) })
		}
		return known[text]
	}
}

// account says what was looked at, and what was not.
func account(s *cluster.Snapshot, failures map[string]error, report *probes.Report) {
	if s.Namespace != "" {
		report.Check(probes.Skipped, msg.HealthOnlyNamespace(s.Namespace))
	}
	if s.Nodes.Known && !slices.ContainsFunc(s.Nodes.Items, func(node corev1.Node) bool { return !isReady(&node) }) {
		report.Check(probes.Pass, msg.TriageNodesReady(len(s.Nodes.Items)))
	}
	if s.Pods.Known {
		report.Check(probes.Pass, msg.HealthLookedAt(len(s.Pods.Items)))
	}
	var forbidden []string
	for _, kind := range slices.Sorted(maps.Keys(failures)) {
		if apierrors.IsForbidden(failures[kind]) {
			forbidden = append(forbidden, kind)
		} else {
			report.Check(probes.CouldNotCheck, msg.LogsUnread(failures[kind].Error(), kind))
		}
	}
	if forbidden != nil {
		report.Check(probes.CouldNotCheck, msg.HealthForbidden(strings.Join(forbidden, ", ")))
	}
	var unread []string
	for _, log := range s.Logs {
		if log.Error != "" {
			unread = append(unread, log.Error)
		}
	}
	if unread != nil {
		report.Check(probes.CouldNotCheck, msg.LogsPodsUnread(len(unread), slices.Min(unread)))
	}
}
