package triage

import (
	"context"
	"crypto/x509"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/internal/service"
	"heeler/probes/internal/trust"
	"heeler/probes/machine"
)

func TestANodesStateIsFollowedToItsFirstFault(t *testing.T) {
	const day = 24 * time.Hour
	now := time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)
	type change = func(*nodeState)
	ready := func(s *nodeState) {
		s.Record = &corev1.Node{Status: corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}}}
	}
	startingFor := func(d time.Duration) change {
		return func(s *nodeState) { s.Unit.State, s.Unit.Started = "activating", now.Add(-d) }
	}
	endingIn := func(d time.Duration, isCA bool) change {
		return func(s *nodeState) {
			s.certificates = append(s.certificates, certificateFile{"/a.crt", trust.Certificates{&x509.Certificate{NotBefore: now.Add(-400 * day), NotAfter: now.Add(d), IsCA: isCA}}})
		}
	}
	noRuntime, noKubelet := func(s *nodeState) { s.runtime.reply = hangs }, func(s *nodeState) { s.kubelet.reply = refuses }
	noEtcd, noAPI := func(s *nodeState) { s.etcd.reply = refuses }, func(s *nodeState) { s.api.reply = refuses }
	jumped, killed := func(s *nodeState) { s.Unit.Started = now.Add(-700 * day) }, func(s *nodeState) { s.memoryKills = []string{"Out of memory"} }
	for name, test := range map[string]struct {
		changes    []change
		want, says string
	}{
		"all answers":                 {[]change{endingIn(90*day, false)}, "", "triage.certificates-valid"},
		"the lowest part is blamed":   {[]change{noRuntime, noKubelet, noEtcd, noAPI}, "node.runtime-down", "triage.no-answer"},
		"the user's own runtime":      {[]change{noRuntime, func(s *nodeState) { s.runtime.address = "/run/crio/crio.sock" }}, "node.runtime-down", "own-runtime"},
		"kubelet":                     {[]change{noKubelet, noAPI}, "node.kubelet-down", "triage.nothing-listens"},
		"etcd":                        {[]change{noEtcd, noAPI}, "etcd.not-running", ""},
		"etcd alone of three":         {[]change{func(s *nodeState) { s.etcd.complaint = "RAFT NO LEADER" }, noAPI}, "etcd.no-quorum", ""},
		"etcd full, and Ready":        {[]change{ready, func(s *nodeState) { s.etcd.complaint = "ALARM NOSPACE" }}, "etcd.space-exceeded", ""},
		"an old etcd gives no reason": {[]change{ready, func(s *nodeState) { s.etcd.complaint = "false" }}, "", "triage.etcd-unhealthy"},
		"API server":                  {[]change{noAPI}, "node.api-server-down", ""},
		"Ready outranks a port":       {[]change{ready, noKubelet}, "", ""},
		"unless it is out of date":    {[]change{ready, noKubelet, func(s *nodeState) { s.Silent = 20 * time.Second }}, "node.kubelet-down", ""},
		"not asked":                   {[]change{func(s *nodeState) { s.runtime.reply, s.kubelet.reply = notAsked, notAsked }}, "", ""},
		"stopped on purpose":          {[]change{noRuntime, func(s *nodeState) { s.Unit.State = "inactive" }}, "", ""},
		"just started":                {[]change{startingFor(time.Minute), noEtcd}, "", "triage.still-starting"},
		"slow to start":               {[]change{startingFor(5 * time.Minute), noEtcd}, "etcd.not-running warn", ""},
		"never starts":                {[]change{startingFor(time.Hour), noEtcd}, "etcd.not-running", ""},
		"waiting for its server":      {[]change{startingFor(time.Hour), noRuntime}, "", "triage.still-starting"},
		"certificates":                {[]change{endingIn(-day, false), endingIn(-day, false), endingIn(day, true)}, "tls.expired; tls.expiring", "ca-expires"},
		"a clock that jumped":         {[]change{jumped, endingIn(-day, false)}, "node.clock-skew; tls.expired", ""},
		"to the right time":           {[]change{jumped, endingIn(-day, false), func(s *nodeState) { s.clockInSync = true }}, "tls.expired", ""},
		"and broke nothing":           {[]change{jumped, endingIn(90*day, false)}, "", ""},
		"behind the server's":         {[]change{ready, func(s *nodeState) { s.Skew = time.Hour }}, "node.clock-skew warn", ""},
		"a kill":                      {[]change{killed}, "node.out-of-memory", ""},
		"a kill that it survived":     {[]change{killed, ready}, "node.out-of-memory warn", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := nodeState{Node: service.Node{Unit: service.Unit{Name: "rke2-server", State: "active", Started: now.Add(-day)}}, now: now, booted: now.Add(-2 * day),
				runtime: part{address: "/run/k3s/containerd/containerd.sock", reply: answers}, kubelet: part{reply: answers}, etcd: part{reply: answers}}
			for _, change := range test.changes {
				change(&s)
			}
			probetest.WantFindings(t, s.analyze(false), test.want, test.says)
		})
	}
}

func TestALogAddsItsLinesToTheSameFault(t *testing.T) {
	finding := func(id cause.ID, text string, values content.Values) probes.Finding {
		return probes.Finding{Cause: id, Object: probes.ThisHost(), Values: values, Evidence: []probes.Evidence{{Text: text}}}
	}
	all := withReasons(probes.Result{Findings: []probes.Finding{finding(cause.TLSExpired, "file", content.Values{key.OnNode: content.Yes})}},
		probes.Result{Findings: []probes.Finding{finding(cause.NodeSwapOn, "swap", nil), finding(cause.TLSExpired, "line", nil)}})
	probetest.WantFindings(t, all, "tls.expired Host; node.swap-on Host", `{"text":"file"},{"text":"line"}`)
}

func TestARuntimeThatListensButNeverSpeaksHangs(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "s")
	ask := func() reply {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		return askRuntime(ctx, socket).reply
	}
	if got := ask(); got != refuses {
		t.Errorf("without a socket: %v", got)
	}
	listener, err := net.Listen("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	if got := ask(); got != hangs {
		t.Errorf("with a silent one: %v", got)
	}
}

func TestLastWordsAreTheLastFatalLine(t *testing.T) {
	const kubelet = `E0101 08:34:30.278529    1413 run.go:72] "command failed" err="unknown flag: --network-plugin"`
	for log, want := range map[string]string{
		"Error: earlier\n" + kubelet + "\nI0101 08:34:36.000000 1420 server.go:1] Starting\n": kubelet,
		"2027-01-01T08:34:30Z stderr F Error: unknown flag: --insecure-port\n":                "Error: unknown flag: --insecure-port",
		"E0101 08:34:30.278529 1413 controller.go:145] will retry\n":                          "",
	} {
		root := t.TempDir()
		if err := os.WriteFile(root+"/0.log", []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
		p := part{reply: refuses}
		p.readLastWords(machine.Rooted(root, os.Getenv), "/*.log")
		if got := append(p.lastWords, probes.Evidence{})[0].Text; got != want {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}
