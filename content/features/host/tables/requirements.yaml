# CPUs, memory and disk-gb are the makers' minimums. free-gb, and RKE1's sizes, are heeler's own estimates.
modules:
  - {name: overlay, option: CONFIG_OVERLAY_FS}
  - {name: br_netfilter, option: CONFIG_BRIDGE_NETFILTER}
  - {name: nf_conntrack, option: CONFIG_NF_CONNTRACK}
  - {name: iptable_nat, option: CONFIG_IP_NF_NAT, or: &nft {name: nft_compat, option: CONFIG_NFT_COMPAT}}
  - {name: iptable_filter, option: CONFIG_IP_NF_FILTER, or: *nft}

cis-sysctls:
  - {name: vm.overcommit_memory, value: '1'}
  - {name: vm.panic_on_oom, value: '0'}
  - {name: kernel.panic, value: '10'}
  - {name: kernel.panic_on_oops, value: '1'}

remnants:
  - /etc/rancher/node/password
  - /etc/rancher/agent/cattle-id
  - /etc/kubernetes/kubelet.conf
  - /etc/kubernetes/pki
  - /var/lib/etcd/member
  - /var/lib/kubelet/pki
  - /etc/cni/net.d/*canal*
  - /etc/cni/net.d/*calico*
  - /etc/cni/net.d/*flannel*
  - /etc/cni/net.d/*cilium*

distributions:
  rke2:
    name: RKE2
    server: {cpus: 2, memory-gb: 4, free-gb: 10}
    agent: {cpus: 2, memory-gb: 4, free-gb: 10}
    data-dir: /var/lib/rancher/rke2
    etcd-dir: server/db
    pod-range: 10.42.0.0/16
    service-range: 10.43.0.0/16
    cpu-v2: {possible: '1.30', certain: 1.34.7}
    cloud-setup-tolerated-from: [1.32.11, 1.33.7, 1.34.3, 1.35.0]
    state: [server/db/etcd, server/db/state.db, agent/client-kubelet.crt, /etc/rancher/rke2/rke2.yaml]
    daemons: [rke2]
    ports:
      - &api {port: 6443, duties: [controlplane]}
      - {port: 9345, duties: [controlplane, etcd]}
      - &etcd-client {port: 2379, duties: [etcd], from: [etcd, controlplane]}
      - &etcd-peer {port: 2380, duties: [etcd], from: [etcd]}
      - {port: 2381, duties: [etcd], local: true}
      - &kubelet {port: 10250}
      - &http {port: 80, duties: [worker], ingress: true}
      - &https {port: 443, duties: [worker], ingress: true}
    ranges: [&node-ports {first: 30000, port: 32767, ingress: true}]
    same-on-servers:
      cluster-cidr: 10.42.0.0/16
      service-cidr: 10.43.0.0/16
      cluster-dns: ''
      cluster-domain: cluster.local
      egress-selector-mode: agent
      disable-cloud-controller: 'false'
      disable-kube-proxy: 'false'
      agent-token: ''
      cni: canal
      ingress-controller: ingress-nginx
      disable: ''
    default-cni: canal
    cnis:
      canal:
        ports: [&vxlan-linux {port: 8472, udp: true}, &health {port: 9099, local: true}]
        modules: &vxlan [{name: vxlan, option: CONFIG_VXLAN}]
        unmanaged: ['cali*', 'flannel*']
      calico: &calico
        ports: [&vxlan-iana {port: 4789, udp: true}, {port: 5473}, {port: 9098, local: true}, *health]
        modules: *vxlan
        unmanaged: ['cali*', 'tunl*', vxlan.calico]
      cilium: &cilium {ports: [*vxlan-linux, {port: 4240}], modules: *vxlan, kernel: 4.9.17}
      flannel: {ports: [*vxlan-iana], modules: *vxlan, unmanaged: ['flannel*']}

  k3s:
    name: K3s
    server: {cpus: 2, memory-gb: 2, free-gb: 4}
    agent: {cpus: 1, memory-gb: 0.5, free-gb: 4}
    data-dir: /var/lib/rancher/k3s
    etcd-dir: server/db
    pod-range: 10.42.0.0/16
    service-range: 10.43.0.0/16
    state: [server/db/etcd, server/db/state.db, agent/client-kubelet.crt, /etc/rancher/k3s/k3s.yaml]
    daemons: [k3s, k3s-server, k3s-agent]
    ports: [*api, *etcd-client, *etcd-peer, *kubelet, *http, *https]
    ranges: [*node-ports]
    same-on-servers:
      cluster-cidr: 10.42.0.0/16
      service-cidr: 10.43.0.0/16
      cluster-dns: ''
      cluster-domain: cluster.local
      egress-selector-mode: agent
      disable-cloud-controller: 'false'
      disable-helm-controller: 'false'
      disable-network-policy: 'false'
      flannel-backend: vxlan
      secrets-encryption: 'false'
      disable: ''
      agent-token: ''
    default-cni: flannel
    cnis:
      flannel: &flannel {ports: [*vxlan-linux], modules: *vxlan}
      calico: *calico
      cilium: *cilium

  rke1:
    name: RKE1
    server: {cpus: 2, memory-gb: 4, free-gb: 10}
    agent: {cpus: 1, memory-gb: 1, free-gb: 10}
    data-dir: /var/lib/docker
    etcd-dir: /var/lib/etcd
    pod-range: 10.42.0.0/16
    service-range: 10.43.0.0/16
    state: [/etc/kubernetes/ssl/kube-node.pem, /var/lib/rancher/rke/log]
    daemons: [kubelet]
    ports: [*api, *etcd-client, *etcd-peer, *kubelet, *http, *https]
    ranges: [*node-ports]
    default-cni: canal
    cnis:
      canal: {ports: [*vxlan-linux, *health], modules: *vxlan}
      calico: {ports: [{port: 179}, *health]}
      flannel: *flannel

  openshift:
    name: OpenShift
    server: {cpus: 4, memory-gb: 16, disk-gb: 100}
    agent: {cpus: 2, memory-gb: 8, disk-gb: 100}
    data-dir: /var/lib/containers
    etcd-dir: /var/lib/etcd
    pod-range: 10.128.0.0/14
    service-range: 172.30.0.0/16
    cpu-v2: {possible: '4.13', certain: '4.13'}
    state: [/etc/machine-config-daemon, /usr/local/bin/bootkube.sh]
    daemons: [kubelet, crio]
    ports: [*api, {port: 22623, duties: [controlplane], before-joining: true}, *etcd-client, *etcd-peer, *kubelet, *http, *https]
    ranges:
      - {port: 1936, ingress: true}
      - {first: 9000, port: 9999}
      - {first: 9000, port: 9999, udp: true}
      - {first: 10250, port: 10259}
      - *node-ports
      - {first: 30000, port: 32767, udp: true, ingress: true}
    default-cni: ovn
    cnis:
      ovn: {ports: [{port: 6081, udp: true}], modules: [{name: geneve, option: CONFIG_GENEVE}]}
      sdn: {ports: [*vxlan-iana], modules: *vxlan}
