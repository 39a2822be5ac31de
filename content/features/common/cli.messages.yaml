command.heeler: {en: 'A guide for Rancher, RKE2 and OpenShift admins', zh: 面向 Rancher、RKE2 和 OpenShift 管理员的向导}
command.run: {en: Run one flow, zh: 运行一个流程}
command.explain: {en: 'Name the cause in logs, errors, commands and configuration files', zh: 从日志、报错、命令和配置文件中找出原因}
command.redact: {en: 'Print a text with the secrets that heeler recognises masked, and names and addresses aliased', zh: 输出脱敏后的文本：遮盖识别出的敏感信息，名称和地址替换为别名}
command.resume: {en: 'Continue a run, the latest unfinished one by default', zh: 继续一次运行，默认为最近未完成的那次}
command.restore: {en: Put back what a run removed or changed, zh: 恢复某次运行删除或更改的内容}
command.report: {en: 'Print a run''s summary, redacted for a forum', zh: 输出一次运行的脱敏摘要，可用于论坛发帖}
command.runs: {en: List the saved runs, zh: 列出已保存的运行记录}
command.runs-delete: {en: Delete saved runs; their backups stay, zh: 删除运行记录，其备份会保留}
command.runs-answers: {en: 'Print a run''s answers, without secrets, as a file for --answers', zh: 输出一次运行的答案（不含敏感信息），可供 --answers 使用}
command.flows: {en: List the flows and their answer keys, zh: 列出各流程及其答案项}
command.causes: {en: 'List the causes that heeler knows, or show one', zh: 列出 heeler 已知的故障原因，或查看其中一个}
command.help: {en: Explain a command, zh: 查看某个命令的说明}
command.completion: {en: 'Print the completion script for bash, zsh, fish or powershell', zh: 输出 bash、zsh、fish 或 powershell 的自动补全脚本}

help.usage: {en: 'Usage:', zh: 用法：}
help.subcommands: {en: 'Commands:', zh: 命令：}
help.flags: {en: 'Flags:', zh: 选项：}

flag.help: {en: show this help, zh: 显示本帮助}
flag.version: {en: print the version, zh: 显示版本号}
flag.lang: {en: en or zh; by default from the locale, zh: en 或 zh，默认取决于系统语言}
flag.plain: {en: print lines instead of the full screen, zh: 逐行输出，不使用全屏界面}
flag.json: {en: print one JSON document and ask nothing, zh: 输出一个 JSON 文档，不进行交互}
flag.kubeconfig: {en: the kubeconfig file, zh: kubeconfig 文件}
flag.context: {en: the context in the kubeconfig, zh: kubeconfig 中的上下文}
flag.ssh-config: {en: 'OpenSSH configuration, for flows that reach other nodes', zh: OpenSSH 配置文件，供需要连接其他节点的流程使用}
flag.set: {en: 'give an answer as `KEY=VALUE`; may be repeated', zh: '以 `KEY=VALUE` 的形式提供答案，可重复使用'}
flag.answers: {en: 'read answers from a YAML `FILE`', zh: '从 YAML 文件 `FILE` 读取答案'}
flag.yes: {en: take the defaults and apply the plan without asking, zh: 采用默认答案并直接执行计划，不再询问}
flag.dry-run: {en: show the plan and change nothing, zh: 只显示计划，不做任何更改}
flag.layout: {en: 'forum (default), forum-rke2, github or text', zh: forum（默认）、forum-rke2、github 或 text}
flag.problem: {en: your own sentence on what is going wrong, zh: 用一句话描述遇到的问题}
flag.backups: {en: 'delete their backups too, for good', zh: 同时永久删除其备份}

usage.unknown-language: {en: 'There is no language "{lang}". Use en or zh.', zh: '不支持语言“{lang}”，请使用 en 或 zh。'}
usage.unknown-command: {en: 'unknown command "{command}". "heeler --help" lists them.', zh: '没有名为“{command}”的命令。可用 heeler --help 列出。'}
usage.is-a-flow: {en: '{flow} is a flow. Start it with: heeler run {flow}', zh: '{flow} 是一个流程，请这样运行：heeler run {flow}'}
usage.unknown-flag: {en: 'unknown flag: {flag}. "{command} --help" lists them.', zh: '没有 {flag} 这个选项。可用 {command} --help 列出。'}
usage.flag-needs-value: {en: '{flag} needs a value.', zh: '{flag} 后面需要一个值。'}
usage.wrong-arguments: {en: 'Wrong arguments. Usage: {usage}', zh: '参数不对。用法：{usage}'}
usage.unknown-layout: {en: 'There is no layout "{layout}". Use one of: {layouts}.', zh: '没有名为“{layout}”的格式。可用的有：{layouts}。'}
usage.bad-set: {en: '--set takes KEY=VALUE, not "{text}".', zh: '--set 的格式应为 KEY=VALUE，而不是“{text}”。'}
usage.bad-answers: {en: '{path} should have one "key: value" a line: {error}', zh: '{path} 应当每行一条“key: value”：{error}'}
usage.answer-twice: {en: '"{key}" is given twice.', zh: '“{key}”出现了两次。'}
usage.unreadable: {en: 'Cannot read the input: {error}', zh: '无法读取输入：{error}'}
usage.too-large: {en: '{path} is over the limit of {limit} MiB.', zh: '{path} 超过了 {limit} MiB 的上限。'}
usage.not-text: {en: '{path} is not a text file.', zh: '{path} 不是文本文件。'}

cli.not-utf8:
  en: The text is not UTF-8, so parts of it are lost or masked. For GBK, pipe it through "iconv -f gbk -t utf-8" first.
  zh: 文本不是 UTF-8 编码，部分内容会丢失或被遮盖。如果是 GBK，请先用“iconv -f gbk -t utf-8”转换。
cli.resume-hint: {en: 'To continue: {program} resume {id}', zh: '如需继续：{program} resume {id}'}
cli.report-hint: {en: 'For a summary to post: {program} report {id}', zh: '如需发帖用的摘要：{program} report {id}'}

flows.also: {en: 'And the keys of: {flows}', zh: '以及这些流程的答案项：{flows}'}

runs.status-open: {en: unfinished, zh: 未完成}
runs.status-finished: {en: finished, zh: 已结束}
runs.status-blocked: {en: blocked, zh: 受阻}
runs.status-unreadable: {en: unreadable, zh: 无法读取}
runs.has-backups: {en: (has backups), zh: （有备份）}
runs.deleted: {en: 'Deleted {id}.', zh: '已删除 {id}。'}
runs.deleted-backups-kept:
  en: 'Deleted {id}. Its backups, which may hold Secrets, stay in {path}; --backups deletes them.'
  zh: '已删除 {id}。其备份（可能包含 Secret）仍保留在 {path}；加上 --backups 可一并删除。'
