resetnode.nothing-here: {en: 'No RKE2, K3s, RKE1 or system-agent is on this machine', zh: 本机上没有 RKE2、K3s、RKE1 或 system-agent}
resetnode.found: {en: 'Found {parts}; the node is called {node}', zh: '发现 {parts}，节点名称为 {node}'}
resetnode.found-remnants: {en: Found what an earlier node left, zh: 发现以前的节点留下的内容}
resetnode.counts:
  en: 'To go: {processes} {processes|process|processes}, {mounts} {mounts|mount|mounts}, {paths} {paths|path|paths}, {interfaces} {interfaces|interface|interfaces}'
  zh: '待清理：{processes} 个进程、{mounts} 个挂载、{paths} 个路径、{interfaces} 个网络接口'
resetnode.containers: {en: 'To go from Docker: {count} {count|container|containers}', zh: 'Docker 中待清理：{count} 个容器'}
resetnode.config-unreadable:
  en: '{path} cannot be read as YAML. A data folder that it names will stay'
  zh: '{path} 无法按 YAML 解析，其中指定的数据目录将被保留'
resetnode.clean: {en: 'The node''s processes, mounts, folders and interfaces are gone', zh: 节点的进程、挂载、目录和网络接口均已清除}
resetnode.leads-to: {en: 'leads to {path}', zh: '指向 {path}'}
resetnode.not-emptied: {en: '{path} is no link or mount point of this node''s, so also-empty does nothing for it', zh: '{path} 不是本节点的链接或挂载点，also-empty 对它不起作用'}
resetnode.backup-inside: {en: 'Backups go to {backup}, and {path} is to be deleted.', zh: '备份保存在 {backup}，而 {path} 将被删除。'}
resetnode.backup-room: {en: 'It needs {size}, and {backup} has {free} free.', zh: '备份需要 {size}，而 {backup} 只剩 {free}。'}

resetnode.sqlite: {en: This K3s server keeps the only copy of it in SQLite., zh: 这台 K3s server 用 SQLite 保存着唯一的一份数据。}
resetnode.etcd-silent: {en: 'etcd does not answer here, so heeler cannot tell whether another member has a copy.', zh: 本机的 etcd 没有响应，heeler 无法判断其他成员是否还有副本。}
resetnode.not-its-name: {en: 'You named "{given}", but this node is {node}.', zh: '你填写的是“{given}”，而本节点的名称是 {node}。'}
resetnode.etcd-alone: {en: etcd here sees no other member., zh: 本机的 etcd 看不到任何其他成员。}
resetnode.etcd-no-majority:
  en: 'etcd here sees only {count} other {count|member|members}. Without this one there is no majority, and the cluster stops.'
  zh: '本机的 etcd 只能看到 {count} 个其他成员。少了本节点就达不到多数，集群将停止工作。'
resetnode.etcd-unlisted:
  en: 'etcd here sees {count} other {count|member|members} but does not list its members, so heeler cannot tell whether a majority would be left.'
  zh: '本机的 etcd 能看到 {count} 个其他成员，但无法列出全部成员，heeler 无法判断剩下的成员能否达到多数。'
resetnode.etcd-spared: {en: 'It is an etcd member, and {count} others answer.', zh: '它是 etcd 成员，另有 {count} 个成员在线。'}

resetnode.stays: {en: 'These stay:', zh: 以下内容保留：}
resetnode.kept-volumes: {en: data of volumes, zh: 存储卷的数据}
resetnode.kept-snapshots: {en: snapshots on a mount, zh: 挂载盘上的快照}
resetnode.kept-foreign: {en: not known to be the node's, zh: 无法确认属于本节点}
resetnode.kept-cni: {en: another container tool uses it, zh: 其他容器工具在使用}
resetnode.kept-container: {en: 'the container {name} uses it', zh: '容器 {name} 在使用'}
resetnode.kept-system: {en: 'is, or leads to, a folder of the system', zh: 是系统目录，或指向系统目录}
resetnode.kept-package: {en: remove it with your package manager, zh: 请用包管理器卸载}
resetnode.kept-until-reboot: {en: a reboot clears it, zh: 重启后即会清除}
resetnode.kept-rules: {en: could not be read; a reboot clears the cluster's rules, zh: 无法读取；重启后集群的规则即会清除}
resetnode.kept-records: {en: 'it is not installed, and its old records start nothing', zh: 已不在本机上，遗留的记录不会启动任何容器}
resetnode.script-failed: {en: it failed just now, zh: 刚才执行失败}
resetnode.script-untrusted: {en: '{path} is missing, malformed or not root''s alone', zh: '{path} 不存在、格式有误，或并非只有 root 可写'}
resetnode.script-would-take: {en: 'it would also reach {path}', zh: '它还会波及 {path}'}

resetnode.warn-loss: {en: 'The cluster may be lost with this database:', zh: 集群可能随这个数据库一起丢失：}
resetnode.warn-images: {en: 'These image archives go, and are not saved. An offline install needs them again:', zh: 以下镜像包会被删除且不做备份，离线安装时需要重新准备：}
resetnode.warn-volumes: {en: 'These are unmounted. Their data is not touched:', zh: 以下挂载会被解除，其中的数据不受影响：}
resetnode.warn-saved: {en: 'When heeler does the reset, it saves only these. The rest cannot come back:', zh: 由 heeler 执行重置时只备份以下内容，其余内容删除后无法恢复：}
resetnode.saved-late: {en: once the services have stopped, zh: 服务停止后再备份}
resetnode.warn-scripts: {en: 'These uninstall scripts are not safe here, so heeler does their work itself:', zh: 以下卸载脚本在本机上不安全，改由 heeler 自行清理：}

resetnode.stop-agent: {en: 'Stop Rancher''s agent, which would start the rest again', zh: 停止 Rancher 的 agent，以免它重新拉起其他服务}
resetnode.stop-services: {en: Stop and disable the services, zh: 停止并禁用服务}
resetnode.remove-containers: {en: Remove the cluster's containers from Docker, zh: 从 Docker 中删除集群的容器}
resetnode.end-processes: {en: End the node's daemons and containers that still run, zh: 结束本节点仍在运行的守护进程和容器}
resetnode.unmount: {en: Unmount what is mounted in the folders that go, zh: 解除待删除目录中的所有挂载}
resetnode.remove-data: {en: Delete the node's data, zh: 删除节点数据}
resetnode.remove-interfaces: {en: Delete the cluster's network interfaces, zh: 删除集群的网络接口}
resetnode.remove-config: {en: Delete the configuration, zh: 删除配置}
resetnode.run-script: {en: 'Run the uninstall script, for packages and policies', zh: 运行自带的卸载脚本，移除软件包和策略}
resetnode.remove-programs: {en: Delete the programs and units, zh: 删除程序和服务单元}
resetnode.reload: {en: Have systemd read its units again, zh: 让 systemd 重新加载服务单元}
resetnode.remove-rules: {en: Remove the cluster's firewall rules, zh: 删除集群的防火墙规则}
