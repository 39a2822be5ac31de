register.kind-docker: {en: 'A Docker agent for {server}, roles: {roles}', zh: '连接 {server} 的 Docker agent，角色：{roles}'}
register.kind-system-agent: {en: 'A system-agent for {server}, roles: {roles}', zh: '连接 {server} 的 system-agent，角色：{roles}'}
register.kind-cluster: {en: 'An import into {server}', zh: '导入到 {server}'}
register.run-on-docker: {en: 'On this node:', zh: 在本节点上执行：}
register.run-on-system-agent: {en: 'On this node:', zh: 在本节点上执行：}
register.run-on-cluster: {en: 'Where kubectl reaches the cluster to import:', zh: 在能用 kubectl 访问待导入集群的机器上执行：}
register.no-agent-log: {en: 'No agent''s log is on this machine. Run heeler on the node that does not join', zh: 本机上没有 agent 的日志。请到未能加入的节点上运行 heeler}
register.log-closed: {en: 'The agent''s log could not be read. Run heeler with sudo', zh: 无法读取 agent 的日志。请用 sudo 运行 heeler}
register.log-on-nodes: {en: 'This machine runs Rancher itself. For an agent''s log, run heeler on its node', zh: 本机运行的是 Rancher 服务端。要查看 agent 的日志，请到相应节点上运行 heeler}
register.joined: {en: The agent's log shows that the node has joined, zh: agent 日志显示节点已加入}
register.agent-pod: {en: 'Pod {pod}: {state}', zh: 'Pod {pod}：{state}'}
register.test-from-node: {en: 'On a node of that cluster, this takes the pod''s path as nearly as can be:', zh: 在该集群的节点上执行此命令，可尽量模拟 Pod 的访问路径：}
register.not-ranchers-cluster:
  en: This cluster has none of Rancher's records; they are on the cluster that Rancher runs on
  zh: 该集群中没有 Rancher 的记录；它们保存在 Rancher 所在的集群上
register.no-clusters: {en: Rancher has no such downstream cluster, zh: Rancher 中没有符合条件的下游集群}
register.cluster-ready: {en: 'Cluster {cluster} is ready ({count} registered by command)', zh: '集群 {cluster} 已就绪（通过命令注册的节点：{count}）'}
register.cluster-waiting: {en: 'Cluster {cluster} is not ready ({count} registered by command)', zh: '集群 {cluster} 未就绪（通过命令注册的节点：{count}）'}
register.in-cluster: {en: 'In the cluster {cluster}.', zh: '位于集群 {cluster}。'}
register.roles-missing: {en: 'The cluster {cluster} has no node with {flags}.', zh: '集群 {cluster} 中还没有使用 {flags} 注册的节点。'}
register.server-url: {en: 'server-url is {server}', zh: 'server-url 为 {server}'}
register.server-url-unread: {en: Could not read the setting server-url, zh: 无法读取 server-url 设置}
register.watching: {en: 'Watching the agent''s log until the node has joined (the bar counts seconds)', zh: 正在跟踪 agent 的日志，等待节点加入（进度条为秒数）}
register.watching-nothing:
  en: Watching the agent's log, which is empty so far. If the command itself prints errors, give them to "heeler explain"
  zh: 正在跟踪 agent 的日志，目前还没有内容。如果命令本身有报错，请交给“heeler explain”分析
