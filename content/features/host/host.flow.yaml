id: host
order: 20
title: {en: 'Is this machine ready?', zh: 检查本机能否作为节点}
goal:
  en: Check that this machine is ready to be a node
  zh: 检查本机是否满足作为集群节点的条件
help:
  en: |
    heeler compares this machine with what RKE2, K3s, RKE1 or OpenShift needs: size, kernel, disk, name, clock, network settings, firewall, ports, and what an earlier cluster left. Run it on each node, best before you install or register.
    A server runs the cluster itself (etcd and the control plane). An agent, or worker, only runs your applications.
    A failure will stop the node; a warning may not. Nothing is changed, and no other machine is contacted unless you name it. With sudo heeler sees more.
  zh: |
    heeler 会按 RKE2、K3s、RKE1 或 OpenShift 的要求检查本机：硬件规格、内核、磁盘、主机名、时钟、网络设置、防火墙、端口，以及旧集群的残留。请在每个节点上运行，最好在安装或注册之前。
    server 节点运行集群本身（etcd 和控制平面）；agent（也叫 worker）节点只运行你的应用。
    “失败”会导致节点无法工作，“警告”则不一定。检查不会更改任何设置，也不会连接你没有指定的机器。用 sudo 运行可以检查得更全面。
offer: {order: 40, en: Check that this machine is ready, zh: 检查本机能否作为节点}
uses-ssh: true
on: nodes
answers:
  - key: nodes
    optional: true
    about:
      en: 'Other machines to check over SSH instead of this one, as in root@192.0.2.11=server,root@192.0.2.12=agent; or a file with one a line'
      zh: 改为通过 SSH 检查其他机器，如 root@192.0.2.11=server,root@192.0.2.12=agent；或每行一个节点的文件
  # The probe picks the defaults. machine.survey is not a step, because its facts would overrule the user's answers.
  - key: distribution
    default: '{checked-distribution}'
    format: distribution
    about:
      en: rke2, k3s, rke1 or openshift. Without it, what is installed here, or else rke2
      zh: rke2、k3s、rke1 或 openshift。未指定时取本机已安装的，否则为 rke2
  - key: role
    default: '{checked-role}'
    format: node-role
    about:
      en: server or agent; or a list of etcd, controlplane and worker; or bootstrap, master or worker. Without it, what is installed here, or else server
      zh: server 或 agent；或 etcd、controlplane、worker 的组合；或 bootstrap、master、worker。未指定时取本机已安装的，否则为 server
  - key: version
    optional: true
    format: release
    about: {en: 'The version of Kubernetes, or of OpenShift, to check for', zh: 要安装的 Kubernetes（或 OpenShift）版本}
  - key: cni
    optional: true
    format: cni
    about: {en: 'The network plugin, if not the default', zh: 网络插件（不使用默认插件时填写）}
  - key: node-name
    optional: true
    about: {en: 'The node''s name, if not the host name', zh: 节点名称（不使用主机名时填写）}
  - key: cluster-cidr
    optional: true
    format: address-ranges
    about: {en: 'The pod range, if not the default', zh: Pod 网段（不使用默认值时填写）}
  - key: service-cidr
    optional: true
    format: address-ranges
    about: {en: 'The service range, if not the default', zh: Service 网段（不使用默认值时填写）}
  - key: server
    optional: true
    about: {en: 'Rancher''s URL, to compare with NO_PROXY', zh: Rancher 的地址，用于核对 NO_PROXY}
steps:
  - probe: host.examine
    stage: 1
    next: [{when: blocked, goto: could-not}]
  - id: decide
    stage: 2
    menu:
      - {do: check-again, when: failed}
      - {do: finish, goto: finished}
      - {do: check-again, when: '!failed'}
      - {label: {en: 'Check for another distribution, role or version', zh: 按其他发行版、角色或版本检查}, goto: distribution}
      - label: {en: Check other machines over SSH, zh: 通过 SSH 检查其他机器}
        ask: nodes
        stage: 1
        question:
          en: 'The machines and their roles, such as root@192.0.2.11=server, root@192.0.2.12=agent. Leave it empty for this machine:'
          zh: 要检查的机器及其角色，如 root@192.0.2.11=server, root@192.0.2.12=agent。留空则检查本机：
        next: examine
      - summary
  - ask: distribution
    stage: 1
    input: pick-one
    always: true
    question: {en: 'What will this machine run?', zh: 本机将运行哪种发行版？}
  - ask: role
    input: pick-one
    always: true
    question: {en: 'In which role?', zh: 本机担任什么角色？}
  - ask: version
    always: true
    question: {en: 'Which version, such as 1.30? Leave it empty if you do not know.', zh: 要安装哪个版本（如 1.30）？不确定可留空。}
    next: examine

  - id: finished
    stage: 2
    end: {say: {en: The check is over. Nothing was changed., zh: 检查结束，未做任何更改。}}
  - id: could-not
    end: {blocked: true, say: {en: The check could not be made., zh: 未能完成检查。}}
