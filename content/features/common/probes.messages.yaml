outside-text: {en: '{text}', zh: '{text}'}

survey.system: {en: '{os}, {architecture}', zh: '{os}，{architecture}'}
survey.no-role: {en: 'No Rancher, RKE2, K3s or OpenShift is installed here', zh: 本机未安装 Rancher、RKE2、K3s 或 OpenShift}
survey.never-ran: {en: RKE2 is installed here but has never come up, zh: 本机已安装 RKE2，但从未成功启动}
survey.hidden: {en: '{path} cannot be read; with sudo heeler sees more', zh: '无法读取 {path}；用 sudo 运行可以看到更多'}
survey.role-rke2-server: {en: This machine is an RKE2 server, zh: 本机是 RKE2 server 节点}
survey.role-rke2-agent: {en: This machine is an RKE2 agent, zh: 本机是 RKE2 agent 节点}
survey.role-k3s-server: {en: This machine is a K3s server, zh: 本机是 K3s server 节点}
survey.role-k3s-agent: {en: This machine is a K3s agent, zh: 本机是 K3s agent 节点}
survey.role-rke1-node: {en: This machine is an RKE1 node, zh: 本机是 RKE1 节点}
survey.role-rancher-docker: {en: Rancher is installed here in Docker, zh: 本机以 Docker 方式安装了 Rancher}
survey.role-system-agent: {en: Rancher's system-agent is installed here, zh: 本机安装了 Rancher 的 system-agent}
survey.role-openshift-node: {en: This machine is an OpenShift node, zh: 本机是 OpenShift 节点}

cluster.kubeconfig-found: {en: 'Kubeconfig: {path} ({count} {count|context|contexts})', zh: 'kubeconfig：{path}（{count} 个上下文）'}
cluster.no-such-file: {en: no such file, zh: 文件不存在}
cluster.no-contexts: {en: has no context, zh: 其中没有上下文}
cluster.reached: {en: 'Cluster reached ({version})', zh: '已连接集群（{version}）'}
cluster.refused: {en: Nothing listens on that port., zh: 该端口上没有服务在监听。}
cluster.silent: {en: 'No reply came: the machine is off, or a firewall is in between.', zh: 没有任何回应：机器已关机，或者中间有防火墙。}
cluster.name-unresolved: {en: The server's name does not resolve on this machine., zh: 本机无法解析该服务器的域名。}
cluster.certificate-dates:
  en: It has expired or is not valid yet. Check this machine's clock; restarting RKE2 or K3s renews an expired one.
  zh: 证书已过期或尚未生效。请检查本机时间；重启 RKE2 或 K3s 会续期已过期的证书。
cluster.certificate-name:
  en: It does not cover the address used. Use one that it lists, or add this one to tls-san on the servers.
  zh: 证书不包含所使用的地址。请改用证书中列出的地址，或在 server 节点的 tls-san 中加入该地址。
cluster.right-missing: {en: 'may not {verb}', zh: '没有 {verb} 权限'}

file.absent: {en: there is no such file, zh: 文件不存在}
file.forbidden: {en: this user may not read it, zh: 当前用户无权读取}
file.not-a-file: {en: 'it is a folder or a device, not a file', zh: 这是目录或设备，不是文件}
file.not-collected: {en: it was not collected, zh: 未收集该文件}
file.unchecked: {en: 'Could not check: {error}', zh: '无法检查：{error}'}
file.not-text: {en: it is not a text file, zh: 不是文本文件}
file.too-large: {en: 'it is larger than {limit} MB', zh: '文件超过 {limit} MB'}
