package e2e

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"heeler/content"
	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

// link is a real sshd on loopback, behind a relay that can stall what it sends to the user or be cut.
type link struct {
	*admin
	key, port string
	stall     sync.RWMutex
	cut       chan struct{}
}

func newLink(a *admin) *link {
	a.t.Helper()
	sshd, err := exec.LookPath("/usr/sbin/sshd")
	if err != nil || os.Getuid() != 0 {
		missing(a.t, errors.Join(errors.New("this needs sshd and root"), err))
	}
	l := &link{admin: a, key: filepath.Join(a.home, "key"), cut: make(chan struct{})}
	server := standin.FreeAddress(a.t)
	config := a.write("sshd_config", fmt.Sprintf("ListenAddress %s\nHostKey %s\nAuthorizedKeysFile %[2]s.pub\nStrictModes no\nPidFile none\nUsePAM no\n", server, l.key))
	// sshd wants a folder under /run, which it gets in a mount namespace of its own.
	daemon := exec.Command("unshare", "--mount", "sh", "-c", `mount -t tmpfs tmpfs /run && mkdir /run/sshd && exec "$@"`, "sh", sshd, "-D", "-f", config)
	daemon.SysProcAttr = lab.DiesWithParent()
	relay, err := net.Listen("tcp", "127.0.0.1:0")
	must(a.t, err, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", l.key).Run(), daemon.Start())
	a.t.Cleanup(func() { _, _, _ = relay.Close(), daemon.Process.Kill(), daemon.Wait() })
	var remote net.Conn
	must(a.t, lab.Eventually(patience, func() (err error) {
		remote, err = net.Dial("tcp", server)
		return err
	}))
	_, l.port, _ = net.SplitHostPort(relay.Addr().String())
	go l.carry(relay, remote)
	return l
}

func (l *link) carry(relay net.Listener, remote net.Conn) {
	defer func() { _ = remote.Close() }()
	local, err := relay.Accept()
	if err != nil {
		return
	}
	defer func() { _ = local.Close() }()
	go func() { _, _ = io.Copy(remote, local) }()
	go func() { _, _ = io.Copy(stalling{local, &l.stall}, remote) }()
	select {
	case <-l.cut:
	case <-l.t.Context().Done():
	}
}

type stalling struct {
	io.Writer
	stall *sync.RWMutex
}

func (s stalling) Write(data []byte) (int, error) {
	s.stall.RLock()
	defer s.stall.RUnlock()
	return s.Writer.Write(data)
}

// login runs heeler on the far side.
func (l *link) login(arguments ...string) *terminal {
	l.t.Helper()
	public, err := os.ReadFile(l.key + ".pub")
	must(l.t, err)
	words := []string{"exec", "env"}
	for _, word := range append(append(append([]string{}, l.env...), binary), arguments...) {
		words = append(words, content.Quote(word))
	}
	client := *l.user
	client.program = "ssh"
	return client.open("-t", "-F", os.DevNull, "-i", l.key, "-p", l.port,
		"-o", "UserKnownHostsFile="+l.write("known_hosts", "[127.0.0.1]:"+l.port+" "+string(public)), "127.0.0.1", strings.Join(words, " "))
}

// reaches waits until the one saved run has come to a step.
func (u *user) reaches(step string) {
	u.t.Helper()
	must(u.t, lab.Eventually(patience, func() error {
		runs, _ := filepath.Glob(filepath.Join(u.state(), "runs/*/run.json"))
		for _, run := range runs {
			text, _ := os.ReadFile(run)
			if _, after, reached := strings.Cut(string(text), `"step": "`+step+`"`); reached && strings.Contains(after, `"asked": true`) {
				return nil
			}
		}
		return fmt.Errorf("no run waits at %s", step)
	}))
}

func TestKeysTypedAheadOnASlowLinkConfirmNothing(t *testing.T) {
	for name, flags := range map[string][]string{"ahead-full": nil, "ahead-plain": {"--plain"}} {
		a := newAdmin(t, clusters[lab.Newest])
		a.create(lab.LeftByRancher(name))
		a.forceAtOnce(name)
		l := newLink(a)
		term := l.login(append([]string{"run", "namespace", "--set", "namespace=" + name}, flags...)...).sees("Show me the plan")

		l.stall.Lock()
		term.press("Enter")
		a.reaches("remove")
		// The stall outlasts the wait for a terminal that answers nothing.
		time.Sleep(3 * time.Second)
		term.enter(name)
		l.stall.Unlock()
		term.sees("To go ahead")
		// The refusal comes after all that was typed before it has been dealt with.
		must(t, lab.Eventually(patience, func() error {
			if screen := term.enter("no").screen(); !strings.Contains(screen, "That is not") {
				return errors.New(screen)
			}
			return nil
		}))
		a.wrote()
		term.enter(name).sees(name + " is gone")
	}
}

func TestKeysTypedAheadOnADumbTerminalConfirmNothing(t *testing.T) {
	const name = "ahead-dumb"
	a := newAdmin(t, clusters[lab.Newest])
	a.create(lab.LeftByRancher(name))
	a.forceAtOnce(name)
	a.env = append(a.env, "TERM=dumb")
	l := newLink(a)
	term := l.login("run", "namespace", "--set", "namespace="+name).sees("Show me the plan")

	l.stall.Lock()
	term.press("Enter")
	a.reaches("remove")
	time.Sleep(3 * time.Second)
	term.enter(name).enter(name)
	l.stall.Unlock()
	code := regexp.MustCompile(`Type (\d{6})`).FindStringSubmatch(term.sees("not the number", "Enter to go ahead").screen())[1]
	a.wrote()
	term.enter(code).sees(name + " is gone")
}

func TestALinkCutInMidFixLosesNothing(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	a.fill("cut-off", 400)
	a.forceAtOnce("cut-off")
	l := newLink(a)
	l.login("run", "namespace", "--set", "namespace=cut-off").choose("Show me the plan").sees("To go ahead").enter("cut-off")
	must(t, lab.Eventually(patience, func() error {
		if len(a.writes()) == 0 {
			return errors.New("the fix has not begun")
		}
		return nil
	}))
	close(l.cut)

	var run string
	must(t, lab.Eventually(patience, func() error {
		run = strings.Fields(a.run(0, "runs").stdout)[0]
		return a.command("resume", run, "--yes").Run()
	}))
	a.leftNothingOf("cut-off")
	a.json(1, "restore", run).says("The backup holds 401 objects")
}

func TestTwoHeelersAtOnceKeepTheirRunsWhole(t *testing.T) {
	u := newUser(t)
	log := u.write("log", "no space left on device\n")
	var both sync.WaitGroup
	for range 8 {
		both.Go(func() { _ = u.command("explain", log).Run() })
	}
	both.Wait()
	lines := strings.Split(strings.TrimSpace(u.run(0, "runs").stdout), "\n")
	if len(lines) != 8 {
		t.Fatalf("want 8 runs, got %q", lines)
	}
	for _, line := range lines {
		u.run(0, "report", strings.Fields(line)[0]).says("node.disk-full")
	}
}

func TestDiagnosisGoesOnWhenTheStateFolderIsReadOnlyOrFull(t *testing.T) {
	if os.Getuid() != 0 {
		missing(t, errors.New("mounting needs root"))
	}
	for options, reason := range map[string]string{"ro": "read-only file system", "size=4k": "no space left on device"} {
		u := newUser(t)
		log, script := u.write("log", "x509: certificate has expired\n"), `mount -t tmpfs -o "$0" tmpfs "$XDG_STATE_HOME" && { cat /dev/zero >"$XDG_STATE_HOME/fill"; exec "$@"; } 2>/dev/null`
		u.env, u.program = append(u.env, "XDG_STATE_HOME="+t.TempDir()), "unshare"
		u.run(1, "--mount", "sh", "-c", script, options, binary, "explain", log).says("expired", "cannot be saved", reason)
	}
}
