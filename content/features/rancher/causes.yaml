- id: rancher.leftovers
  severity: fail
  title: {en: An earlier Rancher has left things behind, zh: 集群中有以前安装的 Rancher 的残留}
  why:
    en: A new Rancher takes over the old one's users, password and address, and a webhook whose server is gone blocks its start. "helm uninstall" removes little of this.
    zh: 新装的 Rancher 会沿用旧的用户、密码和地址，服务已不存在的 webhook 还会阻止它启动。“helm uninstall”几乎不会清理这些内容。
  fix:
    - {en: 'Remove them first, unless you have restored them from a backup on purpose:', zh: 除非这些内容是你特意从备份恢复的，否则请先清除：, run: '{heeler} run uninstall'}
    - {if: astray, en: 'Remove the release that went to another namespace:', zh: 删除装错命名空间的 release：, run: '{helm} uninstall rancher -n {astray} --no-hooks'}
  verify: &again {en: Check again., zh: 重新检查。}

- id: rancher.downstream-cluster
  severity: fail
  title: {en: Another Rancher manages this cluster, zh: 该集群正由另一套 Rancher 管理}
  why:
    en: Rancher and that Rancher's agent would both claim cattle-system, and undo each other's work.
    zh: 新的 Rancher 与那套 Rancher 的 agent 都要使用 cattle-system，两者会互相干扰。
  fix:
    - {en: 'Check that this is the cluster you meant. Rancher should have a cluster of its own.', zh: 请确认没有选错集群。Rancher 应当安装在专用的集群上。}
  verify: *again

- id: rancher.no-ingress
  severity: warn
  title: {en: No ingress controller was found, zh: 没有找到 Ingress 控制器}
  why:
    en: The ingress is the program that passes web requests into a cluster. Without one, nothing answers at Rancher's name.
    zh: Ingress 控制器负责把 Web 请求转入集群。没有它，访问 Rancher 的域名不会有任何应答。
  fix:
    - {en: 'RKE2 and K3s bring one, unless "disable" in config.yaml lists it. On other clusters, install one.', zh: RKE2 和 K3s 自带 Ingress 控制器，除非它被写进了 config.yaml 的 disable。其他集群需要自行安装。}
  verify: {en: 'This lists a class:', zh: 此命令应列出至少一个类：, run: '{kubectl} get ingressclass'}

- id: rancher.other-version
  severity: fail
  title: {en: Another version of Rancher is installed, zh: 已安装的是另一个版本的 Rancher}
  why:
    en: heeler changes settings, never the version. An upgrade rewrites Rancher's data and cannot be undone without a backup of it.
    zh: heeler 只修改设置，不更换版本。升级会改写 Rancher 的数据，没有数据备份就无法回退。
  fix:
    - {en: 'Use the chart of the installed version. If that install never worked, remove it and start again.', zh: 请使用与已安装版本一致的 chart。如果那次安装从未成功，可以先卸载再重新安装。}
  verify: *again

- id: rancher.agents-cut-off
  severity: fail
  title: {en: This change would disconnect registered clusters, zh: 这项更改会使已注册的集群断开连接}
  why:
    en: Every agent keeps the address and CA that it registered with. Its workloads keep running, but Rancher cannot reach the cluster until each agent is changed by hand.
    zh: 每个 agent 都保存着注册时的地址和 CA。集群上的工作负载会继续运行，但在逐个手动修改 agent 之前，Rancher 无法访问该集群。
  fix:
    - {if: moves, en: 'Keep the address. Or first give the old name an Ingress and certificate of its own in cattle-system; agents and server-url then stay on it.', zh: 请保留原地址；或者先在 cattle-system 中为旧域名单独创建 Ingress 和证书，agent 和 server-url 即可继续使用旧域名。}
    - {unless: moves, en: Use a certificate from the CA that Rancher has now. Nothing changes for the agents then., zh: 请使用由 Rancher 当前的 CA 签发的证书，这样 agent 无需任何改动。}
    - en: To go ahead, first get a kubeconfig for each cluster that does not go through Rancher, and a login to its nodes. Then name the clusters by id in accept-disconnect.
      zh: 如果仍要更改，请先为每个集群准备好不经过 Rancher 的 kubeconfig，并确保能登录其节点；然后在 accept-disconnect 中填写这些集群的 ID。
  verify: *again

- id: rancher.agents-to-reconnect
  severity: warn
  title: {en: These clusters must be connected again, zh: 这些集群需要重新接入}
  why:
    en: Their agents keep Rancher's old address or CA. A node can look healthy in Rancher while its own agent is cut off.
    zh: 它们的 agent 仍保存着 Rancher 的旧地址或旧 CA。即使节点上的 agent 已断开，节点在 Rancher 中也可能显示正常。
  fix:
    - en: 'Once Rancher passes the check from outside, apply each cluster''s import manifest again, with that cluster''s own kubeconfig. Take its address from the cluster''s Registration tab, or from manifestUrl at {rancher-url}/v3/clusterregistrationtokens.'
      zh: '等 Rancher 通过外部检查后，用各集群自己的 kubeconfig 重新应用它的导入清单。清单地址见该集群的“注册”页，或 {rancher-url}/v3/clusterregistrationtokens 中的 manifestUrl。'
    - en: 'On each node of an RKE2 or K3s cluster that Rancher built, put the new address or CA into /var/lib/rancher/agent/rancher2_connection_info.json. On its servers, do the same in server/manifests/rancher/cluster-agent.yaml under /var/lib/rancher/rke2 or k3s. Then:'
      zh: 对于由 Rancher 创建的 RKE2 或 K3s 集群，请在每个节点的 /var/lib/rancher/agent/rancher2_connection_info.json 中换上新的地址或 CA；在 server 节点上，还要同样修改 /var/lib/rancher/rke2（或 k3s）下的 server/manifests/rancher/cluster-agent.yaml。然后执行：
      run: sudo systemctl restart rancher-system-agent
    - {en: 'Under Continuous Delivery, choose Force Update for each cluster, as Fleet''s agent has a copy of its own.', zh: 在“持续交付”中对每个集群执行“强制更新”，因为 Fleet 的 agent 另存了一份。}
  verify: {en: 'Each cluster is Active in Rancher, and rancher-system-agent logs no errors on its nodes.', zh: 各集群在 Rancher 中显示为 Active，且其节点上的 rancher-system-agent 日志中没有报错。}

- id: rancher.lets-encrypt-offline
  severity: fail
  title: {en: Let's Encrypt does not work offline, zh: 离线环境无法使用 Let's Encrypt}
  why:
    en: The cluster has to reach it, and it has to reach port 80 of Rancher's name from the internet.
    zh: 集群必须能访问它，它也必须能从互联网访问 Rancher 域名的 80 端口。
  fix:
    - {en: 'Let Rancher make the certificate, or bring your own.', zh: 请让 Rancher 自己生成证书，或使用你自己的证书。}
  verify: *again

- id: rancher.not-installed
  severity: fail
  title: {en: It is not installed in this cluster, zh: 该集群中没有安装它}
  why:
    en: Its Deployment is not there. Helm has not run yet, has failed, or was aimed at another cluster or namespace.
    zh: 没有找到它的 Deployment。可能是 Helm 尚未执行、执行失败，或装到了别的集群或命名空间。
  fix:
    - {en: 'Check the context shown at the top. To install it:', zh: 请核对屏幕顶部显示的上下文。如需安装：, run: '{heeler} run rancher'}
  verify: {en: 'This lists it:', zh: 此命令应列出它：, run: '{kubectl} get deployments -A'}

- id: rancher.unschedulable
  severity: fail
  symptom-of: [cluster.node-not-ready]
  title: {en: No node will take the pods, zh: 没有节点能运行这些 Pod}
  why:
    en: A pod needs a Ready node with room for it and without a taint, which is a mark that keeps pods away.
    zh: Pod 需要一个已就绪、资源足够且没有污点（taint，用来拒绝 Pod 的标记）的节点。
  fix:
    - en: 'Add an agent node, or remove the taint that this shows (node-taint in config.yaml, and "kubectl taint"):'
      zh: 请添加 agent 节点，或去掉此命令显示的污点（config.yaml 中的 node-taint，以及“kubectl taint”）：
      run: '{kubectl} get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints'
  verify: *again

- id: rancher.pods-not-made
  severity: fail
  title: {en: The cluster does not create the pods, zh: 集群没有创建这些 Pod}
  why:
    en: A security policy, a quota or a webhook refuses them, or kube-controller-manager is not running.
    zh: 可能是被安全策略、配额或 webhook 拒绝，也可能是 kube-controller-manager 没有运行。
  fix:
    - en: 'On a hardened (CIS) cluster, exempt Rancher''s namespaces from Pod Security. The events give the reason:'
      zh: 在经过加固（CIS）的集群上，请把 Rancher 的各个命名空间排除在 Pod Security 之外。具体原因见事件：
      run: '{kubectl} -n {namespace} describe replicasets'
  verify: {en: 'This lists pods:', zh: 此命令应列出 Pod：, run: '{kubectl} -n {namespace} get pods'}

- id: rancher.crashing
  severity: fail
  symptom-of: [node.cpu-level, registry.wrong-architecture, webhook.unreachable, namespace.apiservice-unavailable, helm.tls-secret-missing, net.proxy-bypass-missing, crd.terminating]
  title: {en: 'A pod starts, ends and starts again', zh: Pod 反复启动又退出}
  why:
    en: One or two restarts are normal at the first start. More mean an error, too little memory, or a disk too slow for it to answer in time.
    zh: 首次启动时重启一两次是正常的。次数更多则说明有报错、内存不足，或磁盘太慢导致它来不及应答。
  fix:
    - {en: 'The end of its last log has the reason:', zh: 原因在上一次运行日志的末尾：, run: '{kubectl} -n {namespace} logs pod/{pod} --previous --tail=50'}
  verify: {en: 'RESTARTS stops growing:', zh: RESTARTS 应不再增加：, run: '{kubectl} -n {namespace} get pods'}

- id: rancher.cannot-write
  severity: fail
  title: {en: heeler cannot work out this change, zh: heeler 无法生成这项更改}
  why:
    en: It rests on something in the cluster that is missing or cannot be read, and heeler does not guess.
    zh: 它所依据的集群内容缺失或无法解析，heeler 不会去猜测。
  fix:
    - {en: 'Fix what is named above, then show the plan again.', zh: 请先修复上面指出的内容，再重新查看计划。}
  verify: {en: The plan is shown., zh: 能够显示计划。}
