rules:
  - cause: node.cpu-level
    text: [CPU does not support x86-64, microarchitecture support, CPU ISA level is lower, Illegal instruction, trap invalid opcode, status=4/ILL, 'Exit Code: 132', Exited (132)]
  - cause: node.nm-cloud-setup-enabled
    text: [nm-cloud-setup.service]
    with: [[status=1/FAILURE, 'status=1)']]
  - {cause: node.nm-cloud-setup-enabled, text: [is-enabled --quiet nm-cloud-setup], when: has("pre-start-failed")}
  # The unit traces its check; the check's own failure comes on a later line.
  - cause: harmless.optional
    text: [is-enabled --quiet nm-cloud-setup]
  - cause: node.nm-cloud-setup-enabled
    text: ['Control process exited, code=exited']
    with: [[rke2-server.service, rke2-agent.service, k3s.service, k3s-agent.service]]
    note: explain.pre-start-check
    weak: true
  - cause: rke2.cis-prerequisites-missing
    text: [unknown user etcd, unknown group etcd, invalid kernel parameter value, 'invalid kernel flag:']
  - cause: node.cgroup-unsupported
    text: [not run on a host using cgroup v1, cgroup v1 support is unsupported]
    set: {variant: "yes", needs-v2: "yes"}
  - cause: node.cgroup-unsupported
    text: [is different from docker cgroup driver, 'misconfiguration: kubelet cgroup driver', expected cgroupsPath to be of format]
    set: {variant: "yes", driver: "yes"}
  - cause: node.cgroup-unsupported
    text: [unhandled cgroup mode, 'mountpoint for cpu not found', 'mountpoint for devices not found', cannot find cgroup mount destination, cgroup mountpoint does not exist, cannot enter cgroupv2, unsupported cgroup]
    set: {variant: "yes", needs-v1: "yes"}
  - cause: node.cgroup-unsupported
    text: [failed to find memory cgroup, 'cgroup (v2)', 'Cgroup subsystem not mounted', failed to find subsystem mount for required subsystem, 'missing required cgroups', 'CGROUPS_MEMORY: missing', 'missing controllers:',
      failed to initialize top level QOS containers, cgroup is not mounted, 'delegated cgroup v2 controllers are required', 'system validation failed - Following Cgroup']
  - cause: node.kernel-too-old
    text: [minimal supported kernel version, 'kernel version: NOT OK', kernel too old, kernel is too old, 'requires kernel', 'Require support for bpf']
  - cause: node.kernel-too-old
    text: [cannot allocate memory]
    with: [[/sys/fs/cgroup/memory]]
  - {cause: node.kernel-too-old, text: [3.10.0-], with: [[.el7]], when: has("cilium"), set: {cni: cilium}}
  - cause: node.overlayfs-unsupported
    text: [does not support d_type, without d_type support, snapshotter cannot be enabled, not supported as upperdir, upper fs does not support, upper fs missing required features,
      'driver not supported: overlay', not supported over, failed to mount overlay, backing file system is unsupported]
    with: [[overlay, d_type, upper]]
  - cause: node.overlayfs-unsupported
    text: [failed to mount rootfs component, error creating overlay mount]
    with: [[overlay], [invalid argument]]
  - cause: node.kernel-module-missing
    text: ['modprobe: FATAL: Module', 'modprobe: ERROR: could not insert', do you need to insmod, 'bridge-nf-call-iptables: no such file', missing kernel module,
      Couldn't load match, Couldn't load target, not found as a supported filesystem, 'CONFIG_VXLAN: missing', 'CONFIG_OVERLAY_FS: missing', 'CONFIG_BRIDGE_NETFILTER: missing', 'Failed to initialize nft: Protocol not supported']
    without: [Module aufs, Module zfs, Module configs, Module ip_vs, Module nf_conntrack_ipv4]
    passing: true
  - cause: node.kernel-module-missing
    text: [flannel exited, error registering network, failed to register flannel network, failed to create vxlan, vxlan tunnel device]
    with: [[operation not supported, protocol not supported]]
  - cause: node.selinux-policy-missing
    text: [-selinux policy, Failed to apply container_runtime_exec_t, 'Requires: container-selinux', 'nothing provides container-selinux', 'Requires: rke2-selinux', 'nothing provides rke2-selinux', 'nothing provides k3s-selinux',
      'semodule: Failed', Failed to resolve typeattributeset, SELinux is preventing]
  - cause: node.selinux-policy-missing
    text: ['avc: denied']
    with: [[rke2, k3s, containerd, runc, etcd]]
    without: [permissive=1]
  - cause: node.swap-on
    text: [running with swap on is not supported]
  - cause: etcd.space-exceeded
    text: [database space exceeded, 'etcdserver: no space', exceeds backend quota]
  - {cause: etcd.space-exceeded, text: [NOSPACE], with: [[alarm]], without: [no space left, disarmed]}
  - cause: node.disk-full
    text: [no space left, not enough space, not enough free space, database or disk is full, 'low on resource: [DiskPressure', 'low on resource: nodefs', 'low on resource: imagefs', to reclaim ephemeral-storage,
      'resourceName="ephemeral-storage', disk quota exceeded, 'low on resource: ephemeral-storage', 'low on resource: inodes', 'had condition: [DiskPressure]', KubeletHasDiskPressure, NodeHasDiskPressure,
      'node.kubernetes.io/disk-pressure:NoSchedule', 'taint {node.kubernetes.io/disk-pressure', FreeDiskSpaceFailed, failed to garbage collect required amount]
    without: [inotify, op=Exists, keyring]
    passing: true
  # The kubelet makes room by itself at this point.
  - {cause: node.disk-full, text: [is over the high threshold], severity: warn, passing: true}
  - cause: node.disk-full
    text: ['100% /', '99% /']
    pattern: '^(?:/dev/(?:mapper/|root|[svx]v?d|nvme|mmc)\S*|overlay)\s.*\s(?:99|100)%\s+(?:/|/var|/var/lib(?:/(?:rancher|docker|kubelet|etcd)\S*)?)\s*$'
  - cause: node.port-in-use
    text: [address already in use, address in use, port is already allocated, port is already in use]
    # The port follows an address or a protocol. The minutes of a time do not.
    read: '(?:(?:\d+\.\d+\.\d+\.\d+|\]|localhost|\*|(?:tcp|udp)[46]? |[ "]:?):|[Pp]ort )(?P<port>\d+)\b'
    passing: true
  - {cause: node.port-in-use, text: ['[ERROR Port-'], read: 'Port-(?P<port>\d+)', weak: true}
  - {cause: schedule.port-taken, text: [didn't have free ports], passing: true, weak: true}
  - cause: net.no-default-route
    text: [no default routes found, Unable to find default route, unable to select an IP from default routes, failed to get default interface, --address is a required option, 'unable to find suitable network address']

  - cause: node.hostname-localhost
    text: [CATTLE_NODE_NAME=localhost, requestedHostname=localhost, --hostname-override=localhost, 'node "localhost" not found', 'nodes "localhost"', 'node "localhost.localdomain"', 'node="localhost', 'system:node:localhost',
      'register node localhost', 'Static hostname: localhost', m-421aa90e079f]
  - cause: node.hostname-localhost
    text: [Failed to start Wait for a non-localhost, Failed to start Ensure the node hostname is valid]
  - cause: node.hostname-localhost
    text: [node-valid-hostname.service]
    with: [[timed out, Failed with result]]
  - cause: node.hostname-localhost
    text: [waiting for non-localhost hostname]
    weak: true
  - cause: node.hostname-localhost
    text: [localhost Ready, localhost NotReady, localhost.localdomain Ready, localhost.localdomain NotReady]
    pattern: '^\s*localhost\S*\s+(?:Not)?Ready'
  - cause: ocp.install-config-invalid
    text: [RFC 1123 subdomain, DNS-1123 subdomain]
    with: [[$installer]]
  - cause: node.hostname-invalid
    text: [RFC 1123 subdomain, DNS-1123 subdomain]
    with: [[hostname_override, register node, 'Node "', kubelet, manifest file, static pod, spec.nodeName, node-password, node password, lease, csinode, nodename, node name, node-name]]
    without: [Ingress]
  - cause: node.hostname-invalid
    text: [CATTLE_NODE_NAME=, requestedHostname=, --hostname-override=, register node, Failed to retrieve node info, Error getting node]
    pattern: '(?:NODE_NAME=|[Hh]ostname(?:-override)?=|[Nn]odes?[ =]")[a-zA-Z0-9.-]+_'
  - {cause: node.hostname-invalid, text: ['] node "'], with: [[kubelet.go]], pattern: 'node "[a-z0-9.-]*[A-Z_][\w.-]*" not found'}
  - cause: node.address-duplicate
    text: ["can't have duplicate node", is already using the IPv4 address]
    read: '(?:duplicate node:|IPv4 address) (?P<address>[\d.]+\d)'
  - cause: node.hostname-duplicate
    text: [duplicate node name, Node password rejected, Node password validation failed, duplicate hostname, node password not set]
    without: [not found, Deferred node password]
    read: '(?:failed for|for node) ''?(?P<node>[\w.-]+)'
    passing: true

  # Without a mismatch, the server merely could not read the stored password.
  - cause: node.hostname-duplicate
    text: [unable to verify hash for node, unable to verify password for node]
    with: [[does not match]]
    read: 'for node ''?(?P<node>[\w.-]+)'
    passing: true
  # The server answers so when the node's password is not the one it has stored.
  - cause: node.hostname-duplicate
    text: ['.crt: 403 Forbidden']
    with: [[/v1-k3s/, /v1-rke2/]]
    passing: true

  - cause: etcd.reset-refused
    text: [cannot perform cluster-reset while server URL is set]
  - cause: etcd.not-enabled
    text: ['Bad Request: etcd disabled', etcd datastore disabled, etcd database not found in]
  - cause: etcd.member-address-changed
    text: ['2380: bind: cannot assign requested address', '2379: bind: cannot assign requested address', 'peer URL mismatch', 'error validating peerURLs']
  - cause: etcd.already-bootstrapped
    text: [has already been bootstrapped, 'Was the raft log corrupted, truncated, or lost']
  - cause: etcd.member-address-changed
    text: [not a member of the etcd cluster]
    with: [['expect:']]
  - cause: node.stale-state
    text: [cluster ID mismatch, member has been permanently removed, newer than datastore, tombstone file has been detected]
  - cause: node.stale-state
    text: ['authority certificate "kube-ca"', 'authority certificate "rke2-server-ca', 'authority certificate "k3s-server-ca', 'authority certificate "rke2-client-ca', 'authority certificate "k3s-client-ca', 'authority certificate "etcd-']
    note: explain.same-name-other-key
  - {cause: node.stale-state, text: [rejected connection from], with: [['crypto/rsa: verification error', ECDSA verification failure]], note: explain.same-name-other-key}
  # Unpacking images slows any disk for a moment. It is a failure once requests suffer.
  - cause: etcd.slow-disk
    text: &slow-sync [slow fdatasync, 'wal: sync duration of', likely from slow disk, server is likely overloaded, 'possibly due to slow disk']
    when: has("requests-fail") || found("etcd.no-quorum")
  - {cause: etcd.slow-disk, text: *slow-sync, when: '!has("requests-fail") && !found("etcd.no-quorum")', severity: warn, passing: true}
  - {cause: etcd.slow-disk, text: [etcd3], with: [['(total time:']], pattern: 'total time: \d+\.\d+s', severity: warn, weak: true, passing: true}
  - cause: node.clock-skew
    text: [clock difference against peer, high clock drift, token used before issued, token is not valid yet, NodeClockNotSynchronising, NodeClockSkewDetected, clock skew detected, clock skew too great, clock is out of sync]
    passing: true
