# Lines that would match a later rule, and are harmless.
rules:
  - cause: harmless.optional
    text: [nm-cloud-setup.service]
    with: [[No such file or directory, could not be found, not-found]]
  - cause: harmless.notice
    text: [token does not include a CA hash]
  - cause: harmless.client-handshake
    text: ['http: TLS handshake error from']
    without: [$bad-dates, no serving certificate, signed by unknown authority]
  - cause: harmless.machine-config
    text: [no matches for kind, unable to get REST mapping]
    with: [[openshift.io, bootkube, monitoring.coreos.com, metal3.io]]
  - cause: harmless.machine-config
    text: [failed to create some manifests]
  - cause: harmless.optional
    text: [server doesn't have a resource type]
    with: [[podsecuritypolic, 'type "psp"', cattle.io]]
  - cause: harmless.notice
    text: [is deprecated in v1., has been deprecated, would violate PodSecurity, This chart is deprecated, 'Warning: spec.template',
      Kubernetes configuration file is group-readable, Kubernetes configuration file is world-readable, Making control-plane schedulable,
      is missing the kubectl.kubernetes.io/last-applied, not running in CIS, overlaps with default Docker Bridge]
    without: [$installer]
  # RKE's own test of a port, which it passes when the real service holds it.
  - {cause: harmless.notice, text: [-port-listener], with: [[already in use, already allocated]], without: [FATA, fatal, Failed to start]}
  # Modules are tried at every start, and most are built in or not needed.
  - cause: node.kernel-module-missing
    text: [Failed to load kernel module]
    severity: info
    note: explain.module-warning
  # Both are warnings, and the service goes on without SELinux labels.
  - cause: node.selinux-policy-missing
    text: [has not been started with --selinux, is not running in context]
    severity: info
    note: explain.selinux-warning
  # The kubelet and kube-proxy try IPv6 too, and each other's chains before those exist.
  - cause: harmless.optional
    text: [ip6tables]
    with: [[do you need to insmod]]
  - {cause: harmless.start-up, text: [Couldn't load target KUBE-, Couldn't load target CNI-, Couldn't load target FLANNEL-, Couldn't load target cali-]}
  # RKE2 looks for an archive before every pull.
  - {cause: harmless.optional, text: [Failed to load runtime image], with: [[not found]]}
  # Upgrades and second runs of the installer say so.
  - {cause: harmless.notice, text: [Rancher System Agent was detected on this host]}
  # With a public certificate, the system-agent's first try fails.
  - {cause: harmless.retried, text: [removing CA data and trying again]}
  # Helm's job traces its shell, and resets an interrupted release by itself.
  - cause: harmless.notice
    text: [pending-install, pending-upgrade, pending-rollback]
    with: [['=~', STATUS=, LINE=, Previous helm job was interrupted, release status from]]
  # A server answers so until its own API is up, or the pod behind its tunnel.
  - cause: harmless.start-up
    text: [Sending HTTP/1.1 50, Sending HTTP/2.0 50, Sending HTTP 50]
    with: [[runtime core not ready, apiserver not ready, apiserver disabled, 'response: starting', ': starting', failed to find Session]]
  - cause: harmless.start-up
    text: [Failed to connect to proxy]
    with: [['Response body: starting', runtime core not ready, apiserver not ready]]
  # CoreDNS sends one query of its own at each start, to look for a loop.
  - {cause: harmless.optional, text: ['HINFO:'], with: [[plugin/errors]]}
  - cause: harmless.optional
    text: [No files matching import glob pattern, skip loading plugin, skip plugin, Failed to find cpuset cgroup,
      could not use snapshotter zfs, could not use snapshotter btrfs, could not use snapshotter aufs, could not use snapshotter devmapper,
      failed to load plugin io.containerd.snapshotter.v1.zfs, failed to load plugin io.containerd.snapshotter.v1.btrfs,
      failed to load plugin io.containerd.snapshotter.v1.aufs, failed to load plugin io.containerd.snapshotter.v1.devmapper,
      Nameserver limits, 'Flexvolume plugin directory', Neither --kubeconfig nor --master, Disabling CPU quotas, Disabling pod PIDs limit]
    without: [snapshotter.v1.overlayfs, permission denied]
  # Outside services that an offline cluster tries and does without.
  - cause: harmless.optional
    text: [releases.rancher.com/kontainer-driver-metadata, git.rancher.io, api.openshift.com, infogw.api.openshift, telemetry.rancher.io, console.redhat.com/api/ingress, cloud.redhat.com/api/ingress]
    with: [[$no-name, $dropped, $refused, $slow]]
    without: [level=fatal, '[FATAL]']
