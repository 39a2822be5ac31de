uninstall.own-cluster: {en: 'This is Rancher''s own cluster ({object})', zh: '这是 Rancher 自身所在的集群（{object}）'}
uninstall.downstream-cluster: {en: 'This is a downstream cluster: it has only the agent of a Rancher elsewhere', zh: 这是下游集群：这里只有别处 Rancher 的 agent}
uninstall.was-here: {en: 'Rancher or its agent has been here ({object})', zh: 'Rancher 或其 agent 曾在此集群中运行（{object}）'}
uninstall.unfinished: {en: An earlier removal here has not finished, zh: 之前对此集群的卸载尚未完成}
uninstall.no-trace: {en: There is no trace of Rancher here, zh: 此集群中没有 Rancher 的痕迹}
uninstall.runs: {en: 'Rancher is still running ({object}), and will be stopped first', zh: 'Rancher 仍在运行（{object}），将先停止它'}
uninstall.helm-stuck: {en: '"helm uninstall" did not finish ({object}); heeler will', zh: '“helm uninstall”没有完成（{object}），将由 heeler 完成'}
uninstall.direct: {en: This kubeconfig does not depend on Rancher, zh: 这个 kubeconfig 不依赖 Rancher}
uninstall.rancher-token: {en: its credentials come from Rancher, zh: 其凭据由 Rancher 签发}
uninstall.dependants: {en: '{count} downstream {count|cluster depends|clusters depend} on it', zh: '有 {count} 个下游集群依赖它'}
uninstall.not-named: {en: '{name} is not named yet.', zh: '尚未指定 {name}。'}
uninstall.if-named: {en: 'These are safe for now. Only if you agree to lose them:', zh: 这些数据目前是安全的。只有在你同意丢失之后，才会发生以下情况：}
uninstall.no-dependants: {en: No downstream cluster depends on it, zh: 没有下游集群依赖它}
uninstall.only-rancher: {en: 'The cluster holds only Rancher, so rebuilding it is simpler', zh: 集群中只有 Rancher，直接重建更简单}
uninstall.fate-imported: {en: 'keeps running, without Rancher', zh: 继续运行，但脱离 Rancher}
uninstall.fate-provisioned: {en: 'keeps running, but cannot be scaled or upgraded', zh: 继续运行，但无法再扩缩容或升级}

uninstall.count-goes: {en: 'Goes: {count} {count|object|objects} of Rancher''s', zh: '删除：{count} 个属于 Rancher 的对象'}
uninstall.count-marked: {en: 'Stays: {count} {count|object|objects} of yours, losing only Rancher''s marks', zh: '保留：{count} 个你的对象，只去掉 Rancher 的标记'}
uninstall.count-doubtful: {en: 'Stays unless you choose it: {count} {count|item|items} in doubt or holding data', zh: '保留（除非你选择删除）：{count} 个存疑或保存着数据的项'}
uninstall.list-doubtful: {en: 'Doubtful or holding data: stays unless chosen', zh: 存疑或保存着数据：除非选择删除，否则保留}
uninstall.list-goes: {en: 'Rancher''s: goes (+N counts the objects that go with it)', zh: 属于 Rancher：删除（+N 表示随之删除的对象数）}
uninstall.list-marked: {en: 'Yours: stays, and loses only these marks', zh: 属于你：保留，只去掉这些标记}
uninstall.choice-unknown: {en: '{name} is not among the doubtful items, so naming it has no effect', zh: '{name} 不在存疑项之列，指定它不起作用'}
uninstall.journal-unread:
  en: 'Could not read the earlier inventory {path}, so only present evidence counts: {error}'
  zh: '无法读取之前的清单 {path}，只能依据现有证据：{error}'
uninstall.verdict-safe: {en: Nothing of Rancher's is in the way. A reinstall is safe, zh: 没有妨碍安装的 Rancher 残留，可以放心重新安装}
uninstall.verdict-caution: {en: 'A reinstall should work, but read the warnings first', zh: 应该可以重新安装，但请先查看警告}
uninstall.verdict-unsafe: {en: A reinstall is not safe yet, zh: 目前还不能安全地重新安装}

uninstall.why-core-name: {en: one of Rancher's fixed namespaces, zh: Rancher 的固定命名空间}
uninstall.why-name-without-trace: {en: 'Rancher uses this name, but left no trace here', zh: Rancher 会使用此名称，但这里没有它的痕迹}
uninstall.why-name-only: {en: only its name looks like Rancher's, zh: 只是名称像 Rancher 的}
uninstall.why-app: {en: 'an optional app''s, and may hold data', zh: 属于可选应用，可能保存着数据}
uninstall.why-workspace: {en: a Fleet workspace that somebody added, zh: 后来添加的 Fleet 工作空间}
uninstall.why-upgrader: {en: the upgrade controller can be used without Rancher, zh: 升级控制器可以脱离 Rancher 单独使用}
uninstall.why-made-for: {en: 'made for {object}', zh: '为 {object} 而创建'}
uninstall.why-annotation: {en: 'generated name, and annotated {annotation}', zh: '自动生成的名称，且带有注解 {annotation}'}
uninstall.why-label: {en: 'labelled {label}', zh: '带有标签 {label}'}
uninstall.why-orphans: {en: 'forced out, leaving Rancher''s objects behind', zh: 已被强制删除，遗留着 Rancher 的对象}
uninstall.why-group: {en: one of Rancher's own kinds, zh: Rancher 自有的对象类型}
uninstall.why-release: {en: 'part of the Helm release {release}', zh: '属于 Helm release {release}'}
uninstall.why-exact-name: {en: Rancher makes it under this very name, zh: Rancher 以此固定名称创建}
uninstall.why-image: {en: 'runs {image}', zh: '运行镜像 {image}'}
uninstall.why-fleet-alone: {en: 'Fleet''s, which was installed without Rancher', zh: 属于独立安装的 Fleet}
uninstall.why-calls: {en: 'calls {service}', zh: '调用服务 {service}'}
uninstall.why-accounts: {en: 'serves only accounts in {namespace}', zh: '仅授权给 {namespace} 中的账号'}
uninstall.why-owned: {en: 'owned by {object}', zh: '从属于 {object}'}
uninstall.why-chosen: {en: you chose it, zh: 由你选择}
uninstall.doubt-lodger: {en: 'holds {object}, which is not Rancher''s', zh: '其中的 {object} 不属于 Rancher'}
uninstall.doubt-claim: {en: 'holds data in {object}', zh: '{object} 中保存着数据'}
uninstall.doubt-protected: {en: '{object} is RKE2''s, K3s''s or Longhorn''s, and never goes', zh: '{object} 属于 RKE2、K3s 或 Longhorn，绝不删除'}
uninstall.doubt-held: {en: '{finalizer} holds {object}', zh: '{object} 被 {finalizer} 卡住'}
uninstall.doubt-orphan: {en: 'has objects left under {namespace}, which was forced out', zh: '在已被强制删除的 {namespace} 名下还有对象'}
uninstall.doubt-app-stays: {en: 'used by the app in {namespace}, which stays', zh: '{namespace} 中的应用仍在使用它'}
uninstall.doubt-unserved: {en: 'its objects cannot be listed, or backed up', zh: 其对象无法列出，也无法备份}
uninstall.doubt-others-objects: {en: 'holds {object}, which is not Rancher''s, so it never goes', zh: '包含不属于 Rancher 的 {object}，绝不删除'}
uninstall.doubt-serves: {en: 'gives rights to {object}, which stays', zh: '保留的 {object} 依赖它获得权限'}
uninstall.doubt-needed: {en: '{object} stays, and needs it', zh: '保留的 {object} 需要它'}
uninstall.doubt-holds-needed: {en: 'holds {object}, which {user} needs', zh: '{user} 需要其中的 {object}'}

uninstall.write-journal: {en: 'Note down what is Rancher''s, so that an interrupted run can be finished', zh: 记录哪些对象属于 Rancher，以便中断后继续}
uninstall.stop-server: {en: Stop Rancher itself, zh: 停止 Rancher 本身}
uninstall.wait-server: {en: 'Wait until it has stopped, which can take a minute', zh: 等待它停止，可能需要一分钟}
uninstall.stop-others: {en: 'Stop the other workloads that go, such as Fleet and the cloud operators', zh: 停止其他要删除的工作负载（如 Fleet 和云集群 operator）}
uninstall.wait-others: {en: Wait until they have all stopped, zh: 等待它们全部停止}
uninstall.check-stopped: {en: Check that all the workloads that go have stopped, zh: 确认要删除的工作负载都已停止}
uninstall.unmark: {en: 'Take Rancher''s finalizers and marks off these, which stay', zh: 去掉这些对象上 Rancher 的 finalizer 和标记（对象保留）}
uninstall.unlabel: {en: 'Take Rancher''s labels and annotations off these, which stay', zh: 去掉这些对象上 Rancher 的标签和注解（对象保留）}
uninstall.delete-orphans: {en: Delete what was left behind when its namespace was forced out, zh: 删除命名空间被强制删除后遗留的对象}
uninstall.strip: {en: Take the finalizers off the objects that go, zh: 移除待删除对象上的 finalizer}
uninstall.delete-custom: {en: Delete the objects of Rancher's own kinds, zh: 删除 Rancher 自有类型的对象}
uninstall.delete-loose: {en: 'Delete its roles, bindings and other objects outside its namespaces', zh: 删除它在自身命名空间之外的角色、绑定等对象}
uninstall.check-newcomers: {en: Check that nothing new has appeared in its namespaces, zh: 确认它的命名空间中没有出现新对象}
uninstall.delete-namespaces: {en: Delete its namespaces, zh: 删除它的命名空间}
uninstall.delete-contents: {en: 'Delete what is in them, Helm''s records and hook jobs included', zh: 删除其中的对象，包括 Helm 的记录和钩子任务}
uninstall.strip-namespaces: {en: 'Only then, take the finalizers off the namespaces themselves', zh: 确认之后，再移除命名空间自身的 finalizer}
uninstall.finalize-stalled:
  en: Use /finalize on the emptied namespaces, since a dead metrics API keeps Kubernetes from finishing
  zh: 对已清空的命名空间使用 /finalize，因为失效的指标 API 使 Kubernetes 无法完成删除
uninstall.check-definitions: {en: Check that its CRDs hold no object any more, zh: 确认它的 CRD 下已没有任何对象}
uninstall.delete-definitions: {en: Delete its CRDs, zh: 删除它的 CRD}
uninstall.wait-definitions: {en: Wait for them to go, zh: 等待它们消失}
uninstall.warn-dependents: {en: These go with the programs that are stopped, zh: 以下对象会随被停止的程序一起删除}
uninstall.warn-supplied: {en: 'You supplied these certificates. A reinstall needs them; when heeler does the removal, it saves them', zh: 这些证书由你提供，重新安装时还会用到；由 heeler 执行删除时会先备份}
uninstall.warn-chosen: {en: 'These go only because you chose them, with all that is in them', zh: 以下内容仅因你的选择而删除，其中的对象也会一并删除}
uninstall.warn-pending: {en: 'Somebody has already deleted these, or their owner. They may go once Rancher no longer holds them', zh: 以下对象或其所有者此前已被发起删除，不再被 Rancher 卡住后可能随即消失}
uninstall.doubt-used: {en: '{object} stays, and grants this role', zh: '保留的 {object} 仍在使用此角色'}
