package wizard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heeler/content"
	"heeler/probes/machine"
)

// The step host comes from a lead, join-refused from a retry, and other-token from a choice.
func TestARunResumesAtStepsThatLoadingMade(t *testing.T) {
	const id = "20270101-120000-abcd"
	for _, test := range []struct {
		flow string
		// trail has a position for each visit, with + between the steps of a call.
		trail, resumesAt, freshFrom string
	}{
		{"triage", "triage/machine triage/look triage/decide triage/host triage/host+host/examine triage/host+host/decide", "examine", "host"},
		{"rke2", "rke2/look rke2/existing rke2/begin rke2/join-address rke2/join rke2/join-refused rke2/other-token", "join", "join-address"},
	} {
		folder := t.TempDir()
		w, err := New(machine.Rooted(folder, func(string) string { return folder }), content.English, "test")
		if err != nil {
			t.Fatal(err)
		}
		trail := strings.NewReplacer("/", `", "step": "`, "+", `"}, {"flow": "`, " ", `"}]}, {"at": [{"flow": "`).Replace(test.trail)
		saved := `{"format": 1, "id": "` + id + `", "flow": "` + test.flow + `", "status": "open", "trail": [{"at": [{"flow": "` + trail + `"}]}]}`
		path := filepath.Join(w.store.Folder, "runs", id, "run.json")
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(saved), 0o600) != nil {
			t.Fatal("cannot write")
		}
		s, err := w.Resume(id, Options{})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(s.Close)
		if at, fresh := s.step().ID, s.run.Trail[s.freshFrom()].At.Place().Step; at != test.resumesAt || fresh != test.freshFrom {
			t.Errorf("%s resumes at %s, with the findings since %s", test.flow, at, fresh)
		}
	}
}
