- id: rke2.artifact-mismatch
  severity: fail
  title: {en: 'The offline files are missing, misnamed or damaged', zh: 离线安装文件缺失、名称不对或已损坏}
  why:
    en: All files must come from one release and architecture, under their original names. The installer skips a missing image archive without a word, and archives must not be unpacked.
    zh: 所有文件必须来自同一版本和架构，并保持原始文件名。安装脚本会悄悄跳过缺失的镜像包；镜像包也不能解压。
  fix:
    - only: [rke2]
      en: 'For RKE2, put rke2.linux-amd64.tar.gz, rke2-images.linux-amd64.tar.zst and sha256sum-amd64.txt (on Arm, arm64) of one release from github.com/rancher/rke2/releases in a folder, with get.rke2.io saved as install.sh. That archive holds Canal only; another CNI needs its own. In the folder, this checks them:'
      zh: RKE2 请从 github.com/rancher/rke2/releases 下载同一版本的 rke2.linux-amd64.tar.gz、rke2-images.linux-amd64.tar.zst 和 sha256sum-amd64.txt（Arm 机器换成 arm64），把 get.rke2.io 保存为 install.sh，放在同一目录。该镜像包只含 Canal，其他 CNI 需要各自的镜像包。可在该目录中这样校验：
      run: sha256sum -c sha256sum-*.txt 2>/dev/null | grep -v 'open or read'
    - {only: [k3s], unless: folder-given, en: 'For K3s, put the binary in /usr/local/bin/k3s, executable, and the k3s-airgap-images archive of the same release, not unpacked, in /var/lib/rancher/k3s/agent/images.', zh: K3s 请把可执行文件放到 /usr/local/bin/k3s，并把同一版本的 k3s-airgap-images 镜像包（不要解压）放入 /var/lib/rancher/k3s/agent/images。}
    - {only: [k3s], if: folder-given, en: 'Download the files named above, all of one release, from github.com/k3s-io/k3s/releases into the folder. install.sh is what get.k3s.io gives.', zh: 请从 github.com/k3s-io/k3s/releases 下载上面列出的文件（须为同一版本）并放入该目录。install.sh 就是 get.k3s.io 返回的内容。}
  verify: {unless: folder-given, en: 'This lists archives only:', zh: 此命令应只列出镜像包：, run: 'sudo ls -l /var/lib/rancher/{engine}/agent/images'}

- id: rke2.installer-offline
  severity: fail
  title: {en: The install script tries to download on a node without internet access, zh: 安装脚本在无法上网的节点上尝试下载}
  why:
    en: It uses local files only when told to, and sudo drops variables that are set before it.
    zh: 只有明确指定时它才会使用本地文件，而写在 sudo 前面的环境变量会被丢弃。
  fix:
    - {only: [rke2], en: 'For RKE2, name the folder with the files, and do not set INSTALL_RKE2_METHOD=rpm:', zh: RKE2 请指定离线文件所在的目录，且不要设置 INSTALL_RKE2_METHOD=rpm：, run: sudo INSTALL_RKE2_ARTIFACT_PATH="$PWD" sh install.sh}
    - {only: [k3s], en: 'For K3s, put the binary in /usr/local/bin first:', zh: K3s 请先把可执行文件放入 /usr/local/bin：, run: sudo INSTALL_K3S_SKIP_DOWNLOAD=true sh install.sh}
  verify: {en: The script ends without an error., zh: 脚本执行完毕且没有报错。}

- id: rke2.install-method-conflict
  severity: fail
  title: {en: A tarball install meets an earlier RPM install, zh: 压缩包安装与已有的 RPM 安装冲突}
  why: {en: The two put the same service in different places., zh: 两种方式会把同一个服务装到不同的位置。}
  fix:
    - {en: 'Stay with RPMs (INSTALL_RKE2_METHOD=rpm), or, on a node whose data you do not need, run rke2-uninstall.sh first.', zh: 请继续使用 RPM 方式（INSTALL_RKE2_METHOD=rpm）；如果节点上的数据不再需要，也可以先执行 rke2-uninstall.sh。}
  verify: {en: 'This lists one binary:', zh: 此命令应只列出一个可执行文件：, run: type -a rke2}

- id: rke2.bootstrap-token-mismatch
  severity: fail
  title: {en: The token is not the one that encrypted the existing data, zh: 当前令牌与加密已有数据的令牌不一致}
  why:
    en: The first start encrypts the cluster's keys with its token. This server has data from then, or shares a database with a server that does, and now has another token.
    zh: 首次启动时，集群密钥会用当时的令牌加密。这台 server 上有那时的数据（或与其他 server 共用数据库），而现在配置了另一个令牌。
  fix:
    - {en: 'To keep that cluster, use its original token, from any of its servers:', zh: 如果要保留原集群，请使用它最初的令牌（可在任一 server 上查看）：, run: 'sudo cat /var/lib/rancher/{engine}/server/token'}
    - {en: 'If the data is from an attempt that you have given up, stop the service, move /var/lib/rancher/{engine}/server away, and start again.', zh: '如果这些数据来自已放弃的尝试，请停止服务，移走 /var/lib/rancher/{engine}/server，然后重新启动。'}
  verify: &active {en: 'This says active:', zh: 此命令应输出 active：, run: 'systemctl is-active {unit}'}

- id: rke2.cis-prerequisites-missing
  severity: fail
  flow: host
  title: {en: The CIS profile needs an etcd user and kernel settings, zh: CIS 配置要求先创建 etcd 用户并设置内核参数}
  why:
    en: With "profile" or protect-kernel-defaults set, the service checks the host instead of adjusting it, and stops if it differs.
    zh: 设置了 profile 或 protect-kernel-defaults 后，服务只检查主机而不会自行调整，不符合要求就会退出。
  fix:
    - {only: [rke2], en: 'On RKE2 servers, add the user:', zh: 在 RKE2 server 上添加用户：, run: sudo useradd -r -M -U -s /sbin/nologin etcd}
    - en: 'Set the kernel parameters:'
      zh: 设置内核参数：
      run: |
        printf '%s\n' vm.overcommit_memory=1 vm.panic_on_oom=0 kernel.panic=10 kernel.panic_on_oops=1 | sudo tee /etc/sysctl.d/60-cis.conf
        sudo sysctl -p /etc/sysctl.d/60-cis.conf
  verify: *active

- id: rke2.config-misplaced
  severity: fail
  title: {en: The configuration file is where it is not read, zh: 配置文件放在了不会被读取的位置}
  why:
    en: Only two exact paths count. A file named .yml is ignored, and anything in the manifests folder is taken for a Kubernetes object.
    zh: 只有两个确切的路径有效。以 .yml 结尾的文件会被忽略，而 manifests 目录中的文件会被当作 Kubernetes 对象。
  fix:
    - en: 'Move it to /etc/rancher/{engine}/config.yaml or /etc/rancher/{engine}/registries.yaml, on every node that needs it, and restart:'
      zh: '请在每个需要的节点上把它移到 /etc/rancher/{engine}/config.yaml 或 /etc/rancher/{engine}/registries.yaml，然后重启：'
      run: &restart sudo systemctl restart {unit}
  verify: &lint {en: 'This finds nothing:', zh: 此命令应没有任何发现：, run: 'sudo heeler explain /etc/rancher/{engine}'}

- id: rke2.config-syntax
  severity: fail
  title: {en: config.yaml or registries.yaml does not parse as meant, zh: config.yaml 或 registries.yaml 的格式有误}
  why:
    en: YAML needs a space after each colon, each list item on its own line, spaces rather than tabs, and matching quotes. Otherwise the service stops or reads something else.
    zh: YAML 要求冒号后有空格、每个列表项单独一行、用空格而不是制表符缩进、引号成对。否则服务会退出，或读到错误的内容。
  fix:
    - {en: 'Fix the line that is named, or the one before it, and restart {unit}. This checks the files themselves:', zh: '请修正报错所指的那一行或其上一行，然后重启 {unit}。此命令可直接检查这些文件：', run: 'sudo heeler explain /etc/rancher/{engine}'}
  verify: *active

- id: rke2.unknown-key
  severity: fail
  symptom-of: [rke2.config-syntax]
  title: {en: A key in the configuration is silently ignored, zh: 配置中的某个键被悄悄忽略了}
  why:
    en: A misspelled key is skipped rather than refused, and so is a server's key on an agent. registries.yaml says "endpoint", not "endpoints", and "ca_file", not "ca-file".
    zh: 拼错的键会被跳过而不是报错，写在 agent 上的 server 专用键也一样。registries.yaml 中应写 endpoint 而不是 endpoints，写 ca_file 而不是 ca-file。
  fix:
    - {en: 'Correct or remove {key}, and restart {unit}. The keys of config.yaml are the flags that "{engine} server --help" or "{engine} agent --help" lists.', zh: '请改正或删除 {key}，然后重启 {unit}。config.yaml 可用的键就是“{engine} server --help”或“{engine} agent --help”列出的参数。'}
  verify: *lint

- id: rke2.first-server-has-server-url
  severity: fail
  title: {en: The first server is told to join a cluster that does not exist yet, zh: 第一台 server 被配置为加入一个尚不存在的集群}
  why:
    en: A "server" line means "join that one". It is ignored once etcd has data, so it does no harm on a machine that has run before, and hangs a fresh one.
    zh: “server”一行表示“加入那台服务器”。etcd 已有数据时它会被忽略，所以在运行过的机器上没有影响，在全新的机器上却会一直卡住。
  fix:
    - en: 'If this is the first server, remove the server line, and use a token of your own choice without the K10 prefix. On K3s, set "cluster-init: true". On a later server the line is right.'
      zh: '如果这是第一台 server，请删除 server 一行，并使用自定义的、不带 K10 前缀的令牌；K3s 还需设置“cluster-init: true”。后续加入的 server 则应保留这一行。'
    - &then-restart {en: 'Then restart:', zh: 然后重启：, run: *restart}
  verify: *active

- id: rke2.server-port-wrong
  severity: fail
  title: {en: The server URL does not use RKE2's port 9345, zh: server 地址没有使用 RKE2 的 9345 端口}
  why:
    en: RKE2 nodes join on 9345. Port 6443 is the Kubernetes API, which answers them with 401; only K3s joins there.
    zh: RKE2 节点通过 9345 端口加入集群。6443 是 Kubernetes API，只会返回 401；只有 K3s 才使用 6443 加入。
  fix:
    - {en: 'In /etc/rancher/rke2/config.yaml write "server: https://{host}:9345". A balancer in between has to forward 9345 too.', zh: '请在 /etc/rancher/rke2/config.yaml 中写“server: https://{host}:9345”。如果中间有负载均衡器，它也必须转发 9345。'}
    - *then-restart
  verify: {en: 'This prints a certificate:', zh: 此命令应输出一张证书：, run: 'curl -k https://{host}:9345/cacerts'}

- id: rke2.server-config-mismatch
  severity: fail
  title: {en: This server's cluster-wide settings differ from the others', zh: 这台 server 的集群级配置与其他 server 不一致}
  why:
    en: Some settings describe the whole cluster, so a joining server must repeat them exactly, even those that it would leave at their defaults.
    zh: 有些配置描述的是整个集群，新加入的 server 必须与之完全一致，不能省略。
  fix:
    - {en: 'Copy these from the first server''s config.yaml: cluster-cidr, service-cidr, cluster-dns, cluster-domain, agent-token, egress-selector-mode, secrets-encryption, cni, ingress-controller, disable, and any disable- or flannel- key.', zh: 请从第一台 server 的 config.yaml 复制这些配置：cluster-cidr、service-cidr、cluster-dns、cluster-domain、agent-token、egress-selector-mode、secrets-encryption、cni、ingress-controller、disable，以及所有 disable- 和 flannel- 开头的键。}
    - *then-restart
  verify: *active

- id: rke2.node-label-forbidden
  severity: fail
  title: {en: A node may not give itself that label, zh: 节点不能给自己设置该标签}
  why:
    en: The kubelet exits when node-label has node-role.kubernetes.io or most other kubernetes.io labels.
    zh: node-label 中含有 node-role.kubernetes.io 或大多数其他 kubernetes.io 标签时，kubelet 会退出。
  fix:
    - {en: 'Remove it from node-label, restart, and set it from outside:', zh: 请把它从 node-label 中删除并重启，然后从外部设置：, run: '{kubectl} label node {node} node-role.kubernetes.io/worker=true'}
  verify: {en: 'The node is listed as Ready:', zh: 节点应显示为 Ready：, run: '{kubectl} get nodes'}

- id: rke2.registry-value-invalid
  severity: fail
  title: {en: system-default-registry must be a host and port only, zh: system-default-registry 只能写主机名和端口}
  why:
    en: It never takes http:// or https://. A path, such as a Harbor project, is accepted only from v1.32.13+rke2r2, v1.33.10, v1.34.6 and v1.35.3.
    zh: 它不能带 http:// 或 https://。路径（如 Harbor 项目）从 v1.32.13+rke2r2、v1.33.10、v1.34.6 和 v1.35.3 起才被支持。
  fix:
    - {en: 'Write only the host and port. For a project prefix, use a mirror with a rewrite in registries.yaml instead.', zh: 请只写主机名和端口。如果需要项目前缀，请改在 registries.yaml 中使用带 rewrite 的 mirror。}
    - *then-restart
  verify: *active

- id: rke2.cni-unknown
  severity: fail
  title: {en: config.yaml names a network plugin that RKE2 does not have, zh: config.yaml 指定了 RKE2 没有的网络插件}
  why: {en: The name must be exact and in lower case. With any other the node never becomes Ready., zh: 名称必须准确且全部小写，否则节点永远不会就绪。}
  fix:
    - {en: 'After "cni:", write canal, calico, cilium, flannel or none.', zh: '请在“cni:”后面写 canal、calico、cilium、flannel 或 none。'}
  verify: *active

- id: rke2.first-server-full-token
  severity: fail
  title: {en: The first server is given another cluster's token, zh: 第一台 server 使用了其他集群的令牌}
  why:
    en: A token that starts with K10 names the CA of a cluster that exists. A new cluster makes its own CA and token at its first start.
    zh: 以 K10 开头的令牌指定了某个已有集群的 CA。新集群会在首次启动时生成自己的 CA 和令牌。
  fix:
    - {en: 'Remove the token line. Afterwards this prints the token for the other nodes:', zh: 请删除 token 一行。启动后可用此命令查看供其他节点使用的令牌：, run: 'sudo cat /var/lib/rancher/{engine}/server/node-token'}
  verify: *active

- id: rke2.answer-unusable
  severity: fail
  title: {en: The install cannot use this answer, zh: 安装无法使用这个回答}
  why: {en: With it the node would not come up as planned., zh: 使用它的话，节点无法按计划启动。}
  fix:
    - {en: 'Give another, here or in --set or the answers file.', zh: 请重新填写，或修改 --set、答案文件中的值。}
  verify: &again {en: Check again., zh: 重新检查。}

- id: rke2.setting-fixed
  severity: fail
  title: {en: This cannot be changed on a node that has started, zh: 节点启动过之后不能再更改此项}
  why:
    en: The cluster's data rests on the node's name, address and role, the token, the ranges and the network plugin. Changing one breaks the node, and another release is an upgrade, which heeler does not do.
    zh: 集群数据依赖于节点的名称、地址和角色、令牌、网段以及网络插件，更改任何一项都会使节点无法工作。更换版本属于升级，heeler 不做升级。
  fix:
    - {en: 'Keep the value in force. If it is the line in config.yaml that is misspelled, remove the line, or write in it the value in force.', zh: 请保持当前生效的值。如果是 config.yaml 中的那一行写错了，请删除该行，或把它改成当前生效的值。}
    - {en: 'To start again instead, and lose what is on this node:', zh: 如果要放弃本节点上的数据、从头开始：, run: sudo heeler run reset-node}
  verify: *again

- id: rke2.cluster-setting-unknown
  severity: fail
  title: {en: heeler needs a setting from the first server, zh: heeler 需要第一台 server 的一项配置}
  why:
    en: A server deletes, for the whole cluster, each packaged chart that its own settings do not select, such as the network plugin or the ingress controller. So heeler does not guess.
    zh: server 会在整个集群中删除它自己的配置没有选用的内置 chart，例如网络插件或 Ingress 控制器。所以 heeler 不会靠猜测来配置。
  fix:
    - {if: agent-token-wanted, en: 'On the first server, this prints the agents'' token:', zh: 在第一台 server 上执行此命令，可看到 agent 的令牌：, run: 'sudo cat /var/lib/rancher/{engine}/server/agent-token'}
    - {unless: agent-token-wanted, en: 'On the first server, look for the key {key}:', zh: '在第一台 server 上查找 {key} 这个键：', run: 'sudo grep -r -A2 --include=''*.y*ml'' {key} /etc/rancher/rke2'}
    - {if: ingress-controller-wanted, en: 'If there is no such key, the answer is "default".', zh: 如果没有这个键，请回答 default。}
    - {en: 'Give it as the answer {key}.', zh: '把它作为 {key} 的答案提供给 heeler。'}
  verify: *again

- id: rke2.setting-overruled
  severity: fail
  title: {en: The service's own settings overrule config.yaml, zh: 服务自身的设置优先于 config.yaml}
  why:
    en: A flag in the unit replaces the same key of config.yaml, or adds to its list, and a variable counts wherever config.yaml is silent. Writing config.yaml would not give this node the planned value.
    zh: 服务单元中的参数会覆盖 config.yaml 中的同名键，或追加到其列表中；config.yaml 没有写的键则由环境变量决定。因此只写 config.yaml 无法让本节点得到计划中的值。
  fix:
    - {en: 'Take that flag or variable out of the file, and have systemd read it again:', zh: 请从该文件中删除对应的参数或环境变量，然后让 systemd 重新加载：, run: sudo systemctl daemon-reload}
  verify: *again

- id: rke2.not-a-server
  severity: fail
  title: {en: What answers at the join address is not a working server, zh: 加入地址上应答的不是正常工作的 server}
  why:
    en: It may be Rancher's own address, a server of the other distribution, a server that is still starting, or a balancer that ends TLS instead of passing it on.
    zh: 它可能是 Rancher 自身的地址、另一种发行版的 server、仍在启动中的 server，或是终止了 TLS 而没有透传的负载均衡器。
  fix:
    - {en: 'Give the first server''s own address. A balancer has to forward plain TCP: 9345 and 6443 for RKE2, 6443 for K3s.', zh: 请填写第一台 server 自己的地址。负载均衡器必须做 TCP 透传：RKE2 为 9345 和 6443，K3s 为 6443。}
  verify: {en: 'This prints a certificate:', zh: 此命令应输出一张证书：, run: 'curl -k https://{host}:{port}/cacerts'}

- id: rke2.address-not-in-certificate
  severity: fail
  title: {en: The server's certificate does not cover the join address, zh: server 的证书不包含加入地址}
  why:
    en: A server's certificate has its own names and addresses, and those under tls-san. A balancer's address has to be added there.
    zh: server 的证书只包含它自己的名称和地址，以及 tls-san 中列出的。负载均衡器的地址必须加到 tls-san 中。
  fix:
    - {en: 'Join at the server''s own address, or run this on each server in turn:', zh: 请改用 server 自己的地址加入，或在每台 server 上依次执行：, run: 'sudo heeler run rke2 --set fixed-address={host}'}
  verify: *again

- id: rke2.image-list-among-artifacts
  severity: warn
  title: {en: The installer would take a list of images for an archive, zh: 安装脚本会把镜像列表当作镜像包}
  why:
    en: Newer scripts copy every rke2-images-* file to the images folder, and RKE2 pulls all that a .txt file there lists. Offline, that holds up every start.
    zh: 较新的脚本会把所有 rke2-images-* 文件复制到镜像目录，而 RKE2 会拉取该目录下 .txt 文件列出的全部镜像。离线时这会拖慢每一次启动。
  fix:
    - {en: Move the list out of the folder., zh: 请把列表文件移出该目录。}
  verify: *again

- id: rke2.step-not-done
  severity: fail
  title: {en: The step did not leave what it should, zh: 这一步没有达到预期的结果}
  why:
    en: heeler goes on only when it finds the result itself. A command may have been left out, or may have failed without saying so.
    zh: heeler 只有亲自看到结果才会继续。可能漏掉了某条命令，或者命令失败了却没有提示。
  fix:
    - {en: Look at the plan again. It has only what is still missing., zh: 请重新查看计划，其中只包含尚未完成的部分。}
  verify: *again

- id: rke2.no-systemd
  severity: fail
  title: {en: systemd cannot be asked about the service, zh: 无法通过 systemd 查询服务}
  why: {en: heeler starts and follows the service through systemd. A container or an OpenRC system has none., zh: heeler 通过 systemd 启动并跟踪服务。容器和 OpenRC 系统中没有 systemd。}
  fix:
    - {only: [k3s], en: 'With OpenRC, start it yourself:', zh: 使用 OpenRC 时请自行启动：, run: 'sudo rc-service {unit} start'}
    - {en: 'Otherwise install on a machine that boots with systemd.', zh: 否则请在使用 systemd 的机器上安装。}
  verify: *active

- id: rke2.not-ready
  severity: fail
  title: {en: The node is not Ready yet, zh: 节点尚未就绪}
  why:
    en: A first start unpacks or pulls about a gigabyte of images, and then starts the pod network. On a slow disk or link that can take a quarter of an hour.
    zh: 首次启动要解压或拉取约 1 GB 的镜像，然后启动 Pod 网络。磁盘或网络较慢时可能需要十几分钟。
  fix:
    - {en: 'Keep watching, or follow the log yourself:', zh: 可以继续等待，也可以自己查看日志：, run: 'sudo journalctl -u {unit} -f'}
  verify: *active
