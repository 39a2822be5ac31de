probes:
  rancher.survey:
    doing: {en: Looking at the cluster, zh: 正在检查集群}
    facts: [installed-version, https-port, found-source, found-chart, found-registry, found-proxy, found-replicas, found-host, found-tls, found-email]
  rancher.inspect:
    doing: {en: Checking the installed Rancher, zh: 正在检查已安装的 Rancher}
    facts: [rancher-url, https-port, server-url-unset, rancher-version, install-option, connectivity, local-cluster, found-source, found-registry, found-proxy, found-replicas, found-host, found-tls, found-email]
  rancher.command:
    doing: {en: Checking the command against the cluster, zh: 正在对照集群检查命令}
    facts: [install-option, connectivity, local-cluster, found-source, found-chart, found-registry, found-proxy, found-replicas, found-host, found-tls, found-email]
  rancher.archive:
    doing: {en: Reading the chart, zh: 正在读取 chart}
    facts: [chart-version, found-images]
  rancher.repository:
    doing: {en: Listing Rancher's versions, zh: 正在获取 Rancher 的版本列表}
    facts: [found-version, chart-version]
  rancher.choice:
    doing: {en: Checking that version, zh: 正在检查所选版本}
    facts: [chart-version]
  rancher.registry:
    doing: {en: Noting the registry's address, zh: 正在记录镜像仓库的地址}
    facts: [rancher-registry]
  rancher.name:
    doing: {en: Checking the answers, zh: 正在核对回答}
    facts: [rancher-url, rancher-version, install-option, connectivity, local-cluster]
  rancher.nearby:
    doing: {en: Looking for a certificate, zh: 正在查找证书}
    facts: [found-certificate]
  rancher.certificate:
    doing: {en: Reading the certificate, zh: 正在读取证书}
    facts: [found-key, found-ca, publicly-trusted]
  rancher.key:
    doing: {en: Comparing the key with the certificate, zh: 正在核对私钥与证书}
  rancher.authority:
    doing: {en: Following the certificate to its CA, zh: 正在核对证书与 CA}
  rancher.agents:
    doing: {en: Looking for clusters that the change would disconnect, zh: 正在查找会因此断开的集群}
  rancher.reconnect:
    doing: {en: Listing the clusters to connect again, zh: 正在列出需要重新接入的集群}
  rancher.helm:
    doing: {en: Looking for Helm, zh: 正在查找 Helm}
    facts: [helm-program]
  rancher.stored:
    doing: {en: Reading the secrets back, zh: 正在回读 Secret}
  rancher.cert-manager:
    doing: {en: Looking at cert-manager, zh: 正在检查 cert-manager}
    facts: [needs-cert-manager, found-cert-manager]
  rancher.cert-manager-ready:
    doing: {en: Waiting for cert-manager, zh: 正在等待 cert-manager 就绪}
  rancher.refusal:
    doing: {en: Reading Helm's error, zh: 正在分析 Helm 的报错}
  rancher.rollout:
    doing: {en: Waiting for Rancher. The first start takes several minutes, zh: 正在等待 Rancher 就绪，首次启动需要几分钟}
  rancher.entrance:
    doing: {en: Looking at the ingress, zh: 正在检查 Ingress}
    facts: [needs-balancer-address, found-balancer]
  rancher.exposure:
    doing: {en: Reading the ingress's setting back, zh: 正在回读 Ingress 的设置}
    facts: [node-addresses, node-http-port, balancer-file, balancer-commands]

fixes:
  rancher.store-secrets:
    doing: {en: Planning the secrets, zh: 正在制定创建 Secret 的计划}
  rancher.install-cert-manager:
    doing: {en: Planning cert-manager's install, zh: 正在制定 cert-manager 的安装计划}
  rancher.install:
    doing: {en: Planning Rancher's install, zh: 正在制定 Rancher 的安装计划}
  rancher.expose:
    doing: {en: Planning the way in to Rancher, zh: 正在制定 Rancher 入口的配置计划}
