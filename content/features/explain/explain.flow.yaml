id: explain
order: 15
title: {en: Explain an error, zh: 分析报错}
goal: {en: 'Explain an error, log, command or configuration that I paste', zh: 分析我粘贴的报错、日志、命令或配置}
help:
  en: |
    Paste as much as you have: log lines, the command that failed, config.yaml, kubectl output, all together. Or type the path of a file, a folder or a .tar.gz.
    Nothing leaves this machine, and what you paste is not saved, only the quoted lines, with the secrets that heeler recognises masked.
  zh: |
    手头有什么就粘贴什么：日志、失败的命令、config.yaml、kubectl 的输出，可以混在一起。也可以输入文件、目录或 .tar.gz 的路径。
    内容不会离开本机，粘贴的原文也不会保存，只保存被引用的行，其中识别出的敏感信息已遮盖。
answers:
  - key: text
    optional: true
    about: {en: 'The text to explain, or the path of a file or folder', zh: 要分析的文本，或文件、目录的路径}
steps:
  - id: paste
    stage: 1
    ask:
      key: text
      input: paste
      question: {en: 'Paste the text, or type a path. Then press ctrl+d.', zh: 请粘贴文本或输入路径，然后按 ctrl+d。}
    next: [{goto: read}]
  - id: read
    stage: 2
    probe: explain.read
    next: [{goto: decide}]
  - id: decide
    stage: 2
    menu:
      choices:
        - label: {en: Look at the stuck namespace on the cluster, zh: 到集群上查看卡住的命名空间}
          when: leads("namespace")
          goto: namespace
        - {label: {en: Find out why the node does not join, zh: 排查节点无法加入的原因}, when: leads("register"), goto: register}
        - {label: {en: 'Check the path to Rancher from this machine', zh: 检查本机到 Rancher 的连接}, when: leads("endpoint"), goto: endpoint}
        - {label: {en: Check that this machine is fit, zh: 检查本机能否作为节点}, when: leads("host"), goto: host}
        - {label: {en: Check that my registry holds every image, zh: 检查镜像仓库里的镜像是否齐全}, when: leads("images"), goto: images}
        - {label: {en: Test the network between my nodes, zh: 测试节点之间的网络}, when: leads("network"), goto: network}
        - {label: {en: Look for what an earlier Rancher left in the cluster, zh: 查找之前的 Rancher 在集群中的残留}, when: leads("uninstall"), goto: uninstall}
        - {label: {en: Check OpenShift's DNS records, zh: 检查 OpenShift 的 DNS 记录}, when: leads("openshift-dns"), goto: openshift-dns}
        - {label: {en: Look at the nodes' certificate requests, zh: 查看节点的证书请求}, when: leads("openshift-csr"), goto: openshift-csr}
        - {label: {en: Write a summary for a forum, zh: 生成论坛求助摘要}, do: summary}
        - {label: {en: Explain something else, zh: 分析其他内容}, goto: paste}
        - {label: {en: Finish, zh: 结束}, goto: done, unattended: true}
  - id: namespace
    fresh: true
    call: namespace
    next: [{goto: done}]
  - id: register
    fresh: true
    call: register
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
    stage: 2
    end: {}
