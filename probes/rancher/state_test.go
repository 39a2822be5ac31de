package rancher

import (
	"fmt"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/chart"
	"heeler/probes/internal/pasted"
	"heeler/probes/internal/probetest"
	"heeler/probes/machine"
	"heeler/probes/machine/machinetest"
)

func parsed[T any](text string) (object T) {
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		panic(err)
	}
	return object
}

func testDeployment(name, env, status string) appsv1.Deployment {
	return parsed[appsv1.Deployment](fmt.Sprintf(`{metadata: {name: %s, namespace: cattle-system}, status: {%s}, spec: {replicas: 1, selector: {matchLabels: {app: %[1]s}},
  template: {spec: {containers: [{image: "rancher/rancher:v2.7.3", env: [{name: CATTLE_PEER_SERVICE, value: rancher}, %[3]s]}]}}}}`, name, status, env))
}

func withAddOn(name, values string) Ingress {
	i := Ingress{charts: []metav1.PartialObjectMetadata{{ObjectMeta: metav1.ObjectMeta{Name: name}}}, configs: []chartConfig{{Metadata: metav1.ObjectMeta{Name: name}}}}
	i.configs[0].Spec.ValuesContent = values
	return i
}

const trusting = "ports: {web: {forwardedHeaders: {trustedIPs: [192.0.2.1]}}}"

// testState is a sound Rancher behind a balancer that ends TLS.
func testState() *State {
	return &State{catalogue: probetest.Catalogue(), answers: content.Values{key.KubernetesVersion: "v1.25.7"}, Deployment: new(testDeployment("rancher", "", "")),
		Ingress: withAddOn(rke2Traefik, trusting), ServerURL: &Setting{Value: "https://" + testHost}, ownServerURL: true,
		routes: []route{parsed[route]("{metadata: {name: rancher}, spec: {rules: [{host: " + testHost + "}]}}")}}
}

func pending() *Release {
	return parsed[*Release]("{name: rancher, namespace: cattle-system, info: {status: pending-upgrade}}")
}

func TestAnInstalledRancher(t *testing.T) {
	for _, test := range []struct {
		change     func(*State)
		want, says string
	}{
		{func(*State) {}, "", msg.RancherValuesAgree.ID},
		{func(s *State) { s.routes = nil }, "", msg.RancherNoRoute.ID},
		{func(s *State) { s.Release = pending() }, "helm.release-stuck Release rancher", ""},
		{func(s *State) { s.answers[key.KubernetesVersion] = "v1.28.0" }, "helm.kube-version", ""},
		{func(s *State) { s.ServerURL.Value = "https://old.corp.test" }, "register.server-url-wrong Setting server-url", ""},
		{func(s *State) { s.tlsMode = &Setting{Value: "strict"} }, "helm.values-wrong Deployment rancher", msg.RancherValueStrict.ID},
		{func(s *State) { s.Ingress = withAddOn(bundledNginx, "") }, "helm.values-doubtful Deployment rancher; lb.forwarded-proto-missing HelmChartConfig rke2-ingress-nginx", `{"kind":"URL","name":"https://` + testHost + `"}`},
		{func(s *State) {
			s.Ingress = withAddOn(rke2Traefik, "ports: {web: {forwardedHeaders: {insecure: true}}}")
		}, "lb.forwarded-headers-open HelmChartConfig rke2-traefik", ""},
		{func(s *State) { s.Ingress = withAddOn(k3sTraefik, trusting) }, "", msg.RancherIngressBlind.ID},
		{func(s *State) {
			s.Ingress = Ingress{nginx: []corev1.ConfigMap{parsed[corev1.ConfigMap](`{metadata: {name: own}, data: {use-forwarded-headers: "true", proxy-read-timeout: "1800"}}`)}}
		}, "lb.forwarded-headers-open ConfigMap own", ""},
	} {
		s := testState()
		test.change(s)
		probetest.WantFindings(t, probetest.Reported(s.judgeInstalled), test.want, test.says)
	}
}

func TestWhatStandsInTheWay(t *testing.T) {
	agent := []appsv1.Deployment{testDeployment("cattle-cluster-agent", "", "")}
	crd := []probes.Ref{{Kind: "CustomResourceDefinition", Name: "clusters.management.cattle.io"}}
	for _, test := range []struct {
		fault *probes.Finding
		want  string
	}{
		{(&State{}).inTheWay(), ""},
		{(&State{Namespace: parsed[*corev1.Namespace](`metadata: {deletionTimestamp: "2024-01-01T00:00:00Z"}`)}).inTheWay(), "namespace.terminating Namespace cattle-system"},
		{(&State{Release: pending(), deployments: agent}).inTheWay(), "helm.release-stuck Release rancher"},
		{(&State{deployments: agent}).inTheWay(), "rancher.downstream-cluster Deployment cattle-cluster-agent"},
		{(&State{deployments: agent, Deployment: &agent[0]}).inTheWay(), ""},
		{leftovers{release: pending()}.judge(), ""},
		{leftovers{landmarks: crd}.judge(), "rancher.leftovers"},
		{leftovers{release: &Release{Name: "rancher", Namespace: "default"}}.judge(), "rancher.leftovers Release rancher"},
		{(&State{}).judgeIssuers(), "helm.cert-manager-missing CustomResourceDefinition issuers.cert-manager.io"},
		{(&State{issuers: &definition{}}).judgeIssuers(), cause.HelmCertManagerAPIMismatch.String() + " CustomResourceDefinition issuers.cert-manager.io"},
		{(&State{issuers: parsed[*definition]("spec: {versions: [{name: v1, served: true}]}")}).judgeIssuers(), ""},
		{(&Setup{State: testState()}).Obstacle(t.Context()), "helm.resource-not-owned Deployment rancher"},
	} {
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { find(r, test.fault) }), test.want)
	}
	probetest.WantFindings(t, probetest.Reported(Ingress{}.judgeController), "rancher.no-ingress")
	probetest.WantFindings(t, probetest.Reported(withAddOn(k3sTraefik, "").judgeController), "")
}

func TestNodes(t *testing.T) {
	for node, test := range map[string]struct{ want, says string }{
		"spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}": {},
		"spec: {taints: [{key: CriticalAddonsOnly, effect: NoExecute}]}":            {"rancher.unschedulable", ""},
		"status: {capacity: {memory: 2Gi}}":                                         {"", msg.RancherLittleMemory.ID},
	} {
		probetest.WantFindings(t, probetest.Reported((&State{nodes: []corev1.Node{parsed[corev1.Node](node)}}).judgeNodes), test.want, test.says)
	}
}

func TestANewNameAndTheAgents(t *testing.T) {
	for accepted, test := range map[string]struct{ before, after string }{
		"": {"rancher.agents-cut-off", ""}, "c-a": {"rancher.agents-cut-off", "rancher.agents-to-reconnect"}, "c-a,c-b": {"", "rancher.agents-to-reconnect"},
	} {
		s := &Setup{State: testState(), Host: "new.corp.test", TLS: External}
		s.answers[key.AcceptDisconnect] = accepted
		clusters := []probes.Evidence{{Subject: "c-a"}, {Subject: "c-b"}}
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { find(r, s.judgeCutOff(slices.Clone(clusters))) }), test.before)
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { find(r, s.toReconnect(clusters)) }), test.after)
	}
	s := &Setup{State: testState(), Host: "new.corp.test"}
	s.Deployment = new(testDeployment("rancher", "{name: CATTLE_SERVER_URL, value: 'https://old'}", ""))
	probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { find(r, s.PinnedServerURL()) }), "helm.values-wrong Deployment rancher")
}

func TestPastedCommands(t *testing.T) {
	const missing = "helm.cert-manager-missing CustomResourceDefinition issuers.cert-manager.io"
	m := machinetest.New(map[string]string{"/mine.yaml": "tls: external\nglobal: {cattle: {psp: {enabled: false}}}\n",
		"/dotted.yaml": "tls: external\nglobal.cattle.psp.enabled: false\n", "/tabs.yaml": "global:\n\tcattle: {}\n"})
	for arguments, test := range map[string]struct{ want, says string }{
		"--version 2.9.3 -f /mine.yaml --set agentTLSMode=system-store": {},
		"--version=2.7.1":                                      {"helm.kube-version; " + missing, ""},
		"--version 2.9.3 -f /mine.yaml":                        {"helm.values-wrong; helm.values-doubtful", msg.RancherValueStrict.ID},
		"--version 2.7.3 -f /mine.yaml":                        {"helm.values-doubtful", msg.RancherValuePublicOnly.ID},
		"--version 2.7.3 -f /dotted.yaml":                      {"helm.psp-enabled; helm.values-wrong; helm.values-doubtful", msg.RancherValueDotted.ID},
		"--version 2.9.3 --set privateCa=true":                 {"helm.values-wrong; " + missing, msg.RancherValueSpelling("").ID},
		"--version 2.9.3 --set ingress.tls.source=letsencrypt": {"helm.values-wrong; " + missing, "rancher / letsEncrypt / secret"},
		"--version 2.9.3 -n rancher":                           {"helm.values-wrong; " + missing, "--namespace"},
		"-f /mine.yaml,/tabs.yaml":                             {"helm.values-syntax File /tabs.yaml", "line 2"},
	} {
		t.Run(arguments, func(t *testing.T) {
			call := rancherCall(pasted.Commands(pasted.Lines("helm install rancher rancher-stable/rancher -n cattle-system --set hostname=r.corp.test " + arguments))[0])
			probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) {
				if values, fault := call.values(m, nil); !find(r, fault) {
					testState().judgeCall(call, values, r)
				}
			}), test.want, test.says)
		})
	}
}

func TestVersionsOnOffer(t *testing.T) {
	charts := []chart.Chart{{Version: "2.9.0-rc1"}, {Version: "2.8.5", KubeVersion: "< 1.29.0-0"}, {Version: "2.7.3", KubeVersion: "< 1.26.0-0"}}
	for _, test := range []struct{ kubernetes, planned, installed, want, says string }{
		{"v1.25.7", "", "", "", `"found-version":"2.8.5"`},
		{"v1.25.7", "2.7", "", "", `"found-version":"2.7.3"`},
		{"v1.28.0", "2.7", "", "", `"found-version":"2.8.5"`},
		{"v1.25.7", "", "2.6.9", "", `"found-version":"2.6.9"`},
	} {
		answers := content.Values{key.KubernetesVersion: test.kubernetes, key.RancherVersion: test.planned, key.InstalledVersion: test.installed}
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { offerVersions(answers, charts, r) }), test.want, test.says)
	}
	tooNew := content.Values{key.KubernetesVersion: "v1.30.0", key.InstalledVersion: "2.7.3"}
	probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { judgeChart(tooNew, charts[1], r) }), "rancher.other-version; helm.kube-version")
}

func TestProbesOfThisMachine(t *testing.T) {
	recording := machinetest.Recording(map[string]string{"/page.tgz": "<html>", "/other/Chart.yaml": "{name: nginx, version: 1.0.0}"})
	recording.Programs = map[string]string{"helm": ""}
	for _, test := range []struct {
		probe   probes.Probe
		answers content.Values
		want    string
	}{
		{Archive, content.Values{key.RancherChart: "/page.tgz"}, "helm.chart-unusable File /page.tgz"},
		{Archive, content.Values{key.RancherChart: "/other"}, "helm.chart-unusable File /other"},
		{Helm, content.Values{key.Helm: "helm"}, "helm.not-installed Host"},
		{Command, content.Values{key.HelmCommand: "helm install cert-manager jetstack/cert-manager"}, "helm.command-not-found"},
		{Name, content.Values{key.RancherTLS: key.RancherTLSIsLetsEncrypt, key.RancherSource: key.RancherSourceIsOffline}, "rancher.lets-encrypt-offline"},
		{Name, content.Values{key.RancherTLS: key.RancherTLSIsLetsEncrypt, key.RancherSource: key.RancherSourceIsOnline}, ""},
	} {
		env := probes.Env{Catalogue: probetest.Catalogue(), Machine: machine.Recorded(recording), Values: test.answers}
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { test.probe(t.Context(), env, r) }), test.want)
	}
}
