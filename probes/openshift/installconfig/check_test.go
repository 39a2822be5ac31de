package installconfig

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"golang.org/x/crypto/ssh"

	"heeler/content"
	"heeler/probes/machine"
	"heeler/probes/openshift/plan"
)

func planned(t *testing.T, version string) *plan.Plan {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	der, err := x509.CreateCertificate(nil, template, template, public, private)
	folder := t.TempDir()
	for name, text := range map[string]string{
		"ca.pem":  string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		"key.pub": "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl li's key: #1",
		"secret":  `{"auths": {"registry.example.test:5000": {"auth": "bGFiOmxhYg=="}}}`,
	} {
		if err != nil || os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600) != nil {
			t.Fatal(name, err)
		}
	}
	p, faults := plan.Parse(machine.Machine{}, filepath.Join(folder, "plan.yaml"), "version: "+version+`
name: ocp4
domain: example.test
helper: 192.0.2.7
network: {machines: 192.0.2.0/24}
ssh-key: key.pub
pull-secret: secret
mirror: {registry: 'registry.example.test:5000', ca: ca.pem}
proxy: {http: 'http://198.51.100.1:3128'}
nodes: [{name: b, role: bootstrap, address: 192.0.2.20}, {name: m0, role: master, address: 192.0.2.21},
  {name: m1, role: master, address: 192.0.2.22}, {name: m2, role: master, address: 192.0.2.23}]`)
	if p == nil {
		t.Fatal(faults)
	}
	return p
}

func TestEachMistakeInAWrittenFileIsFound(t *testing.T) {
	catalogue, err := content.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ version, old, now, want string }{
		{"4.3.0", "", "", ""},
		{"4.16.20", "", "", ""},
		{"4.16.20", "sshKey", "sshkey", ""},
		{"4.16.20", "imageDigestSources", "imageContentSources", ""},
		{"4.16.20", "machineNetwork:\n  - cidr:", "machineCIDR:", ""},
		{"4.16.20", "  networkType: OVNKubernetes\n", "", ""},
		{"4.16.20", "/ocp4/openshift4", "/openshift/release", ""},
		{"4.3.0", "machineCIDR:", "machineNetwork:\n  - cidr:", "ocp.machine-network-wrong"},
		{"4.3.0", "machineCIDR: 192.0.2.0/24", "", "ocp.machine-network-wrong"},
		{"4.16.20", "cidr: 192.0.2.0/24", "cidr: 192.0.2.0/28", "ocp.machine-network-wrong"},
		{"4.3.0", "cidr: 10.128.0.0/14", "cidr: 192.0.2.0/24", "net.cidr-overlap ocp.pod-range-small"},
		{"4.16.20", "172.30.0.0/16", "10.129.0.0/16", "net.cidr-overlap"},
		{"4.16.20", "172.30.0.0/16", "198.51.100.0/24", "net.cidr-overlap"},
		{"4.16.20", "172.30.0.0/16", "100.64.0.0/16", "net.cidr-overlap"},
		{"4.3.0", "172.30.0.0/16", "100.64.0.0/16", ""},
		{"4.16.20", "172.30.0.0/16", "172.30.0.1/16", "ocp.install-config-invalid"},
		{"4.16.20", "172.30.0.0/16", "172.30.0.0", "ocp.install-config-invalid"},
		{"4.16.20", "hostPrefix: 23", "hostPrefix: 15", "ocp.pod-range-small"},
		{"4.15.0", "OVNKubernetes", "OpenShiftSDN", "ocp.network-type"},
		{"4.14.9", "OVNKubernetes", "OpenShiftSDN", ""},
		{"4.3.0", "OpenShiftSDN", "OpenshiftSDN", "ocp.network-type"},
		{"4.3.0", "OpenShiftSDN", "OVNKubernetes", "ocp.network-type?"},
		{"4.3.0", ",registry.example.test", "", "net.proxy-bypass-missing"},
		{"4.3.0", ".ocp4.example.test,", "", "net.proxy-bypass-missing?"},
		{"4.3.0", "proxy:", "notProxy:", "ocp.config-differs"},
		{"4.3.0", "imageContentSources", "imageDigestSources", "ocp.config-differs"},
		{"4.3.0", "ocp-v4.0-art-dev", "ocp-release", "ocp.config-differs"},
		{"4.3.0", "additionalTrustBundle", "trustBundle", "ocp.config-differs"},
		{"4.3.0", "  -----END CERTIFICATE-----", "", "ocp.install-config-invalid"},
		{"4.3.0", "  -----BEGIN", "-----BEGIN", "ocp.install-config-syntax"},
		{"4.3.0", `"ocp4"`, "“ocp4”", "command.typographic-characters ocp.config-differs"},
		{"4.3.0", `"ocp4"`, "test", "ocp.config-differs"},
		{"4.3.0", "none: {}", "none:", "ocp.config-differs"},
		{"4.3.0", "replicas: 3", "replicas: 1", "ocp.config-differs"},
		{"4.3.0", "replicas: 3", "replicas: three", "ocp.install-config-syntax"},
		{"4.3.0", "replicas: 0", "replicas: 2", "ocp.config-differs?"},
		{"4.3.0", "sshKey:", "# sshKey:", "ocp.ssh-key-unusable"},
		{"4.3.0", "sshKey:", "fips: true\nsshKey:", "ocp.ssh-key-unusable"},
		{"4.3.0", "bGFiOmxhYg==", "bGFiOm9sZA==", "ocp.config-differs?"},
		{"4.3.0", `{"auths":{`, `{"auths": ...`, "ocp.pull-secret-invalid"},
	} {
		p := planned(t, c.version)
		text, obstacles := Write(ReadInputs(machine.Local(), p), catalogue, p)
		if obstacles != nil || !strings.Contains(text, c.old) {
			t.Fatalf("%v: no %q in:\n%s", obstacles, c.old, text)
		}
		// A question mark stands for a warning.
		var got []string
		for _, finding := range Check(ReadInputs(machine.Local(), p), p, plan.RulesOf(catalogue), Name, strings.ReplaceAll(text, c.old, c.now)) {
			got = append(got, finding.Cause.String()+map[content.Severity]string{content.Warn: "?"}[finding.Severity])
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s, %q for %q: got %v, want %s", c.version, c.now, c.old, got, c.want)
		}
	}
}

func TestEveryKeyOfTheFileIsInstalledWithItsLimits(t *testing.T) {
	catalogue, err := content.Load()
	if err != nil {
		t.Fatal(err)
	}
	p, keys := planned(t, "4.16.20"), []string{"", `from="192.0.2.7",no-pty `}
	for i := range keys {
		public, _, _ := ed25519.GenerateKey(nil)
		key, _ := ssh.NewPublicKey(public)
		keys[i] += strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))) + " li's key"
	}
	if err := os.WriteFile(p.SSHKey, []byte("# staff\r\n"+strings.Join(keys, "\r\n\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	text, faults := Write(ReadInputs(machine.Local(), p), catalogue, p)
	var written struct {
		SSHKey string `yaml:"sshKey"`
	}
	if err := yaml.Unmarshal([]byte(text), &written); err != nil || written.SSHKey != strings.Join(keys, "\n") {
		t.Errorf("got %q, %v, %v", written.SSHKey, faults, err)
	}
}
