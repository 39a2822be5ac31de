package fleet

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"net/netip"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"heeler/probes"
	"heeler/probes/machine"
)

// loginPatience allows for an sshd that waits on DNS and Kerberos, as offline ones do.
const loginPatience = time.Minute

// askMark is also in what ssh says if it cannot run askpass at all.
const askMark = "ssh_askpass"

// askpass ends the attempt that called it. Were it to fail instead, ssh would try an empty password.
const askpass = "#!/bin/sh\necho " + askMark + " >&2\nkill 0\n"

//go:embed start.sh
var startScript string

var startLine = strings.Join(strings.Fields(regexp.MustCompile(`(?m)^\s*#.*`).ReplaceAllString(startScript, "")), " ")

// client logs in as the user's own ssh would. Its methods may be called side by side.
type client struct {
	machine machine.Machine
	config  string
	askpass string
	// close leaves the links open.
	close func()
}

// newClient keeps a file in the folder until it is closed. config may be empty.
func newClient(m machine.Machine, folder, config string) (c *client, err error) {
	c = &client{machine: m, config: config}
	c.askpass, c.close, err = m.TempFile(folder, "askpass", []byte(askpass), 0o700)
	return c, err
}

// login runs apart from the terminal, so that many can run at once. If ssh, or the ssh to a
// jump host, comes to a question, the attempt ends there with the kind asks.
func (c *client) login(ctx context.Context, entry probes.Login) (*link, *Trouble) {
	var options []string
	if entry.Host != probes.LocalHost && !c.hasTimeout(ctx, entry) {
		options = []string{"-o", "ConnectTimeout=8"}
	}
	command := c.command(entry, options)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if !slices.Contains([]string{"force", "prefer"}, os.Getenv("SSH_ASKPASS_REQUIRE")) {
		// Before 8.4, OpenSSH uses askpass only if there is a DISPLAY.
		command.Env = append(os.Environ(), "SSH_ASKPASS="+c.askpass, "SSH_ASKPASS_REQUIRE=force", "DISPLAY="+cmp.Or(os.Getenv("DISPLAY"), "none"))
	}
	return awaitLogin(ctx, command, loginPatience)
}

// loginOnTerminal lets ssh put its questions, for as long as the user takes. The terminal must be lent.
func (c *client) loginOnTerminal(ctx context.Context, entry probes.Login) (*link, *Trouble) {
	terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
	if err != nil {
		return nil, &Trouble{asks, askMark}
	}
	defer func() { _ = terminal.Close() }()
	command := c.command(entry, nil)
	// Through a pipe, "please try again" would arrive after the next prompt.
	command.Stderr = terminal
	l, trouble := awaitLogin(ctx, command, 0)
	if trouble != nil {
		trouble.kind = declined
	}
	return l, trouble
}

func awaitLogin(ctx context.Context, command *exec.Cmd, patience time.Duration) (*link, *Trouble) {
	l, err := open(command)
	if err != nil {
		return nil, &Trouble{failed, err.Error()}
	}
	if err := l.within(ctx, patience, l.readHello); err != nil {
		return nil, l.loginTrouble(err)
	}
	return l, nil
}

func (l *link) readHello() error {
	said, err := l.await()
	if err != nil {
		return err
	}
	fields := strings.Split(strings.TrimPrefix(said, "hello "), ",")
	if len(fields) != 4 {
		return errors.New(said)
	}
	l.system, l.machine, l.ownDigest = fields[0], fields[1], fields[3]
	if address, err := netip.ParseAddr(fields[2]); err == nil && address.IsGlobalUnicast() {
		l.reached = address.Unmap()
	}
	return nil
}

func (c *client) command(entry probes.Login, options []string) *exec.Cmd {
	if entry.Host == probes.LocalHost {
		return exec.Command("sh", "-c", startLine, "sh", Command)
	}
	// Of the user's settings, only those for an interactive session are set aside.
	options = append(options, "-T", "-a", "-x", "-o", "ClearAllForwardings=yes")
	return exec.Command("ssh", append(c.arguments(entry, options), "exec sh -c '"+startLine+"' sh "+Command)...)
}

func (c *client) arguments(entry probes.Login, options []string) []string {
	for _, option := range [][]string{{"-F", c.config}, {"-l", entry.User}, {"-p", entry.Port}} {
		if option[1] != "" {
			options = append(options, option...)
		}
	}
	return append(options, "--", entry.Host)
}

var timeoutSet = regexp.MustCompile(`(?m)^connecttimeout \d`)

// hasTimeout asks ssh for its settings, which opens no connection.
func (c *client) hasTimeout(ctx context.Context, entry probes.Login) bool {
	settings, _ := c.machine.Output(ctx, "ssh", c.arguments(entry, []string{"-G"})...) // OpenSSH before 6.8 cannot tell.
	return timeoutSet.Match(settings)
}

// stop takes the ssh to a jump host with it. On the terminal, ssh must get the chance to switch echo on again.
func stop(command *exec.Cmd) {
	if command.SysProcAttr != nil && command.Process.Signal(syscall.Signal(0)) == nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // It may have just ended.
		return
	}
	_ = command.Process.Signal(syscall.SIGTERM)
}
