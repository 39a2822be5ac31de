// Package sandbox is a throwaway machine for tests that delete as root: private mount, network, PID, UTS and IPC
// namespaces around a root in memory. Of the real machine it has only programs, read-only.
package sandbox

import (
	"bufio"
	"bytes"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content"
	"heeler/tui/internal/lab"
)

//go:embed boot.sh
var boot string

// Path is the PATH inside. Stand-ins for programs go in its first folder.
const Path = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

// Machine is a running sandbox.
type Machine struct {
	holder *exec.Cmd
	// Door is a program that runs its arguments inside, and refuses to run them anywhere else.
	Door string
}

// Start keeps its own files in folder. Each of lent is a real folder, to be seen read-only as /lent/KEY.
// It returns no machine that it has not verified to be cut off.
func Start(folder string, lent map[string]string) (*Machine, error) {
	// The token is the source of every writable mount, and the name of a file that exists nowhere else.
	token, root := "sandbox-"+rand.Text(), filepath.Join(folder, "root")
	if err := os.Mkdir(root, 0o700); err != nil {
		return nil, err
	}
	outside, err := os.Readlink("/proc/self/ns/mnt")
	if err != nil {
		return nil, err
	}
	arguments := []string{"--mount", "--propagation=private", "--net", "--pid", "--uts", "--ipc", "--kill-child", "sh", "-euc", boot, "boot", outside, root, token}
	for name, path := range lent {
		arguments = append(arguments, name, path)
	}
	m := &Machine{holder: exec.Command("unshare", arguments...), Door: filepath.Join(folder, "door")}
	var complaint bytes.Buffer
	m.holder.Env, m.holder.Stderr, m.holder.SysProcAttr = []string{"PATH=" + Path}, &complaint, lab.DiesWithParent()
	output, err := m.holder.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := m.holder.Start(); err != nil {
		return nil, err
	}
	pid, err := bufio.NewReader(output).ReadString('\n')
	if pid = strings.TrimSpace(pid); err == nil {
		err = Verify(pid, token)
	}
	if err == nil {
		err = m.writeDoor(pid, token)
	}
	if err != nil {
		m.Stop()
		return nil, fmt.Errorf("no sandbox: %w %s", err, &complaint)
	}
	return m, nil
}

// Verify demands that a process shares no namespace with this one, and can write to nothing but its own memory.
func Verify(pid, token string) error {
	for _, kind := range []string{"mnt", "net", "pid", "uts", "ipc"} {
		ours, oursErr := os.Readlink("/proc/self/ns/" + kind)
		its, itsErr := os.Readlink("/proc/" + pid + "/ns/" + kind)
		if err := errors.Join(oursErr, itsErr); err != nil || ours == its {
			return errors.Join(err, fmt.Errorf("the %s namespace is not private", kind))
		}
	}
	table, err := os.ReadFile("/proc/" + pid + "/mountinfo")
	if err != nil {
		return err
	}
	rooted := false
	for line := range strings.Lines(string(table)) {
		// A shared mount has its peer group in place of the dash.
		const point, options, dash, source = 4, 5, 6, 8
		fields := strings.Fields(line)
		own := fields[source] == token
		if fields[dash] != "-" || !own && !slices.Contains(strings.Split(fields[options], ","), "ro") {
			return fmt.Errorf("%s leads to the real machine", fields[point])
		}
		rooted = rooted || own && fields[point] == "/"
	}
	if !rooted {
		return errors.New("the root is not the sandbox's own")
	}
	return nil
}

func (m *Machine) writeDoor(pid, token string) error {
	inside := `test -f /` + token + ` || { echo not in the sandbox >&2; exit 125; }; exec env HOME=/root PATH=` + Path + ` "$@"`
	door := "#!/bin/sh\nexec nsenter --target " + pid + " --mount --net --pid --uts --ipc /bin/sh -c " + content.Quote(inside) + ` door "$@"` + "\n"
	return WriteProgram(m.Door, door)
}

// WriteProgram has another process write the file, since one that a parallel test's child holds open cannot be run.
func WriteProgram(path, text string) error {
	return exec.Command("sh", "-c", `printf %s "$2" > "$1" && chmod 700 "$1"`, "sh", path, text).Run()
}

// Shell runs a script inside, and stops at its first error.
func (m *Machine) Shell(script string) (string, error) {
	command := exec.Command(m.Door, "bash", "-euo", "pipefail", "-c", script)
	command.Env = []string{"PATH=" + Path}
	output, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%w: %s\nin: %s", err, output, script)
	}
	return strings.TrimSpace(string(output)), err
}

// Stop ends the sandbox's first process, and the kernel then ends all the others.
func (m *Machine) Stop() {
	_ = m.holder.Process.Kill() // It may have ended by itself.
	_ = m.holder.Wait()
}
