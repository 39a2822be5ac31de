probes:
  namespace.list:
    doing: {en: Looking for stuck namespaces, zh: 正在查找卡住的命名空间}
  namespace.diagnose:
    doing: {en: 'Listing everything in {namespace}', zh: '正在列出 {namespace} 中的所有对象'}
    facts: [phase, fixable, removable, overridable]

fixes:
  namespace.remove:
    doing: {en: Looking again and making the plan, zh: 正在重新检查并制定计划}
