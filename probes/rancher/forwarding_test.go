package rancher

import (
	"strings"
	"testing"

	"heeler/probes/internal/probetest"
)

func testSenders(entries ...string) senders {
	list, _ := parseSenders(entries)
	return list
}

func controllers() (bundled nginx, k3s traefik) {
	catalogue := probetest.Catalogue()
	return nginx{catalogue: catalogue}, traefik{behindService: true, podRanges: testSenders("10.42.0.0/24")}
}

func TestWhomAnIngressBelieves(t *testing.T) {
	bundled, k3s := controllers()
	var rke2 traefik
	const local = "service: {spec: {externalTrafficPolicy: Local}}\n"
	arguments := func(words string) string { return "additionalArguments: [" + words + "]" }
	for _, test := range []struct {
		ingress             controller
		values, named       string
		anyone, hidesSender bool
	}{
		{bundled, "controller: {config: {proxy-real-ip-cidr: 192.0.2.1}}", "", false, false},
		{bundled, "controller: {config: {use-forwarded-headers: true}}", "", true, false},
		{bundled, "controller: {config: {use-forwarded-headers: 'true', proxy-real-ip-cidr: '192.0.2.1, ::/0'}}", "192.0.2.1", true, false},
		{nginx{running: map[string]string{useForwarded: "true"}}, "", "", true, false},
		{nginx{running: map[string]string{useForwarded: "true"}}, "controller: {config: {use-forwarded-headers: false}}", "", false, false},
		{rke2, "ports: {web: {forwardedHeaders: {trustedIPs: [192.0.2.9/24]}}}", "192.0.2.0/24", false, false},
		{rke2, "ports: {web: {forwardedHeaders: {trustedIPs: [0.0.0.0/0]}}}", "", true, false},
		{rke2, "ports: {web: {forwardedHeaders: {insecure: true}}}", "", true, false},
		{rke2, arguments(strings.ToLower(insecureFlag)), "", true, false},
		{rke2, arguments(insecureFlag + "=false"), "", false, false},
		{k3s, arguments("'" + trustedFlag + "=192.0.2.1,10.42.0.0/16'"), "192.0.2.1", true, true},
		{k3s, arguments(trustedFlag + "=192.0.2.1"), "192.0.2.1", false, true},
		{k3s, local + arguments(trustedFlag+"=10.0.0.0/8"), "10.0.0.0/8", false, false},
		{k3s, "hostNetwork: true", "", false, false},
	} {
		if got := test.ingress.trustPolicy(test.values); got.named.String() != test.named || got.anyone != test.anyone || got.hidesSender != test.hidesSender {
			t.Errorf("%s: got %+v", test.values, got)
		}
	}
}

func TestTrustIsAddedToTheUsersValues(t *testing.T) {
	bundled, k3s := controllers()
	var rke2 traefik
	earlier, err := withTrust(bundled, "controller: {config: {http-snippet: 'ours;'}}", testSenders("192.0.2.9"))
	if err != nil {
		t.Fatal(err)
	}
	const flag = trustedFlag + "=192.0.2.1,2001:db8::/64"
	for _, test := range []struct {
		ingress            controller
		before, has, lacks string
	}{
		{bundled, "", "proxy-real-ip-cidr: 192.0.2.1,2001:db8::/64", "{{"},
		{bundled, "controller:\r\n  config:\r\n    use-forwarded-headers: false # ours\r\n", `use-forwarded-headers: "true" # ours`, "false"},
		{bundled, "controller: {kind: DaemonSet}", "kind: DaemonSet", "{{"},
		{bundled, earlier, "ours;", "192.0.2.9"},
		{nginx{bundled.catalogue, map[string]string{serverSnippet: "by hand;"}}, "controller:\n", "# heeler ends\n      by hand;\n", "{{"},
		{rke2, "additionalArguments:\n  - --ping # ours\n  - " + insecureFlag, "  - --ping # ours\n  - " + flag + "\n", "insecure"},
		{rke2, "ports: {web: {port: 81, forwardedHeaders: {insecure: true, trustedIPs: [192.0.2.9]}}}", "port: 81", "192.0.2.9"},
		{k3s, "additionalArguments:\n  - " + trustedFlag + "=192.0.2.1,10.42.0.0/24", "kind: DaemonSet", "10.42"},
		{k3s, "persistence: {enabled: true}", "externalTrafficPolicy: Local", "DaemonSet"},
		{k3s, "additionalArguments: [--certificatesresolvers.le.acme.tlschallenge]", "externalTrafficPolicy: Local", "DaemonSet"},
		{k3s, "service: {type: ClusterIP}", flag, "Local"},
	} {
		got, err := withTrust(test.ingress, test.before, testSenders("2001:db8::1/64", "192.0.2.1", "192.0.2.1/32"))
		if err != nil || !strings.Contains(got, test.has) || strings.Contains(got, test.lacks) {
			t.Errorf("%q: want %q without %q, got %q (%v)", test.before, test.has, test.lacks, got, err)
		}
	}
	for before, ingress := range map[string]controller{"controller: [a]": bundled, "controller: {": bundled, "additionalArguments: --ping": k3s,
		"all: &all {forwardedHeaders: {insecure: true}}\nports: {web: *all}":                                      rke2,
		"ports: {web: {forwardedHeaders: {trustedIPs: &a [192.0.2.9]}}, b: {forwardedHeaders: {trustedIPs: *a}}}": rke2} {
		if got, err := withTrust(ingress, before, testSenders("192.0.2.1")); err == nil {
			t.Errorf("%q: want an error, got %q", before, got)
		}
	}
}
