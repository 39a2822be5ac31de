package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

const (
	healthyLogs = "../../../probes/internal/evidence/testdata/healthy/"
	// journalctl stands in for the real one, whose last arguments name the unit and the time.
	journalctl = `for word; do case $word in --unit=*) cat "$HOME/${word#--unit=}.journal" 2>/dev/null ;; esac; done; true`
	// nextOfCourse shows a unit's states, one for each look. The last stays.
	nextOfCourse = `if [ -f "$HOME/$unit.course" ]; then head -n 1 "$HOME/$unit.course" | tr ' ' '\n'; sed -i '1{$!d}' "$HOME/$unit.course"; exit 0; fi`

	unitStarts = "ActiveState=activating SubState=start\n"
	unitRuns   = "ActiveState=active SubState=running\n"
	unitLoops  = "ActiveState=activating SubState=auto-restart Result=exit-code ExecMainStatus=1 InactiveExitTimestampMonotonic="
	// unforeseen matches a signature, and stands for a healthy line that nobody has seen yet.
	unforeseen = `rke2[901]: level=info msg="Checked that running with swap on is not supported"` + "\n"
)

var healthyTime = regexp.MustCompile(`(?:2024-05-01T|0501 )10:(\d\d):(\d\d)`)

// healthyLog is one of a good start that began at that time.
func healthyLog(t *testing.T, name string, began time.Time) string {
	log, err := os.ReadFile(healthyLogs + name)
	must(t, err)
	return healthyTime.ReplaceAllStringFunc(string(log), func(stamp string) string {
		after, _ := time.ParseDuration(healthyTime.ReplaceAllString(stamp, "${1}m${2}s"))
		if strings.Contains(stamp, "T") {
			return began.Add(after).UTC().Format("2006-01-02T15:04:05")
		}
		return began.Add(after).Format("0102 15:04:05")
	})
}

// hasLoggedWell gives a server all the logs of a good start by Rancher.
func (u *user) hasLoggedWell(t *testing.T, began time.Time) {
	for path, name := range map[string]string{
		"rke2-server.journal":                                             "rke2-server.journal",
		"rancher-system-agent.journal":                                    "rancher-system-agent.journal",
		"root/var/lib/rancher/rke2/agent/logs/kubelet.log":                "kubelet.log",
		"root/var/lib/rancher/rke2/agent/containerd/containerd.log":       "containerd.log",
		"root/var/log/pods/kube-system_etcd/etcd/0.log":                   "etcd.log",
		"root/var/log/pods/kube-system_coredns/coredns/0.log":             "coredns.log",
		"root/var/log/pods/kube-system_kube-controller-manager/kcm/0.log": "kube-controller-manager.log",
		"root/var/log/pods/kube-system_helm-install/helm/0.log":           "helm-install.log",
		"root/var/log/pods/cattle-system_apply-upgrader/upgrade/0.log":    "system-agent-install.log",
	} {
		u.write(path, healthyLog(t, name, began))
	}
	u.write("root/var/lib/rancher/rke2/server/token", "")
}

// hasUnits stands in for systemd on a machine where heeler starts nothing.
func (u *user) hasUnits() *user {
	u.hasProgram("systemctl", "for unit; do :; done\n"+nextOfCourse)
	u.hasProgram("journalctl", journalctl)
	u.write("root/etc/systemd/system/rancher-system-agent.service", "")
	return u
}

// isReadySince puts the node into the real API server, and gives the machine its kubelet's credentials.
func (u *user) isReadySince(t *testing.T, a *admin, since time.Time) {
	u.write("root/var/lib/rancher/rke2/agent/client-kubelet.crt", standin.NewCA(t, "system:node:platform1").PEM())
	u.write("root/var/lib/rancher/rke2/agent/kubelet.kubeconfig", lab.Kubeconfig(a.Server, a.Authority(), a.Token(lab.Admin)))
	a.createForNow(strings.Replace(rke2Node("platform1", "v1.30.4+rke2r1", "True"), "type: Ready,", `type: Ready, lastTransitionTime: "`+since.UTC().Format(time.RFC3339)+`",`, 1))
}

func TestNoFlowFailsAHealthyNode(t *testing.T) {
	a, u := onEmptyCluster(t, lab.Oldest), newUser(t).onMachine(nil).hasUnits()
	folder, err := filepath.Abs(healthyLogs)
	must(t, err)
	newUser(t).json(0, "explain", folder)

	u.hasLoggedWell(t, time.Now().Add(-80*time.Second))
	u.isReadySince(t, a, time.Now().Add(-25*time.Second))
	u.write("rke2-server.course", unitRuns)
	u.write("rancher-system-agent.journal", unforeseen)
	u.json(0, "run", "triage").open("node.swap-on", "net.refused").checked("pass", "the node platform1 is Ready")
	u.json(0, "run", "register", "--set", "situation=hangs").checked("pass", "joined")

	u.hasLoggedWell(t, time.Now().Add(-80*time.Second))
	u.write("rke2-server.course", "ActiveState=inactive SubState=dead UnitFileState=enabled\n")
	u.json(1, "run", "triage").startsWith("node.service-down").says("systemctl start rke2-server")
}

func TestTheUnitDecidesWhetherAnInstallHasFailed(t *testing.T) {
	a := newAdmin(t, clusters[lab.Oldest])
	install := func(status int, course, journal string, prepare func(rke2Machine)) document {
		m := newRKE2Machine(t, nil)
		m.downloads("internet", "v1.30.4+rke2r1")
		m.write("rke2-server.next-course", course)
		m.write("rke2-server.next-journal", journal)
		prepare(m)
		// Only the unit can end the watch within the test's time.
		return m.rke2(status, "--yes", "source=online", "release=1.30.4", "wait=59m")
	}
	starting, _, _ := strings.Cut(healthyLog(t, "rke2-server.journal", time.Now()), "rke2 is up and running")
	starting += "\"\n"
	install(0, unitStarts+unitLoops+"1\n"+unitRuns, starting+unforeseen, func(m rke2Machine) {
		m.becomes(a, "/etc/rancher/rke2/rke2.yaml", "platform1", "v1.30.4+rke2r1", "True")
	}).says("platform1 is Ready").neverSays("node.swap-on")

	dies := `rke2[901]: level=fatal msg="bootstrap data already found and encrypted with different token"` + "\n"
	install(1, unitLoops+"1\n"+unitLoops+"2\n", starting+dies, func(rke2Machine) {}).open("rke2.bootstrap-token-mismatch")
	install(1, "ActiveState=failed SubState=failed Result=exit-code ExecMainStatus=203\n", starting, func(rke2Machine) {}).open("node.service-down").says("ExecMainStatus=203")
}

func (s *site) handsOverTheSystemAgentsCommand() *terminal {
	command := "curl --insecure -fL " + s.url + "/system-agent-install.sh | sudo sh -s - --token " + siteToken + " --" + strings.Replace(s.checksum(), "=", " ", 1) + " --etcd --controlplane --worker"
	return s.open("run", "register", "--set", "situation=new", "--set", "nameserver="+s.nameserver, "--set", "command="+command).
		choose("Give me the").sees("This is the command to run")
}

func TestTheUnitAndTheAPIDecideWhetherANodeHasJoined(t *testing.T) {
	a, s := newAdmin(t, clusters[lab.Oldest]), newSite(t).healthy()
	s.onMachine(nil)
	term := s.handsOverTheSystemAgentsCommand()
	s.hasUnits().hasLoggedWell(t, time.Now())
	s.write("rke2-server.course", unitStarts)
	s.write("rancher-system-agent.journal", healthyLog(t, "rancher-system-agent.journal", time.Now())+unforeseen)
	term.press("Enter").sees("Watching the agent's log", "refuses to run with swap on", "It may pass")
	s.isReadySince(t, a, time.Now())
	s.write("rke2-server.course", unitRuns)
	term.sees("The node has joined.")
}

func TestAnAgentThatLoopsEndsTheWatchWithItsCause(t *testing.T) {
	s := newSite(t).healthy()
	s.onMachine(nil)
	term := s.handsOverTheSystemAgentsCommand()
	s.hasUnits().write("rancher-system-agent.course", unitLoops+"1\n"+unitLoops+"2\n")
	s.write("rancher-system-agent.journal", `rancher-system-agent[7]: level=fatal msg="error while connecting to Kubernetes cluster: x509: certificate signed by unknown authority"`+"\n")
	term.press("Enter").sees("signed by a CA that this side does not trust", "Check again")
}
