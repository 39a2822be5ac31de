package plain

import (
	"testing"

	"heeler/wizard"
)

func TestOnlyWhatIsOfferedCanBePicked(t *testing.T) {
	options := []wizard.Option{{Value: "rke2"}, {Value: "k3s"}}
	one, many := &wizard.Prompt{Kind: wizard.PickOne, Options: options}, &wizard.Prompt{Kind: wizard.PickMany, Options: options, Default: "k3s"}
	open := &wizard.Prompt{Kind: wizard.PickOne, Options: options, Other: "Another"}
	for _, test := range []struct {
		prompt             *wizard.Prompt
		typed, answer, key string
	}{
		{one, "２\n", "k3s", ""},
		{one, "k3s\n", "k3s", ""},
		{one, "3\n", "", unlisted},
		{one, "rke\n", "", unlisted},
		{one, "Ｑ\n", "", "q"},
		{open, "rke\n", "rke", ""},
		{open, "3\n", "", unlisted},
		{many, "2、1\n", "k3s,rke2", ""},
		{many, "\n", "k3s", ""},
		{many, "０\n", "", ""},
		{many, "1,7\n", "", unlisted},
	} {
		if answer, key := interpret(test.prompt, test.typed); answer != test.answer || key != test.key {
			t.Errorf("%q at %s gives %q and key %q", test.typed, test.prompt.Kind, answer, key)
		}
	}
}
