probes:
  register.look:
    doing: {en: Looking for an agent on this machine, zh: 正在查找本机上的 agent}
    facts: [likely-situation, rancher-container, rancher-kubeconfig, agent-server, agent-checksum]
  register.command:
    doing: {en: Reading the command, zh: 正在解析命令}
    facts: [agent, agent-image, server, token, ca-checksum, node-name, role, distribution, registration, checked-at, fetch-verifies]
  register.registry:
    doing: {en: Working out which images the node pulls first, zh: 正在确定节点最先拉取的镜像}
    facts: [agent-registry, agent-version]
  register.checksum:
    doing: {en: Comparing the command with Rancher's CA, zh: 正在核对命令与 Rancher 的 CA}
  register.agent:
    doing: {en: Reading the agent's log, zh: 正在读取 agent 的日志}
    facts: [joined, distribution, rancher-version, kubernetes-version]
  register.watch:
    doing: {en: Watching the agent's log until the node has joined, zh: 正在跟踪 agent 的日志，等待节点加入}
    facts: [joined, rancher-version, kubernetes-version]
  register.management:
    doing: {en: Reading Rancher's records of its clusters and nodes, zh: 正在读取 Rancher 中的集群和节点记录}
    facts: [rancher-default-registry, rancher-version, node-names]
  register.import:
    doing: {en: Looking at cattle-cluster-agent, zh: 正在查看 cattle-cluster-agent}
    facts: [rancher-version]
