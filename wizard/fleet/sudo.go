package fleet

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/command"
)

type sudoAnswer string

const (
	sudoGranted sudoAnswer = "granted"
	// sudoAsks: it wants a password, or another one.
	sudoAsks sudoAnswer = "asks"
	// sudoRefused: there is no sudo, or none for this account.
	sudoRefused sudoAnswer = "refused"
)

// passwordTries is as many as sudo itself allows.
const passwordTries = 3

// sudoArguments reach this program through /proc, since its file may have no name. The password goes by standard input, and is not cached.
func sudoArguments(password, argument string) []string {
	self := "/proc/" + strconv.Itoa(os.Getpid()) + "/exe"
	if password == "" {
		return []string{"-n", self, argument}
	}
	return []string{"-S", "-k", "-p", "", self, argument}
}

// trySudo runs on the node.
func trySudo(ctx context.Context, password string) (sudoAnswer, error) {
	err := command.Run(ctx, command.Command{Path: "sudo", Arguments: sudoArguments(password, "--version"), Env: []string{"LC_ALL=C"}, Input: password + "\n"})
	switch {
	case err == nil:
		return sudoGranted, nil
	case errors.Is(err, command.ErrNotFound):
		return sudoRefused, nil
	case strings.Contains(err.Error(), "password"):
		return sudoAsks, err
	}
	return sudoRefused, err
}

// serveAsRoot passes the session on to a second heeler, until that ends.
func serveAsRoot(password string, in io.Reader, send func(line []byte)) {
	asRoot := exec.Command("sudo", sudoArguments(password, Command)...)
	if asRoot.Stdin = in; password != "" {
		asRoot.Stdin = io.MultiReader(strings.NewReader(password+"\n"), in)
	}
	asRoot.Stderr, asRoot.WaitDelay = os.Stderr, time.Second
	out, err := asRoot.StdoutPipe()
	if err != nil || asRoot.Start() != nil {
		return
	}
	for lines := bufio.NewReader(out); err == nil; {
		var line []byte
		line, err = lines.ReadBytes('\n')
		send(bytes.TrimSuffix(line, []byte("\n")))
	}
	_ = asRoot.Wait() // The user's side sees the session end.
}

// becomeRoot runs on the user's side. It leaves r.sudo as sudo's last answer.
func (r *Remote) becomeRoot(ctx context.Context, password string) {
	answer, err := r.ask(ctx, request{Op: opSudo, Password: password}, nil)
	if r.sudo, r.sudoSaid = answer.Sudo, ""; err != nil && password != "" {
		r.sudoSaid = lastWords(err.Error(), err)
	}
	if answer.Sudo == sudoGranted {
		r.greet(ctx)
	}
}

// askForSudo asks for each node's password by itself, so that none goes to a node that it is not for.
func (f *Fleet) askForSudo(ctx context.Context, remotes []*Remote) {
	if f.Terminal == nil || f.Unattended {
		return
	}
	for _, r := range remotes {
		for try := 0; try < passwordTries && r.working() && r.sudo == sudoAsks && ctx.Err() == nil; try++ {
			question := msg.FleetSudoPassword(r.login.String())
			if r.sudoSaid != "" {
				question = msg.FleetSudoAgain(r.login.String())
			}
			password, err := f.Terminal.Password(question)
			if err != nil {
				return
			}
			if password == "" {
				break
			}
			r.becomeRoot(ctx, password)
		}
	}
}

func (r *Remote) reportSudo(report *probes.Report) {
	switch {
	case !r.working() || r.hello.IsRoot:
	case r.sudoSaid != "":
		report.Check(probes.Warn, msg.FleetSudoRefused(r.login.Label(), r.sudoSaid))
	case r.sudo == sudoAsks:
		report.Check(probes.Warn, msg.FleetSudoWanted(r.login.Label()))
	}
}
