// Package password reads one from the terminal, while nothing else does.
package password

import (
	"os"

	"golang.org/x/term"
)

// Read gives io.EOF for ctrl-c and ctrl-d.
func Read(question string) (string, error) {
	terminal, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		return "", err
	}
	defer func() { _ = terminal.Close() }()
	// Raw, so that ctrl-c is a key, and cannot end the program with echo off.
	before, err := term.MakeRaw(int(terminal.Fd()))
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(int(terminal.Fd()), before) }()
	return term.NewTerminal(terminal, "").ReadPassword(question + " ")
}
