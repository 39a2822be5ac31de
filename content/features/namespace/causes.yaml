- id: namespace.content-finalizers
  severity: fail
  flow: namespace
  title: {en: Finalizers on objects inside hold the namespace, zh: 命名空间内对象上的 finalizer 使其无法删除}
  why:
    en: A finalizer is a program's note on an object, "wait until I have tidied up". The object stays until that program clears it, and the namespace stays until it is empty.
    zh: finalizer 是程序加在对象上的标记，意思是“等我清理完再删”。标记不清除，对象就不会消失；对象不消失，命名空间就删不掉。
  fix:
    - unless: api-server
      en: Let heeler list the objects live, and clear the finalizers whose owner is gone. Do not empty spec.finalizers, as the usual script does; that leaves the objects behind in etcd.
      zh: 让 heeler 实时列出这些对象，并清除所属程序已不存在的 finalizer。不要像网上常见的脚本那样清空 spec.finalizers，那会把对象遗留在 etcd 中。
      run: heeler run namespace --set namespace={namespace}
    - if: clearable
      en: heeler's plan clears them, after a backup.
      zh: heeler 的计划会先备份，再清除它们。
    - &not-ranchers
      if: foreign
      en: 'Best, start the program that owns {foreign} again and let it finish. If it is gone for good, name it:'
      zh: '最好重新启动 {foreign} 所属的程序，让它完成清理。如果该程序已彻底不存在，请明确指定：'
      run: '{heeler} run namespace --set namespace={namespace} --set override={foreign}'
    - &wait-for-owner
      if: waits
      en: Give their owner a few minutes, then check again.
      zh: 给其所属程序几分钟时间，然后重新检查。
  verify: &gone {en: 'This says NotFound:', zh: 此命令应提示 NotFound：, run: '{kubectl} get namespace {namespace}'}

- id: namespace.metadata-finalizer
  severity: fail
  flow: namespace
  title: {en: A finalizer on the namespace itself holds it, zh: 命名空间自身的 finalizer 使其无法删除}
  why:
    en: It is in metadata.finalizers, which the usual script for spec.finalizers does not touch. Removing it before the namespace is empty strands the contents in etcd.
    zh: 它位于 metadata.finalizers，而网上常见的脚本只处理 spec.finalizers。若在命名空间清空之前就移除它，其中的对象会遗留在 etcd 中。
  fix:
    - unless: api-server
      en: Let heeler empty the namespace first, and remove this finalizer last.
      zh: 让 heeler 先清空命名空间，最后再移除这个 finalizer。
      run: heeler run namespace --set namespace={namespace}
    - if: api-server
      en: It is to be removed last, once the namespace is empty. heeler's plan keeps to that order.
      zh: 应在命名空间清空之后，最后移除它。heeler 的计划会遵守这个顺序。
    - *not-ranchers
    - *wait-for-owner
  verify: *gone

- id: namespace.spec-finalizer
  severity: fail
  flow: namespace
  title: {en: A finalizer in the namespace's spec holds it, zh: 命名空间 spec 中的 finalizer 使其无法删除}
  why:
    en: Kubernetes removes only its own entry from spec.finalizers, and silently ignores ordinary edits to that list.
    zh: Kubernetes 只会从 spec.finalizers 中移除它自己的那一项，并且会静默忽略对该列表的普通编辑。
  fix:
    - en: It can only be removed through the /finalize subresource, once the namespace is empty. heeler's plan does that.
      zh: 只能在命名空间清空之后，通过 /finalize 子资源移除。heeler 的计划会这样做。
    - *not-ranchers
  verify: *gone

- id: namespace.apiservice-unavailable
  severity: fail
  flow: namespace
  title: {en: A dead APIService keeps namespaces from being deleted, zh: 失效的 APIService 导致命名空间无法删除}
  why:
    en: An APIService hands part of the Kubernetes API to another server. While that server is down, Kubernetes cannot tell whether a namespace is empty, so it finishes none.
    zh: APIService 把一部分 Kubernetes API 交给另一个服务处理。该服务不可用时，Kubernetes 无法确认命名空间是否已清空，于是所有命名空间都删不掉。
  fix:
    - unless: api-server
      en: 'Find the one that is not available. Repair its pods if you still use it; if it was uninstalled, delete the APIService.'
      zh: 找出不可用的那一个。如果还在使用，请修复它的 Pod；如果已经卸载，请删除该 APIService。
      run: "{kubectl} get apiservices | grep -v ' True '"
    - {if: clearable, en: "heeler's plan removes it, after a backup.", zh: heeler 的计划会先备份，再移除它。}
    - &repair-service
      if: repairable
      en: 'If you still use it, repair the pods behind its service:'
      zh: 如果还在使用它，请修复其服务背后的 Pod：
      run: '{kubectl} get pods,endpoints -n {service-namespace}'
    - &name-blocker
      if: foreign
      en: 'If it was uninstalled, name it:'
      zh: 如果它已被卸载，请明确指定：
      run: '{heeler} run namespace --set namespace={namespace} --set override={foreign}'
  verify: {en: 'This ends without an error:', zh: 此命令应无报错：, run: '{kubectl} api-resources >/dev/null'}

- id: webhook.unreachable
  severity: fail
  symptom-of: [net.proxy-bypass-missing, net.overlay-blocked]
  title: {en: A webhook that does not answer makes the cluster refuse changes, zh: 无响应的 webhook 导致集群拒绝更改}
  why:
    en: The API server must ask this webhook before certain requests, and refuses them while its service is missing or has no ready pod.
    zh: API 服务器处理某些请求之前必须先询问该 webhook。只要它的服务不存在或没有就绪的 Pod，这些请求就会被拒绝。
  fix:
    - unless: api-server
      en: 'If its program is still installed, or was installed moments ago, wait for its pod or repair it:'
      zh: 如果它所属的程序仍在使用或刚刚安装，请等待其 Pod 就绪或修复它：
      run: '{kubectl} get pods,endpoints -n {service-namespace}'
    - unless: api-server
      en: If the program was removed, delete the configurations that still point to its service. Rancher's are both named rancher.cattle.io, and a running rancher-webhook makes them again.
      zh: 如果该程序已被删除，请删除仍指向其服务的配置。Rancher 的两个配置都叫 rancher.cattle.io，rancher-webhook 运行后会重新创建它们。
      run: '{kubectl} get validatingwebhookconfigurations,mutatingwebhookconfigurations'
    - {if: clearable, en: "heeler's plan takes it out of the way, after a backup.", zh: heeler 的计划会先备份，再移除它。}
    - *repair-service
    - *name-blocker
  verify: {en: The request that was refused now succeeds., zh: 之前被拒绝的请求现在可以成功。}

- id: namespace.sweep-disabled
  severity: fail
  flow: namespace
  title: {en: Nothing deletes the namespace's contents any more, zh: 已经没有任何组件会删除该命名空间中的对象}
  why:
    en: Emptying spec.finalizers switches Kubernetes's clean-up off for that namespace, for good.
    zh: 清空 spec.finalizers 会使 Kubernetes 永久停止对该命名空间的清理。
  fix:
    - {en: They have to be deleted one by one before the namespace goes. heeler's plan does that., zh: 必须在命名空间消失之前逐个删除它们。heeler 的计划会这样做。}
  verify: *gone

- id: namespace.orphans
  severity: fail
  flow: namespace
  title: {en: 'The namespace is gone, but its objects are still in etcd', zh: 命名空间已消失，但其中的对象仍留在 etcd 中}
  why:
    en: It was forced out before it was empty. The objects, old Secrets and RoleBindings included, come back when the name is used again, and until then cannot be edited.
    zh: 它在清空之前就被强制删除了。再次创建同名命名空间时，这些对象（包括旧的 Secret 和 RoleBinding）会重新出现；在此之前它们无法被修改。
  fix:
    - en: Delete them. For those with finalizers, the namespace has to be made again for a moment. heeler's plan does both.
      zh: 删除它们。对于带 finalizer 的对象，需要临时重建该命名空间。heeler 的计划会完成这两步。
  verify: {en: 'This finds nothing left:', zh: 此命令应显示没有任何遗留：, run: '{heeler} run namespace --set namespace={namespace} --dry-run'}

- id: namespace.pods-on-dead-node
  severity: fail
  flow: namespace
  title: {en: Pods wait for a node that is down or gone, zh: Pod 在等待已宕机或已不存在的节点}
  why:
    en: A pod is removed only when its node confirms that it has stopped. If the node is merely cut off, its containers may still be running.
    zh: 只有节点确认 Pod 已停止，Pod 才会被删除。如果节点只是网络中断，上面的容器可能仍在运行。
  fix:
    - en: 'Bring {node} back, or make sure that it is switched off and let heeler''s plan drop the pods without waiting.'
      zh: '恢复节点 {node}；或者确认它已关机，再让 heeler 的计划不等待确认直接删除这些 Pod。'
  verify: &no-pods {en: 'This lists no pod:', zh: 此命令不应列出任何 Pod：, run: '{kubectl} get pods -n {namespace}'}

- id: namespace.pods-not-stopping
  severity: fail
  flow: namespace
  title: {en: A live node fails to stop its pods, zh: 节点正常，却无法停止其上的 Pod}
  why:
    en: Their time to stop has passed. Usually a volume will not unmount or the container runtime hangs. Forcing them out would leave the containers running.
    zh: 已经超过了停止的期限。通常是存储卷无法卸载或容器运行时卡住了。强制删除会让容器继续运行而无人管理。
  fix:
    - en: 'The events say why. If they do not, read the kubelet''s log on {node}.'
      zh: '事件中通常有原因；如果没有，请查看节点 {node} 上的 kubelet 日志。'
      run: '{kubectl} describe pods -n {namespace}'
  verify: *no-pods

- id: namespace.bound-claims
  severity: fail
  flow: namespace
  title: {en: The namespace holds volume claims with data, zh: 命名空间中有保存着数据的存储卷声明（PVC）}
  why:
    en: A volume whose reclaim policy is Delete is erased with its claim. heeler's backup holds objects, not the data on volumes.
    zh: 回收策略为 Delete 的存储卷会随 PVC 一起被删除。heeler 只备份对象，不备份卷中的数据。
  fix:
    - if: volume
      en: 'To keep a volume''s data, set it to Retain first:'
      zh: 如需保留卷中的数据，请先把回收策略改为 Retain：
      run: |
        {kubectl} patch pv {volume} -p '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}'
    - &accept-loss
      en: 'heeler changes nothing until you have named each one that may go:'
      zh: 在你逐一指定允许删除的项之前，heeler 不会做任何更改：
      run: '{heeler} run namespace --set namespace={namespace} --set accept-loss={losses}'
  verify: *gone

- id: namespace.downstream-clusters
  severity: fail
  flow: namespace
  title: {en: The namespace holds the records of downstream clusters, zh: 命名空间中有下游集群的记录}
  why:
    en: If Rancher runs, deleting them destroys the clusters it provisioned. If it does not, their machines go on running with nothing to manage them.
    zh: 如果 Rancher 在运行，删除这些记录会销毁由它创建的集群；如果 Rancher 没有运行，这些集群的机器会继续运行但无人管理。
  fix:
    - {en: Save each cluster's own kubeconfig from one of its server nodes., zh: 先从每个下游集群的 server 节点上保存它自己的 kubeconfig。}
    - *accept-loss
  verify: *gone

- id: namespace.owner-running
  severity: fail
  flow: namespace
  title: {en: The program that the namespace waits for is still running, zh: 命名空间所等待的程序仍在运行}
  why:
    en: It may be in the middle of tidying up. Taking its finalizers away now would leave that work half done, so heeler will not.
    zh: 它可能正在清理。现在移除它的 finalizer 会让清理半途而废，所以 heeler 不会这样做。
  fix:
    - if: workload
      en: 'Wait a few minutes. If nothing moves, its log says what {owner} is stuck on:'
      zh: '请等待几分钟。如果没有进展，可以从日志中看到 {owner} 卡在哪里：'
      run: '{kubectl} logs {workload} -n {workload-namespace} --tail=200'
    - en: 'If you mean to be rid of {owner}, stop or uninstall it, wait a minute, and check again.'
      zh: '如果你确实不再需要 {owner}，请先停止或卸载它，等一分钟后重新检查。'
    - if: rancher-home
      en: 'heeler can stop Rancher and remove it, this namespace included:'
      zh: heeler 可以停止并卸载 Rancher，这个命名空间也会一并清理：
      run: '{heeler} run uninstall'
  verify: *gone

- id: namespace.still-deleting
  severity: fail
  flow: namespace
  title: {en: Kubernetes has not finished with the namespace yet, zh: Kubernetes 尚未完成对该命名空间的删除}
  why:
    en: Nothing is seen to hold it. Kubernetes retries about once a minute; if that brings nothing, kube-controller-manager may be down.
    zh: 没有发现阻止删除的因素。Kubernetes 大约每分钟重试一次；如果始终没有进展，可能是 kube-controller-manager 没有运行。
  fix:
    - {en: 'Wait a minute and check again, or let heeler''s plan finish the job.', zh: 等一分钟后重新检查，或者让 heeler 的计划完成删除。}
  verify: *gone

- id: namespace.active
  severity: warn
  title: {en: 'The namespace is Active, not stuck', zh: 命名空间处于 Active 状态，并没有卡住}
  why:
    en: This flow only finishes a deletion that somebody has already asked for. It never starts one.
    zh: 此流程只负责完成已经发起的删除，绝不会主动发起删除。
  fix:
    - if: rancher-home
      en: >-
        Removing Rancher is the job of an uninstall, not of deleting its namespace, which leaves dead webhooks and finalizers all over the cluster. heeler's uninstall flow shows what would go before it changes anything:
      zh: 要移除 Rancher，应当卸载（uninstall）而不是直接删除它的命名空间，否则会在集群各处留下失效的 webhook 和 finalizer。heeler 的 uninstall 流程会先展示将要删除的内容，再做更改：
      run: '{heeler} run uninstall'
    - if: rancher-home
      en: On a downstream cluster, cattle-system holds the agent that connects it to Rancher. Detach such a cluster in Rancher instead.
      zh: 在下游集群中，cattle-system 里运行着连接 Rancher 的 agent。这类集群应当在 Rancher 界面中移除。
    - unless: rancher-home
      en: If you do want it gone, uninstall what runs in it and delete it with kubectl. Come back if it then sticks.
      zh: 如果确实要删除，请先卸载（uninstall）其中的应用，再用 kubectl 删除。之后若卡住再回来处理。
  verify: {en: 'This shows its status:', zh: 此命令可查看其状态：, run: '{kubectl} get namespace {namespace}'}

- id: namespace.holds-agent
  severity: warn
  title: {en: 'This is a downstream cluster, and the namespace holds its agent', zh: 这是下游集群，该命名空间中运行着它的 agent}
  why:
    en: cattle-cluster-agent is the cluster's only link to Rancher. Without it Rancher cannot manage the cluster, and kubeconfigs from Rancher stop working.
    zh: cattle-cluster-agent 是集群与 Rancher 之间唯一的连接。没有它，Rancher 无法管理该集群，从 Rancher 下载的 kubeconfig 也会失效。
  fix:
    - en: To detach an imported cluster, delete it in Rancher's Cluster Management. For a cluster that Rancher provisioned, that same button destroys it.
      zh: 要解除导入集群的纳管，请在 Rancher 的“集群管理”中删除它。注意：对于由 Rancher 创建的集群，同样的操作会销毁集群。
  verify: {en: 'This shows the agent:', zh: 此命令可查看 agent：, run: '{kubectl} get deployment cattle-cluster-agent -n {namespace}'}

- id: namespace.other-stuck
  severity: info
  title: {en: Other namespaces are Terminating too, zh: 还有其他命名空间处于 Terminating 状态}
  why: {en: heeler does not touch them in this run., zh: 本次运行中 heeler 不会改动它们。}
  fix:
    - {en: 'Look at one in a run of its own:', zh: 可以另起一次运行来查看：, run: '{heeler} run namespace --set namespace={other}'}

- id: namespace.ambiguous-name
  severity: fail
  title: {en: A name in accept-loss means more than one thing, zh: accept-loss 中的名称对应多个对象}
  why:
    en: One name agrees to the loss of one thing. heeler does not guess which you mean, and has changed nothing.
    zh: 一个名称只能表示同意丢失一项。heeler 不会猜测你指的是哪一项，也没有做任何更改。
  fix:
    - {en: Write each one that you agree to lose as it is listed here., zh: 请按此处列出的写法，逐一指定你同意丢失的项。}
  verify: {en: heeler no longer reports it., zh: heeler 不再报告此问题。}

- id: namespace.own-access
  severity: fail
  title: {en: The removal would take away the rights that it runs with, zh: 本次删除会移除它自己所依赖的权限}
  why:
    en: This kubeconfig has its rights through something that goes. The removal would stop halfway, and you could not restore. Nothing was changed.
    zh: 这个 kubeconfig 的权限来自即将删除的对象。删除会中途停止，而且你将无法恢复。未做任何更改。
  fix:
    - en: Use the cluster's own kubeconfig, such as /etc/rancher/rke2/rke2.yaml or /etc/rancher/k3s/k3s.yaml on a server node.
      zh: 请改用集群自己的 kubeconfig，例如 server 节点上的 /etc/rancher/rke2/rke2.yaml 或 /etc/rancher/k3s/k3s.yaml。
  verify: {en: heeler shows the plan., zh: heeler 能显示计划。}
