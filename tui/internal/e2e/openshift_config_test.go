package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab/standin"
)

// newPlanner has a plan in the usual place, what it names, and an installer of its version.
func newPlanner(t *testing.T, version, more string) *user {
	u := newUser(t).onMachine(nil)
	u.write("openshift/plan.yaml", prepPlan(version, more))
	u.write("openshift/key.pub", prepKey)
	u.write("openshift/pull-secret.json", prepSecret)
	u.hasProgram("openshift-install", fmt.Sprintf(prepInstaller, version))
	return u
}

func prepRead(u *user, name string) string {
	u.t.Helper()
	text, err := os.ReadFile(filepath.Join(u.home, "openshift", name))
	must(u.t, err)
	return string(text)
}

// prepOldState is the hidden file of a run whose one-day certificate has that long to live.
func prepOldState(t testing.TB, left time.Duration) string {
	signer := standin.NewCA(t, "kubelet-signer", standin.ValidFor(left-24*time.Hour, left))
	return fmt.Sprintf(`{"*bootstrap.Bootstrap": {}, "*tls.KubeletCSRSignerCertKey": {"CertRaw": %q}}`, base64.StdEncoding.EncodeToString([]byte(signer.PEM())))
}

const prepScheduler = "install/manifests/cluster-scheduler-02-config.yml"

func TestOpenShiftConfigIsWrittenKeptAndConsumed(t *testing.T) {
	t.Parallel()
	for version, fields := range map[string][]string{
		"4.3.0":   {"machineCIDR: 192.0.2.0/24", "imageContentSources:", "networkType: OpenShiftSDN"},
		"4.16.20": {"machineNetwork:\n  - cidr: 192.0.2.0/24", "imageDigestSources:", "networkType: OVNKubernetes"},
	} {
		u := newPlanner(t, version, "mirror: {registry: 'registry.example.test:5000', ca: ca.pem}\nproxy: {https: 'http://me:pr0xy-pass@192.0.2.30:8001'}")
		withKey, err := os.ReadFile(standin.SelfSigned(t, "registry.example.test").File())
		must(t, err)
		u.write("openshift/ca.pem", strings.ReplaceAll(string(withKey), "\n", "\r\n  "))
		u.json(0, "run", "openshift-config", "--dry-run").neverSays(prepLogin, "pr0xy-pass")
		u.json(0, "run", "openshift-config", "--yes").open().says("the installer took agrees with the plan", "mastersSchedulable is false").neverSays(prepLogin, "pr0xy-pass")

		kept := prepRead(u, "install-config.yaml")
		prepHas(t, kept, append(fields, `noProxy: ".ocp4.example.test,192.0.2.0/24,registry.example.test"`, "  -----BEGIN CERTIFICATE-----\n", prepKey, prepLogin)...)
		if info, _ := os.Stat(filepath.Join(u.home, "openshift/install-config.yaml")); info.Mode().Perm() != 0o600 || strings.Contains(kept, "PRIVATE") {
			t.Errorf("the copy has mode %v:\n%s", info.Mode(), kept)
		}
		prepHas(t, prepRead(u, prepScheduler), "spec:\n  mastersSchedulable: false\n  policy:\n    name: \"\"\n")
		u.json(0, "explain", "openshift/install-config.yaml").open()
		if again := u.json(0, "run", "openshift-config", "--yes"); len(again.Changes) > 0 {
			t.Errorf("a second run changed something:\n%s", again.stdout)
		}

		// The plan moves on, and the manifests do not.
		u.write("openshift/plan.yaml", strings.ReplaceAll(prepRead(u, "plan.yaml"), "192.0.2.", "198.51.100."))
		u.json(1, "run", "openshift-config", "--yes").open("ocp.machine-network-wrong").says("needs a clean folder")
	}
}

func TestOpenShiftConfigKeepsMastersSchedulableWithoutWorkers(t *testing.T) {
	t.Parallel()
	u := newPlanner(t, "4.16.20", "")
	compact, _, _ := strings.Cut(prepRead(u, "plan.yaml"), "  - {name: worker0")
	u.write("openshift/plan.yaml", compact)
	u.json(0, "run", "openshift-config", "--yes").open().says("mastersSchedulable is true")
	u.write("openshift/"+prepScheduler, "kind: Scheduler # mine\nspec: {}\n")
	u.json(0, "run", "openshift-config", "--yes").open()
	prepHas(t, prepRead(u, prepScheduler), "# mine", "mastersSchedulable: true")
}

func TestOpenShiftConfigFindsHiddenState(t *testing.T) {
	t.Parallel()
	const state = "openshift/install/.openshift_install_state.json"
	for name, files := range map[string]map[string]string{
		"after rm dir/*":            {state: prepOldState(t, 20*time.Hour)},
		"new manifests, old state":  {state: prepOldState(t, -time.Hour), "openshift/" + prepScheduler: "kind: Scheduler"},
		"damaged":                   {state: `{"*tls.Root`},
		"only the login is left":    {"openshift/install/auth/kubeconfig": "the only way in"},
		"new file beside old .igns": {"openshift/install/master.ign": "{}", "openshift/install/install-config.yaml": ""},
	} {
		u := newPlanner(t, "4.3.0", "")
		for path, text := range files {
			u.write(path, text)
		}
		u.json(1, "run", "openshift-config").open("ocp.stale-install-dir").says("install.old-1")
		u.json(anyVerdict, "run", "openshift-config", "--yes")
		for path, text := range files {
			if kept := prepRead(u, "install.old-1/"+strings.TrimPrefix(path, "openshift/install/")); kept != text {
				t.Errorf("%s: %s became %q", name, path, kept)
			}
		}
		if now, _ := os.ReadFile(filepath.Join(u.home, state)); strings.Contains(string(now), "tls") {
			t.Errorf("%s: the old state is still in use", name)
		}
	}

	// A day later, these are a running cluster's files.
	u := newPlanner(t, "4.3.0", "")
	u.write(state, prepOldState(t, -time.Hour))
	u.write("openshift/install/master.ign", "{}")
	if run := u.json(0, "run", "openshift-config", "--yes").open("ocp.stale-install-dir").says("has been installed"); len(run.Changes) > 0 {
		t.Errorf("the folder was touched:\n%s", run.stdout)
	}
}

func TestOpenShiftConfigNeedsItsInputs(t *testing.T) {
	t.Parallel()
	u := newPlanner(t, "4.16.20", "")
	u.write("openshift/key.pub", "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAA\n-----END OPENSSH PRIVATE KEY-----\n")
	u.write("openshift/pull-secret.json", prepSecret[:40])
	u.json(1, "run", "openshift-config", "--yes").open("ocp.ssh-key-unusable", "ocp.pull-secret-invalid").says("the private key", `"line": 1`, "download it again").neverSays("b3BlbnNz")

	u.write("openshift/key.pub", "\ufeff"+prepKey+"\r\n\r\n")
	u.write("openshift/pull-secret.json", "\ufeff"+strings.ReplaceAll(prepSecret, ", ", ",\r\n"))
	u.hasProgram("openshift-install", fmt.Sprintf(prepInstaller, "4.16.2"))
	u.json(1, "run", "openshift-config", "--yes").open("ocp.installer-version")
	u.hasProgram("openshift-install", `[ $1 = version ] || { rm "$4/install-config.yaml"; echo "FATAL no room"; exit 1; }`)
	u.json(1, "run", "openshift-config", "--yes").open("heeler.change-failed").says("FATAL no room")
	prepHas(t, prepRead(u, "install-config.yaml"), prepKey+"'\n")
	must(t, os.Remove(filepath.Join(u.home, "bin/openshift-install")))
	u.env = append(u.env, "PATH=/nowhere")
	u.json(1, "run", "openshift-config", "--yes").open("ocp.installer-absent")
}

func TestOpenShiftPlanFromAnswers(t *testing.T) {
	t.Parallel()
	u := newUser(t).onMachine(nil)
	answers := func(more ...string) []string {
		arguments := []string{"run", "openshift-plan", "--yes"}
		for _, answer := range append([]string{"version=4.16.20", "domain=example.test", "helper=172.30.7.7", "machine-network=172.30.7.0/24", "gateway=172.30.7.1",
			"bootstrap=172.30.7.20", "masters=１７２.30.7.21-23", "workers=big=172.30.7.31，172.30.7.32", "master-size=4/8/120", "worker-size=2,8G,100G"}, more...) {
			arguments = append(arguments, "--set", answer)
		}
		return arguments
	}
	u.json(2, answers("masters=10.128.0.1-3")...).open("ocp.plan-invalid").says("10.128.0.1 is outside")
	u.json(2, answers("masters=172.30.7.23-21")...).open("ocp.plan-invalid").says("counts up")
	u.json(2, answers("macs=52:54:00:00:00:01")...).open("ocp.plan-invalid").says("1 given for 6 machines")
	u.json(2, answers("proxy=a b\nname: other")...).open("ocp.plan-invalid")

	small := u.json(0, answers()...).open("node.too-small", "ocp.pull-secret-absent").finding("node.too-small")
	if small.Count != 4 {
		t.Errorf("bootstrap and three masters are too small, not %+v", small.Evidence)
	}
	u.json(0, answers()...).neverSays("do not change it")
	u.json(0, answers("version=4.17.1")...).says("these answers do not change it: version")
	// The usual service range is this site's real network.
	written := prepRead(u, "plan.yaml")
	prepHas(t, written, "services: 172.29.0.0/16", `"master2", role: master, address: 172.30.7.23`, `"big", role: worker`, `"worker1", role: worker`)
	prepHas(t, prepRead(u, "../.ssh/id_ed25519.pub"), "ssh-ed25519 ")

	u.write("openshift/pull-secret.json", prepSecret)
	written = strings.ReplaceAll(written, "memory-gb: 8", "memory-gb: 16")
	for _, c := range [][3]string{
		{"pods: 10.128.0.0/14", "pods: 172.28.0.0/14", "net.cidr-overlap"},
		{"pods: 10.128.0.0/14", "pods: 100.64.0.0/14", "net.cidr-overlap"},
		{"pods: 10.128.0.0/14", "pods: 10.128.0.0/22", "ocp.pod-range-small"},
		{"network:", "network:\n  type: OpenShiftSDN", "ocp.network-type"},
		{"nodes:", "file-server: {url: 'http://172.30.7.7'}\nnodes:", "ocp.plan-invalid"},
		{"role: worker, address: 172.30.7.31", "role: master, address: 172.30.7.31", "ocp.cluster-shape"},
		{`gateway: "172.30.7.1"`, "", "ocp.no-gateway"},
	} {
		u.write("openshift/plan.yaml", strings.Replace(written, c[0], c[1], 1))
		u.json(anyVerdict, "run", "openshift-plan").finding(c[2])
	}
	u.write("openshift/plan.yaml", written)
	u.json(0, "run", "openshift-plan").open()
}

func TestOpenShiftResumesPastTheQuestionsOfAWrittenPlan(t *testing.T) {
	t.Parallel()
	u := newUser(t).onMachine(nil)
	answers := u.write("answers.yaml", `{version: 4.16.20, domain: example.test, helper: 192.0.2.7, machine-network: 192.0.2.0/24, gateway: 192.0.2.1,
bootstrap: 192.0.2.20, masters: "aldebaran=192.0.2.21", proxy: "http://me:pr0xy-pass@192.0.2.30:8001"}`)
	run := u.json(0, "run", "openshift-plan", "--yes", "--answers", answers).Run
	u.json(0, "resume", run).finding("ocp.cluster-shape")
	prepHas(t, prepRead(u, "plan.yaml"), "pr0xy-pass")

	// A stage that runs alone hides the machines' names too.
	u.write("openshift/plan.yaml", strings.Replace(prepRead(u, "plan.yaml"), "# install-folder: install", "install-folder: aldebaran", 1))
	u.json(1, "run", "openshift-boot")
	u.run(0, "report").says("nothing to make Ignition files from").neverSays("aldebaran")
}
