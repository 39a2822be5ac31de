- id: register.roles-incomplete
  severity: fail
  flow: register
  title: {en: 'The cluster waits for an etcd, a control plane and a worker node', zh: 集群在等待 etcd、control plane 和 worker 三种角色的节点}
  why:
    en: Rancher builds nothing until all three roles are registered, even where its message names only two. The agent has connected, so DNS, TLS and the token are fine.
    zh: 三种角色都注册之后 Rancher 才会开始创建集群，即使提示信息只提到其中两种。agent 已经连上，说明 DNS、TLS 和令牌都没有问题。
  fix:
    - en: Register nodes until --etcd, --controlplane and --worker are each covered, in any order. One node may have all three.
      zh: 请继续注册节点，直到 --etcd、--controlplane 和 --worker 三种角色齐全，顺序不限。一个节点可以同时担任三种角色。
    - unless: on-record
      en: If Rancher's node list already shows all three, the cluster is being built or has failed; the banner on the cluster's page says which.
      zh: 如果 Rancher 的节点列表中三种角色已齐全，说明集群正在创建或创建失败，集群页面顶部的提示会说明情况。
  verify: {en: The cluster turns Active in Rancher., zh: Rancher 中该集群的状态变为 Active。}

- id: register.no-plan
  severity: fail
  flow: register
  title: {en: 'The node is connected, but Rancher has given it no plan', zh: 节点已连接，但 Rancher 没有给它下发计划}
  why:
    en: A worker-only node installs itself from a plan, which exists only after a cluster update that includes it has succeeded. Checking "every 15 seconds" means that there is none yet; with one it is 120.
    zh: 仅有 worker 角色的节点按照计划自行安装，而计划要在包含该节点的集群更新成功之后才会生成。“every 15 seconds”表示还没有计划，有计划时为 120 秒。
  fix:
    - en: Give it two minutes. Then make sure that its name and address are unique, and delete stale nodes in Rancher.
      zh: 先等两分钟。然后确认它的名称和地址都是唯一的，并在 Rancher 中删除过期的节点。
    - en: 'On Rancher''s own cluster, read why the last update failed:'
      zh: 在 Rancher 所在的集群上查看上一次更新失败的原因：
      run: '{kubectl} describe clusters.management.cattle.io | grep -E ''Display Name|Message'''
  verify: {en: 'The agent logs "checking every 120 seconds", and a kubelet container appears.', zh: agent 日志出现“checking every 120 seconds”，并且出现了 kubelet 容器。}

- id: register.server-url-wrong
  severity: fail
  flow: endpoint
  title: {en: Rancher's server-url is not an address that nodes can use, zh: Rancher 的 server-url 不是节点可用的地址}
  why:
    en: It is taken from the browser's address bar at first login, and written into every registration command. localhost, a port-forward or the Kubernetes API's port cannot work from another machine.
    zh: 它取自首次登录时浏览器地址栏中的地址，并被写进每一条注册命令。localhost、端口转发地址或 Kubernetes API 的端口在其他机器上都无法使用。
  fix:
    - en: In Rancher's Global Settings, set server-url to the https address by which nodes and their pods reach Rancher, without a path. Then copy a fresh command; agents already deployed keep the old address.
      zh: 在 Rancher 的“全局设置”中，把 server-url 改为节点及其 Pod 能访问到的 https 地址（不带路径）。然后重新复制注册命令；已部署的 agent 仍会使用旧地址。
  verify: {en: 'On the node, "curl -k" of that address followed by /ping prints pong.', zh: 在节点上用“curl -k”访问该地址加 /ping，应输出 pong。}

- id: register.token-invalid
  severity: fail
  flow: register
  symptom-of: [rke2.bootstrap-token-mismatch, command.placeholder-left, rke2.server-port-wrong]
  title: {en: The token is wrong or belongs to another cluster, zh: 令牌不正确，或属于另一个集群}
  why:
    en: The server was reached and turned the token down. It was cut or changed in copying, or the cluster was deleted or reinstalled since.
    zh: 已连上服务器，但令牌被拒绝。可能是复制时被截断或改动，也可能是集群在此之后被删除或重装过。
  fix:
    - unless: join
      en: For a Rancher command, copy a fresh one from the cluster's Registration tab. Remove the old agent first ("heeler run reset-node"), since it keeps the old token.
      zh: 如果是 Rancher 的注册命令，请从该集群的“注册”页重新复制。先删除旧的 agent（“heeler run reset-node”），因为它保存着旧令牌。
    - only: [rke2, k3s]
      unless: rancher-agent
      en: 'For a node joining by config.yaml, put this value from a server, whole and on one line, in its token line:'
      zh: 如果节点通过 config.yaml 加入集群，请把 server 上的这个值完整地写到 token 一行：
      run: sudo cat /var/lib/rancher/{engine}/server/node-token
  verify: {en: The node appears in the cluster's node list., zh: 节点出现在集群的节点列表中。}

- id: register.unknown-flag
  severity: fail
  flow: register
  title: {en: The registration command has a flag that the agent does not know, zh: 注册命令中有 agent 不认识的参数}
  why:
    en: The Docker agent silently ignores everything after such a flag, roles included; the system-agent's installer stops. No agent has an --insecure flag.
    zh: Docker agent 会悄悄忽略该参数之后的所有内容（包括角色）；system-agent 的安装脚本则会直接退出。任何 agent 都没有 --insecure 参数。
  fix:
    - en: 'Remove {flag}, or copy the command again from Rancher. The roles are spelled --etcd, --controlplane and --worker. For a private CA, use --ca-checksum.'
      zh: '请删除 {flag}，或从 Rancher 重新复制命令。角色参数的写法是 --etcd、--controlplane 和 --worker。使用私有 CA 时请用 --ca-checksum。'
  verify: &roles-shown {en: The node appears in Rancher with the roles that you meant., zh: 节点以预期的角色出现在 Rancher 中。}

- id: register.option-missing
  severity: fail
  flow: register
  title: {en: The registration command lacks a required option, zh: 注册命令缺少必需的参数}
  why:
    en: Every node needs --server, --token and at least one role. They get lost when a long command is cut in copying.
    zh: 每个节点都需要 --server、--token 和至少一种角色。长命令在复制时被截断就会丢失这些参数。
  fix:
    - {en: 'Tick at least one role in Rancher, and copy the command with its copy button.', zh: 在 Rancher 中至少勾选一种角色，并用复制按钮复制命令。}
  verify: *roles-shown

- id: register.needs-root
  severity: fail
  title: {en: The installer has to run as root, zh: 安装脚本必须以 root 身份运行}
  why:
    en: It writes a service and files under /etc. In a pipe, sudo belongs before sh, not before curl.
    zh: 它需要写入服务和 /etc 下的文件。在管道命令中，sudo 应放在 sh 前面而不是 curl 前面。
  fix:
    - {en: 'Run it again with "| sudo sh -s -", or from a root shell.', zh: 请改用“| sudo sh -s -”重新执行，或在 root shell 中执行。}
  verify: {en: 'This says active:', zh: 此命令应输出 active：, run: systemctl is-active rancher-system-agent}

- id: register.waiting
  severity: info
  flow: register
  title: {en: Rancher is waiting for something on the node, zh: Rancher 正在等待节点上的某个组件}
  why:
    en: The message names what has not come up, not why. A few minutes of it are normal.
    zh: 这条信息只说明哪个组件还没起来，并不说明原因。持续几分钟属于正常现象。
  fix:
    - {if: for-system-agent, en: 'On that node, read the system-agent''s log:', zh: 请在该节点上查看 system-agent 的日志：, run: sudo journalctl -u rancher-system-agent --no-pager | heeler explain -}
    - {if: for-service, en: 'On that node, read the logs of the service and the kubelet:', zh: 请在该节点上查看服务和 kubelet 的日志：, run: sudo heeler run triage}
    - {if: for-cluster-agent, en: 'With the downstream cluster''s own kubeconfig, read its agent''s log:', zh: 请使用下游集群自己的 kubeconfig 查看其 agent 的日志：, run: kubectl -n cattle-system logs -l app=cattle-cluster-agent --tail=200 | heeler explain -}
    - {if: for-node, en: 'Check in Rancher that all three roles are registered, then read the logs on the node:', zh: 先在 Rancher 中确认三种角色都已注册，再到节点上查看日志：, run: sudo heeler run triage}
    - {en: 'If it lasts over ten minutes, the cause is in that log.', zh: 如果持续超过十分钟，原因就在上述日志中。}

- id: rke1.ssh-auth-failed
  severity: fail
  title: {en: rke cannot log in to a node, zh: rke 无法登录节点}
  why:
    en: rke reaches Docker through SSH, as the user and with the key in cluster.yml. That user must be in the docker group, and on RHEL and CentOS cannot be root.
    zh: rke 使用 cluster.yml 中的用户和密钥通过 SSH 访问 Docker。该用户必须属于 docker 组；在 RHEL 和 CentOS 上不能是 root。
  fix:
    - en: 'Install the key for that user, add the user to the docker group, and keep AllowTcpForwarding on in sshd. For a key with a passphrase, use --ssh-agent-auth. With an old rke and a new OpenSSH, use an ed25519 key.'
      zh: 为该用户安装公钥，把用户加入 docker 组，并确保 sshd 开启了 AllowTcpForwarding。私钥带口令时请使用 --ssh-agent-auth。旧版 rke 配合新版 OpenSSH 时请使用 ed25519 密钥。
      run: ssh-copy-id {user}@{host}
  verify: {en: 'This works without a password:', zh: 此命令应无需密码即可执行：, run: 'ssh {user}@{host} docker ps'}

- id: register.not-a-command
  severity: fail
  title: {en: That is not a registration command of Rancher's, zh: 这不是 Rancher 的注册命令}
  why:
    en: 'Rancher gives one of three: "docker run" of rancher-agent, curl of system-agent-install.sh piped to sh, or an import of a /v3/import/ address.'
    zh: Rancher 给出的命令有三种：运行 rancher-agent 的“docker run”、把 system-agent-install.sh 通过管道交给 sh 的 curl，或使用 /v3/import/ 地址的导入命令。
  fix:
    - {en: 'Copy it whole, with the copy button on the cluster''s Registration tab.', zh: 请在集群的“注册”页用复制按钮完整复制。}
  verify: {en: heeler names the kind of agent., zh: heeler 会显示 agent 的类型。}

- id: register.command
  severity: info
  title: {en: 'Your command, as heeler read it', zh: heeler 整理后的命令}
  why:
    en: It is rebuilt from what you pasted, without unknown flags or damage from copying.
    zh: 它根据你粘贴的内容重新生成，去掉了未知参数和复制造成的损坏。
  fix:
    - {en: Fix any other failure first. The command holds your token; do not post it., zh: 请先处理其他失败项。命令中含有你的令牌，请勿公开。}

- id: register.checksum-missing
  severity: warn
  title: {en: 'Rancher has a CA of its own, but the command has no --ca-checksum', zh: Rancher 使用自己的 CA，但命令中没有 --ca-checksum}
  why:
    en: The Docker agent fetches Rancher's CA only when it has a checksum for it, and does not share this machine's trust store.
    zh: Docker agent 只有在给出校验和时才会获取 Rancher 的 CA，而且它不使用本机的信任库。
  fix:
    - {en: Copy the command again from Rancher. It has the checksum after the token., zh: 请从 Rancher 重新复制命令，校验和就在令牌后面。}
  verify: {en: The command has --ca-checksum with the value shown here., zh: 命令中有 --ca-checksum，且其值与这里显示的一致。}

- id: register.download-untrusted
  severity: fail
  title: {en: 'This machine does not trust Rancher''s CA, so the command''s download will fail', zh: 本机不信任 Rancher 的 CA，命令的第一步下载会失败}
  why:
    en: The command begins by downloading a file from Rancher, and that goes by this machine's CAs alone. It then stops with a certificate error, and no agent is started.
    zh: 命令首先要从 Rancher 下载一个文件，这一步只认本机信任的 CA。它会因证书错误而中止，agent 根本不会启动。
  fix:
    - unless: import
      en: On the Registration tab, tick Insecure and copy the command again. That skips the check for this download only.
      zh: 请在“注册”页勾选“不安全”，然后重新复制命令。这只会跳过这一次下载的证书校验。
    - if: import
      en: On the Registration tab, copy the command that starts with "curl --insecure" instead. That skips the check for this download only.
      zh: 请改为复制“注册”页中以“curl --insecure”开头的那条命令。这只会跳过这一次下载的证书校验。
    - en: 'Or, safer, save the root CA as rancher-ca.crt and have this machine trust it. The first line is for RHEL and CentOS, the second for Ubuntu and Debian:'
      zh: 更安全的做法是把根 CA 保存为 rancher-ca.crt，并让本机信任它。RHEL、CentOS 用第一行，Ubuntu、Debian 用第二行：
      run: |
        sudo cp rancher-ca.crt /etc/pki/ca-trust/source/anchors/ && sudo update-ca-trust
        sudo cp rancher-ca.crt /usr/local/share/ca-certificates/ && sudo update-ca-certificates
  verify: {en: 'Paste the new command, or check again once the CA is trusted.', zh: 粘贴新命令；如果已信任该 CA，重新检查即可。}

- id: register.ranchers-own-cluster
  severity: fail
  title: {en: 'This is the cluster that Rancher runs on, not the one being imported', zh: 这是 Rancher 自己所在的集群，不是待导入的集群}
  why:
    en: Rancher lists its own cluster as "local", and it needs no agent. Do not run the import command here.
    zh: Rancher 把自己所在的集群显示为“local”，它不需要 agent。请不要在这里执行导入命令。
  fix:
    - en: Use the other cluster's kubeconfig, or run heeler on one of its servers, where RKE2 and K3s keep one.
      zh: 请改用待导入集群的 kubeconfig，或到它的某台 server 上运行 heeler（RKE2 和 K3s 在那里自带 kubeconfig）。
  verify: {en: The top line names the cluster that you are importing., zh: 顶部一行显示的应是待导入的集群。}

- id: register.not-joined
  severity: warn
  title: {en: 'The node has not joined, and its log names no cause', zh: 节点尚未加入，日志中也看不出原因}
  why:
    en: Pulling images can take long. If no log was found, the command has not got as far as starting the agent.
    zh: 拉取镜像可能需要较长时间。如果没有找到日志，说明命令还没有执行到启动 agent 这一步。
  fix:
    - {en: 'Check again to go on watching. If the command itself prints errors, paste them here:', zh: 选择“重新检查”可继续跟踪。如果命令本身有报错，请粘贴到这里：, run: heeler explain}
  verify: {en: Rancher shows the node as Active., zh: Rancher 中该节点显示为 Active。}

- id: register.agent-exits
  severity: fail
  title: {en: The agent's container keeps exiting, zh: agent 容器反复退出}
  why:
    en: Docker says that it ends with an error, so the node cannot join.
    zh: Docker 显示该容器因错误而退出，因此节点无法加入。
  fix:
    - {en: 'Its last lines say why:', zh: 原因在它日志的最后几行中：, run: 'sudo docker logs --tail 50 {container}'}
  verify: {en: Rancher shows the node as Active., zh: Rancher 中该节点显示为 Active。}

- id: register.agent-absent
  severity: fail
  title: {en: This cluster has no cattle-cluster-agent pod, zh: 该集群中没有 cattle-cluster-agent Pod}
  why:
    en: The import command has not been applied to this cluster, or its pod may not be created. kubectl cannot fetch the import address when Rancher's CA is private.
    zh: 导入命令还没有在这个集群上执行，或者它的 Pod 不被允许创建。Rancher 使用私有 CA 时，kubectl 无法直接获取导入地址。
  fix:
    - {en: 'Run the import command with this kubeconfig; for a private CA, take the one that starts with curl. If you did, this says why there is no pod:', zh: 请使用这份 kubeconfig 执行导入命令；私有 CA 请选用以 curl 开头的那一条。如果已经执行过，此命令会说明为什么没有 Pod：, run: '{kubectl} describe replicasets -n cattle-system'}
  verify: {en: 'This lists the agent:', zh: 此命令应列出 agent：, run: '{kubectl} get pods -n cattle-system'}

- id: register.pod-view
  severity: info
  title: {en: '"It works from my browser" says nothing about a pod', zh: “浏览器能打开”并不说明 Pod 也能访问}
  why:
    en: The agent's pod asks the cluster's DNS, not your hosts file. It has no proxy unless given one, trusts only Rancher's cacerts and public CAs, cannot click past a warning, and needs a WebSocket.
    zh: agent 的 Pod 使用集群的 DNS，而不是你的 hosts 文件；除非专门配置，它没有代理；它只信任 Rancher 的 cacerts 和公共 CA，无法跳过证书警告，而且还需要 WebSocket。
  fix:
    - {en: 'Test from the cluster''s own network, not from your desk.', zh: 请在集群自己的网络中测试，而不是在你的办公电脑上。}
