rke2.not-root: {en: 'You are not root. heeler can check, but to install, run it with sudo', zh: 当前不是 root。heeler 可以检查，但安装时请用 sudo 运行}
rke2.live: {en: 'This machine is at work as {distribution} {role} {name}', zh: '本机正作为 {distribution} {role} 节点 {name} 运行'}
rke2.managed: {en: 'Rancher manages this node, so change its settings in Rancher', zh: 本节点由 Rancher 管理，请在 Rancher 中修改其配置}
rke2.config-sound: {en: 'config.yaml, its drop-ins and the service''s settings have no fault ({count} {count|key|keys})', zh: 'config.yaml、附加配置及服务的设置没有问题（{count} 个键）'}
rke2.registries-sound: {en: registries.yaml has no fault, zh: registries.yaml 没有问题}
rke2.k3s-has-flannel: {en: K3s comes with Flannel alone., zh: K3s 只自带 Flannel。}
rke2.key-unknown: {en: heeler knows no such key, zh: heeler 不认识这个键}
rke2.key-for-servers: {en: only servers read it, zh: 只有 server 会读取}
rke2.not-as-planned: {en: it does not say what was planned, zh: 内容与计划不符}
rke2.would-change: {en: 'is {old}, and would become {new}', zh: '现在是 {old}，将被改为 {new}'}
rke2.token-would-change: {en: would no longer be the one that encrypted this server's data, zh: 将不再是加密本机数据时所用的那个}

rke2.joins-itself: {en: '{host} is this machine. A node cannot join itself.', zh: '{host} 就是本机，节点不能加入自己。'}
rke2.token-cut: {en: 'It is not whole. It should be K10, 64 letters and digits, "::", and more.', zh: 令牌不完整。它应由 K10、64 个字母和数字、“::”及其后的内容组成。}
rke2.token-other-ca:
  en: Its CA hash is not that of this server, so one of the two is from another cluster. The token was not sent.
  zh: 令牌中的 CA 哈希与这台 server 不符，说明二者之一属于另一个集群。令牌没有被发送出去。
rke2.token-refused: {en: The server refuses it., zh: server 拒绝了该令牌。}
rke2.token-for-agents: {en: 'It admits agents only. A server needs the one in the file server/token.', zh: 该令牌只能用于 agent。server 需要使用 server/token 文件中的令牌。}
rke2.join-reached: {en: '{address} answers as a server', zh: '{address} 上的 server 应答正常'}
rke2.token-fits: {en: 'The token is accepted, and its CA hash is the server''s', zh: 令牌有效，其中的 CA 哈希与 server 一致}
rke2.token-short: {en: 'The token is accepted. It has no CA hash, so nothing vouches for the server', zh: 令牌有效。但它不含 CA 哈希，无法确认 server 的身份}
rke2.other-cluster:
  en: This machine has already started as a node of another cluster, or as a cluster of its own. With that data it never joins.
  zh: 本机曾作为另一个集群的节点启动过，或曾自成一个集群。带着这些数据永远无法加入。
rke2.skew: {en: 'It is {skew} away from the server''s.', zh: '与 server 相差 {skew}。'}
rke2.shared-read: {en: 'The cluster''s settings are taken over (pods {pods}, services {services})', zh: '将沿用集群的配置（Pod 网段 {pods}，Service 网段 {services}）'}
rke2.shared-hidden:
  en: The cluster has an agent-token, which hides its settings. Copy that, and any cluster-wide key, from the first server's config.yaml
  zh: 集群设置了 agent-token，因此读不到集群配置。请从第一台 server 的 config.yaml 复制该键及其他集群级配置
rke2.agent-token-wanted: {en: 'The cluster has an agent-token, and shows its settings only with that.', zh: 集群设置了 agent-token，必须凭它才能读取集群配置。}
rke2.agent-token-refused: {en: The server refuses this agent-token., zh: server 拒绝了这个 agent-token。}
rke2.plugin-unclear: {en: 'The cluster''s cni is flannel or none, and its release does not show which.', zh: 集群的 cni 是 flannel 或 none，但从该版本中看不出是哪一个。}
rke2.ingress-unclear:
  en: The cluster does not show its ingress-controller. That is so from v1.36, and with two controllers.
  zh: 集群没有提供它的 ingress-controller 配置。v1.36 及以后的版本，以及同时启用两个控制器时都是如此。
rke2.charts-read: {en: This server will select the same packaged charts as the cluster, zh: 本机将选用与集群相同的内置 chart}
rke2.arguments-unread:
  en: 'A server does not show its profile or its own kube-apiserver-arg and the like. If the first server has any, copy them'
  zh: server 不会提供它的 profile 以及自定义的 kube-apiserver-arg 等参数。如果第一台 server 有这些配置，请手动复制
rke2.no-etcd:
  en: '{address} has no etcd to join. If it uses an outside database, give this server the same datastore-endpoint.'
  zh: '{address} 没有可加入的 etcd。如果它使用外部数据库，请为本机配置相同的 datastore-endpoint。'
rke2.shared-taken-over: {en: 'If you go on, heeler writes the cluster''s values.', zh: 继续的话，heeler 会写入集群的值。}
rke2.cluster-has: {en: 'the cluster has {value}', zh: '集群使用的是 {value}'}
rke2.kubeconfig-unusable: {en: 'The kubeconfig does not list the nodes: {error}', zh: '无法通过 kubeconfig 列出节点：{error}'}

rke2.name-mended: {en: 'A node cannot be called {name}, so heeler suggests another name', zh: '节点不能使用名称 {name}，heeler 为你建议了另一个'}
rke2.name-unusable: {en: 'A node cannot have this name. {name} would do.', zh: '节点不能使用该名称，可改用 {name}。'}
rke2.name-twice: {en: Two nodes cannot have one name., zh: 两个节点不能同名。}
rke2.name-taken: {en: '{name} is among the names in use: {names}.', zh: '{name} 已被使用。已用的名称有：{names}。'}
rke2.name-free: {en: 'No node is called {name} yet', zh: '还没有名为 {name} 的节点'}
rke2.name-unchecked:
  en: 'No node that heeler knows of is called {name}. A token does not show agents'' names; --kubeconfig with a copy of a server''s does'
  zh: '据 heeler 所知没有名为 {name} 的节点。凭令牌看不到 agent 的名称；用 --kubeconfig 指定 server 上 kubeconfig 的副本即可确认'
rke2.default-route: {en: the default route's, zh: 默认路由所在的网卡}
rke2.address-foreign: {en: 'This machine''s addresses are {addresses}.', zh: '本机的地址是 {addresses}。'}

rke2.servers-even: {en: 'With this one there must be three servers, or five: more than half have to be up.', zh: 包括本机在内应有三台（或五台）server，因为必须有半数以上在线。}
rke2.no-fixed-address: {en: 'Without a fixed address, new nodes can join only while this server is up', zh: 没有固定地址时，只有本机在线，新节点才能加入}
rke2.plan-title: {en: The cluster, zh: 集群规划}
rke2.column-role: {en: role, zh: 角色}
rke2.role-first: {en: first server (this machine), zh: 第一台 server（本机）}
rke2.role-server: {en: server, zh: server}
rke2.role-agent: {en: agent, zh: agent}
rke2.plan-join: {en: 'Nodes will join at {address}, port {port}; the pod network is {cni}', zh: '节点将通过 {address} 的 {port} 端口加入；Pod 网络使用 {cni}'}
rke2.rancher-allows: {en: 'Rancher {rancher} runs on Kubernetes up to {newest}', zh: 'Rancher {rancher} 最高支持 Kubernetes {newest}'}
rke2.rancher-unknown: {en: 'heeler does not know which Kubernetes Rancher {rancher} runs on', zh: 'heeler 不知道 Rancher {rancher} 支持哪些 Kubernetes 版本'}
rke2.rancher-fits: {en: 'Rancher {rancher} allows {release}', zh: 'Rancher {rancher} 支持 {release}'}
rke2.registry-path-early: {en: '{release} takes no path there, and would not start.', zh: '{release} 不支持在其中写路径，将无法启动。'}
rke2.too-new: {en: 'Rancher {rancher} runs on Kubernetes up to {newest}, and this is {release}.', zh: 'Rancher {rancher} 最高支持 Kubernetes {newest}，而这里是 {release}。'}

rke2.source-offline: {en: from files that I have downloaded, zh: 使用我已下载的离线文件}
rke2.source-online: {en: 'from the internet, with {url}', zh: '通过 {url} 在线安装'}
rke2.source-installed: {en: keep what is installed here, zh: 沿用本机已安装的}
rke2.artifacts-found: {en: 'There are downloaded files in {path}', zh: '在 {path} 中找到了离线文件'}
rke2.will-download: {en: 'To download: {distribution} {release}', zh: '将下载：{distribution} {release}'}
rke2.release: {en: 'The release is {distribution} {release}', zh: '版本为 {distribution} {release}'}
rke2.release-unknown: {en: 'The program does not tell its release, so that is not compared with Rancher''s limit', zh: 无法从程序中读出版本，因此未与 Rancher 的版本要求核对}
rke2.release-differs: {en: 'What is here is {release}. All nodes should run one release.', zh: '这里的版本是 {release}。所有节点应使用同一版本。'}
rke2.not-installed: {en: '{distribution} is not installed here for this role.', zh: '本机没有为该角色安装 {distribution}。'}
rke2.no-images-here: {en: '{path} has no image archive, so the node will need the internet', zh: '{path} 中没有镜像包，节点将需要访问互联网'}
rke2.artifacts-sound: {en: 'These match their checksums: {names}', zh: '校验和一致：{names}'}
rke2.images-missing:
  en: 'The installer would report success without the images for the core and {cni}, and the node would never come up.'
  zh: '缺少核心组件和 {cni} 的镜像时，安装脚本仍会报告成功，但节点永远起不来。'
rke2.images-from-registry: {en: 'Without its archive, every image of this release has to be in your registry.', zh: 没有镜像包时，该版本的所有镜像都必须已在你的镜像仓库中。}
rke2.file-renamed: {en: 'missing; "{name}" is there, renamed or unpacked', zh: '缺失；目录中有“{name}”，但被改名或解压过'}
rke2.file-other-architecture: {en: 'missing; "{name}" is for another CPU than this {architecture}', zh: '缺失；“{name}”不适用于本机的 {architecture} 架构'}
rke2.file-resaved: {en: 'saved again by an editor or by Windows, so the installer misreads it; copy it unchanged', zh: 被编辑器或 Windows 重新保存过，安装脚本会读错；请原样复制}
rke2.script-other: {en: not this distribution's install script, zh: 不是该发行版的安装脚本}
rke2.sums-none: {en: holds no checksum, zh: 其中没有校验和}
rke2.sum-unlisted: {en: 'not listed in {list}, so an installer skips or refuses it', zh: '未列在 {list} 中，安装脚本会跳过或拒绝它'}
rke2.sum-differs: {en: 'wrong checksum: cut short, or of another release', zh: 校验和不符：文件不完整，或属于其他版本}
rke2.cpu-blocks-upgrade:
  en: 'The CPU lacks x86-64-v2. This release is not known to need it, but {distribution} {release} and later do'
  zh: 'CPU 不支持 x86-64-v2。当前版本尚未发现需要它，但 {distribution} {release} 及以后的版本需要'

rke2.mirror: {en: 'Images from docker.io will come from {registry}', zh: 'docker.io 的镜像将从 {registry} 拉取'}
rke2.no-certificate: {en: 'It holds no certificate in PEM form, which starts with "-----BEGIN CERTIFICATE-----".', zh: 其中没有 PEM 格式的证书（以“-----BEGIN CERTIFICATE-----”开头）。}
rke2.no-password: {en: This user's password (password) is missing., zh: 缺少该用户的密码（password）。}

rke2.write-files: {en: Write the configuration, zh: 写入配置}
rke2.copy-files: {en: Copy the files that the installer leaves behind, zh: 复制安装脚本不会处理的文件}
rke2.relabel: {en: Give them their SELinux labels, zh: 为这些文件设置 SELinux 标签}
rke2.contacts: {en: 'This runs a script from the internet as root, and contacts:', zh: 此操作会以 root 身份运行来自互联网的脚本，并访问：}
rke2.fetch-script: {en: Download the install script, zh: 下载安装脚本}
rke2.run-script: {en: 'Install {distribution} {release}', zh: '安装 {distribution} {release}'}
rke2.archive-skipped: {en: missing or cut short, zh: 缺失或不完整}
rke2.installed: {en: 'Installed as {path}', zh: '已安装到 {path}'}
rke2.enable: {en: Start the service at every boot, zh: 设置服务开机自启}
rke2.start: {en: Start it now, zh: 立即启动服务}
rke2.restart: {en: 'Restart it, since its files have changed', zh: 配置已更改，重启服务}
rke2.restart-interrupts:
  en: Pods keep running, but this node and any API on it are away for a minute or so. Restart one server at a time.
  zh: Pod 会继续运行，但本节点及其上的 API 会中断约一分钟。请逐台重启 server。

rke2.wait-service: {en: 'The service is not up yet ({state}). A first start takes minutes.', zh: '服务尚未就绪（{state}）。首次启动需要几分钟。'}
rke2.wait-register: {en: The service is up. The node has not registered yet., zh: 服务已启动，节点尚未注册。}
rke2.wait-network: {en: 'The node has registered, and waits for its pod network.', zh: 节点已注册，正在等待 Pod 网络就绪。}
rke2.ready: {en: '{name} is Ready ({release})', zh: '{name} 已就绪（{release}）'}
rke2.nodes-title: {en: Nodes, zh: 节点}
rke2.column-state: {en: state, zh: 状态}
rke2.state-to-come: {en: still to install, zh: 待安装}
