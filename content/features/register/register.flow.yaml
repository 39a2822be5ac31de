id: register
order: 40
title: {en: Register with Rancher, zh: 注册到 Rancher}
goal: {en: 'Register a node or import a cluster, or find out why it hangs', zh: 注册节点或导入集群，或排查注册卡住的原因}
help:
  en: |
    Rancher gives you a command that starts an agent, and the agent calls Rancher back. When that fails it retries for hours without a word, so heeler checks the command, the path to Rancher and this machine first.
    heeler never runs the command. Run heeler on the node that is to join, with sudo.
  zh: |
    Rancher 会给出一条命令来启动 agent，再由 agent 回连 Rancher。失败时它会一声不响地重试好几个小时，所以 heeler 会先检查命令、到 Rancher 的连接以及本机。
    heeler 绝不会执行这条命令。请在要加入的节点上用 sudo 运行 heeler。
offer: {order: 20, en: Find out why the node does not join, zh: 排查节点无法加入的原因}
answers:
  - key: command
    about: {en: 'The registration command, as copied from Rancher', zh: 从 Rancher 复制的注册命令}
  - key: situation
    default: '{likely-situation}'
    format: situation
    about:
      en: new (check a command), hangs (a node that does not join) or import (a cluster that stays pending). Without it, new if a command is given or no agent is here
      zh: new（检查命令）、hangs（节点无法加入）或 import（导入的集群一直等待）。未指定时，若给出了命令或本机没有 agent，则为 new
  - key: cluster
    optional: true
    about: {en: 'The one cluster to look at in Rancher''s records, by name', zh: 只查看 Rancher 记录中的这一个集群（名称）}
  - key: kubeconfig
    optional: true
    about: {en: 'The kubeconfig of the cluster that Rancher runs on; for an import, of the cluster being imported', zh: Rancher 所在集群的 kubeconfig；导入时则为待导入集群的}
  - key: registry
    optional: true
    about: {en: 'The private registry of an offline cluster. With it, the images are checked too', zh: 离线集群的私有镜像仓库。给出后会同时检查镜像}
  - key: node-version
    optional: true
    format: image-release
    about: {en: 'The cluster''s exact RKE2 or K3s version, to look for its installer in the registry', zh: 集群的完整 RKE2 或 K3s 版本，用于在镜像仓库中查找其安装镜像}
  - key: wait
    default: 15m
    format: duration
    about: {en: How long the guide watches the agent's log, zh: 向导跟踪 agent 日志的最长时间}
steps:
  - {probe: register.look, stage: 1}
  - ask: situation
    question: {en: 'How far have you got?', zh: 你进行到哪一步了？}
    options:
      - {value: new, label: {en: I am about to run the command; check it first, zh: 我正准备执行注册命令，先帮我检查}}
      - {value: hangs, label: {en: 'I ran it on a node, and the node does not join', zh: 我已在节点上执行，但节点没有加入}}
      - {value: import, label: {en: 'I imported a cluster, and it stays Pending or Waiting', zh: 我已导入集群，但一直是 Pending 或 Waiting}}
    next:
      - {when: value("situation") == "hangs", goto: agent}
      - {when: value("situation") == "import", goto: downstream}

  - ask: command
    stage: 2
    input: paste
    question:
      en: |
        In Rancher, open Cluster Management, your cluster, then Registration (up to 2.5: the cluster's Edit page, at the bottom). Copy the command; for a node, tick its roles first.
        Paste it here, then press ctrl+d.
      zh: |
        在 Rancher 中打开“集群管理”→ 你的集群 →“注册”（2.5 及更早版本在集群“编辑”页的底部），复制命令（注册节点时请先勾选角色）。
        请粘贴到这里，然后按 ctrl+d。
  - id: parse
    probe: register.command
    stage: 3
    next:
      - {when: blocked, goto: no-command}
      - {when: '!has("server")', goto: not-ready}
  - id: path
    probe: endpoint.walk
    next: [{when: blocked, goto: no-command}]
  - probe: register.checksum
    next:
      # An import's agent is a pod, which may run on any node of that cluster.
      - {when: value("agent") != "cluster", goto: machine}
      - &given-registry {when: has("registry") && unattended, goto: first-images}
      - {when: failed, goto: not-ready}
      - {goto: ready}
  - id: machine
    probe: host.examine
    next:
      - {when: has("rancher-kubeconfig") && value("situation") == "new", goto: also-cluster}
      - *given-registry
      - {when: failed, goto: not-ready}
      - {goto: ready}
  - {id: also-cluster, call: cluster}
  - id: also-records
    probe: register.management
    next:
      - *given-registry
      - {when: failed, goto: not-ready}
      - {goto: ready}
  - id: no-command
    stage: 2
    menu:
      - &paste-again {label: &paste-again-label {en: Paste the command again, zh: 重新粘贴命令}, goto: another-command}
      - {do: stop, goto: could-not}
  - {id: another-command, ask: command, fresh: true, next: parse}
  - id: not-ready
    stage: 3
    menu:
      - check-again
      - *paste-again
      - {label: {en: Give me the command anyway, zh: 仍然给出命令}, when: has("registration"), goto: run}
      - &offline {label: {en: 'This cluster is offline: check its registry', zh: 该集群是离线的：检查它的镜像仓库}, goto: offline}
      - summary
      - finish
  - id: ready
    question: {en: Nothing that was checked stands in the way., zh: 已检查的各项都不妨碍注册。}
    menu:
      - &give {label: {en: 'Give me the command, then watch it join', zh: 给出命令，然后跟踪加入过程}, when: has("registration"), goto: run}
      - {label: *paste-again-label, when: found("register.download-untrusted") || found("register.checksum-missing"), goto: another-command}
      - &check-network
        label: &check-network-label {en: Check the ports between this cluster's nodes, zh: 检查该集群各节点之间的端口}
        when: value("agent") != "cluster"
        goto: network
      - *offline
      - summary
      - finish
  - id: run
    stage: 4
    hand-over:
      fact: registration
      en: This is the command to run. It holds your token, so do not post it.
      zh: 请执行下面这条命令。其中含有你的令牌，请勿公开。
    next: [{when: value("agent") == "cluster", goto: downstream}]
  - probe: register.watch
    stage: 5
    fresh: true
    next:
      - {when: has("joined") && !failed, goto: joined}
      - {goto: not-joined}

  - probe: register.agent
    stage: 3
    next:
      - {when: has("rancher-kubeconfig"), goto: management}
      - {when: has("rancher-container"), goto: records}
      - *given-registry
  - id: hanging
    stage: 5
    menu: &hanging
      - {goto: host}
      - &check-agent
        label: {en: 'Check the path to {agent-server}', zh: '检查本机到 {agent-server} 的连接'}
        when: has("agent-server") && !has("server")
        goto: agent-endpoint
      - &check-command {label: {en: Check the path to Rancher with my command, zh: 用我的命令检查到 Rancher 的连接}, goto: another-command}
      - label: {en: Look at Rancher's own records (takes the kubeconfig of its cluster), zh: 查看 Rancher 自己的记录（需要其所在集群的 kubeconfig）}
        goto: ranchers-kubeconfig
      - *check-network
      - *offline
      - check-again
      - summary
      - finish
  # A step that is reached twice forgets what came between, so each way on has a menu of its own.
  - id: not-joined
    menu: *hanging
  - id: ranchers-kubeconfig
    ask: kubeconfig
    always: true
    question:
      en: |
        The records are in the cluster that Rancher runs on. In Rancher, open the cluster "local", choose Download KubeConfig, and copy the file here. If Rancher runs in Docker, run heeler on its machine instead.
        Path of that file (empty for this machine's usual one):
      zh: |
        这些记录保存在 Rancher 所在的集群中。请在 Rancher 中打开“local”集群，选择“下载 KubeConfig”，并把文件复制到本机。如果 Rancher 运行在 Docker 中，请改到那台机器上运行 heeler。
        该文件的路径（留空则使用本机默认的）：
  - {id: management, call: cluster}
  - id: records
    probe: register.management
    next: [*given-registry]
  - id: examined
    menu:
      - check-again
      - {label: &other-file {en: Use another kubeconfig file, zh: 使用其他 kubeconfig 文件}, when: has("api-server"), goto: ranchers-kubeconfig}
      - *check-command
      - {goto: host}
      - *check-network
      - *offline
      - summary
      - finish

  - id: downstream
    stage: 4
    fresh: true
    explain:
      en: heeler now looks at the agent's pod. Use the kubeconfig of the cluster being imported, not that of Rancher's own.
      zh: 接下来 heeler 会查看 agent 的 Pod。请使用被导入集群的 kubeconfig，而不是 Rancher 所在集群的。
  - {id: connect, call: cluster}
  - id: pod
    probe: register.import
    stage: 5
    next: [*given-registry]
  - id: imported
    menu:
      - {when: leads("namespace"), goto: namespace}
      - {label: *other-file, when: found("register.ranchers-own-cluster"), goto: downstream-kubeconfig}
      - check-again
      - {label: *other-file, when: found("register.agent-absent"), goto: downstream-kubeconfig}
      - {goto: endpoint}
      - *offline
      - summary
      - finish
  - id: downstream-kubeconfig
    ask: kubeconfig
    stage: 4
    always: true
    question: {en: 'Path of the kubeconfig of the cluster being imported:', zh: 待导入集群的 kubeconfig 文件路径：}
    next: connect

  - id: offline
    probe: register.registry
    stage: 3
    fresh: true
    next: [{when: 'value("distribution") in ["rke1", "openshift"] || value("agent") == "cluster" || value("situation") == "import"', goto: images}]
  - ask: node-version
    question:
      en: 'The cluster''s Kubernetes version as Rancher shows it, such as v1.25.7+rke2r1 (empty if you do not know):'
      zh: Rancher 中显示的该集群的 Kubernetes 版本，如 v1.25.7+rke2r1（不清楚可留空）：
    next: images
  - {id: first-images, probe: register.registry}
  - call: images
  - {probe: images.settings, when: has("reached-registry")}
  - id: looked-further
    menu: &further
      - *give
      - *check-command
      - {when: value("situation") == "hangs", goto: host}
      - *check-agent
      - {label: *check-network-label, when: value("situation") == "hangs", goto: network}
      - summary
      - finish

  - {call: network, fresh: true}
  - id: after-network
    menu: *further
  - {call: host, stage: 0, fresh: true}
  - id: after-host
    stage: 5
    menu: *further
  - id: agent-endpoint
    call: endpoint
    stage: 0
    fresh: true
    with: {server: '{agent-server}', ca-checksum: '{agent-checksum}', agent: docker}
  - id: after-endpoint
    stage: 5
    menu: *further
  - {call: endpoint, stage: 0, fresh: true, with: {agent: cluster}, next: done}
  - {call: namespace, fresh: true, next: done}

  - id: joined
    stage: 5
    end: {say: {en: The node has joined. Rancher shows it as Active within a few minutes., zh: 节点已加入。几分钟内 Rancher 中会显示为 Active。}}
  - {id: done, end: {}}
  - id: could-not
    end: {blocked: true, say: {en: Nothing was checked., zh: 未做任何检查。}}
