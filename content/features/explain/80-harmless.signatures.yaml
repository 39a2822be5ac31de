rules:
  - cause: harmless.retried
    text: [the object has been modified, too old resource version, very short watch, required revision has been compacted, Throttling request took, client-side throttling, 'server sent GOAWAY', the cache is not started,
      'handler secrets: requeuing', 'websocket: close 1006', 'use of closed network connection', 'Unexpected watch close', 'unable to decode an event from the watch stream']
  - cause: harmless.retried
    text: [reflector.go]
    with: [[': EOF', 'ended with:']]
  - {cause: harmless.retried, text: [apply request took too long]}
  - cause: harmless.start-up
    text: [Waiting to retrieve agent configuration, Waiting to retrieve kube-proxy configuration, Waiting for etcd server to become available, Waiting for API server to become available, Pod for etcd not synced, Pod for kube-apiserver not synced,
      Failed to test data store connection, Waiting for control-plane node, Waiting for containerd startup, Waiting for cri connection, cni plugin not initialized, no network config found in, invalid capacity 0 on image filesystem,
      unable to find data in memory cache, container runtime status check may not have completed yet, pleg has yet to be successful, runtime core not ready, apiserver not ready, Still waiting for the Kubernetes API,
      Still waiting for the cluster to initialize, Waiting for server to become available, Image garbage collection failed once, waiting for CRD]
  - cause: harmless.start-up
    text: [$refused]
    with: [[$loopback, probe failed]]

  # What is left tells the most when nothing else is recognised.
  - cause: explain.nothing-recognised
    text: [level=fatal, 'FATA[', '[FATAL]', 'panic:', 'level:fatal', 'level:panic', 'fatal:', 'fatal error']
  - cause: explain.nothing-recognised
    text: [level=error, 'ERRO[', '[ERROR]', 'level:error', 'error:', 'Error from server']
    without: [Remotedialer proxy error]
  - cause: explain.nothing-recognised
    text: [failed, unable to, denied, BackOff, 'err=', cannot]
