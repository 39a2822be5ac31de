run-ids:
  pattern: '^(\d{8}-\d{6}-[a-z0-9]{4}([,、; ]+|$))+$'
  lower: true
  hint: {en: '"heeler runs" lists the runs. An id looks like 20260131-093000-ab2c.', zh: 可用 heeler runs 列出运行记录，编号形如 20260131-093000-ab2c。}
restore-include:
  pattern: '^((webhooks|apiservices|finalizers)([,、; ]+|$))+$'
  lower: true
  hint: {en: 'Give any of webhooks, apiservices and finalizers.', zh: 请填写 webhooks、apiservices、finalizers 中的任意几项。}
