package images

import (
	"errors"
	"os"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine"
)

func TestTheListIsNeverReplacedByItsMissingPart(t *testing.T) {
	folder := t.TempDir()
	if err := errors.Join(os.WriteFile(folder+"/list", []byte("a:1\nb:1\n"), 0o600), os.Symlink("list", folder+"/link")); err != nil {
		t.Fatal(err)
	}
	for name, refused := range map[string]bool{"list": true, "link": true, "missing": false} {
		plan := Plan(t.Context(), probes.Env{Machine: machine.Rooted(folder, os.Getenv),
			Values: content.Values{key.List: folder + "/list", key.MissingList: folder + "/" + name, key.MissingLines: "b:1\n"}}, nil)
		if (plan.Obstacles != nil) != refused || (plan.Stages == nil) != refused {
			t.Errorf("%s: got %+v", name, plan)
		}
	}
}
