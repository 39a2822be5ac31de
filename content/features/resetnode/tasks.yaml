probes:
  resetnode.identify:
    doing: {en: Finding out what this node is, zh: 正在识别本节点}
    facts: [reset-parts, reset-folders, node-name, reset-distribution, reset-role]
  # Saved runs may hold its former message resetnode.config-unreadable.
  resetnode.look:
    doing: {en: Looking at what is on this node, zh: 正在查看本节点上的内容}
    facts: [reset-clean, reset-possible]

fixes:
  resetnode.reset:
    doing: {en: Looking again and making the plan, zh: 正在重新检查并制定计划}
