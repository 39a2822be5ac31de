package stage

import (
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine/machinetest"
	"heeler/probes/openshift/plan/plantest"
)

func TestThePlansKubeconfigYieldsToANamedOne(t *testing.T) {
	for named, want := range map[string]string{"": "/srv/install/auth/kubeconfig", "/mine": ""} {
		m, report := machinetest.New(map[string]string{"/srv/plan.yaml": plantest.Text()}), &probes.Report{}
		Open(t.Context(), probes.Env{Machine: m, Values: content.Values{key.Plan: "/srv/plan.yaml", key.Kubeconfig: named}}, report)
		if facts := report.Result().Facts; facts[key.Kubeconfig] != want || facts[key.PlannedNodes] != "m0=192.0.2.21,m1=192.0.2.22,m2=192.0.2.23" {
			t.Errorf("%q: got %v", named, facts)
		}
	}
}
