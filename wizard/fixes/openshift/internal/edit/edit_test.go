package edit

import (
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestAFieldIsSetBesideAllElse(t *testing.T) {
	for old, want := range map[string]string{
		"# mine\nMirror:\n  registry: m\n": "# mine\nMirror:\n  registry: m\n  ca: /ca\n",
		"mirror: m\n":                      "",
		"":                                 "",
	} {
		if got, err := withField(old, "mirror", "ca", yaml.Node{Tag: "!!str", Value: "/ca"}); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", old, got, err)
		}
	}
}
