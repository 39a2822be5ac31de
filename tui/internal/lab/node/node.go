// Package node runs a whole node in QEMU: systemd, containerd, the kubelet and a control plane, laid out as RKE2 lays them out.
// The guest reaches no network, and its clock stands still while it is not running.
package node

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"heeler/tui/internal/lab"
)

const (
	// Healthy is the snapshot of a node that is Ready, with cluster DNS up. It is kept between runs.
	Healthy = "healthy"
	// bootTimeout allows for emulation on a busy machine.
	bootTimeout = 15 * time.Minute
	prompt      = "(qemu) "
)

// Guest is a running node.
type Guest struct {
	// SSHConfig makes the host name "guest" lead to its root.
	SSHConfig string
	// API is the address that leads to its API server.
	API string

	qemu    *exec.Cmd
	monitor io.Writer
	answers *bufio.Reader
}

func file(name string) string { return filepath.Join(lab.Folder(), "node", name) }

// Start resumes from the Healthy snapshot, or else boots and makes that.
func Start() (*Guest, error) {
	snapshots, err := exec.Command("qemu-img", "snapshot", "-l", file("disk.qcow2")).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf(`run "make test-node": %w: %s`, err, snapshots)
	}
	g := &Guest{SSHConfig: file("ssh_config")}
	if strings.Contains(string(snapshots), Healthy) {
		return g, g.Restore(Healthy)
	}
	if err = g.launch(); err == nil {
		err = g.Await(bootTimeout, "api /apis/apps/v1/namespaces/kube-system/deployments/coredns | grep -q readyReplicas")
	}
	if err == nil {
		err = g.Save(Healthy)
	}
	if err != nil {
		g.Stop()
	}
	return g, err
}

func (g *Guest) launch(more ...string) error {
	ports, err := lab.FreePorts(2)
	if err != nil {
		return err
	}
	port := ports[0]
	g.API = "127.0.0.1:" + ports[1]
	config := "Host guest\nHostName 127.0.0.1\nUser root\nPort " + port + "\nIdentityFile " + file("key") +
		"\nUserKnownHostsFile /dev/null\nStrictHostKeyChecking no\nLogLevel error\nConnectTimeout 20\nKexAlgorithms curve25519-sha256\n"
	if err := os.WriteFile(g.SSHConfig, []byte(config), 0o600); err != nil {
		return err
	}
	// KVM is not used, since the guest never starts under some hosts' nested virtualisation.
	g.qemu = exec.Command("qemu-system-x86_64", "-accel", "tcg", "-smp", "2", "-m", "3072", "-cpu", "Nehalem", "-display", "none", "-rtc", "clock=vm",
		"-serial", "file:"+file("console.log"), "-monitor", "stdio", "-kernel", file("kernel"), "-initrd", file("initrd"),
		"-append", "root=/dev/vda rw console=ttyS0 net.ifnames=0 mitigations=off", "-drive", "if=virtio,cache=unsafe,file="+file("disk.qcow2"),
		"-netdev", "user,id=n,restrict=on,hostfwd=tcp:127.0.0.1:"+port+"-10.0.2.15:22,hostfwd=tcp:"+g.API+"-10.0.2.15:6443",
		"-device", "virtio-net-pci,netdev=n,romfile=")
	g.qemu.Args = append(g.qemu.Args, more...)
	g.qemu.Stderr, g.qemu.SysProcAttr = os.Stderr, lab.DiesWithParent()
	in, inErr := g.qemu.StdinPipe()
	out, outErr := g.qemu.StdoutPipe()
	g.monitor, g.answers = in, bufio.NewReader(out)
	if err := cmp.Or(inErr, outErr, g.qemu.Start()); err != nil {
		return err
	}
	return g.readAnswer()
}

func (g *Guest) readAnswer() error {
	var answer string
	for !strings.HasSuffix(answer, prompt) {
		part, err := g.answers.ReadString(' ')
		if answer += part; err != nil {
			return fmt.Errorf("qemu: %w: %s", err, answer)
		}
	}
	if _, reason, failed := strings.Cut(answer, "Error: "); failed {
		return errors.New("qemu: " + reason)
	}
	return nil
}

// Save keeps the guest's memory and disk under a name.
func (g *Guest) Save(name string) error {
	_, err := fmt.Fprintln(g.monitor, "savevm", name)
	return cmp.Or(err, g.readAnswer())
}

// Restore goes back to what was saved, and waits until SSH answers.
// It takes a new QEMU, since a running one never sets the CPU's counter back, and the guest would see time jump.
func (g *Guest) Restore(name string) error {
	g.Stop()
	if err := g.launch("-loadvm", name); err != nil {
		return err
	}
	return g.Await(time.Minute, "true")
}

// Command runs a script as root, with kubectl set up.
func (g *Guest) Command(script string) *exec.Cmd {
	return exec.Command("ssh", "-F", g.SSHConfig, "guest", "set -e; export KUBECONFIG=/etc/rancher/rke2/rke2.yaml; "+script)
}

// Run puts a failed script's output in the error.
func (g *Guest) Run(script string) error {
	if output, err := g.Command(script).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", script, err, output)
	}
	return nil
}

// Await repeats a script until it succeeds.
func (g *Guest) Await(patience time.Duration, script string) error {
	return lab.Eventually(patience, func() error {
		err := g.Run(script)
		if err != nil {
			time.Sleep(3 * time.Second) // Each try costs the guest seconds.
		}
		return err
	})
}

// Stop loses all that was not saved.
func (g *Guest) Stop() {
	if g.qemu != nil {
		_, _ = fmt.Fprintln(g.monitor, "quit") // It may have ended already.
		_ = g.qemu.Wait()
	}
}
