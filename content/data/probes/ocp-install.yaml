csr.look:
  doing: {en: Reading the certificate requests, zh: 正在读取证书请求}
  facts: [csr-state, csr-awaited, csr-name-taken]
csr.awaited:
  doing: {en: Reading the certificate requests, zh: 正在读取证书请求}
csr.watch:
  doing: {en: 'Waiting for the nodes'' next requests, for up to {wait}', zh: '正在等待节点的下一批请求，最多等 {wait}'}
  facts: [csr-news]

ocp.stage:
  doing: {en: Reading the plan, zh: 正在读取规划文件}
  facts: [distribution, openshift-version, cluster-domain, install-folder, planned-nodes, usual-export, machine-range, bootstrap-address, kubeconfig]

ignition.examine:
  doing: {en: Reading the Ignition files, zh: 正在读取 Ignition 文件}
  facts: [ignition-to-make, installer-found, cluster-running]
ignition.served:
  doing: {en: Fetching each file as a booting machine would, zh: 正在像启动中的机器那样获取各个文件}
media.suggest:
  doing: {en: Looking for the CoreOS ISO, zh: 正在查找 CoreOS 的 ISO}
  facts: [found-iso]
media.examine:
  doing: {en: Checking the CoreOS downloads, zh: 正在检查已下载的 CoreOS 文件}
  facts: [iso-tool-missing]
media.verify:
  doing: {en: Reading back what each machine will boot, zh: 正在回读每台机器的启动介质}
  facts: [media-read-back]

bootstrap.watch:
  doing: {en: Watching. Leaving heeler does not stop the install, zh: 正在观察。退出 heeler 不会中断安装}
  facts: [bootstrap-complete]
bootstrap.masters:
  doing: {en: Reading the plan, zh: 正在读取规划文件}
bootstrap.balancer:
  doing: {en: Looking at the balancer, zh: 正在查看负载均衡器}
  facts: [bootstrap-removable]
bootstrap.etcd:
  doing: {en: Checking etcd on each master, zh: 正在检查各 master 上的 etcd}

finish.operators:
  doing: {en: Reading the cluster operators, zh: 正在读取集群 operator 的状态}
  facts: [operators-unsettled]
finish.watch:
  doing: {en: 'Waiting for the operators, usually 15 to 40 minutes', zh: 正在等待各 operator 就绪，通常需要 15 到 40 分钟}
finish.storage:
  doing: {en: Checking the image registry, zh: 正在检查内部镜像仓库}
  facts: [storage-wanted, present-storage]
finish.nfs:
  doing: {en: Contacting the NFS server, zh: 正在连接 NFS 服务器}
finish.await-claim:
  doing: {en: 'Waiting for the claim to be bound, for up to 2 minutes', zh: 正在等待 PVC 完成绑定，最多 2 分钟}
  confirms: finish.storage
finish.login:
  doing: {en: Checking who can log in, zh: 正在检查哪些用户可以登录}
  facts: [first-admin, admin-ready]
finish.password:
  doing: {en: Checking the password, zh: 正在检查密码}
finish.exposure:
  doing: {en: Checking whether bootstrap.ign is still served, zh: 正在检查 bootstrap.ign 是否仍可下载}
  facts: [bootstrap-ign-here]
finish.review:
  doing: {en: Checking everything once more, zh: 正在做最后一遍检查}
  facts: [operators-unsettled, storage-wanted, present-storage, first-admin, admin-ready, bootstrap-ign-here]
