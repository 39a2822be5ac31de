id: uninstall
order: 75
title: {en: Remove Rancher from a cluster, zh: 从集群中卸载 Rancher}
goal:
  en: Remove Rancher, or what it left behind, from a cluster
  zh: 从集群中卸载 Rancher，或清理它的残留
help:
  en: |
    "helm uninstall" leaves most of Rancher behind: its namespaces, its CRDs (the kinds of object that it added), its webhooks, and finalizers ("wait for me" notes) on your own objects.
    heeler sorts every object by evidence, never by a prefix of its name. What is in doubt stays. You see the whole plan, a backup is saved, and nothing changes until you type "rancher". "heeler restore" brings the objects back.
  zh: |
    “helm uninstall”会留下 Rancher 的大部分内容：它的命名空间、CRD（它添加的对象类型）、webhook，以及加在你自己对象上的 finalizer（“等我清理完再删”的标记）。
    heeler 依据证据对每个对象分类，绝不凭名称前缀判断；有疑问的一律保留。你会先看到完整的计划，heeler 会保存备份，在你输入“rancher”之前不做任何更改。之后可用“heeler restore”恢复这些对象。
answers:
  - key: accept-loss
    optional: true
    about:
      en: The downstream clusters and bound claims that you agree to lose, by name; cattle-cluster-agent to cut a downstream cluster off from its Rancher
      zh: 你同意丢失的下游集群和已绑定存储卷声明（PVC）的名称；填 cattle-cluster-agent 表示同意切断本集群与其 Rancher 的连接
  - key: also-remove
    optional: true
    about:
      en: The doubtful items that may go too, by the names in the inventory
      zh: 允许一并删除的存疑项，名称以清单中显示的为准
  - key: override
    optional: true
    about:
      en: Finalizers, dead APIServices and CRDs with a dead conversion webhook that are not Rancher's and may be cleared, by name
      zh: 允许清除的非 Rancher 的 finalizer、失效的 APIService，以及转换 webhook 已失效的 CRD 的名称
steps:
  - id: cluster
    stage: 1
    call: cluster
    next: [{goto: locate}]
  - id: locate
    stage: 2
    probe: uninstall.locate
    next:
      - {when: blocked, goto: trouble}
      - {when: has("uninstall-refused"), goto: refused}
      - {when: has("uninstall-found"), goto: located}
      - {goto: inventory}
  - id: refused
    stage: 2
    menu:
      choices:
        - label: {en: Name what I agree to lose, zh: 指定我同意丢失的内容}
          when: found("uninstall.downstream-clusters") || found("uninstall.still-managed") || found("uninstall.pending-data") || found("namespace.ambiguous-name")
          goto: name-clusters
        - label: {en: Name what may be cleared, zh: 指定允许清除的内容}
          when: found("uninstall.blind-spot")
          goto: name-blind-spots
        - {label: {en: Check again, zh: 重新检查}, when: '!found("uninstall.harvester")', do: check-again}
        - &summary {label: {en: Write a summary for a forum, zh: 生成论坛求助摘要}, do: summary}
        - &stop {label: {en: Stop here, zh: 到此为止}, goto: left, unattended: true}
  - id: name-clusters
    stage: 2
    ask: &accept-loss
      key: accept-loss
      input: line
      always: true
      question:
        en: 'Type each name above that you agree to lose, with commas between:'
        zh: 请输入上面你同意丢失的每一项的名称，用逗号分隔：
    next: [{goto: locate}]
  - id: name-blind-spots
    stage: 2
    ask:
      key: override
      input: line
      always: true
      question:
        en: 'Type the name of each one whose program is gone for good, with commas between:'
        zh: 请输入所属程序已彻底不存在的每一项的名称，用逗号分隔：
    next: [{goto: locate}]
  - id: located
    stage: 2
    menu:
      choices:
        - {label: {en: Show me what would go and what would stay, zh: 查看哪些会删除、哪些会保留}, goto: inventory, unattended: true}
        - *summary
        - *stop
  - id: inventory
    stage: 3
    fresh: true
    probe: uninstall.inventory
    next:
      - {when: blocked, goto: trouble}
      - {when: '!failed && !has("uninstall-choosable") && !found("uninstall.holds-data")', goto: done}
      - {goto: decide}
  - id: decide
    stage: 3
    menu:
      choices:
        - label: {en: Show me the plan to stop Rancher first, zh: 查看第一步的计划：停止 Rancher}
          when: has("uninstall-work") && has("uninstall-must-stop")
          goto: stop-rancher
          unattended: true
        - label: {en: Show me the plan to remove it, zh: 查看删除计划}
          when: has("uninstall-work") && !has("uninstall-must-stop")
          goto: remove
          unattended: true
        - {label: {en: 'Finish, and keep what is listed', zh: 完成，保留所列内容}, when: '!failed', goto: done, unattended: true}
        - label: {en: Choose doubtful items to remove too, zh: 选择要一并删除的存疑项}
          when: has("uninstall-choosable")
          goto: also-remove
        - label: {en: Name what I agree to lose, zh: 指定我同意丢失的内容}
          when: found("uninstall.holds-data") || found("uninstall.downstream-clusters") || found("namespace.ambiguous-name")
          goto: name-claims
        - label: {en: Choose other programs' finalizers to remove, zh: 选择允许移除的其他程序的 finalizer}
          when: has("uninstall-overridable")
          goto: override
        - label: &myself {en: 'Show the commands, I will run them myself', zh: 显示命令，我自己执行}
          when: has("uninstall-work") && has("uninstall-must-stop")
          goto: stop-by-hand
        - label: *myself
          when: has("uninstall-work") && !has("uninstall-must-stop")
          goto: by-hand
        - {label: {en: Check again, zh: 重新检查}, when: 'failed && !has("uninstall-work")', do: check-again}
        - {label: {en: Write a summary for a forum, zh: 生成论坛求助摘要}, when: 'failed && !has("uninstall-work")', do: summary}
        - *stop
  - id: also-remove
    stage: 3
    ask:
      key: also-remove
      input: pick-many
      always: true
      question:
        en: These may not be Rancher's. Mark only what you know you do not need.
        zh: 以下内容不一定属于 Rancher。请只勾选你确定不再需要的项。
    next: [{goto: inventory}]
  - id: name-claims
    stage: 3
    ask: *accept-loss
    next: [{goto: inventory}]
  - id: override
    stage: 3
    ask:
      key: override
      input: pick-many
      always: true
      question:
        en: These are not Rancher's. Mark only those whose owner you know to be gone for good.
        zh: 以下内容不属于 Rancher。请只勾选你确认其所属程序已彻底不存在的项。
    next: [{goto: inventory}]
  - id: stop-rancher
    stage: 4
    fix: uninstall.stop
    next:
      - {when: applied, goto: inventory}
      - {when: blocked, goto: trouble}
      - {when: dryrun, goto: remove}
      - {goto: left}
  - id: remove
    stage: 4
    fix: uninstall.remove
    next:
      - {when: applied, goto: inventory}
      - {when: blocked, goto: trouble}
      - {goto: left}
  - id: stop-by-hand
    stage: 4
    hand-over:
      plan-of: uninstall.stop
      en: These only stop Rancher; the removal comes next. Run them one at a time, in order, and stop at the first error. Unlike heeler, they make no backup.
      zh: 这些命令只负责停止 Rancher，删除是下一步。请按顺序逐条执行，遇到错误立即停止。与 heeler 不同，这些命令不会做备份。
    next: [{goto: inventory}]
  - id: by-hand
    stage: 4
    hand-over:
      plan-of: uninstall.remove
      en: Run these one at a time, in order, and stop at the first error. Unlike heeler, they make no backup.
      zh: 请按顺序逐条执行，遇到错误立即停止。与 heeler 不同，这些命令不会做备份。
    next: [{goto: inventory}]
  - id: trouble
    stage: 3
    menu:
      choices:
        - {label: {en: Try again, zh: 重试}, do: check-again}
        - *summary
        - {label: {en: Stop here, zh: 到此为止}, goto: could-not, unattended: true}
  - id: done
    stage: 5
    end:
      say: {en: Nothing is left to do., zh: 没有需要处理的内容了。}
  - id: left
    stage: 5
    end:
      say: {en: The cluster was left as it is now., zh: 集群保持当前状态，不再做更改。}
  - id: could-not
    stage: 5
    end:
      blocked: true
      say: {en: heeler could not go on., zh: heeler 无法继续。}
