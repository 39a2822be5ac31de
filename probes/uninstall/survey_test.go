package uninstall

import (
	"errors"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/cluster/clustertest"
	"heeler/probes/namespace"
)

const (
	trace  = "CustomResourceDefinition.apiextensions.k8s.io clusters.management.cattle.io"
	system = "Namespace cattle-system"
)

// lab is a cluster as read. Every claim in it is bound.
type lab struct {
	objects []string
	answers content.Values
	// signs are Rancher's. conversion is a CRD that calls Rancher's webhook, and deadAPI one that is dead and calls a stranger.
	signs               []string
	conversion, deadAPI string
}

func (l lab) survey(t *testing.T) *Survey {
	t.Helper()
	s, err := newSurvey(probes.Env{Catalogue: clustertest.Catalogue(), Values: l.answers})
	if err != nil {
		t.Fatal(err)
	}
	s.scanned = &cluster.Inventory{}
	var records []corev1.Namespace
	var claims []namespace.Loss
	served := map[string]cluster.Kind{}
	for _, line := range l.objects {
		object := clustertest.Object(line)
		switch object.Kind {
		case "Namespace":
			record := corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: object.Name, UID: object.UID, Finalizers: object.Finalizers}}
			if object.Deleting {
				record.DeletionTimestamp = &metav1.Time{}
			}
			records = append(records, record)
			continue
		case "PersistentVolumeClaim":
			claims = append(claims, namespace.Loss{Object: object, Stake: namespace.NewStake("pvc", object.Name)})
		case "CustomResourceDefinition":
			if served[object.Name] = (cluster.Kind{Name: "Served"}); object.Name == l.conversion {
				s.callers = append(s.callers, namespace.Blocker{Kind: namespace.ConversionWebhook, Object: object, Stored: "v1",
					Service: &admissionv1.ServiceReference{Namespace: home, Name: "rancher-webhook"}})
			}
		case "APIService":
			s.callers = append(s.callers, namespace.Blocker{Kind: namespace.APIService, Object: object, Service: &admissionv1.ServiceReference{Namespace: "shop"}})
			s.scanned.DeadAPIs = map[schema.GroupVersion]error{{Group: l.deadAPI, Version: "v1"}: errors.New("503")}
		}
		s.scanned.Objects = append(s.scanned.Objects, object)
	}
	s.index(records, served)
	s.weighEvidence()
	s.settleStakes(claims, nil)
	var signs []namespace.Sign
	for _, line := range l.signs {
		object := clustertest.Object(line)
		sign := namespace.Sign{Ref: object.Ref(), UID: object.UID}
		if object.Kind != "Lease" {
			sign.Images = []string{"rancher/rancher"}
		}
		signs = append(signs, sign)
	}
	s.Running, s.strangers[s.rancher()] = s.sortSigns(s.rancher(), signs)
	s.decideKeepingNeeds()
	s.findPending()
	s.findMarks(false)
	return s
}

func TestWhatGoesAndWhatKeepsAnUninstallFromIt(t *testing.T) {
	const (
		leftovers = "uninstall.leftovers Namespace/cattle-system"
		kept      = "uninstall.kept Namespace/cattle-system"
		agent     = "Deployment.apps cattle-system/cattle-cluster-agent"
		elsewhere = "Deployment.apps shop/rancher"
		claim     = "PersistentVolumeClaim cattle-system/audit"
		record    = "Cluster.management.cattle.io c-abcde"
		both      = "cattle-system clusters.management.cattle.io"
		crd       = "clusters.management.cattle.io"
	)
	for name, c := range map[string]struct {
		lab
		want, goes string
	}{
		"no Rancher":           {lab{objects: []string{"Namespace shop"}}, "pass", ""},
		"a name without trace": {lab{objects: []string{system}}, "pass; pass", ""},
		"leftovers":            {lab{objects: []string{system, trace, "Namespace cattle-farm", "Secret cattle-system/tls"}}, leftovers, both + " tls"},
		"another's workload":   {lab{objects: []string{system, trace, "Deployment.apps cattle-system/shop"}}, leftovers + "; " + kept, crd},
		"another's finalizer": {lab{objects: []string{system, trace, "Secret cattle-system/a example.com/keep"}},
			leftovers + "; uninstall.held Namespace/cattle-system; " + kept, crd},
		"a claim":       {lab{objects: []string{system, trace, claim}}, leftovers + "; uninstall.holds-data Namespace/cattle-system; " + kept, crd},
		"a named claim": {lab{objects: []string{system, trace, claim}, answers: content.Values{key.AcceptLoss: "audit"}}, leftovers, both + " audit"},
		"a claim that is being deleted": {lab{objects: []string{trace, "Namespace shop deleting controller.cattle.io/x", "PersistentVolumeClaim shop/db"}},
			"uninstall.pending-data Namespace/cattle-system; " + leftovers + "; namespace.other-stuck", crd},
		"a stuck namespace": {lab{objects: []string{system + " deleting"}}, "uninstall.stuck-namespace Namespace/cattle-system", ""},
		"Harvester":         {lab{objects: []string{"Namespace harvester-system"}}, "uninstall.harvester Namespace/harvester-system", ""},
		"a cluster":         {lab{objects: []string{trace, record}}, "uninstall.downstream-clusters Namespace/cattle-system; " + leftovers, crd + " c-abcde"},
		"a named cluster":   {lab{objects: []string{trace, record}, answers: content.Values{key.AcceptLoss: "c-abcde"}}, leftovers, crd + " c-abcde"},
		"a live agent": {lab{objects: []string{system, agent}, signs: []string{agent}},
			"uninstall.still-managed Deployment/cattle-cluster-agent; " + leftovers, "cattle-system cattle-cluster-agent"},
		"Rancher elsewhere": {lab{objects: []string{trace, "Namespace shop", elsewhere}, signs: []string{elsewhere}}, "uninstall.runs-elsewhere Deployment/rancher; " + leftovers, crd},
		"a dead API": {lab{objects: []string{trace, "APIService.apiregistration.k8s.io v1.example.com"}, deadAPI: "example.com"},
			"uninstall.blind-spot Namespace/cattle-system; " + leftovers, crd},
		"dead metrics": {lab{objects: []string{trace, "APIService.apiregistration.k8s.io v1.metrics.k8s.io"}, deadAPI: "metrics.k8s.io"}, leftovers, crd},
		"a user's object behind Rancher's conversion": {lab{objects: []string{"Namespace shop", "Gadget.example.com shop/one", "CustomResourceDefinition.apiextensions.k8s.io gadgets.example.com"},
			conversion: "gadgets.example.com"}, kept + "; uninstall.dead-conversion Namespace/cattle-system", ""},
	} {
		s, report := c.survey(t), &probes.Report{}
		s.reportInventory(clustertest.Catalogue(), nil, report)
		clustertest.Want(t, name, report, c.want)
		var goes []string
		for _, item := range s.all() {
			if item.Goes {
				goes = append(goes, item.Name)
			}
		}
		if strings.Join(goes, " ") != c.goes {
			t.Errorf("%s: %v go, want %s", name, goes, c.goes)
		}
	}
}

func TestWhatKindOfClusterItIs(t *testing.T) {
	const server = "Deployment.apps cattle-system/rancher"
	for name, c := range map[string]struct {
		lab
		want string
	}{
		"no Rancher":         {lab{objects: []string{"Namespace shop"}}, "pass"},
		"only Rancher":       {lab{objects: []string{system, server}}, "uninstall.rebuild-is-simpler Namespace/cattle-system"},
		"Rancher and a shop": {lab{objects: []string{system, server, "Namespace shop"}, signs: []string{server}}, "pass; warn; pass; pass"},
		"Rancher in Docker":  {lab{objects: []string{trace}, signs: []string{"Lease kube-system/cattle-controllers"}}, "uninstall.lease-only Lease/cattle-controllers"},
	} {
		report := &probes.Report{}
		c.survey(t).reportLocation("v1.30.0", report)
		clustertest.Want(t, name, report, c.want)
	}
}
