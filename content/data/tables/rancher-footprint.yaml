# What Rancher leaves in a cluster. Every value is a regular expression, except under app-groups.
namespaces:
  # Proof, once Rancher is known to have been here.
  core: "^(local|rancher-operator-system|fleet-(default|local|system)|cluster-fleet-(default|local)-.+-[0-9a-f]{12}\
    |cattle-(system|global-data|global-nt|impersonation-system|(provisioning-)?capi-system|turtles-system|ui-plugin-system\
    |tokens|local-user-passwords|oidc-codes|oidc-client-secrets|scc-system|telemetry-system|fleet-(local-|clusters-)?system))$"
  # Proof only together with a Project, Cluster or User of that name, or Rancher's annotation.
  prefixed: '^(c|p|u|user)-|-p-[a-z0-9]+$'
  # The exact shape of a generated name. Alone it is no more than a doubt.
  generated: '^((.+-)?p-[a-z0-9]{5}|c-[a-z0-9]{5}|c-m-[a-z0-9]{8}|user-[a-z0-9]{5}|u-[a-z0-9]{5}([a-z0-9]{5})?)$'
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

# These groups stay for as long as the namespace of their app does.
app-groups:
  resources.cattle.io: cattle-resources-system
  elemental.cattle.io: cattle-elemental-system
  monitoring.cattle.io: cattle-monitoring-system

# The chart label on everything in Rancher's own Helm release, hooks included.
chart: '^rancher(-prime)?-v?\d'
# The Helm releases that Rancher installs in its core namespaces.
releases: "^(rancher|rancher-(webhook|provisioning-capi|turtles|scc-operator|(aks|eks|gke|ali)-operator(-crd)?|operator(-crd)?)\
  |fleet|fleet-crd|fleet-agent-.+|ui-plugin-operator(-crd)?|remotedialer-proxy|(mcc-.+-managed-)?system-upgrade-controller)$"
# The workloads that it runs there, and their images.
workloads: "^(rancher|cattle|fleet|gitjob|helmops|helm-operation|capi-controller-manager|kube-api-auth|api-extension\
  |ui-plugin-operator|system-upgrade-controller|apply-.+-on|dashboard-shell|(aks|eks|gke|ali)-config-operator)(-|$)"
images: 'rancher|fleet|gitjob'

# Objects outside its namespaces, as namespace/Kind/name.
objects: "^(kube-system/(Lease|ConfigMap)/cattle-controllers|PriorityClass/(rancher-critical|cattle-cluster-agent-priority-class)\
  |ClusterRole(Binding)?/(cattle-admin(-binding)?|proxy-clusterrole-kubeapiserver|proxy-role-binding-kubernetes-master\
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
