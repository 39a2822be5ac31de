logs.system-agent: {en: 'Rancher''s system-agent, which fetches and runs the node''s plan:', zh: Rancher 的 system-agent（负责获取并执行节点计划）：}
logs.service: {en: 'The {name} service:', zh: '{name} 服务：'}
logs.openrc: {en: 'K3s, on a system without systemd:', zh: K3s（没有 systemd 的系统）：}
logs.kubelet: {en: 'The kubelet, which starts the pods:', zh: kubelet（负责启动 Pod）：}
logs.containerd: {en: 'containerd, which pulls the images:', zh: containerd（负责拉取镜像）：}
logs.pods: {en: 'The pods on this node, such as etcd and the API server:', zh: 本节点上的 Pod，如 etcd 和 API 服务器：}
logs.configuration: {en: 'The configuration:', zh: 配置文件：}
logs.release-image: {en: 'On bootstrap, the pull of the release:', zh: bootstrap 上拉取 release 的过程：}
logs.bootkube: {en: 'On bootstrap, the temporary control plane:', zh: bootstrap 上的临时控制平面：}
logs.rancher-container: {en: 'The Rancher server, in the container {name}:', zh: 'Rancher 服务端（容器 {name}）：'}
logs.agent-container: {en: 'Rancher''s agent, in the container {name}:', zh: 'Rancher 的 agent（容器 {name}）：'}
logs.container: {en: 'The container {name}:', zh: '容器 {name}：'}
logs.events: {en: 'The cluster''s warning events:', zh: 集群的警告事件：}
logs.pod: {en: 'The pod {name}:', zh: 'Pod {name}：'}
logs.read: {en: 'Read {count} {count|line|lines}: {where}', zh: '已读取 {count} 行：{where}'}
logs.empty: {en: 'Empty: {where}', zh: '没有内容：{where}'}
logs.unread: {en: 'Could not read {where}: {error}', zh: '无法读取 {where}：{error}'}
logs.events-read: {en: 'Read {count} warning {count|event|events}', zh: '已读取 {count} 条警告事件'}
logs.pods-read: {en: 'Read the logs of {count} {count|container|containers}', zh: '已读取 {count} 个容器的日志'}
logs.pods-unread: {en: 'Could not read the logs of {count} {count|container|containers}: {error}', zh: '有 {count} 个容器的日志无法读取：{error}'}

triage.nodes-ready: {en: '{count} {count|node|nodes}, none of them NotReady', zh: '共 {count} 个节点，没有 NotReady 的'}
triage.pods-ready: {en: No pod of the cluster's or Rancher's own is failing, zh: 集群和 Rancher 自身的 Pod 均无异常}
triage.node-ready: {en: '{unit} is active, and the node {name} is Ready', zh: '{unit} 正在运行，节点 {name} 已就绪'}
triage.still-starting: {en: '{unit} has been starting for {time}', zh: '{unit} 仍在启动，已用时 {time}'}
triage.certificates-valid: {en: '{count} {count|certificate|certificates} of the node, none near its end', zh: '节点的 {count} 个证书均未临近到期'}
triage.nothing-listens: {en: nothing listens there, zh: 没有进程在监听}
triage.no-answer: {en: no answer in time, zh: 没有及时应答}
triage.clock-jumped: {en: 'It has jumped: {unit} started at {started} by this clock, which now says {now}, and no time server sets it.', zh: '时间发生了跳变：按本机时钟，{unit} 启动于 {started}，而现在是 {now}，且没有与时间服务器同步。'}
triage.cluster-not-asked: {en: 'The cluster''s objects were not read: {server} cannot be used', zh: '未读取集群中的对象：{server} 不可用'}
triage.etcd-unhealthy: {en: 'etcd says that it is not healthy: {reason}', zh: 'etcd 报告自身不健康：{reason}'}
triage.is-not-ready: {en: '{node}, not Ready', zh: '{node}，未就绪'}

watch.suspected:
  en: 'The log suggests: {title}. It may pass, so the watch goes on. If it stays, "sudo heeler run triage" gives the fix.'
  zh: '日志提示：{title}。它可能会自行消失，因此继续跟踪。如果一直存在，执行“sudo heeler run triage”可查看修复方法。'
watch.joined-anyway: {en: The node has joined in spite of it., zh: 尽管如此，节点已经加入。}
