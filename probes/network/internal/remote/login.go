package remote

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"heeler/probes/network/internal/agent"
	"heeler/probes/network/internal/roster"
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

// Client logs in as the user's own ssh would. Its methods may be called side by side.
type Client struct {
	config  string
	sudo    string
	askpass string
	builds  builds
}

// NewClient keeps a file in the folder until it is closed. config may be empty.
func NewClient(folder, config string, sudo bool) (*Client, error) {
	c := &Client{config: config, sudo: "no", builds: findBuilds()}
	if sudo {
		c.sudo = "yes"
	}
	private, err := os.MkdirTemp(folder, "ssh-")
	if err != nil {
		if private, err = os.MkdirTemp("", "heeler-ssh-"); err != nil {
			return nil, err
		}
	}
	c.askpass = filepath.Join(private, "askpass")
	return c, os.WriteFile(c.askpass, []byte(askpass), 0o700)
}

// Close leaves the links open.
func (c *Client) Close() { _ = os.RemoveAll(filepath.Dir(c.askpass)) }

// Login runs apart from the terminal, so that many can run at once. If ssh, or the ssh to a
// jump host, comes to a question, the attempt ends there with the kind Asks.
func (c *Client) Login(ctx context.Context, entry roster.Entry) (*Link, *Trouble) {
	var options []string
	if entry.Host != roster.Local && !c.hasTimeout(ctx, entry) {
		options = []string{"-o", "ConnectTimeout=8"}
	}
	command := c.command(entry, options)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if !slices.Contains([]string{"force", "prefer"}, os.Getenv("SSH_ASKPASS_REQUIRE")) {
		// Before 8.4, OpenSSH uses askpass only if there is a DISPLAY.
		command.Env = append(os.Environ(), "SSH_ASKPASS="+c.askpass, "SSH_ASKPASS_REQUIRE=force", "DISPLAY="+cmp.Or(os.Getenv("DISPLAY"), "none"))
	}
	return login(ctx, command, loginPatience)
}

// LoginOnTerminal lets ssh put its questions, for as long as the user takes. The terminal must be lent.
func (c *Client) LoginOnTerminal(ctx context.Context, entry roster.Entry) (*Link, *Trouble) {
	terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
	if err != nil {
		return nil, &Trouble{Asks, askMark}
	}
	defer func() { _ = terminal.Close() }()
	command := c.command(entry, nil)
	// Through a pipe, "please try again" would arrive after the next prompt.
	command.Stderr = terminal
	link, trouble := login(ctx, command, 0)
	if trouble != nil {
		trouble.Kind = Declined
	}
	return link, trouble
}

func login(ctx context.Context, command *exec.Cmd, patience time.Duration) (*Link, *Trouble) {
	l, err := open(command)
	if err != nil {
		return nil, &Trouble{Failed, err.Error()}
	}
	if err := l.within(ctx, patience, l.readHello); err != nil {
		return nil, l.loginTrouble(err)
	}
	return l, nil
}

func (l *Link) readHello() error {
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
		l.Reached = address.Unmap()
	}
	return nil
}

func (c *Client) command(entry roster.Entry, options []string) *exec.Cmd {
	if entry.Host == roster.Local {
		return exec.Command("sh", "-c", startLine, "sh", agent.Command, c.sudo)
	}
	// Of the user's settings, only those for an interactive session are set aside.
	options = append(options, "-T", "-a", "-x", "-o", "ClearAllForwardings=yes")
	return exec.Command("ssh", append(c.arguments(entry, options), "exec sh -c '"+startLine+"' sh "+agent.Command+" "+c.sudo)...)
}

func (c *Client) arguments(entry roster.Entry, options []string) []string {
	for _, option := range [][]string{{"-F", c.config}, {"-l", entry.User}, {"-p", entry.Port}} {
		if option[1] != "" {
			options = append(options, option...)
		}
	}
	return append(options, "--", entry.Host)
}

var timeoutSet = regexp.MustCompile(`(?m)^connecttimeout \d`)

// hasTimeout asks ssh for its settings, which opens no connection.
func (c *Client) hasTimeout(ctx context.Context, entry roster.Entry) bool {
	settings, _ := exec.CommandContext(ctx, "ssh", c.arguments(entry, []string{"-G"})...).Output() // OpenSSH before 6.8 cannot tell.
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
