rules:
  - cause: rke2.bootstrap-token-mismatch
    text: [encrypted with different token]
  - cause: rke2.bootstrap-token-mismatch
    text: ['cipher: message authentication failed']
    with: [[starting kubernetes, preparing server, bootstrap]]
  - cause: rke2.server-config-mismatch
    text: [critical configuration value mismatch, critical configuration mismatched]
  - cause: rke2.config-misplaced
    text: [manifests/registries.y, manifests/config.y]
    with: [[failed, missing]]
  # Rancher gives agents their servers' keys too.
  - cause: rke2.unknown-key
    text: [$known-flag]
    read: 'Unknown flag --(?P<key>\S+)'
    instead: [{when: has("subcommand") || value("role") == "agent", cause: harmless.notice}]
  - cause: rke2.unknown-key
    text: ['found in config.yaml, skipping']
    read: 'Unknown flag --(?P<key>\S+)'
    # A subcommand reads the same file and knows few of its keys.
    instead: [{when: has("subcommand"), cause: harmless.notice}]
  - cause: rke2.node-label-forbidden
    text: ["unknown 'kubernetes.io' or 'k8s.io' labels"]
  - cause: rke2.registry-value-invalid
    text: [failed to parse system-default-registry]
  - cause: rke2.install-method-conflict
    text: [existing RKE2 RPMs]
  - cause: rke2.artifact-mismatch
    text: [download sha256 does not match, computed checksum did NOT match, computed checksums did NOT match, Executable k3s binary not found]
  - cause: rke2.artifact-mismatch
    text: [unable to import, failed to import, 'failed to extract runtime image', failed to open]
    with: [[/agent/images]]
  - cause: rke2.artifact-mismatch
    text: [rke2.linux-, sha256sum-amd64, sha256sum-arm64, rke2-images, k3s-airgap-images, /rke2.checksums, /rke2.tarball]
    with: [[No such file, cannot stat, not in gzip format, unexpected EOF, unexpected end of file, magic number mismatch, invalid tar header, 'tar.gz: FAILED', 'tar.zst: FAILED']]
    without: [FAILED open or read]
  - cause: rke2.artifact-mismatch
    text: [bin/rke2, bin/k3s]
    with: [[exec format error, cannot execute binary file]]
  - cause: rke2.installer-offline
    text: [update.rke2.io, update.k3s.io, get.rke2.io, get.k3s.io, rpm.rancher.io, rancher-rke2-common, rancher-k3s-common, /rke2/releases/download, /k3s/releases/download]
    with: [[$no-name, $dropped, $refused, $slow, failed to connect, failed to download, error]]
  - cause: rke2.installer-offline
    text: [using v1-release/channels, releases/download/stable/, 'releases/download//', using stable as release, '[ERROR] Download failed', 'host: github.com', to github.com port 443]
    without: [rancher/charts]

  - cause: ocp.pull-secret-invalid
    text: ['pullSecret: Invalid value', 'pullSecret: Required value', auths required, invalid pull secret, unable to load --registry-config, field pullSecret, InstallConfig.pullSecret, illegal base64 data at input]
    with: [[pullSecret, pull secret, pull-secret, auth, registry-config]]
  - cause: ocp.pull-secret-invalid
    text: [unable to parse auth field, error getting username and password, unable to parse docker config, error reading JSON file, unmarshaling JSON at]
    without: [rke2, k3s]
  - cause: ocp.install-config-syntax
    text: [error converting YAML to JSON, 'yaml: line', failed to unmarshal install-config, 'yaml: unmarshal errors']
    with: [[$installer]]
  - cause: net.cidr-overlap
    text: [must not overlap with, overlaps with]
    with: [[$installer, serviceNetwork, clusterNetwork, machineNetwork, cidr, subnet]]
  - cause: net.cidr-overlap
    text: [overlaps with existing route, overlaps with an existing, conflicts with host network, conflicts with cluster network, Pool overlaps with other one]
  - cause: ocp.install-config-invalid
    text: ['invalid "install-config.yaml" file', invalid install-config, 'load asset "Install Config"']
    with: [[invalid, required value, unsupported value, forbidden]]
    read: '(?:file|configuration): \[?(?P<field>[\w.\[\]]+): '
  - cause: ocp.ignition-version
    text: [unsupported config version, invalid config version, incorrect config version, unsupported ignition config version, unknown version. Supported spec versions, 'Config has unrecognized key', parsing Ignition config failed]
  - cause: ocp.registry-storage-missing
    text: [storage backend not configured, StorageNotConfigured, The registry is removed, 'managementState: Removed', no storage configured, an image stream cannot be used as build output]
  - cause: ocp.registry-storage-missing
    text: [image-registry-storage, 'image-registry-']
    with: [[Pending, unbound, no persistent volumes available]]
    without: [Running]
  - cause: ocp.csr-pending
    text: [no serving certificate available for the kubelet]
    passing: true
  - cause: ocp.csr-pending
    text: ['remote error: tls: internal error']
    with: [[':10250']]
  - cause: ocp.csr-pending
    text: [Pending]
    with: [[node-bootstrapper, 'system:node:', kubelet-serving], [csr-]]
    read: '(?P<request>csr-\w+)'
  - cause: ocp.stale-install-dir
    text: ['certificate "kube-apiserver-lb-signer"', 'certificate "root-ca"', 'certificate "kube-apiserver-localhost-signer"', 'certificate "kube-apiserver-service-network-signer"', 'certificate "admin-kubeconfig-signer"']
    with: [[unknown authority, expired]]
  # These scripts run on bootstrap alone, which is never older than its certificates' 24 hours.
  - cause: ocp.stale-install-dir
    text: [certificate has expired]
    with: [['approve-csr.sh[', 'openshift.sh[']]
    without: [is before]
    note: explain.or-clock
  - cause: ocp.stale-install-dir
    text: [Bootstrap Ignition-Config, Ignition-Configs will possibly fail]
    with: [[expired, possibly fail]]
  - {cause: ocp.stale-install-dir, text: [signed by unknown authority], with: [[':22623/config']]}
  - cause: ocp.node-no-nameserver
    text: ['on [::1]:53', 'on 127.0.0.1:53']
    with: [[$ignition, $openshift-names, release-image, coreos-installer]]

  - cause: helm.template-kube-version
    text: [chart requires kubeVersion]
    # With no cluster to ask, Helm assumes the first release of some minor version.
    without: [INSTALLATION FAILED, UPGRADE FAILED]
    pattern: 'Kubernetes ?v1\.\d+\.0(?:[\s":,]|$)'
  - cause: helm.kube-version
    text: [chart requires kubeVersion, Chart requires kubernetesVersion]
  - cause: helm.psp-enabled
    text: [does not have the PodSecurityPolicy API, no matches for kind "PodSecurityPolicy", global.cattle.psp.enabled to false]
  - cause: helm.cert-manager-missing
    text: [no matches for kind "Issuer", no matches for kind "Certificate", no matches for kind "ClusterIssuer", could not find the requested resource (post issuers]
    note: explain.or-other-version
    instead: [{when: has("cert-manager-runs"), cause: helm.cert-manager-api-mismatch}]
  - cause: helm.set-unescaped-comma
    text: [failed parsing --set]
    with: [[has no value]]
  - cause: helm.resource-not-owned
    text: [invalid ownership metadata, cannot be imported into the current release, rendered manifests contain a resource that already exists, rendered manifests contain a new resource that already exists]
  - cause: helm.delete-hook-failed
    text: [post-delete, pre-delete, longhorn-uninstall, uninstallation completed with]
    with: [[failed, BackoffLimitExceeded, timed out waiting, DeadlineExceeded, ImagePullBackOff, forbidden]]
    without: [failed calling webhook]
    also: true
    read: '(?P<release>rancher|longhorn)-(?:post-delete|uninstall)'
  - cause: helm.delete-hook-failed
    text: [Failed to uninstall the following apps]
    set: {release: rancher, namespace: cattle-system}
  - {cause: helm.delete-hook-failed, text: [BackoffLimitExceeded, 'Error: timed out waiting for the condition', 'failed: DeadlineExceeded'], when: has("uninstalling")}
  - {cause: helm.release-stuck, text: [UTC uninstalling, UTC failed, CST uninstalling, CST failed], severity: warn}
  - cause: helm.release-absent
    text: [has no deployed releases]
    read: '"(?P<release>[a-z0-9.-]+)" has no'
    instead: [{when: found("helm.release-stuck"), cause: helm.release-stuck}]
  - cause: helm.release-stuck
    text: [another operation (install/upgrade/rollback) is in progress, a name that is still in use, 'already exists. Run: helm ls', 'release: already exists']
  - cause: helm.release-stuck
    text: ['STATUS: uninstalling', pending-install, pending-upgrade, pending-rollback]
    # A dry run prints the status of a release that it never makes.
    instead: [{when: has("dry-run"), cause: harmless.notice}]
  - cause: helm.tls-secret-missing
    text: [tls-rancher-ingress, '"tls-ca"', tls-ca-volume, tls-ca-additional, /etc/rancher/ssl/cacerts.pem]
    with: [[not found, does not exist, error getting ssl, error obtaining x.509, is a directory, no such file, does not match, failed to find any PEM, unexpected error, empty TLS data, missing the following TLS data, Error configuring TLS]]
    without: [cert-manager, Issuing certificate as]
    passing: true
  - cause: helm.tls-secret-missing
    text: ['tls: private key does not match public key']
  - cause: crd.terminating
    text: [custom resource definition is terminating, because it is being deleted from the cluster, 'object is being deleted: customresourcedefinitions', 'does not allow this method on the requested resource (post', InstanceDeletionInProgress, InstanceDeletionFailed, could not confirm zero CustomResources]
    read: '(?P<crd>[a-z]+\.[a-z0-9.-]+\.[a-z]+)"? (?:is|already)'
  - cause: crd.terminating
    text: ['crd_finalizer.go']
    with: [[failed with]]
    read: '\] (?P<crd>\S+) failed'

  - cause: rke1.ssh-auth-failed
    text: ['ssh: unable to authenticate', 'ssh: handshake failed', 'ssh: no key found', Error while reading SSH key file, private key is passphrase protected, 'ssh: rejected: administratively prohibited', 'ssh: rejected: connect failed', Unable to access the service on /var/run/docker.sock, Unable to access the Docker socket]
    read: '\[(?P<host>[\w.-]+):22\]'
  - cause: command.broken-continuation
    text: [command not found, ': not found']
    pattern: '(?:^|: )(?:command not found: )?--?[a-z][\w.=-]*(?:: (?:command )?not found|$)'
  - cause: command.placeholder-left
    text: [REGISTRY.YOURDOMAIN.COM]
    with: [[failed, invalid, error]]
