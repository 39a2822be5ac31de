package e2e

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/fleet"
)

// configure puts settings before the fleet's own, where they win.
func (s *networkSite) configure(settings string) {
	own, err := os.ReadFile(s.SSHConfig)
	must(s.t, err)
	s.SSHConfig = s.write("ssh_config", settings+"\nHost *\n"+string(own))
}

// byPassword leaves two nodes, of which the second is unknown to ssh and takes only a password.
func (s *networkSite) byPassword() {
	s.nodes = []string{s.nodes[0], fleet.User + "@192.0.2.12=agent"}
	s.configure("Host 192.0.2.12\nPubkeyAuthentication no\nUserKnownHostsFile " + s.write("known_hosts", ""))
}

func (s *networkSite) failedLogins(host int) int {
	return strings.Count(s.Hosts[host].Run("cat /run/lab/sshd.log"), "Failed ")
}

// awaitListeners returns while the ports are open, which a dropped one keeps them for some seconds.
func (s *networkSite) awaitListeners() {
	must(s.t, lab.Eventually(patience, func() error {
		if !strings.Contains(s.Hosts[0].Run("ss -Hlnt"), ":6443") {
			return errors.New("nothing listens on 6443")
		}
		return nil
	}))
}

func TestNetworkLendsTheTerminalToSSH(t *testing.T) {
	onNetworks(t, map[string]func(*networkSite){
		"full screen": func(s *networkSite) {
			s.byPassword()
			term := s.open(s.arguments()...).choose("Check root@").sees("heeler steps aside", "fingerprint").enter("yes").
				sees("password:").enter("wrong").sees("please try again.\nadmin@192.0.2.12's password:").enter(fleet.Password).
				sees("sudo password for").enter("").sees("Who reaches whom").choose("Finish this check").sees("The check is over").press("q").sees("exit status")
			if strings.Contains(term.do("capture-pane", "-p", "-S", "-"), fleet.Password) || s.failedLogins(1) != 1 {
				s.t.Fatalf("the password showed, or there were %d failed logins", s.failedLogins(1))
			}
			s.leftNothing()
		},
		"lines, in Chinese": func(s *networkSite) {
			s.byPassword()
			s.open(append(s.arguments(), "--plain", "--lang", "zh")...).sees("1) 检查 root@").enter("1").
				sees("ssh 需要询问 192.0.2.12", "fingerprint").enter("yes").sees("password:").enter(fleet.Password).
				sees("的 sudo 密码").enter("").sees("结束此项检查").enter("q").sees("exit status")
			s.run(0, "report").says("Reached 2 of 2")
		},
		"the user declines the host key": func(s *networkSite) {
			s.byPassword()
			s.open(s.arguments()...).choose("Check root@").sees("fingerprint").enter("no").sees("SSH could not log in", "192.0.2.12  the password or the host key")
		},
		"ctrl-c at the prompt": func(s *networkSite) {
			s.byPassword()
			term := s.open(s.arguments()...).choose("Check root@").sees("fingerprint").enter("yes").sees("password:").press("C-c").sees("exit status 2")
			term.enter("echo-is-on").sees("echo-is-on")
			s.leftNothing()
		},
		"no terminal": func(s *networkSite) {
			s.byPassword()
			s.configure("StrictHostKeyChecking accept-new")
			s.check().only("network.ssh-failed").says("there is no terminal", "Reached 1 of 2")
			if s.failedLogins(1) > 0 {
				s.t.Fatal("an empty password was tried")
			}
		},
		"a jump host with a password": func(s *networkSite) {
			s.Hosts[1].Filter("input", "ip saddr "+fleet.Gateway+" drop")
			s.nodes = []string{s.nodes[0], "inner=agent"}
			s.configure("Host inner\nHostName 192.0.2.12\nUser root\nProxyJump admin@192.0.2.13\nHost 192.0.2.13\nPubkeyAuthentication no")
			s.open(s.arguments()...).choose("Check root@").sees("admin@192.0.2.13's password:").enter(fleet.Password).sees("2 inner", "Who reaches whom", "q quit").press("q").sees("exit status")
			s.run(0, "report").says("Reached 2 of 2", "12 of 12 paths").neverSays("inner", "192.0.2.11", "node1")
			if s.failedLogins(2) > 0 {
				s.t.Fatal("an empty password was tried on the jump host")
			}
		},
	})
}

func TestNetworkLeavesNothingBehind(t *testing.T) {
	interrupted := func(end func(*networkSite, *os.Process)) func(*networkSite) {
		return func(s *networkSite) {
			s.Hosts[1].Filter("input", "udp dport 8472 drop")
			command := s.command(s.arguments()...)
			var output strings.Builder
			command.Stdout = &output
			must(s.t, command.Start())
			s.awaitListeners()
			end(s, command.Process)
			_ = command.Wait()
			s.leftNothing()
			if lost := s.Hosts[0].Run("ip -brief link show eth0"); strings.Contains(lost, "DOWN") && !strings.Contains(output.String(), "stopped answering") {
				s.t.Fatalf("the lost node is not named:\n%s", &output)
			}
		}
	}
	onNetworks(t, map[string]func(*networkSite){
		"ctrl-c": func(s *networkSite) {
			s.Hosts[1].Filter("input", "udp dport 8472 drop")
			term := s.open(s.arguments()...).choose("Check root@")
			s.awaitListeners()
			term.press("C-c").sees("exit status 2")
			// Sooner than a node gives up on a silent link.
			for _, host := range s.Hosts {
				host.AwaitClean(10 * time.Second)
			}
		},
		"kill -9":      interrupted(func(s *networkSite, heeler *os.Process) { must(s.t, heeler.Signal(syscall.SIGKILL)) }),
		"dropped link": interrupted(func(s *networkSite, _ *os.Process) { s.Hosts[0].Unplug() }),
	})
}

func TestNetworkStartsOnAwkwardNodes(t *testing.T) {
	onNetworks(t, map[string]func(*networkSite){
		"noexec, full and talkative, without root": func(s *networkSite) {
			s.nodes[1], s.nodes[2] = "admin@192.0.2.12=agent", "admin@192.0.2.13=agent"
			s.Hosts[1].Run("mount -o remount,noexec /tmp; mount -o remount,size=1m /var/tmp; mount -o remount,noexec /dev/shm")
			s.Hosts[1].Write("/etc/ssh/sshrc", "printf 'Welcome, {admin}'")
			s.Hosts[2].Run("for folder in /tmp /var/tmp /dev/shm /home; do mount -o remount,noexec $folder; done")
			s.check().only("network.cannot-run").draws(".??", "+.?", "??.").says("80/tcp 443/tcp on 192.0.2.12: only root").
				neverSays("A needed port")
			s.leftNothing()
		},
		"another architecture": func(s *networkSite) {
			s.Hosts[2].Write("/usr/local/bin/uname", `#!/bin/sh`+"\n"+`if [ "$1" = -m ]; then echo riscv64; else echo Linux; fi`)
			s.check().names("network.cannot-run", "fail", "192.0.2.13 another architecture or system: it needs heeler-linux-riscv64")
			s.Hosts[2].Install(binary, "/usr/local/bin/heeler")
			s.check().only().says("Reached 3 of 3")
		},
		"a changed host key, a wrong account and a closed port": func(s *networkSite) {
			other := s.Run(`ssh-keygen -q -t ed25519 -N '' -f "$1/other"; cat "$1/other.pub"`, s.home)
			s.configure("Host 192.0.2.11\nUserKnownHostsFile " + s.write("known_hosts", "192.0.2.11 "+other) + "\nHost *\nPasswordAuthentication no\nKbdInteractiveAuthentication no")
			s.nodes[1], s.nodes[2] = "nobody@192.0.2.12=agent", "root@192.0.2.13:2222=agent"
			s.json(2, s.arguments()...).open("network.ssh-failed", "net.refused").
				says("not the one that ssh knows", "Permission denied (publickey", "port 2222: Connection refused")
		},
		"this machine as a node": func(s *networkSite) {
			s.nodes[0] = "local=server"
			s.check().says("Reached 3 of 3", "1 local").draws(".++", "+.+", "++.")
		},
		"OpenShift, as core": func(s *networkSite) {
			s.nodes = []string{"192.0.2.11=bootstrap", "192.0.2.12=master", "192.0.2.13=worker"}
			s.Hosts[1].Filter("input", "udp dport { 6081, 9000-9999 } drop")
			s.check("distribution=openshift").
				names("net.overlay-blocked", "fail", "192.0.2.12 drops 6081/udp from everyone: 192.0.2.11, 192.0.2.13").
				names("net.unreachable", "fail", "192.0.2.12 drops 9000-9999/udp from everyone: 192.0.2.11, 192.0.2.13")
			if log := s.Hosts[2].Run("cat /run/lab/sshd.log"); !strings.Contains(log, "Accepted publickey for core") {
				s.t.Fatal(log)
			}
		},
	})
}
