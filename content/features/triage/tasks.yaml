probes:
  triage.machine:
    doing: {en: Looking at this machine and its logs, zh: 正在检查本机及其日志}
    facts: [distribution, kubernetes-version, rancher-version, openshift-version, install-option, connectivity, machine-read, has-cluster, kubeconfig, current-context, several-contexts]
  triage.node:
    doing: {en: Looking at the nodes and their logs, zh: 正在检查各节点及其日志}
    facts: [node-names, machine-read]
  triage.cluster:
    doing: {en: 'Reading the cluster''s nodes and workloads', zh: 正在读取集群的节点和工作负载}
    facts: [context, api-server, kubectl-path, node-names, unready-nodes, local-cluster, kubernetes-version, distribution, rancher-version, openshift-version, install-option, connectivity]
