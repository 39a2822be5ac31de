id: openshift-plan
order: 81
unlisted: true
title: {en: 'OpenShift 1/8: Plan', zh: OpenShift 1/8：规划}
goal: {en: Plan an OpenShift cluster on bare metal, zh: 规划裸机上的 OpenShift 集群}
help:
  en: |
    The plan is one small file with the cluster's names, addresses and sizes. Every later file is written from it, so they cannot disagree. You can edit it at any time.
    The helper is an ordinary Linux machine that stays beside the cluster and serves its DNS, balancer and boot files. Bootstrap is a machine that starts the cluster and is then free again. Masters run the cluster, and workers your applications.
    Give the machines free addresses on one network. Nothing is contacted, and nothing is written until you agree.
  zh: |
    规划是一个小文件，记录集群的名称、地址和规格。之后的所有文件都根据它生成，因此不会互相矛盾。你可以随时编辑它。
    辅助主机是一台普通的 Linux 机器，长期为集群提供 DNS、负载均衡和启动文件。bootstrap 是用来引导集群的临时机器，用完即可回收。master 运行集群本身，worker 运行你的应用。
    请为各机器分配同一网段内的空闲地址。此阶段不会连接任何机器，经你同意后才会写入文件。
answers:
  - key: plan
    check: file-or-new
    default: '{ocp-usual-plan}'
    about: {en: 'The plan file. Without it, plan.yaml here or in ~/openshift', zh: 规划文件。未指定时使用当前目录或 ~/openshift 下的 plan.yaml}
  - key: version
    default: '{ocp-found-version}'
    format: ocp-version
    about: {en: 'The OpenShift version, such as 4.16.20', zh: 'OpenShift 版本，如 4.16.20'}
  - key: cluster
    default: ocp4
    format: ocp-label
    about: {en: 'The cluster''s name', zh: '集群名称'}
  - key: domain
    check: ocp-plan
    default: '{ocp-found-domain}'
    format: ocp-domain
    about: {en: 'The base domain', zh: '基础域名'}
  - key: helper
    check: ocp-plan
    default: '{ocp-found-address}'
    format: ocp-address
    about: {en: 'The helper''s address. Without it, this machine''s', zh: '辅助主机的地址。未指定时取本机地址'}
  - key: machine-network
    check: ocp-plan
    default: '{ocp-found-network}'
    format: ocp-network
    about: {en: 'The machines'' network. Without it, this machine''s', zh: '机器所在的网段。未指定时取本机的网段'}
  - key: gateway
    check: ocp-plan
    default: '{ocp-found-gateway}'
    optional: true
    format: ocp-gateway
    about: {en: 'Its gateway, or none. Without it, this machine''s', zh: '网关，没有则填 none。未指定时取本机的网关'}
  - key: dns
    check: ocp-plan
    default: '{helper}'
    format: ocp-addresses
    about: {en: 'The DNS servers that the nodes ask. Without it, the helper', zh: '节点使用的 DNS 服务器。未指定时为辅助主机'}
  - key: bootstrap
    check: ocp-plan
    format: ocp-planned-machines
    about: {en: 'The bootstrap machine''s address', zh: 'bootstrap 机器的地址'}
  - key: masters
    check: ocp-plan
    format: ocp-planned-machines
    about: {en: 'The masters'' addresses: 192.168.7.21-23, or NAME=ADDRESS with commas between', zh: '各 master 的地址：192.168.7.21-23，或用逗号分隔的“名称=地址”'}
  - key: workers
    check: ocp-plan
    optional: true
    format: ocp-planned-machines
    about: {en: 'The workers'' addresses, likewise', zh: '各 worker 的地址，写法同上'}
  - key: master-size
    optional: true
    format: ocp-planned-size
    about: {en: 'CPUs/GB of memory/GB of disk of bootstrap and each master', zh: 'bootstrap 和每台 master 的 CPU 核数/内存 GB/磁盘 GB'}
  - key: worker-size
    optional: true
    format: ocp-planned-size
    about: {en: 'The same of each worker', zh: '每台 worker 的规格，写法同上'}
  - key: macs
    check: ocp-plan
    optional: true
    format: ocp-macs
    about: {en: 'Their MAC addresses in that order, for DHCP and PXE', zh: '各机器的 MAC 地址（顺序同上），用于 DHCP 和 PXE'}
  - key: interface
    optional: true
    format: ocp-interface
    about: {en: 'The name of the nodes'' network card', zh: '节点的网卡名称'}
  - key: disk
    check: ocp-plan
    default: /dev/sda
    format: ocp-disk
    about: {en: 'The disk to install on', zh: '要安装到的磁盘'}
  - key: ssh-key
    check: ocp-plan
    default: '{ocp-found-key}'
    about: {en: 'A public SSH key. One that does not exist is made', zh: 'SSH 公钥文件。不存在则自动生成'}
  - key: pull-secret
    check: ocp-plan
    default: '{ocp-found-secret}'
    about: {en: 'The file with the pull secret', zh: 'pull secret 文件'}
  - key: mirror
    check: ocp-plan
    optional: true
    format: ocp-mirror
    about: {en: 'The mirror registry, as host:port[/repository]', zh: '内网镜像仓库，写法为“主机:端口[/仓库路径]”'}
  - key: mirror-address
    check: ocp-plan
    optional: true
    format: ocp-address
    about: {en: 'Its address, if the helper''s DNS is to know its name', zh: '它的地址（需要由辅助主机的 DNS 解析其域名时填写）'}
  - key: mirror-ca
    check: ocp-plan
    optional: true
    about: {en: 'The file with the CA that signed its certificate', zh: '为其证书签名的 CA 文件'}
  - key: proxy
    check: ocp-plan
    optional: true
    about: {en: 'The HTTP proxy that the nodes use', zh: '节点使用的 HTTP 代理'}
steps:
  - {probe: ocp.locate, stage: 1}
  - ask: plan
    question:
      en: 'The plan file, to read or to make. Other files go beside it:'
      zh: 规划文件的路径（已有则读取，没有则新建）。其他文件会放在它旁边：
  - probe: ocp.suggest
    next: [{when: has("ocp-plan-there"), goto: review}]
  - ask: version
    question: {en: 'Which OpenShift version, such as 4.16.20?', zh: 要安装哪个 OpenShift 版本（如 4.16.20）？}
  - ask: cluster
    question: {en: 'A name for the cluster. It cannot be changed after the install:', zh: 给集群起个名称。安装后不能再改：}
  - ask: domain
    question:
      en: 'The base domain, such as example.com. The API will be api.{cluster}.DOMAIN:'
      zh: 基础域名，如 example.com。API 的域名将是 api.{cluster}.基础域名：
  - ask: helper
    stage: 2
    question:
      en: 'The address of the helper, the Linux machine that will serve DNS, the balancer and boot files (usually this one):'
      zh: 辅助主机的地址。它是提供 DNS、负载均衡和启动文件的 Linux 机器，通常就是本机：
  - id: network
    ask: machine-network
    question: {en: 'The real network that the machines are on, such as 192.168.7.0/24:', zh: 各机器实际所在的网段，如 192.168.7.0/24：}
  - ask: gateway
    question: {en: 'That network''s gateway (router), or none:', zh: 该网段的网关（路由器）地址，没有则填 none：}
  - ask: dns
    question:
      en: 'The DNS server for the nodes. That is the helper, {helper}, unless your site''s own server will hold the records:'
      zh: 节点使用的 DNS 服务器。除非由内网现有的 DNS 来添加记录，否则请填辅助主机的地址 {helper}：
  - ask: bootstrap
    stage: 3
    question:
      en: 'A free address in {machine-network} for bootstrap, the machine that starts the cluster and is then removed:'
      zh: 在 {machine-network} 中为 bootstrap 选一个空闲地址。它只用来引导集群，之后会被移除：
  - ask: masters
    question:
      en: 'Addresses for the three masters, which run the cluster (such as 192.168.7.21-23, or with commas between):'
      zh: 三台 master（运行集群本身）的地址，如 192.168.7.21-23，或用逗号分隔：
  - ask: workers
    question:
      en: 'Addresses for two or more workers, which run your applications. Leave it empty to run those on the masters:'
      zh: worker（运行你的应用）的地址，至少两台。留空则应用运行在 master 上：
  - ask: master-size
    question:
      en: 'The size of bootstrap and of each master, as CPUs/memory GB/disk GB (the least is 4/16/100):'
      zh: bootstrap 和每台 master 的规格，写成“CPU 核数/内存 GB/磁盘 GB”（最低 4/16/100）：
  - ask: worker-size
    when: has("workers")
    question: {en: 'The size of each worker (the least is 2/8/100):', zh: 每台 worker 的规格（最低 2/8/100）：}
  - ask: macs
    question:
      en: 'To boot over the network (PXE), the MAC addresses of bootstrap, the masters and the workers, in that order. Leave it empty to boot from ISO files:'
      zh: 如需通过网络（PXE）启动，请依次填写 bootstrap、各 master、各 worker 的 MAC 地址。使用 ISO 启动则留空：
  - ask: interface
    question:
      en: 'The name of the nodes'' network card, such as ens192 on VMware or enp1s0 on KVM. It may stay empty if each has only one:'
      zh: 节点的网卡名称，如 VMware 上的 ens192、KVM 上的 enp1s0。每台只有一块网卡时可以留空：
  - ask: disk
    question:
      en: 'The nodes'' disk, which the install erases (/dev/vda on KVM):'
      zh: 节点上要安装到的磁盘，其中的数据会被清除（KVM 上为 /dev/vda）：
  - ask: ssh-key
    stage: 4
    question:
      en: 'Your public SSH key, the only way to log in to the nodes. If the file does not exist, heeler makes it:'
      zh: 你的 SSH 公钥，这是登录节点的唯一方式。文件不存在时 heeler 会生成：
  - ask: pull-secret
    question:
      en: 'Where your pull secret, the login for Red Hat''s images, is or will be saved:'
      zh: pull secret（下载红帽镜像的凭据）保存在哪里？也可以稍后再放进去：
  - ask: mirror
    question:
      en: 'For an offline install, your own registry that will hold OpenShift''s images, such as registry.{cluster}.{domain}:5000. Leave it empty if the nodes reach the internet:'
      zh: 离线安装请填写存放 OpenShift 镜像的内网仓库，如 registry.{cluster}.{domain}:5000。节点能访问互联网则留空：
    next: [{when: '!has("mirror")', goto: proxy}]
  - ask: mirror-address
    question:
      en: 'The registry''s IP address, for the helper''s DNS: {helper} if it runs on the helper. Leave it empty if your site''s DNS already knows the name:'
      zh: 镜像仓库的 IP 地址，用于写入辅助主机的 DNS；仓库就在辅助主机上则填 {helper}。如果内网 DNS 已能解析它，请留空：
  - ask: mirror-ca
    question:
      en: 'The file with the registry''s CA certificate, or its own if it is self-signed. Leave it empty for a public CA, or if there is no registry yet:'
      zh: 镜像仓库的 CA 证书文件（自签名则填它自己的证书）。由公共 CA 签发，或还没有镜像仓库，请留空：
  - ask: proxy
    question:
      en: 'The HTTP proxy that the nodes must use, such as http://proxy.example.com:3128. Leave it empty for none:'
      zh: 节点必须使用的 HTTP 代理，如 http://proxy.example.com:3128。没有则留空：
  - probe: ocp.draft
    stage: 5
    retry:
      id: refused
      when: blocked
      menu:
        - {label: {en: Change the addresses, zh: 修改地址}, goto: helper-again}
        - &all {label: {en: Go through all the questions again, zh: 重新回答所有问题}, goto: version}
        - {do: stop, goto: no-plan}
  - id: write
    fix: ocp.write-plan
    next:
      # Going back leaves the questions behind, so that a resumed run does not ask for the proxy's password again.
      - {when: succeeded, goto: suggest}
      - {when: dryrun, goto: shown}
  - id: unwritten
    menu:
      - {label: {en: Show the plan again, zh: 再看一遍规划}, goto: write}
      - *all
      - {do: stop, goto: shown}
  - probe: ocp.review
    fresh: true
    next:
      - {when: has("ocp-plan-clean"), goto: done}
      - {when: blocked, goto: unreadable}
  - id: remarks
    menu:
      - {label: {en: Keep the plan as it is, zh: 保持规划不变}, when: '!failed', goto: done, unattended: true}
      - &edited {do: check-again, label: {en: I have edited the file; check again, zh: 我已修改文件，重新检查}}
      - &anew {label: {en: Answer the questions and write it again, zh: 重新回答问题并生成规划}, goto: version}
      - {do: stop, goto: faulty}
  - id: unreadable
    menu: [*edited, *anew, {do: stop, goto: no-plan}]
  - {id: helper-again, ask: helper}
  - {id: network-again, ask: machine-network}
  - {id: gateway-again, ask: gateway}
  - {id: dns-again, ask: dns}
  - {id: bootstrap-again, ask: bootstrap}
  - {id: masters-again, ask: masters}
  - {id: workers-again, ask: workers}
  - {id: macs-again, ask: macs, next: draft}

  - id: done
    end:
      say:
        en: |
          The plan is {plan}. To change it, edit that file.
          Put beside it, from console.redhat.com/openshift/install/metal: the pull secret, and openshift-install, oc and the CoreOS ISO of {openshift-version}.
        zh: |
          规划文件是 {plan}。如需修改，直接编辑它即可。
          请从 console.redhat.com/openshift/install/metal 下载 pull secret，以及 {openshift-version} 的 openshift-install、oc 和 CoreOS ISO，放在它旁边。
  - id: faulty
    end: {say: {en: 'To change the plan, edit {plan}.', zh: '如需修改规划，请编辑 {plan}。'}}
  - id: shown
    end: {say: {en: The plan was not written., zh: 规划文件未写入。}}
  - id: no-plan
    end: {blocked: true, say: {en: There is no usable plan., zh: 没有可用的规划。}}
