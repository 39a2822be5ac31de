id: triage
order: 10
title: {en: Find out what is wrong, zh: 排查故障}
goal: {en: Something is wrong and I do not know what, zh: 出问题了，但我不知道原因}
help:
  en: |
    heeler sees what is installed on this machine, reads the recent end of its logs, and asks the cluster too if there is a kubeconfig. It changes nothing.
    Run it on the machine that fails, with sudo: most logs can be read only by root.
  zh: |
    heeler 会查看本机安装了什么，读取相关日志的最近部分；如果有 kubeconfig，还会查询集群。整个过程不做任何更改。
    请在出问题的机器上用 sudo 运行：大多数日志只有 root 才能读取。
answers:
  - key: context
    default: '{current-context}'
    optional: true
    about: {en: The context to use when the kubeconfig has several, zh: kubeconfig 含多个上下文时要使用哪一个}
steps:
  - id: machine
    stage: 1
    probe: triage.machine
    next: [{goto: look}]
  - id: look
    stage: 1
    probe: register.look
    next:
      # Rancher's own log does not say what a cluster waits for.
      - {when: has("rancher-container"), goto: records}
      - &no-cluster {when: '!has("has-cluster")', goto: decide}
      - &several {when: has("several-contexts"), goto: context}
      - {goto: cluster}
  - id: records
    stage: 1
    probe: register.management
    next: [*no-cluster, *several, {goto: cluster}]
  - id: context
    stage: 2
    ask: {key: context, input: pick-one, question: {en: 'Which cluster?', zh: 要查看哪个集群？}}
    next: [{goto: cluster}]
  - id: cluster
    stage: 2
    probe: triage.cluster
    next: [{goto: decide}]
  - id: decide
    stage: 3
    menu:
      choices:
        - {label: {en: Look into the stuck namespace, zh: 查看卡住的命名空间}, when: leads("namespace"), goto: namespace}
        - {label: {en: Find out why the node does not join, zh: 排查节点无法加入的原因}, when: leads("register") && !has("has-cluster") && (has("agent-server") || !has("rancher-container")), goto: hangs}
        - {label: &joining {en: Find out why a node or cluster does not join Rancher, zh: 排查节点或集群无法加入 Rancher 的原因}, when: leads("register") && has("has-cluster"), goto: register}
        - {label: {en: 'Check the path to Rancher from this machine', zh: 检查本机到 Rancher 的连接}, when: leads("endpoint") && !has("agent-server"), goto: endpoint}
        - {label: {en: 'Check the path to {agent-server}', zh: '检查本机到 {agent-server} 的连接'}, when: leads("endpoint") && has("agent-server"), goto: agent-endpoint}
        - {label: &fit {en: Check that this machine is fit, zh: 检查本机能否作为节点}, when: leads("host"), goto: host}
        - {label: {en: Check that my registry holds every image, zh: 检查镜像仓库里的镜像是否齐全}, when: leads("images"), goto: images}
        - {label: &network {en: Test the network between my nodes, zh: 测试节点之间的网络}, when: leads("network"), goto: network}
        - {label: {en: Look for what an earlier Rancher left in the cluster, zh: 查找之前的 Rancher 在集群中的残留}, when: leads("uninstall"), goto: uninstall}
        - {label: {en: Check OpenShift's DNS records, zh: 检查 OpenShift 的 DNS 记录}, when: leads("openshift-dns"), goto: openshift-dns}
        - {label: {en: Look at the nodes' certificate requests, zh: 查看节点的证书请求}, when: leads("openshift-csr"), goto: openshift-csr}
        - {label: &summary {en: Write a summary for a forum, zh: 生成论坛求助摘要}, when: failed, do: summary}
        - {label: {en: Paste an error or a log from elsewhere, zh: 粘贴别处的报错或日志}, goto: explain}
        # Where the logs name no cause, there is still somewhere to look.
        - {label: *joining, when: '!failed && !leads("register")', goto: register}
        - {label: *fit, when: '!failed && !leads("host")', goto: host}
        - {label: *network, when: '(!failed || has("rancher-container")) && !leads("network")', goto: network}
        - {label: *summary, when: '!failed', do: summary}
        - {label: {en: Check again, zh: 重新检查}, do: check-again}
        - {label: {en: Finish, zh: 结束}, goto: done, unattended: true}
  - id: namespace
    fresh: true
    call: namespace
    next: [{goto: done}]
  - id: explain
    fresh: true
    call: explain
    next: [{goto: done}]
  - id: register
    fresh: true
    call: register
    next: [{goto: done}]
  - id: hangs
    fresh: true
    call: register
    with: {situation: hangs}
    next: [{goto: done}]
  - id: agent-endpoint
    fresh: true
    call: endpoint
    with: {server: '{agent-server}', ca-checksum: '{agent-checksum}', agent: docker}
    next: [{goto: done}]
  - id: endpoint
    fresh: true
    call: endpoint
    next: [{goto: done}]
  - id: host
    fresh: true
    call: host
    next: [{goto: done}]
  - id: images
    fresh: true
    call: images
    next: [{goto: done}]
  - id: network
    fresh: true
    call: network
    next: [{goto: done}]
  - id: uninstall
    fresh: true
    call: uninstall
    next: [{goto: done}]
  - id: openshift-dns
    fresh: true
    call: openshift-dns
    next: [{goto: done}]
  - id: openshift-csr
    fresh: true
    call: openshift-csr
    next: [{goto: done}]
  - id: done
    stage: 3
    end: {}
