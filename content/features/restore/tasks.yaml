probes:
  restore.list:
    doing: {en: Looking for backups, zh: 正在查找备份}
  restore.locate:
    doing: {en: Finding the backup, zh: 正在查找备份}
    facts: [backup-hosts, ssh-config, sudo]
  restore.read:
    doing: {en: Reading the backup, zh: 正在读取备份}
    facts: [has-objects, kubeconfig, context]
  restore.compare:
    doing: {en: Comparing the backup with what is there now, zh: 正在对比备份与现状}
    facts: [restorable]

fixes:
  restore.put-back:
    doing: {en: Looking again and making the plan, zh: 正在重新检查并制定计划}
