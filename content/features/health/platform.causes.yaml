- id: node.runtime-down
  severity: fail
  symptom-of: [node.service-down, node.disk-full]
  title: {en: 'A node''s container runtime does not answer', zh: '节点的容器运行时没有响应'}
  why:
    en: 'The kubelet runs, but can start or stop no container. RKE2 and K3s run containerd inside their own service.'
    zh: 'kubelet 在运行，但无法启动或停止任何容器。RKE2 和 K3s 的 containerd 运行在它们自己的服务中。'
  fix:
    - {unless: on-node, en: 'On {node}, this finds the reason:', zh: '在 {node} 上运行此命令查找原因：', run: sudo heeler run triage}
    - {if: own-runtime, en: 'container-runtime-endpoint names a runtime of your own. Start its service, such as:', zh: container-runtime-endpoint 指定的是你自己的运行时。请启动它的服务，例如：, run: sudo systemctl restart containerd}
    - {if: on-node, unless: own-runtime, only: [rke2, k3s], en: 'Restart the service, which starts containerd again. Running pods stay up:', zh: 重启服务，containerd 会随之重新启动，正在运行的 Pod 不受影响：, run: 'sudo systemctl restart {unit}'}
  verify: &nodes {en: 'Every node is listed as Ready:', zh: '所有节点应显示为 Ready：', run: '{kubectl} get nodes'}

- id: node.out-of-memory
  severity: fail
  title: {en: 'A node is short of memory', zh: '节点内存不足'}
  why:
    en: 'The kubelet evicts pods, and the kernel kills processes, which may be those of the cluster itself.'
    zh: 'kubelet 会驱逐 Pod，内核也会终止进程，其中可能包括集群自身的组件。'
  fix:
    - en: 'Give its pods memory limits, move some away, or add memory:'
      zh: '请为其上的 Pod 设置内存限制、迁走部分 Pod，或增加内存：'
      run: '{kubectl} describe node {node}'
  verify: &again {en: 'Check again.', zh: '重新检查。'}

- id: node.too-many-processes
  severity: fail
  title: {en: 'A node is running out of process ids', zh: '节点的进程号即将耗尽'}
  why:
    en: 'Some program starts processes or threads without end, and the kubelet evicts pods.'
    zh: '有程序在不断创建进程或线程，kubelet 会因此驱逐 Pod。'
  fix:
    - en: 'On {node}, find it:'
      zh: '请在 {node} 上找出它：'
      run: 'ps -eo nlwp,pid,comm --sort=-nlwp | head'
  verify: *again

- id: node.kube-proxy-down
  severity: fail
  symptom-of: [node.service-down]
  title: {en: 'kube-proxy does not run on a node', zh: '节点上没有运行 kube-proxy'}
  why:
    en: 'Its pods cannot reach Services that have changed since, nor after a reboot any, the cluster''s DNS included.'
    zh: '该节点上的 Pod 无法访问此后有变动的 Service；节点重启后则所有 Service（包括集群 DNS）都无法访问。'
  fix:
    - en: 'On {node}, this finds the reason:'
      zh: '在 {node} 上运行此命令查找原因：'
      run: 'sudo heeler run triage'
  verify: *again

- id: node.kubelet-serving-cert-missing
  severity: warn
  title: {en: 'Kubelets wait for their serving certificates', zh: 'kubelet 在等待其服务端证书'}
  why:
    en: 'With serverTLSBootstrap, somebody must approve each request. Until then logs, exec and metrics fail for that node.'
    zh: '启用 serverTLSBootstrap 后，每个请求都需要批准。批准之前，该节点的日志、exec 和指标都无法使用。'
  fix:
    - en: 'Check that each is from a node of yours, and approve it:'
      zh: '请确认每个请求都来自你的节点，然后批准：'
      run: '{kubectl} get csr; {kubectl} certificate approve {request}'
  verify: *again

- id: net.cni-not-ready
  severity: fail
  symptom-of: [node.service-down, node.disk-full, registry.public-pull, registry.untrusted-ca, registry.unauthorized, registry.image-missing, registry.plain-http, node.cpu-level, node.kernel-too-old]
  title: {en: 'A node has no working network plugin', zh: '节点上没有可用的网络插件'}
  why:
    en: 'No pod gets an address there, but those on the host''s network. The plugin''s own pod puts its files in place.'
    zh: '除使用主机网络的 Pod 外，该节点上的 Pod 都无法获得地址。插件文件由插件自己的 Pod 安装。'
  fix:
    - en: 'See that the plugin''s pod runs on that node. With cni set to none, install one:'
      zh: '请确认插件的 Pod 在该节点上运行。如果 cni 设为 none，请自行安装插件：'
      run: '{kubectl} get pods -A -o wide --field-selector=spec.nodeName={node}'
  verify: *nodes

- id: net.pod-addresses-exhausted
  severity: fail
  title: {en: 'A node''s pod range has no free address', zh: '节点的 Pod 网段已没有空闲地址'}
  why:
    en: 'The node has too many pods, or addresses of pods that have gone were never released.'
    zh: '该节点上的 Pod 过多，或已删除 Pod 的地址一直没有释放。'
  fix:
    - en: 'On {node}, compare the addresses that are held with its pods. If there are far more, drain it, delete those files, and reboot it:'
      zh: '请在 {node} 上对比已占用的地址数和 Pod 数。如果前者多得多，请排空节点、删除这些文件并重启：'
      run: 'sudo ls /var/lib/cni/networks/*'
  verify: *again

- id: net.cni-token-expired
  severity: fail
  title: {en: 'The API server no longer accepts the network plugin''s token', zh: 'API server 不再接受网络插件的令牌'}
  why:
    en: 'The plugin keeps a token in a file on the node. Some Calico releases do not renew it, and a clock that jumped has the same effect.'
    zh: '插件把令牌保存在节点上的文件中。某些 Calico 版本不会续期该令牌，时钟跳变也会造成同样的问题。'
  fix:
    - en: 'Delete the canal or calico-node pod on that node; its successor writes a new token:'
      zh: '请删除该节点上的 canal 或 calico-node Pod，新 Pod 会写入新的令牌：'
      run: '{kubectl} get pods -A -o wide --field-selector=spec.nodeName={node}'
  verify: *again

- id: cluster.scheduler-down
  severity: fail
  symptom-of: [node.service-down]
  title: {en: 'No scheduler is running', zh: '没有调度器在运行'}
  why:
    en: 'New pods stay Pending, without any event.'
    zh: '新的 Pod 会一直处于 Pending 状态，且没有任何事件。'
  fix:
    - en: 'On each server, this finds the reason:'
      zh: '在每台 server 上运行此命令查找原因：'
      run: 'sudo heeler run triage'
  verify: *again

- id: cluster.controller-manager-down
  severity: fail
  symptom-of: [node.service-down]
  title: {en: 'No controller manager is running', zh: '没有 controller manager 在运行'}
  why:
    en: 'Workloads make no pods, Services keep old addresses, and a dead node stays Ready.'
    zh: '工作负载不会创建 Pod，Service 的地址不会更新，故障节点也会一直显示为 Ready。'
  fix:
    - en: 'On each server, this finds the reason:'
      zh: '在每台 server 上运行此命令查找原因：'
      run: 'sudo heeler run triage'
  verify: *again

- id: cluster.api-not-ready
  severity: fail
  title: {en: 'The API server''s own checks fail', zh: 'API server 的自检未通过'}
  why:
    en: 'It still answers some requests. Most often it cannot reach etcd.'
    zh: '它仍能响应部分请求。最常见的原因是无法访问 etcd。'
  fix:
    - en: 'On each server, this finds the reason:'
      zh: '在每台 server 上运行此命令查找原因：'
      run: 'sudo heeler run triage'
  verify: *again

- id: cluster.dns-down
  severity: fail
  title: {en: 'The cluster''s DNS has no ready pod', zh: '集群 DNS 没有就绪的 Pod'}
  why:
    en: 'No pod can look up a Service or an outside name.'
    zh: '所有 Pod 都无法解析 Service 或外部域名。'
  fix:
    - en: 'Bring its pods back:'
      zh: '请恢复它的 Pod：'
      run: '{kubectl} get pods -n kube-system -l k8s-app=kube-dns -o wide'
  verify: *again

- id: cluster.apiservice-unavailable
  severity: fail
  title: {en: 'An aggregated API does not answer', zh: '聚合 API 没有响应'}
  why:
    en: 'kubectl and Helm complain on each call, autoscalers lose their metrics, and no namespace can be deleted.'
    zh: 'kubectl 和 Helm 每次调用都会报错，自动扩缩容拿不到指标，命名空间也无法删除。'
  fix:
    - en: 'If you still use it, repair the pods behind its Service:'
      zh: '如果仍在使用，请修复其 Service 背后的 Pod：'
      run: '{kubectl} get pods,endpoints -n {service-namespace}'
    - en: 'If it was uninstalled, delete what it left:'
      zh: '如果已经卸载，请删除它的残留：'
      run: '{kubectl} delete {object}'
  verify: *again

- id: rancher.cluster-not-ready
  severity: fail
  title: {en: 'Rancher reports a cluster as not ready', zh: 'Rancher 报告某个集群未就绪'}
  why:
    en: 'Its agent is not connected, or it is still being provisioned or updated. Its workloads may well be running.'
    zh: '该集群的 agent 未连接，或仍在创建、更新中。其上的工作负载可能仍在正常运行。'
  fix:
    - en: 'On one of its servers, this finds the reason:'
      zh: '在该集群的某台 server 上运行此命令查找原因：'
      run: 'sudo heeler run triage'
  verify: *again

- id: rancher.machine-not-ready
  severity: warn
  title: {en: 'A machine that Rancher provisions is stuck', zh: 'Rancher 正在配置的机器卡住了'}
  why:
    en: 'The message says what Rancher waits for. Other machines of its cluster may wait for this one.'
    zh: '消息中说明了 Rancher 在等待什么。同一集群的其他机器可能都在等它。'
  fix:
    - en: 'On that machine, this finds the reason:'
      zh: '在该机器上运行此命令查找原因：'
      run: 'sudo heeler run triage'
  verify: *again

- id: fleet.git-auth-failed
  severity: fail
  title: {en: 'The Git server refuses Fleet''s credentials', zh: 'Git 服务器拒绝了 Fleet 的凭据'}
  why:
    en: 'No new commit is deployed. The token may have expired, or the repository is private and no Secret is named.'
    zh: '新的提交不会被部署。可能是令牌已过期，或仓库是私有的但没有指定 Secret。'
  fix:
    - en: 'Put a valid login or SSH key into the Secret that clientSecretName names, in the GitRepo''s namespace:'
      zh: '请在 GitRepo 所在命名空间中，把有效的账号或 SSH 密钥写入 clientSecretName 指定的 Secret：'
      run: '{kubectl} describe {object} -n {namespace}'
  verify: *again

- id: fleet.not-ready
  severity: warn
  title: {en: 'Fleet has not deployed a repository', zh: 'Fleet 未能完成某个仓库的部署'}
  why:
    en: 'The message names the first bundle and cluster that differ from Git.'
    zh: '消息中列出了第一个与 Git 不一致的 bundle 和集群。'
  fix:
    - en: 'This has the state of each:'
      zh: '此命令可查看各自的状态：'
      run: '{kubectl} describe {object} -n {namespace}'
  verify: *again

- id: ocp.machine-config-mismatch
  severity: fail
  title: {en: 'Nodes refer to a rendered MachineConfig that does not exist', zh: '节点引用的 MachineConfig 渲染结果不存在'}
  why:
    en: 'The nodes booted with another configuration than the cluster rendered, as when a manifest or the proxy was changed during the install.'
    zh: '节点启动时所用的配置与集群渲染出的不同，例如安装过程中修改过清单或代理设置。'
  fix:
    - en: 'This has the message for each node:'
      zh: '此命令可查看每个节点的报错：'
      run: '{kubectl} describe {object}'
    - en: 'Compare the node''s /etc/mcs-machine-config-content.json with the pool''s rendered MachineConfig, and undo what differs.'
      zh: '请对比节点上的 /etc/mcs-machine-config-content.json 与该池渲染出的 MachineConfig，并撤销造成差异的修改。'
  verify: *again

- id: ocp.os-update-failed
  severity: fail
  title: {en: 'A node did not reach the release''s operating system', zh: '节点未能更新到该版本的操作系统'}
  why:
    en: 'It could not pull or apply the OS image, so its pool''s update has stopped.'
    zh: '它无法拉取或应用操作系统镜像，所在池的更新因此停止。'
  fix:
    - en: 'This has the message for each node:'
      zh: '此命令可查看每个节点的报错：'
      run: '{kubectl} describe {object}'
  verify: *again

- id: ocp.pool-degraded
  severity: fail
  title: {en: 'A machine config pool is degraded', zh: 'MachineConfigPool 处于降级状态'}
  why:
    en: 'Its nodes get no further configuration or upgrade until that is fixed.'
    zh: '问题解决之前，其中的节点不会再收到新的配置或升级。'
  fix:
    - en: 'This has the message for each node:'
      zh: '此命令可查看每个节点的报错：'
      run: '{kubectl} describe {object}'
  verify: *again
