# What each part leaves on a node. Paths may be patterns; in a list of a data folder, they are relative to it.
# Data goes first, then configuration, then programs, so that an interrupted run still finds out what is left.
parts:
  - id: system-agent
    name: rancher-system-agent
    units: [rancher-system-agent.service]
    data: [/var/lib/rancher/agent, /var/lib/rancher/capr]
    config: [/etc/rancher/agent]
    programs:
      - /usr/local/bin/rancher-system-agent
      - /usr/local/bin/rancher-system-agent-uninstall.sh
      - /opt/rancher-system-agent/bin/rancher-system-agent
      - /opt/rancher-system-agent/bin/rancher-system-agent-uninstall.sh
      - /etc/systemd/system/rancher-system-agent.env
    packaged: [/usr/bin/rancher-system-agent]
    saved: [/etc/rancher/agent, /var/lib/rancher/agent/rancher2_connection_info.json, /etc/systemd/system/rancher-system-agent.env]
    uninstaller:
      paths:
        - /usr/local/bin/rancher-system-agent-uninstall.sh
        - /opt/rancher-system-agent/bin/rancher-system-agent-uninstall.sh
      prefix-variable: CATTLE_AGENT_BIN_PREFIX
      env: [CATTLE_AGENT_CONFIG_DIR=/etc/rancher/agent, CATTLE_AGENT_VAR_DIR=/var/lib/rancher/agent]
      sweeps: [/etc/rancher/agent, /var/lib/rancher/agent]

  - id: rke2
    name: RKE2
    kubelet: true
    units: [rke2-server.service, rke2-agent.service]
    data-folder: /var/lib/rancher/rke2
    data: [/run/k3s]
    config: [/etc/rancher/rke2, /usr/local/share/rke2, /opt/rke2/share/rke2]
    programs:
      - /usr/local/bin/rke2
      - /usr/local/bin/rke2-killall.sh
      - /usr/local/bin/rke2-uninstall.sh
      - /usr/local/lib/systemd/system/rke2-server.env
      - /usr/local/lib/systemd/system/rke2-agent.env
      - /opt/rke2/bin/rke2
      - /opt/rke2/bin/rke2-killall.sh
      - /opt/rke2/bin/rke2-uninstall.sh
      - /opt/rke2/lib/systemd/system/rke2-server.env
      - /opt/rke2/lib/systemd/system/rke2-agent.env
    packaged: [/usr/bin/rke2]
    saved: [/etc/rancher/rke2]
    etcd: &etcd
      metrics: http://127.0.0.1:2381/metrics
      members: https://127.0.0.1:2380/members
      ca: server/tls/etcd/peer-ca.crt
      keys: server/tls/etcd/peer-server-client.key
    uninstaller:
      paths: [/usr/local/bin/rke2-uninstall.sh, /opt/rke2/bin/rke2-uninstall.sh, /usr/bin/rke2-uninstall.sh]
      helper: rke2-killall.sh
      prefix-variable: INSTALL_RKE2_ROOT
      env: [RKE2_DATA_DIR=/var/lib/rancher/rke2]
      sweeps: [/var/lib/rancher/rke2, /var/lib/kubelet, /run/k3s, /run/netns/cni-, /usr/local/share/rke2, /opt/rke2/share/rke2]
      units: [/etc/systemd/system/rke2-*.service, /usr/local/lib/systemd/system/rke2-*]
      drops: 'KUBE-|CNI-|cali[-:]|CILIUM_|(?i:flannel)'
      disturbs: [tailscale]

  - id: k3s
    name: K3s
    kubelet: true
    units: [k3s.service, k3s-*.service, k3s, k3s-*]
    # The installer names a unit as it is told to, so a name proves nothing.
    unit-proof: '(?m)^(ExecStart|command)="?\S*/k3s"?\s'
    data-folder: /var/lib/rancher/k3s
    data: [/run/k3s]
    config: [/etc/rancher/k3s]
    programs:
      - /usr/local/bin/k3s
      - /usr/local/bin/k3s-killall.sh
      - /usr/local/bin/k3s-uninstall.sh
      - /usr/local/bin/k3s-agent-uninstall.sh
      - /opt/bin/k3s
      - /opt/bin/k3s-killall.sh
      - /opt/bin/k3s-uninstall.sh
      - /opt/bin/k3s-agent-uninstall.sh
    links: [/usr/local/bin/kubectl, /usr/local/bin/crictl, /usr/local/bin/ctr, /opt/bin/kubectl, /opt/bin/crictl, /opt/bin/ctr]
    packaged: [/usr/bin/k3s]
    saved: [/etc/rancher/k3s]
    etcd: *etcd
    uninstaller:
      paths: [/usr/local/bin/k3s-uninstall.sh, /usr/local/bin/k3s-agent-uninstall.sh, /opt/bin/k3s-uninstall.sh, /opt/bin/k3s-agent-uninstall.sh]
      helper: k3s-killall.sh
      env: [K3S_DATA_DIR=/var/lib/rancher/k3s]
      sweeps: [/var/lib/rancher/k3s, /var/lib/kubelet, /run/k3s, /run/netns/cni-]
      units: [/etc/systemd/system/k3s*.service, /etc/init.d/k3s*]
      drops: 'KUBE-|CNI-|(?i:flannel)'
      disturbs: [tailscale]

  - id: rke1
    name: RKE1
    kubelet: true
    # Its folders have names that others use too.
    signs: [/var/lib/rancher/rke, /etc/kubernetes/ssl/kube-node.pem, /etc/kubernetes/ssl/certs/serverca]
    data: [/var/lib/etcd, /opt/rke/etcd-snapshots, /run/secrets/kubernetes.io]
    config: [/etc/kubernetes]
    programs: [/var/lib/rancher/rke]
    saved: [/etc/kubernetes]
    snapshots: [/opt/rke/etcd-snapshots]
    databases: [/var/lib/etcd/member]
    prefixes: [/opt/rke]
    prefixed:
      signs: [etc/kubernetes/ssl]
      data: [var/lib/etcd, var/lib/kubelet, var/lib/cni, var/lib/cri-dockerd]
      config: [etc/kubernetes]
      databases: [var/lib/etcd/member]
    etcd:
      metrics: https://127.0.0.1:2379/metrics
      members: https://127.0.0.1:2380/members
      ca: /etc/kubernetes/ssl/kube-ca.pem
      keys: /etc/kubernetes/ssl/kube-etcd-*-key.pem

  - id: identity
    config: [/etc/rancher/node]
    saved: [/etc/rancher/node]

# What any kubelet leaves. It is Rancher's only where a part above has one.
kubelet:
  id: kubelet
  data:
    - /var/lib/kubelet
    - /etc/cni
    - /opt/cni/bin
    - /var/lib/cni
    - /var/lib/calico
    - /run/calico
    - /run/cilium
    - /run/flannel
    - /run/netns/cni-*
    - /var/log/pods
    - /var/log/containers
    - /var/log/calico
  saved: [/etc/cni]

# The inside of RKE2's and K3s's data folder.
data-folder:
  # Any other entry is somebody's own, and stays.
  own: [agent, server, data, bin, etc, storage, .lock]
  saved: [server/token, server/agent-token, server/cred, server/tls, server/manifests, server/db/state.db.migrated, agent/etc/containerd/*.tmpl, etc]
  snapshots: server/db/snapshots
  databases: [server/db/etcd/member, server/db/state.db]
  volumes: storage
  images: agent/images/*

# A folder that the configuration names may hold other things too. An entry goes only if one of its proofs is there.
moved-data:
  agent: [agent/containerd, agent/client-ca.crt, agent/pod-manifests, agent/etc/containerd]
  server: [server/tls/server-ca.crt, server/db/etcd, server/db/state.db, server/cred]
  data: [data/*/bin/containerd-shim*]
# The keys of the system-agent's config.yaml, with the names that its installer gives, and the files beside that one.
moved-agent:
  data: {workDirectory: work, appliedPlanDirectory: applied, localPlanDirectory: plans, interlockDirectory: interlock,
    connectionInfoFile: rancher2_connection_info.json}
  config: [config.yaml, cattle-id]
moved-kubelet:
  pods: &kubelet [pod-resources]
  plugins: *kubelet
  plugins_registry: *kubelet
  pki: *kubelet
  cpu_manager_state: *kubelet
  memory_manager_state: *kubelet

unit-folders: [/etc/systemd/system, /usr/local/lib/systemd/system, /opt/rke2/lib/systemd/system, /etc/init.d]
packaged-unit-folders: [/usr/lib/systemd/system]
daemons: [rke2, k3s, rancher-system-agent, kubelet, containerd, containerd-shim*]

interfaces: [cni0, flannel.*, flannel-v6.*, flannel-wg, flannel-wg-v6, vxlan.calico, vxlan-v6.calico, wireguard.cali, wg-v6.cali,
  cilium_host, cilium_net, cilium_vxlan, cilium_geneve, cilium_wg0, kube-ipvs0, nodelocaldns]
# Regular expressions for the chains of kube-proxy, the kubelet, kube-router and the plugins. A user's may start with KUBE- too.
chains:
  - KUBE-((EXTERNAL-)?SERVICES|NODEPORTS|NODE-PORT|LOAD-BALANCER|POSTROUTING|FORWARD|HOSTPORTS|IPTABLES-HINT|MARK-(MASQ|DROP))
  - KUBE-((PROXY-|SOURCE-RANGES-)?FIREWALL|(PROXY|KUBELET)-CANARY|IPVS-(OUT-)?FILTER|ROUTER-(INPUT|FORWARD|OUTPUT|SERVICES)|NWPLCY-(DEFAULT|COMMON))
  - KUBE-(SVC|SVL|SEP|EXT|FW|XLB|HP|NWPLCY|POD-FW)-[A-Z2-7]{16}
  - CNI-(HOSTPORT-(DNAT|SNAT|MASQ|SETMARK)|FORWARD|ISOLATION-STAGE-[12]|([DS]N-)?[0-9a-f]{21,24})
  - FLANNEL-(FWD|POSTRTG)
  - cali-[^ ]+
  - (OLD_)?CILIUM_[^ ]+
# How the comments start on their rules in other chains.
comments: ['cali:', flanneld (forward|masq), KUBE-ROUTER rule]

# A user's own K3s, in the home folder, and the file systems on which heeler does not look for it.
rootless: [.rancher/k3s/server, .rancher/k3s/agent]
shares: [nfs*, cifs, smb*, ceph, fuse*, autofs]

# Signs of a cluster that this flow does not know how to remove.
other-clusters:
  /etc/kubernetes/kubelet.conf: kubeadm
  /var/lib/kubelet/kubeadm-flags.env: kubeadm
  /etc/machine-config-daemon: OpenShift
  /var/lib/k0s: k0s
  /var/snap/microk8s: MicroK8s
  /oem/harvester.config: Harvester
  /etc/harvester-release.yaml: Harvester

# Other container tools use CNI's folders, namespaces and chains too.
other-cni:
  signs: [/etc/cni/net.d/*podman*, /etc/cni/net.d/*nerdctl*, /etc/cni/net.d/*crio*, /etc/cni/net.d/*containerd-net*]
  shared: [/opt/cni/bin, /var/lib/cni, /run/netns]
  chain: CNI-

# The data of a distribution's own etcd package.
foreign: [/var/lib/etcd/default, /var/lib/etcd/default.etcd]
# Volumes that stay where they are, and that the user should hear of.
volumes: [/var/lib/longhorn, /var/lib/rook, /var/openebs, /opt/local-path-provisioner]
# No link or setting leads heeler to empty one of these.
system-folders: [/, /boot, /dev, /etc, /home, /home/*, /mnt, /opt, /proc, /root, /run, /srv, /sys, /tmp, /usr, /usr/*, /usr/local/*,
  /bin, /sbin, /lib, /lib64, /var, /var/lib, /var/log, /var/lib/docker]
