# The files of the machine on which a flow's pins run: those of "all", then the flow's own.
all:
  /etc/os-release: "NAME=\"CentOS Linux\"\nID=\"centos\"\nVERSION_ID=\"7\"\n"
  /etc/hosts: "127.0.0.1 localhost\n192.0.2.31 node1\n"
  /etc/nsswitch.conf: "hosts: files\n" # No name leads off the machine.
  /etc/passwd: "root:x:0:0::/root:/bin/sh\n"
  /lib/modules/3.10.0-1160.el7.x86_64/modules.dep: "overlay.ko:\nbr_netfilter.ko:\nnf_conntrack.ko:\niptable_nat.ko:\niptable_filter.ko:\nvxlan.ko:\n"
  /proc/1/comm: "systemd\n"
  /proc/cgroups: "cpuset\t6\t1\t1\ncpu\t3\t60\t1\nmemory\t9\t60\t1\n"
  /proc/cpuinfo: |
    processor : 0
    flags : fpu cx8 sse sse2 lahf_lm pni cx16 ssse3 sse4_1 sse4_2 popcnt

    processor : 1
  /proc/meminfo: "MemTotal: 16000000 kB\n"
  /proc/modules: ""
  /proc/net/fib_trie: "  |-- 192.0.2.31\n     /32 host LOCAL\n"
  /proc/net/route: "eth0\t00000000\t010200C0\t0003\t0\t0\t0\t00000000\t0\t0\t0\neth0\t000200C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n"
  /proc/net/tcp: ""
  /proc/self/mountinfo: "40 0 253:0 / / rw shared:1 - ext4 /dev/sda1 rw\n41 40 253:1 / /var rw shared:2 - ext4 /dev/sda2 rw\n"
  /proc/swaps: "Filename\tType\tSize\tUsed\tPriority\n"
  /proc/sys/kernel/hostname: "node1\n"
  /proc/sys/kernel/osrelease: 3.10.0-1160.el7.x86_64
  /run/systemd/system/.keep: ""
  /usr/sbin/iptables: ""
  /var/lib/.keep: ""
  /root/openshift/key.pub: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl admin@helper
  /root/openshift/pull-secret.json: '{"auths": {"quay.io": {"auth": "bm9ib2R5Om5vdGhpbmc="}}}'
  /root/openshift/plan.yaml: |
    version: 4.16.20
    name: ocp4
    domain: example.test
    helper: 192.0.2.31
    network: {machines: 192.0.2.0/24, gateway: 192.0.2.1}
    ssh-key: key.pub
    pull-secret: pull-secret.json
    nodes:
      - {name: bootstrap, role: bootstrap, address: 192.0.2.20}
      - {name: master0, role: master, address: 192.0.2.21}
      - {name: master1, role: master, address: 192.0.2.22}
      - {name: master2, role: master, address: 192.0.2.23}
      - {name: worker0, role: worker, address: 192.0.2.24}

explain:
  /root/log.yaml: |
    text: |
      2024-05-01T10:00:00Z level=error msg="Head \"https://harbor.example.test/v2/a/manifests/1\": x509: certificate signed by unknown authority"
      2024-05-01T10:00:05Z level=error msg="failed to pull: Get \"https://index.docker.io/v2/\": dial tcp: i/o timeout"
      2024-05-01T10:00:09Z write /var/lib/a: no space left on device

images:
  /root/images.txt: "rancher/rancher:v2.7.3\nrancher/shell:v0.1.19\n"

register:
  /root/command.yaml: "command: sudo docker run -d --net=host rancher/rancher-agent:v2.7.3 --server https://192.0.2.50 --token made-up --worker\n"

reset-node: &agent
  /etc/rancher/rke2/config.yaml: "server: https://192.0.2.11:9345\n"
  /usr/local/bin/rke2: ""
  /usr/local/lib/systemd/system/rke2-agent.service: ""
  /var/lib/rancher/rke2/agent/containerd/containerd.log: |
    level=info msg="trying next host" error="Head \"https://harbor.example.test/v2/a/manifests/1\": x509: certificate signed by unknown authority"

triage: *agent

rke2:
  /etc/rancher/rke2/config.yaml: "# from the wiki\nnode-name: lab_node1\n"

# As the pinned run of rke2 left them.
restore:
  /etc/rancher/rke2/config.yaml: "# from the wiki\nnode-name: \"node1\"\n"
  /etc/rancher/rke2/registries.yaml: |
    mirrors:
      docker.io:
        endpoint:
          - "https://harbor.example.test"
