package redact

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Each of these alone shows that § is somebody's name.
var revealing = []string{
	"Jan 11 10:00:00 § rke2[1]: started", "2024-01-11T10:00:00+08:00 § kernel: started", "[root@§ ~]# ls", "root@§:~# ls", "ssh core@§",
	"tls-san:\n  - localhost\n  - §", `"tls-san": ["§"]`, "--tls-san §", `["--node-name","§"]`, "--hostname-override=§", "K3S_NODE_NAME=§", "kernel.hostname = §",
	"kubernetes.io/hostname=§,kubernetes.io/os=linux", `"kubernetes.io/hostname": "§"`, "  nodeName: §", "Node:  §/10.1.1.1", `node "§" not found`, "node/§ cordoned",
	"level=info node=§", "WorkloadEndpoint(node=§, a=b)", "10.1.1.6 §", "10.1.1.6\tlocalhost §", "DNS:localhost, DNS:§", "Subject: CN = §", "system:node:§",
	"NAME   STATUS   ROLES\n§   Ready    etcd", "NAME  READY  NODE\nweb   1/1    §", "NAME   CPU(cores)   CPU%\n§   1m   1%",
	"web   1/1   Running   0   1d   10.42.0.5   §   <none>   <none>", "Name:   §\nRoles:  etcd", "kind: Node\nmetadata:\n  labels:\n    a: b\n  name: §",
	"kube-system   etcd-§   1/1   Running", `pod="kube-system/kube-apiserver-§"`, `container "a" in pod "kube-proxy-§" not found`, "/var/log/pods/kube-system_etcd-§_0b7c/etcd",
	"8e9e05c52164694d, started, §-1a2b3c4d, https://10.1.1.1:2380", "--initial-cluster=§-1a2b3c4d=https://10.1.1.1:2380", "snapshots/etcd-snapshot-§-1700000000",
	"/registry/leases/kube-node-lease/§", "secret §.node-password.rke2", "/tmp/§-2025-01-02_03_04_05/journald", "kubectl drain §", "Successfully assigned a/b to §",
	"https://§:9345", "dial tcp: lookup § on 10.43.0.10:53", "NO_PROXY=localhost,§", "    server § 10.1.1.1:6443 check", "nodes:\n  - address: §", "Host §",
	"clusterName: §", "current-context: §", "cluster.x-k8s.io/cluster-name=§", "rkecluster fleet-default/§: waiting", "baseDomain: example.com\nmetadata:\n  name: §", "api-int.§.example.com",
	"https://rancher.§.idc", "search §.lan", "harbor.§.group/library/nginx", "主机名：§", "集群名称：§", "节点 § 无法加入", "| 主机 | 角色 |\n|---|---|\n| § | etcd |",
}

func TestANameThatATextRevealsIsAliasedEverywhere(t *testing.T) {
	const elsewhere = "leader lost: §, in /backup/§_old.tar and a-§-b.\n"
	for _, place := range revealing {
		for _, name := range []string{"zorvex01", "zorvex-db-3"} {
			if output := text(strings.ReplaceAll(elsewhere+place+"\n", "§", name)); strings.Contains(output, "zorvex") {
				t.Errorf("%q leaves %q", place, output)
			}
		}
	}
}

func TestNamesThatShowThemselves(t *testing.T) {
	for input, want := range map[string]string{
		"lost zorvex-pool1-x7k2p-b9d4f, etcd-zorvex-pool1-x7k2p-b9d4f":                     "lost host-1, etcd-host-1",
		"lost zx-master01 and zx-node02":                                                   "lost host-1 and host-2",
		"lost iZ2ze4k9x7b1q8m3c5v6t0Z":                                                     "lost HOST-1",
		"node-name: zorvex01\nzorvex07 is next":                                            "node-name: host-1\nhost-2 is next",
		"ip-10-1-2-3.ec2.internal kube-etcd-203-0-113-9.pem 10.1.2.3":                      "ip-240-1-1-3.ec2.internal kube-etcd-248-0-1-9.pem 240.1.1.3",
		"zorvex.oss-cn-beijing.aliyuncs.com https://k3x9.mirror.aliyuncs.com":              "host-1.oss-cn-beijing.aliyuncs.com https://host-2.mirror.aliyuncs.com",
		`user = "ZORVEX\\lilei"`:                                                           `user = "domain-1\\user-1"`,
		"listener.cattle.io/cn-203.0.113.9:203.0.113.9":                                    "listener.cattle.io/cn-248.0.1.9:248.0.1.9",
		"-----BEGIN CERTIFICATE-----\nMIIBdzCCAR2gAwIBAgIBADAK\n-----END CERTIFICATE-----": "-----BEGIN CERTIFICATE-----[REDACTED]-----END CERTIFICATE-----",
	} {
		if got := text(input); got != want {
			t.Errorf("want %s\n got %s", want, got)
		}
	}
}

func TestASavedRunKeepsItsCertificates(t *testing.T) {
	const certificate = "-----BEGIN CERTIFICATE-----\nMIIBdzCCAR2gAwIBAgIBADAKBggqhkjOPQQDAjAjMSEwHwYDVQQDDBhrM3Mtc2Vy\n-----END CERTIFICATE-----"
	if got := Secrets(certificate); got != certificate {
		t.Error(got)
	}
}

// nearbyRange draws from few networks, so that many overlap.
var nearbyRange = rapid.Custom(func(t *rapid.T) netip.Prefix {
	if rapid.IntRange(0, 5).Draw(t, "family") == 0 {
		ip := fmt.Sprintf("%s:%x::%x", rapid.SampledFrom([]string{"fd00:1", "fd01:0", "2400:3200"}).Draw(t, "net"), rapid.IntRange(0, 2).Draw(t, "subnet"), rapid.IntRange(0, 300).Draw(t, "host"))
		return netip.PrefixFrom(netip.MustParseAddr(ip), rapid.SampledFrom([]int{8, 32, 40, 48, 56, 64, 112, 120, 128}).Draw(t, "bits")).Masked()
	}
	ip := fmt.Sprintf("%s.%d.%d", rapid.SampledFrom(strings.Fields("10.0 10.1 10.42 10.43 10.44 10.96 10.128 10.129 172.16 172.17 172.20 172.30 192.168 100.64 203.0 203.1")).Draw(t, "net"),
		rapid.SampledFrom([]int{0, 1, 2, 3, 130, 255}).Draw(t, "subnet"), rapid.SampledFrom([]int{0, 1, 10, 129}).Draw(t, "host"))
	return netip.PrefixFrom(netip.MustParseAddr(ip), rapid.SampledFrom([]int{32, 32, 32, 30, 25, 24, 23, 22, 20, 17, 16, 15, 14, 12, 9, 8}).Draw(t, "bits")).Masked()
})

func TestRangesOverlapAfterwardsExactlyIfTheyDidBefore(t *testing.T) {
	seeded(func(r *rapid.T) {
		before := rapid.SliceOfN(nearbyRange, 2, 8).Draw(r, "ranges")
		var input strings.Builder
		for _, p := range before {
			fmt.Fprintln(&input, p)
		}
		after := prefixes(text(input.String()))
		for i := range before {
			for j := range i {
				if before[i].Overlaps(before[j]) != after[i].Overlaps(after[j]) || after[i] != after[i].Masked() {
					t.Fatalf("%v and %v, of\n%v\n%v", before[i], before[j], before, after)
				}
			}
		}
	})
}

func TestAnAddressInADefaultRangeGetsAnAliasInIt(t *testing.T) {
	if got, want := text("NO_PROXY=10.0.0.0/8 10.1.1.5 10.43.0.1"), "NO_PROXY=10.0.0.0/8 10.2.1.5 10.43.0.1"; got != want {
		t.Errorf("want %s\n got %s", want, got)
	}
}
