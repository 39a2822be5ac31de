package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab/coreos"
	"heeler/tui/internal/lab/fleet"
	"heeler/tui/internal/lab/standin"
)

const (
	upiDomain    = "ocp4.example.test"
	upiHelper    = "198.51.100.7"
	upiBootstrap = "198.51.100.20"
)

var upiMasters = []string{"198.51.100.21", "198.51.100.22", "198.51.100.23"}

// upiSite is an admin on the helper host of a planned cluster, in a network of its own.
type upiSite struct {
	*user
	network *fleet.Fleet
	spec    string
	made    coreos.Run
}

// newUPISite has a plan, and a file server for the folder www.
func newUPISite(u *user, version string) *upiSite {
	u.t.Helper()
	if err := fleet.Available(); err != nil {
		missing(u.t, err)
	}
	s := &upiSite{user: u, network: fleet.Start(u.t, 0), spec: "3.2.0"}
	if version == "4.3" {
		s.spec = "2.2.0"
	}
	// HAProxy's socket lies under the root, and a socket's path must be short.
	root, err := os.MkdirTemp("", "upi")
	must(s.t, err, os.Symlink(root, s.path("root")))
	s.t.Cleanup(func() { _ = os.RemoveAll(root) })
	s.program = s.network.Wrap(s.onMachine(nil).program)
	s.env = append(s.env, rootVariable+"="+root)
	s.hasProgram("systemctl", `[ "$*" = "reload haproxy" ] && kill -USR2 "$(cat "$HOME/haproxy.pid")"`)
	s.write("ocp/plan.yaml", fmt.Sprintf(`version: %s
name: ocp4
domain: example.test
helper: %s
network: {machines: 198.51.100.0/24, gateway: 198.51.100.1, dns: [198.51.100.7, 198.51.100.8]}
file-server: {folder: ../www}
tftp-folder: ../tftp
pull-secret: pull-secret.json
ssh-key: key.pub
nodes:
  - {name: bootstrap, role: bootstrap, address: 198.51.100.20, interface: ens3, mac: "52:54:00:00:00:20", disk: vda}
  - {name: master0, role: master, address: 198.51.100.21, interface: ens3, mac: "52:54:00:00:00:21"}
  - {name: master1, role: master, address: 198.51.100.22, interface: ens3, mac: "52:54:00:00:00:22"}
  - {name: master2, role: master, address: 198.51.100.23, interface: ens3, mac: "52:54:00:00:00:23"}
  - {name: worker0, role: worker, address: 198.51.100.31, interface: ens3, mac: "52:54:00:00:00:31"}
`, version, upiHelper))
	s.write("ocp/pull-secret.json", prepSecret)
	s.write("ocp/key.pub", prepKey)
	must(s.t, os.Mkdir(s.path("www"), 0o755))
	s.plugIn(upiHelper)
	s.network.Inside(func() {
		standin.StartNginx(s.t, upiHelper+":8080", fmt.Sprintf("server { listen %s:8080; root %q; }", upiHelper, s.path("www")))
	})
	return s
}

func onEachOpenShift(t *testing.T, test func(t *testing.T, version string)) {
	for _, version := range []string{"4.3", "4.16"} {
		t.Run(version, func(t *testing.T) { test(t, version) })
	}
}

func (s *upiSite) path(name string) string { return filepath.Join(s.home, name) }

func (s *upiSite) read(name string) string {
	s.t.Helper()
	text, err := os.ReadFile(s.path(name))
	must(s.t, err)
	return string(text)
}

func (s *upiSite) holds(name string, parts ...string) {
	s.t.Helper()
	outcome{t: s.t, stdout: s.read(name)}.says(parts...)
}

func (s *upiSite) lacks(name string) {
	s.t.Helper()
	if _, err := os.Stat(s.path(name)); err == nil {
		s.t.Fatalf("%s is there", name)
	}
}

func (s *upiSite) plugIn(address string) { s.network.Run(`ip address add "$1/32" dev lo`, address) }

func (s *upiSite) installerRun(age time.Duration) coreos.Run {
	return coreos.NewRun(s.t, s.spec, upiDomain, "https://"+upiHelper+":6443", age)
}

// hasFiles leaves a run of the installer in the install folder.
func (s *upiSite) hasFiles(run coreos.Run) *upiSite {
	s.made = run
	for name, text := range run.Files {
		s.write("ocp/install/"+name, text)
	}
	return s
}

// flow is the command line for a flow, where an argument with = is an answer.
func (s *upiSite) flow(id string, more ...string) []string {
	arguments := []string{"run", id, "--set", "plan=ocp/plan.yaml"}
	for _, argument := range more {
		if !strings.HasPrefix(argument, "-") {
			arguments = append(arguments, "--set")
		}
		arguments = append(arguments, argument)
	}
	return arguments
}
