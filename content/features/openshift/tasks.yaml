probes:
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
  ocp.mirror.settle:
    doing: {en: Reading the plan, zh: 正在读取规划文件}
    facts: [mirror-state]
  ocp.mirror.check:
    doing: {en: Reaching the mirror, zh: 正在连接镜像仓库}
    facts: [mirror-state, distribution, openshift-version, mirror-registry, mirror-ca-file, mirror-secret, mirror-secret-key,
      mirror-direct, mirror-download, mirror-upload, mirror-extract, other-host]
  ocp.locate:
    doing: {en: Looking for a plan, zh: 正在查找规划文件}
    facts: [ocp-usual-plan, ocp-usual-plan-there]
  ocp.progress:
    doing: {en: Seeing how far the install has come, zh: 正在查看安装进度}
    facts: [ocp-next-stage, ocp-plan-usable, distribution, openshift-version, node-names, ocp-logins, ocp-cni, ocp-pods, ocp-services, ocp-mirror]
  ocp.suggest:
    doing: {en: Looking at this machine's network, zh: 正在查看本机的网络}
    facts: [ocp-plan-there, ocp-found-address, ocp-found-network, ocp-found-gateway, ocp-found-domain, ocp-found-version, ocp-found-key, ocp-found-secret]
  ocp.draft:
    doing: {en: Checking the answers, zh: 正在检查你的回答}
  ocp.review:
    doing: {en: Checking the plan, zh: 正在检查规划}
    facts: [ocp-plan-clean, distribution, openshift-version, node-names, ocp-logins, ocp-cni, ocp-pods, ocp-services, ocp-mirror]
  ocp.dns:
    doing: {en: Asking for each record, zh: 正在逐条查询 DNS 记录}
    facts: [distribution, openshift-version]
  ocp.helper-look:
    doing: {en: Reading the plan, zh: 正在读取规划}
    facts: [ocp-helper, ocp-helper-folder, ocp-helper-here, ocp-site-dns, ocp-found-dns-server]
  ocp.helper-verify:
    doing: {en: 'Trying DNS, the balancer and the file server', zh: 正在测试 DNS、负载均衡和文件服务器}
    facts: [ocp-helper-done, ocp-helper-clean]
  ocp.config:
    doing: {en: Looking at install-config.yaml and the installer's folder, zh: 正在检查 install-config.yaml 和安装目录}
    facts: [distribution, openshift-version, ocp-config-phase, ocp-config-source, ocp-consumed-wrong, ocp-config-clean, ocp-config-as-planned]

fixes:
  csr.approve:
    doing: {en: Checking each request again, zh: 正在重新核对每个请求}
  ignition.make:
    doing: &planning {en: Making the plan, zh: 正在制定计划}
  ignition.publish:
    doing: {en: Asking the file server what it has, zh: 正在查看文件服务器上现有的文件}
  ignition.withdraw: {doing: *planning}
  media.write: {doing: *planning}
  bootstrap.retire: {doing: *planning}
  finish.registry: {doing: *planning}
  finish.switch-on: {doing: *planning}
  finish.admin: {doing: *planning}
  ocp.mirror.add-login:
    doing: {en: Reading the pull secret, zh: 正在读取 pull secret}
  ocp.write-plan:
    doing: {en: Drawing up the plan file, zh: 正在生成规划文件}
  ocp.write-helper:
    doing: {en: Drawing up the helper's files, zh: 正在生成辅助主机的配置文件}
  ocp.start-helper:
    doing: {en: Seeing which services need a change, zh: 正在查看哪些服务需要更改}
  ocp.write-config:
    doing: {en: Drawing up install-config.yaml, zh: 正在生成 install-config.yaml}
  ocp.set-aside:
    doing: {en: Looking at the installer's folder, zh: 正在查看安装目录}
  ocp.make-manifests:
    doing: {en: Looking for openshift-install, zh: 正在查找 openshift-install}
  ocp.set-schedulable:
    doing: {en: Reading the scheduler's manifest, zh: 正在读取调度器清单}
  ocp.plan-ca:
    doing: {en: Reading the plan, zh: 正在读取规划文件}
