restore.holds: {en: 'The backup holds {objects} {objects|object|objects} and {files} {files|file|files}', zh: '备份中有 {objects} 个对象、{files} 个文件'}
restore.companions:
  en: 'Other runs of this flow changed things here too. If it was all one job, undo them together: heeler restore {runs}'
  zh: '同一流程的其他运行也在这里做过更改。如果它们属于同一次操作，请一起撤销：heeler restore {runs}'
restore.same: {en: '{count} {count|is as it was|are as they were}', zh: '{count} 项已是原来的状态'}
restore.list-lost: {en: All that cannot come back, zh: 无法恢复的全部内容}
restore.taken-from: {en: 'It was taken from {server}.', zh: '该备份来自 {server}。'}

restore.make-folders: {en: Make the folders again, zh: 重建目录}
restore.put-files-back: {en: Put the files back, zh: 放回文件}
restore.remove-files: {en: Remove the files that the run made, zh: 删除该次运行新建的文件}
restore.create-containers: {en: Create the namespaces and CRDs, zh: 创建命名空间和 CRD}
restore.create-contents: {en: Create the objects, zh: 创建对象}
restore.create-dependents: {en: Create the objects that belong to those, zh: 创建从属于上述对象的对象}
restore.create-workloads: {en: 'Create the workloads, which will start', zh: 创建工作负载（它们会随即启动）}
restore.create-hooks: {en: Create the webhooks and APIServices, zh: 创建 webhook 和 APIService}
restore.relink: {en: Give these their ownerReferences back, zh: 还原这些对象的 ownerReferences}
restore.mend-objects: {en: Give objects back what the run took or changed, zh: 还原对象上被该次运行移除或更改的字段}

restore.file-changed: {en: changed since the run, zh: 在该次运行之后被修改过}
restore.folder-anew: {en: 'not put back, since its folder now holds newer files', zh: 所在目录中已有更新的文件，因此不放回}
restore.object-changed: {en: changed since the run, zh: 在该次运行之后被修改过}
restore.object-differs: {en: 'recreated, with other content', zh: 已被重新创建，且内容不同}
restore.still-going: {en: still being deleted; restore again once it is gone, zh: 仍在删除中，等它消失后再恢复一次}
restore.would-run-again: {en: it would run again, zh: 恢复后会再次运行}
restore.volume-gone: {en: its storage may be gone, zh: 其底层存储可能已被删除}
restore.node-gone: {en: a node has to join by itself, zh: 节点必须自行重新加入}
restore.kind-gone: {en: its kind is neither in the cluster nor in the backup, zh: 集群和备份中都没有这种资源类型}
restore.namespace-gone: {en: its namespace is neither in the cluster nor in the backup, zh: 集群和备份中都没有它的命名空间}
restore.namespace-going: {en: its namespace is still being deleted, zh: 它的命名空间仍在删除中}
restore.owner-gone: {en: 'its ownerReference is missing, since {owner} is not back', zh: '{owner} 没有恢复，因此缺少指向它的 ownerReference'}
restore.claim-empty: {en: 'the claim comes back, but not its data', zh: PVC 可以恢复，但其中的数据不能}
restore.created-stays: {en: made by the run; it stays, zh: 由该次运行创建，将保留}

restore.about-webhooks: {en: refuse writes while their server is gone, zh: 其服务不在时会拒绝写入}
restore.about-apiservices: {en: hold every namespace while their server is gone, zh: 其服务不在时会卡住所有命名空间的删除}
restore.about-finalizers: {en: hold their object while their owner is gone, zh: 其所属程序不在时会卡住对象的删除}

restore.limits-objects:
  en: Objects get new UIDs, Services new addresses and service accounts new tokens. The data of a deleted volume is gone.
  zh: 对象会获得新的 UID，Service 会获得新的地址，服务账号会获得新的令牌。已删除存储卷中的数据无法找回。
restore.limits-programs:
  en: What a program did stays done, such as an install, a Helm release, or removed containers. Services are not restarted.
  zh: 程序已经做过的事不会被撤销，例如安装、Helm release、已删除的容器。服务不会被重启。
restore.delete-backups: {en: 'To delete it for good:', zh: 永久删除的命令：}
