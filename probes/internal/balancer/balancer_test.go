package balancer

import (
	"slices"
	"strings"
	"testing"

	"heeler/probes/internal/probetest"
)

func TestEachTemplateHasWhatRancherNeeds(t *testing.T) {
	catalogue := probetest.Catalogue()
	site := Site{Host: "r.test", Port: "443", HTTP: []string{"192.0.2.1:80"}, HTTPS: []string{"192.0.2.1:8443"}}
	for template, wanted := range map[Template][]string{
		Nginx: {"192.0.2.1:80", "X-Forwarded-Proto", "Upgrade", "X-Real-Ip"}, HAProxy: {"192.0.2.1:80", "X-Forwarded-Proto", "X-Real-Ip"},
		NginxTCP: {"192.0.2.1:8443"}, HAProxyTCP: {"192.0.2.1:8443"},
	} {
		if text, err := site.Render(catalogue, template); err != nil || slices.ContainsFunc(wanted, func(part string) bool { return !strings.Contains(text, part) }) {
			t.Errorf("%s: want %q (%v) in:\n%s", template, wanted, err, text)
		}
	}
}
