- id: restore.pending
  severity: fail
  title: {en: What the run removed or changed is not back yet, zh: 该次运行删除或更改的内容尚未恢复}
  why: {en: 'These are in the backup, and are missing now or still as the run left them.', zh: 这些内容在备份中，目前已不存在，或仍是该次运行改过的样子。}
  fix:
    - {en: Look at the plan and apply it., zh: 请查看并执行恢复计划。}
  verify: {en: heeler compares again afterwards., zh: 执行后 heeler 会再次对比。}

- id: restore.newer
  severity: warn
  title: {en: 'Some things are newer than the backup, and stay as they are', zh: 有些内容比备份更新，将保持不变}
  why: {en: Putting the old ones back would lose what somebody has done since., zh: 放回旧内容会丢掉之后所做的修改。}
  fix:
    - {en: 'If you want an old one, move the new one away and restore again.', zh: 如果需要旧的内容，请先移走新的，再恢复一次。}
  verify: {en: It is no longer listed here., zh: 它不再出现在此列表中。}

- id: restore.lost
  severity: fail
  title: {en: Some things cannot come back, zh: 有些内容无法恢复}
  why: {en: Each is listed with its reason. Its description is still in the backup., zh: 每一项都注明了原因。它们的定义仍保存在备份中。}
  fix:
    - en: If you need one, copy it from backup.json, which is a list that kubectl reads, and create it yourself. If changed.jsonl beside it has a copy, that one is later.
      zh: 如果需要其中某一项，请从 backup.json（kubectl 可读取的列表）中取出，自行创建。如果同目录的 changed.jsonl 中也有它，以那一份为准。
  verify: {en: It is no longer listed here., zh: 它不再出现在此列表中。}

- id: restore.withheld
  severity: info
  title: {en: 'Webhooks, APIServices and finalizers come back only on request', zh: webhook、APIService 和 finalizer 只在你要求时恢复}
  why:
    en: While the program behind them is gone, they block writes and deletions again. A Rancher that starts makes its own.
    zh: 只要它们背后的程序不在，就会再次阻塞写入和删除。Rancher 启动后会自行创建属于它的这些内容。
  fix:
    - en: 'To bring them back all the same:'
      zh: 如果仍要恢复：
      run: '{heeler} restore {run} --set include=webhooks,apiservices,finalizers'

- id: restore.limits
  severity: info
  title: {en: What a restore does not undo, zh: 恢复做不到的事}
  why: {en: A backup holds only objects and files., zh: 备份中只有对象和文件。}
  fix:
    - {en: Check that your applications work as you expect., zh: 请检查你的应用是否按预期工作。}

- id: restore.backup-kept
  severity: info
  title: {en: 'The backup stays on this machine, and may hold Secrets', zh: 备份仍保留在本机，其中可能包含 Secret}
  why: {en: 'Only this user and root can read it, but it is not encrypted.', zh: 只有当前用户和 root 能读取，但它没有加密。}
  fix:
    - {en: Keep it until you are sure that you need nothing from it., zh: 请保留到确认不再需要为止。}

- id: restore.no-backup
  severity: fail
  title: {en: There is no backup to restore from, zh: 没有可用于恢复的备份}
  why:
    en: A run leaves a backup only if it changed something, and only for the user who ran it, on that machine.
    zh: 只有做过更改的运行才会留下备份，而且只保存在当时那台机器、那个用户的目录下。
  fix:
    - en: 'heeler looked in {path}. If the run was made with sudo, use sudo now too. This lists the runs:'
      zh: 'heeler 查找的是 {path}。如果当时用了 sudo，现在也请用 sudo。列出运行记录：'
      run: heeler runs
  verify: {en: The run is listed as having backups., zh: 列表中该次运行标有备份。}

- id: restore.backup-unreadable
  severity: fail
  title: {en: The backup cannot be read, zh: 无法读取备份}
  why: {en: heeler restores only from a whole backup in a format that it knows., zh: heeler 只从完整且格式已知的备份中恢复。}
  fix:
    - en: If a newer heeler saved it, use that one. If it was copied here, copy the whole folder again.
      zh: 如果它由更新版本的 heeler 保存，请使用那个版本。如果是复制过来的，请重新复制整个目录。
  verify: {en: heeler says what the backup holds., zh: heeler 能显示备份中的内容。}

- id: restore.other-cluster
  severity: fail
  title: {en: The backup is from another cluster, zh: 该备份来自另一个集群}
  why: {en: Its objects and Secrets would land where they never were., zh: 其中的对象和 Secret 会被放进一个从未有过它们的集群。}
  fix:
    - {en: Name the right cluster with --kubeconfig and --context., zh: 请用 --kubeconfig 和 --context 指定正确的集群。}
    - en: 'If this cluster was rebuilt and you do want them here:'
      zh: 如果这个集群是重建的，而你确实要恢复到这里：
      run: '{heeler} restore {run} --set into={context}'
  verify: {en: heeler lists what can come back., zh: heeler 列出可以恢复的内容。}
