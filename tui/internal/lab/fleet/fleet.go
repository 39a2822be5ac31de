// Package fleet makes hosts in namespaces, each with its own sshd, name, files, processes and nftables.
//
// The hosts and the admin's machine share one bridge, 192.0.2.0/24, and have no route out. All of it
// lives in namespaces that end with the test, and none of it touches those of the machine that runs it.
package fleet

import (
	"bufio"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"heeler/tui/internal/lab"
)

// The accounts on every host. Root and User take the fleet's key; User also takes Password.
const (
	User     = "admin"
	Password = "correct-horse"
	// Gateway is the address of the admin's machine.
	Gateway = "192.0.2.1"
)

const searchPath = "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

//go:embed host.sh
var hostScript string

// Fleet is the admin's machine and its hosts.
type Fleet struct {
	*Machine
	Hosts []*Host
	// SSHConfig names the key and the known hosts, for ssh -F.
	SSHConfig, KnownHosts string

	folder string
}

// Machine is a set of namespaces. The admin's has only a network of its own.
type Machine struct {
	t     testing.TB
	pid   int
	enter []string
}

// Host is node1 at 192.0.2.11, node2 at 192.0.2.12, and so on. Its interface is eth0.
type Host struct {
	*Machine
	Name, Address string
}

// Available says what this machine lacks.
func Available() error {
	if runtime.GOOS != "linux" || os.Geteuid() != 0 {
		return errors.New("hosts in namespaces need root on Linux")
	}
	command := exec.Command("sh", "-ec", `for p in ssh ssh-keygen sshd nft ip nsenter chpasswd; do command -v $p >/dev/null || { echo no $p; exit 1; }; done
		grep -qw overlay /proc/filesystems || { echo no overlayfs; exit 1; }; unshare --net --mount --uts --pid --fork true`)
	command.Env = []string{searchPath}
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("hosts in namespaces: %w: %s", err, output)
	}
	return nil
}

// Start makes up to 240 hosts that are fit to be nodes.
func Start(t testing.TB, hosts int) *Fleet {
	t.Helper()
	f := &Fleet{folder: t.TempDir(), Hosts: make([]*Host, hosts)}
	f.SSHConfig, f.KnownHosts = filepath.Join(f.folder, "ssh_config"), filepath.Join(f.folder, "known_hosts")
	var err error
	if f.Machine, err = start(t, f.folder, "--net", "sh", "-c", "echo ready; exec sleep infinity"); err != nil {
		t.Fatal(err)
	}
	f.Run(`cd "$1"; ssh-keygen -q -t ed25519 -N '' -f key; ssh-keygen -q -t ed25519 -N '' -f host_key
		echo "* $(cat host_key.pub)" > known_hosts
		printf 'IdentityFile "%s/key"\nIdentitiesOnly yes\nUserKnownHostsFile "%s/known_hosts"\nGlobalKnownHostsFile /dev/null\n' "$1" "$1" > ssh_config
		ip link set lo up; ip link add name br0 type bridge; ip address add "$2/24" dev br0; ip link set br0 up`, f.folder, Gateway)
	var group errgroup.Group
	group.SetLimit(8)
	for i := range hosts {
		group.Go(func() (err error) {
			f.Hosts[i], err = f.startHost(i + 1)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *Fleet) startHost(number int) (*Host, error) {
	h := &Host{Name: "node" + strconv.Itoa(number), Address: "192.0.2." + strconv.Itoa(10+number)}
	var err error
	h.Machine, err = start(f.t, f.folder, "--net", "--mount", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc",
		"sh", "-ec", hostScript, "sh", h.Name, User, Password)
	if err != nil {
		return nil, err
	}
	h.enter = append(h.enter, "--mount", "--uts", fmt.Sprintf("--pid=/proc/%d/ns/pid_for_children", h.pid))
	_, plugged := f.output(`ip link add name "$1" type veth peer name eth0 netns "$2"; ip link set "$1" master br0 up`, h.Name, strconv.Itoa(h.pid))
	_, addressed := h.output(`ip link set lo up; ip address add "$1/24" dev eth0; ip link set eth0 up; ip route add default via "$2"`, h.Address, Gateway)
	return h, cmp.Or(plugged, addressed, lab.Eventually(time.Minute, func() error {
		_, err := h.output("test -s /run/sshd.pid")
		return err
	}))
}

// start returns once the program has printed "ready", by when its namespaces are its own.
func start(t testing.TB, folder string, arguments ...string) (*Machine, error) {
	command := exec.Command("unshare", arguments...)
	var stderr strings.Builder
	command.Dir, command.Env, command.Stderr, command.SysProcAttr = folder, []string{searchPath}, &stderr, lab.DiesWithParent()
	out, err := command.StdoutPipe()
	if err = errors.Join(err, command.Start()); err != nil {
		return nil, err
	}
	stop := func() { _, _ = command.Process.Kill(), command.Wait() }
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "ready\n" {
		stop()
		return nil, fmt.Errorf("unshare: %s%s", line, &stderr)
	}
	t.Cleanup(stop)
	pid := command.Process.Pid
	return &Machine{t, pid, []string{"nsenter", "--target", strconv.Itoa(pid), "--net"}}, nil
}

// Command is a program on the machine, not yet started.
func (m *Machine) Command(program string, arguments ...string) *exec.Cmd {
	command := exec.Command(m.enter[0], append(append(append([]string{}, m.enter[1:]...), "--", program), arguments...)...)
	command.Env, command.SysProcAttr = []string{searchPath, "HOME=/root", "LANG=C.UTF-8"}, lab.DiesWithParent()
	return command
}

func (m *Machine) output(script string, arguments ...string) (string, error) {
	output, err := m.Command("sh", append([]string{"-ec", script, "sh"}, arguments...)...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", script, err, output)
	}
	return string(output), err
}

// Run runs a shell script as root, and fails the test if any command in it fails.
func (m *Machine) Run(script string, arguments ...string) string {
	m.t.Helper()
	output, err := m.output(script, arguments...)
	if err != nil {
		m.t.Fatal(err)
	}
	return output
}

// Wrap returns the path of a program that runs the given one on this machine, with its arguments and terminal.
func (m *Machine) Wrap(program string) string {
	m.t.Helper()
	path := filepath.Join(m.t.TempDir(), filepath.Base(program))
	// Written by another process: a file that this one had open could be busy when it is run.
	script := fmt.Sprintf("#!/bin/sh\nexec %s -- '%s' \"$@\"\n", strings.Join(m.enter, " "), program)
	if output, err := exec.Command("sh", "-c", `printf %s "$1" > "$2" && chmod 700 "$2"`, "sh", script, path).CombinedOutput(); err != nil {
		m.t.Fatalf("%v: %s", err, output)
	}
	return path
}
