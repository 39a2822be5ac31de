# What Rancher leaves in a cluster. Every value is a regular expression, except in lists and under app-groups.
namespaces:
  # Proof, once Rancher is known to have been here.
  core: "^(local|rancher-operator-system|fleet-(default|local|system)|cluster-fleet-(default|local)-.+-[0-9a-f]{12}\
    |cattle-(system|global-data|global-nt|impersonation-system|(provisioning-)?capi-system|turtles-system|ui-plugin-system\
    |tokens|local-user-passwords|oidc-codes|oidc-client-secrets|scc-system|telemetry-system|fleet-(local-|clusters-)?system))$"
  # Those of them in which it runs its programs.
  programs: '^cattle-|-system$'
  # The shape of a generated name. It is proof only together with a Project, Cluster or User of that name.
  generated: '^((.+-)?p-[a-z0-9]{5}|c-[a-z0-9]{5}|c-m-[a-z0-9]{8}|user-[a-z0-9]{5}|u-[a-z0-9]{5}([a-z0-9]{5})?)$'
  # The same in the letters that Kubernetes draws from, which spell no word. It is proof together with Rancher's annotation.
  drawn: '^(((.+-)?p|c|u|user)-[bcdfghj-np-tv-xz24-9]{5}|c-m-[bcdfghj-np-tv-xz24-9]{8})$'
  # Optional apps, which may hold data.
  apps: '^(cattle-.+|(cis|compliance)-operator-system)$'
  # What a cluster that was built only for Rancher has besides.
  base: '^(default|kube-.+|cert-manager|ingress-nginx|traefik|calico-system|tigera-operator|cilium-secrets)$'

groups:
  own: "^(management|project|cluster|catalog|provisioning|rke|rke-machine|rke-machine-config|fleet|ui|auditlog|telemetry|scc\
    |operation|plan|aks|eks|gke|ali|gitjob|resources|monitoring|elemental)\\.cattle\\.io$"
  # Only Rancher's server and agent define these; Fleet can be installed alone.
  telltale: '^(management|provisioning|catalog)\.cattle\.io$'
  # Never changed, and a namespace that holds one of their objects stays.
  protected: '^((helm|k3s)\.cattle\.io|(.+\.)?(longhorn|harvesterhci)\.io)$'
  harvester: '(^|\.)harvesterhci\.io$'
  cluster-api: '(^|\.)cluster\.x-k8s\.io$'
  # Served by Rancher itself, from Secrets.
  virtual: '^ext\.cattle\.io$'

# What goes or stays with Fleet, which can be installed alone.
fleet:
  namespaces: '^(fleet-(default|local|system)|cluster-fleet-(default|local)-.+-[0-9a-f]{12}|cattle-fleet-(local-|clusters-)?system)$'
  groups: '^(fleet|gitjob)\.cattle\.io$'
  rights: '^(cattle-)?(fleet|gitjob|helmops)(-|$)'

# In a namespace of Rancher's these count as its own, unless another Helm release has them or something that stays needs them.
# Any other kind has to be shown to be Rancher's, or it keeps the namespace.
parts-of-namespace: [configmaps, secrets, serviceaccounts, services, endpoints, events, limitranges, resourcequotas, persistentvolumeclaims,
  endpointslices.discovery.k8s.io, leases.coordination.k8s.io, roles.rbac.authorization.k8s.io, rolebindings.rbac.authorization.k8s.io,
  ingresses.networking.k8s.io, ingresses.extensions, networkpolicies.networking.k8s.io, poddisruptionbudgets.policy]
# Records that own what a user has deployed through them.
deployers: [bundledeployments.fleet.cattle.io, bundles.fleet.cattle.io, helmops.fleet.cattle.io, apps.catalog.cattle.io, apps.project.cattle.io]

# These groups stay for as long as the namespace of their app does.
app-groups:
  resources.cattle.io: cattle-resources-system
  elemental.cattle.io: cattle-elemental-system
  monitoring.cattle.io: cattle-monitoring-system

# The chart label on everything in Rancher's own Helm release, hooks included.
chart: '^rancher(-prime)?-v?\d'
# The Helm releases that Rancher installs in its core namespaces.
releases: "^(rancher|rancher-(webhook|provisioning-capi|turtles|scc-operator|(aks|eks|gke|ali)-operator(-crd)?|operator(-crd)?)\
  |fleet|fleet-crd|fleet-agent-.+|ui-plugin-operator(-crd)?|remotedialer-proxy|.+-managed-system-agent\
  |(mcc-.+-managed-)?system-upgrade-controller)$"
# The workloads that it runs there, by their whole names.
workloads: "^(rancher(-(webhook|post-delete|pre-upgrade|operator|scc-operator|turtles-controller-manager))?\
  |cattle-(cluster-agent(-bootstrap)?|node-agent(-windows)?)|kube-api-auth|api-extension|ui-plugin-operator|capi-controller-manager\
  |(fleet-controller|gitjob|helmops)(-shard-.+)?|fleet-(agent|cleanup-(clusterregistrations|gitrepo-jobs)|migrate-gitrepo-helm-url-regex)\
  |(helm-operation|dashboard-shell)-[a-z0-9]{5}|(aks|eks|gke|ali)-config-operator|system-upgrade-controller\
  |apply-(system-agent-upgrader(-windows)?|(rke2|k3s)-(master|worker)-plan)-on-.+)$"
# Images that only its own programs run.
own-images: '(^|/)rancher/(rancher(-agent|-webhook)?|fleet(-agent)?|gitjob|(aks|eks|gke|ali)-operator)([:@]|$)'
# Images with which a workload elsewhere, named like one of its own, is taken seriously.
images: 'rancher|fleet|gitjob|(aks|eks|gke|ali)-operator'
# Users and groups that exist only through Rancher's logins, besides those with a User object.
subjects: '^((u|user)-[bcdfghj-np-tv-xz24-9]{5}|u-[a-z2-7]{10}|[a-z]+(_[a-z]+)?://.*|system:cattle:.+|system:unauthenticated)$'

# Its other objects, as namespace/Kind/name. proxy-clusterrole-kubeapiserver and its binding are
# left out: RKE1 makes them too, and "kubectl logs" needs them there.
objects: "^(kube-system/(Lease|ConfigMap)/cattle-controllers|PriorityClass/(rancher-critical|cattle-cluster-agent-priority-class)\
  |fleet-(local|default)/CronJob/rke2-machineconfig-cleanup-cronjob\
  |cattle-system/Plan\\.upgrade\\.cattle\\.io/(system-agent-upgrader(-windows)?|(rke2|k3s)-(master|worker)-plan)\
  |ClusterRole(Binding)?/(cattle-admin(-binding)?\
  |rancher-(webhook|post-delete|pre-upgrade)|pod-impersonation-(helm|shell)-.+|cattle-impersonation-(u|user)-.+\
  |fleet-(controller(-bootstrap)?|bundle-deployment|content)|gitjob(-binding)?|cattle-fleet-(local-)?system-fleet-agent-role(-binding)?))$"
# A name that only looks like Rancher's.
look-alike: '^(cattle|rancher|fleet|gitjob)([-.:]|$)'
# Secrets that the admin made for Rancher, and needs again for a reinstall.
supplied: '^cattle-system/Secret/(tls-rancher-ingress|tls-ca|tls-ca-additional)$'

# Finalizers that only Rancher's server or agent sets.
telltale-finalizers: '^((clusterscoped\.)?controller\.cattle\.io/|wrangler\.cattle\.io/auth-prov-v2-)'
# What comes off objects that stay.
marks:
  labels: '^(cattle\.io/creator|field\.cattle\.io/projectId)$'
  annotations: "^(cattle\\.io/(status|timestamp)|lifecycle\\.cattle\\.io/create\\..+|management\\.cattle\\.io/no-default-sa-token\
    |field\\.cattle\\.io/(projectId|creatorId|resourceQuota(TemplateId)?|publicEndpoints|ports|targetWorkloadIds))$"
