package planning

import (
	"strings"
	"testing"

	"heeler/probes"
	"heeler/probes/cluster/clustertest"
	"heeler/probes/openshift/installconfig"
	"heeler/probes/openshift/plan/plantest"
)

func TestEachMistakeInAPlanIsAboutItsFile(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{"ocp4", "ocp4", ""},
		{", gateway: 192.0.2.1", "", "ocp.no-gateway"},
		{"m2, role: master", "m2, role: worker", "ocp.cluster-shape"},
		{"gateway:", "services: 192.0.0.0/16, gateway:", "net.cidr-overlap"},
		{"gateway:", "pods: 10.128.0.0/22, gateway:", "ocp.pod-range-small"},
		{"gateway:", "type: OpenShiftSDN, gateway:", "ocp.network-type"},
		{"nodes:", "file-server: {url: 'http://192.0.2.7'}\nnodes:", "ocp.plan-invalid"},
		{"name: m0,", "name: m0, memory-gb: 4,", "node.too-small"},
	} {
		// The plan gives no sizes.
		report, want := &probes.Report{}, "could-not-check"
		if c.want != "" {
			want = c.want + " File//srv/plan.yaml"
		}
		analyze(clustertest.Catalogue(), plantest.New(t, c.old, c.now), installconfig.Inputs{}, report)
		clustertest.Want(t, c.now, report, want)
	}
}

func TestRunsOfAddresses(t *testing.T) {
	for span, want := range map[string]string{
		"192.0.2.5": "192.0.2.5", "192.0.2.5-6": "192.0.2.5 192.0.2.6", "192.0.2.5-192.0.2.6": "192.0.2.5 192.0.2.6", "192.0.2.5-4": "", "192.0.2.5-256": "", "::1": "",
	} {
		if got := strings.Join(spread(span), " "); got != want {
			t.Errorf("%s: got %q", span, got)
		}
	}
}
