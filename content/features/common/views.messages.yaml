status.pass: {en: OK, zh: 正常}
status.warn: {en: Warning, zh: 警告}
status.fail: {en: Failed, zh: 失败}
status.info: {en: Note, zh: 提示}
status.skipped: {en: Skipped, zh: 已跳过}
status.could-not-check: {en: Could not check, zh: 无法检查}
status.resolved: {en: Fixed, zh: 已解决}
status.symptom: {en: Follows from it, zh: 连带现象}

view.why: {en: Why, zh: 原因}
view.fix: {en: Fix, zh: 处理}
view.verify: {en: Verify, zh: 验证}
view.more: {en: '... and {count} more', zh: '……另有 {count} 项'}
view.broken-here: {en: breaks here, zh: 断在这里}
view.file-cut: {en: Long lines are cut here. Press c to print it whole., zh: 过长的行在此被截断。按 c 可完整打印。}
view.fill-in: {en: 'First replace {blanks}, brackets and all, with your own.', zh: '请先把 {blanks}（连同尖括号）换成你自己的值。'}
view.lines: {en: '{count} lines in all', zh: '共 {count} 行'}
view.lines-between: {en: '{count} lines, from {first} to {last}', zh: '共 {count} 行，从 {first} 到 {last}'}
view.checked: {en: All that was checked, zh: 全部检查项}
view.step: {en: 'Step {step} of {steps}', zh: '第 {step}/{steps} 步'}
view.context: {en: 'context: {context}', zh: '上下文：{context}'}
view.host: {en: 'host: {host}', zh: '主机：{host}'}
view.target: {en: 'Cluster: {server} (context {context})', zh: '集群：{server}（上下文 {context}）'}
view.target-host: {en: 'Machine: {host}', zh: '目标主机：{host}'}
view.plan: {en: The plan, zh: 计划}
view.plan-commands: {en: 'The same by hand, which makes no backup', zh: 等效的手动命令（不做备份）}
view.changed: {en: What heeler changed, zh: heeler 所做的更改}
view.change-step: {en: '{title} ({done} of {total})', zh: '{title}（{done}/{total}）'}
view.change-unfinished: {en: This attempt stopped early. It is safe to run the fix again., zh: 这次修复中途停止了，可以放心地再次执行。}
view.backup: {en: 'The backup for "heeler restore {id}"; it may hold Secrets:', zh: '备份文件（可能包含 Secret），可用 heeler restore {id} 恢复：'}

home.welcome:
  en: heeler looks first, explains what it finds, and asks before it changes anything.
  zh: heeler 会先检查、再解释，更改任何内容之前都会先征得你的同意。
home.question: {en: 'What do you want to do?', zh: 你想做什么？}
home.resume: {en: 'Continue: {title} ({time})', zh: '继续：{title}（{time}）'}
home.help:
  en: |
    Pick the line that is closest to what you want. heeler checks what it can by itself, and contacts only the machines that you name.
    Each step is saved. If your connection drops, log in again and run "heeler resume".
  zh: |
    请选择最接近你需求的一项。能自动检查的内容 heeler 都会自己检查，并且只会连接你指定的机器。
    每一步都会保存。如果连接中断，重新登录后运行 heeler resume 即可继续。

guide.more-below: {en: '{count} more {count|line|lines} below: PgDn', zh: '下方还有 {count} 行：按 PgDn'}
guide.more-above: {en: '{count} {count|line|lines} above: PgUp', zh: '上方还有 {count} 行：按 PgUp'}
guide.pasted: {en: '{count} {count|byte|bytes} so far', zh: '已输入 {count} 字节'}
guide.quit: {en: Quit, zh: 退出}
guide.summary: {en: Write a summary for a forum, zh: 生成论坛求助摘要}
guide.home: {en: Back to the start, zh: 回到首页}
guide.no-commands: {en: There is no command on this screen., zh: 当前页面没有命令。}
guide.after-printing: {en: Press Enter to go back to heeler., zh: 按回车返回 heeler。}
guide.after-commands:
  en: Do that in another terminal, then press Enter here and heeler checks again where it can. Or leave with ctrl+c and come back with "heeler resume".
  zh: 请在另一个终端中执行，完成后回到这里按回车，能检查的 heeler 会重新检查。也可以按 ctrl+c 退出，之后用 heeler resume 继续。

key.choose: {en: enter choose, zh: 回车 选择}
key.go-on: {en: enter go on, zh: 回车 继续}
key.edit: {en: End edit, zh: End 修改}
key.move: {en: up/down move, zh: 上/下 移动}
key.mark: {en: space mark, zh: 空格 勾选}
key.paste-done: {en: ctrl+d done, zh: ctrl+d 完成}
key.back: {en: esc back, zh: esc 返回}
key.cancel: {en: esc cancel, zh: esc 取消}
key.again: {en: r check again, zh: r 重新检查}
key.again-typing: {en: ctrl+r check again, zh: ctrl+r 重新检查}
key.summary: {en: s summary, zh: s 摘要}
key.summary-typing: {en: ctrl+s summary, zh: ctrl+s 摘要}
key.commands: {en: c commands, zh: c 命令}
key.commands-typing: {en: ctrl+o commands, zh: ctrl+o 命令}
key.language: {en: l 中文, zh: l English}
key.help: {en: '? help', zh: '? 帮助'}
key.help-typing: {en: F1 help, zh: F1 帮助}
key.quit: {en: q quit, zh: q 退出}
key.quit-typing: {en: ctrl+c quit, zh: ctrl+c 退出}

help.marks: {en: '{pass} fine   {fail} a fault   ! a warning   ? could not be checked   - skipped   i a note', zh: '{pass} 正常   {fail} 故障   ! 警告   ? 无法检查   - 已跳过   i 提示'}
help.title: {en: Help, zh: 帮助}
help.move: {en: 'up, down, enter = Move and choose', zh: 上、下、回车 = 移动并选择}
help.scroll: {en: 'PgUp, PgDn = Scroll a long screen; left and right do too', zh: PgUp、PgDn = 翻页（也可用左、右方向键）}
help.edit: {en: 'End, left, right = Edit a suggested answer; typing replaces it', zh: End、左、右 = 修改建议的答案；直接输入则会替换它}
help.clear: {en: 'ctrl+u = Clear the line, to type another answer', zh: ctrl+u = 清空输入行，以便填写其他答案}
help.back: {en: 'esc = Go back one question, or cancel what is running', zh: esc = 返回上一个问题，或取消正在进行的操作}
help.again: {en: 'r, ctrl+r = Check again', zh: r、ctrl+r = 重新检查}
help.summary: {en: 's, ctrl+s = Write a redacted summary for a forum', zh: s、ctrl+s = 生成脱敏的论坛求助摘要}
help.commands: {en: 'c, ctrl+o = Print this screen''s commands whole, for copying', zh: c、ctrl+o = 完整打印当前页面的命令，便于复制}
help.language: {en: 'l, F2 = 切换到中文', zh: l、F2 = Switch to English}
help.quit: {en: 'q, ctrl+c = Quit; "heeler resume" continues later', zh: q、ctrl+c = 退出；之后可用 heeler resume 继续}

plain.pick-one: {en: 'Type a number. (b back, r check again, s summary, ? help, q quit)', zh: '请输入序号。（b 返回，r 重新检查，s 摘要，? 帮助，q 退出）'}
plain.pick-goal: {en: Type a number. (q quit), zh: 请输入序号。（q 退出）}
plain.pick-many: {en: 'Type numbers with commas between, or 0 for none. (b back, q quit)', zh: 请输入序号，用逗号分隔；都不选请输入 0。（b 返回，q 退出）}
plain.line: {en: '(b back, q quit)', zh: （b 返回，q 退出）}
plain.paste: {en: 'Paste, then press Enter and ctrl+d.', zh: 粘贴后按回车，再按 ctrl+d。}
plain.other: {en: Or type a name that is not listed., zh: 也可以直接输入未列出的名称。}
plain.default: {en: 'Enter alone takes {value}.', zh: '直接回车表示 {value}。'}

summary.title: {en: Summary for a forum, zh: 论坛求助摘要}
summary.intro:
  en: heeler writes down your versions, what it checked, found and changed. It masks the passwords and tokens that it recognises, and gives the names and addresses that it recognises aliases. It can miss some, so read it before you post it.
  zh: heeler 会整理版本信息以及检查、发现和更改的内容。识别出的密码和令牌会被遮盖，识别出的名称和地址会替换为别名。可能有遗漏，发帖前请再通读一遍。
summary.ask-problem: {en: 'In one sentence, what is going wrong? (Enter to skip)', zh: 请用一句话描述遇到的问题（直接回车可跳过）：}
summary.copy: {en: Copy to my clipboard (works over SSH), zh: 复制到我的剪贴板（SSH 下也可用）}
summary.copied:
  en: Sent to your terminal. If nothing pastes, it does not allow that (OSC 52); save or print instead.
  zh: 已发送给终端。如果粘贴不出内容，说明终端不支持该功能（OSC 52），请改用保存或打印。
summary.save: {en: Save to a file in this folder, zh: 保存到当前目录}
summary.saved: {en: 'Saved as {path}', zh: '已保存为 {path}'}
summary.not-saved: {en: 'Could not save: {error}', zh: '无法保存：{error}'}
summary.print: {en: 'Print it plainly, to select with the mouse', zh: 原样打印，便于用鼠标选取}
summary.layout: {en: 'Change the layout (now: {layout})', zh: '更换格式（当前：{layout}）'}
summary.field: {en: '{label}: {value}', zh: '{label}：{value}'}
summary.finding: {en: '{label}: {title} ({id})', zh: '{label}：{title}（{id}）'}
summary.not-known: {en: (not known), zh: （未知）}
summary.no-problem: {en: (Say in a sentence what is going wrong.), zh: （请用一句话描述遇到的问题。）}
summary.goal: {en: 'Goal: {goal}', zh: '目标：{goal}'}
summary.no-findings: {en: Nothing was found., zh: 没有发现问题。}
summary.changes: {en: 'heeler changed this, after a backup:', zh: heeler 在备份之后做了以下更改：}
summary.no-changes: {en: heeler changed nothing., zh: heeler 未做任何更改。}
summary.open: {en: 'Still open:', zh: 尚未解决：}
summary.nothing-open: {en: Nothing that heeler recognises is still open., zh: heeler 能识别的问题均已解决或不存在。}
summary.found-earlier: {en: '{title} (found earlier, not checked again)', zh: '{title}（之前发现，未再次检查）'}
summary.stopped-at: {en: 'The run stands at step {step} of {steps} in "{title}".', zh: '目前停在“{title}”的第 {step}/{steps} 步。'}
summary.unfinished: {en: The run has not reached its end., zh: 本次运行尚未结束。}
summary.cut:
  en: 'Cut to fit a post: {items} entries left out, {lines} long lines shortened, at most {evidence} lines of evidence a finding.'
  zh: '为适应帖子长度做了删减：省略 {items} 个条目，截短 {lines} 个长行，每个问题最多保留 {evidence} 行证据。'
summary.footer:
  en: 'Written by heeler {version}. The secrets that it recognised are masked. Names such as host-1, and addresses other than well-known ones, are aliases; ranges that overlap still do.'
  zh: '由 heeler {version} 生成。识别出的敏感信息已遮盖。host-1 之类的名称以及常见默认值以外的地址均为别名，原本重叠的网段仍然重叠。'
