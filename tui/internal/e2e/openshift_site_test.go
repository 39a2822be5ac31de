package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"heeler/tui/internal/lab/fleet"
	"heeler/tui/internal/lab/standin"
)

const (
	prepFolder = "/root/openshift"
	prepKey    = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl admin@helper"
	prepLogin  = "bGFiOnMzY3IzdC1wdWxs"
	prepSecret = `{"auths": {"quay.io": {"auth": "` + prepLogin + `"}, "registry.example.test:5000": {"auth": "` + prepLogin + `"}}}`
)

// prepSystemctl starts the real daemons from the files in /etc, as their units do.
const prepSystemctl = `#!/bin/sh
pid=/run/$2.pid
alive() { [ -s $pid ] && grep -qs '^State:.[^Z]' /proc/$(cat $pid)/status; }
case $1 in
is-active) alive ;;
stop) if alive; then kill $(cat $pid); fi; while alive; do sleep 0.05; done ;;
restart)
	$0 stop $2
	echo $2 >> /run/restarted
	case $2 in
	dnsmasq)
		# systemd would also wait for its children, which hold the same sockets.
		for try in $(seq 100); do [ -n "$(ss -Hlntu 'sport = :53 or sport = :5353')" ] || break; sleep 0.05; done
		dnsmasq -C /dev/null -7 /etc/dnsmasq.d -x $pid -u root ;;
	haproxy) haproxy -D -f /etc/haproxy/haproxy.cfg -p $pid ;;
	*) $(sed -n 's/^ExecStart=//p' /etc/systemd/system/$2.service) > /run/$2.log 2>&1 & ;;
	esac ;;
esac
`

// prepInstaller treats its folder as openshift-install does: it consumes the file, and keeps it in the hidden state.
const prepInstaller = `#!/bin/sh
[ $1 = version ] && { echo "openshift-install %s"; exit; }
cd "$4" && mkdir manifests openshift || exit
printf 'apiVersion: config.openshift.io/v1\nkind: Scheduler\nmetadata:\n  name: cluster\nspec:\n  mastersSchedulable: true\n  policy:\n    name: ""\n' > manifests/cluster-scheduler-02-config.yml
printf '{"*installconfig.InstallConfig": {"file": {"Filename": "install-config.yaml", "Data": "%%s"}}}' "$(base64 < install-config.yaml | tr -d '\n')" > .openshift_install_state.json
rm install-config.yaml
`

// prepPlan has three masters and two workers. The helper is the fleet's first host.
func prepPlan(version, more string) string {
	text := "version: " + version + `
name: ocp4
domain: example.test
helper: 192.0.2.11
network: {machines: 192.0.2.0/24, gateway: 192.0.2.1}
ssh-key: key.pub
pull-secret: pull-secret.json
` + more + "\nnodes:\n"
	for i, name := range []string{"bootstrap", "master0", "master1", "master2", "worker0", "worker1"} {
		text += fmt.Sprintf("  - {name: %s, role: %s, address: 192.0.2.%d, mac: '52:54:00:00:00:%[3]d', cpus: 4, memory-gb: 16, disk-gb: 120}\n",
			name, strings.TrimRight(name, "012"), 20+i)
	}
	return text
}

// prepSite is root on a helper host of its own, and a second host that stands in for every node.
type prepSite struct {
	*user
	helper, nodes *fleet.Host
}

func newPrepSite(t *testing.T) *prepSite {
	t.Helper()
	if err := fleet.Available(); err != nil {
		missing(t, err)
	}
	for _, program := range []string{"/usr/sbin/dnsmasq", "/usr/sbin/haproxy", "/usr/sbin/nginx", "named-checkzone", "curl"} {
		if _, err := exec.LookPath(program); err != nil {
			missing(t, err)
		}
	}
	hosts := fleet.Start(t, 2).Hosts
	s := &prepSite{newUser(t, "HOME=/root", "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"), hosts[0], hosts[1]}
	s.helper.Install(binary, "/usr/local/bin/heeler")
	s.program = s.helper.Wrap("/usr/local/bin/heeler")
	s.helper.Write("/usr/local/bin/systemctl", prepSystemctl)
	s.helper.Write("/usr/local/bin/firewall-cmd", "#!/bin/sh\nexit 252\n")
	s.helper.Write(prepFolder+"/pull-secret.json", prepSecret)
	s.helper.Write(prepFolder+"/key.pub", prepKey)
	s.helper.Write("/usr/share/syslinux/pxelinux.0", "the loader")
	s.helper.Run(`mount -t tmpfs -o mode=755 tmpfs /var/www; mount -t tmpfs -o mode=755 tmpfs /var/cache
		mkdir -p /var/lib/haproxy /var/lib/nginx /var/lib/misc /var/log/nginx /var/cache/bind
		printf '%s\n' haproxy:x:200:200::/:/bin/false www-data:x:33:33::/:/bin/false >> /etc/passwd
		rm -rf /etc/haproxy/haproxy.cfg /etc/dnsmasq.d
		printf 'search example.test\nnameserver 192.0.2.11\n' > /etc/resolv.conf`)
	s.nodes.Run("for n in 20 21 22 23 24 25; do ip address add 192.0.2.$n/24 dev eth0; done")
	return s
}

func (s *prepSite) hasPlan(version, more string) *prepSite {
	s.helper.Write(prepFolder+"/plan.yaml", prepPlan(version, more))
	return s
}

// edit changes a daemon's file behind heeler's back, and restarts it.
func (s *prepSite) edit(unit, script string) {
	s.t.Helper()
	file := map[string]string{"dnsmasq": "/etc/dnsmasq.d/openshift-ocp4.conf", "haproxy": "/etc/haproxy/haproxy.cfg"}[unit]
	s.helper.Run(`sed -i "$1" "$2"; systemctl restart "$3"`, script, file, unit)
}

// nodeServes answers every request with the address that it came to.
func (s *prepSite) nodeServes(address string) {
	s.t.Helper()
	var listener net.Listener
	var err error
	s.nodes.Inside(func() { listener, err = net.Listen("tcp", address) })
	must(s.t, err)
	if !strings.HasSuffix(address, ":80") {
		file := standin.SelfSigned(s.t, "api.ocp4.example.test").File()
		pair, err := tls.LoadX509KeyPair(file, file)
		must(s.t, err)
		listener = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{pair}})
	}
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/config") {
			s.t.Errorf("a node's config was asked for: %s", r.URL)
		}
		_, _ = fmt.Fprint(w, address)
	}), ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(listener) }()
	s.t.Cleanup(func() { _ = server.Close() })
}

func prepHas(t testing.TB, text string, parts ...string) {
	t.Helper()
	outcome{t: t, stdout: text}.says(parts...)
}
