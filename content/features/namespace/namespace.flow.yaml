id: namespace
order: 70
title: {en: Remove a stuck namespace, zh: 删除卡住的命名空间}
goal:
  en: Remove a namespace stuck in Terminating, such as cattle-system
  zh: 删除卡在 Terminating 的命名空间（如 cattle-system）
help:
  en: |
    A namespace goes only when it is empty and has no finalizers. A finalizer is a note that a program puts on an object: "wait for me to tidy up". If that program is gone, the wait never ends.
    heeler lists what is really there, shows a plan, saves a backup, and asks you to type the namespace's name before it changes anything. It removes only Rancher's finalizers and dead webhooks, unless you name others.
  zh: |
    命名空间只有在清空且没有 finalizer 时才会消失。finalizer 是程序加在对象上的标记，意思是“等我清理完再删”。如果该程序已不存在，就会一直等下去。
    heeler 会实时列出其中的对象，展示计划并保存备份，在你输入命名空间名称确认之后才做更改。除非你另外指定，它只移除 Rancher 的 finalizer 和已失效的 webhook。
offer: {order: 10, en: Look into the stuck namespace, zh: 查看卡住的命名空间}
answers:
  - key: namespace
    default: cattle-system
    format: namespace-name
    about: {en: The namespace to remove, zh: 要删除的命名空间}
  - key: override
    optional: true
    about:
      en: Finalizers, webhooks or APIServices that are not Rancher's and may be removed, by name. "kubernetes" forces the namespace out and orphans what is left
      zh: 允许移除的非 Rancher 的 finalizer、webhook 或 APIService 的名称。填 kubernetes 表示强制删除命名空间，剩余对象将成为孤儿
  - key: accept-loss
    optional: true
    about:
      en: The bound claims and downstream clusters that you agree to lose, by name
      zh: 你同意丢失的已绑定存储卷声明（PVC）和下游集群的名称
steps:
  - {call: cluster, stage: 1}
  - probe: namespace.list
    stage: 2
    next: [{when: blocked, goto: trouble}]
  - id: choose
    ask: namespace
    question: {en: 'Which namespace?', zh: 要处理哪个命名空间？}
    other: {en: 'Another one, or one that is already gone', zh: 其他命名空间，或已经消失的命名空间}
  - probe: namespace.diagnose
    stage: 3
    next:
      - {when: blocked, goto: trouble}
      - {when: value("phase") == "active", goto: active}
      - {when: value("phase") == "gone" && !failed && value("namespace") == "cattle-system", goto: home-gone}
      - {when: value("phase") == "gone" && !failed, goto: gone}
  - id: decide
    menu:
      - {label: {en: Show me the plan to remove it, zh: 查看删除计划}, when: has("removable"), goto: remove, unattended: true}
      - label: {en: Name what I agree to lose, zh: 指定我同意丢失的内容}
        when: '!has("fixable") && (found("namespace.bound-claims") || found("namespace.downstream-clusters"))'
        ask: accept-loss
        question:
          en: 'Type the name of each claim or cluster that you agree to lose, with commas between:'
          zh: 请输入你同意丢失的每个 PVC 或集群的名称，用逗号分隔：
        next: diagnose
      - label: {en: Show me the plan for the part that can be done now, zh: 查看目前能完成的那部分计划}
        when: has("fixable") && !has("removable")
        goto: remove
        unattended: true
      - {do: by-hand, when: has("fixable")}
      - {do: check-again, when: '!has("removable")'}
      - label: {en: Choose what else may be removed, zh: 选择还允许移除哪些内容}
        when: has("overridable")
        ask: override
        input: pick-many
        question:
          en: These are not Rancher's. Mark only those whose owner you know to be gone for good.
          zh: 以下内容不属于 Rancher。请只勾选你确认其所属程序已彻底不存在的项。
        next: diagnose
      - summary
      - &stop {do: stop, goto: held}
  - fix: namespace.remove
    stage: 4
    next:
      - {when: applied, goto: diagnose}
      - {when: blocked, goto: trouble}
      - {when: found("cluster.forbidden") || found("namespace.own-access"), goto: not-allowed}
      - {goto: held}
  - id: not-allowed
    menu:
      - {label: {en: 'Show the commands, for someone who has the rights', zh: 显示命令，交给有权限的人执行}, goto: by-hand}
      - summary
      - *stop
  - id: by-hand
    hand-over:
      plan-of: namespace.remove
      en: Run these one at a time, in order, and stop at the first error. Unlike heeler, they make no backup.
      zh: 请按顺序逐条执行，遇到错误立即停止。与 heeler 不同，这些命令不会做备份。
    next: diagnose
  - id: trouble
    stage: 3
    menu: [try-again, summary, {do: stop, goto: could-not}]

  - id: gone
    stage: 5
    end: {say: {en: 'Nothing is left to do for {namespace}.', zh: '{namespace} 已处理完毕。'}}
  - id: home-gone
    end:
      say:
        en: Rancher leaves more behind than this namespace. Before you install it again, have "heeler run uninstall" look for the rest.
        zh: Rancher 的残留不止这个命名空间。重新安装之前，请用“heeler run uninstall”检查其余残留。
  - id: active
    end: {say: {en: '{namespace} was left as it is.', zh: '{namespace} 保持原样，未做更改。'}}
  - id: held
    end: {say: {en: '{namespace} is not cleared yet.', zh: '{namespace} 尚未清理完毕。'}}
  - id: could-not
    end: {blocked: true, say: {en: heeler could not go on., zh: heeler 无法继续。}}
