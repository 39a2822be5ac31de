probes:
  uninstall.locate:
    doing: {en: Finding out what kind of cluster this is, zh: 正在判断这是什么集群}
    facts: [uninstall-refused, uninstall-found, rancher-version, install-option, local-cluster]
  uninstall.inventory:
    doing: {en: Looking at every object in the cluster, zh: 正在逐一检查集群中的对象}
    facts: [uninstall-refused, uninstall-work, uninstall-must-stop, uninstall-choosable, uninstall-overridable]

fixes:
  uninstall.stop:
    doing: {en: Looking again and planning how to stop Rancher, zh: 正在重新检查并制定停止 Rancher 的计划}
  uninstall.remove:
    doing: {en: Looking again and planning the removal, zh: 正在重新检查并制定删除计划}
