id: openshift-csr
unlisted: true
order: 87
title: {en: 'OpenShift 7/8: Let the nodes join', zh: OpenShift 7/8：批准节点加入}
goal:
  en: Approve the certificate requests of your OpenShift nodes
  zh: 批准 OpenShift 节点的证书请求
help:
  en: |
    A node asks the cluster for two certificates, each with a request (CSR) that somebody must approve. The first lets it join. The second appears only after that, and makes "oc logs" and "oc exec" work.
    Anyone who reaches port 22623 can send such a request. heeler approves only those that come from the nodes you list and ask for no more than a node needs, and says why it left any other.
  zh: |
    每个节点要向集群申请两张证书，每次申请（CSR）都需要有人批准。第一张用于加入集群；第二个请求在此之后才会出现，用于让 oc logs 和 oc exec 正常工作。
    任何能访问 22623 端口的人都可以提交这种请求。heeler 只批准来自你所列节点、且没有超出节点所需权限的请求，其余请求都会说明未批准的原因。
offer: {order: 90, en: Look at the nodes' certificate requests, zh: 查看节点的证书请求}
answers:
  - key: nodes
    default: '{planned-nodes}'
    about:
      en: The nodes that may join, as name or name=address with commas between. Names may be short or full
      zh: 允许加入的节点，写成“名称”或“名称=地址”，用逗号分隔。名称可以是短名或完整域名
  - key: plan
    optional: true
    about: {en: 'The plan file, which gives the nodes and the kubeconfig', zh: 规划文件，可从中得到节点列表和 kubeconfig}
  - key: wait
    default: 15m
    format: duration
    about: {en: How long to watch for the next request, zh: 等待下一个请求的最长时间}
  - key: rejoin
    optional: true
    about: {en: 'Nodes that exist and may join again, after a reinstall or when their certificates expired', zh: 已在集群中、因重装或证书过期而允许重新加入的节点}
steps:
  - probe: ocp.locate
    stage: 1
    next:
      - {when: has("ocp-usual-plan-there") && !has("plan") && !has("kubeconfig") && !has("context") && !has("nodes") && !unattended, goto: whose}
      - {goto: plan}
  - id: whose
    question: {en: 'Which cluster?', zh: 要处理哪个集群？}
    menu:
      - {label: {en: 'The one planned in {ocp-usual-plan}', zh: '{ocp-usual-plan} 中规划的集群'}, goto: usual-plan}
      - {label: {en: The one in my kubeconfig, zh: 我的 kubeconfig 所指的集群}, goto: plan, unattended: true}
  - {id: usual-plan, call: openshift-stage, with: {plan: '{ocp-usual-plan}'}, next: cluster}
  - id: plan
    probe: ocp.stage
    next: [{when: blocked, goto: could-not}]
  - call: cluster
    next: [{when: has("planned-nodes"), goto: look}]
  - ask: nodes
    question:
      en: Which nodes may join? Such as worker-0=192.0.2.21,worker-1=192.0.2.22
      zh: 允许哪些节点加入？例如 worker-0=192.0.2.21,worker-1=192.0.2.22
  - probe: csr.look
    stage: 2
    next:
      - {when: blocked, goto: trouble}
      - {when: found("ocp.csr-pending"), goto: approve}
      - {when: found("ocp.csr-refused") && !unattended, goto: decide}
      - {when: has("csr-awaited") && !dryrun, goto: watch}
      - {when: has("csr-awaited"), goto: awaited}
      - {goto: joined}
  - fix: csr.approve
    next:
      - {when: succeeded, goto: look}
      - {when: unattended, goto: unfinished}
  - id: decide
    menu:
      - {label: {en: Show the requests to approve, zh: 查看待批准的请求}, when: found("ocp.csr-pending"), goto: look}
      - {label: &keep {en: Keep watching, zh: 继续等待}, when: has("csr-awaited") && !found("ocp.csr-pending"), goto: watch}
      - {label: {en: 'Leave those pending, and go on', zh: 让这些请求保持待定，继续}, when: '!has("csr-awaited") && !failed', goto: joined}
      - label: {en: I reinstalled a node or its certificate expired, zh: 我重装过节点，或节点的证书已过期}
        when: has("csr-name-taken")
        ask: rejoin
        input: pick-many
        question:
          en: Mark only the nodes that you know to be joining again. One that is Ready has no need to.
          zh: 请只勾选你确定正在重新加入的节点。状态为 Ready 的节点不需要重新加入。
        next: look
      - &correct {label: {en: Correct the list of nodes, zh: 修改节点列表}, goto: other-nodes}
      - summary
      - {do: stop, goto: awaited}
  - probe: csr.watch
    stage: 3
    next:
      - {when: blocked, goto: trouble}
      - {when: has("csr-news"), goto: look}
      - {when: unattended, goto: unfinished}
      - {goto: late}
  - {probe: csr.awaited, next: unfinished}
  - id: late
    menu: [{label: *keep, goto: look}, *correct, summary, {do: stop, goto: unfinished}]
  - {id: other-nodes, ask: nodes, stage: 1, next: look}
  - id: trouble
    stage: 2
    menu:
      - {do: try-again, when: '!found("ocp.node-list-invalid")', goto: look}
      - *correct
      - summary
      - {do: stop, goto: could-not}

  - id: joined
    stage: 3
    end:
      say:
        en: The nodes have their certificates. The second is renewed about monthly and needs approval each time; run this again then.
        zh: 节点都已拿到证书。第二张证书大约每月续期一次，每次都需要批准，届时请再运行本流程。
  - id: unfinished
    end: {say: {en: 'For the requests still to come, run this stage again.', zh: 之后再有请求时，请重新运行此阶段。}}
  - id: could-not
    end: {blocked: true, say: {en: heeler could not go on., zh: heeler 无法继续。}}
