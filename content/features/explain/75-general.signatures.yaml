# Broad wordings, for text that has lost its context. They count only when nothing else is found.
rules:
  - {cause: registry.plain-http, text: [server gave HTTP response to HTTPS client], without: [':6443', ':2379', ':10250'], weak: true}
  - {cause: rke2.config-syntax, text: ['yaml: line'], without: [error converting YAML, kubeconfig, helm, /manifests/], weak: true}
  - {cause: node.cgroup-unsupported, text: [cgroup], with: [[failed to run Kubelet, Failed to start ContainerManager, level=fatal, 'FATA[']], weak: true}
  - {cause: node.stale-state, text: [rejected connection from, 'rejected connection","remote-addr'], with: [[bad certificate]], without: ['127.0.0.1:'], weak: true, passing: true}
  - {cause: node.clock-skew, text: ['clock synchronized: no', 'NTP synchronized: no'], severity: warn, weak: true}
  - {cause: lb.websocket-blocked, text: ["WebSocket connection to 'ws"], with: [[failed]], note: explain.handshake-status, weak: true}
  - {cause: helm.resource-not-owned, text: [already exists], with: [['Error:']], without: [level=], pattern: '^\W*Error: ', weak: true}
  - {cause: ocp.csr-pending, text: ['User "system:anonymous" cannot'], with: [[hyperkube, 'kubelet[', kubenswrapper]], when: value("distribution") == "openshift", weak: true, passing: true}
  - {cause: etcd.no-quorum, text: [etcd cluster is unhealthy, 'Error: unhealthy cluster'], weak: true, passing: true}
  - cause: net.unreachable
    text: [Client.Timeout exceeded, request canceled while waiting for connection, etcd cluster join failed]
    without: [//127.0.0.1, //localhost, leaderelection.go, probe failed]
    weak: true
    passing: true
