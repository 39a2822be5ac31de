rules:
  - cause: namespace.apiservice-unavailable
    text: [Discovery failed for some groups]
    also: true
  - {cause: namespace.apiservice-unavailable, text: [deletion of namespace], with: [[complete list of server APIs]], read: 'deletion of namespace (?P<namespace>[a-z0-9-]+)'}
  - cause: namespace.content-finalizers
    text: [has finalizers remaining]
    also: true
  - cause: net.overlay-blocked
    text: [failed calling webhook]
    with: [[$pod-address], [i/o timeout, no route to host]]
    note: explain.pod-on-other-node
    passing: true
  # The API server checks a webhook against the CA in its configuration, which is neither Rancher's nor the machine's.
  - cause: webhook.ca-bundle-stale
    text: [failed calling webhook, failed calling admission webhook, conversion webhook for]
    with: [[$untrusted]]
    passing: true
  - cause: webhook.unreachable
    text: [failed calling webhook, failed calling admission webhook, conversion webhook for]
    without: [x509, denied the request]
    passing: true
  - cause: namespace.terminating
    text: [because it is being terminated, 'object is being deleted: namespaces', The system is ensuring all content is removed]
    read: 'namespaces? "?(?P<namespace>[a-z0-9-]+)"? (?:because|already)'
    passing: true
  - cause: namespace.terminating
    text: [Terminating]
    pattern: '^\s*(?:namespace/)?(?P<namespace>[a-z0-9-]+)\s+Terminating\s+\d\w*\s*$'
  - {cause: namespace.metadata-finalizer, text: [controller.cattle.io/namespace-auth], when: has("deleting"), weak: true}
  # Nothing but a finalizer keeps a custom object once it has been deleted.
  - {cause: namespace.content-finalizers, text: [Some resources are remaining], pattern: '\w\.[\w.-]+\.\w+\s*has', weak: true}
  - cause: namespace.terminating
    text: [Some resources are remaining, 'phase: Terminating', 'Status: Terminating']
    without: [lasts]
    weak: true
  # Every controller logs this while an APIService starts, and goes on.
  - cause: harmless.start-up
    text: [unable to retrieve the complete list of server APIs, stale GroupVersion discovery, couldn't get resource list for, failed to discover some groups]
    with: [[memcache.go, resource_quota_controller.go, garbagecollector.go, gvks.go, controller.go, handler_proxy.go, handler_discovery.go]]
    without: [namespace_controller.go, namespaced_resources_deleter.go]
    instead: &while-deleting [{when: found("namespace.terminating") || has("deleting"), cause: namespace.apiservice-unavailable}]
  - {cause: harmless.start-up, text: [unable to get all supported resources from server], instead: *while-deleting}
  - cause: namespace.apiservice-unavailable
    text: [unable to retrieve the complete list of server APIs, stale GroupVersion discovery, couldn't get resource list for, False (MissingEndpoints), False (ServiceNotFound), False (FailedDiscoveryCheck), False (EndpointsNotFound)]
    without: [$refused, $dropped, x509]
    passing: true
  - cause: cluster.no-kubeconfig
    text: ['server localhost:8080 was refused', 'http://localhost:8080/', 'http://127.0.0.1:8080/version']
    with: [[$refused]]
  - cause: cluster.kubeconfig-unreadable
    text: [/etc/rancher/k3s/k3s.yaml, /etc/rancher/rke2/rke2.yaml]
    with: [[permission denied]]
    read: '(?P<path>/etc/rancher/\w+/\w+\.yaml)'
  - cause: rke2.config-syntax
    text: ['yaml: line', 'yaml: unmarshal errors', 'yaml: mapping values', 'yaml: did not find', 'yaml: control characters']
    with: [[level=fatal, 'FATA[', config.yaml, registries.yaml, 'rke2[', 'k3s[']]
    without: [/manifests/, kubeconfig, helm]
    instead: [{when: value("distribution") == "openshift", cause: ocp.install-config-syntax}]
