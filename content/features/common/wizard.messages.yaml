usage.unknown-flow: {en: 'There is no flow "{flow}". This version has: {flows}.', zh: '没有名为“{flow}”的流程。此版本提供：{flows}。'}
usage.unknown-cause: {en: 'There is no cause "{id}". "heeler causes" lists them all.', zh: '没有名为“{id}”的原因。可用 heeler causes 列出全部。'}
usage.unknown-key: {en: 'The {flow} flow has no answer "{key}". Its keys are: {keys}.', zh: '{flow} 流程没有名为“{key}”的答案项。可用的有：{keys}。'}
usage.empty-answer: {en: 'The answer for "{key}" is empty.', zh: '“{key}”的答案为空。'}
usage.bad-answer: {en: '"{value}" will not do for "{key}". {hint}', zh: '“{value}”不能用作“{key}”。{hint}'}
usage.bad-choice: {en: That is not one of the choices., zh: 没有这个选项。}
usage.missing-answer:
  en: 'The answer "{key}" is missing ({about}). Give it with --set {key}=VALUE.'
  zh: '缺少答案“{key}”（{about}）。请用 --set {key}=值 提供。'
usage.yes-needs:
  en: '--yes needs --{key} here, because there are several: {options}. Nothing was changed.'
  zh: '存在多个可选项（{options}），使用 --yes 时必须同时指定 --{key}。未做任何更改。'

prompt.empty-answer: {en: This question needs an answer., zh: 这一项不能留空。}
prompt.named-earlier: {en: named earlier, zh: 之前已指定}
prompt.bad-answer: {en: '"{value}" will not do. {hint}', zh: '“{value}”不可用。{hint}'}

run.cancelled: {en: Cancelled., zh: 已取消。}
run.step-again: {en: Start this step again, zh: 重新执行这一步}
run.go-on: {en: Go on, zh: 继续}
run.commands-done: {en: 'I have run them, check again', zh: 我已执行完毕，重新检查}
run.goes-round: {en: 'The flow goes round at step {step} without getting anywhere.', zh: '流程在步骤 {step} 处陷入循环。'}
run.not-saved: {en: 'This run cannot be saved or resumed: {error}', zh: '本次运行无法保存，也无法恢复：{error}'}

runs.none: {en: No run has been saved yet., zh: 还没有保存过任何运行记录。}
runs.none-unfinished: {en: 'Every saved run is finished. "heeler runs" lists them.', zh: 所有运行都已结束。可用 heeler runs 列出。}
runs.no-such: {en: 'There is no run {id}. "heeler runs" lists them.', zh: '没有编号为 {id} 的运行记录。可用 heeler runs 列出。'}
runs.busy: {en: 'Run {id} is open in another heeler. Quit that one first.', zh: '运行 {id} 正被另一个 heeler 使用，请先退出那一个。'}
runs.newer: {en: 'Run {id} was saved by a newer heeler. Open it with that one.', zh: '运行 {id} 由更新版本的 heeler 保存，请用该版本打开。'}
runs.unreadable: {en: 'Run {id} cannot be read: {error}', zh: '无法读取运行 {id}：{error}'}

plan.type-name: {en: 'To go ahead, type {name} and press Enter:', zh: '如要执行，请输入 {name} 并按回车：'}
plan.wrong-name: {en: 'That is not "{name}". Nothing was changed.', zh: '输入的不是“{name}”。未做任何更改。'}
plan.type-code:
  en: 'Type {code} and press Enter to go ahead. (This terminal cannot tell heeler whether you have seen the plan.)'
  zh: '请输入 {code} 并按回车以执行。（heeler 无法通过此终端确认你已看到计划。）'
plan.wrong-code: {en: That is not the number. Nothing was changed., zh: 输入的数字不对。未做任何更改。}
plan.dry-run: {en: This is a dry run. Nothing was changed., zh: 这是试运行（--dry-run），未做任何更改。}
plan.needs-yes: {en: 'Nothing was changed. To apply this plan, run heeler in a terminal or add --yes.', zh: 未做任何更改。如要执行此计划，请在终端中运行 heeler，或加上 --yes。}
plan.revised:
  en: Something changed while you were reading, so nothing was done. This is the new plan.
  zh: 在你阅读期间情况发生了变化，因此尚未执行任何操作。以上是新的计划。
plan.backup-first: {en: 'What changes is saved first, in {path}', zh: '将被更改的内容会先备份到 {path}'}
plan.no-backup: {en: heeler makes no backup of what these steps do., zh: heeler 不会为这些步骤所做的更改做备份。}
plan.not-now: {en: Not now, zh: 暂不执行}
plan.declined: {en: 'The plan was not carried out. Go back to see it again.', zh: 该计划没有执行。返回上一步可再次查看。}
plan.go-ahead: {en: Go ahead, zh: 执行}
plan.by-hand: {en: 'Show the commands, I will run them myself', zh: 显示命令，我自己执行}
plan.run-these:
  en: Run these one at a time, in order, and stop at the first error. Unlike heeler, they make no backup.
  zh: 请按顺序逐条执行，遇到错误立即停止。与 heeler 不同，这些命令不会做备份。
change.backing-up: {en: Saving the backup, zh: 正在保存备份}

advice.check-again: {en: heeler no longer reports it when it checks again., zh: heeler 重新检查时不再报告此问题。}
advice.for-rke2:
  en: These paths and service names are RKE2's. On K3s the folder is k3s, and the service k3s or k3s-agent.
  zh: 以上路径和服务名适用于 RKE2。K3s 的目录名为 k3s，服务名为 k3s 或 k3s-agent。

answers.heading: {en: 'For: heeler run {flow} --answers FILE. Secrets are left out.', zh: '用法：heeler run {flow} --answers 文件。不含敏感信息。'}
answers.saved:
  en: 'The answers are saved, without secrets, in {path}. Copy that file to the next machine, and there: heeler run {flow} --answers FILE'
  zh: '答案已保存到 {path}（不含敏感信息）。把该文件复制到下一台机器，然后运行：heeler run {flow} --answers 文件'
answers.not-saved: {en: 'The answers cannot be saved: {error}', zh: '无法保存答案：{error}'}
