package e2e

import (
	"fmt"
	"testing"
	"time"

	"heeler/tui/internal/lab/standin"
)

// prepCopiedConfig is a file pieced together from guides. It has the machines' network as the pod range, a proxy that nothing bypasses, and no key.
const prepCopiedConfig = `apiVersion: v1
baseDomain: example.test
proxy: {httpProxy: 'http://192.0.2.30:8001', httpsProxy: 'http://192.0.2.30:8001'}
compute: [{name: worker, replicas: 0}]
controlPlane: {name: master, replicas: 3}
metadata: {name: ocp4}
networking:
  clusterNetwork:
  - {cidr: 192.0.2.0/24, hostPrefix: 27}
  networkType: OpenShiftSDN
  serviceNetwork: [172.30.0.0/16]
platform: {none: {}}
pullSecret: '` + prepSecret + `'
imageContentSources:
- {source: quay.io/openshift-release-dev/ocp-release, mirrors: ['registry.example.test:5000/ocp4/openshift4']}
`

func TestOpenShiftByKeysCatchesEachTrapBeforeAnyMachineIsBooted(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t)
	s.helper.Write(prepFolder+"/openshift-install", fmt.Sprintf(prepInstaller, "v4.3.0"))
	s.helper.Write(prepFolder+"/ca.pem", standin.NewCA(t, "mirror").PEM())
	s.helper.Write(prepFolder+"/install/.openshift_install_state.json", prepOldState(t, -48*time.Hour))
	s.helper.Write(prepFolder+"/install/install-config.yaml", prepCopiedConfig)
	s.helper.Write("/etc/haproxy/haproxy.cfg", "# as the package has it\n")
	s.helper.Run("echo 127.0.0.1 registry.example.test >> /etc/hosts")

	term := s.open("run", "openshift")
	keep := func(parts ...string) { t.Helper(); term.sees(parts...).press("Enter") }
	answer := func(question, text string) { t.Helper(); term.sees(question).press("C-u").enter(text) }
	keep("The install starts from a plan", "/root/openshift/plan.yaml")
	keep("Which OpenShift version", "› 4.3.0")
	keep("A name for the cluster", "› ocp4")
	keep("The base domain", "› example.test")
	keep("The address of the helper", "› 192.0.2.11")
	term.sees("› 192.0.2.0/24")
	// The pod range, given as the machines' network.
	answer("The real network", "10.128.0.0/14")
	keep("gateway", "› 192.0.2.1")
	term.sees("is outside the machines' network").press("Escape")
	answer("The real network", "192.0.2.0/24")
	keep("gateway", "› 192.0.2.1")
	keep("The DNS server for the nodes", "› 192.0.2.11")
	answer("for bootstrap", "192.0.2.20")
	answer("three masters", "192.0.2.21-23")
	answer("two or more workers", "192.0.2.24，192.0.2.25")
	answer("The size of bootstrap", "4/8/120")
	answer("The size of each worker", "2/4/120")
	keep("MAC addresses")
	answer("network card", "ens192")
	keep("The nodes' disk")
	keep("Your public SSH key", "id_ed25519.pub")
	keep("your pull secret", "pull-secret.json")
	answer("For an offline install", "registry.example.test:5000")
	keep("The registry's IP address")
	answer("CA certificate", prepFolder+"/ca.pem")
	answer("The HTTP proxy", "192.0.2.30:8001")
	term.sees("Write the plan", "Make an SSH key").choose("Go ahead")

	// Half the memory.
	term.sees("smaller than its role needs", "16 GB of memory")
	s.helper.Run("sed -i 's/memory-gb: [48]/memory-gb: 16/' /root/openshift/plan.yaml")
	term.choose("I have edited the file").choose("Go on to 2.")

	term.choose("Set them up").sees("Which program").choose("dnsmasq").sees("no service is changed yet").choose("Go ahead")
	term.sees("replaced whole", "/etc/haproxy/haproxy.cfg").enter("ocp4")

	// The mirror's name works on the helper, through its hosts file, and on no node.
	term.sees("DNS records is missing or wrong", "registry.example.test", "mirror.address")
	s.helper.Run(`sed -i 's/^  address: ""/  address: 192.0.2.11/' /root/openshift/plan.yaml; sed -i /registry/d /etc/hosts`)
	term.choose("Set the services up").sees("no service is changed yet").choose("Go ahead")
	term.sees("Have each program test its file").choose("Go ahead")
	term.sees("all 22 records are right", "waiting").choose("Go on to 3.")

	// No registry runs here.
	term.sees("OpenShift 3/8: Mirror", "Check again").choose("Stop here").choose("Go on all the same")

	// What "rm dir/*" left, and then the copied file.
	term.sees(".openshift_install_state.json", "certificates end at").choose("Set the folder aside").sees("nothing is deleted").choose("Go ahead")
	term.sees("Write it from the plan instead")
	for _, fault := range []string{"so the installer assumes 10.0.0.0/16", "overlaps the machines' real network", "lacks registry.example.test",
		"ocp-v4.0-art-dev", "lacks the mirror's CA", "no usable SSH key"} {
		term.scrollsTo(fault)
	}
	term.choose("Write it from the plan instead").sees("Write install-config.yaml from the plan").choose("Go ahead")
	term.sees("which deletes the installer's copy").choose("Go ahead")
	term.sees("Set mastersSchedulable to false").choose("Go ahead")
	term.sees("mastersSchedulable is false", "Go on to 5.").choose("Stop for now").sees("To go on later")

	prepHas(t, s.helper.Run("cd /root/openshift; cat install-config.yaml install.old-1/install-config.yaml; ls -A install install.old-1"),
		"machineCIDR: 192.0.2.0/24", "sshKey: 'ssh-ed25519 ", prepCopiedConfig, "manifests")
	s.run(0, "report").neverSays(prepLogin, "192.0.2.21", "example.test")

	// The next day's run goes on where this one stopped, in either language.
	term = s.open("run", "openshift", "--lang", "zh")
	keep("安装从一个规划文件开始")
	keep("从哪个阶段继续", "› 4. install-config.yaml")
	term.sees("mastersSchedulable 为 false").choose("继续：5.").sees("Ignition 与启动介质")
}

func TestOpenShiftUnattendedStopsAtTheFirstStageThatFails(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t)
	s.run(2, "run", "openshift").says("version")
	s.hasPlan("4.16.20", "")
	s.run(0, "run", "openshift", "--dry-run").says("/etc/haproxy/haproxy.cfg", "Write install-config.yaml from the plan")
	s.json(1, "run", "openshift").open("heeler.needs-yes")
	s.helper.Run("test ! -e /root/openshift/helper; test ! -e /root/openshift/install-config.yaml")

	s.json(1, "run", "openshift", "--yes").open("ocp.installer-absent")
	// This installer makes manifests, and fails at anything further.
	s.helper.Write(prepFolder+"/openshift-install", fmt.Sprintf(prepInstaller, "4.16.20"))
	s.json(1, "run", "openshift", "--yes").finding("heeler.change-failed")
	prepHas(t, s.helper.Run("cat /root/openshift/"+prepScheduler), "mastersSchedulable: false")

	s.json(anyVerdict, "run", "openshift", "--set", "stage=host").says("OpenShift")
	s.json(2, "run", "openshift", "--set", "stage=network").open("network.ssh-failed").says("192.0.2.21", "192.0.2.25").neverSays("192.0.2.20")
}
