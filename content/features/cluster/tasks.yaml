probes:
  cluster.find:
    doing: {en: Looking for a kubeconfig, zh: 正在查找 kubeconfig}
    facts: [kubeconfig, current-context, several-contexts]
  cluster.connect:
    doing: {en: Connecting to the cluster, zh: 正在连接集群}
    facts: [context, api-server, kubectl-path, kubernetes-version, distribution]
