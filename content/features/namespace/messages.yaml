namespace.list-forbidden: {en: This account may not list namespaces, zh: 该账号无权列出命名空间}
namespace.option-absent: {en: does not exist; look for leftovers, zh: 不存在；可检查是否有遗留对象}
namespace.option-active: {en: 'Active, not stuck', zh: Active，没有卡住}
namespace.option-terminating: {en: 'Terminating for {age}', zh: 'Terminating 已持续 {age}'}
namespace.option-finalizer: {en: finalizer, zh: finalizer}
namespace.option-last-resort: {en: 'last resort: force it out, orphaning what is left', zh: 最后手段：强制删除，剩余对象将成为孤儿}
namespace.others: {en: '{count} {count|is|are} left alone.', zh: '共 {count} 个，均不会改动。'}

namespace.is-active: {en: 'Nobody has asked for {namespace} to be deleted.', zh: '没有人发起过对 {namespace} 的删除。'}
namespace.gone: {en: '{namespace} is gone, and nothing is left under its name', zh: '{namespace} 已消失，其名下没有任何遗留对象'}
namespace.record-gone: {en: '{namespace} is gone', zh: '{namespace} 已消失'}
namespace.terminating-for: {en: '{namespace} has been Terminating for {age}', zh: '{namespace} 已处于 Terminating 状态，持续 {age}'}
namespace.conditions-stale:
  en: It was forced before, as the usual script does, so its own status is out of date
  zh: 它曾被强制删除过（例如用网上常见的脚本），其状态信息已过时
namespace.owner-gone: {en: '{owner} is no longer running here', zh: '{owner} 已不在此集群中运行'}
namespace.owner-runs: {en: '{owner} is still running here', zh: '{owner} 仍在此集群中运行'}
namespace.owner-unseen: {en: 'Could not tell whether {owner} is still running', zh: '无法确定 {owner} 是否仍在运行'}
namespace.kinds-unread: {en: '{count} {count|kind|kinds} of object could not be listed', zh: '有 {count} 种对象无法列出'}
namespace.needs-whole-view:
  en: heeler removes a namespace only when it can list all that is in it. Removal also takes the rights to patch and delete.
  zh: 只有能列出其中的全部对象时，heeler 才会删除命名空间。删除还需要 patch 和 delete 权限。
namespace.node-unread: {en: 'Could not read node {node}: {error}', zh: '无法读取节点 {node}：{error}'}
namespace.webhooks-unread: {en: 'Could not list the webhooks: {error}', zh: '无法列出 webhook：{error}'}

namespace.holds-abandoned:
  en: '{count} {count|finalizer waits|finalizers wait} for Rancher, which is gone and will never clear {count|it|them}.'
  zh: '{count} 个 finalizer 在等待 Rancher，而 Rancher 已不存在，永远不会来清除。'
namespace.holds-named: {en: '{count} {count|finalizer|finalizers} may go, as you allowed.', zh: '{count} 个 finalizer 已获你的许可，可以移除。'}
namespace.holds-foreign:
  en: '{count} {count|finalizer is|finalizers are} not Rancher''s, so heeler leaves {count|it|them} unless you say so.'
  zh: '{count} 个 finalizer 不属于 Rancher，未经你指定，heeler 不会移除。'
namespace.holds-built-in:
  en: '{count} {count|finalizer is|finalizers are} Kubernetes''s own, cleared once nothing uses the object.'
  zh: '{count} 个 finalizer 属于 Kubernetes 自身，对象不再被使用后会自动清除。'
namespace.holds-owner-running:
  en: '{count} {count|finalizer waits|finalizers wait} for a program that is still running.'
  zh: '{count} 个 finalizer 在等待仍在运行的程序。'
namespace.holds-owner-unseen:
  en: '{count} {count|finalizer waits|finalizers wait} for a program that may still be running.'
  zh: '{count} 个 finalizer 在等待可能仍在运行的程序。'
namespace.whose: {en: 'belongs to {owner}', zh: '属于 {owner}'}
namespace.whose-unknown: {en: owner unknown, zh: 所属程序未知}

namespace.blockers-abandoned: {en: '{name} is Rancher''s, and Rancher is gone.', zh: '{name} 属于 Rancher，而 Rancher 已不存在。'}
namespace.blockers-named: {en: '{name} may go, as you allowed.', zh: '{name} 已获你的许可，可以移除。'}
namespace.blockers-foreign:
  en: '{name} is not Rancher''s, so heeler leaves it unless you say so.'
  zh: '{name} 不属于 Rancher，未经你指定，heeler 不会移除。'
namespace.blockers-owner-running:
  en: '{name} is Rancher''s, and Rancher is running, so it needs repair rather than removal.'
  zh: '{name} 属于 Rancher，且 Rancher 仍在运行，因此应当修复而不是移除。'
namespace.blockers-owner-unseen: {en: '{name} is Rancher''s, and Rancher may be running.', zh: '{name} 属于 Rancher，而 Rancher 可能仍在运行。'}
namespace.service-missing: {en: 'service {service} does not exist', zh: '服务 {service} 不存在'}
namespace.service-going: {en: 'service {service} goes with the namespace', zh: '服务 {service} 将随命名空间一起消失'}
namespace.service-empty: {en: 'service {service} has no ready pod', zh: '服务 {service} 没有就绪的 Pod'}
namespace.webhook-failed: {en: calls to it fail, zh: 对它的调用失败}

namespace.sign-running: {en: running, zh: 运行中}
namespace.sign-starting: {en: 'installed, and may start at any moment', zh: 已安装，随时可能启动}
namespace.sign-lease: {en: leader lock renewed moments ago, zh: 选主锁刚刚续期过}
namespace.waits-for-owner: {en: '{object} waits for {owner} to clear {finalizer}.', zh: '{object} 在等待 {owner} 清除 {finalizer}。'}
namespace.would-tear-down:
  en: 'If the record of {name} were deleted now, {owner} would destroy that cluster or what runs on it, so heeler changes nothing.'
  zh: '如果现在删除 {name} 的记录，{owner} 会销毁该集群或其上的应用，因此 heeler 不做任何更改。'
namespace.also-called: {en: 'is also called {name}', zh: '也叫 {name}'}
namespace.owner-inside:
  en: '{owner} runs inside this namespace, so heeler deletes nothing in it.'
  zh: '{owner} 就运行在该命名空间中，因此 heeler 不会删除其中的任何对象。'

namespace.orphan-count: {en: '{count} {count|object is|objects are} left under {namespace}.', zh: '{namespace} 名下还遗留着 {count} 个对象。'}
namespace.unswept-count: {en: '{count} {count|object was|objects were} never deleted.', zh: '有 {count} 个对象从未被删除。'}
namespace.on-node: {en: 'on {node}', zh: '位于 {node}'}
namespace.fate-cluster: {en: Rancher loses this cluster, zh: Rancher 将失去该集群}
namespace.fate-volume-unknown: {en: its volume cannot be read and may be erased, zh: 无法读取其存储卷，数据可能被删除}
namespace.fate-volume-deleted: {en: 'volume {volume} and its data are erased', zh: '存储卷 {volume} 及其数据将被删除'}
namespace.fate-volume-kept: {en: 'volume {volume} is kept (Retain), but released', zh: '存储卷 {volume} 会保留（Retain），但将被解绑'}

removal.remove-blockers: {en: Remove the dead webhooks and APIServices, zh: 移除失效的 webhook 和 APIService}
removal.switch-off-conversion:
  en: Switch off the dead conversion webhook, for this kind in every namespace
  zh: 关闭失效的转换 webhook（对所有命名空间中的此类对象生效）
removal.cut-loose: {en: 'Take the ownerReferences off these, which other workloads need', zh: 去掉这些对象的 ownerReferences（其他工作负载还需要它们）}
removal.check-fallout: {en: Check that the backup has all that garbage collection will take, zh: 确认会被垃圾回收的对象都已备份}
removal.wait-readable: {en: Wait until those kinds can be listed, zh: 等待这些类型的对象可以被列出}
removal.strip-contents: {en: Take these finalizers off the objects inside, zh: 移除命名空间内对象上的这些 finalizer}
removal.delete-contents: {en: Delete the contents, zh: 删除其中的对象}
removal.force-pods: {en: Drop the pods on dead nodes without waiting for them to stop, zh: 不等待停止，直接删除失效节点上的 Pod}
removal.wait-pods: {en: Wait until no pod uses the claims, zh: 等待不再有 Pod 使用这些 PVC}
removal.release-claims: {en: Take the protection off the claims that you named, zh: 解除你所指定的 PVC 的保护}
removal.stand-in: {en: 'Make the namespace again and delete it at once, so its objects can be edited', zh: 重建命名空间并立即删除，使其中的对象可以被修改}
removal.wait-empty: {en: Check that nothing is left inside, zh: 确认其中已没有剩余对象}
removal.wait-gone: {en: Wait for the namespace to go, zh: 等待命名空间消失}
removal.strip-namespace: {en: 'Only then, take the finalizer off {namespace} itself', zh: '确认之后，再移除 {namespace} 自身的 finalizer'}
removal.finalize: {en: Take these out of its spec through /finalize, zh: 通过 /finalize 从其 spec 中移除这些 finalizer}
removal.let-controller-finish:
  en: Let Kubernetes finish; only if it has not in 70 s, use /finalize, orphaning nothing
  zh: 等待 Kubernetes 完成删除；70 秒后仍未完成才使用 /finalize（不会产生孤儿对象）
removal.delete-namespace: {en: Delete the namespace, zh: 删除命名空间}
removal.rights-missing:
  en: The diagnosis stands, but this account may not carry out the fix. Nothing was changed.
  zh: 诊断结果有效，但该账号无权执行修复。未做任何更改。
removal.warn-losses: {en: No backup brings these back, zh: 以下内容无法通过备份恢复}
removal.warn-orphans: {en: These will be left in etcd as orphans, zh: 以下对象将作为孤儿遗留在 etcd 中}
removal.warn-dependents: {en: Garbage collection will also take these objects outside it, zh: 垃圾回收还会删除命名空间之外的这些对象}
removal.warn-hidden: {en: 'Objects of these kinds cannot be read now, so they are not listed', zh: 以下类型的对象目前无法读取，因此未列出}
removal.warn-unseen: {en: These kinds could not be searched for what garbage collection will take, zh: 无法在以下类型中查找会被垃圾回收的对象}
