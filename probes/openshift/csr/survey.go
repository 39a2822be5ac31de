package csr

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// A kubelet asks for its serving certificate at once and keeps asking, and approved requests are
// deleted after an hour. So a Node of this age with no such request has its certificate.
const settledAge = 15 * time.Minute

// Survey is one reading of the requests and the nodes.
type Survey struct {
	// Resource is the version of the API that the cluster serves.
	Resource schema.GroupVersionResource

	roster    roster
	rejoining []string
	nodes     []corev1.Node
	byMachine map[*machine]*corev1.Node
	verdicts  []Verdict
	now       time.Time
}

// Inspect reads and judges, or says what kept it from that.
func Inspect(ctx context.Context, env probes.Env) (*Survey, *probes.Finding) {
	planned, faults := readRoster(env.Values)
	if faults != nil {
		return nil, &probes.Finding{Cause: cause.OCPNodeListInvalid, Evidence: faults}
	}
	s := &Survey{roster: planned, rejoining: env.Names(key.Rejoin)}
	if err := s.read(ctx, env); err != nil {
		return nil, new(cluster.Trouble(env, err))
	}
	return s, nil
}

func (s *Survey) read(ctx context.Context, env probes.Env) error {
	client, err := cluster.Open(env)
	if err != nil {
		return err
	}
	var requests []Request
	if s.Resource, requests, err = listRequests(ctx, client); err != nil {
		return err
	}
	if s.nodes, err = cluster.List[corev1.Node](ctx, client, corev1.SchemeGroupVersion.WithResource("nodes"), "", metav1.ListOptions{}); err != nil {
		return err
	}
	s.analyze(requests, client.Now())
	return nil
}

func (s *Survey) analyze(requests []Request, now time.Time) {
	s.now, s.byMachine = now, map[*machine]*corev1.Node{}
	for i, node := range s.nodes {
		if m := s.roster.find(node.Name); m != nil {
			s.byMachine[m] = &s.nodes[i]
		}
	}
	for _, request := range requests {
		s.verdicts = append(s.verdicts, s.judge(request))
	}
	s.refuseRivals()
}

func (s *Survey) nodeOf(m *machine) *corev1.Node { return s.byMachine[m] }

func (s *Survey) where(matches func(Verdict) bool) []Verdict {
	return slices.DeleteFunc(slices.Clone(s.verdicts), func(v Verdict) bool { return !matches(v) })
}

// Approvable are the pending requests that pass every check.
func (s *Survey) Approvable() []Verdict {
	return s.where(func(v Verdict) bool { return v.pending() && v.passes() })
}

// Serves reports a request of the second wave.
func (v Verdict) Serves() bool { return v.wave == serving }

// progress is how far one machine has come with one wave.
type progress int

const (
	notAsked progress = iota
	refused
	asked
	granted
)

func (s *Survey) progress(m *machine, w wave) progress {
	node, reached, since := s.nodeOf(m), notAsked, s.lastJoin(m)
	for _, v := range s.verdicts {
		switch {
		case v.machine != m || v.wave != w:
		case v.pending() && v.passes():
			return asked
		case v.pending():
			reached = max(reached, refused)
		case v.approved() && (w == joining || !v.CreationTimestamp.Time.Before(since)):
			reached = granted
		}
	}
	if node != nil && (w == joining || reached == notAsked && s.now.Sub(node.CreationTimestamp.Time) > settledAge && s.now.Sub(since) > settledAge) {
		return granted
	}
	return reached
}

// lastJoin is when a machine last asked to join and was let in. A reinstall voids the serving certificate from before.
func (s *Survey) lastJoin(m *machine) time.Time {
	var last time.Time
	for _, v := range s.verdicts {
		if v.machine == m && v.wave == joining && v.approved() && v.Spec.Username == bootstrapper && v.CreationTimestamp.After(last) {
			last = v.CreationTimestamp.Time
		}
	}
	return last
}

// awaited are the machines that still have a wave to come.
func (s *Survey) awaited() []probes.Evidence {
	var late []probes.Evidence
	for _, m := range s.roster.machines {
		switch {
		case s.progress(m, serving) == granted:
		case s.progress(m, joining) == granted:
			late = append(late, probes.Evidence{Subject: m.name, Note: msg.CSRSecondAwaited})
		default:
			late = append(late, probes.Evidence{Subject: m.name, Note: msg.CSRFirstAwaited})
		}
	}
	return late
}
