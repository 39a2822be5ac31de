package e2e

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode"

	"heeler/tui/internal/lab"
)

const expiredLine = "x509: certificate has expired or is not yet valid"

func (term *terminal) resize(width, height int) *terminal {
	term.t.Helper()
	term.do("resize-window", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height))
	return term
}

// framed waits until the first line says where we are and the last has the keys.
func (term *terminal) framed(height int, lastKey string) *terminal {
	term.t.Helper()
	must(term.t, lab.Eventually(patience, func() error {
		screen := term.do("capture-pane", "-p")
		if lines := strings.Split(screen, "\n"); len(lines) <= height || !strings.HasPrefix(lines[0], "heeler") || !strings.Contains(lines[height-1], lastKey) {
			return fmt.Errorf("want a header and %q on line %d:\n%s", lastKey, height, screen)
		}
		return nil
	}))
	return term
}

// openWith gives heeler an environment that tmux would otherwise overwrite.
func (u *user) openWith(env []string, arguments ...string) *terminal {
	u.t.Helper()
	through := *u
	through.program = "env"
	return through.open(append(append(env, binary), arguments...)...)
}

func TestTheFrameHoldsAtEverySize(t *testing.T) {
	t.Parallel()
	for lang, quit := range map[string]string{"en": "q quit", "zh": "q 退出"} {
		u := newUser(t)
		for _, arguments := range [][]string{nil, {"run", "explain", "--set", "text=" + expiredLine}} {
			term := u.open(append(arguments, "--lang", lang)...)
			for _, size := range [][2]int{{80, 24}, {200, 60}, {40, 12}, {59, 8}, {80, 24}} {
				term.resize(size[0], size[1]).framed(size[1], quit).sees("\n› ")
			}
		}
	}
}

func TestPoorTerminalsGetWhatTheyCanShow(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	colour, manyColours := regexp.MustCompile(`\x1b\[(\d+;)*3[0-7]m`), regexp.MustCompile(`\x1b\[(\d+;)*[34]8;`)
	lostOnWhite := regexp.MustCompile(`\x1b\[(\d+;)*[39][367]m`)
	for _, test := range []struct {
		env           []string
		ascii, colour bool
	}{
		{[]string{"TERM=xterm-256color"}, false, true},
		{[]string{"TERM=screen"}, false, true},
		{[]string{"TERM=xterm", "NO_COLOR=1"}, false, false},
		{[]string{"TERM=xterm", "LANG=C"}, true, true},
		{[]string{"TERM=xterm", "LANG=zh_CN.GBK"}, true, true},
		{[]string{"TERM=linux", "LANG=zh_CN.UTF-8"}, true, true},
	} {
		styled := u.openWith(test.env, "run", "explain", "--set", "text="+expiredLine).sees("expired", "q quit").do("capture-pane", "-p", "-e")
		ascii := !strings.ContainsFunc(styled, func(r rune) bool { return r > unicode.MaxASCII })
		if ascii != test.ascii || colour.MatchString(styled) != test.colour || manyColours.MatchString(styled) || lostOnWhite.MatchString(styled) {
			t.Errorf("%v: want ASCII %t and the terminal's own colours %t:\n%q", test.env, test.ascii, test.colour, styled)
		}
	}
}

func TestADumbTerminalIsAskedLineByLine(t *testing.T) {
	t.Parallel()
	term := newUser(t).openWith([]string{"TERM=dumb"}).sees("What do you want to do?", "Type a number").enter("99").sees("not one of the choices")
	term.enter(regexp.MustCompile(`(\d+)\) Check that this machine can use`).FindStringSubmatch(term.screen())[1]).
		sees("Rancher's address").enter("q").sees("exit status 0")
}

func TestTheTerminalIsGivenBackAfterAnInterruption(t *testing.T) {
	t.Parallel()
	for _, interrupt := range []func(*terminal, int){
		func(term *terminal, _ int) { term.press("C-c") },
		func(_ *terminal, pid int) { must(t, syscall.Kill(pid, syscall.SIGTERM)) },
	} {
		term, pid := newUser(t).openInShell(`[ "$(stty -g)" = "$before" ] && echo as before`)
		interrupt(term, pid)
		term.sees("as before").isOnMainScreen()
	}
}

func TestNothingIsWrittenWhileIdle(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	term := u.open("run", "endpoint").sees("Rancher's address")
	record := u.write("written", "")
	term.do("pipe-pane", "cat >>"+record)
	time.Sleep(2 * time.Second)
	if written, err := os.ReadFile(record); err != nil || len(written) > 0 {
		t.Fatalf("got %q, %v", written, err)
	}
	term.press("x")
	must(t, lab.Eventually(patience, func() error {
		if written, _ := os.ReadFile(record); len(written) == 0 {
			return errors.New("the recording does not work")
		}
		return nil
	}))
}

func TestTheTerminalIsGivenBackAfterACrash(t *testing.T) {
	t.Parallel()
	term, pid := newUser(t).openInShell(`stty -a | grep -q ' -icanon' || { sleep 1; echo cooked; }`)
	// The runtime treats this as it does a panic that nothing recovers.
	must(t, syscall.Kill(pid, syscall.SIGABRT))
	term.sees("cooked").isOnMainScreen()
	outcome{t: t, stdout: term.do("capture-pane", "-p", "-S", "-")}.says("SIGABRT: abort")
}

// openInShell opens the home screen, and runs a script when heeler has ended.
func (u *user) openInShell(then string) (term *terminal, pid int) {
	u.program = "sh"
	term = u.open("-c", `before=$(stty -g); sh -c 'echo $$ >pid; exec "$0"' "$0"; `+then, binary).sees("q quit")
	text, err := os.ReadFile(u.home + "/pid")
	must(u.t, err)
	pid, err = strconv.Atoi(strings.TrimSpace(string(text)))
	must(u.t, err)
	return term, pid
}

func (term *terminal) isOnMainScreen() {
	term.t.Helper()
	if modes := term.do("display-message", "-p", "#{alternate_on} #{cursor_flag}"); modes != "0 1\n" {
		term.t.Errorf("want the main screen and a cursor, got %q", modes)
	}
}

func TestKeysWorkAsOtherKeyboardsSendThem(t *testing.T) {
	t.Parallel()
	newUser(t).open("run", "explain").sees("Paste the text").press("a", "b", "C-h").sees("1 byte so far").press("C-d").
		sees("q quit").press("？").sees("could not be checked").press("Q").sees("exit status 0")
}

func TestALongAnswerShowsItsEnd(t *testing.T) {
	t.Parallel()
	term := newUser(t).open("run", "explain", "--set", "text="+expiredLine).sees("q quit")
	term.press("s").sees("In one sentence").enter(strings.Repeat("long ", 30) + "tail").sees("Copy to my clipboard")
	term.press("Escape").sees("r check again").press("s").sees("In one sentence", "long tail")
}
