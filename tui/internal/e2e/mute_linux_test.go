package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// mute is an 80x24 terminal that answers no question.
type mute struct {
	*os.File
	t    testing.TB
	seen []byte
}

func startOnMute(t testing.TB, command *exec.Cmd) *mute {
	descriptor, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	must(t, err, unix.IoctlSetPointerInt(descriptor, unix.TIOCSPTLCK, 0), unix.IoctlSetWinsize(descriptor, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	m := &mute{File: os.NewFile(uintptr(descriptor), "ptmx"), t: t}
	t.Cleanup(func() { _ = m.Close() })
	number, err := unix.IoctlGetInt(descriptor, unix.TIOCGPTN)
	must(t, err, m.SetDeadline(time.Now().Add(patience)))
	terminal, err := os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|syscall.O_NOCTTY, 0)
	must(t, err)
	command.Stdin, command.Stdout, command.Stderr = terminal, terminal, terminal
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(t, command.Start(), terminal.Close())
	return m
}

func (m *mute) sees(text string) *mute {
	m.t.Helper()
	for part := make([]byte, 4096); !bytes.Contains(m.seen, []byte(text)); {
		count, err := m.Read(part)
		if m.seen = append(m.seen, part[:count]...); err != nil {
			m.t.Fatalf("no %q before %v:\n%s", text, err, m.seen)
		}
	}
	return m
}

func (m *mute) types(keys string) *mute {
	_, err := m.WriteString(keys)
	must(m.t, err)
	return m
}

func TestPlainTakesKeysFromATerminalThatAnswersLateOrNever(t *testing.T) {
	t.Parallel()
	const greeting, menu, lateReply = "\x1b[6n", "\n> ", "\x1b[24;1R"
	for _, test := range []struct{ after, keys string }{{greeting, "q\r"}, {greeting, "\x03"}, {menu, "q\r"}, {menu, lateReply + "q\r"}} {
		command := newUser(t, "TERM=xterm").command("run", "explain", "--plain", "--set", "text="+expiredLine)
		term := startOnMute(t, command).sees(test.after).types(test.keys).sees("heeler resume")
		_ = command.Wait() // The status tells of the certificate.
		if modes, err := unix.IoctlGetTermios(int(term.Fd()), unix.TCGETS); err != nil || modes.Lflag&unix.ICANON == 0 {
			t.Errorf("%q leaves the terminal raw: %v", test.keys, err)
		}
	}
}
