id: triage
order: 10
title: {en: Find out what is wrong, zh: 排查故障}
goal: {en: Something is wrong and I do not know what, zh: 出问题了，但我不知道原因}
help:
  en: |
    heeler sees what is installed on this machine, whether its parts answer, and what their logs say. It asks the cluster too if there is a kubeconfig. It changes nothing, and logs in to no node unless you name it.
    Run it on the machine that fails, with sudo: most logs can be read only by root.
  zh: |
    heeler 会查看本机安装了什么，各组件是否有响应，以及它们的日志；如果有 kubeconfig，还会查询集群。整个过程不做任何更改，也不会登录你没有指定的节点。
    请在出问题的机器上用 sudo 运行：大多数日志只有 root 才能读取。
uses-ssh: true
answers:
  - key: nodes
    optional: true
    about: {en: 'Machines to look at over SSH as well, as in root@192.0.2.11,root@192.0.2.12; or a file with one a line', zh: '同时通过 SSH 检查的机器，如 root@192.0.2.11,root@192.0.2.12；或每行一个节点的文件'}
  - key: only-namespace
    optional: true
    format: namespace-name
    about: {en: 'The one namespace to look at, beside the nodes and the control plane. Without it, all', zh: 除节点和控制平面外，只检查这一个命名空间。未指定时检查全部}
  - key: context
    default: '{current-context}'
    optional: true
    about: {en: The context to use when the kubeconfig has several, zh: kubeconfig 含多个上下文时要使用哪一个}
steps:
  - {probe: triage.machine, stage: 1}
  - {probe: triage.node, on: nodes, when: has("nodes")}
  - probe: register.look
    next:
      # Rancher's own log does not say what a cluster waits for.
      - {when: has("rancher-container"), goto: records}
      - &no-cluster {when: '!has("has-cluster")', goto: decide}
      - {when: has("several-contexts"), goto: context}
      - {goto: cluster}
  - id: records
    probe: register.management
    next:
      - *no-cluster
      - {when: has("several-contexts"), goto: context}
      - {goto: cluster}
  - ask: context
    stage: 2
    input: pick-one
    question: {en: 'Which cluster?', zh: 要查看哪个集群？}
  - probe: triage.cluster
  - id: decide
    stage: 3
    menu:
      - label: {en: Look at a node that is not Ready over SSH, zh: 通过 SSH 检查未就绪的节点}
        when: has("unready-nodes")
        ask: nodes
        stage: 1
        question: {en: 'Which node?', zh: 要检查哪个节点？}
        other: {en: 'Another login, such as root@192.0.2.11', zh: 其他登录方式，如 root@192.0.2.11}
        next: machine
      - lead: namespace
      - {lead: register, id: hangs, when: '!has("has-cluster") && (has("agent-server") || !has("rancher-container"))', with: {situation: hangs}}
      - {lead: register, when: has("has-cluster"), label: &joining {en: Find out why a node or cluster does not join Rancher, zh: 排查节点或集群无法加入 Rancher 的原因}}
      - {lead: endpoint, when: '!has("agent-server")'}
      - lead: endpoint
        id: agent-endpoint
        when: has("agent-server")
        label: {en: 'Check the path to {agent-server}', zh: '检查本机到 {agent-server} 的连接'}
        with: {server: '{agent-server}', ca-checksum: '{agent-checksum}', agent: docker}
      - leads
      - {do: summary, when: failed}
      - {label: {en: Paste an error or a log from elsewhere, zh: 粘贴别处的报错或日志}, call: explain, stage: 0, fresh: true}
      # Where the logs name no cause, there is still somewhere to look.
      - {label: *joining, when: '!failed && !leads("register")', goto: register}
      - {when: '!failed && !leads("host")', goto: host}
      - {when: '(!failed || has("rancher-container")) && !leads("network")', goto: network}
      - {do: summary, when: '!failed'}
      - check-again
      - finish

  - {id: done, end: {}}
