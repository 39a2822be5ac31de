package render

import "testing"

func TestHeelersOwnCommandsNameItAsAShellFindsIt(t *testing.T) {
	const commands = "heeler report\nsudo heeler run host\ndocker logs a | heeler explain -\nls heeler"
	for program, want := range map[Program]string{
		{}:                              commands,
		{"/usr/bin/heeler", true}:       commands,
		{"/usr/local/bin/heeler", true}: "heeler report\nsudo /usr/local/bin/heeler run host\ndocker logs a | heeler explain -\nls heeler",
		{"/my tools/h", false}:          "'/my tools/h' report\nsudo '/my tools/h' run host\ndocker logs a | '/my tools/h' explain -\nls heeler",
	} {
		if got := program.Runnable(commands); got != want {
			t.Errorf("%v:\n%s", program, got)
		}
	}
}
