package evidence

import (
	"strings"
	"testing"

	"heeler/content"
)

// adviceFor is the first finding's cause, and its detail and steps as the user reads them.
func adviceFor(t *testing.T, log string) (cause, advice string) {
	t.Helper()
	finding := read(t, log)[0]
	catalogue, values := blank().matcher.catalogue, content.WithEngine(finding.Values)
	for _, step := range append(catalogue.Cause(finding.Cause).Fix, catalogue.Cause(finding.Cause).Verify) {
		if step.Applies(values) {
			advice += step.Fill("en", values) + "\n" + step.Run.Fill(values) + "\n"
		}
	}
	return finding.Cause, advice
}

func TestTheServerLineGoesBeforeAReset(t *testing.T) {
	for _, log := range []string{"Error from server: etcdserver: no leader", "level=fatal msg=\"error validating peerURLs\""} {
		_, advice := adviceFor(t, log)
		before, _, resets := strings.Cut(advice, "systemctl stop")
		if !resets || !strings.Contains(before, `take "server:" out`) {
			t.Errorf("%s gives:\n%s", log, advice)
		}
	}
}
