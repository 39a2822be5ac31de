csr.approve:
  doing: {en: Checking each request again, zh: 正在重新核对每个请求}
ignition.make:
  doing: &planning {en: Making the plan, zh: 正在制定计划}
ignition.publish:
  doing: {en: Asking the file server what it has, zh: 正在查看文件服务器上现有的文件}
ignition.withdraw: {doing: *planning}
media.write: {doing: *planning}
bootstrap.retire: {doing: *planning}
finish.registry: {doing: *planning}
finish.switch-on: {doing: *planning}
finish.admin: {doing: *planning}
