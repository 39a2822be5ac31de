package redact

import "testing"

func TestAPassphraseIsMaskedToItsEnd(t *testing.T) {
	for input, want := range map[string]string{
		"smtp: {password: purple horse battery, port: 25}":    "smtp: {password: [REDACTED], port: 25}",
		"- {name: A_PASSPHRASE, value: purple horse battery}": "- {name: A_PASSPHRASE, value: [REDACTED]}",
		"- {value: purple horse, name: A_TOKEN}":              "- {value: [REDACTED], name: A_TOKEN}",
		"DB_PASSWORD=purple horse battery\nPORT=25":           "DB_PASSWORD=[REDACTED]\nPORT=25",
		`  - "token=purple horse battery"`:                    `  - "token=[REDACTED]"`,
		`args: ["a", "token=purple horse", "b"]`:              `args: ["a", "token=[REDACTED]", "b"]`,
		"K3S_TOKEN=purple k3s agent":                          "K3S_TOKEN=[REDACTED] k3s agent",
		"K3S_TOKEN=purple ./install.sh":                       "K3S_TOKEN=[REDACTED] ./install.sh",
		`msg="token=purple was refused"`:                      `msg="token=[REDACTED] was refused"`,
	} {
		if got := text(input); got != want {
			t.Errorf("want %s, got %s", want, got)
		}
	}
}
