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
  - id: look
    stage: 1
    probe: register.look
    next: [{goto: situation}]
  - id: situation
    stage: 1
    ask:
      key: situation
      input: pick-one
      question: {en: 'How far have you got?', zh: 你进行到哪一步了？}
      options:
        - {value: new, label: {en: I am about to run the command; check it first, zh: 我正准备执行注册命令，先帮我检查}}
        - {value: hangs, label: {en: 'I ran it on a node, and the node does not join', zh: 我已在节点上执行，但节点没有加入}}
        - {value: import, label: {en: 'I imported a cluster, and it stays Pending or Waiting', zh: 我已导入集群，但一直是 Pending 或 Waiting}}
    next:
      - {when: value("situation") == "hangs", goto: agent}
      - {when: value("situation") == "import", goto: downstream}
      - {goto: command}

  - id: command
    stage: 2
    ask: &command
      key: command
      input: paste
      question:
        en: |
          In Rancher, open Cluster Management, your cluster, then Registration (up to 2.5: the cluster's Edit page, at the bottom). Copy the command; for a node, tick its roles first.
          Paste it here, then press ctrl+d.
        zh: |
          在 Rancher 中打开“集群管理”→ 你的集群 →“注册”（2.5 及更早版本在集群“编辑”页的底部），复制命令（注册节点时请先勾选角色）。
          请粘贴到这里，然后按 ctrl+d。
    next: [{goto: parse}]
  - id: another-command
    fresh: true
    stage: 2
    ask: {<<: *command, always: true}
    next: [{goto: parse}]
  - id: parse
    stage: 3
    probe: register.command
    next:
      - {when: blocked, goto: no-command}
      - {when: '!has("server")', goto: not-ready}
      - {goto: path}
  - id: path
    stage: 3
    probe: endpoint.walk
    next:
      - {when: blocked, goto: no-command}
      - {goto: checksum}
  - id: checksum
    stage: 3
    probe: register.checksum
    next:
      # An import's agent is a pod, which may run on any node of that cluster.
      - {when: value("agent") != "cluster", goto: machine}
      - &given-registry {when: has("registry") && unattended, goto: first-images}
      - {when: failed, goto: not-ready}
      - {goto: ready}
  - id: machine
    stage: 3
    probe: host.examine
    next:
      - {when: has("rancher-kubeconfig") && value("situation") == "new", goto: also-cluster}
      - *given-registry
      - {when: failed, goto: not-ready}
      - {goto: ready}
  - {id: also-cluster, stage: 3, call: cluster, next: [{goto: also-records}]}
  - id: also-records
    stage: 3
    probe: register.management
    next:
      - *given-registry
      - {when: failed, goto: not-ready}
      - {goto: ready}
  - id: no-command
    stage: 2
    menu:
      choices:
        - &paste-again {label: {en: Paste the command again, zh: 重新粘贴命令}, goto: another-command}
        - {label: {en: Stop here, zh: 到此为止}, goto: could-not, unattended: true}
  - id: not-ready
    stage: 3
    menu:
      choices:
        - &again {label: {en: Check again, zh: 重新检查}, do: check-again}
        - *paste-again
        - {label: {en: Give me the command anyway, zh: 仍然给出命令}, when: has("registration"), goto: run}
        - &offline {label: {en: 'This cluster is offline: check its registry', zh: 该集群是离线的：检查它的镜像仓库}, goto: offline}
        - &summary {label: {en: Write a summary for a forum, zh: 生成论坛求助摘要}, do: summary}
        - &finish {label: {en: Finish, zh: 结束}, goto: done, unattended: true}
  - id: ready
    stage: 3
    menu:
      question: {en: Nothing that was checked stands in the way., zh: 已检查的各项都不妨碍注册。}
      choices:
        - &give {label: {en: 'Give me the command, then watch it join', zh: 给出命令，然后跟踪加入过程}, when: has("registration"), goto: run}
        - {<<: *paste-again, when: found("register.download-untrusted") || found("register.checksum-missing")}
        - &check-network {label: {en: Check the ports between this cluster's nodes, zh: 检查该集群各节点之间的端口}, when: value("agent") != "cluster", goto: network}
        - *offline
        - *summary
        - *finish
  - id: run
    stage: 4
    hand-over:
      fact: registration
      en: This is the command to run. It holds your token, so do not post it.
      zh: 请执行下面这条命令。其中含有你的令牌，请勿公开。
    next:
      - {when: value("agent") == "cluster", goto: downstream}
      - {goto: watch}
  - id: watch
    fresh: true
    stage: 5
    probe: register.watch
    next:
      - {when: has("joined") && !failed, goto: joined}
      - {goto: not-joined}

  - id: agent
    stage: 3
    probe: register.agent
    next:
      - {when: has("rancher-kubeconfig"), goto: management}
      - {when: has("rancher-container"), goto: records}
      - *given-registry
      - {goto: hanging}
  - id: hanging
    stage: 5
    menu: &hanging
      choices:
        - &check-host {label: {en: Check that this machine is fit, zh: 检查本机能否作为节点}, goto: host}
        - &check-agent {label: {en: 'Check the path to {agent-server}', zh: '检查本机到 {agent-server} 的连接'}, when: has("agent-server") && !has("server"), goto: agent-endpoint}
        - &check-command {label: {en: Check the path to Rancher with my command, zh: 用我的命令检查到 Rancher 的连接}, goto: another-command}
        - &check-records {label: {en: 'Look at Rancher''s own records (takes the kubeconfig of its cluster)', zh: 查看 Rancher 自己的记录（需要其所在集群的 kubeconfig）}, goto: ranchers-kubeconfig}
        - *check-network
        - *offline
        - *again
        - *summary
        - *finish
  # A step that is reached twice forgets what came between, so each way on has a menu of its own.
  - {id: not-joined, stage: 5, menu: *hanging}
  - id: ranchers-kubeconfig
    stage: 5
    ask:
      key: kubeconfig
      input: line
      always: true
      question:
        en: |
          The records are in the cluster that Rancher runs on. In Rancher, open the cluster "local", choose Download KubeConfig, and copy the file here. If Rancher runs in Docker, run heeler on its machine instead.
          Path of that file (empty for this machine's usual one):
        zh: |
          这些记录保存在 Rancher 所在的集群中。请在 Rancher 中打开“local”集群，选择“下载 KubeConfig”，并把文件复制到本机。如果 Rancher 运行在 Docker 中，请改到那台机器上运行 heeler。
          该文件的路径（留空则使用本机默认的）：
    next: [{goto: management}]
  - id: management
    stage: 5
    call: cluster
    next: [{goto: records}]
  - id: records
    stage: 5
    probe: register.management
    next: [*given-registry, {goto: examined}]
  - id: examined
    stage: 5
    menu:
      choices:
        - *again
        - {label: &other-file {en: Use another kubeconfig file, zh: 使用其他 kubeconfig 文件}, when: has("api-server"), goto: ranchers-kubeconfig}
        - *check-command
        - *check-host
        - *check-network
        - *offline
        - *summary
        - *finish

  - id: downstream
    fresh: true
    stage: 4
    explain:
      en: heeler now looks at the agent's pod. Use the kubeconfig of the cluster being imported, not that of Rancher's own.
      zh: 接下来 heeler 会查看 agent 的 Pod。请使用被导入集群的 kubeconfig，而不是 Rancher 所在集群的。
    next: [{goto: connect}]
  - id: downstream-kubeconfig
    stage: 4
    ask:
      key: kubeconfig
      input: line
      always: true
      question: {en: 'Path of the kubeconfig of the cluster being imported:', zh: 待导入集群的 kubeconfig 文件路径：}
    next: [{goto: connect}]
  - id: connect
    stage: 4
    call: cluster
    next: [{goto: pod}]
  - id: pod
    stage: 5
    probe: register.import
    next: [*given-registry, {goto: imported}]
  - id: imported
    stage: 5
    menu:
      choices:
        - {label: {en: Look into the stuck namespace, zh: 查看卡住的命名空间}, when: leads("namespace"), goto: namespace}
        - {label: *other-file, when: found("register.ranchers-own-cluster"), goto: downstream-kubeconfig}
        - *again
        - {label: *other-file, when: found("register.agent-absent"), goto: downstream-kubeconfig}
        - {label: {en: Check the path to Rancher from this machine, zh: 检查本机到 Rancher 的连接}, goto: endpoint}
        - *offline
        - *summary
        - *finish

  - id: offline
    fresh: true
    stage: 3
    probe: register.registry
    next:
      - {when: 'value("distribution") in ["rke1", "openshift"] || value("agent") == "cluster" || value("situation") == "import"', goto: images}
      - {goto: node-version}
  - id: node-version
    stage: 3
    ask:
      key: node-version
      input: line
      question:
        en: 'The cluster''s Kubernetes version as Rancher shows it, such as v1.25.7+rke2r1 (empty if you do not know):'
        zh: Rancher 中显示的该集群的 Kubernetes 版本，如 v1.25.7+rke2r1（不清楚可留空）：
    next: [{goto: images}]
  - {id: first-images, stage: 3, probe: register.registry, next: [{goto: images}]}
  - id: images
    stage: 3
    call: images
    next:
      - {when: has("reached-registry"), goto: settings}
      - {goto: looked-further}
  - {id: settings, stage: 3, probe: images.settings, next: [{goto: looked-further}]}
  - id: looked-further
    stage: 3
    menu: &further
      choices:
        - *give
        - *check-command
        - {<<: *check-host, when: value("situation") == "hangs"}
        - *check-agent
        - {<<: *check-network, when: value("situation") == "hangs"}
        - *summary
        - *finish

  - {id: network, fresh: true, stage: 3, call: network, next: [{goto: after-network}]}
  - {id: after-network, stage: 3, menu: *further}
  - {id: host, fresh: true, call: host, next: [{goto: after-host}]}
  - {id: after-host, stage: 5, menu: *further}
  - id: agent-endpoint
    fresh: true
    call: endpoint
    with: {server: '{agent-server}', ca-checksum: '{agent-checksum}', agent: docker}
    next: [{goto: after-endpoint}]
  - {id: after-endpoint, stage: 5, menu: *further}
  - {id: endpoint, fresh: true, call: endpoint, with: {agent: cluster}, next: [{goto: done}]}
  - {id: namespace, fresh: true, call: namespace, next: [{goto: done}]}
  - id: joined
    stage: 5
    end:
      say: {en: The node has joined. Rancher shows it as Active within a few minutes., zh: 节点已加入。几分钟内 Rancher 中会显示为 Active。}
  - {id: done, stage: 5, end: {}}
  - id: could-not
    stage: 5
    end:
      blocked: true
      say: {en: Nothing was checked., zh: 未做任何检查。}
