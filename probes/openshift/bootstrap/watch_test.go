package bootstrap

import (
	"crypto/x509"
	"io/fs"
	"net"
	"slices"
	"syscall"
	"testing"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster/clustertest"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/plan/plantest"
)

var now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// newView is a cluster whose bootstrap is up, and whose files last another hour.
func newView(t *testing.T) (*site, *view) {
	t.Helper()
	s := &site{Plan: plantest.New(t), values: content.Values{}, ignition: &ignition.File{Certificates: map[string][]*x509.Certificate{"a.crt": {{NotAfter: now.Add(time.Hour)}}}}}
	var err error
	if s.rules, err = content.Table[rules](clustertest.Catalogue(), "openshift/bootstrap.yaml"); err != nil {
		t.Fatal(err)
	}
	v := &view{now: now, balancer: &machine{}, bootstrap: &machine{Node: s.Nodes[0], ssh: open}}
	for _, node := range s.Nodes[1:] {
		v.masters = append(v.masters, &machine{Node: node, etcd: open})
	}
	return s, v
}

func TestWaitingIsNotBroken(t *testing.T) {
	const running = "ocp.bootstrap-running Host/192.0.2.20"
	crashes := func(v *view) {
		v.etcdLogs = map[*machine][]probes.Finding{v.masters[1]: {{Cause: cause.EtcdAlreadyBootstrapped}}}
	}
	for name, c := range map[string]struct {
		change  func(*view)
		overdue bool
		want    string
	}{
		"complete":                 {func(v *view) { v.complete, v.now = true, now.Add(48*time.Hour) }, false, "pass"},
		"pulling":                  {func(*view) {}, false, running},
		"overdue":                  {func(*view) {}, true, "ocp.bootstrap-stalled Host/192.0.2.20"},
		"expired":                  {func(v *view) { v.now = now.Add(time.Hour) }, false, "ocp.stale-install-dir File//srv/install"},
		"of another run":           {func(v *view) { v.masters[0].config = foreign }, false, "ocp.stale-install-dir File//srv/install"},
		"the API is not passed":    {func(v *view) { v.bootstrap.api = open }, false, "ocp.balancer-not-passing Host/192.0.2.7"},
		"the API is not ready":     {func(v *view) { v.bootstrap.api, v.balancer.api = open, unanswered }, false, running},
		"the config port, far off": {func(v *view) { v.bootstrap.config = open }, false, running},
		"no name":                  {func(v *view) { v.apiErr = &net.DNSError{} }, false, "ocp.dns-record-missing Host"},
		"a starting API":           {func(v *view) { v.apiErr = syscall.ECONNREFUSED }, false, running},
		"a refused pull":           {func(v *view) { v.log.findings = []probes.Finding{{Cause: cause.RegistryUnauthorized}} }, false, "registry.unauthorized"},
		"a routine error":          {func(v *view) { v.log.findings = []probes.Finding{{Cause: cause.NetRefused}} }, false, running},
		"a reinstalled master":     {crashes, false, "etcd.already-bootstrapped Node/m1.ocp4.example.test"},
		"and another is down":      {func(v *view) { crashes(v); v.masters[2].etcd = closed }, false, "ocp.etcd-repair-unsafe Node/m1.ocp4.example.test"},
	} {
		s, v := newView(t)
		c.change(v)
		report := &probes.Report{}
		s.conclude(v, slices.Concat(s.faults(v)), c.overdue, report)
		clustertest.Want(t, name, report, c.want)
		for _, finding := range report.Result().Findings {
			if _, has := finding.Values[key.ID{}]; has {
				t.Errorf("%s: a value has no key", name)
			}
		}
	}
}

func TestBootstrapLeavesTheBalancerOnlyOnceAMasterServes(t *testing.T) {
	for name, c := range map[string]struct {
		balanced, complete bool
		liveErr            error
		want, removable    string
	}{
		"too early":     {true, false, nil, "ocp.bootstrap-in-balancer File/" + BalancerFile, ""},
		"due":           {true, true, nil, "ocp.bootstrap-in-balancer File/" + BalancerFile, content.Yes},
		"done":          {false, true, nil, "pass", ""},
		"only the file": {false, true, fs.ErrPermission, "could-not-check", ""},
	} {
		s, v := newView(t)
		v.complete, v.masters[0].api = c.complete, open
		report := &probes.Report{}
		s.reportBalancer(v, c.balanced, nil, c.liveErr, report)
		if clustertest.Want(t, name, report, c.want); report.Result().Facts[key.BootstrapRemovable] != c.removable {
			t.Errorf("%s: got %v", name, report.Result().Facts)
		}
	}
}
