resetnode.reset:
  doing: {en: Looking again and making the plan, zh: 正在重新检查并制定计划}
