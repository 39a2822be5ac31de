package rancher

import (
	"strings"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/rancher"
	"heeler/wizard/internal/change"
)

func TestHelmIsAimedAtTheRunsCluster(t *testing.T) {
	d := &draft{env: probes.Env{Values: content.Values{key.Kubeconfig: "/k.yaml", key.Context: "prod", key.HelmProgram: "/opt/helm"}}}
	const want = "KUBECONFIG=/k.yaml /opt/helm upgrade --install rancher r.tgz --kube-context prod --namespace cattle-system --create-namespace --values v.yaml"
	if got := d.helm("rancher", rancher.Namespace, rancher.Chart{Arguments: []string{"r.tgz"}}, "v.yaml").Command; !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestOnlyAChangeThatStrandsAgentsIsConfirmedByName(t *testing.T) {
	for want, changes := range map[string][]probes.Evidence{"": nil, confirmation: {{Subject: "hostname"}}} {
		d := &draft{Plan: &change.Plan{}}
		if d.warnOfStranding(changes); d.Confirm != want {
			t.Errorf("%v: got %q", changes, d.Confirm)
		}
	}
}
