id: cluster
title: {en: Connect to the cluster, zh: 连接集群}
help:
  en: A kubeconfig is the file that holds a cluster's address and your credentials. A context is one cluster and account in it.
  zh: kubeconfig 是保存集群地址和访问凭据的文件。上下文（context）是其中的一组集群与账号。
answers:
  - key: kubeconfig
    optional: true
    about:
      en: The kubeconfig file. Without it, KUBECONFIG, ~/.kube/config, then RKE2's and K3s's own files
      zh: kubeconfig 文件。未指定时依次使用 KUBECONFIG、~/.kube/config、RKE2 和 K3s 自带的文件
  - key: context
    default: '{current-context}'
    explicit: true
    about: {en: The context to use when the kubeconfig has several, zh: kubeconfig 含多个上下文时要使用哪一个}
steps:
  - probe: cluster.find
    next: [{when: blocked, goto: trouble}]
  - ask: context
    when: has("several-contexts")
    input: pick-one
    question: {en: 'Which cluster?', zh: 要使用哪个集群？}
  - probe: cluster.connect
    next: [{when: blocked, goto: trouble}]

  - {id: connected, end: {}}
  - id: trouble
    menu:
      - try-again
      - {label: {en: Choose another context, zh: 选择其他上下文}, when: has("several-contexts") || found("cluster.context-unknown"), ask: context, next: connect}
      - label: {en: Use another kubeconfig file, zh: 使用其他 kubeconfig 文件}
        ask: kubeconfig
        id: other-file
        question: {en: 'Path of the kubeconfig file:', zh: kubeconfig 文件的路径：}
        next: find
      - summary
      - {do: stop, goto: no-access}

  - id: no-access
    end: {blocked: true, say: {en: heeler has no access to the cluster. Nothing was changed., zh: heeler 无法访问集群，未做任何更改。}}
