package settings

import (
	"slices"
	"strings"
	"testing"

	"heeler/probes/machine/machinetest"
)

const (
	k3sConfig  = "/etc/rancher/k3s/config.yaml"
	k3sUnit    = "/etc/systemd/system/k3s.service"
	k3sService = "[Service]\nEnvironmentFile=-/etc/default/%N\nEnvironmentFile=-/etc/systemd/system/k3s.service.env\nExecStartPre=/bin/sh -xc true\nExecStart=/usr/local/bin/k3s \\\n    server \\\n"
)

func TestSettingsInForce(t *testing.T) {
	for name, test := range map[string]struct {
		engine, role string
		files, want  map[string]string
	}{
		"drop-ins replace and add": {"k3s", "", map[string]string{
			k3sConfig:                     "\uFEFFdata-dir: /a\r\ndisable: [one]\r\ncni: canal\r\ncni: calico\r\n---\r\ncni: ignored\r\n",
			k3sConfig + ".d/10.YML":       "disable+: two\n",
			k3sConfig + ".d/40.yaml.orig": "disable: none\n",
		}, map[string]string{"data-dir": "/a", "disable": "one,two", "cni": "calico"}},
		"a flag overrules a file, and adds to its list": {"k3s", "", map[string]string{
			k3sConfig: "data-dir: /a\ndisable: [one]\nnode-name: file\n",
			k3sUnit:   k3sService + "\t'--cluster-init' \\\n# --node-name=comment \\\n -d \"/b c\" '--disable' 'two' --token=x --token=y --kubelet-arg=a<5%% \\\n\nExecStop=/bin/kill --cni=no\n",
		}, map[string]string{"data-dir": "/b c", "disable": "one,two", "cluster-init": "true", "token": "y", "node-name": "file", "cni": "", "kubelet-arg": "a<5%"}},
		"a variable counts where the others are silent": {"k3s", "", map[string]string{
			k3sConfig: "node-name: file\n", k3sUnit: k3sService + "--token flag\n",
			"/etc/default/k3s": "K3S_URL=https://early:6443\nK3S_DATA_DIR = \"/a \\\"b\\\"\" \nexport K3S_CLUSTER_INIT=true\n#K3S_SELINUX=true\nK3S_DISABLE=none\nRKE2_CNI=calico\n",
			k3sUnit + ".env":   "K3S_NODE_NAME='variable'\r\nK3S_TOKEN=variable\r\nK3S_URL='https://late:6443'",
		}, map[string]string{"node-name": "file", "token": "flag", "server": "https://late:6443", "data-dir": `/a "b"`, "cluster-init": "", "selinux": "", "disable": "", "cni": ""}},
		"a unit's drop-ins": {"k3s", "server", map[string]string{
			k3sUnit:                   k3sService + "--node-name=old --disable=old\n",
			k3sUnit + ".d/20.conf":    "[Service]\nExecStart=\nExecStart=-/usr/local/bin/k3s server $MORE --tls-san=${SAN}.test\nEnvironment=\"MORE=--disable a --disable b\" SAN=lb K3S_TOKEN=unit K3S_URL=x\nUnsetEnvironment=K3S_URL\n",
			k3sUnit + ".d/30.conf":    "Environment=K3S_NODE_NAME=no-heading\n",
			k3sUnit + ".d/40.conf.sv": "[Service]\nEnvironment=K3S_NODE_NAME=no-conf\n",
			k3sUnit + ".env":          "K3S_TOKEN=file\n",
			"/usr/lib/systemd/system/k3s.service.d/20.conf": "[Service]\nEnvironment=K3S_NODE_NAME=hidden\n",
		}, map[string]string{"node-name": "", "disable": "a,b", "tls-san": "lb.test", "token": "file", "server": ""}},
		"another config file": {"k3s", "", map[string]string{
			k3sConfig: "node-name: unused\n", k3sUnit: k3sService + "--config /srv/flag.yaml\n", k3sUnit + ".env": "K3S_CONFIG_FILE=/srv/k.yaml\n",
			"/srv/flag.yaml": "node-name: unused\n", "/srv/k.yaml": "token: a\n", "/srv/k.yaml.d/1.yaml": "data-dir: /b\n",
		}, map[string]string{"node-name": "", "token": "a", "data-dir": "/b"}},
		"a unit with a name of its own, behind a shell": {"k3s", "agent", map[string]string{
			"/etc/systemd/system/k3s-backup.service": "[Service]\nExecStart=/bin/backup --node-name=no\n",
			"/etc/systemd/system/k3s-edge.service":   "[Service]\nExecStart=/bin/sh -c 'exec /opt/k3s agent -s https://a:6443'\n",
		}, map[string]string{"server": "https://a:6443", "node-name": "", "config": ""}},
		"OpenRC": {"k3s", "", map[string]string{
			"/etc/init.d/k3s":          "command=\"/usr/local/bin/k3s\"\ncommand_args=\"server \\\n\t'--disable' \\\n\t'traefik' \\\n    >>/var/log/k3s.log 2>&1\"\nif [ -f /etc/rancher/k3s/k3s.env ]; then . /etc/rancher/k3s/k3s.env; fi\n",
			"/etc/rancher/k3s/k3s.env": "export K3S_TOKEN='a'\n",
		}, map[string]string{"disable": "traefik", "token": "a"}},
		"the enabled one of RKE2's two units": {"rke2", "", map[string]string{
			"/usr/lib/systemd/system/rke2-server.service":                    "[Service]\nExecStart=/usr/bin/rke2 server --node-name=server\n",
			"/usr/lib/systemd/system/rke2-agent.service":                     "[Service]\nExecStart=/usr/bin/rke2 agent --node-name=agent\n",
			"/etc/systemd/system/multi-user.target.wants/rke2-agent.service": "",
			"/etc/systemd/system/rke2-.service.d/1.conf":                     "[Service]\nEnvironment=RKE2_CIS_PROFILE=cis\n",
		}, map[string]string{"node-name": "agent", "profile": "cis"}},
		"before the install, and a flag replaces a variable's list": {"rke2", "server", map[string]string{
			"/etc/sysconfig/rke2-server":                         "RKE2_CNI=multus,calico\nRKE_INGRESS_CONTROLLER=traefik\n",
			"/etc/systemd/system/rke2-server.service.d/cni.conf": "[Service]\nExecStart=\nExecStart=/usr/local/bin/rke2 server --cni cilium\n",
		}, map[string]string{"cni": "cilium", "ingress-controller": "traefik"}},
	} {
		t.Run(name, func(t *testing.T) {
			config, faults := EngineFor(machinetest.New(test.files), test.engine, test.role).Read()
			if faults != nil {
				t.Errorf("faults: %v", faults)
			}
			for key, want := range test.want {
				if got := config.Value(key); got != want {
					t.Errorf("%s is %q, want %q", key, got, want)
				}
			}
		})
	}
}

func TestWhatWasOverruledOrIsBrokenStillTellsItsFolders(t *testing.T) {
	engine := EngineFor(machinetest.New(map[string]string{
		k3sConfig: "token: \"open\ndata-dir: /a\nkubelet-arg:\n- root-dir=/k\n", k3sUnit: k3sService + "-d /b\n",
		k3sUnit + ".d/1.conf": "[Service]\nExecStart=\nExecStart=/usr/local/bin/k3s server -d /c\n",
	}), "k3s", "")
	config, faults := engine.Read()
	if len(faults) != 1 || !faults[0].Syntax {
		t.Fatalf("faults: %v", faults)
	}
	sound, lost := faults[0].Salvage()
	all := slices.Concat(sound, engine.Replaced(), config)
	if got := strings.Join(all.Ever("data-dir"), " "); got != "/a /b /c" || all.Value("kubelet-arg") != "root-dir=/k" || lost != "token: \"open\n" {
		t.Errorf("data-dir has been %q, and %q is lost", got, lost)
	}
}

func TestAnEditOverrulesAVariableButNoFlag(t *testing.T) {
	config := EngineFor(machinetest.New(map[string]string{
		k3sUnit: k3sService + "--node-name=flag --tls-san=a --cluster-cidr=10.1.0.0/16 --selinux\n", k3sUnit + ".env": "K3S_TOKEN=old\nK3S_URL=https://a:6443\n",
	}), "k3s", "").With(parse(t, ""))
	overruled := config.Adopt(parse(t, "server: https://a:6443\ntoken: new\ntls-san: [a, b]\nselinux: true\n")[0])
	config.YAML().is(t, "token: new\ntls-san: [b]\n")
	if overruled = append(overruled, config.Adopt(parse(t, "node-name: new\ncluster-cidr: 10.2.0.0/16\n")[0])...); !slices.Equal(overruled, []string{"node-name", "cluster-cidr"}) {
		t.Errorf("overruled: %q", overruled)
	}
}
