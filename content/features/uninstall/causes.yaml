- id: uninstall.leftovers
  severity: fail
  flow: uninstall
  title: {en: Parts of Rancher are in this cluster, zh: 集群中有 Rancher 的组件或残留}
  why:
    en: Its webhooks and finalizers can block changes long after it has gone, and a new Rancher would pick up its old data.
    zh: 即使 Rancher 已不存在，它的 webhook 和 finalizer 仍可能阻止更改；新装的 Rancher 也会读到旧数据。
  fix:
    - {en: 'Read the lists below, then the plan. Every object is backed up first.', zh: 请先查看下面的清单，再查看计划。所有对象都会先备份。}
    - {if: distribution, only: [rke2, k3s], en: 'On a cluster that matters, also take an etcd snapshot on a server node:', zh: 如果集群很重要，请再到 server 节点上做一次 etcd 快照：, run: 'sudo {engine} etcd-snapshot save'}
  verify: {en: heeler scans again afterwards., zh: 完成后 heeler 会重新扫描。}

- id: uninstall.harvester
  severity: fail
  title: {en: 'This is Harvester, which cannot work without the Rancher inside it', zh: 这是 Harvester 集群，它依赖内置的 Rancher}
  why:
    en: Removing it would break Harvester and put its virtual machines at risk, so heeler will not.
    zh: 卸载它会破坏 Harvester 并危及其上的虚拟机，因此 heeler 拒绝执行。
  fix:
    - en: To take Harvester out of another Rancher, delete it there under Virtualization Management.
      zh: 如果想解除另一个 Rancher 对 Harvester 的纳管，请在该 Rancher 的“虚拟化管理”中删除它。
  verify: {en: 'This shows Harvester:', zh: 此命令可查看 Harvester：, run: '{kubectl} get pods -n harvester-system'}

- id: uninstall.through-rancher
  severity: fail
  title: {en: This kubeconfig reaches the cluster through Rancher, zh: 这个 kubeconfig 是通过 Rancher 访问集群的}
  why:
    en: It would stop working halfway through the removal, and lock you out.
    zh: 卸载进行到一半时它就会失效，你将无法再访问集群。
  fix:
    - en: 'Use the cluster''s own kubeconfig. On an RKE2 server node (for K3s: /etc/rancher/k3s/k3s.yaml):'
      zh: 请改用集群自己的 kubeconfig。在 RKE2 server 节点上（K3s 为 /etc/rancher/k3s/k3s.yaml）：
      run: sudo heeler run uninstall --kubeconfig /etc/rancher/rke2/rke2.yaml
    - en: For RKE1 it is the kube_config_cluster.yml that "rke up" wrote. For a cloud's cluster, get one from that cloud.
      zh: RKE1 请使用“rke up”生成的 kube_config_cluster.yml；云厂商托管的集群请从该云平台获取。
  verify: {en: The server address in it has no /k8s/clusters/., zh: 其中的 server 地址不应包含 /k8s/clusters/。}

- id: uninstall.downstream-clusters
  severity: fail
  title: {en: Other clusters depend on this Rancher, zh: 有其他集群依赖这个 Rancher}
  why:
    en: Logins and kubeconfigs from Rancher stop working for them. heeler stops Rancher before it deletes their records, so no machine is destroyed, but nothing will manage them.
    zh: 通过 Rancher 登录和下载的 kubeconfig 都将失效。heeler 会先停止 Rancher 再删除这些集群的记录，因此不会销毁任何机器，但它们将无人管理。
  fix:
    - {en: Save each cluster's own kubeconfig from one of its server nodes., zh: 先从每个下游集群的 server 节点上保存它自己的 kubeconfig。}
    - &accept-loss
      if: losses
      en: 'Then name each one that you agree to lose, in the menu or like this, with any other --set that you need:'
      zh: 然后在菜单中逐一指定你同意丢失的项，或使用此命令（其他需要的 --set 请一并加上）：
      run: '{heeler} run uninstall --set accept-loss={losses}'
  verify: {en: 'This lists them:', zh: 此命令可列出这些集群：, run: '{kubectl} get clusters.management.cattle.io'}

- id: uninstall.still-managed
  severity: fail
  title: {en: A Rancher elsewhere still manages this cluster, zh: 本集群仍由别处的 Rancher 管理}
  why:
    en: Its agent runs here. Without the agent, that Rancher loses this cluster, and its users lose their access.
    zh: 它的 agent 正在这里运行。删除 agent 后，该 Rancher 将失去本集群，其用户也会失去访问权限。
  fix:
    - en: If the cluster was imported, delete it in that Rancher's Cluster Management, which detaches it. For a cluster that Rancher provisioned, that same button destroys it.
      zh: 如果本集群是导入的，请在该 Rancher 的“集群管理”中删除它，即可解除纳管。注意：对于由 Rancher 创建的集群，同样的操作会销毁集群。
    - en: 'If that Rancher is gone, name the agent. On a provisioned cluster, also remove rancher-system-agent from each node, or it installs the agent again.'
      zh: 如果该 Rancher 已不存在，请明确指定 agent。对于由 Rancher 创建的集群，还需在每个节点上移除 rancher-system-agent，否则它会重新安装 agent。
      run: '{heeler} run uninstall --set accept-loss=cattle-cluster-agent'
  verify: {en: 'This says NotFound:', zh: 此命令应提示 NotFound：, run: '{kubectl} get deployment cattle-cluster-agent -n cattle-system'}

- id: uninstall.runs-elsewhere
  severity: fail
  title: {en: A part of Rancher runs outside Rancher's namespaces, zh: Rancher 的部分组件运行在 Rancher 的命名空间之外}
  why:
    en: heeler does not stop workloads there. While it runs, deleting Rancher's records could destroy clusters or uninstall what Fleet has deployed.
    zh: heeler 不会停止那里的工作负载。只要它还在运行，删除 Rancher 的记录就可能销毁集群，或卸载 Fleet 部署的应用。
  fix:
    - {en: 'Uninstall it or scale it to zero, wait a minute, and check again.', zh: 请卸载它或将其副本数缩为 0，等一分钟后重新检查。}
  verify: &clean {en: 'This no longer reports it:', zh: 此命令不应再报告该问题：, run: '{heeler} run uninstall --dry-run'}

- id: uninstall.lease-only
  severity: warn
  title: {en: 'Rancher holds its leader lock, but has no pod here', zh: Rancher 持有选主锁，但集群中没有它的 Pod}
  why:
    en: Either it stopped less than a minute ago, or it runs outside the cluster, as Rancher in Docker does.
    zh: 它可能刚停止不到一分钟，也可能运行在集群之外（例如用 Docker 运行的 Rancher）。
  fix:
    - en: For Rancher in Docker, remove its container instead; this cluster is inside it. Otherwise wait a minute.
      zh: 如果是用 Docker 运行的 Rancher，直接删除它的容器即可，本集群就在容器内部。否则请等待一分钟。
  verify: *clean

- id: uninstall.blind-spot
  severity: fail
  title: {en: A dead service hides some of the cluster's objects, zh: 失效的服务导致部分对象无法读取}
  why:
    en: Deleting a namespace would take objects that heeler can neither show nor back up. The service is not Rancher's.
    zh: 删除命名空间会连带删除 heeler 既无法展示也无法备份的对象。该服务不属于 Rancher。
  fix:
    - {en: 'If you still use it, repair its pods and check again.', zh: 如果还在使用它，请修复其 Pod 后重新检查。}
    - if: names
      en: 'If it was uninstalled, name it. An APIService is then deleted, and a CRD''s conversion switched off:'
      zh: 如果它已被卸载，请明确指定。APIService 将被删除，CRD 的版本转换将被关闭：
      run: '{heeler} run uninstall --set override={names}'
  verify: *clean

- id: uninstall.rebuild-is-simpler
  severity: info
  title: {en: Rebuilding this cluster is simpler than cleaning it, zh: 重建这个集群比清理它更简单}
  why: {en: 'It holds nothing but Rancher, and a new cluster is sure to be clean.', zh: 集群中只有 Rancher，而新建的集群一定是干净的。}
  fix:
    - en: Reset each node with heeler's reset-node flow and install again. Or go on here.
      zh: 可以用 heeler 的 reset-node 流程重置每个节点后重新安装；也可以在这里继续清理。

- id: uninstall.held
  severity: fail
  title: {en: Another program's finalizer holds something of Rancher's, zh: Rancher 的对象被其他程序的 finalizer 卡住}
  why:
    en: Deleting the object would leave its namespace or CRD stuck, so heeler keeps them.
    zh: 删除该对象会使它所在的命名空间或 CRD 卡住，因此 heeler 会保留它们。
  fix:
    - {en: 'If that program runs, delete the object yourself and let it tidy up.', zh: 如果该程序仍在运行，请自行删除该对象，让它完成清理。}
    - if: names
      en: 'If it is gone for good, name the finalizer, in the menu or like this, with any other --set that you need:'
      zh: 如果它已彻底不存在，请在菜单中指定该 finalizer，或使用此命令（其他需要的 --set 请一并加上）：
      run: '{heeler} run uninstall --set override={names}'
  verify: *clean

- id: uninstall.stuck-namespace
  severity: fail
  flow: namespace
  title: {en: A half-deleted namespace is in the way, zh: 有命名空间删除到一半，妨碍清理}
  why:
    en: It is Terminating, or was forced out and left objects behind, and it holds more than heeler may remove here.
    zh: 它处于 Terminating 状态，或被强制删除后遗留了对象，而其中有些内容不在本流程允许删除的范围内。
  fix:
    - {en: 'See what holds it, then run this flow again:', zh: 请先查看它卡住的原因，再重新运行本流程：, run: '{heeler} run namespace --set namespace={other}'}
  verify: *clean

- id: uninstall.holds-data
  severity: warn
  title: {en: A namespace stays because it holds volume claims with data, zh: 命名空间中有保存着数据的存储卷声明（PVC），因此被保留}
  why:
    en: heeler's backup holds objects, not the data on volumes.
    zh: heeler 只备份对象，不备份卷中的数据。
  fix:
    - {en: Copy out the data that you need., zh: 先把需要的数据复制出来。}
    - *accept-loss
  verify: *clean

- id: uninstall.pending-data
  severity: fail
  title: {en: Removing Rancher would let an earlier deletion erase volume claims, zh: 卸载 Rancher 会使之前发起的删除继续进行，并删除存储卷声明（PVC）}
  why:
    en: Somebody has deleted these claims, their namespace or their owner. Only Rancher's leftovers may still hold that up. heeler's backup holds objects, not the data on volumes.
    zh: 有人已删除这些 PVC、它们的命名空间或所有者，目前可能只是被 Rancher 的残留卡住。heeler 只备份对象，不备份卷中的数据。
  fix:
    - {en: Copy out the data that you need., zh: 先把需要的数据复制出来。}
    - *accept-loss
  verify: *clean

- id: uninstall.dead-conversion
  severity: warn
  title: {en: A CRD that stays has its versions converted by Rancher, zh: 保留的 CRD 依赖 Rancher 做版本转换}
  why:
    en: Without Rancher, its objects can be read only in the version that they are stored in. heeler does not edit those that would need converting, because that could drop fields.
    zh: 没有 Rancher 之后，它的对象只能按存储时的版本读取。需要转换的对象 heeler 不会修改，因为那样可能丢失字段。
  fix:
    - {en: 'If you still use these objects, install their controller. It brings its own conversion webhook.', zh: 如果还在使用这些对象，请安装它们的控制器，它自带转换 webhook。}
    - en: 'Otherwise name the CRD, and heeler switches its conversion off:'
      zh: 否则请指定该 CRD，heeler 会关闭它的版本转换：
      run: '{heeler} run uninstall --set override={names}'
  verify: *clean

- id: uninstall.kept
  severity: warn
  title: {en: Some of Rancher's namespaces or CRDs stay, zh: Rancher 的部分命名空间或 CRD 将被保留}
  why:
    en: Removing them would take something else along. A new Rancher will take them over, with any old Secrets in them.
    zh: 删除它们会连带删除其他内容。新装的 Rancher 会接管它们，包括其中旧的 Secret。
  fix:
    - en: Move out what is yours and run this flow again, or choose them among the doubtful items where that is offered.
      zh: 请把你自己的内容迁出后重新运行本流程；如果存疑项中可以选择它们，也可以直接勾选。
  verify: *clean

- id: uninstall.reinstaller
  severity: warn
  title: {en: RKE2 or K3s will install Rancher again, zh: RKE2 或 K3s 会重新安装 Rancher}
  why:
    en: A HelmChart tells it to. HelmCharts are the distribution's own, so heeler does not touch them.
    zh: 有一个 HelmChart 要求安装 Rancher。HelmChart 属于发行版自身，heeler 不会改动。
  fix:
    - en: Delete that HelmChart, and its file if there is one under /var/lib/rancher/{engine}/server/manifests on a server node.
      zh: 请删除该 HelmChart；如果 server 节点的 /var/lib/rancher/{engine}/server/manifests 下有对应文件，也一并删除。
  verify: {en: 'This no longer lists it:', zh: 此命令不应再列出它：, run: '{kubectl} get helmcharts -A'}
