package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// planAnswers leave openshift-plan nothing to ask, so that its first screen is the plan to write plan.yaml.
const planAnswers = `{plan: plan.yaml, version: 4.16.20, cluster: ocp4, domain: example.test, helper: 192.0.2.7, machine-network: 192.0.2.0/24,
gateway: 192.0.2.1, dns: 192.0.2.7, bootstrap: 192.0.2.20, masters: 192.0.2.21-23, workers: '', master-size: '', macs: '', interface: '',
disk: sda, ssh-key: key.pub, pull-secret: pull-secret.json, mirror: '', proxy: ''}`

func TestAPlanThatMayNotHaveBeenSeenTakesItsCode(t *testing.T) {
	t.Parallel()
	const question, terminalReply, moshReply = "\x1b[c", "\x1b[?62;22c", "\x1b[?62c"
	for name, test := range map[string]struct {
		env, reply    string
		plain, proven bool
	}{
		"dumb":             {env: "TERM=dumb", plain: true},
		"plain, silent":    {env: "TERM=xterm", plain: true},
		"plain, in screen": {env: "TERM=screen STY=1.main SSH_TTY=/dev/pts/9", plain: true, reply: terminalReply},
		"plain, in mosh":   {env: "TERM=xterm", plain: true, reply: moshReply},
		"plain, answering": {env: "TERM=xterm", plain: true, reply: terminalReply, proven: true},
		"full, silent":     {env: "TERM=xterm"},
		"full, in tmux":    {env: "TERM=xterm TMUX=/tmp/tmux-0/default,1,0 SSH_TTY=/dev/pts/9", reply: terminalReply},
		"full, in mosh":    {env: "TERM=xterm", reply: moshReply},
		"full, answering":  {env: "TERM=xterm", reply: terminalReply, proven: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t, strings.Fields(test.env)...)
			u.write("key.pub", prepKey)
			arguments, agree := []string{"run", "openshift-plan", "--answers", u.write("answers.yaml", planAnswers)}, "j\r"
			if test.plain {
				arguments, agree = append(arguments, "--plain"), "2\r"
			}
			command := u.command(arguments...)
			term := startOnMute(t, command)
			t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
			if test.reply != "" {
				before, _, _ := strings.Cut(string(term.sees(question).seen), question)
				outcome{t: t, stdout: before}.says("Write the plan")
				term.types(test.reply)
			}
			if term.sees("Go ahead"); test.reply == "" {
				// The stall outlasts every wait. These keys were typed before it, for all that heeler can know.
				time.Sleep(3 * time.Second)
			}
			if term.types(agree); !test.proven {
				term.sees("and press Enter").types("123456\r" + agree).sees("not the number")
				if _, err := os.Stat(filepath.Join(u.home, "plan.yaml")); err == nil {
					t.Fatal("the plan was carried out")
				}
				term.types(regexp.MustCompile(`Type (\d{6})`).FindStringSubmatch(string(term.seen))[1] + "\r")
			}
			term.sees("Keep the plan")
		})
	}
}
