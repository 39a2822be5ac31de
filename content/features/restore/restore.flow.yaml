id: restore
order: 90
title: {en: Undo a run, zh: 撤销一次运行}
goal:
  en: Put back what heeler removed or changed
  zh: 恢复被 heeler 删除或更改的内容
help:
  en: |
    Before heeler changes anything it saves a backup. This puts the saved objects and files back, each after what it depends on, and never overwrites anything newer.
    Webhooks, APIServices and finalizers come back only if you ask: while the program behind them is gone, they block the cluster again.
    A backup holds objects and files. It cannot bring back the data of a deleted volume, or undo what an installer did.
  zh: |
    heeler 在做任何更改之前都会先备份。本流程按依赖顺序把备份的对象和文件放回去，绝不会覆盖更新的内容。
    webhook、APIService 和 finalizer 只有在你要求时才会恢复：只要它们背后的程序不在，就会再次卡住集群。
    备份里只有对象和文件，无法找回已删除存储卷中的数据，也无法撤销安装程序所做的事。
uses-ssh: true
answers:
  - key: ssh-host
    optional: true
    saved-as: ''
    about: {en: 'The machine that keeps the backup, as [user@]host[:port]. Without it, those that the run changed', zh: '保存备份的机器，写作 [用户@]主机[:端口]。未指定时取该次运行更改过的机器'}
  - key: run
    format: run-ids
    about: {en: 'The run to undo, as "heeler runs" lists it; several with commas between', zh: 要撤销的运行编号（见 heeler runs）；多个用逗号分隔}
  - key: include
    optional: true
    format: restore-include
    about: {en: 'What else to bring back: any of webhooks, apiservices and finalizers', zh: 还要恢复的内容：webhooks、apiservices、finalizers 中的任意几项}
  - key: into
    optional: true
    about: {en: 'The context''s name, to agree to restore into another cluster than the backup''s', zh: 填写上下文名称，表示同意恢复到与备份来源不同的集群}
steps:
  - probe: restore.list
    stage: 1
    on: ssh-host
    next: [{when: blocked, goto: could-not}]
  - ask: run
    input: pick-one
    question: {en: 'Which run?', zh: 要撤销哪一次运行？}
  - probe: restore.locate
    next: [{when: blocked, goto: could-not}]
  - probe: restore.read
    on: backup-hosts
    next: [{when: blocked, goto: could-not}]
  - {call: cluster, when: has("has-objects")}
  - probe: restore.compare
    stage: 2
    on: backup-hosts
    next:
      - {when: blocked, goto: trouble}
      - {when: '!has("restorable") && !found("restore.withheld")', goto: done}
  - id: decide
    menu:
      - {label: {en: Show me the plan to put it back, zh: 查看恢复计划}, when: has("restorable"), goto: put-back, unattended: true}
      - {do: finish, when: '!has("restorable")'}
      - label: {en: 'Also bring back webhooks, APIServices or finalizers', zh: 同时恢复 webhook、APIService 或 finalizer}
        when: found("restore.withheld") || has("include")
        ask: include
        input: pick-many
        question: {en: Mark these only if the program that they belong to is running again., zh: 请只勾选其所属程序已重新运行的项。}
        next: compare
      - summary
      - stop
  - fix: restore.put-back
    stage: 3
    on: backup-hosts
    next:
      - {when: applied, goto: compare}
      - {when: blocked, goto: trouble}
      - {when: unattended || dryrun, goto: stopped}
      - {goto: decide}
  - id: trouble
    stage: 2
    menu:
      - try-again
      - label: {en: Restore into this cluster all the same, zh: 仍然恢复到这个集群}
        when: found("restore.other-cluster")
        ask: into
        question: {en: 'To agree, type the name of this context, {context}:', zh: '如同意，请输入当前上下文的名称 {context}：'}
        next: compare
      - summary
      - {do: stop, goto: could-not}

  - id: done
    stage: 3
    end: {say: {en: All that can come back is there., zh: 能恢复的内容都已恢复。}}
  - id: stopped
    end: {say: {en: Not everything is back yet., zh: 还有内容没有恢复。}}
  - id: could-not
    end: {blocked: true, say: {en: heeler could not go on., zh: heeler 无法继续。}}
