uninstall.stop:
  doing: {en: Looking again and planning how to stop Rancher, zh: 正在重新检查并制定停止 Rancher 的计划}
uninstall.remove:
  doing: {en: Looking again and planning the removal, zh: 正在重新检查并制定删除计划}
