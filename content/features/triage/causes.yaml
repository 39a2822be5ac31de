- id: triage.logs
  severity: info
  title: {en: Where the logs are, zh: 日志在哪里}
  why: {en: Each part keeps a log of its own. heeler has read the recent end of these., zh: 每个组件都有自己的日志。heeler 读取的是下列日志中最近的部分。}
  fix:
    - {en: 'Nothing to fix here. To read them yourself, use the commands below.', zh: 无需处理。如需自己查看，请使用以下命令。}

- id: triage.nothing-read
  severity: fail
  title: {en: 'heeler could read nothing, so nothing is known', zh: heeler 没有读到任何内容，因此无法判断}
  why:
    en: The logs are empty or closed to this user, and no cluster gave its state. That is no sign that all is well.
    zh: 日志为空或当前用户无权读取，也没有从集群获取到状态。这并不表示一切正常。
  fix:
    - {en: 'Run it as root, or with an administrator''s kubeconfig:', zh: 请以 root 身份运行，或使用管理员的 kubeconfig：, run: 'sudo "$(command -v heeler)" run triage'}
  verify: &read {en: heeler says how many lines or nodes it read., zh: heeler 会显示读取了多少行日志或多少个节点。}

- id: triage.nothing-here
  severity: fail
  title: {en: There is nothing to read on this machine, zh: 本机上没有可供分析的内容}
  why:
    en: It runs no Rancher, node or agent, and has no kubeconfig.
    zh: 本机没有运行 Rancher、节点或 agent，也没有 kubeconfig。
  fix:
    - {en: 'Copy heeler to the machine that fails and run it there with sudo, or give it a kubeconfig with --kubeconfig.', zh: 请把 heeler 复制到出问题的机器上用 sudo 运行，或用 --kubeconfig 指定 kubeconfig。}
    - {en: 'If you have the error as text, paste it here:', zh: 如果手头有报错文本，可以在这里粘贴：, run: heeler explain}
  verify: *read

- id: node.kubelet-down
  severity: fail
  symptom-of: [node.service-down, node.swap-on, node.cgroup-unsupported, node.disk-full, node.port-in-use, node.kernel-too-old, node.cpu-level, tls.expired]
  title: {en: The kubelet does not run, zh: kubelet 没有运行}
  why:
    en: Containers that run go on, but none is started or restarted, and the node turns NotReady. A wrong kubelet-arg is a common reason.
    zh: 已在运行的容器不受影响，但不会再启动或重启任何容器，节点也会变为 NotReady。常见原因是 kubelet-arg 写错了。
  fix:
    - {only: [rke2], en: 'Read why it ends:', zh: 查看它退出的原因：, run: sudo tail -n 30 /var/lib/rancher/rke2/agent/logs/kubelet.log}
    - {only: [k3s], en: 'Read why it ends:', zh: 查看它退出的原因：, run: 'sudo journalctl -u {unit} --no-pager -n 50'}
    - &restart {en: 'Fix that, then restart the service. Running pods stay up:', zh: 修复后重启服务，正在运行的 Pod 不受影响：, run: 'sudo systemctl restart {unit}'}
  verify: &again {en: Check again., zh: 重新检查。}

- id: etcd.not-running
  severity: fail
  symptom-of: [node.service-down, node.cgroup-unsupported, node.disk-full, etcd.member-address-changed, etcd.already-bootstrapped, node.port-in-use, node.clock-skew, tls.expired, registry.public-pull, registry.image-missing]
  title: {en: etcd does not run on this server, zh: 本 server 节点上的 etcd 没有运行}
  why:
    en: The API server here has nowhere to read or write. The cluster goes on only if most of the other members are up.
    zh: 本机的 API 服务器因此无法读写数据。只有其余多数成员正常时，集群才能继续工作。
  fix:
    - {only: [rke2], en: 'Read why it ends:', zh: 查看它退出的原因：, run: sudo sh -c 'tail -n 30 /var/log/pods/kube-system_etcd-*/etcd/*.log'}
    - {only: [k3s], en: 'Read why it ends:', zh: 查看它退出的原因：, run: 'sudo journalctl -u {unit} --no-pager -n 50'}
    - {en: 'Do not delete its data: it may be the only copy.', zh: 不要删除它的数据，那可能是唯一的一份。}
    - *restart
  verify: *again

- id: node.api-server-down
  severity: fail
  symptom-of: [node.service-down, node.cgroup-unsupported, etcd.no-quorum, node.disk-full, node.port-in-use, node.clock-skew, tls.expired, registry.public-pull, registry.image-missing]
  title: {en: The API server does not run on this server, zh: 本 server 节点上的 API 服务器没有运行}
  why:
    en: The parts below it answer, so the reason is its own. A wrong kube-apiserver-arg, or a file that one names, is a common one.
    zh: 它依赖的组件都有响应，所以原因在它自身。常见原因是 kube-apiserver-arg 写错了，或其中引用的文件有问题。
  fix:
    - {only: [rke2], en: 'Read why it ends:', zh: 查看它退出的原因：, run: sudo sh -c 'tail -n 30 /var/log/pods/kube-system_kube-apiserver-*/kube-apiserver/*.log'}
    - {only: [k3s], en: 'Read why it ends:', zh: 查看它退出的原因：, run: 'sudo journalctl -u {unit} --no-pager -n 50'}
    - *restart
  verify: *again

- id: cluster.node-not-ready
  severity: fail
  symptom-of: [node.service-down, node.runtime-down, node.kubelet-down, node.disk-full, node.clock-skew, tls.expired, registry.public-pull, registry.untrusted-ca, registry.unauthorized, registry.image-missing, registry.plain-http, node.cpu-level, node.kernel-too-old, ocp.csr-pending]
  title: {en: A node is not Ready, zh: 有节点未就绪}
  why:
    en: Its kubelet has stopped reporting, or reports that it cannot run pods yet. The reason is in that node's own logs.
    zh: 它的 kubelet 已停止上报，或报告暂时无法运行 Pod。原因在该节点自己的日志中。
  fix:
    - {if: on-node, en: 'Read what its kubelet reports:', zh: 查看 kubelet 上报的内容：, run: '{kubectl} describe node {node}'}
    - {unless: on-node, en: 'If {node} is switched on, run this there:', zh: '如果 {node} 处于开机状态，请在它上面执行：', run: sudo heeler run triage}
  verify: {en: 'Every node is listed as Ready:', zh: 所有节点应显示为 Ready：, run: '{kubectl} get nodes'}

- id: cluster.pod-not-ready
  severity: warn
  symptom-of: [cluster.node-not-ready, node.disk-full, registry.public-pull, registry.untrusted-ca, registry.unauthorized, registry.image-missing, registry.plain-http, node.cpu-level,
    helm.tls-secret-missing, dns.unresolved, dns.loopback-resolver, tls.unknown-authority, tls.cacerts-empty, tls.ca-checksum-mismatch, webhook.unreachable]
  title: {en: A pod of the cluster's or Rancher's own is not ready, zh: 集群或 Rancher 自身的 Pod 未就绪}
  why:
    en: That is normal for a few minutes after an install or restart.
    zh: 安装或重启之后的几分钟内属于正常现象。
  fix:
    - {en: 'If it lasts, the events at the end of this say what it waits for:', zh: 如果持续如此，此命令末尾的事件会说明它在等待什么：, run: '{kubectl} describe pod/{pod} -n {namespace}'}
  verify: {en: 'It is Running, with all containers ready:', zh: 它应处于 Running 状态且所有容器就绪：, run: '{kubectl} get pods -n {namespace}'}
