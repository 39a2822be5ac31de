# Kinds that are judged by their conditions. Of an object's faults the first that fits stands: a condition of that type with one
# of those statuses, whose message has one of the phrases in says, and which has held for longer than after (2m unless given).
- resource: apiservices
  group: apiregistration.k8s.io
  versions: [v1]
  kind: APIService
  faults: [{type: Available, status: ['False'], cause: cluster.apiservice-unavailable}]
# These are judged by having no condition.
- {resource: certificatesigningrequests, group: certificates.k8s.io, versions: [v1], kind: CertificateSigningRequest}

- resource: certificates
  group: cert-manager.io
  versions: [v1]
  namespaced: true
  kind: Certificate
  faults: [{type: Ready, status: ['False'], after: 10m, cause: ingress.certificate-not-issued}]

- resource: clusters
  group: management.cattle.io
  versions: [v3]
  kind: Cluster
  faults:
    - {type: Ready, status: ['False'], cause: rancher.cluster-not-ready}
    - {type: Ready, status: [Unknown], after: 30m, cause: rancher.cluster-not-ready, severity: warn}
    - {type: Updated, status: ['False', Unknown], after: 30m, cause: rancher.cluster-not-ready, severity: warn}
- resource: machines
  group: cluster.x-k8s.io
  versions: [v1beta2, v1beta1]
  namespaced: true
  kind: Machine
  faults:
    - {type: PlanApplied, status: ['False'], cause: rancher.machine-not-ready}
    - {type: Reconciled, status: ['False', Unknown], after: 30m, cause: rancher.machine-not-ready}
    - {type: InfrastructureReady, status: ['False'], after: 30m, cause: rancher.machine-not-ready}
- resource: gitrepos
  group: fleet.cattle.io
  versions: [v1alpha1]
  namespaced: true
  kind: GitRepo
  faults:
    - &refused {type: Stalled, status: ['True'], says: [authentication required, authorization failed, unable to authenticate, permission denied (publickey)], cause: fleet.git-auth-failed}
    - {<<: *refused, type: GitPolling, status: ['False']}
    - {type: Stalled, status: ['True'], cause: fleet.not-ready}
    - {type: Ready, status: ['False'], after: 10m, cause: fleet.not-ready}

- resource: clusteroperators
  group: config.openshift.io
  versions: [v1]
  kind: ClusterOperator
  faults:
    - {type: Available, status: ['False'], cause: ocp.operators-degraded}
    - {type: Degraded, status: ['True'], cause: ocp.operators-degraded}
- resource: machineconfigpools
  group: machineconfiguration.openshift.io
  versions: [v1]
  kind: MachineConfigPool
  faults:
    - {type: NodeDegraded, status: ['True'], says: ['" not found', missing machineconfig], cause: ocp.machine-config-mismatch}
    - {type: NodeDegraded, status: ['True'], says: [failed to update os, expected target osimageurl], cause: ocp.os-update-failed}
    - {type: NodeDegraded, status: ['True'], cause: ocp.pool-degraded}
    - {type: RenderDegraded, status: ['True'], cause: ocp.pool-degraded}
