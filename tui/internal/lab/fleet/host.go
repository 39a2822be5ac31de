package fleet

import (
	"fmt"
	"os"
	"strings"
	"time"

	"heeler/tui/internal/lab"
)

// Write makes a file on the host, executable so that it can be a stand-in for a program too.
func (h *Host) Write(path, text string) {
	h.t.Helper()
	h.Run(`mkdir -p "$(dirname "$1")"; printf %s "$2" > "$1"; chmod 755 "$1"`, path, text)
}

// Install copies a program of this machine to the host.
func (h *Host) Install(program, path string) {
	h.t.Helper()
	file, err := os.Open(program)
	if err != nil {
		h.t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	command := h.Command("sh", "-ec", `cat > "$1"; chmod 755 "$1"`, "sh", path)
	command.Stdin = file
	if output, err := command.CombinedOutput(); err != nil {
		h.t.Fatalf("%v: %s", err, output)
	}
}

// Filter adds a rule to the chain input or output of the host's table "inet lab".
func (h *Host) Filter(hook, rule string) {
	h.t.Helper()
	h.Run(fmt.Sprintf(`nft 'add table inet lab; add chain inet lab %[1]s { type filter hook %[1]s priority 0; }; add rule inet lab %[1]s %[2]s'`, hook, rule))
}

// Unplug makes the host dead to everyone else.
func (h *Host) Unplug() {
	h.t.Helper()
	h.Run("ip link set eth0 down")
}

// Leftovers lists every process but the host's own sshd, every open port but SSH's, and every file in a temporary or home folder.
func (h *Host) Leftovers() string {
	h.t.Helper()
	return strings.TrimSpace(h.Run(`for p in /proc/[0-9]*; do
			case ${p#/proc/} in 1 | $$) continue ;; esac
			{ read -r name < $p/comm; } 2>/dev/null && [ "$name" != sshd ] && echo "process $name"
		done
		ss -Hlntuw 'sport != :22'
		find /tmp /var/tmp /dev/shm /root /home/* -mindepth 1`))
}

// AwaitClean gives what is ending the time to end.
func (h *Host) AwaitClean(patience time.Duration) {
	h.t.Helper()
	if err := lab.Eventually(patience, func() error {
		if left := h.Leftovers(); left != "" {
			return fmt.Errorf("left on %s:\n%s", h.Name, left)
		}
		return nil
	}); err != nil {
		h.t.Fatal(err)
	}
}
