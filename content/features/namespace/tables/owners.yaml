# Whose a finalizer is. The first match wins, so exceptions stand before Rancher's families.
controllers:
  - name: Kubernetes
    built-in: true
    finalizers: ['^(kubernetes|foregroundDeletion|orphan)$', '^([a-z]+\.)?kubernetes\.io/', '^customresourcecleanup\.apiextensions\.k8s\.io$']

  # wrangler is a library: RKE2, K3s and Harvester use it too.
  - name: RKE2/K3s
    finalizers:
      - '^wrangler\.cattle\.io/(on-helm-chart-remove|helm-controller|node|managed-etcd.*|cisnetworkpolicy.*)$'
      - '(^|\.)k3s\.cattle\.io/'
  - name: RKE2/K3s add-ons
    finalizers: ['^wrangler\.cattle\.io/']
    groups: '^(helm|k3s|upgrade)\.cattle\.io$'
  - name: Harvester
    finalizers: ['^wrangler\.cattle\.io/(?i:harvester|vm)', '(^|\.)harvesterhci\.io/']
    workloads: [harvester]
  - name: Harvester add-ons
    finalizers: ['^wrangler\.cattle\.io/']
    groups: '(^|\.)(harvesterhci|kubevirt|longhorn)\.io$'
    workloads: [harvester]

  # Rancher installs these, and they go on running without it.
  - name: Rancher's cloud operator
    rancher: true
    finalizers: ['^wrangler\.cattle\.io/']
    groups: '^(aks|eks|gke|ali)\.cattle\.io$'
    clusters: [aksclusterconfigs.aks.cattle.io, eksclusterconfigs.eks.cattle.io, gkeclusterconfigs.gke.cattle.io, aliclusterconfigs.ali.cattle.io]
    workloads: [aks-config-operator, eks-config-operator, gke-config-operator, ali-config-operator]
    pod-label: ke.cattle.io/operator
  - name: Rancher
    rancher: true
    finalizers:
      - '^(clusterscoped\.)?controller\.cattle\.io/'
      - '^(wrangler|systemcharts|auth|management|scc)\.cattle\.io/'
    clusters: [clusters.management.cattle.io, clusters.provisioning.cattle.io]
    workloads: [rancher, cattle-cluster-agent]
    images: '(^|/)rancher/rancher(-agent)?([:@]|$)'
    # Rancher in Docker has no pod; its lease is the only sign of life.
    lease: cattle-controllers
  - name: Fleet
    rancher: true
    finalizers: ['^fleet\.cattle\.io/']
    clusters: [clusters.fleet.cattle.io]
    workloads: [fleet-controller, gitjob, helmops]
  # These hold no finalizers, but must have stopped before an uninstall: Fleet's agent removes
  # what a deleted bundle had deployed, and the webhook puts its configurations back.
  - {name: fleet-agent, rancher: true, workloads: [fleet-agent]}
  - {name: rancher-webhook, rancher: true, workloads: [rancher-webhook]}

  # Cluster API may be Rancher's or the user's own, so it has to be named.
  - name: Cluster API
    finalizers: ['(^|\.)cluster\.x-k8s\.io(/|$)']
    clusters: [clusters.cluster.x-k8s.io]
    workloads: [capi-controller-manager]
    pod-label: cluster.x-k8s.io/provider
  - name: Longhorn
    finalizers: ['^longhorn\.io(/|$)']
    workloads: [longhorn-manager]

rancher-services:
  - '^cattle-system/(rancher|rancher-webhook|webhook-service|imperative-api-extension)$'
  - '^cattle-(provisioning-)?capi-system/capi-webhook-service$'

stateless-apis: [metrics.k8s.io, custom.metrics.k8s.io, external.metrics.k8s.io]
