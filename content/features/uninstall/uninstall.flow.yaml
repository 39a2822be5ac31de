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
offer: {order: 70, en: Look for what an earlier Rancher left in the cluster, zh: 查找之前的 Rancher 在集群中的残留}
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
  - {call: cluster, stage: 1}
  - probe: uninstall.locate
    stage: 2
    next:
      - {when: blocked, goto: trouble}
      - {when: has("uninstall-refused"), goto: refused}
      - {when: has("uninstall-found"), goto: located}
      - {goto: inventory}
  - id: refused
    menu:
      - label: &name-losses {en: Name what I agree to lose, zh: 指定我同意丢失的内容}
        when: found("uninstall.downstream-clusters") || found("uninstall.still-managed") || found("uninstall.pending-data") || found("namespace.ambiguous-name")
        ask: accept-loss
        id: name-clusters
        question: &accept-loss
          en: 'Type each name above that you agree to lose, with commas between:'
          zh: 请输入上面你同意丢失的每一项的名称，用逗号分隔：
        next: locate
      - label: {en: Name what may be cleared, zh: 指定允许清除的内容}
        when: found("uninstall.blind-spot")
        ask: override
        id: name-blind-spots
        question:
          en: 'Type the name of each one whose program is gone for good, with commas between:'
          zh: 请输入所属程序已彻底不存在的每一项的名称，用逗号分隔：
        next: locate
      - {do: check-again, when: '!found("uninstall.harvester")'}
      - summary
      - &stop {do: stop, goto: left}
  - id: located
    menu:
      - {label: {en: Show me what would go and what would stay, zh: 查看哪些会删除、哪些会保留}, goto: inventory, unattended: true}
      - summary
      - *stop
  - probe: uninstall.inventory
    stage: 3
    fresh: true
    next:
      - {when: blocked, goto: trouble}
      - {when: '!failed && !has("uninstall-choosable") && !found("uninstall.holds-data")', goto: done}
  - id: decide
    menu:
      - label: {en: Show me the plan to stop Rancher first, zh: 查看第一步的计划：停止 Rancher}
        when: has("uninstall-work") && has("uninstall-must-stop")
        goto: stop-rancher
        unattended: true
      - {label: {en: Show me the plan to remove it, zh: 查看删除计划}, when: has("uninstall-work") && !has("uninstall-must-stop"), goto: remove, unattended: true}
      - {label: {en: 'Finish, and keep what is listed', zh: 完成，保留所列内容}, when: '!failed', goto: done, unattended: true}
      - label: {en: Choose doubtful items to remove too, zh: 选择要一并删除的存疑项}
        when: has("uninstall-choosable")
        ask: also-remove
        input: pick-many
        question:
          en: These may not be Rancher's. Mark only what you know you do not need.
          zh: 以下内容不一定属于 Rancher。请只勾选你确定不再需要的项。
        next: inventory
      - label: *name-losses
        when: found("uninstall.holds-data") || found("uninstall.downstream-clusters") || found("namespace.ambiguous-name")
        ask: accept-loss
        id: name-claims
        question: *accept-loss
        next: inventory
      - label: {en: Choose other programs' finalizers to remove, zh: 选择允许移除的其他程序的 finalizer}
        when: has("uninstall-overridable")
        ask: override
        input: pick-many
        question:
          en: These are not Rancher's. Mark only those whose owner you know to be gone for good.
          zh: 以下内容不属于 Rancher。请只勾选你确认其所属程序已彻底不存在的项。
        next: inventory
      - {do: by-hand, when: has("uninstall-work") && has("uninstall-must-stop"), goto: stop-by-hand}
      - {do: by-hand, when: has("uninstall-work") && !has("uninstall-must-stop")}
      - {do: check-again, when: failed && !has("uninstall-work")}
      - {do: summary, when: failed && !has("uninstall-work")}
      - *stop
  - id: stop-rancher
    fix: uninstall.stop
    stage: 4
    next:
      - {when: applied, goto: inventory}
      - {when: blocked, goto: trouble}
      - {when: '!dryrun', goto: left}
  - fix: uninstall.remove
    next:
      - {when: applied, goto: inventory}
      - {when: blocked, goto: trouble}
      - {goto: left}
  - id: stop-by-hand
    hand-over:
      plan-of: uninstall.stop
      en: These only stop Rancher; the removal comes next. Run them one at a time, in order, and stop at the first error. Unlike heeler, they make no backup.
      zh: 这些命令只负责停止 Rancher，删除是下一步。请按顺序逐条执行，遇到错误立即停止。与 heeler 不同，这些命令不会做备份。
    next: inventory
  - id: by-hand
    hand-over:
      plan-of: uninstall.remove
      en: Run these one at a time, in order, and stop at the first error. Unlike heeler, they make no backup.
      zh: 请按顺序逐条执行，遇到错误立即停止。与 heeler 不同，这些命令不会做备份。
    next: inventory
  - id: trouble
    stage: 3
    menu: [try-again, summary, {do: stop, goto: could-not}]

  - id: done
    stage: 5
    end: {say: {en: Nothing is left to do., zh: 没有需要处理的内容了。}}
  - id: left
    end: {say: {en: The cluster was left as it is now., zh: 集群保持当前状态，不再做更改。}}
  - id: could-not
    end: {blocked: true, say: {en: heeler could not go on., zh: heeler 无法继续。}}
