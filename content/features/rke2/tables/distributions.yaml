# In a file's name, {arch} is amd64 or arm64, {suffix} is empty or -arm64, and {set} is core or a network plugin.
engines:
  rke2:
    join-port: '9345'
    script-url: https://get.rke2.io
    download-hosts: [update.rke2.io, github.com, rpm.rancher.io]
    first-build: +rke2r1
    programs: [/usr/local/bin/rke2, /opt/rke2/bin/rke2, /usr/bin/rke2]
    artifacts:
      script-mark: INSTALL_RKE2_ARTIFACT_PATH
      checksums: 'sha256sum-{arch}.txt'
      program: 'rke2.linux-{arch}.tar.gz'
      member: bin/rke2
      release: 'rke2-runtime:(v1\.\d+\.\d+(?:-rc\d+)?)-(rke2r\d)'
      images: 'rke2-images.linux-{arch}'
      image-set: 'rke2-images-{set}.linux-{arch}'
      endings: [.tar.zst, .tar.gz]
      bundled-cni: canal
    shared:
      - &domain {key: cluster-domain, field: ClusterDomain, default: cluster.local}
      - &cloud {key: disable-cloud-controller, field: DisableCCM, default: 'false'}
      - &proxy {key: disable-kube-proxy, field: DisableKubeProxy, default: 'false'}
      - &egress {key: egress-selector-mode, field: EgressSelectorMode, default: agent}
      - &spegel {key: embedded-registry, field: EmbeddedRegistry, default: 'false'}
      - &metrics {key: supervisor-metrics, field: SupervisorMetrics, default: 'false'}
      - &provider {key: secrets-encryption-provider, field: EncryptProvider, default: aescbc}
      - &registry {key: system-default-registry, field: SystemDefaultRegistry}
      - {key: secrets-encryption, field: EncryptSecrets, default: 'true'}
      - {key: enable-servicelb, field: DisableServiceLB, default: 'false', opposite: true}
  k3s:
    join-port: '6443'
    script-url: https://get.k3s.io
    download-hosts: [update.k3s.io, github.com, rpm.rancher.io]
    first-build: +k3s1
    programs: [/usr/local/bin/k3s, /opt/bin/k3s]
    artifacts:
      script-mark: INSTALL_K3S_SKIP_DOWNLOAD
      checksums: 'sha256sum-{arch}.txt'
      program: 'k3s{suffix}'
      # Go records the linker's flags in a program, and K3s's scripts/package-cli sets the version with one.
      release: 'pkg/version\.Version=(v1\.\d+\.\d+(?:-rc\d+)?)\+(k3s\d)'
      images: 'k3s-airgap-images-{arch}'
      endings: [.tar.zst, .tar.gz, .tar]
    shared:
      - *domain
      - *cloud
      - *proxy
      - *egress
      - *spegel
      - *metrics
      - *provider
      - *registry
      - {key: secrets-encryption, field: EncryptSecrets, default: 'false'}
      - {key: disable-helm-controller, field: DisableHelmController, default: 'false'}
      - {key: disable-network-policy, field: DisableNPC, default: 'false'}
      - {key: flannel-backend, field: FlannelBackend, default: vxlan}
      - {key: flannel-external-ip, field: FlannelExternalIP, default: 'false'}
      - {key: flannel-ipv6-masq, field: FlannelIPv6Masq, default: 'false'}

# The first release of each line of RKE2 that has Traefik, that has it in the core archive in place of ingress-nginx,
# and that takes a path in system-default-registry.
traefik-from: [v1.30.3+rke2r1]
traefik-in-core-from: [v1.36.0+rke2r1]
registry-path-from: [v1.32.13+rke2r2, v1.33.10+rke2r1, v1.34.6+rke2r1, v1.35.3+rke2r1]

# Keys of config.yaml beside those in the signatures, as patterns.
more-keys: [v, vmodule, alsologtostderr, config, prime, kine-tls, 'etcd-s3-*', 'etcd-snapshot-*', 'write-kubeconfig-*',
  node-name-from-cloud-provider-metadata, kube-cloud-controller-arg, helm-controller-arg]
# An agent skips these.
server-keys: ['advertise-*', 'agent-token*', 'cluster-*', cni, 'datastore-*', disable, disable-cloud-controller, disable-etcd,
  disable-kube-proxy, disable-network-policy, egress-selector-mode, etcd-arg, 'etcd-s3*', 'etcd-snapshot-*', flannel-backend,
  ingress-controller, kube-apiserver-arg, kube-controller-manager-arg, kube-scheduler-arg, 'secrets-encryption*', 'service-*',
  'tls-san*', 'write-kubeconfig*']
