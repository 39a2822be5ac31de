probes:
  network.look:
    doing: {en: Looking for ssh, zh: 正在查找 ssh}
    facts: [nodes-in-short]
  network.list:
    doing: {en: Reading the list of nodes, zh: 正在读取节点列表}
  network.plugins:
    doing: {en: Listing the network plugins, zh: 正在列出网络插件}
  network.cluster:
    doing: {en: Reading the cluster's nodes, zh: 正在读取集群的节点}
    facts: [nodes, distribution, cni]
  network.check:
    doing: {en: Checking the nodes, zh: 正在检查各节点}
    facts: [node-names]
  network.listen:
    doing: {en: Waiting for the test from the other machine, zh: 正在等待另一台机器发起测试}
    facts: [node-names]
  network.reach:
    doing: {en: 'Testing the ports of {peer}', zh: '正在测试 {peer} 的端口'}
