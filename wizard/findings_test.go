package wizard

import (
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
)

func TestEveryFaultKeepsAWayToVerifyItsFix(t *testing.T) {
	w := newTrial(t, Options{Answers: content.Values{}}).wizard
	for _, cause := range w.Catalogue.Causes {
		values := content.Values{key.Distribution: "openshift"}
		for _, name := range cause.Verify.Unless {
			values[name] = "yes"
		}
		if cause.Severity != content.Info && w.describe(probes.Finding{Cause: cause.ID}, values).Verify.Text == "" {
			t.Errorf("%s has none", cause.ID)
		}
	}
}
