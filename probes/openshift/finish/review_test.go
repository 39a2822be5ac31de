package finish

import (
	"encoding/json"
	"fmt"
	"slices"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster/clustertest"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/plan/plantest"
)

func decoded[T any](t *testing.T, text string) (value *T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func operatorThatIs(t *testing.T, name, state string) operator {
	return *decoded[operator](t, fmt.Sprintf(`{"metadata": {"name": %q}, "status": {"history": [{"state": "Completed"}], "conditions": [{"type": %q, "status": "True"}]}}`, name, state))
}

func TestEachBrokenOperatorHasItsFinding(t *testing.T) {
	console, dns, starting := operatorThatIs(t, "console", "Degraded"), operatorThatIs(t, "dns", "Degraded"), operatorThatIs(t, "etcd", "Progressing")
	for name, c := range map[string]struct {
		version   string
		unsettled []operator
		want      string
	}{
		"installed":        {"Available", nil, "pass"},
		"starting":         {"Progressing", []operator{starting}, "ocp.operators-starting ClusterVersion/version"},
		"two are broken":   {"Failing", []operator{console, dns, starting}, "ocp.operators-degraded ClusterOperator/console; ocp.operators-degraded ClusterOperator/dns"},
		"only the version": {"Failing", nil, "ocp.operators-degraded ClusterVersion/version"},
	} {
		report := &probes.Report{}
		(&install{new(operatorThatIs(t, "version", c.version)), 3, c.unsettled}).report(nil, report)
		clustertest.Want(t, name, report, c.want)
	}
}

func TestACauseExplainsOnlyTheOperatorsThatItAffects(t *testing.T) {
	i := &install{new(operatorThatIs(t, "version", "Failing")), 3, []operator{operatorThatIs(t, "console", "Degraded"), operatorThatIs(t, "image-registry", "Degraded")}}
	report := &probes.Report{}
	i.report([]probes.Finding{{Cause: cause.OCPDNSRecordMissing, Evidence: []probes.Evidence{{Subject: "console"}}}}, report)
	reportRegistry(&Registry{}, nil, report)
	found := report.Result().Findings
	dns, console, registry, storage := found[0], found[1].Object, found[2].Object, found[3]
	if !slices.Equal(dns.Affects, []probes.Ref{console}) || dns.Object.Related(registry, "") || !slices.Equal(storage.Affects, []probes.Ref{registry}) || storage.Object.Related(console, "") {
		t.Errorf("got %+v", found)
	}
}

func TestTheRegistrysStorage(t *testing.T) {
	const missing, unbound = "ocp.registry-storage-missing", "ocp.registry-claim-unbound PersistentVolumeClaim/" + DefaultClaim
	for _, c := range []struct{ state, storage, claim, want string }{
		{"Managed", `"s3": {}`, "null", "pass"},
		{"Managed", `"pvc": {}`, `{"status": {"phase": "Bound"}}`, "pass"},
		{"Managed", `"pvc": {}`, `{"status": {"phase": "Pending"}}`, unbound},
		{"Managed", `"pvc": {}`, "null", unbound},
		{"Managed", "", "null", missing + " Config/cluster"},
		{"Removed", "", "null", missing + "? Config/cluster"},
		{"Removed", `"s3": {}`, "null", missing + "? Config/cluster"},
		{"Managed", `"emptyDir": {}`, "null", missing + "? Config/cluster"},
	} {
		report := &probes.Report{}
		reportRegistry(decoded[Registry](t, fmt.Sprintf(`{"spec": {"managementState": %q, "storage": {%s}}}`, c.state, c.storage)), decoded[corev1.PersistentVolumeClaim](t, c.claim), report)
		clustertest.Want(t, fmt.Sprint(c), report, c.want)
	}
}

func TestWhoCanRunTheCluster(t *testing.T) {
	files := []PasswordFile{{Text: "alice:hash\n"}}
	for name, c := range map[string]struct {
		logins Logins
		want   string
	}{
		"only kubeadmin":   {Logins{}, "ocp.no-admin OAuth/cluster"},
		"an administrator": {Logins{[]string{"local"}, files, []string{"alice"}}, "pass"},
		"without a login":  {Logins{[]string{"local"}, files, []string{"bob"}}, "ocp.no-admin OAuth/cluster"},
		"another provider": {Logins{Providers: []string{"ldap"}}, "skipped"},
	} {
		report := &probes.Report{}
		c.logins.report("", "", report)
		clustertest.Want(t, name, report, c.want)
	}
	for _, c := range [][4]string{{"alice", "long-enough", "long-enough", ""}, {"kubeadmin", "long-enough", "", "ocp.admin-unusable"},
		{"alice", "tiny", "", "ocp.admin-unusable"}, {"alice", "long-enough", "other", "ocp.admin-unusable"}} {
		report := &probes.Report{}
		Password(t.Context(), probes.Env{Values: content.Values{key.Admin: c[0], key.AdminPassword: c[1], key.AdminPasswordAgain: c[2]}}, report)
		clustertest.Want(t, fmt.Sprint(c), report, c[3])
	}
}

func TestWhetherBootstrapsFileIsStillServed(t *testing.T) {
	const served = "ocp.bootstrap-ign-served File//var/www/html/bootstrap.ign"
	refused := ignition.Refusal("404 Not Found")
	for name, c := range map[string]struct {
		exposure
		want string
	}{
		"withdrawn":        {exposure{refused, syscall.ENOENT, true}, "pass"},
		"served":           {exposure{nil, nil, true}, served},
		"served elsewhere": {exposure{nil, syscall.ENOENT, true}, served},
		"still needed":     {exposure{nil, nil, false}, "warn"},
		"no server":        {exposure{syscall.ECONNREFUSED, syscall.ENOENT, true}, "could-not-check"},
		"a closed folder":  {exposure{refused, syscall.EACCES, true}, "could-not-check"},
	} {
		report := &probes.Report{}
		c.report(plantest.New(t), report)
		clustertest.Want(t, name, report, c.want)
	}
}
