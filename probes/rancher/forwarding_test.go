package rancher

import "testing"

func TestForwardingIsAddedToTheUsersValues(t *testing.T) {
	const added = "controller:\n  config:\n    use-forwarded-headers: \"true\"\n"
	for _, test := range []struct{ addOn, before, after string }{
		{bundledNginx, "", added},
		{bundledNginx, "controller:\n", added},
		{bundledNginx, "controller:\r\n  config:\r\n    use-forwarded-headers: false\r\n", added},
		{bundledNginx, "controller: {kind: DaemonSet}", "controller: {kind: DaemonSet, config: {use-forwarded-headers: \"true\"}}\n"},
		{rke2Traefik, "additionalArguments:\n  - --ping # ours\n", "additionalArguments:\n  - --ping # ours\n  - " + traefikFlag + "trustedIPs=192.0.2.1,192.0.2.2\n"},
		{bundledNginx, "controller: [a]", ""},
		{bundledNginx, "controller: {", ""},
		{k3sTraefik, "additionalArguments: --ping", ""},
	} {
		got, err := withForwarding(test.before, test.addOn, []string{"192.0.2.1", "192.0.2.2"})
		if got != test.after || (err != nil) != (test.after == "") {
			t.Errorf("%q: want %q, got %q (%v)", test.before, test.after, got, err)
		}
	}
}
