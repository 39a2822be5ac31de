rancher.not-installed-yet: {en: 'No Rancher here, and nothing left of an earlier one', zh: 集群中没有 Rancher，也没有以前安装的残留}
rancher.installed: {en: 'Rancher {version} is installed', zh: '已安装 Rancher {version}'}
rancher.no-workers: {en: 'The cluster has no node, or each has a taint.', zh: 集群中没有节点，或每个节点都有污点。}
rancher.little-memory: {en: No node has 4 GB of memory. Rancher may be killed as it starts, zh: 所有节点的内存都不足 4 GB，Rancher 启动时可能被终止}
rancher.release-astray: {en: 'a Helm release of Rancher, outside cattle-system', zh: 装在 cattle-system 之外的 Rancher release}
rancher.no-route: {en: 'Rancher has no Ingress, so its name and certificate were not checked', zh: Rancher 没有 Ingress，因此未检查其域名和证书}
rancher.helm-found: {en: 'Helm {version}', zh: 'Helm {version}'}

rancher.other-chart: {en: 'the chart of {name}', zh: '这是 {name} 的 chart'}
rancher.version-fits: {en: 'Rancher {version} runs on Kubernetes {kubernetes}', zh: 'Rancher {version} 支持 Kubernetes {kubernetes}'}
rancher.version-too-old:
  en: 'Rancher {version} runs on Kubernetes up to {newest}, and this is {kubernetes}.'
  zh: 'Rancher {version} 最高支持 Kubernetes {newest}，而当前是 {kubernetes}。'
rancher.limit-unknown: {en: 'heeler does not know which Kubernetes Rancher {version} allows', zh: 'heeler 不知道 Rancher {version} 支持哪些 Kubernetes 版本'}
rancher.limit-left-to-helm: {en: 'The chart asks for Kubernetes {limit}, which is left for Helm to check', zh: 'chart 要求 Kubernetes {limit}，将由 Helm 检查'}
rancher.versions: {en: '{installed} is installed, and this chart is {chosen}.', zh: '已安装的是 {installed}，而该 chart 是 {chosen}。'}

rancher.registry-changed: {en: 'Rancher will take its images from {registry}', zh: 'Rancher 将从 {registry} 拉取镜像'}

rancher.values-agree: {en: The values agree with each other, zh: 各配置值之间没有矛盾}
rancher.value-host: {en: 'must be a DNS name alone, not an address or URL', zh: 必须是单纯的域名，不能是 IP 地址或 URL}
rancher.value-scheme: {en: 'must not start with https:// or http://', zh: 不能以 https:// 或 http:// 开头}
rancher.value-strict:
  en: 'agents in strict mode need a CA: set it to true, or for a public certificate set agentTLSMode=system-store'
  zh: strict 模式下 agent 必须有 CA：请设为 true；如果是公共证书，请设置 agentTLSMode=system-store
rancher.value-image:
  en: 'not set, so Rancher''s own image comes from Docker Hub; offline it must be {registry}/rancher/rancher'
  zh: '未设置，Rancher 自身的镜像仍会从 Docker Hub 拉取；离线时应为 {registry}/rancher/rancher'
rancher.value-bundled: {en: 'offline it must be true, or Rancher fetches its charts from the internet', zh: 离线时必须为 true，否则 Rancher 会从互联网获取 chart}
rancher.value-timeouts:
  en: 'must be true (from Rancher 2.14 it is not by default), or ingress-nginx ends a quiet shell or log stream after 60 s'
  zh: 应设为 true（Rancher 2.14 起默认不是），否则没有输出的终端或日志连接会在 60 秒后被 ingress-nginx 断开
rancher.value-pins-url: {en: 'sets server-url back at every start. Take it out with "helm upgrade" first', zh: 每次启动都会把 server-url 改回去，请先用“helm upgrade”去掉它}
rancher.value-one-of: {en: 'must be {choices}', zh: '必须是 {choices}'}
rancher.value-spelling: {en: 'is ignored: the chart spells it {key}', zh: '不会生效：正确的写法是 {key}'}
rancher.value-dotted:
  en: 'is ignored: in a values file, each part of the name needs a line of its own, indented further than the one before'
  zh: 不会生效：在 values 文件中，名称的每一段都要单独一行，并逐级缩进
rancher.value-missing: {en: is needed, zh: 必须填写}
rancher.value-unused: {en: 'has no effect with tls=external: the certificate belongs on the balancer', zh: tls=external 时不起作用：证书应放在负载均衡器上}
rancher.value-public-only: {en: 'must be true if the certificate is from your company''s CA', zh: 如果证书由公司自己的 CA 签发，必须为 true}

rancher.pem-damaged: {en: a certificate in it is cut off or damaged, zh: 其中有证书不完整或已损坏}
rancher.pem-request: {en: 'a request for a certificate, not the certificate', zh: 这是证书申请，不是证书}
rancher.pem-key: {en: 'a private key, not a certificate', zh: 这是私钥，不是证书}
rancher.pem-no-certificate: {en: holds no certificate, zh: 其中没有证书}
rancher.pem-ca: {en: 'holds the CA {name}, not the server''s certificate', zh: '其中是 CA {name}，不是服务器证书'}
rancher.pem-no-key: {en: holds no private key, zh: 其中没有私钥}
rancher.pem-encrypted: {en: the key has a password, zh: 私钥带有口令}
rancher.certificate-fits: {en: 'The certificate is for {host}, and valid until {until}', zh: '证书适用于 {host}，有效期至 {until}'}
rancher.chain-reordered: {en: Its chain is in the wrong order. Use the fullchain.crt that heeler writes, zh: 证书链顺序不对，请使用 heeler 生成的 fullchain.crt}
rancher.key-fits: {en: 'Its key is {path}', zh: '配对的私钥是 {path}'}
rancher.key-not-given: {en: 'The key stays on the balancer, and was not compared', zh: 私钥留在负载均衡器上，未做核对}
rancher.key-needed: {en: 'The ingress needs it, and none was given (tls-key).', zh: Ingress 需要私钥，但没有提供（tls-key）。}
rancher.public-ca: {en: 'It is from the public CA {ca}, which agents trust already', zh: '证书来自公共 CA {ca}，agent 本来就信任它'}
rancher.private-ca: {en: 'It leads to the root CA {ca} in {path}', zh: '证书可追溯到 {path} 中的根 CA {ca}'}
rancher.ca-same-name: {en: 'The CA has the right name, but does not vouch for it: {error}', zh: 'CA 的名称一致，但无法验证该证书：{error}'}
rancher.ca-not-root: {en: 'This is an intermediate CA. Add the one above it, {issuer}.', zh: '这是中间 CA，请再加上它的上级 {issuer}。'}
rancher.ca-needed: {en: 'The certificate of {issuer} is needed.', zh: '需要 {issuer} 的证书。'}
rancher.issuer-absent:
  en: '{issuer} looks like an intermediate CA, and is neither with the certificate nor with the CA. If it is a root, give it as the CA.'
  zh: '{issuer} 看起来是中间 CA，但证书文件和 CA 文件中都没有它。如果它其实是根 CA，请把它作为 CA 提供。'
rancher.secret-absent: {en: not in cattle-system, zh: cattle-system 中不存在}
rancher.entry-absent: {en: 'has no entry named {key}', zh: '其中没有名为 {key} 的条目'}
rancher.ca-stored: {en: 'The secret tls-ca holds {ca}', zh: 'Secret tls-ca 中是 {ca}'}
rancher.certificate-stored: {en: 'The secret {name} fits the name, its key and the CA', zh: 'Secret {name} 与域名、私钥和 CA 均匹配'}
rancher.ca-changes: {en: the one that agents trust is replaced, zh: agent 所信任的 CA 将被更换}
rancher.ca-is-replaced: {en: The CA that agents trust would be replaced., zh: agent 所信任的 CA 将被更换。}
rancher.address-changes: {en: 'Rancher would move to {url}. Rancher does not support a change of its address.', zh: 'Rancher 的地址将变为 {url}。Rancher 官方不支持更改地址。'}
rancher.server-url-left-behind:
  en: 'That was Rancher''s name before {host}, and no Ingress serves it now. Once it is changed, each registered cluster needs a fresh registration command.'
  zh: '这是 Rancher 改为 {host} 之前的域名，现在已没有 Ingress 提供它。修改之后，每个已注册的集群都需要用新的注册命令重新接入。'

rancher.cert-manager-absent: {en: 'cert-manager, the program that makes and renews the certificate, is not installed yet', zh: 尚未安装 cert-manager（负责签发和续期证书的程序）}
rancher.cert-manager-old: {en: It is older than 1.0. Upgrade it first., zh: 它的版本低于 1.0，请先升级。}
rancher.board: {en: '{name}: {ready} of {wanted} pods ready', zh: '{name}：{wanted} 个 Pod 中已有 {ready} 个就绪'}
rancher.board-state: {en: State, zh: 状态}
rancher.board-restarts: {en: Restarts, zh: 重启次数}
rancher.rolled-out: {en: '{name} is running', zh: '{name} 已在运行'}

rancher.ingress-forwards: {en: The ingress is set to keep the balancer's X-Forwarded headers, zh: Ingress 已设置为保留负载均衡器的 X-Forwarded 请求头}
rancher.ingress-trusts: {en: 'It trusts only {senders}', zh: '它只信任 {senders}'}
rancher.not-a-balancer: {en: 'Give the IP addresses or ranges of your load balancers, such as 192.0.2.10 or 192.0.2.0/28.', zh: 请填写负载均衡器的 IP 地址或网段，如 192.0.2.10 或 192.0.2.0/28。}
rancher.ingress-blind:
  en: Traefik trusts the load balancer's address, but may never see it, as its externalTrafficPolicy is not Local
  zh: Traefik 信任负载均衡器的地址，但其 externalTrafficPolicy 不是 Local，可能看不到该地址
rancher.nginx-values: {en: 'Values for ingress-nginx''s chart. Replace 192.0.2.10, and keep any snippets that you have', zh: ingress-nginx 的 chart 配置。请替换 192.0.2.10，并保留你已有的 snippet}
rancher.ingress-overwrites: {en: is set to overwrite the balancer's headers, zh: 当前会覆盖负载均衡器的请求头}
rancher.ingress-unknown:
  en: The ingress did not come with RKE2 or K3s. Set it yourself to keep the X-Forwarded headers of the load balancer, and of no other sender
  zh: 该 Ingress 不是 RKE2 或 K3s 自带的，请自行设置它只保留来自负载均衡器的 X-Forwarded 请求头

rancher.plan-certificates: {en: 'Write the certificates in their right order, without the key', zh: 按正确顺序写出证书（不含私钥）}
rancher.plan-namespace: {en: Create Rancher's namespace, zh: 创建 Rancher 的命名空间}
rancher.plan-secrets: {en: Store the certificates in the cluster, zh: 把证书存入集群}
rancher.plan-restart: {en: 'Restart Rancher, so that it reads the new CA', zh: 重启 Rancher，使其读取新的 CA}
rancher.plan-values: {en: Write the settings for Helm, zh: 写出 Helm 的配置文件}
rancher.plan-install: {en: 'Install {name} {version} with Helm', zh: '用 Helm 安装 {name} {version}'}
rancher.plan-change: {en: Apply them with Helm. Rancher restarts; "helm rollback" undoes it, zh: 用 Helm 应用配置。Rancher 会重启，可用“helm rollback”撤销}
rancher.plan-needs-images: {en: 'Your registry must hold these images:', zh: 你的镜像仓库中必须有以下镜像：}
rancher.plan-strands:
  en: 'Nodes and clusters that are registered already may lose their connection, and need a fresh registration command:'
  zh: 已注册的节点和集群可能因此断开连接，需要用新的注册命令重新接入：
rancher.plan-balancer: {en: Write the balancer's configuration, zh: 写出负载均衡器的配置}
rancher.plan-forwarding:
  en: Have the ingress keep X-Forwarded headers from the load balancer only; without them Rancher redirects for ever. The ingress restarts, for all its sites
  zh: 让 Ingress 只保留来自负载均衡器的 X-Forwarded 请求头；没有这些请求头，Rancher 会无限重定向。Ingress 将重启，其上所有站点都受影响
rancher.plan-untrusts: {en: 'The ingress will no longer believe these senders. To keep one, add it to balancer-address:', zh: Ingress 将不再信任以下来源。如需保留，请把它加入 balancer-address：}
rancher.plan-reroutes:
  en: 'K3s hides who sent a request unless the node that takes it runs Traefik itself. After this change, only nodes that run Traefik answer, for all its sites:'
  zh: 只有收到请求的节点自己运行 Traefik，K3s 才不会隐藏请求的来源地址。更改后，只有运行 Traefik 的节点才会应答，其上所有站点都受影响：
rancher.plan-from-file:
  en: 'This setting comes from a file in the servers'' manifests folder. Make the same change there, or a restart undoes it:'
  zh: 该设置来自 server 上 manifests 目录中的文件。请在该文件中做同样的修改，否则重启后会被还原：
rancher.plan-server-url: {en: 'Set server-url, the address that Rancher gives its agents', zh: 设置 server-url（Rancher 提供给 agent 的地址）}
