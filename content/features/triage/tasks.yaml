probes:
  triage.machine:
    doing: {en: Reading this machine's logs, zh: 正在读取本机的日志}
    facts: [distribution, kubernetes-version, rancher-version, openshift-version, install-option, connectivity, machine-read, has-cluster, kubeconfig, current-context, several-contexts]
  triage.cluster:
    doing: {en: 'Reading the cluster''s nodes and workloads', zh: 正在读取集群的节点和工作负载}
    facts: [context, api-server, kubectl-path, node-names, local-cluster, kubernetes-version, distribution, rancher-version, openshift-version, install-option, connectivity]
