id: rke2
order: 50
title: {en: Install RKE2 or K3s, zh: 安装 RKE2 或 K3s}
goal:
  en: Install RKE2 or K3s on this machine, online or offline
  zh: 在本机安装 RKE2 或 K3s（在线或离线）
help:
  en: |
    RKE2 and K3s are the Kubernetes that Rancher runs on. Run heeler on each machine in turn, the first server first.
    A server runs the cluster itself. One is enough to try things; three keep working when one fails. An agent only runs your applications.
    The fixed address is a DNS name or a balancer that leads to whichever server is up. The token is the password with which a node joins. The network plugin (CNI) carries traffic between pods.
    heeler shows every file and command first, and saves what it replaces. You can quit at any point, and go on with "heeler resume".
  zh: |
    RKE2 和 K3s 是用来运行 Rancher 的 Kubernetes 发行版。请在每台机器上依次运行 heeler，从第一台 server 开始。
    server 节点运行集群本身：试用时一台即可，三台则可以容忍一台故障。agent 节点只运行你的应用。
    固定地址是一个域名或负载均衡器，总能指向某台在线的 server。令牌（token）是节点加入集群的密码。网络插件（CNI）负责 Pod 之间的通信。
    每个文件和命令都会先给你过目，被替换的文件会先备份。你可以随时退出，之后用“heeler resume”继续。
uses-ssh: true
on: ssh-host
answers:
  - key: ssh-host
    optional: true
    saved-as: ''
    about: {en: 'Another machine to install over SSH, as [user@]host[:port]', zh: '改为通过 SSH 安装另一台机器，写作 [用户@]主机[:端口]'}
  - key: distribution
    default: '{found-distribution}'
    format: rke2-distribution
    saved-as: '{distribution}'
    about: {en: rke2 or k3s, zh: rke2 或 k3s}
  - key: node-role
    default: '{found-role}'
    format: rke2-role
    saved-as: ''
    about: {en: 'first (the first server of a new cluster), server or agent', zh: first（新集群的第一台 server）、server 或 agent}
  - key: node-name
    default: '{found-name}'
    format: rke2-name
    saved-as: ''
    about: {en: 'This node''s name. Without it, the host name or the next planned name', zh: 本节点的名称。未指定时取主机名或规划中的下一个名称}
  - key: node-ip
    optional: true
    format: rke2-ip
    saved-as: ''
    about: {en: 'This node''s address, if not that of the default route', zh: 本节点的地址（不使用默认路由所在网卡时填写）}
  - key: node-labels
    optional: true
    format: rke2-labels
    saved-as: ''
    about: {en: 'Labels for this node, such as tier=control', zh: 本节点的标签，如 tier=control}
  - key: join-address
    default: '{found-join-address}'
    format: rke2-join-address
    saved-as: '{next-join-address}'
    about: {en: 'Where a further node joins: the fixed address, or the first server''s', zh: 后续节点加入的地址：固定地址，或第一台 server 的地址}
  - key: join-token
    about: {en: 'The content of server/node-token on a server. Without it, the token in config.yaml', zh: server 上 server/node-token 文件的内容。未指定时取 config.yaml 中的令牌}
  - key: agent-token
    about: {en: 'For a further server: the agents'' token, if the cluster has one of its own', zh: 加入集群的 server 需要：集群单独设置的 agent 令牌（如果有）}
  - key: servers
    default: '{suggested-count}'
    format: rke2-count
    about: {en: 'How many servers the cluster will have: 1 or 3', zh: 集群的 server 数量：1 或 3}
  - key: server-names
    default: '{suggested-servers}'
    format: rke2-names
    saved-as: '{planned-servers}'
    about: {en: The names of the other servers, zh: 其他 server 的名称}
  - key: agent-names
    optional: true
    format: rke2-names
    about: {en: The names of the agents, zh: 各 agent 的名称}
  - key: used-names
    optional: true
    format: rke2-names
    saved-as: '{cluster-names}'
    about: {en: The names of the nodes that have joined. heeler writes it into saved answers, zh: 已加入节点的名称，由 heeler 写入保存的答案文件}
  - key: fixed-address
    optional: true
    format: rke2-addresses
    about: {en: 'The name or address that leads to the servers, then any others for their certificate (tls-san)', zh: 指向各 server 的域名或地址，其后可列出证书还应包含的其他名称（tls-san）}
  - key: cni
    default: '{found-cni}'
    format: rke2-cni
    saved-as: '{cni}'
    about: {en: 'RKE2''s network plugin: canal, calico, cilium, flannel or none', zh: RKE2 的网络插件：canal、calico、cilium、flannel 或 none}
  - key: ingress-controller
    optional: true
    format: rke2-ingress
    saved-as: '{next-ingress}'
    about: {en: 'RKE2''s ingress controllers: default, ingress-nginx, traefik, both or none. A further server needs it only if the cluster does not show it', zh: RKE2 的 Ingress 控制器：default、ingress-nginx、traefik、两者或 none。加入集群的 server 只在集群未提供时才需要}
  - key: cluster-cidr
    check: ranges
    optional: true
    format: address-ranges
    about: {en: 'The pod range, if not 10.42.0.0/16', zh: Pod 网段（不使用 10.42.0.0/16 时填写）}
  - key: service-cidr
    check: ranges
    optional: true
    format: address-ranges
    about: {en: 'The service range, if not 10.43.0.0/16', zh: Service 网段（不使用 10.43.0.0/16 时填写）}
  - key: rancher-version
    optional: true
    format: rke2-rancher
    about: {en: The Rancher that will run on this cluster, zh: 将在该集群上运行的 Rancher 版本}
  - key: source
    default: '{found-software}'
    explicit: true
    format: rke2-source
    about: {en: 'offline, online, or installed to keep what is here', zh: offline（离线）、online（在线）或 installed（沿用已安装的）}
  - key: artifacts
    send: [install.sh, 'sha256sum*', 'rke2.*', 'rke2-*', k3s, 'k3s-*']
    default: '{found-artifacts}'
    about: {en: 'Offline: the folder with install.sh and the downloaded files', zh: 离线安装：存放 install.sh 和离线文件的目录}
  - key: release
    optional: true
    format: rke2-release
    saved-as: '{known-release}'
    about: {en: 'The release to download, or that the files must be. Without it, the newest that Rancher allows', zh: 要下载的版本，或离线文件应有的版本。未指定时取 Rancher 支持的最新版本}
  - key: registry
    check: registry
    optional: true
    format: rke2-registry
    about: {en: 'Your own registry, as host[:port][/project]', zh: '你自己的镜像仓库，写作 主机[:端口][/项目]'}
  - key: ca
    send: []
    check: text-file
    optional: true
    about: {en: The file with the CA that signed the registry's certificate, zh: 签发镜像仓库证书的 CA 文件}
  - key: username
    optional: true
    about: {en: The user name at the registry, zh: 镜像仓库的用户名}
  - key: password
    about: {en: That user's password, zh: 该用户的密码}
  - key: kubeconfig
    send: []
    optional: true
    saved-as: ''
    about: {en: 'A copy of a server''s kubeconfig, to see all names in use before a join', zh: server 上 kubeconfig 的副本，用于在加入前查看所有已用的名称}
  - key: wait
    default: 15m
    format: duration
    about: {en: How long to wait for the node to be Ready, zh: 等待节点就绪的时长}
steps:
  # What is here
  - probe: rke2.look
    stage: 1
    next: [{when: has("node-live"), goto: existing}]
  - ask: distribution
    question: {en: 'Which Kubernetes?', zh: 要安装哪种 Kubernetes？}
    options:
      - {value: rke2, label: {en: 'RKE2: the usual choice for Rancher', zh: RKE2：运行 Rancher 的常规选择}}
      - {value: k3s, label: {en: 'K3s: lighter, for small machines', zh: K3s：更轻量，适合小型机器}}
  - id: role
    ask: node-role
    question: {en: 'What will this machine be?', zh: 本机将担任什么角色？}
    options:
      - {value: first, label: {en: The first server of a new cluster, zh: 新集群的第一台 server}}
      - {value: server, label: {en: A further server of a running cluster, zh: 加入已有集群的 server}}
      - {value: agent, label: {en: 'An agent, which only runs applications', zh: agent（只运行应用）}}
  - probe: rke2.existing
    retry:
      id: existing-trouble
      when: blocked || has("config-broken")
      question: {en: heeler cannot go on until you have fixed this., zh: 需要你先解决这个问题，heeler 才能继续。}
      menu: [check-again, summary, stop]
    next:
      - {when: has("configured") || has("node-live"), goto: existing-seen}
      - {goto: begin}
  - id: existing-seen
    menu:
      - label: {en: 'Go on; heeler fixes what it can, and shows me the change first', zh: 继续；heeler 会尽量修正，并先给我看改动}
        when: failed && !has("node-managed")
        goto: begin
        unattended: true
      - label: {en: See whether the node is Ready, zh: 查看节点是否就绪}
        when: '!failed && has("node-live") && (!unattended || has("node-managed"))'
        goto: watch
        unattended: true
      - label: {en: 'Go on; heeler keeps these settings, and shows me any change first', zh: 继续；heeler 会保留这些配置，如有改动先给我看}
        when: '!failed && !has("node-managed")'
        goto: begin
        unattended: true
      - check-again
      - summary
      - stop

  # The plan
  - id: begin
    probe: rke2.suggest
    stage: 2
    fresh: true
    next:
      - {when: blocked, goto: existing-trouble}
      - {when: value("node-role") != "first" && !has("node-live"), goto: join-address}
      - {when: has("name-settled"), goto: check-name}
      - {goto: name}
  - ask: join-address
    fresh: true
    question: {en: 'The cluster''s fixed address, or the first server''s name or IP address:', zh: 集群的固定地址，或第一台 server 的域名或 IP 地址：}
    next: [{when: has("joins-with-own-key") && !has("join-token"), goto: join}]
  - ask: join-token
    question:
      en: 'The token. On the first server, "sudo cat /var/lib/rancher/{distribution}/server/node-token" prints it:'
      zh: 令牌（在第一台 server 上执行“sudo cat /var/lib/rancher/{distribution}/server/node-token”即可看到）：
  - probe: rke2.join
    retry:
      id: join-refused
      when: failed
      menu:
        - {label: {en: Give another token, zh: 重新输入令牌}, when: found("register.token-invalid"), ask: join-token, id: other-token}
        - label: {en: Give the agents' token, zh: 输入 agent 的令牌}
          when: value("wanted-key") == "agent-token"
          ask: agent-token
          question:
            en: 'The agents'' token. On the first server, "sudo cat /var/lib/rancher/{distribution}/server/agent-token" prints it:'
            zh: agent 的令牌（在第一台 server 上执行“sudo cat /var/lib/rancher/{distribution}/server/agent-token”即可看到）：
        - {label: {en: Say which network plugin the cluster uses, zh: 指明集群使用的网络插件}, when: value("wanted-key") == "cni", ask: cni, id: which-cni}
        - label: {en: This machine is the first server, zh: 本机就是第一台 server}
          when: found("rke2.first-server-has-server-url")
          ask: node-role
          id: other-role
          next: existing
        - check-again
        - {label: {en: Give another address, zh: 重新输入地址}, ask: join-address, id: other-address}
        - summary
        - stop
  - id: suggest-name
    probe: rke2.suggest
    next: [{when: has("name-settled"), goto: check-name}]
  - id: name
    ask: node-name
    question: {en: 'This node''s name. Each node needs its own:', zh: 本节点的名称（每个节点必须不同）：}
  - id: address
    ask: node-ip
    when: has("several-addresses")
    input: pick-one
    question: {en: 'At which address do the other nodes reach this one?', zh: 其他节点通过哪个地址访问本机？}
  - id: check-name
    probe: rke2.name
    next:
      - {when: failed && unattended, goto: stopped}
      - {when: failed, goto: other-name}
      - {when: has("node-live") && value("node-role") == "agent", goto: sources}
      - {when: has("node-live"), goto: more-addresses}
      - {when: value("node-role") == "first", goto: servers}
  - id: may-join
    menu:
      - {do: continue, when: value("distribution") == "rke2" && !has("node-settled"), goto: cluster-cni}
      - {do: continue, when: value("distribution") != "rke2" || has("node-settled"), goto: sources}
      - {label: {en: Choose another name, zh: 换一个名称}, goto: other-name}
      - stop
  - {id: other-name, ask: node-name, next: check-name}
  - id: cluster-cni
    ask: cni
    question: {en: 'Which network plugin does the cluster use?', zh: 集群使用的是哪个网络插件？}
    options: &cni-options
      - {value: canal, label: {en: 'Canal: the default, and right if you are not sure', zh: Canal：默认选项，不确定就选它}}
      - {value: calico, label: {en: Calico, zh: Calico}}
      - {value: cilium, label: {en: 'Cilium: needs a recent kernel', zh: Cilium：需要较新的内核}}
      - {value: flannel, label: {en: 'Flannel: from v1.27, without network policies', zh: Flannel：v1.27 起可用，不支持网络策略}}
      - {value: none, label: {en: 'None: I install my own', zh: 不使用：我自己安装}}
    next: sources
  - id: more-addresses
    ask: fixed-address
    question: {en: 'A name or address to add to the servers'' certificate, or nothing:', zh: 要加入 server 证书的域名或地址（没有则留空）：}
    next: sources
  - ask: servers
    fresh: true
    question: {en: 'How many servers will the cluster have?', zh: 集群将有几台 server？}
    options:
      - {value: '1', label: {en: 'One: enough to try things', zh: 一台：适合试用}}
      - {value: '3', label: {en: 'Three: for production, since one may then fail', zh: 三台：适合生产，可容忍一台故障}}
    next: [{when: value("servers") == "1", goto: agent-names}]
  - ask: server-names
    question: {en: 'The names of the other two servers:', zh: 另外两台 server 的名称：}
  - ask: agent-names
    question:
      en: 'The names of any agents, with commas between. Rancher itself needs none:'
      zh: 各 agent 的名称，用逗号分隔。只运行 Rancher 的话可以留空：
  - ask: fixed-address
    question:
      en: 'The fixed address: a DNS name or TCP balancer that leads nodes to the servers. It is not Rancher''s web address. Leave it empty if you have none:'
      zh: 固定地址，即供节点连接各 server 的域名或 TCP 负载均衡器（不是 Rancher 的访问地址）。没有则留空：
  - ask: cni
    when: value("distribution") == "rke2" && !has("node-settled")
    question: {en: 'Which network plugin is to connect the pods? It cannot be changed later.', zh: 使用哪个网络插件连接各 Pod？之后无法更改。}
    options: *cni-options
  - ask: rancher-version
    question:
      en: 'The version of Rancher that will run here, such as 2.7.3. Each runs only up to a certain Kubernetes. Leave it empty if none will:'
      zh: 将在这里运行的 Rancher 版本（如 2.7.3），它决定了可用的 Kubernetes 版本。不安装则留空：
  - probe: rke2.plan
    next:
      - {when: failed && unattended, goto: stopped}
      - {when: failed && value("servers") == "1", goto: other-agents}
      - {when: failed, goto: other-servers}
  - id: planned
    menu:
      - {do: continue, goto: sources}
      - {label: {en: Change the plan, zh: 修改规划}, goto: begin}
  - {id: other-servers, ask: server-names}
  - {id: other-agents, ask: agent-names, next: plan}

  # The software
  - probe: rke2.sources
    stage: 3
    fresh: true
    next: [{when: has("node-live"), goto: registry}]
  - ask: source
    input: pick-one
    question: {en: 'Where is {distribution-name} to come from?', zh: '从哪里获取 {distribution-name}？'}
  - ask: registry
    question:
      en: 'Your own image registry, such as harbor.example.com. Add /project only if that stands before rancher/ in the images'' names. Leave it empty to set none:'
      zh: 你自己的镜像仓库，如 harbor.example.com。只有镜像名中 rancher/ 的前面还有一级项目时，才需要加上“/项目”。不设置则留空：
    next: &after-registry
      - {when: has("registry") && value("registry") startsWith "http://", goto: username}
      - {when: has("registry"), goto: ca}
      - &offline {when: value("source") == "offline", goto: artifacts}
      - &online {when: value("source") == "online", goto: release}
      - {goto: software}
  - ask: ca
    question:
      en: 'The file with the CA that signed the registry''s certificate, often ca.crt. Leave it empty if that is a public one:'
      zh: 签发镜像仓库证书的 CA 文件（通常是 ca.crt）。公共 CA 签发的则留空：
  - ask: username
    question: {en: 'The user name at the registry. Leave it empty if anyone may pull:', zh: 镜像仓库的用户名。允许匿名拉取则留空：}
  - ask: password
    when: has("username")
    question: {en: 'The password of {username}:', zh: '{username} 的密码：'}
  - id: check-registry
    probe: rke2.registry
    retry:
      id: registry-unusable
      when: failed
      menu:
        - {label: {en: 'Give the password of {username}', zh: '输入 {username} 的密码'}, when: has("username") && !has("password"), ask: password}
        - {label: {en: Give another CA file, zh: 换一个 CA 文件}, when: has("ca"), ask: ca}
        - check-again
        - {label: {en: Give another registry, zh: 换一个镜像仓库}, goto: other-registry}
        - stop
  - id: registry-set
    question: {en: A wrong address or login would show only when a node cannot pull., zh: 地址或账号有误的话，要到节点拉取镜像失败时才会暴露。}
    menu:
      - {label: &images {en: Test the registry and its images now, zh: 现在就测试镜像仓库及其中的镜像}, goto: images}
      - {do: continue, when: value("source") == "offline", goto: artifacts}
      - {do: continue, when: value("source") == "online", goto: release}
      - {do: continue, when: value("source") == "installed", goto: software}
      - stop
  - {id: other-registry, ask: registry, next: *after-registry}
  - call: images
    fresh: true
    with: {registry: '{registry}'}
    next: [{when: failed, goto: check-registry}]
  # The test may have changed the answers.
  - id: tested
    probe: rke2.registry
    fresh: true
    next:
      - {when: failed, goto: registry-unusable}
      - *offline
      - *online
      - {goto: software}
  - ask: artifacts
    question: {en: 'The folder with install.sh and the other downloaded files:', zh: 存放 install.sh 和其他离线文件的目录：}
    next: software
  - ask: release
    question:
      en: 'The release, such as 1.30, and the same on all nodes. Leave it empty for the newest that fits:'
      zh: 要安装的版本（如 1.30），所有节点须一致。留空则选用合适的最新版本：
  - probe: rke2.software
    fresh: true
    retry:
      id: software-unusable
      when: failed
      menu:
        - check-again
        - {label: {en: Use another folder, zh: 换一个目录}, when: value("source") == "offline", ask: artifacts}
        - {label: {en: Ask for another release, zh: 换一个版本}, when: value("source") == "online" || has("release"), ask: release}
        - {label: {en: Plan for another Rancher, zh: 改用其他 Rancher 版本}, when: found("helm.kube-version"), ask: rancher-version, id: other-rancher, stage: 3}
        - {label: {en: Take it from elsewhere, zh: 换一种获取方式}, when: '!found("helm.kube-version")', goto: list-sources}
        - stop
    next:
      - {when: value("node-role") == "server" && !has("node-live"), goto: charts}
      - {goto: software-sound}
  - probe: rke2.charts
    retry:
      id: charts-unknown
      when: failed
      menu:
        - label: {en: Say which ingress controller the cluster uses, zh: 指明集群使用的 Ingress 控制器}
          when: value("wanted-key") == "ingress-controller"
          goto: ingress
        - check-again
        - summary
        - stop
  - id: software-sound
    menu:
      - {do: continue, goto: host}
      - {label: *images, when: has("registry") && found("rke2.artifact-mismatch"), goto: images-instead}
      - check-again
  - id: ingress
    ask: ingress-controller
    always: true
    question: {en: 'What is ingress-controller in the first server''s config.yaml?', zh: 第一台 server 的 config.yaml 中，ingress-controller 是什么？}
    options:
      - {value: default, label: {en: It has no such key, zh: 没有这个键}}
      - {value: ingress-nginx, label: {en: ingress-nginx, zh: ingress-nginx}}
      - {value: traefik, label: {en: traefik, zh: traefik}}
      - {value: 'ingress-nginx,traefik', label: {en: 'Both, ingress-nginx first', zh: 两者都有，ingress-nginx 在前}}
      - {value: 'traefik,ingress-nginx', label: {en: 'Both, traefik first', zh: 两者都有，traefik 在前}}
      - {value: none, label: {en: none, zh: none}}
    next: charts
  - {id: list-sources, probe: rke2.sources, fresh: true}
  - id: other-source
    ask: source
    next:
      - *offline
      - *online
      - {goto: software}
  - {id: images-instead, call: images, fresh: true, with: {registry: '{registry}'}, next: software-sound}

  # The machine
  - {probe: rke2.host, stage: 4, fresh: true}
  - id: host-seen
    menu:
      - {do: continue, when: '!failed', goto: configure}
      - check-again
      - {label: {en: Choose other pod and service ranges, zh: 改用其他 Pod 和 Service 网段}, when: found("net.cidr-overlap") && value("node-role") == "first", goto: pods}
      - {label: {en: Test the ports between my machines, zh: 测试各机器之间的端口}, when: '!blocked', goto: network}
      - {label: {en: Go on in spite of this, zh: 忽略以上问题，继续}, when: failed && !blocked, goto: configure}
      - stop
  - id: pods
    ask: cluster-cidr
    always: true
    question:
      en: 'A range for pods that your site does not use, such as 172.28.0.0/16:'
      zh: 供 Pod 使用、且你的网络中未占用的网段（如 172.28.0.0/16）：
  - id: services
    ask: service-cidr
    always: true
    question: {en: 'And one for services, such as 172.29.0.0/16:', zh: 再给 Service 选一个（如 172.29.0.0/16）：}
    next: host
  - {call: network, fresh: true, with: {distribution: '{distribution}', cni: '{cni}'}, next: host-seen}

  # The changes
  - fix: rke2.configure
    stage: 5
    fresh: true
    next:
      - {when: succeeded, goto: written}
      - {when: dryrun && !failed, goto: install}
      - {goto: not-configured}
  - probe: rke2.written
    retry:
      id: not-configured
      when: failed
      question: &undone {en: This step is not done yet., zh: 这一步尚未完成。}
      menu:
        - {label: &plan-again {en: Look at the plan again, zh: 重新查看计划}, goto: configure}
        - &change {label: {en: Change my answers, zh: 修改之前的回答}, goto: begin}
        - &save {do: save-answers, label: {en: Save my answers for the next node, zh: 保存答案，供下一个节点使用}}
        - summary
        - stop
  - fix: rke2.install
    stage: 6
    fresh: true
    next:
      - {when: succeeded, goto: installed}
      - {when: dryrun && !failed, goto: start}
      - {goto: not-installed}
  - probe: rke2.installed
    retry:
      id: not-installed
      when: failed
      question: *undone
      menu: [{label: *plan-again, goto: install}, *change, *save, summary, stop]
  - fix: rke2.start
    next:
      - {when: dryrun, goto: shown}
      - {when: succeeded, goto: watch}
  - id: not-started
    question: *undone
    menu: [{label: *plan-again, goto: start}, *save, summary, stop]

  # The result
  - probe: rke2.watch
    stage: 7
    fresh: true
    next: [{when: has("node-ready"), goto: ready}]
  - id: not-ready
    menu:
      - {do: check-again, label: {en: Keep watching, zh: 继续等待}}
      - {label: {en: Check the configuration and change my answers, zh: 检查配置并修改之前的回答}, goto: existing}
      - summary
      - stop
  - id: ready
    menu:
      - label: &rancher {en: Install Rancher on this cluster, zh: 在该集群上安装 Rancher}
        when: has("node-kubeconfig") && !has("ssh-host") && !has("node-managed") && !has("nodes-to-come") && has("rancher-version")
        goto: rancher
      - *save
      - {label: {en: Show how to add the next node, zh: 查看如何添加下一个节点}, when: has("join-key-file"), goto: next-node}
      - label: *rancher
        when: has("node-kubeconfig") && !has("ssh-host") && !has("node-managed") && (has("nodes-to-come") || !has("rancher-version"))
        goto: rancher
      - check-again
      - {do: finish, goto: finished}
  - id: next-node
    hand-over:
      en: 'Copy heeler, your saved answers and the files that they name to the next machine, and run "sudo heeler run rke2 --answers FILE" there. Add one server at a time. It joins at {next-join-address}, and asks for the token that this prints here:'
      zh: 把 heeler、保存的答案文件及其中提到的文件复制到下一台机器，并在那里执行“sudo heeler run rke2 --answers 文件名”。server 请逐台添加。它将通过 {next-join-address} 加入，并会询问令牌；在本机执行此命令即可看到令牌：
      run: sudo cat {join-key-file}
    next: ready
  - call: rancher
    fresh: true
    with: {kubeconfig: '{node-kubeconfig}', rancher-version: '{rancher-version}', registry: '{registry-name}'}

  - {id: with-rancher, end: {}}
  - id: finished
    end: {say: {en: This node is part of the cluster., zh: 本节点已是集群的一员。}}
  - id: shown
    end: {say: {en: That is all that heeler would do. Nothing was changed., zh: 以上就是 heeler 将要执行的全部操作。未做任何更改。}}
  - id: stopped
    end:
      say:
        en: heeler stopped here. Run it again to go on; steps that are done are left out.
        zh: heeler 已在此停止。再次运行即可继续，已完成的步骤会被跳过。
