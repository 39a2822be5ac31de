package namespace

import (
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/cluster/clustertest"
)

const (
	ranchers = "controller.cattle.io/x"
	theirs   = "example.com/keep"
)

var now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// terminating is the namespace shop with these contents, as read.
func terminating(contents ...string) *State {
	s := &State{Name: "shop", Policy: Policy{Owners: clustertest.Catalogue().Owners}, lives: map[*content.Controller]life{},
		Contents: &cluster.Inventory{}, Fallout: Fallout{Searched: &cluster.Inventory{}},
		Record: &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop", DeletionTimestamp: &metav1.Time{Time: now}},
			Spec: corev1.NamespaceSpec{Finalizers: []corev1.FinalizerName{corev1.FinalizerKubernetes}}}}
	for _, line := range contents {
		s.Contents.Objects = append(s.Contents.Objects, clustertest.Object(line))
	}
	return s
}

func (s *State) diagnosed(extras Extras) *probes.Report {
	var bound []Loss
	for _, object := range s.Contents.Objects {
		if object.Resource == claims {
			bound = append(bound, Loss{Object: object, Stake: NewStake("pvc", object.Name), VolumeName: "disk"})
		}
	}
	s.Phase = s.phase()
	s.judgeLosses(bound)
	s.judgeHolds(func(owner *content.Controller) life { return s.lives[owner] })
	report := &probes.Report{}
	s.Analyze(extras, now, report)
	return report
}

func TestWhatHoldsANamespaceAndWhetherItMayGo(t *testing.T) {
	const held, claim, downstream = "Secret shop/a deleting ", "PersistentVolumeClaim shop/db", "Cluster.provisioning.cattle.io shop/db"
	runs := func(s *State) {
		s.lives[s.rancher()] = life{signs: []Sign{{Ref: probes.Ref{Kind: "Pod", Name: "rancher-x"}}, {Ref: probes.Ref{Kind: "Deployment", Name: "rancher"}}}}
	}
	pod := func(name, node string, dead bool) Pod {
		return Pod{Object: clustertest.Object("Pod shop/" + name), Node: node, NodeDead: dead, Overdue: !dead}
	}
	first, second := clustertest.Object("ValidatingWebhookConfiguration a"), clustertest.Object("ValidatingWebhookConfiguration b")
	for name, c := range map[string]struct {
		state    *State
		change   func(*State)
		want     string
		releases bool
	}{
		"gone":                {terminating(), func(s *State) { s.Record = nil }, "pass", false},
		"orphans":             {terminating("Secret shop/a"), func(s *State) { s.Record = nil }, "namespace.orphans Namespace/shop", true},
		"a stand-in in use":   {terminating("Secret shop/a"), func(s *State) { s.Record.DeletionTimestamp = nil }, "namespace.active Namespace/shop", false},
		"nothing holds it":    {terminating("Secret shop/a deleting"), nil, "namespace.still-deleting Namespace/shop", true},
		"Rancher's finalizer": {terminating(held + ranchers), nil, "namespace.content-finalizers Namespace/shop", true},
		"another's finalizer": {terminating(held + theirs), nil, "namespace.content-finalizers Namespace/shop", false},
		"a named finalizer":   {terminating(held + theirs), func(s *State) { s.Override = []string{theirs} }, "namespace.content-finalizers Namespace/shop", true},
		"Rancher runs":        {terminating(held + ranchers), runs, "namespace.owner-running Deployment/rancher; namespace.content-finalizers Namespace/shop", false},
		"Rancher is unseen": {terminating(held + ranchers), func(s *State) { s.lives[s.rancher()] = life{err: apierrors.NewUnauthorized("")} },
			"cluster.unauthorized Host; namespace.content-finalizers Namespace/shop", false},
		"in the metadata": {terminating(), func(s *State) { s.Record.Finalizers = []string{ranchers} }, "namespace.metadata-finalizer Namespace/shop", true},
		"in the spec":     {terminating(), func(s *State) { s.Record.Spec.Finalizers[0] = theirs }, "namespace.spec-finalizer Namespace/shop", false},
		"forced before":   {terminating("Secret shop/a"), func(s *State) { s.Record.Spec.Finalizers = nil }, "namespace.sweep-disabled Namespace/shop", true},
		"a claim":         {terminating(claim), nil, "namespace.bound-claims Namespace/shop", false},
		"a named claim":   {terminating(claim), func(s *State) { s.AcceptLoss = []string{"db"} }, "namespace.bound-claims? Namespace/shop", true},
		"a cluster":       {terminating(downstream), nil, "namespace.downstream-clusters Namespace/shop", false},
		"a named cluster whose Rancher runs": {terminating(downstream), func(s *State) { s.AcceptLoss = []string{"db"}; runs(s) },
			"namespace.downstream-clusters? Namespace/shop; namespace.owner-running Deployment/rancher", false},
		"one name for two": {terminating(claim, downstream), func(s *State) { s.AcceptLoss = []string{"db"} },
			"namespace.ambiguous-name; namespace.bound-claims Namespace/shop; namespace.downstream-clusters Namespace/shop", false},
		"pods on three nodes": {terminating("Pod shop/d deleting"), func(s *State) {
			s.Pods = []Pod{pod("a", "n1", true), pod("b", "n2", true), pod("c", "n1", true), pod("d", "n3", false)}
		}, "namespace.pods-on-dead-node Node/n1; namespace.pods-on-dead-node Node/n2; namespace.pods-not-stopping Node/n3", false},
		"three webhooks in two configurations": {terminating(), func(s *State) {
			s.Blockers = []Blocker{{Object: first, Verdict: Abandoned}, {Object: first, Verdict: Abandoned}, {Object: second, Verdict: Foreign}}
		}, "webhook.unreachable ValidatingWebhookConfiguration/a; webhook.unreachable ValidatingWebhookConfiguration/b", false},
		"a harmless dead API": {terminating(), func(s *State) {
			s.Blockers = []Blocker{{Kind: APIService, Object: clustertest.Object("APIService v1.x"), Verdict: Abandoned, Harmless: true}}
		}, "namespace.apiservice-unavailable? APIService/v1.x", true},
		"a kind that cannot be listed": {terminating(), func(s *State) {
			s.Contents.Unlisted = map[schema.GroupResource]error{{Resource: "secrets"}: apierrors.NewForbidden(schema.GroupResource{}, "", fs.ErrPermission)}
		}, "cluster.forbidden Host; namespace.still-deleting Namespace/shop", false},
	} {
		if c.change != nil {
			c.change(c.state)
		}
		if clustertest.Want(t, name, c.state.diagnosed(Extras{}), c.want); c.state.Work().Release != c.releases {
			t.Errorf("%s: want the release to be %t", name, c.releases)
		}
	}
}

func TestAnActiveNamespaceWarnsOfItsAgentAndOfOthers(t *testing.T) {
	s, stuck := terminating("Secret shop/a"), terminating().Record
	s.Record.DeletionTimestamp, stuck.Name = nil, "lab"
	report := s.diagnosed(Extras{[]corev1.Namespace{*s.Record, *stuck}, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: "agent"}}})
	clustertest.Want(t, "active", report, "namespace.active Namespace/shop; namespace.holds-agent Deployment/agent; namespace.other-stuck")
	if got := report.Result().Findings[2].Affects; !slices.Equal(got, []probes.Ref{Ref("lab")}) {
		t.Errorf("got %v", got)
	}
}

func TestThousandsOfHeldObjectsAreOneFinding(t *testing.T) {
	var lines []string
	for i := range 3000 {
		lines = append(lines, fmt.Sprint("Secret shop/s", i, " deleting ", ranchers))
	}
	found := terminating(lines...).diagnosed(Extras{}).Result().Findings
	if len(found) != 1 || found[0].Count != 3000 || len(found[0].Affects) != probes.MaxEvidence {
		t.Errorf("got %d findings, the first affecting %d", len(found), len(found[0].Affects))
	}
}

func TestWhichWebhooksCanRefuseARemoval(t *testing.T) {
	s := terminating("Secret shop/a " + ranchers)
	s.diagnosed(Extras{})
	for _, c := range []struct {
		operation admissionv1.OperationType
		resource  string
		policy    admissionv1.FailurePolicyType
		want      bool
	}{
		{admissionv1.Delete, "secrets", admissionv1.Fail, true},
		{admissionv1.Update, "*", admissionv1.Fail, true},
		{admissionv1.Update, "namespaces/finalize", admissionv1.Fail, true},
		{admissionv1.Update, "namespaces", admissionv1.Fail, false},
		{admissionv1.Create, "secrets", admissionv1.Fail, false},
		{admissionv1.Delete, "secrets", admissionv1.Ignore, false},
	} {
		webhook := admissionv1.ValidatingWebhook{FailurePolicy: &c.policy, Rules: []admissionv1.RuleWithOperations{
			{Operations: []admissionv1.OperationType{c.operation}, Rule: admissionv1.Rule{APIGroups: []string{""}, Resources: []string{c.resource}}}}}
		if s.canRefuse(webhook, s.writes()) != c.want {
			t.Errorf("%+v is misjudged", c)
		}
	}
}

func TestALeaseIsHeldUntilItRunsOut(t *testing.T) {
	for _, c := range []struct {
		holder string
		age    time.Duration
		want   bool
	}{{"rancher-x", 45 * time.Second, true}, {"rancher-x", 46 * time.Second, false}, {"", 0, false}} {
		if isHeld(coordinationv1.LeaseSpec{HolderIdentity: &c.holder, RenewTime: &metav1.MicroTime{Time: now.Add(-c.age)}}, now) != c.want {
			t.Errorf("%+v is misjudged", c)
		}
	}
}
