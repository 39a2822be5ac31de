package host

import (
	"strings"
	"testing"
	"time"

	"heeler/content/key"
)

const (
	rke2Config = "/etc/rancher/rke2/config.yaml"
	el9Modules = "/lib/modules/5.14.0-427.13.1.el9_4.x86_64/modules.dep"
	cloudSetup = "/etc/systemd/system/NetworkManager.service.wants/nm-cloud-setup.service"
	hostname   = "/proc/sys/kernel/hostname"
)

type change func(*fixture)

func file(name, text string) change       { return func(m *fixture) { m.files[name] = text } }
func set(key key.ID, value string) change { return func(m *fixture) { m.values[key] = value } }
func shell(key, value string) change {
	return func(m *fixture) { m.env[key] = value }
}
func without(name string) change { return func(m *fixture) { delete(m.files, name) } }
func drop(name, lineWith string) change {
	return func(m *fixture) { m.drop(name, lineWith) }
}
func daemon(name string) change { return func(m *fixture) { m.process("3000", name, "/") } }
func routed(device, to string, viaGateway bool) change {
	return func(m *fixture) { m.route(device, to, viaGateway) }
}
func held(port int, name, unit string) change {
	return func(m *fixture) { m.listen("tcp", port, "4000", name, "/system.slice/"+unit) }
}
func mounted(point, options, kind string) change {
	return func(m *fixture) {
		m.files[point+"/.keep"] = ""
		m.files[mountTable] += "50 40 8:17 / " + point + " " + options + " - " + kind + " /dev/sdb1 rw\n"
	}
}
func booted(release string) change {
	return func(m *fixture) {
		m.files["/lib/modules/"+release+"/modules.dep"] = m.files["/lib/modules/"+m.files[kernelRelease]+"/modules.dep"]
		m.files[kernelRelease] = release
	}
}
func oldCPU(m *fixture)  { m.cpus(4, "fpu cx8 sse sse2 pni cx16") }
func running(m *fixture) { m.runRKE2() }
func withDocker(m *fixture) {
	m.values[key.Distribution], m.files["/usr/bin/dockerd"] = "rke1", ""
	m.process("800", "dockerd", "/system.slice/docker.service")
}
func firewalldOpen(m *fixture) {
	m.process("720", "firewalld", "/")
	m.files["/etc/firewalld/zones/trusted.xml"] = `<zone target="ACCEPT"><source address="10.42.0.0/15"/></zone>`
	m.files["/usr/lib/firewalld/services/kube-apiserver.xml"] = `<service><port protocol="tcp" port="6443"/></service>`
	m.files["/etc/firewalld/zones/public.xml"] = `<zone><service name="kube-apiserver"/><port protocol="tcp" port="2379-10250"/>
		<rule family="ipv4"><port protocol="udp" port="8472"/><accept/></rule></zone>`
}
func ufwWith(tuples ...string) change {
	return func(m *fixture) {
		m.files["/etc/ufw/ufw.conf"] = "ENABLED=yes"
		m.files["/etc/ufw/user.rules"] = "*filter\n### tuple ### " + strings.Join(tuples, "\n### tuple ### ")
	}
}

const ufwPods = "allow any any 0.0.0.0/0 any 10.42.0.0/16 in\n### tuple ### allow any any 0.0.0.0/0 any 10.43.0.0/16 in"

// A case with no verdict looks like a fault and is none.
func TestFaults(t *testing.T) {
	with := func(changes ...change) []change { return changes }
	k3sHere, openShiftHere := set(key.Distribution, "k3s"), set(key.Distribution, "openshift")
	for _, c := range []struct {
		name            string
		base            func() *fixture
		changes         []change
		verdicts, words string
	}{
		{"no systemd", ubuntu2004, with(without("/run/systemd/system/.keep")), "fail node.os-unsupported", "Ubuntu 20.04"},
		{"OpenRC for K3s", ubuntu2004, with(k3sHere, without("/run/systemd/system/.keep"), file("/run/openrc", "")), "", ""},
		{"kernel 2.6", centOS7, with(booted("2.6.32-754.el6.x86_64")), "fail node.kernel-too-old", "2.6.32"},
		{"leaking kernel", centOS7, with(booted("3.10.0-957.el7.x86_64")), "warn node.kernel-too-old", "grubby"},
		{"leak switched off", centOS7, with(booted("3.10.0-957.el7.x86_64"), file("/proc/cmdline", "ro cgroup.memory=nokmem")), "", ""},
		{"Cilium on 3.10", centOS7, with(file(rke2Config, "cni: [multus, cilium]")), "fail node.kernel-too-old", "cilium needs"},
		{"old CPU, new release", rhel9, with(oldCPU, set(key.Version, "v1.34.7+rke2r1")), "fail node.cpu-level", "popcnt"},
		{"old CPU, unknown release", rhel9, with(oldCPU), "warn node.cpu-level", ""},
		{"old CPU, old release", rhel9, with(oldCPU, set(key.Version, "1.25.7")), "", ""},
		{"one CPU and 1 GB", rhel9, with(func(m *fixture) { m.cpus(1, modernFlags) }, file("/proc/meminfo", "MemTotal: 1000000 kB")), "fail node.too-small", "1 CPU;"},
		{"4 GB less the kernel's share", rhel9, with(file("/proc/meminfo", "MemTotal: 3700000 kB")), "", ""},
		{"small OpenShift master", rhel9, with(openShiftHere, set(key.Role, "Master"), file("/sys/block/sda/size", "104857600")), "warn node.too-small", "53 GB"},
		{"OpenShift will replace the system", centOS7, with(openShiftHere, set(key.Role, "worker"), file(hostname, "localhost")), "", "only the hardware"},
		{"swap on CoreOS", rhel9, with(openShiftHere, set(key.Role, "worker"), file("/etc/os-release", "ID=rhcos")), "fail node.swap-on", "/dev/dm-1"},

		{"no memory cgroup", ubuntu2004, with(drop("/proc/cgroups", "memory")), "fail node.cgroup-unsupported", "lacks memory"},
		{"no cpuset in v1", ubuntu2004, with(drop("/proc/cgroups", "cpuset")), "warn node.cgroup-unsupported", ""},
		{"no cpuset in v2", rhel9, with(file("/sys/fs/cgroup/cgroup.controllers", "cpu memory")), "fail node.cgroup-unsupported", "lacks cpuset"},
		{"v1 under 1.35", centOS7, with(set(key.Version, "1.35")), "fail node.cgroup-unsupported", "hierarchy=1"},
		{"v1 allowed by the kubelet", centOS7, with(set(key.Version, "1.35"), file(rke2Config, "kubelet-arg+:\n- --fail-cgroupv1=false")), "", ""},
		{"v2 under 1.18", rhel9, with(set(key.Version, "1.18.20")), "fail node.cgroup-unsupported", "hierarchy=0"},
		{"no vxlan", rhel9, with(drop(el9Modules, "vxlan")), "fail node.kernel-module-missing", "vxlan"},
		{"vxlan built in", rhel9, with(drop(el9Modules, "vxlan"), file("/boot/config-5.14.0-427.13.1.el9_4.x86_64", "CONFIG_VXLAN=y")), "", ""},
		{"nftables instead", rhel9, with(drop(el9Modules, "iptable_"), file("/proc/modules", "nft_compat 1 0")), "", ""},
		{"overlay forbidden", rhel9, with(file("/etc/modprobe.d/cis.conf", "install overlay /bin/false")), "fail node.kernel-module-missing", "sudo vi /etc/modprobe.d/cis.conf"},
		{"kernel updated", rhel9, with(file(kernelRelease, "5.14.0-70.el9.x86_64")), "fail node.kernel-module-missing", "Reboot first"},
		{"forwarding off in a file", centOS7, with(file("/etc/sysctl.conf", "net.ipv4.ip_forward = 0\r\n")), "warn node.sysctl-wrong", "'/net.ipv4.ip_forward/s/= *0/= 1/' /etc/sysctl.conf"},
		{"a later file switches it on", centOS7, with(file("/etc/sysctl.d/10-a.conf", "net.ipv4.ip_forward=0"), file("/etc/sysctl.d/90-b.conf", "net/ipv4/ip_forward=1")), "", ""},
		{"forwarding off while running", rhel9, with(running, file("/proc/sys/net/ipv4/ip_forward", "0")), "fail node.sysctl-wrong", ""},
		{"mounts cannot detach", centOS7, with(running, file("/proc/sys/fs/may_detach_mounts", "0")), "warn node.sysctl-wrong", "99-detach.conf"},
		{"CIS profile", rhel9, with(file(rke2Config, "profile: cis")), "fail rke2.cis-prerequisites-missing", "lacks etcd"},

		{"localhost", centOS7, with(file(hostname, "localhost.localdomain")), "fail node.hostname-localhost", "set-hostname node-192-0-2-11\n"},
		{"underscore", centOS7, with(file(hostname, "K8s_Master_01.corp")), "fail node.hostname-invalid", "set-hostname k8s-master-01\n"},
		{"Chinese name", centOS7, with(file(hostname, "节点1")), "fail node.hostname-invalid", "set-hostname node-192-0-2-11\n"},
		{"long name", centOS7, with(file(hostname, strings.Repeat("a", 64))), "fail node.hostname-invalid", "node-192-0-2-11"},
		{"bad node-name", centOS7, with(set(key.NodeName, "a_b")), "fail node.hostname-invalid", "for example to a-b"},
		{"node-name from a Windows editor", centOS7, with(file(hostname, "localhost"), file(rke2Config, "\uFEFF# 节点\r\nnode-name: a_b\r\nnode-name: \"good\" # twice\r\n")), "", "name good"},
		{"node-name from a drop-in", centOS7, with(file(rke2Config, "node-name: a_b"), file(rke2Config+".d/50-rancher.yaml", `{"node-name": "good"}`)), "", "name good"},
		{"flags in K3s's unit", centOS7, with(k3sHere, file(hostname, "localhost"), routed("eth1", "10.42.7.0/24", false), held(80, "nginx", "nginx.service"),
			file("/etc/systemd/system/k3s.service", "[Service]\nExecStart=/usr/local/bin/k3s \\\n    server \\\n\t'--cluster-init' \\\n\t'--node-name' \\\n\t'good' \\\n"+
				"\t'--cluster-cidr=10.52.0.0/16' \\\n\t'--disable' \\\n\t'traefik' \\\n\t'--disable=metrics-server' \\\n")), "", "etcd allows"},
		{"broken config", centOS7, with(file(rke2Config, "token: a\n\tcni: b")), "fail rke2.config-syntax", rke2Config},
		{"chrony without a server", centOS7, with(func(m *fixture) { m.unsynced = true }), "warn node.clock-unsynchronised", "restart chronyd"},

		{"no default route", centOS7, with(drop(routeTable, "010200C0")), "fail net.no-default-route", ""},
		{"IPv6 default route", centOS7, with(drop(routeTable, "010200C0"), func(m *fixture) {
			m.files["/proc/net/ipv6_route"] = strings.Replace(m.files["/proc/net/ipv6_route"], " lo", " eth0", 1)
		}), "", ""},
		{"network in the pod range", centOS7, with(routed("eth1", "10.42.7.0/24", false)), "fail net.cidr-overlap", "10.42.7.0/24 dev eth1"},
		{"other pod range", centOS7, with(routed("eth1", "10.42.7.0/24", false), set(key.ClusterCIDR, "10.52.0.0/16")), "", ""},
		{"an agent cannot know the ranges", centOS7, with(routed("eth1", "10.42.7.0/24", false), set(key.Role, "agent")), "warn net.cidr-overlap", "default ranges"},
		{"wide route", centOS7, with(routed("eth0", "10.0.0.0/8", true)), "", ""},
		{"DNS server in the service range", centOS7, with(file("/etc/resolv.conf", "nameserver 10.43.0.2")), "fail net.cidr-overlap", "10.43.0.2"},
		{"ranges overlap each other", centOS7, with(set(key.ClusterCIDR, "10.0.0.0/8")), "fail net.cidr-overlap", "10.43.0.0/16"},
		{"loopback resolver", centOS7, with(file("/etc/resolv.conf", "nameserver 127.0.0.1\r\n")), "warn dns.loopback-resolver", "8.8.8.8"},
		{"loopback resolver under RKE1", centOS7, with(withDocker, file("/etc/resolv.conf", "nameserver ::1")), "fail dns.loopback-resolver", ""},
		{"no resolver", centOS7, with(file("/etc/resolv.conf", "; nameserver 192.0.2.53")), "warn dns.no-resolver", ""},
		{"proxy in the shell", rhel9, with(shell("https_proxy", "http://proxy:3128")), "warn net.proxy-bypass-missing", "export NO_PROXY=192.0.2.0/24\n"},
		{"proxy of the service", rhel9, with(file("/etc/default/rke2-server", "HTTP_PROXY=\"proxy:3128\"\r\nNO_PROXY=192.0.2.*\r\n")), "fail net.proxy-bypass-missing", "'192.0.2.*,192.0.2.0/24' | sudo tee -a /etc/default/rke2-server"},
		{"Rancher behind the proxy", rhel9, with(shell("HTTP_PROXY", "p:1"), shell("NO_PROXY", "192.0.0.0/8"), set(key.Server, "https://r.example.com:8443/")), "warn net.proxy-bypass-missing", "192.0.0.0/8,r.example.com"},
		{"RKE1 adds no ranges", centOS7, with(withDocker, shell("HTTP_PROXY", "p:1"), shell("NO_PROXY", "192.0.2.11")), "warn net.proxy-bypass-missing", "10.43.0.0/16,.svc"},
		{"proxy bypassed", rhel9, with(shell("HTTP_PROXY", "p:1"), shell("no_proxy", "192.0.2.0/24, .example.com"), set(key.Server, "r.example.com")), "", ""},
		{"NetworkManager", rhel9, with(without("/etc/NetworkManager/conf.d/rke2-canal.conf")), "warn node.networkmanager-interferes", "interface-name:cali*;interface-name:flannel*"},
		{"NetworkManager after the fix", rhel9, with(set(key.CNI, "calico"), file("/etc/NetworkManager/conf.d/zz-cni.conf", "[keyfile]\nunmanaged-devices+=interface-name:tunl*;interface-name:vxlan*")), "", ""},
		{"nm-cloud-setup", rhel9, with(file(cloudSetup, "-> /usr/lib/x"), set(key.Version, "1.33.6")), "fail node.nm-cloud-setup-enabled", ""},
		{"nm-cloud-setup tolerated", rhel9, with(file(cloudSetup, "-> /usr/lib/x"), set(key.Version, "1.33.7")), "warn node.nm-cloud-setup-enabled", ""},

		{"no SELinux policy", rhel9, with(without("/usr/share/selinux/packages/rke2.pp")), "warn node.selinux-policy-missing", "rke2-selinux"},
		{"no iptables", rhel9, with(without("/usr/sbin/iptables")), "warn node.iptables-missing", ""},
		{"stock firewalld", rhel9, with(daemon("firewalld")), "fail node.firewall-blocks", "--add-port=9345/tcp"},
		{"firewalld on a worker", rhel9, with(daemon("firewalld"), set(key.Role, "worker")), "fail node.firewall-blocks", "does not open 10250/tcp 8472/udp\n"},
		{"open firewalld under Canal", rhel9, with(firewalldOpen), "warn node.firewall-active", "Canal"},
		{"open firewalld under K3s", rhel9, with(firewalldOpen, k3sHere), "", ""},
		{"ufw open to pods only", ubuntu2004, with(k3sHere, ufwWith(ufwPods, "allow tcp 6443 0.0.0.0/0 any 0.0.0.0/0 in")), "fail node.firewall-blocks", "sudo ufw allow 10250/tcp\nsudo ufw allow 8472/udp"},
		{"open ufw", ubuntu2004, with(ufwWith(ufwPods, "allow tcp 2379:2380,6443,9345,10250 0.0.0.0/0 any 0.0.0.0/0 in", "allow any 8472 0.0.0.0/0 any 0.0.0.0/0 in")), "", ""},

		{"port held", centOS7, with(held(6443, "haproxy", "haproxy.service")), "fail node.port-in-use", "haproxy, pid 4000, haproxy.service"},
		{"port of another role", centOS7, with(held(6443, "haproxy", "haproxy.service"), set(key.Role, "ETCD, Worker")), "", ""},
		{"web port held", centOS7, with(held(80, "nginx", "nginx.service")), "warn node.port-in-use", "grep -w 80"},
		{"web port without ingress", centOS7, with(held(80, "nginx", "nginx.service"), file(rke2Config, "disable: rke2-ingress-nginx")), "", ""},
		{"foreign etcd beside a node", rhel9, with(running, held(2379, "etcd", "etcd.service")), "fail node.port-in-use", "2379/tcp"},
		{"running node", rhel9, with(running), "", "RKE2 is already running"},
		{"node still joining", rhel9, with(held(9345, "rke2", "rke2-server.service"), file("/var/lib/rancher/rke2/bin", ""), file("/etc/rancher/node/password", "")), "", ""},
		{"stopped node", rhel9, with(running, without("/proc/2000/comm"), drop("/proc/net/tcp6", "9345")), "warn node.stale-state", "keep these files"},
		{"K3s before RKE2", rhel9, with(set(key.Distribution, "rke2"), file("/var/lib/rancher/k3s/server/db/state.db", "")), "fail node.stale-state", "k3s-uninstall.sh"},
		{"kubeadm running", rhel9, with(daemon("kubelet"), file("/etc/kubernetes/kubelet.conf", "")), "fail node.stale-state", "kubeadm reset"},
		{"cloned agent id", rhel9, with(file("/etc/rancher/agent/cattle-id", "")), "warn node.cluster-remnants", "sudo mv /etc/rancher/agent/cattle-id"},
		{"staged images", rhel9, with(file("/var/lib/rancher/rke2/agent/images/a.tar.zst", "")), "", "RKE2 server"},
		{"installed agent", rhel9, with(file("/etc/systemd/system/multi-user.target.wants/k3s-agent.service", "")), "", "K3s agent"},

		{"no Docker", centOS7, with(set(key.Distribution, "RKE1")), "fail node.docker-unusable", "not installed"},
		{"Docker stopped", centOS7, with(withDocker, without("/proc/800/comm")), "fail node.docker-unusable", "not running"},
		{"Docker as a snap", ubuntu2004, with(withDocker, without("/usr/bin/dockerd"), file("/snap/bin/docker", "")), "fail node.docker-unusable", "snap remove"},
		{"broken daemon.json", centOS7, with(withDocker, file("/etc/docker/daemon.json", `{"a": 1,}`)), "fail node.docker-config-invalid", ""},

		{"full disk", centOS7, with(func(m *fixture) { m.space.Free = gigabyte }), "fail node.disk-full", "1 GB free of 100 GB"},
		{"filling disk", centOS7, with(func(m *fixture) { m.space.Free = 12 * gigabyte }), "warn node.disk-full", ""},
		{"no inodes", centOS7, with(func(m *fixture) { m.space.FreeInodes = 9 }), "fail node.disk-full", "9 inodes"},
		{"inodes on demand", centOS7, with(func(m *fixture) { m.space.Inodes, m.space.FreeInodes = 0, 0 }), "", ""},
		{"ftype=0", centOS7, with(func(m *fixture) { m.oldXFS = true }), "fail node.overlayfs-unsupported", "ftype=0"},
		{"native snapshotter", centOS7, with(func(m *fixture) { m.oldXFS = true }, file(rke2Config, "snapshotter: native")), "", ""},
		{"data linked to NFS", centOS7, with(mounted("/data", "rw", "nfs4"), file("/var/lib/rancher", "-> ../../data")), "fail node.overlayfs-unsupported", "/data nfs4"},
		{"noexec", rhel9, with(mounted("/var", "rw,noexec", "xfs")), "fail node.data-mount-restricted", "remount,exec /var"},
		{"noexec beside the data", rhel9, with(mounted("/var/li", "rw,noexec", "xfs")), "", ""},
		{"slow disk", centOS7, with(func(m *fixture) { m.syncTime = 25 * time.Millisecond }), "warn etcd.slow-disk", "25.0 ms"},
		{"slow disk without etcd", centOS7, with(func(m *fixture) { m.syncTime = time.Second }, set(key.Role, "agent")), "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			m := c.base()
			for _, apply := range c.changes {
				apply(m)
			}
			o := m.examine(t)
			if o.expect(t, c.verdicts, c.words); !o.Complete() {
				t.Errorf("something was not checked:\n%s", o.text)
			}
		})
	}
}
