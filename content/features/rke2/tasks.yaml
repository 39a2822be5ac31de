probes:
  rke2.look:
    doing: {en: Looking at this machine, zh: 正在查看本机}
    facts: [found-distribution, found-role, node-live]
  rke2.existing:
    doing: {en: Reading the configuration that is here, zh: 正在读取本机已有的配置}
    facts: [role, distribution-name, found-cni, found-join-address, joins-with-own-key, node-settled, node-managed, config-broken, configured]
  # Saved runs may hold its former message rke2.shared-hidden.
  rke2.join:
    doing: {en: 'Asking {join-address} whether this node may join', zh: '正在向 {join-address} 确认本节点能否加入'}
    facts: [next-join-address, cluster-cidr, service-cidr, cni, taken-names, all-names-known, node-names, wanted-key, cluster-charts]
  rke2.charts:
    doing: {en: Comparing the packaged charts with the cluster's, zh: 正在与集群核对内置 chart}
    facts: [wanted-key]
  rke2.suggest:
    doing: {en: Reading this machine's name and addresses, zh: 正在读取本机的名称和地址}
    facts: [found-name, name-settled, several-addresses]
  rke2.name:
    doing: {en: Checking the name, zh: 正在检查名称}
    facts: [cluster-names, planned-servers, suggested-servers, suggested-count, node-names]
  rke2.plan:
    doing: {en: Checking the plan, zh: 正在检查规划}
    facts: [planned-servers, next-join-address, node-names]
  rke2.sources:
    doing: {en: Looking for downloaded files, zh: 正在查找已下载的文件}
    facts: [found-software, found-artifacts]
  rke2.registry:
    doing: {en: Checking the registry's settings, zh: 正在检查镜像仓库的设置}
    facts: [registry-name]
  rke2.software:
    doing: {en: Checking what is to be installed, zh: 正在检查要安装的软件}
    facts: [known-release, kubernetes-version, connectivity]
  rke2.host:
    doing: {en: Checking this machine, zh: 正在检查本机}
  rke2.written:
    confirms: rke2.existing
    doing: {en: Reading the configuration back, zh: 正在重新读取配置}
    facts: [next-ingress]
  rke2.installed:
    doing: {en: Checking what was installed, zh: 正在检查安装结果}
  rke2.watch:
    doing: {en: Waiting for the node to be Ready, zh: 正在等待节点就绪}
    facts: [node-ready, known-release, kubernetes-version, next-join-address, cluster-names, node-kubeconfig, join-key-file, node-names, nodes-to-come]

fixes:
  rke2.configure:
    doing: {en: Preparing the configuration, zh: 正在生成配置}
  rke2.install:
    doing: {en: Preparing the install, zh: 正在准备安装}
  rke2.start:
    doing: {en: Looking at the service, zh: 正在查看服务状态}
