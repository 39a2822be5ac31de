package guide

import (
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"syscall"

	"github.com/charmbracelet/x/ansi"
)

// afterCrash waits for the first line of a crash report, gives the terminal back, and prints the report where it stays.
const afterCrash = `trap '' INT TERM; IFS= read -r first || exit 0; stty sane <&1; printf '%s%s\n' "$0" "$first"; exec cat`

// guardAgainstCrash covers what no recover can: a panic on any goroutine, or a fatal error of the runtime.
// Without a shell there is no guard, and the guide works all the same.
func guardAgainstCrash(terminal io.Writer) (release func()) {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return func() {}
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	// With so little room, the dying program has to wait for the guard, and the user's shell for both.
	_ = syscall.SetsockoptInt(ends[0], syscall.SOL_SOCKET, syscall.SO_SNDBUF, 1)
	ours, guards := os.NewFile(uintptr(ends[0]), "crash"), os.NewFile(uintptr(ends[1]), "crash")
	defer func() { _, _ = ours.Close(), guards.Close() }()

	guard := exec.Command("/bin/sh", "-c", afterCrash, ansi.KittyKeyboard(0, 1)+ansi.ResetModifyOtherKeys+
		ansi.ResetModeAltScreenSaveCursor+ansi.ResetModeBracketedPaste+ansi.ShowCursor)
	guard.Stdin, guard.Stdout = guards, terminal
	if guard.Start() != nil {
		return func() {}
	}
	_ = debug.SetCrashOutput(ours, debug.CrashOptions{})
	return func() {
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
		_ = guard.Wait() // It ends with its input.
	}
}
