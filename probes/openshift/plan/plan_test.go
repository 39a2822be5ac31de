package plan

import (
	"reflect"
	"strings"
	"testing"

	"heeler/content"
	"heeler/probes/machine"
)

const sample = `version: 4.10
name: ocp4
domain: example.com
helper: 192.0.2.7
network: {machines: 192.0.2.0/24, gateway: 192.0.2.1}
ssh-key: ~/.ssh/id_ed25519.pub
pull-secret: pull-secret.json
mirror: {registry: 'registry.example.com:5000'}
nodes:
  - {name: bootstrap, role: bootstrap, address: 192.0.2.20}
  - {name: master0, role: master, address: 192.0.2.21, mac: 52-54-00-AA-00-21, disk: vda, memory-gb: 16}
`

var helper = machine.Recorded(machine.Recording{Env: map[string]string{"HOME": "/home/admin"}})

func TestDefaultsAndDerivedNames(t *testing.T) {
	p, faults := Parse(helper, "/srv/ocp/plan.yaml", sample)
	if p == nil {
		t.Fatal(faults)
	}
	master := p.NodesOf(Master)[0]
	got := []string{p.Version, p.API(), p.APIInt(), p.Apps(), p.FQDN(master), p.IgnitionURL(Worker), p.ServedIgnition(Master), p.Kubeconfig(),
		p.SSHKey, p.PullSecret, p.Mirror.Repository, p.Network.Type, p.Network.DNS[0].String(), master.MAC, master.Disk, p.Nodes[0].Disk}
	want := []string{"4.10", "api.ocp4.example.com", "api-int.ocp4.example.com", "apps.ocp4.example.com", "master0.ocp4.example.com",
		"http://192.0.2.7:8080/worker.ign", "/var/www/html/master.ign", "/srv/ocp/install/auth/kubeconfig",
		"/home/admin/.ssh/id_ed25519.pub", "/srv/ocp/pull-secret.json", "ocp4/openshift4", SDN, "192.0.2.7", "52:54:00:aa:00:21", "/dev/vda", "/dev/sda"}
	if !reflect.DeepEqual(got, want) || !p.AtLeast("4.6") || p.AtLeast("4.11") {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestOtherSpellingsGiveTheSamePlan(t *testing.T) {
	want, _ := Parse(helper, "/srv/plan.yaml", sample)
	typed := strings.NewReplacer("name: ocp4", "# mine\n\nName: OCP4 # 测试：一", "192.0.2.7", "１９２。0。2。7", "example.com\n", "Example.COM.\n",
		"name: master0", "name: master0.ocp4.example.com", "4.10", "v4.10").Replace(sample)
	if got, faults := Parse(helper, "/srv/plan.yaml", typed); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, faults)
	}
}

func TestEachFaultIsNamedWithItsLine(t *testing.T) {
	catalogue, err := content.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		old, now string
		line     int
		says     string
	}{
		{"4.10", "3.11", 1, "4.16.20"},
		{"name: ocp4", "name: my_ocp", 2, "letters, digits"},
		{"name: ocp4", "name：ocp4", 2, "full-width"},
		{"name: ocp4\n", "", 0, "name is missing"},
		{"name: ocp4", "name: ocp4\nname: other", 3, "twice"},
		{"name: ocp4", "name: ocp4\nmirorr: x", 3, "mirorr"},
		{"example.com\n", "\"a.com\\nport=1\"\n", 3, "one line"},
		{"example.com\n", strings.Repeat("x", 50) + ".com\n", 10, "longer than 63"},
		{"192.0.2.7", "2001:db8::7", 4, "IPv4"},
		{"192.0.2.0/24", "192.0.2.7/24", 5, "192.0.2.0/24"},
		{"192.0.2.21", "10.128.0.21", 11, "outside"},
		{"192.0.2.21", "192.0.2.255", 11, "first or last"},
		{"192.0.2.21", "192.0.2.7", 11, "twice"},
		{"name: master0", "name: api", 11, "own record"},
		{"role: master", "role: worker", 9, "at least one master"},
		{"AA-00-21", "AA", 11, "MAC"},
		{"disk: vda", "disk: 'sda rd.break'", 11, "/dev/sda"},
		{"16}", "16G}", 11, "whole number"},
		{"'registry", "'https://registry", 8, "host"},
		{"name: ocp4", "name: ocp4\ninstall-folder: .", 3, "folder of its own"},
		{"name: ocp4", "name: ocp4\nfile-server: {folder: /srv}", 3, "download"},
		{"  - {name: master0", "\t- {name: master0", 11, "YAML"},
		{"name: ocp4", "name: ocp4\nfile-server: {folder: /www/$uri}", 3, "without $"},
		{":5000", ":65536", 8, "host and port"},
		{sample, "hello", 0, "not a plan"},
	} {
		p, faults := Parse(helper, "/srv/ocp/plan.yaml", strings.Replace(sample, c.old, c.now, 1))
		if p != nil {
			t.Errorf("%q was accepted", c.now)
			continue
		}
		first := faults[0].Evidence[0]
		if said := catalogue.Say(content.English, first.Note); first.Line != c.line || !strings.Contains(said, c.says) {
			t.Errorf("%q: line %d: %s", c.now, first.Line, said)
		}
	}
}
