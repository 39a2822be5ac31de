rules:
  - cause: tls.not-yet-valid
    text: [is before]
    with: [[$bad-dates]]
  - cause: ocp.stale-install-dir
    text: [certificate has expired]
    with: [[$ignition, bootkube, Still waiting for the Kubernetes API]]
    note: explain.or-clock
  # Peers that reject each other's client certificates mostly do so while new, on a clock that is behind.
  - cause: tls.not-yet-valid
    text: [certificate has expired or is not yet valid]
    with: [[rejected connection from]]
    without: [is after]
    note: explain.early-or-late
  # Rancher in Docker waits for the K3s inside its container, to which no distribution's steps apply.
  - cause: tls.expired
    text: [certificate has expired]
    with: [[Waiting for server to become available], ['//127.0.0.1:6443', '//localhost:6443']]
    set: {distribution: rancher-container}
    note: explain.rancher-container-certificate
  - cause: tls.expired
    text: [certificate has expired, 'tls: expired certificate']
    with: [[is after, 'problem: certificate has expired', 'tls: expired certificate', "Peer's Certificate", 'verify error']]
  - cause: tls.not-yet-valid
    text: ['problem: certificate is not yet valid', 'num=9:certificate is not yet valid']
  - cause: tls.expired
    text: [certificate has expired, 'Server certificate is not valid,']
    note: explain.early-or-late
  - cause: tls.hostname-mismatch
    text: [certificate is valid for, doesn't contain any IP SANs, does not contain correct DNS and/or IP address, no alternative certificate subject name matches, does not match target host name, requested domain name does not match,
      doesn't match either of, Hostname mismatch, ERR_CERT_COMMON_NAME_INVALID, does not match certificate's altnames]
    read: '(?:, not|certificate for|host ?name) ''?(?P<host>[\w.-]*\w)'
    passing: true
  # kubectl and Helm check the API server against their kubeconfig, in which Rancher's CA has no part.
  - cause: cluster.untrusted
    text: [$untrusted]
    with: [[':6443/'], [cluster unreachable, Unable to connect to the server, couldn't get current server API]]
  - cause: tls.unknown-authority
    text: [$untrusted, Perhaps --ca-checksum needs to be set, Could not securely connect to, CA cert validation failed]
    without: [Generated self-signed, generating self-signed, generate self-signed, using self-signed, $refused, $dropped, $slow, ': EOF', connection reset]
    passing: true
    instead: [{when: has("placeholder-served"), cause: tls.ingress-default-cert}]

  - cause: ocp.dns-record-missing
    text: [$no-name]
    with: [[$openshift-names, lookup etcd-]]
  - cause: ocp.dns-record-missing
    text: [lookup api.]
    with: [[':6443']]
  # Bootstrap serves masters only; workers are refused until the masters take over.
  - {cause: harmless.start-up, text: ['GET result: Internal Server Error', 'refusing to serve bootstrap configuration'], instead: [{when: has("ignition-master"), cause: ocp.ignition-unreachable}]}
  - {cause: ocp.ignition-unreachable, text: ['GET error:'], pattern: 'GET ?error', without: [$no-name], passing: true}
  - cause: ocp.ignition-unreachable
    text: ['GET result: Not Found', 'GET result: Forbidden', 'GET result: Service Unavailable', failed to fetch config, downloading source Ignition config, failed to acquire config]
    without: [$no-name]
    passing: true
  - cause: dns.loopback-resolver
    text: ['on [::1]:53', 'on 127.0.0.1:53', 'on 127.0.0.53:53']
    with: [[$refused]]
    passing: true
  - cause: net.overlay-blocked
    text: ['->10.43.0.10:53', 'on 10.43.0.10:53', '->172.30.0.10:53']
    with: [[i/o timeout, no route to host]]
    note: explain.pod-on-other-node
    passing: true
  - {cause: net.overlay-blocked, text: [no servers could be reached], when: has("asks-cluster-dns"), note: explain.pod-on-other-node}
  - cause: dns.unresolved
    text: [$no-name]
    passing: true
  - cause: net.overlay-blocked
    text: [bad udp cksum, cannot reach]
    with: [[OTV, VXLAN, overlay]]
  - cause: net.overlay-blocked
    text: [$pod-address, 'dial tcp 10.128.', 'dial tcp 10.129.', 'dial tcp 10.130.', 'dial tcp 10.131.']
    with: [[i/o timeout, connection timed out]]
    without: [probe failed]
    note: explain.pod-on-other-node
    weak: true
    passing: true
  - cause: net.unreachable
    text: [is not able to connect to the following ports, "Can't access KubeAPI port", 'Port check for ports:', 'Ncat: TIMEOUT']
    read: 'ports: \[(?P<host>[\w.-]+):(?P<port>\d+)'
  # A pod refuses until it listens. A member of etcd is missed during each join and restart, and for a moment after.
  - {cause: harmless.start-up, text: [$pod-address], with: [[$refused]], without: [':9345', ':6443', ':2379', ':2380']}
  - cause: net.refused
    text: [prober detected unhealthy status, addrConn.createTransport failed]
    with: [[$refused]]
    without: [$loopback]
    severity: warn
    passing: true
  - cause: net.unreachable
    text: [$dropped]
    without: [$loopback, probe failed, .service, 'read tcp', 'write tcp']
    passing: true
  - cause: net.refused
    text: [$refused]
    without: [$loopback, probe failed]
    passing: true
    instead: [{when: has("other-join-port"), cause: rke2.server-port-wrong}]

  - cause: etcd.no-quorum
    text: ['etcdserver: no leader', quorum is not active, failed to publish local member to cluster through raft, 'publish error: etcdserver: request timed out', 'etcdserver: unhealthy cluster', cannot expand the cluster, no leader at term]
    passing: true
  # One election is how every member starts.
  - {cause: etcd.no-quorum, text: [is starting a new election], passing: true, when: 'found("net.refused") || found("net.unreachable")'}
  - {cause: etcd.no-quorum, text: [is starting a new election], passing: true, at-least: 3}
  - cause: etcd.slow-disk
    text: [took too long]
    with: [[etcdserver, apply request, ReadIndex, expected-duration]]
    # Every etcd has requests of some tenths of a second.
    pattern: '(?:took\W+|too long \()\d[\dm]*(?:\.\d+)?s'
    passing: true
    severity: warn
    at-least: 2
    weak: true
  # Nodes reach their servers through a balancer on loopback, which hides the real address.
  - cause: net.unreachable
    text: [failed to get CA certs]
    with: [[$slow, connection reset, ': EOF']]
    note: explain.join-port
    set: {joining: "yes"}
    passing: true
    weak: true
    instead:
      - {when: found("rke2.first-server-has-server-url"), cause: rke2.first-server-has-server-url}
      - {when: has("other-join-port") || found("rke2.server-port-wrong"), cause: rke2.server-port-wrong}
      - {when: has("proxy"), cause: net.proxy-bypass-missing}
  - cause: net.refused
    text: [connection to the server, /ping is not accessible]
    with: [[$refused, couldn't connect to server]]
    weak: true
  - cause: net.unreachable
    text: [Failed to connect to]
    with: [[couldn't connect to server, could not connect to server]]
    weak: true
  - cause: lb.websocket-blocked
    text: ['websocket: bad handshake']
    without: [Remotedialer proxy error, /v1-k3s/, /v1-rke2/, 'k3s[', 'rke2[']
    note: explain.handshake-status
    passing: true
    weak: true
