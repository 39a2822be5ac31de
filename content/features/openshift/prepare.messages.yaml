ocp.progress.plan: {en: 'The plan is for {domain}, OpenShift {version}', zh: '规划：{domain}，OpenShift {version}'}
ocp.progress.helper: {en: 'The helper''s files are in {path}', zh: '辅助主机的配置文件已生成在 {path}'}
ocp.progress.booted: {en: The bootstrap machine is up, zh: bootstrap 机器已启动}

ocp.draft.bad-addresses: {en: 'not an address, or a run that counts up such as 192.168.7.21-23', zh: 不是有效的地址，也不是 192.168.7.21-23 这样从小到大的连续地址}
ocp.draft.mac-count: {en: '{given} given for {count} machines', zh: '共 {count} 台机器，却填了 {given} 个'}

ocp.review.answers-unused: {en: 'The plan file counts, and these answers do not change it: {keys}', zh: '以规划文件为准，这些答案不会修改它：{keys}'}
ocp.review.grid: {en: Machines, zh: 机器}
ocp.review.address: {en: Address, zh: 地址}
ocp.review.cpus: {en: CPUs, zh: CPU 核数}
ocp.review.memory: {en: Memory GB, zh: 内存 GB}
ocp.review.disk: {en: Disk GB, zh: 磁盘 GB}
ocp.review.needs: {en: 'needs {cpus} CPUs, {memory} GB of memory and {disk} GB of disk', zh: '需要 {cpus} 核 CPU、{memory} GB 内存和 {disk} GB 磁盘'}
ocp.review.unsized: {en: 'Sizes: the plan lacks some for {count} {count|machine|machines}, such as {node}', zh: '规格：规划中有 {count} 台机器（如 {node}）未填全'}
ocp.review.masters: {en: 'The plan has {count} {count|master|masters}, not three.', zh: '规划中有 {count} 台 master，而不是三台。'}
ocp.review.one-worker: {en: 'The plan has one worker, and the two routers need one each.', zh: 规划中只有一台 worker，而两个 router 需要各占一台。}
ocp.review.port-taken: {en: 'port {port} of the helper is needed for something else; choose another', zh: '辅助主机的 {port} 端口另有用途，请换一个'}

ocp.ranges.machines: {en: 'overlaps the machines'' real network {range}', zh: '与机器实际所在的网段 {range} 重叠'}
ocp.ranges.other: {en: 'overlaps {field} {range}', zh: '与 {field} {range} 重叠'}
ocp.ranges.address: {en: 'holds {address}, which the cluster must reach outside itself', zh: '包含 {address}，而集群需要访问这个外部地址'}
ocp.ranges.reserved: {en: 'overlaps {range}, which OVN-Kubernetes uses itself', zh: '与 OVN-Kubernetes 自用的 {range} 重叠'}
ocp.ranges.room: {en: '{range} cannot give each of {count} nodes a /{prefix}', zh: '{range} 无法为 {count} 个节点各分出一个 /{prefix}'}

ocp.type.refused: {en: 'the installer refuses it from {version}', zh: '从 {version} 起安装程序不再接受它'}
ocp.type.preview: {en: 'only a preview before {version}', zh: '在 {version} 之前只是技术预览'}
ocp.type.case: {en: 'the capitals matter', zh: 大小写必须完全一致}
ocp.type.foreign: {en: 'not built in: it works only with its maker''s manifests', zh: 不是内置插件：必须另外加入其厂商的清单才能使用}

ocp.key.absent: {en: is missing, zh: 未填写}
ocp.key.private: {en: 'this is the private key; the public one is in the file that ends in .pub', zh: 这是私钥；公钥在以 .pub 结尾的文件中}
ocp.key.malformed: {en: 'not a public key, which is one line that starts with ssh- or ecdsa-; "ssh-keygen -i -f FILE" converts PuTTY''s and Xshell''s', zh: 不是公钥；公钥只有一行，以 ssh- 或 ecdsa- 开头。PuTTY 或 Xshell 导出的公钥可用“ssh-keygen -i -f 文件”转换}
ocp.key.fips: {en: 'with fips, only RSA and ECDSA keys work', zh: 启用 fips 时只能使用 RSA 或 ECDSA 密钥}

ocp.dns.right: {en: 'DNS at {server}: all {count} records are right', zh: 'DNS（{server}）：{count} 条记录全部正确'}
ocp.dns.not-checked: {en: 'DNS at {server}: no record could be checked', zh: 'DNS（{server}）：未能检查任何记录'}
ocp.dns.no-plan: {en: 'Each machine''s own records: they need a plan', zh: 各机器自身的记录：需要规划文件才能检查}
ocp.dns.no-version: {en: 'The etcd records of 4.3 and older: no version was given', zh: 4.3 及更早版本的 etcd 记录：未指定版本}
ocp.dns.absent: {en: missing, zh: 缺失}
ocp.dns.absent-want: {en: 'missing; should be {want}', zh: '缺失，应为 {want}'}
ocp.dns.other: {en: 'is {got}; should be {want}', zh: '现为 {got}，应为 {want}'}
ocp.dns.loopback: {en: 'is {got}, which to a node means itself; see the DNS server''s /etc/hosts', zh: '现为 {got}，对节点来说这指向它自己；请查看 DNS 服务器的 /etc/hosts'}
ocp.dns.server-unknown: {en: 'not an address, nor a name that this machine can resolve', zh: 既不是地址，也不是本机能解析的域名}
ocp.dns.no-server: {en: names no DNS server, zh: 其中没有 DNS 服务器}
ocp.dns.grid: {en: '{domain}, as {server} answers', zh: '{domain}（{server} 的应答）'}
ocp.dns.forward: {en: Leads to, zh: 解析结果}
ocp.dns.reverse: {en: And back (PTR), zh: 反向解析（PTR）}

ocp.helper.here: {en: 'This machine ({address}) is the helper of {domain}', zh: '本机（{address}）是 {domain} 的辅助主机'}
ocp.helper.refused: {en: nothing listens there, zh: 没有服务在监听}
ocp.helper.silent: {en: 'no proper answer: a firewall, or a machine that is off', zh: 没有正常应答：可能有防火墙，或机器未开机}
ocp.helper.port-wanted: {en: 'taken, and {program} needs it', zh: '已被占用，而 {program} 需要它'}
ocp.helper.install: {en: 'For example:', zh: 例如：}

ocp.balancer.open: {en: 'The balancer listens on {ports}', zh: '负载均衡器正在监听 {ports}'}
ocp.balancer.right: {en: 'Each port has the planned machines behind it, and no others', zh: 每个端口的后端都与规划一致，没有多余的机器}
ocp.balancer.needs-root: {en: 'The balancer''s list of machines: only root may ask HAProxy', zh: 负载均衡器的后端列表：只有 root 才能向 HAProxy 查询}
ocp.balancer.unknown: {en: 'The machines behind {ports}: only an HAProxy on this machine, with a stats socket, can be asked', zh: '{ports} 的后端列表：只能向本机上开启了 stats socket 的 HAProxy 查询'}
ocp.balancer.grid: {en: Behind the balancer, zh: 负载均衡器的后端}
ocp.balancer.legend: {en: '"waiting" is normal until that machine is installed.', zh: 机器安装完成之前显示“等待”是正常的。}
ocp.balancer.cell-up: {en: up, zh: 正常}
ocp.balancer.cell-waiting: {en: waiting, zh: 等待}
ocp.balancer.cell-retired: {en: taken out, zh: 已移除}
ocp.balancer.cell-absent: {en: missing, zh: 缺失}
ocp.balancer.cell-denied: {en: denied, zh: 被拒绝}
ocp.balancer.absent: {en: is not in the running balancer, zh: 不在正在运行的负载均衡器中}
ocp.balancer.denied: {en: 'the system does not let HAProxy connect', zh: 系统不允许 HAProxy 连接它}
ocp.balancer.stranger: {en: 'is in the balancer, but not in the plan', zh: 在负载均衡器中，却不在规划里}
ocp.balancer.not-forwarded: {en: 'a machine answers directly, but not through the balancer; one that has just come up takes 15 s', zh: 直接访问机器有应答，经负载均衡器却没有；刚启动的机器需要等 15 秒}

ocp.files.right: {en: '{url} serves {path}', zh: '{url} 正在提供 {path} 中的文件'}
ocp.files.no-marker: {en: '{url} answers; whether it serves {path} shows once the Ignition files are there', zh: '{url} 有应答；它是否对应 {path}，要等 Ignition 文件放入后才能确认'}
ocp.files.not-served: {en: 'the answer ({status}) is not that file', zh: '应答（{status}）不是该文件'}
ocp.files.unresolved: {en: this machine cannot resolve the name, zh: 本机无法解析该域名}

ocp.pxe.loaders: {en: 'For network boot, {path} has {names}', zh: '用于网络启动的 {names} 已在 {path} 中'}

ocp.config.folder-clean: {en: 'No earlier run has left anything in {path}', zh: '{path} 中没有以前安装的残留'}
ocp.config.right: {en: '{path} agrees with the plan', zh: '{path} 与规划一致'}
ocp.config.absent: {en: 'missing or empty; the plan has {want}', zh: '缺失或为空，规划中是 {want}'}
ocp.config.other: {en: 'is {got}; the plan has {want}', zh: '现为 {got}，规划中是 {want}'}
ocp.config.compute: {en: 'should be 0, since you boot the workers yourself', zh: 应为 0，因为 worker 由你自己启动}
ocp.config.no-proxy: {en: 'missing, though the plan has one', zh: 缺失，但规划中配置了代理}
ocp.config.lacks: {en: 'lacks {want}', zh: '缺少 {want}'}
ocp.config.too-new: {en: '{version} ignores this field; use {want}', zh: '{version} 会忽略该字段，请改用 {want}'}
ocp.config.not-mirrored: {en: 'does not send {source} to {registry}', zh: '没有把 {source} 指向 {registry}'}
ocp.config.no-certificate: {en: holds no readable PEM certificate, zh: 其中没有可读的 PEM 证书}
ocp.config.public-ca-only: {en: 'missing, which works only if a public CA signed the certificate of {registry}; else set mirror.ca in the plan', zh: '缺失；只有 {registry} 的证书由公共 CA 签发时才可省略，否则请在规划中填写 mirror.ca'}
ocp.config.lacks-ca: {en: 'lacks the mirror''s CA, {path}', zh: '缺少镜像仓库的 CA（{path}）'}
ocp.config.not-a-secret: {en: 'not JSON with "auths", and an "auth" for each registry', zh: 不是带有 auths、且每个仓库都有 auth 的 JSON}
ocp.config.other-key: {en: 'is not the key in {path}', zh: '不是 {path} 中的那把密钥'}
ocp.config.other-login: {en: 'lacks the login for {registry} that {path} has', zh: '缺少 {path} 中 {registry} 的凭据'}
ocp.config.not-a-range: {en: '{got} is not a range such as 10.128.0.0/14', zh: '{got} 不是 10.128.0.0/14 这样的网段'}
ocp.config.nodes-outside: {en: '{got} does not hold {node} ({address})', zh: '{got} 不包含 {node}（{address}）'}
ocp.config.machines-assumed: {en: 'missing, so the installer assumes {got}', zh: '缺失，安装程序会假定为 {got}'}

ocp.has-manifests: {en: 'The manifests are in {path}', zh: '清单（manifests）已生成在 {path}'}
ocp.has-ignition: {en: 'The Ignition files are in {path}', zh: 'Ignition 文件已生成在 {path}'}
ocp.folder.damaged: {en: 'hidden, and damaged', zh: 隐藏文件，已损坏}
ocp.folder.old-certificates: {en: 'hidden; its certificates end at {time}', zh: '隐藏文件，其中的证书于 {time} 到期'}
ocp.folder.earlier-run: {en: hidden; holds an earlier run, zh: 隐藏文件，保存着上一次安装的状态}
ocp.folder.earlier-login: {en: is an earlier run's login, zh: 是上一次安装的登录凭据}
ocp.folder.mixed: {en: lies among what an earlier run made, zh: 与上一次安装生成的文件混在一起}
ocp.folder.unless-installed: {en: 'If the cluster has been installed, this does not matter.', zh: 如果集群已经装好，则无需理会。}
ocp.folder.no-state: {en: 'What they were made from: the installer''s hidden state does not say', zh: 它们由什么配置生成：安装程序的隐藏状态中没有记录}
ocp.folder.consumed: {en: 'The installer has consumed this already, so a change needs a clean folder.', zh: 安装程序已经用掉了这份配置，修改后必须在干净的目录中重来。}
ocp.folder.consumed-right: {en: The configuration that the installer took agrees with the plan, zh: 安装程序实际使用的配置与规划一致}

ocp.schedulable-false: {en: 'mastersSchedulable is false: applications run on the workers', zh: mastersSchedulable 为 false：应用只在 worker 上运行}
ocp.schedulable-true: {en: 'mastersSchedulable is true: with no workers, applications run on the masters', zh: mastersSchedulable 为 true：没有 worker，应用在 master 上运行}
ocp.scheduler.unread: {en: 'mastersSchedulable: {path} could not be read', zh: 'mastersSchedulable：无法读取 {path}'}

ocp.installer.no-version: {en: 'This installer does not tell its version, so it may not be the plan''s:', zh: 无法得知此安装程序的版本，它可能与规划不符：}

ocp.fix.plan-ca: {en: 'Name the CA in the plan file, so that the nodes will trust the mirror', zh: 把 CA 写入规划文件，以便节点信任镜像仓库}
ocp.fix.write-plan: {en: Write the plan file, zh: 写入规划文件}
ocp.fix.make-key: {en: 'Make an SSH key, without a passphrase', zh: 生成 SSH 密钥（不设口令）}
ocp.fix.write-helper: {en: 'Write into the work folder; no service is changed yet', zh: 写入工作目录；暂不改动任何服务}
ocp.fix.test-helper: {en: Have each program test its file, zh: 让各程序检验自己的配置文件}
ocp.fix.place-helper: {en: Put the files in place, zh: 把文件放到位}
ocp.fix.prepare-helper: {en: Prepare the system for them, zh: 调整系统设置}
ocp.fix.restart: {en: 'Restart these services, and start them at boot', zh: 重启这些服务，并设为开机启动}
ocp.fix.wait: {en: Wait until they listen, zh: 等待它们开始监听}
ocp.fix.replaces: {en: 'These files are replaced whole. Whatever else they set up stops working:', zh: 以下文件会被整个替换，其中原有的其他配置将失效：}
ocp.fix.ends-others: {en: 'What these lines serve now may stop working:', zh: 以下配置行目前提供的服务可能会中断：}
ocp.fix.write-config: {en: Write install-config.yaml from the plan, zh: 根据规划写入 install-config.yaml}
ocp.fix.keep-config: {en: Keep a copy of install-config.yaml outside the installer's folder, zh: 在安装目录之外保留一份 install-config.yaml}
ocp.fix.place-config: {en: Give the installer its own copy, zh: 给安装程序单独复制一份}
ocp.fix.manifests: {en: 'Run "create manifests", which deletes the installer''s copy', zh: 运行“create manifests”，它会删除安装目录中的那一份}
ocp.fix.set-aside: {en: 'Rename the installer''s folder, hidden files and all; nothing is deleted', zh: 重命名安装目录（连同隐藏文件）；不删除任何内容}
ocp.fix.login-moves: {en: 'If a cluster was installed from this folder, its admin login moves to {path}. Machines booted from it must be installed again to join a new one.', zh: '如果已有集群是用这个目录安装的，其管理员凭据会移到 {path}。用它启动过的机器必须重装才能加入新集群。'}
ocp.fix.schedulable: {en: 'Set mastersSchedulable to {want}', zh: '把 mastersSchedulable 设为 {want}'}
