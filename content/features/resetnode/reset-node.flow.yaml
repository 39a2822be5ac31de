id: reset-node
order: 80
title: {en: Reset this node, zh: 重置本节点}
goal:
  en: Clean this node, so that it can join a cluster again
  zh: 清理本节点，使它可以重新加入集群
help:
  en: |
    heeler takes RKE2, K3s, RKE1 and Rancher's system-agent off this machine: services, containers, mounts, folders and network interfaces.
    It shows a plan first, saves the configuration and the etcd snapshots, and asks you to type the machine's name. Volumes are unmounted, and their data is not touched.
    Once begun, the reset runs to its end even if your connection drops. Log in again and use "heeler resume" to see how it went.
  zh: |
    heeler 会从本机移除 RKE2、K3s、RKE1 和 Rancher 的 system-agent，包括服务、容器、挂载、目录和网络接口。
    它会先展示计划，备份配置和 etcd 快照，并要求你输入本机名称确认。存储卷只会解除挂载，其中的数据不受影响。
    重置一旦开始，即使连接中断也会执行完毕。重新登录后可用 heeler resume 查看结果。
answers:
  - key: accept-loss
    optional: true
    about:
      en: This node's name, if it may be the last etcd member and you agree to lose the cluster's data
      zh: 本节点可能是最后一个 etcd 成员时，填写节点名称表示同意丢失集群数据
  - key: also-empty
    optional: true
    about:
      en: The node's folders that are links or mount points and may be emptied all the same, with commas between
      zh: 本身是链接或挂载点、但仍允许清空的节点目录，用逗号分隔
  - key: node-name
    optional: true
    about: {en: 'What the cluster calls this node, if not what its certificate or configuration says', zh: 节点在集群中的名称（与证书或配置中的不同时填写）}
steps:
  - probe: resetnode.identify
    stage: 1
    next: [{when: blocked, goto: could-not}]
  # The probe has settled this. As a step, it keeps "check again" and "resume" from identifying a node that is half gone.
  - id: name
    ask: node-name
    question: {en: 'What does the cluster call this node?', zh: 本节点在集群中叫什么名字？}
  - probe: resetnode.look
    next:
      - {when: blocked, goto: could-not}
      - {when: has("reset-clean"), goto: clean}
  - id: decide
    menu:
      - label: {en: Choose which of these folders to empty, zh: 选择要清空其中哪些目录}
        when: found("resetnode.data-elsewhere")
        ask: also-empty
        input: pick-many
        question:
          en: Mark a folder only if what it leads to is this node's alone. The plan will name each entry that goes.
          zh: 只有确认目录指向的内容完全属于本节点时才勾选。计划中会列出将被删除的每一项。
        next: look
      - {label: {en: Show me the plan to reset it, zh: 查看重置计划}, when: has("reset-possible"), goto: reset, unattended: true}
      - {do: by-hand, when: has("reset-possible")}
      - check-again
      - label: {en: I agree to lose this cluster's data, zh: 我同意丢失该集群的数据}
        when: found("resetnode.last-member") && !has("reset-possible")
        ask: accept-loss
        question:
          en: 'To agree that the cluster may be lost with this node, type {node-name}:'
          zh: 如果同意集群数据可能随本节点一起丢失，请输入 {node-name}：
        next: look
      - summary
      - {do: stop, goto: held}
  - fix: resetnode.reset
    stage: 2
    next:
      - {when: applied || succeeded, goto: look}
      - {when: blocked, goto: could-not}
      - {goto: held}
  - id: by-hand
    hand-over:
      plan-of: resetnode.reset
      en: Run these as root, one at a time, and stop at the first error. They make no backup, so copy away the configuration, any etcd snapshots and, once the services have stopped, the database.
      zh: 请以 root 身份逐条执行，遇到错误立即停止。这些命令不会做备份，请先把配置和 etcd 快照复制到别处，并在服务停止后复制数据库。
    next: look
  - id: clean
    stage: 3
    menu:
      - {label: {en: Check that this machine is ready to join a cluster, zh: 检查本机能否加入集群}, goto: host, unattended: true}
      - summary
      - {do: finish, goto: finished, unattended: false}
  - {call: host, with: {distribution: '{reset-distribution}', role: '{reset-role}', node-name: ''}}

  - id: finished
    end: {say: {en: heeler has nothing more to remove here., zh: heeler 在本机上已没有需要移除的内容。}}
  - id: held
    end: {say: {en: This node is not clean yet., zh: 本节点尚未清理完毕。}}
  - id: could-not
    end: {blocked: true, say: {en: heeler could not go on., zh: heeler 无法继续。}}
