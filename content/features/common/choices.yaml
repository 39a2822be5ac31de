# The choices that any menu can list by name. A flow may give one another label, goto or unattended.
check-again: {label: {en: Check again, zh: 重新检查}, shortcut: check-again}
try-again: {label: {en: Try again, zh: 重试}, shortcut: check-again}
summary: {label: {en: Write a summary for a forum, zh: 生成论坛求助摘要}, shortcut: summary}
save-answers: {label: {en: Save my answers to a file, zh: 把我的回答保存到文件}, shortcut: save-answers}
by-hand: {label: {en: 'Show the commands, I will run them myself', zh: 显示命令，我自己执行}, goto: by-hand}
# Without a goto, it leads to the next step in the file.
continue: {label: {en: Go on, zh: 继续}, unattended: true}
finish: {label: {en: Finish, zh: 结束}, goto: done, unattended: true}
stop: {label: {en: Stop here, zh: 到此为止}, goto: stopped, unattended: true}
