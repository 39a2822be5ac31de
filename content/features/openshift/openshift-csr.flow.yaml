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
  - id: locate
    stage: 1
    probe: ocp.locate
    next:
      - {when: 'has("ocp-usual-plan-there") && !has("plan") && !has("kubeconfig") && !has("context") && !has("nodes") && !unattended', goto: whose}
      - {goto: plan}
  - id: whose
    stage: 1
    menu:
      question: {en: 'Which cluster?', zh: 要处理哪个集群？}
      choices:
        - {label: {en: 'The one planned in {ocp-usual-plan}', zh: '{ocp-usual-plan} 中规划的集群'}, goto: usual-plan}
        - {label: {en: The one in my kubeconfig, zh: 我的 kubeconfig 所指的集群}, goto: plan, unattended: true}
  - {id: usual-plan, stage: 1, call: openshift-stage, with: {plan: '{ocp-usual-plan}'}, next: [{goto: cluster}]}
  - id: plan
    stage: 1
    probe: ocp.stage
    next:
      - {when: blocked, goto: could-not}
      - {goto: cluster}
  - id: cluster
    stage: 1
    call: cluster
    next:
      - {when: has("planned-nodes"), goto: look}
      - {goto: nodes}
  - id: nodes
    stage: 1
    ask:
      key: nodes
      input: line
      question: &which
        en: 'Which nodes may join? Such as worker-0=192.0.2.21,worker-1=192.0.2.22'
        zh: '允许哪些节点加入？例如 worker-0=192.0.2.21,worker-1=192.0.2.22'
    next: [{goto: look}]
  - id: look
    stage: 2
    probe: csr.look
    next:
      - {when: blocked, goto: trouble}
      - {when: found("ocp.csr-pending"), goto: approve}
      - {when: found("ocp.csr-refused") && !unattended, goto: decide}
      - {when: has("csr-awaited") && !dryrun, goto: watch}
      - {when: has("csr-awaited"), goto: awaited}
      - {goto: joined}
  - id: approve
    stage: 2
    fix: csr.approve
    next:
      - {when: succeeded, goto: look}
      - {when: unattended, goto: unfinished}
      - {goto: decide}
  - id: watch
    stage: 3
    probe: csr.watch
    next:
      - {when: blocked, goto: trouble}
      - {when: has("csr-news"), goto: look}
      - {when: unattended, goto: unfinished}
      - {goto: late}
  - id: decide
    stage: 2
    menu:
      choices:
        - {label: {en: Show the requests to approve, zh: 查看待批准的请求}, when: found("ocp.csr-pending"), goto: look}
        - {label: &keep {en: Keep watching, zh: 继续等待}, when: 'has("csr-awaited") && !found("ocp.csr-pending")', goto: watch}
        - {label: {en: 'Leave those pending, and go on', zh: 让这些请求保持待定，继续}, when: '!has("csr-awaited") && !failed', goto: joined}
        - {label: {en: I reinstalled a node or its certificate expired, zh: 我重装过节点，或节点的证书已过期}, when: has("csr-name-taken"), goto: rejoin}
        - &correct {label: {en: Correct the list of nodes, zh: 修改节点列表}, goto: other-nodes}
        - &summary {label: {en: Write a summary for a forum, zh: 生成论坛求助摘要}, do: summary}
        - {label: &stop {en: Stop here, zh: 到此为止}, goto: awaited, unattended: true}
  - {id: awaited, stage: 3, probe: csr.awaited, next: [{goto: unfinished}]}
  - id: late
    stage: 3
    menu:
      choices:
        - {label: *keep, goto: look}
        - *correct
        - *summary
        - {label: *stop, goto: unfinished, unattended: true}
  - id: rejoin
    stage: 2
    ask:
      key: rejoin
      input: pick-many
      always: true
      question:
        en: Mark only the nodes that you know to be joining again. One that is Ready has no need to.
        zh: 请只勾选你确定正在重新加入的节点。状态为 Ready 的节点不需要重新加入。
    next: [{goto: look}]
  - id: other-nodes
    stage: 1
    ask: {key: nodes, input: line, always: true, question: *which}
    next: [{goto: look}]
  - id: trouble
    stage: 2
    menu:
      choices:
        - {label: {en: Try again, zh: 重试}, when: '!found("ocp.node-list-invalid")', goto: look}
        - *correct
        - *summary
        - {label: {en: Stop here, zh: 到此为止}, goto: could-not, unattended: true}
  - id: joined
    stage: 3
    end:
      say:
        en: The nodes have their certificates. The second is renewed about monthly and needs approval each time; run this again then.
        zh: 节点都已拿到证书。第二张证书大约每月续期一次，每次都需要批准，届时请再运行本流程。
  - id: unfinished
    stage: 3
    end:
      say: {en: 'For the requests still to come, run this stage again.', zh: 之后再有请求时，请重新运行此阶段。}
  - id: could-not
    stage: 3
    end:
      blocked: true
      say: {en: heeler could not go on., zh: heeler 无法继续。}
