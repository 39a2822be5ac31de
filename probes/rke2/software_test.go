package rke2

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/internal/service"
	"heeler/probes/rke2/internal/artifacts"
)

func TestSoftware(t *testing.T) {
	const online, offline = key.SourceIsOnline, key.SourceIsOffline
	inProject, named := files{configFile: "system-default-registry: harbor.test/mirror\n"}, []probes.Evidence{{Subject: "a"}}
	for name, test := range map[string]struct {
		source, release, rancher string
		on                       files
		found                    software
		want, says               string
	}{
		"newest for Rancher": {source: online, rancher: "2.7", says: `"known-release":"v1.26"`},
		"too new":            {source: online, release: "1.26", rancher: "2.7.3", want: "helm.kube-version"},
		"unknown Rancher":    {source: online, rancher: "9.9", says: "could-not-check"},
		"path too early":     {source: online, release: "v1.32.13+rke2r1", on: inProject, want: "rke2.registry-value-invalid File " + configFile},
		"path":               {source: online, release: "v1.32.13+rke2r2", on: inProject},
		"upgrade":            {source: online, release: "1.26", on: files{dataDir + "/server/token": "a"}, found: software{have: "v1.25.7+rke2r1"}, want: "rke2.setting-fixed Host"},
		"not installed":      {source: key.SourceIsInstalled, want: "rke2.answer-unusable"},
		"sound files":        {source: offline, release: "1.25", found: software{verdict: artifacts.Verdict{Release: "v1.25.7+rke2r1"}}, says: msg.RKE2ArtifactsSound("").ID},
		"other release":      {source: offline, release: "1.26", found: software{verdict: artifacts.Verdict{Release: "v1.25.7+rke2r1"}}, want: "rke2.answer-unusable"},
		"no images":          {source: offline, found: software{verdict: artifacts.Verdict{Missing: named}}, want: "rke2.artifact-mismatch"},
		"registry instead":   {source: offline, found: software{hasRegistry: true, verdict: artifacts.Verdict{Missing: named}}, want: "rke2.artifact-mismatch warn"},
		"damaged":            {source: offline, found: software{hasRegistry: true, verdict: artifacts.Verdict{Missing: named, Faults: named}}, want: "rke2.artifact-mismatch"},
		"stray list":         {source: offline, found: software{verdict: artifacts.Verdict{Strays: named}}, want: cause.RKE2ImageListAmongArtifacts.String()},
	} {
		t.Run(name, func(t *testing.T) {
			n := testNode(t, test.on, content.Values{key.Source: test.source, key.Release: test.release, key.RancherVersion: test.rancher})
			probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { n.judgeSoftware(test.found, r) }), test.want, test.says)
		})
	}
}

func TestWhatTheInstallerLeftUndone(t *testing.T) {
	program := files{"/usr/local/bin/rke2": "rke2-runtime:v1.25.7-rke2r1"}
	whole := files{"/usr/local/lib/systemd/system/rke2-server.service": "", "/files/rke2-images.linux-amd64.tar.zst": "images"}
	maps.Copy(whole, program)
	const undone = "rke2.step-not-done Host"
	for _, test := range []struct {
		on                          files
		source, release, want, says string
	}{
		{whole, key.SourceIsOnline, "v1.25", "", `"pass"`},
		{program, key.SourceIsOnline, "v1.25", undone, "rke2-server"},
		{whole, key.SourceIsOnline, "v1.26", undone, "v1.25.7+rke2r1"},
		{whole, key.SourceIsOffline, "v1.25", undone, msg.RKE2ArchiveSkipped.ID},
	} {
		env := testEnv(test.on, content.Values{key.Source: test.source, key.KnownRelease: test.release, key.Artifacts: "/files"})
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { Installed(t.Context(), env, r) }), test.want, test.says)
	}
}

// Over SSH, artifacts and ca are copies in a folder that goes when heeler ends.
func TestNothingThatStaysNamesTheFilesThatWereSent(t *testing.T) {
	const sent = "/var/tmp/heeler-sent"
	ca, _, err := cert.GenerateSelfSignedCertKey("harbor.test", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	env := testEnv(files{sent + "/ca.pem": string(ca), sent + "/rke2.linux-amd64.tar.gz": "a"},
		content.Values{key.NodeName: "a", key.Artifacts: sent, key.CA: sent + "/ca.pem", key.Registry: "harbor.test"})
	planned, obstacles := PlanFiles(t.Context(), env)
	if text := fmt.Sprint(planned); obstacles != nil || strings.Contains(text, sent) || !strings.Contains(text, "/etc/rancher/rke2/registry-ca.pem\"") {
		t.Errorf("got %v, %v", planned, obstacles)
	}
	if facts := probetest.Reported(func(r *probes.Report) { Sources(t.Context(), env, r) }).Facts; facts[key.FoundSoftware] != key.SourceIsOffline || facts[key.FoundArtifacts] != "" {
		t.Errorf("got %v", facts)
	}
}

func TestWhyANodeIsNotReady(t *testing.T) {
	up := service.Unit{Name: "rke2-server", State: "active"}
	for _, test := range []struct {
		seen            status
		down, explained bool
		want, says      string
	}{
		{status{name: "a", service: up}, false, false, "rke2.not-ready Node a", msg.RKE2WaitRegister.ID},
		{status{name: "a", service: up, own: &corev1.Node{}}, false, true, "rke2.not-ready info Node a", msg.RKE2WaitNetwork.ID},
		{status{name: "a", service: service.Unit{State: "failed"}}, true, false, "node.service-down Host", ""},
	} {
		probetest.WantFindings(t, probes.Result{Findings: []probes.Finding{test.seen.unready(test.down, test.explained)}}, test.want, test.says)
	}
}

func TestStartingNeedsSystemd(t *testing.T) {
	_, obstacles := PlanStart(t.Context(), testEnv(nil, nil))
	probetest.WantFindings(t, probes.Result{Findings: obstacles}, "rke2.no-systemd Host")
}
