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
