package evidence

import (
	"strings"
	"testing"
)

func TestCorrectsOnlyTheLinesThatAreWrong(t *testing.T) {
	const sound = "# 配置：第一台\ntoken:   'a&amp;b'  # ours\ntoken: again\nnode-label:\n    - 地区=上海\npolicy: |\n  server:x\n  -y\n"
	for _, c := range []struct{ text, want, causes string }{
		{sound, sound, ""},
		{"tls-san:- a\n- b\n", "tls-san:\n  - a\n  - b\n", "rke2.config-syntax"},
		{"token: a\n node-name: b\ntls-san:\n\t- c\n", "token: a\nnode-name: b\ntls-san:\n  - c\n", "rke2.config-syntax"},
		{"token：“a”\n", "token: \"a\"\n", "rke2.config-syntax command.typographic-characters"},
		{"tls_san: [a]\n", "tls-san: [a]\n", "rke2.unknown-key"},
		{"server: https://a:6443\n", "server: https://a:6443\n", "rke2.server-port-wrong"},
	} {
		got, findings := CorrectConfig([]string{"token", "server", "tls-san", "node-name", "node-label"}, "/etc/rancher/rke2/config.yaml", c.text)
		var causes []string
		for _, finding := range findings {
			causes = append(causes, finding.Cause.String())
		}
		if got != c.want || strings.Join(causes, " ") != c.causes {
			t.Errorf("%q: got %q, %v", c.text, got, causes)
		}
	}
}
