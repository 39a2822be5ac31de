package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"heeler/tui/internal/lab"
)

// patience is how long a test waits for something to happen, not how long it should take.
const patience = 2 * time.Minute

// terminal is heeler in tmux at 80x24, on a tmux server of its own.
type terminal struct {
	*user
	tmux, socket string
}

// open starts heeler. When it ends, the screen shows "exit status N".
func (u *user) open(arguments ...string) *terminal {
	u.t.Helper()
	tmux, err := exec.LookPath("tmux")
	if err != nil {
		if tmux, err = exec.LookPath(filepath.Join(lab.Folder(), "tmux/bin/tmux")); err != nil {
			missing(u.t, err)
		}
	}
	// A socket's path must be short, which a test's own folder is not.
	folder, err := os.MkdirTemp("", "tmux")
	must(u.t, err)
	term := &terminal{u, tmux, filepath.Join(folder, "socket")}
	u.t.Cleanup(func() {
		term.hangUp()
		_ = os.RemoveAll(folder)
	})
	term.do(append([]string{"-f", os.DevNull, "new-session", "-d", "-x", "80", "-y", "24",
		"sh", "-c", `trap : INT; "$@"; echo "exit status $?"; exec sleep 600`, "sh", u.program}, arguments...)...)
	return term
}

func (term *terminal) do(arguments ...string) string {
	term.t.Helper()
	command := exec.Command(term.tmux, append([]string{"-u", "-S", term.socket}, arguments...)...)
	command.Env, command.Dir = term.env, term.home
	output, err := command.CombinedOutput()
	if err != nil {
		term.t.Fatalf("tmux %v: %v: %s", arguments, err, output)
	}
	return string(output)
}

// hangUp is a dropped connection.
func (term *terminal) hangUp() { _ = exec.Command(term.tmux, "-S", term.socket, "kill-server").Run() }

// press takes tmux's key names.
func (term *terminal) press(keys ...string) *terminal {
	term.t.Helper()
	term.do(append([]string{"send-keys"}, keys...)...)
	return term
}

// enter types a line.
func (term *terminal) enter(text string) *terminal {
	term.t.Helper()
	term.do("send-keys", "-l", "--", text)
	return term.press("Enter")
}

// paste is a bracketed paste, where the program has asked for those.
func (term *terminal) paste(text string) *terminal {
	term.t.Helper()
	term.do("load-buffer", term.write("pasted", text))
	term.do("paste-buffer", "-p")
	return term
}

func (term *terminal) screen() string { return term.do("capture-pane", "-p", "-J") }

// sees waits until the screen has all the parts.
func (term *terminal) sees(parts ...string) *terminal {
	term.t.Helper()
	must(term.t, lab.Eventually(patience, func() error {
		screen := term.screen()
		for _, part := range parts {
			if !strings.Contains(screen, part) {
				return fmt.Errorf("want %q on the screen:\n%s", part, screen)
			}
		}
		return nil
	}))
	return term
}

// scrollsTo pages down until the part shows, wherever the lines were broken.
func (term *terminal) scrollsTo(part string) *terminal {
	term.t.Helper()
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	must(term.t, lab.Eventually(patience, func() error {
		if screen := term.screen(); !strings.Contains(squeeze(screen), squeeze(part)) {
			term.press("PageDown")
			time.Sleep(300 * time.Millisecond)
			return fmt.Errorf("want %q on the screen:\n%s", part, screen)
		}
		return nil
	}))
	return term
}

// choose moves to the option that starts with label and takes it. Where the screen
// before also shows the label, wait for the question first, or the keys go astray.
func (term *terminal) choose(label string) *terminal {
	term.t.Helper()
	return term.pressOn(label, "Enter")
}

func (term *terminal) pressOn(label, key string) *terminal {
	term.t.Helper()
	term.sees(" " + label)
	for range 20 {
		before := term.screen()
		if strings.Contains(before, "› "+label) {
			return term.press(key)
		}
		term.press("Down")
		must(term.t, lab.Eventually(patience, func() error {
			if term.screen() == before {
				return fmt.Errorf("the cursor did not move:\n%s", before)
			}
			return nil
		}))
	}
	term.t.Fatalf("no option %q:\n%s", label, term.screen())
	return nil
}
