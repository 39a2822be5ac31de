id: network
order: 25
title: {en: 'Can my nodes reach each other?', zh: 节点之间能否互通？}
goal:
  en: Check all my nodes, and the network between them
  zh: 检查所有节点以及它们之间的网络
help:
  en: |
    Before the install nothing listens on the cluster's ports, and the pod network uses UDP, so testing with nc or telnet proves nothing. heeler listens on each node itself, and tests every port that is needed from the other nodes.
    It logs in with this machine's ssh, so your keys, ~/.ssh/config and jump hosts apply, and ssh asks you for any password itself. On each node it runs a temporary copy of itself, through sudo if that needs no password. It changes no setting, leaves ports that are in use to their programs, and leaves nothing behind.
    A server runs the cluster itself; an agent, or worker, runs your applications. Write "local" for this machine, if it is a node too.
  zh: |
    安装之前，集群的端口上没有任何程序在监听，而且 Pod 网络使用 UDP，所以用 nc 或 telnet 测试说明不了问题。heeler 会在每个节点上自行监听，再从其他节点逐一测试所需的端口。
    它通过本机的 ssh 登录，因此你的密钥、~/.ssh/config 和跳板机设置都照常生效，密码也由 ssh 自己询问。heeler 在每个节点上运行自己的临时副本（sudo 免密时通过 sudo 运行），不更改任何设置，不干扰已被占用的端口，也不留下任何东西。
    server 节点运行集群本身；agent（也叫 worker）节点运行你的应用。如果本机也是节点，可写作 local。
offer: {order: 60, en: Test the network between my nodes, zh: 测试节点之间的网络}
uses-ssh: true
answers:
  - key: nodes
    default: '{nodes}' # So that a list from a calling flow can be edited.
    about:
      en: 'The nodes, as in root@192.0.2.11=server,root@192.0.2.12=agent; or a file with one a line; or "cluster" to read them from the cluster'
      zh: 节点列表，如 root@192.0.2.11=server,root@192.0.2.12=agent；或每行一个节点的文件；或填 cluster 从集群中读取
  - key: distribution
    optional: true
    format: distribution
    about:
      en: rke2, k3s, rke1 or openshift. Without it, what is installed on the nodes, or else rke2
      zh: rke2、k3s、rke1 或 openshift。未指定时取节点上已安装的，否则为 rke2
  - key: cni
    optional: true
    format: cni
    about: {en: 'The network plugin. Without it, the one in the nodes'' settings, or else the default', zh: 网络插件。未指定时取节点配置中的插件，否则为默认插件}
  - key: server
    optional: true
    about: {en: 'Rancher''s address, to test from every node', zh: Rancher 的地址，用于从每个节点测试}
  - key: ca-checksum
    optional: true
    about: {en: The value after --ca-checksum in the registration command, zh: 注册命令中 --ca-checksum 后面的值}
  - key: ports
    optional: true
    format: network-ports
    about: {en: 'More ports to test between all nodes, such as 179,51820/udp', zh: '要在所有节点之间额外测试的端口，如 179,51820/udp'}
  - key: peers
    default: '32'
    format: network-peers
    about: {en: 'How many other nodes each node tests, beside the servers', zh: 除 server 外，每个节点测试多少个其他节点}
  - key: cluster-cidr
    optional: true
    format: address-ranges
    about: {en: 'The pod range, if not the default', zh: Pod 网段（不使用默认值时填写）}
  - key: service-cidr
    optional: true
    format: address-ranges
    about: {en: 'The service range, if not the default', zh: Service 网段（不使用默认值时填写）}
  - key: kubeconfig
    optional: true
    about: {en: 'The kubeconfig file, to read the nodes from a cluster', zh: kubeconfig 文件，用于从集群读取节点}
  - key: context
    default: '{current-context}'
    about: {en: The context to use when the kubeconfig has several, zh: kubeconfig 含多个上下文时要使用哪一个}
steps:
  - {probe: network.look, stage: 1}
  # Every change of the list passes through here, so that it overrules what a calling flow gave.
  - id: start
    question:
      en: heeler logs in to each node by SSH and tests the ports between them. It changes nothing and leaves nothing behind.
      zh: heeler 会通过 SSH 登录各节点，测试它们之间的端口；不做任何更改，也不留下任何东西。
    menu:
      - label: {en: 'Check {nodes-in-short}', zh: '检查 {nodes-in-short}'}
        when: (has("nodes") || unattended) && value("nodes") != "cluster"
        goto: given
        unattended: true
      - {label: {en: 'Type the nodes, or name a file that lists them', zh: 输入节点，或指定节点列表文件}, when: '!has("nodes")', goto: nodes}
      - label: &from-cluster {en: Read the nodes from a running cluster, zh: 从运行中的集群读取节点}
        when: value("nodes") == "cluster"
        goto: kubeconfig
        unattended: true
      - {label: &change {en: Change the nodes or settings, zh: 修改节点或设置}, when: has("nodes"), goto: nodes}
      - {label: *from-cluster, when: value("nodes") != "cluster", goto: kubeconfig}
      - {label: {en: I have no SSH between these machines, zh: 这些机器之间无法使用 SSH}, goto: by-hand}
      - &skip {label: {en: Skip this check, zh: 跳过此项检查}, goto: skipped, unattended: true}
  - id: given
    ask: nodes
    question:
      en: 'Your nodes and their roles, or a file with one a line. For example: root@192.0.2.11=server, root@192.0.2.12=agent. Rancher''s own roles join with +, as in =etcd+controlplane'
      zh: 请输入节点及其角色，或每行一个节点的文件。例如：root@192.0.2.11=server, root@192.0.2.12=agent。Rancher 的角色可用 + 组合，如 =etcd+controlplane
    next: check
  - {id: nodes, ask: nodes}
  - probe: network.list
    next:
      - {when: blocked, goto: nodes-again}
      - {when: value("nodes") == "cluster", goto: kubeconfig}
  - ask: distribution
    question: {en: 'What will the nodes run? Each needs its own ports.', zh: 节点将运行哪种发行版？各发行版所需的端口不同。}
    options:
      - {value: '', label: {en: 'What is installed on them, or else RKE2', zh: 以节点上已安装的为准，未安装则按 RKE2}}
      - {value: rke2, label: {en: RKE2, zh: RKE2}}
      - {value: k3s, label: {en: K3s, zh: K3s}}
      - {value: rke1, label: {en: RKE1, zh: RKE1}}
      - {value: openshift, label: {en: OpenShift, zh: OpenShift}}
    next: [{when: '!has("distribution")', goto: server}]
  - probe: network.plugins
  - ask: cni
    question:
      en: Which network plugin (CNI) connects the pods? If unsure, take the first.
      zh: Pod 之间使用哪个网络插件（CNI）？不确定请选第一项。
    options: [{value: '', label: {en: 'The one in the nodes'' settings, or else the default', zh: 以节点配置为准，未配置则用默认插件}}]
    next: [{when: value("distribution") == "openshift", goto: check}]
  - ask: server
    question:
      en: Rancher's address, to test it from every node. Leave it empty if there is no Rancher yet.
      zh: Rancher 的地址，将从每个节点测试。还没有 Rancher 则留空。
    next: check
  - {id: nodes-again, ask: nodes, next: list}

  # Not a call of the cluster flow, whose "Stop here" would end the flows that call this one.
  - id: kubeconfig
    probe: cluster.find
    next: [{when: blocked, goto: not-checked}]
  - ask: context
    when: has("several-contexts")
    input: pick-one
    question: {en: 'Which cluster?', zh: 要使用哪个集群？}
  - probe: network.cluster
    next: [{when: blocked, goto: not-checked}]
  - id: user
    ask: ssh-user
    question:
      en: Which account should log in to these nodes? Leave it empty for your usual one (core on OpenShift).
      zh: 用哪个账号登录这些节点？留空则使用你平时的账号（OpenShift 为 core）。

  - probe: network.check
    stage: 2
    next: [{when: blocked, goto: not-checked}]
  - id: decide
    stage: 3
    menu:
      - {do: check-again, when: failed}
      - {label: {en: Finish this check, zh: 结束此项检查}, goto: finished, unattended: true}
      - {do: check-again, when: '!failed'}
      - &change-nodes {label: *change, goto: look}
      - summary
  - id: not-checked
    stage: 2
    menu: [*change-nodes, try-again, summary, *skip]

  - id: by-hand
    question:
      en: Copy heeler to two of the machines. One listens and shows a command, which you run on the other. Then swap them.
      zh: 请把 heeler 复制到其中两台机器上。一台负责监听并给出命令，在另一台上执行该命令；之后两者对调再测一次。
    menu:
      - {label: {en: Listen on this machine, zh: 在本机监听}, goto: listen}
      - {label: {en: Test a machine that runs "heeler listen", zh: 测试正在运行“heeler listen”的机器}, goto: reach}
      - {label: {en: Use SSH after all, zh: 还是使用 SSH}, goto: look}
      - *skip
  - {id: listen, call: network-listen, stage: 0, next: left}
  - {id: reach, call: network-reach}

  - {id: left, stage: 3, end: {}}
  - id: finished
    end: {say: {en: The check is over. Nothing was changed on the nodes., zh: 检查结束，未对节点做任何更改。}}
  - id: skipped
    end: {say: {en: The network between the nodes was not checked., zh: 未检查节点之间的网络。}}
