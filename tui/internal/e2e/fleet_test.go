package e2e

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/fleet"
	"heeler/tui/internal/lab/standin"
)

func (s *networkSite) hostCheck(answers ...string) []string {
	arguments := s.arguments(answers...)
	arguments[1] = "host"
	return arguments
}

// objectsOf lists the hosts that have a cause, and whether each is resolved.
func objectsOf(d document, id string) (objects []string) {
	var parsed struct {
		Findings []struct {
			ID       string
			Resolved bool
			Object   struct{ Kind, Name, Host string }
		}
	}
	must(d.t, json.Unmarshal([]byte(d.stdout), &parsed))
	for _, f := range parsed.Findings {
		if f.ID == id {
			objects = append(objects, strings.TrimSpace(f.Object.Kind+" "+f.Object.Name+" "+map[bool]string{true: "resolved"}[f.Resolved]))
		}
	}
	return objects
}

func (s *networkSite) wants(d document, id string, objects ...string) {
	s.t.Helper()
	if got := objectsOf(d, id); !slices.Equal(got, objects) {
		s.t.Fatalf("%s: want it on %q, got %q:\n%s", id, objects, got, d.stdout)
	}
}

// withSudo has the host's ordinary account log in, and lets it use sudo by this rule.
func (s *networkSite) withSudo(host int, rule string) {
	s.nodes[host] = fleet.User + "@" + s.Hosts[host].Address + "=agent"
	s.Hosts[host].Run(`echo "127.0.0.1 $(hostname)" >> /etc/hosts; printf '%s\n' "$1" > /etc/sudoers`, fleet.User+" ALL=(ALL) "+rule)
}

func TestFleetChecksEachHost(t *testing.T) {
	onNetworks(t, map[string]func(*networkSite){
		"a fault stays with its host, until it is fixed there": func(s *networkSite) {
			for _, host := range s.Hosts[1:] {
				host.Run("echo localhost > /proc/sys/kernel/hostname")
			}
			d := s.json(1, s.hostCheck()...).says("192.0.2.11: No node is installed here, so checking as: RKE2 server",
				"192.0.2.12, 192.0.2.13: No node is installed here, so checking as: RKE2 agent", "3 hosts: ")
			s.wants(d, "node.hostname-localhost", "Host 192.0.2.12", "Host 192.0.2.13")
			s.Hosts[1].Run("echo node2 > /proc/sys/kernel/hostname")
			s.wants(s.json(1, "resume", d.Run), "node.hostname-localhost", "Host 192.0.2.13", "Host 192.0.2.12 resolved")
			s.run(0, "report").neverSays("192.0.2.12", "node1", "node2")
			s.leftNothing()
		},
		"one that is down is a failure, and the others are checked": func(s *networkSite) {
			s.nodes[2] = "root@192.0.2.13:2222"
			d := s.json(1, s.hostCheck()...).says("192.0.2.12: No node is installed", "Not checked: 192.0.2.13:2222")
			s.wants(d, "net.refused", "Host 192.0.2.13:2222")
			s.nodes = s.nodes[2:]
			s.json(2, s.hostCheck()...)
		},
		"cluster is no host's name": func(s *networkSite) {
			s.nodes = []string{"cluster"}
			s.json(2, s.hostCheck()...).open("network.list-invalid")
		},
	})
}

func TestFleetTriagesTheNamedNodes(t *testing.T) {
	onNetworks(t, map[string]func(*networkSite){
		"a fault is its node's, and a machine without a node is no all-clear": func(s *networkSite) {
			s.Hosts[1].Run("mkdir -p /var/lib/rancher/rke2/agent/logs")
			s.Hosts[1].Write("/usr/local/bin/systemctl", "#!/bin/sh\necho ActiveState=active")
			s.Hosts[1].Write("/var/lib/rancher/rke2/agent/logs/kubelet.log", "I0101 08:32:13.944101 390 server.go:467] Kubelet version\n")
			s.nodes = s.nodes[1:]
			triage := s.arguments()
			triage[1] = "triage"
			d := s.json(1, triage...).says("node2: A node's container runtime does not answer", "sudo systemctl restart rke2-agent", "192.0.2.13: Not checked")
			s.wants(d, "node.runtime-down", "Node node2")
			s.run(0, "report").neverSays("node2", "192.0.2.12")
			s.leftNothing()
		},
	})
}

func TestFleetBecomesRootThroughSudo(t *testing.T) {
	const rootless = "Not root on 192.0.2.12"
	onNetworks(t, map[string]func(*networkSite){
		"by script": func(s *networkSite) {
			s.withSudo(1, "ALL")
			s.withSudo(2, "NOPASSWD: ALL")
			s.json(anyVerdict, s.hostCheck()...).says(rootless + ": its sudo needs a password").neverSays("Not root on 192.0.2.13")
			s.json(anyVerdict, s.hostCheck("sudo-password=wrong")...).says(rootless, "incorrect password")
			d := s.json(anyVerdict, s.hostCheck("sudo-password="+fleet.Password)...)
			if d.neverSays(rootless, fleet.Password); slices.ContainsFunc(d.Checks, func(c struct{ Status, Text string }) bool { return c.Status == "could-not-check" }) {
				s.t.Fatalf("something was not seen:\n%s", d.stdout)
			}
			if saved, _ := os.ReadFile(s.state() + "/runs/" + d.Run + "/run.json"); len(saved) == 0 || strings.Contains(string(saved), fleet.Password) {
				s.t.Fatalf("the saved run is:\n%s", saved)
			}
			s.leftNothing()
		},
		"on the terminal, asked once": func(s *networkSite) {
			s.withSudo(1, "ALL")
			term := s.open(s.hostCheck()...).sees("sudo password for admin@192.0.2.12").enter("wrong").sees("not accepted").enter(fleet.Password).
				sees("host: 192.0.2.11, 192.0.2.12", "Check again")
			s.Hosts[1].Run("echo localhost > /proc/sys/kernel/hostname")
			term.choose("Check again").scrollsTo("192.0.2.12: The node calls itself localhost").press("q").sees("exit status")
			if shown := term.do("capture-pane", "-p", "-S", "-"); strings.Contains(shown, fleet.Password) || strings.Contains(shown, rootless) {
				s.t.Fatal(shown)
			}
			s.leftNothing()
		},
	})
}

// remoteInstall is the rke2 flow on the second host, offline from files on the admin's machine. Its installer runs that script.
func (s *networkSite) remoteInstall(script string, more ...string) []string {
	host := s.Hosts[1]
	// The hosts share the test machine's kernel and hardware, which need not be fit for RKE2.
	host.Run(`kernel=$(uname -r); mkdir -p /usr/lib/modules/$kernel
		printf '%s.ko:\n' overlay br_netfilter nf_conntrack iptable_nat iptable_filter vxlan > /usr/lib/modules/$kernel/modules.dep
		printf %s "$1" > /run/lab/cpuinfo; echo 'MemTotal: 16000000 kB' > /run/lab/meminfo
		for file in cpuinfo meminfo; do mount --bind /run/lab/$file /proc/$file; done
		mkdir /run/lab/controllers; echo cpu cpuset memory pids > /run/lab/controllers/cgroup.controllers; mount --bind /run/lab/controllers /sys/fs/cgroup`,
		rke2CPUs(rke2OldCPU+" ssse3 sse4_1 sse4_2 popcnt"))
	host.Write("/usr/local/bin/systemctl", "#!/bin/sh\n"+rke2Systemctl)
	host.Write(rke2Config, "node-label: [site=old]\n")
	artifacts := rke2Machine{s.user}.downloads("files", "v1.31.4+rke2r1", rke2Bundle)
	s.write("files/install.sh", strings.Replace(rke2Script, "set -e\n", "set -e\n"+script+"\n", 1))
	return append([]string{"run", "rke2", "--yes", "--ssh-config", s.SSHConfig, "--set", "ssh-host=" + strings.Split(s.nodes[1], "=")[0],
		"--set", "source=offline", "--set", "artifacts=" + artifacts, "--set", "servers=1", "--set", "wait=0"}, more...)
}

func (s *networkSite) eventually(host int, script string) {
	s.t.Helper()
	must(s.t, lab.Eventually(patience, func() error {
		if output, err := s.Hosts[host].Command("sh", "-c", script).CombinedOutput(); err != nil {
			return errors.New(script + ": " + string(output))
		}
		return nil
	}))
}

func TestFleetChangesAHostAndRestoresIt(t *testing.T) {
	onNetworks(t, map[string]func(*networkSite){
		"through sudo, with files from the admin's machine": func(s *networkSite) {
			s.withSudo(1, "ALL")
			node, ca, password := s.Hosts[1], standin.NewCA(s.t, "site").PEM(), "sudo-password="+fleet.Password
			install := s.remoteInstall("exit 1", "--set", password, "--set", "registry=registry.example.test", "--set", "ca="+s.write("ca.crt", ca))
			const files = "cd /etc/rancher/rke2; grep -r '' . | sort"
			before := node.Run(files)
			s.json(0, append(slices.Clone(install), "--dry-run")...).says("192.0.2.12: Write")
			if node.Run(files) != before || node.Leftovers() != "" {
				s.t.Fatalf("a dry run changed the node:\n%s", node.Leftovers())
			}

			d := s.json(1, install...).open("heeler.change-failed")
			if after := node.Run(files); !strings.Contains(after, "node2") || !strings.Contains(after, strings.Split(ca, "\n")[1]) || !strings.Contains(after, "site=old") {
				s.t.Fatalf("the node has:\n%s", after)
			}
			node.Run(`test -s "$1" && test -z "$(ls /var/tmp)"`, d.Changes[0].Backup)
			if _, err := os.Stat(s.state() + "/backups"); err == nil {
				s.t.Fatal("a backup is on the admin's machine")
			}
			s.run(0, "runs").says("backup")

			s.json(2, "restore", d.Run, "--yes").says("sudo needs a password")
			s.json(0, "restore", d.Run, "--yes", "--set", password).says(`"host": "admin@192.0.2.12"`)
			if after := node.Run(files); after != before {
				s.t.Fatalf("after the restore the node has:\n%s", after)
			}
			s.run(0, "runs", "delete", d.Run).says("admin@192.0.2.12:/root/")
			s.json(0, "restore", d.Run, "--ssh-config", s.SSHConfig, "--set", "ssh-host=root@192.0.2.12").says("3 are as they were")
		},
		"only with the same build": func(s *networkSite) {
			s.Hosts[1].Write("/usr/local/bin/uname", "#!/bin/sh\n"+`case $1 in -m) echo riscv64 ;; *) exec /usr/bin/uname "$@" ;; esac`)
			s.Hosts[1].Install(binary, "/usr/local/bin/heeler")
			s.json(1, s.remoteInstall("")...).open("network.cannot-run").says("a fix needs the same build")
			s.Hosts[1].Run("test ! -e /root/.local")
		},
	})
}

func TestFleetFinishesAFixWithoutItsLink(t *testing.T) {
	interrupted := func(cut func(*networkSite, *os.Process)) func(*networkSite) {
		return func(s *networkSite) {
			s.withSudo(1, "NOPASSWD: ALL")
			// The installer needs the files that were sent, and outlasts the silence after which a node gives up.
			command := s.command(append(s.remoteInstall("touch /run/lab/begun; sleep 18"), "--json")...)
			var output strings.Builder
			command.Stdout = &output
			must(s.t, command.Start())
			s.eventually(1, "test -e /run/lab/begun")
			cut(s, command.Process)
			if _ = command.Wait(); command.ProcessState.Exited() && !strings.Contains(output.String(), "ssh.lost-in-fix") {
				s.t.Fatalf("the lost link is not named:\n%s", &output)
			}
			s.eventually(1, `test -x /usr/local/bin/rke2 && tail -n 1 /root/.local/state/heeler/backups/*/2/journal.jsonl | grep '"done"' && test -z "$(ls /var/tmp)"`)
		}
	}
	onNetworks(t, map[string]func(*networkSite){
		"kill -9":      interrupted(func(s *networkSite, heeler *os.Process) { must(s.t, heeler.Signal(syscall.SIGKILL)) }),
		"dropped link": interrupted(func(s *networkSite, _ *os.Process) { s.Hosts[1].Unplug() }),
	})
}
