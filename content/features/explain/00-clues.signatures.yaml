# Phrases match whatever their case, spaces, quotes and backslashes, so short ones need punctuation to anchor them.
# The files of this folder are read in the order of their names.
terms:
  pull:
    - failed to pull
    - error pulling
    - unable to pull
    - pull failed
    - PullImage
    - pulling image
    - pull image
    - docker pull
    - docker push
    - docker login
    - pull access denied
    - failed to resolve reference
    - failed to resolve image
    - failed to get sandbox image
    - failed to get runtime image
    - failed to get image from endpoint
    - trying next host
    - pinging docker registry
    - pinging container registry
    - initializing source docker
    - reading manifest
    - unable to read image
    - unable to retrieve source image
    - docker://
    - /v2/
    - /v1/_ping
    - /service/token
    - failed to authorize
    - manifest for
    - unable to find image
    - pull docker image
    - failed to fetch anonymous token
    - failed to fetch oauth token
    - "action: pull"
    - "action: push"
    - no pull access
    - ErrImagePull
    - ImagePullBackOff
    - failed to copy
    - crictl pull
    - images pull
  public-registry:
    - https://registry-1.docker.io
    - https://index.docker.io
    - https://auth.docker.io
    - https://quay.io
    - https://registry.k8s.io
    - https://k8s.gcr.io
    - https://gcr.io
    - https://ghcr.io
    - https://registry.redhat.io
    - https://registry.suse.com
    - https://registry.rancher.com
    - lookup registry-1.docker.io
    - lookup index.docker.io
    - lookup quay.io
    - pinging docker registry quay.io
    - pinging container registry quay.io
  no-name:
    - no such host
    - could not resolve host
    - couldn't resolve host
    - unable to resolve host address
    - name or service not known
    - failure in name resolution
    - server misbehaving
    - "dial tcp: lookup"
    - ": NXDOMAIN"
    - resolving timed out
    - "wget: bad address"
    - no address associated with hostname
    - nodename nor servname
    - unknown host
    - host not found in upstream
    - "status: SERVFAIL"
    - "getaddrinfo ENOTFOUND"
    - no servers could be reached
  fatal: [level=fatal, 'FATA[', '[FATAL]', 'level:fatal']
  refused: [connection refused, was refused, actively refused]
  dropped:
    - no route to host
    - i/o timeout
    - connection timed out
    - operation timed out
    - network is unreachable
    - host is unreachable
    - connection timeout after
    - timeout was reached
    - "curl: (28)"
  slow: [context deadline exceeded, client.timeout exceeded, request canceled while waiting, tls handshake timeout]
  loopback: ['tcp 127.0.0.1:', 'tcp [::1]:', '->127.0.0.1:', 'dial unix /', 'server 127.0.0.1:', 'server localhost:', 'tcp localhost:']
  pod-address: ['dial tcp 10.42.']
  untrusted:
    - signed by unknown authority
    - certificate is not trusted
    - self signed certificate
    - self-signed certificate
    - unable to get local issuer certificate
    - issuer is not recognized
    - issuer has been marked as not trusted
    - CERTIFICATE_VERIFY_FAILED
    - ERR_CERT_AUTHORITY_INVALID
  bad-dates: [certificate has expired, is not yet valid, server certificate is not valid]
  openshift-names: [api-int., _etcd-server-ssl, oauth-openshift.apps., console-openshift-console.apps., canary-openshift-ingress, openshift-authentication.apps., .apps.ocp, .apps.okd, downloads-openshift-console]
  ignition: ['ignition[', 'GET error:', ':22623/config', 'ignition: get']
  installer: [install-config.yaml, load asset "Install Config", create install config]

readers:
  - 'lookup (?P<host>[\w.-]+[a-zA-Z][\w-]*)(?: on |:)'
  - '(?:resolve host:? |resolve host address .)(?P<host>[\w.-]+)'
  - 'dial (?:tcp|udp)[46]? \[?(?P<host>[\w.:-]+?)\]?:(?P<port>\d+):'
  - '(?i)connect to (?P<host>[\w.-]+)(?: port |:)(?P<port>\d+)'
  - 'connection to the server (?P<host>[\w.-]+):(?P<port>\d+)'
  - '(?:https?|wss?)://(?P<host>[\w][\w.-]+)(?::(?P<port>\d+))?(?:[/"\s]|$)'
  - '(?:https?://|registry )(?P<registry>[\w.-]+(?::\d+)?)(?:/v2/|: )'
  - '(?i)(?:(?:image|reference|unable to pull|manifest for)[ =:]"?|docker://)(?P<image>\w[\w.:-]*/[\w./:@-]*\w)'
  - '(?i)image[ =]"(?P<image>\w[\w.:@-]*)"'
  - '(?:host="|(?i:image|reference) ")(?P<registry>[\w-]+[.:][\w.:-]+)[/"]'
  - '\.(?P<service_namespace>[a-z0-9-]+)\.svc\b'
  - 'in namespace "?(?P<namespace>[a-z0-9-]+)'

clues:
  - {text: [rke2-agent, rke2 agent, k3s-agent, k3s agent], without: [load-balancer, To join, is-active, rke2-agent is running], set: {role: agent}}
  - {text: [-agent-load-balancer], without: [api-server, 'Removing server'], pattern: '(?:-> \[|load-balancer: )(?P<joined_host>[\w.-]+):(?P<joined_port>\d+)'}
  - {text: [+rke2, '+k3s'], pattern: '(?P<kubernetes_version>v1\.\d+\.\d+\+(?P<distribution>rke2|k3s)r?\d+)'}
  - {text: ['rke2[', rke2-server, rke2-agent, /rancher/rke2/, INSTALL_RKE2, RKE2_URL, rke2 server, rke2 agent, rancher/rke2-, /rke2/releases], set: {distribution: rke2}}
  - {text: [':9345'], pattern: 'https://[^\s/]+:9345\b', set: {distribution: rke2}}
  - {text: ['k3s[', k3s.service, k3s-agent, /rancher/k3s/, INSTALL_K3S, K3S_URL, k3s server, k3s agent, k3s-selinux], without: [rke2], set: {distribution: k3s}}
  - {text: [openshift, bootkube, 'ignition[', api-int., ':22623', rhcos, release-image, 'baseDomain:', non-localhost hostname, ocp4], set: {distribution: openshift}}
  - {text: ['rancher/hyperkube', 'CATTLE_ROLE=,', rke up, running rke version, '[controlplane]', 'certificate "kube-ca"', starting plan monitor, /etc/kubernetes/ssl/kube], set: {distribution: rke1}}
  - {text: [Rancher agent version, Rancher version, 'rancher/rancher:v', 'rancher/rancher-agent:v'], pattern: '(?:[Vv]ersion |rancher(?:-agent)?:)(?P<rancher_version>v2\.\d+\.\d+)'}
  - {text: [rancher-2.], pattern: 'rancher-(?P<rancher_version>2\.\d+\.\d+)\.tgz'}
  - {text: [OpenShift Installer, 'ocp-release:4.', openshift-install 4., 'openshift4:4.'], pattern: '(?:[Ii]nstall(?:er)? v?|:)(?P<openshift_version>4\.\d+\.\d+)'}
  - {text: [docker run], with: [['rancher/rancher:']], set: {install-option: Docker}}
  - {text: [helm install rancher, helm upgrade rancher, helm upgrade --install rancher], set: {install-option: Helm}}
  - {text: [useBundledSystemChart=true, INSTALL_RKE2_ARTIFACT_PATH, INSTALL_K3S_SKIP_DOWNLOAD=true, 'imageContentSources:', 'imageDigestSources:'], set: {connectivity: offline}}
  - {text: ['HTTP_PROXY=', 'HTTPS_PROXY=', 'httpProxy:', proxyconnect, '--set proxy='], pattern: '(?i)proxy["'']?[=:] ?["'']?\w|proxyconnect', set: {proxy: "yes"}}
  - {text: [NO_PROXY, noProxy], set: {no-proxy: "yes"}}
  - {text: ['cni: cilium', cni=cilium, rke2-cilium, 'cilium-'], set: {cilium: "yes"}}
  - {text: [helm uninstall, helm delete], set: {uninstalling: "yes"}}
  - {text: [etcd-snapshot ls, etcd-snapshot list, etcd-snapshot save, etcd-snapshot prune, etcd-snapshot delete, certificate rotate, secrets-encrypt status, k3s etcd-snapshot, rke2 etcd-snapshot], set: {subcommand: "yes"}}
  - {text: ['+ exit 1'], set: {pre-start-failed: "yes"}}
  - {text: [10.43.0.10, 172.30.0.10], with: [[nslookup, dig]], set: {asks-cluster-dns: "yes"}}
  - {text: [/config/master], set: {ignition-master: "yes"}}
  - {text: ['endpoint:', '- http://'], with: [['http://']], set: {http-mirror: "yes"}}
  - {text: ['Issuer: CN=dynamiclistener-ca', 'Issuer: CN=cattle-ca', 'authority certificate "dynamiclistener-ca', 'authority certificate "cattle-ca'], set: {ranchers-own-ca: "yes"}}
  - {text: ['HOOKS:', --dry-run], set: {dry-run: "yes"}}
  - {text: ['etcdserver: request timed out', leaderelection lost, leader election lost], set: {requests-fail: "yes"}}
  - {text: [stuck in Terminating, delete ns, delete namespace, 'delete the cattle-system'], set: {deleting: "yes"}}
  - {text: [cert-manager-webhook, cert-manager-cainjector], with: [[Running, successfully rolled out]], set: {cert-manager-runs: "yes"}}
  - {text: [cert-manager], with: [[deployed]], set: {cert-manager-runs: "yes"}}
  - {text: [certmanager.version=, '--set certmanager.'], set: {cert-manager-runs: "yes"}}
  - {text: ['tls=external', 'tls: external', --no-cacerts, proxy_pass, external tls], set: {tls-external: "yes"}}
  - {text: [RKE2_URL=, rke2 agent --server, rke2 server --server, rke2-agent-load-balancer], without: [':9345', api-server], pattern: '(?:https://|-> \[)[\w.-]+:\d+', set: {other-join-port: "yes"}}
  - {text: ['Subject: CN=Kubernetes Ingress Controller Fake', 'Subject: CN=TRAEFIK DEFAULT CERT'], set: {placeholder-served: "yes"}}
  - {text: [rke2 is up and running, k3s is up and running, agent is up and running, checking every 120 seconds], set: {joined: "yes"}}
  - marks: started
    text: [rke2 is up and running, k3s is up and running, agent is up and running, checking every 120 seconds, updated plan secret,
      Finished building Kubernetes cluster successfully, It is now safe to remove the bootstrap, Install complete!, bootkube.service complete]
  - {marks: started, text: [': Started '], with: [&service [Rancher Kubernetes Engine, Lightweight Kubernetes, rke2-server.service, rke2-agent.service, k3s.service, k3s-agent.service]], without: [Started /]}
  - {marks: stopped, text: [': Stopped ', Main process exited, Failed with result], with: [*service]}
  - {marks: stopped, text: [level=fatal, 'FATA[']}
  - {marks: pulled, text: [Pulled image]}
  - marks: recovered
    text:
      # The system-agent's installer
      - Successfully tested Rancher connection
      - Successfully downloaded Rancher connection information
      - Successfully downloaded and validated Rancher connection information
      # RKE2 and K3s. The first follows a pull of their own, or the system-agent's.
      - msg="Extracting file
      - msg="Connected to proxy
      - Remotedialer connected to proxy
      - Promoted learner
      # The kubelet and the control plane
      - Successfully registered node
      - Node was previously registered
      - as it just became ready
      - successfully acquired lease
      # etcd
      - became leader at term
      - elected leader
      - published local member to cluster
      - peer became active
      - established TCP streaming connection
      # Ignition
      - 'GET result: OK'

config-keys: [advertise-address, advertise-port, agent-token, agent-token-file, airgap-extra-registry, apiserver-bind-address,
  apiserver-port, audit-policy-file, bind-address, cloud-controller-manager-extra-env, cloud-controller-manager-extra-mount,
  cloud-controller-manager-image, cloud-provider-config, cloud-provider-name, cluster-cidr, cluster-dns, cluster-domain,
  cluster-init, cluster-reset, cluster-reset-restore-path, cni, container-runtime-endpoint, control-plane-probe-configuration,
  control-plane-resource-limits, control-plane-resource-requests, data-dir, datastore-cafile, datastore-certfile,
  datastore-endpoint, datastore-keyfile, debug, default-local-storage-path, default-runtime, disable, disable-agent,
  disable-apiserver, disable-apiserver-lb, disable-cloud-controller, disable-controller-manager,
  disable-default-registry-endpoint, disable-etcd, disable-helm-controller, disable-kube-proxy, disable-network-policy,
  disable-scheduler, docker, egress-selector-mode, embedded-registry, enable-pprof, enable-servicelb, etcd-arg,
  etcd-disable-snapshots, etcd-expose-metrics, etcd-extra-env, etcd-extra-mount, etcd-image, etcd-s3, etcd-s3-access-key,
  etcd-s3-bucket, etcd-s3-config-secret, etcd-s3-endpoint, etcd-s3-endpoint-ca, etcd-s3-folder, etcd-s3-insecure,
  etcd-s3-proxy, etcd-s3-region, etcd-s3-retention, etcd-s3-secret-key, etcd-s3-skip-ssl-verify, etcd-s3-timeout,
  etcd-snapshot-compress, etcd-snapshot-dir, etcd-snapshot-name, etcd-snapshot-retention, etcd-snapshot-schedule-cron,
  flannel-backend, flannel-cni-conf, flannel-conf, flannel-external-ip, flannel-iface, flannel-ipv6-masq, helm-job-image,
  https-listen-port, image-credential-provider-bin-dir, image-credential-provider-config, image-service-endpoint,
  ingress-controller, kube-apiserver-arg, kube-apiserver-extra-env, kube-apiserver-extra-mount, kube-apiserver-image,
  kube-cloud-controller-manager-arg, kube-controller-manager-arg, kube-controller-manager-extra-env,
  kube-controller-manager-extra-mount, kube-controller-manager-image, kube-controller-arg, kube-proxy-arg,
  kube-proxy-extra-env, kube-proxy-extra-mount, kube-proxy-image, kube-scheduler-arg, kube-scheduler-extra-env,
  kube-scheduler-extra-mount, kube-scheduler-image, kubelet-arg, kubelet-path, lb-server-port, log, node-external-dns,
  node-external-ip, node-internal-dns, node-ip, node-label, node-name, node-taint, nonroot-devices, pause-image,
  pod-security-admission-config-file, prefer-bundled-bin, private-registry, profile, protect-kernel-defaults, resolv-conf,
  rootless, runtime-image, secrets-encryption, secrets-encryption-provider, selinux, server, service-cidr,
  service-node-port-range, servicelb-namespace, snapshotter, supervisor-metrics, supervisor-port, system-default-registry,
  tls-san, tls-san-security, token, token-file, vpn-auth, vpn-auth-file, with-node-id, write-kubeconfig,
  write-kubeconfig-group, write-kubeconfig-mode]
