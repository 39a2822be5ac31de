- id: ocp.csr-pending
  severity: fail
  flow: openshift-csr
  title: {en: Nodes' certificate requests wait for approval, zh: 节点的证书请求在等待批准}
  why:
    en: On bare metal nobody approves them for you. Each node asks twice, to join and then to serve logs and exec; the second request appears only after the first is approved.
    zh: 裸机安装时不会自动批准。每个节点会请求两次：先是加入集群，然后是提供日志和 exec 服务；第一次批准之后才会出现第二次请求。
  fix:
    - {en: 'List them, and check that each is for a node of yours. Anyone who reaches port 22623 can file one.', zh: 列出请求，并核对每一个都属于你自己的节点。任何能访问 22623 端口的人都可以提交请求。, run: oc get csr}
    - {en: 'Approve those, wait a minute, and do the same for the second wave:', zh: 批准它们，等一分钟后再批准第二批：, run: 'oc adm certificate approve {request}'}
  verify: {en: 'Every node is listed as Ready:', zh: 所有节点应显示为 Ready：, run: oc get nodes}

- id: ocp.dns-record-missing
  severity: fail
  flow: openshift-dns
  symptom-of: [ocp.node-no-nameserver]
  title: {en: One of OpenShift's DNS records is missing or wrong, zh: OpenShift 所需的 DNS 记录缺失或有误}
  why:
    en: Nodes and pods find the cluster by name. A hosts file will not do, since it has no wildcards or SRV records and booting nodes do not have it.
    zh: 节点和 Pod 通过域名找到集群。hosts 文件不能代替 DNS：它不支持通配符和 SRV 记录，正在启动的节点上也没有它。
  fix:
    - {unless: mirror-host, en: 'On the DNS server that the nodes use, point api and api-int.CLUSTER.DOMAIN at the API balancer and *.apps.CLUSTER.DOMAIN at the ingress balancer, and give each machine an A and a PTR record.', zh: 在节点所用的 DNS 服务器上，把 api 和 api-int.集群名.域名 指向 API 负载均衡器，把 *.apps.集群名.域名 指向 Ingress 负载均衡器，并为每台机器添加 A 和 PTR 记录。}
    - versions: {of: openshift, before: '4.4'}
      unless: mirror-host
      en: Up to 4.3, also add etcd-0, etcd-1 and etcd-2, and for each an SRV record _etcd-server-ssl._tcp with port 2380.
      zh: 4.3 及更早版本还需要添加 etcd-0、etcd-1、etcd-2，并为每个添加端口为 2380 的 SRV 记录 _etcd-server-ssl._tcp。
    - if: mirror-host
      en: 'The nodes must resolve {mirror-host} to pull from it. Set mirror.address in the plan, and set the helper up again.'
      zh: '节点必须能解析 {mirror-host} 才能拉取镜像。请在规划中填写 mirror.address，然后重新配置辅助主机。'
  verify: {en: 'On a node, this prints the right address:', zh: 在节点上执行应输出正确的地址：, run: 'dig +short {host}'}

- id: ocp.ignition-unreachable
  severity: fail
  symptom-of: [ocp.node-no-nameserver, ocp.dns-record-missing, ocp.stale-install-dir, tls.not-yet-valid, tls.expired, ocp.ignition-version]
  title: {en: A node cannot fetch its Ignition config, zh: 节点无法获取 Ignition 配置}
  why:
    en: Nodes get it from port 22623 through the balancer, and retry for ever. For the first minutes that is normal, since bootstrap opens the port only after pulling the release.
    zh: 节点通过负载均衡器的 22623 端口获取配置，并会无限重试。最初几分钟属于正常现象，因为 bootstrap 拉取完 release 之后才会打开该端口。
  fix:
    - en: 'Run this on the bootstrap machine. If it fails, the cause is in the journal of release-image and bootkube there. If it works, the balancer does not pass 22623 in TCP mode to bootstrap and the masters.'
      zh: 在 bootstrap 机器上执行此命令。如果失败，原因在该机器 release-image 和 bootkube 的日志中；如果成功，则是负载均衡器没有以 TCP 模式把 22623 转发给 bootstrap 和 master。
      run: curl -ki https://localhost:22623/healthz
    - {en: 'If the failing URL is your own file server''s, correct coreos.inst.ignition_url and make the .ign file readable to the server.', zh: 如果失败的是你自己的文件服务器地址，请改正 coreos.inst.ignition_url，并确保文件服务器能读取该 .ign 文件。}
  verify: &fetched {en: The node's console stops printing "GET error" and it boots on., zh: 节点控制台不再输出“GET error”，并继续启动。}

- id: ocp.ignition-version
  severity: fail
  title: {en: The Ignition config does not suit the CoreOS image, zh: Ignition 配置的版本与 CoreOS 镜像不匹配}
  why:
    en: Images up to 4.5 read spec 2.2, and from 4.6 spec 3. An image older than the installer does not know its newer spec.
    zh: 4.5 及更早的镜像使用 2.2 规范，4.6 起使用 3.x 规范。比安装程序旧的镜像不认识更新的规范。
  fix:
    - {en: 'Boot the CoreOS image of the installer''s own minor version.', zh: 请使用与安装程序次版本号一致的 CoreOS 镜像启动。}
    - {versions: {of: openshift, from: '4.8'}, en: 'From 4.8 this names it:', zh: 4.8 起可用此命令查询：, run: openshift-install coreos print-stream-json | grep location}
  verify: {<<: *fetched, unless: media}

- id: ocp.node-no-nameserver
  severity: fail
  title: {en: The booting node has no DNS server, zh: 正在启动的节点没有 DNS 服务器}
  why:
    en: With none given, lookups go to the node itself, [::1]:53, where nothing listens.
    zh: 没有指定 DNS 服务器时，查询会发往节点自身的 [::1]:53，而那里没有服务。
  fix:
    - {en: 'Have DHCP hand out your DNS server, or add nameserver=ADDRESS beside ip= in the boot arguments. With "coreos-installer install" by hand, add --copy-network. Then install the node again.', zh: 请让 DHCP 下发 DNS 服务器，或在启动参数的 ip= 旁加上 nameserver=地址。手动执行“coreos-installer install”时请加 --copy-network。然后重新安装该节点。}
  verify: *fetched

- id: ocp.install-config-invalid
  severity: fail
  symptom-of: [ocp.pull-secret-invalid, ocp.install-config-syntax, net.cidr-overlap]
  title: {en: The installer rejects a value in install-config.yaml, zh: 安装程序不接受 install-config.yaml 中的某个值}
  why:
    en: The file parses, but a field breaks a rule of this version. Guides for older releases are the usual source.
    zh: 文件能够解析，但某个字段不符合该版本的规则。这通常是照搬了旧版本的教程。
  fix:
    - en: 'Correct {field}. Names are lower case; a range has no host bits; noProxy has no spaces; mirror sources have no tag; from 4.15 networkType must be OVNKubernetes. Keep a copy, because the installer consumes the file.'
      zh: '请改正 {field}。名称须为小写；网段不能带主机位；noProxy 中不能有空格；镜像源不能带标签；4.15 起 networkType 必须是 OVNKubernetes。安装程序会删除该文件，请先留一份副本。'
  verify: &manifests {en: 'In a new directory with a copy of the file, this succeeds:', zh: 在放有该文件副本的新目录中执行应成功：, run: openshift-install create manifests --dir .}

- id: ocp.install-config-syntax
  severity: fail
  title: {en: install-config.yaml does not parse, zh: install-config.yaml 无法解析}
  why:
    en: Usually the certificate under additionalTrustBundle is not indented, or the pull secret or SSH key is not on one line in single quotes.
    zh: 通常是 additionalTrustBundle 下的证书没有缩进，或者 pull secret、SSH 公钥没有用单引号写在一行内。
  fix:
    - {en: 'Fix the line that is named, or the one before it. Indent every line of the certificate by two spaces after "additionalTrustBundle: |".', zh: '请修正报错所指的那一行或其上一行。“additionalTrustBundle: |”之后证书的每一行都要缩进两个空格。'}
  verify: *manifests

- id: ocp.pull-secret-invalid
  severity: fail
  title: {en: The pull secret is malformed or lacks a registry, zh: pull secret 格式有误，或缺少某个镜像仓库}
  why:
    en: It must be JSON with an "auths" object that has an entry, with an "auth" value, for every registry used. The installer's error can print it whole, so take care when posting.
    zh: 它必须是带有 auths 对象的 JSON，且所用的每个仓库都有含 auth 值的条目。安装程序的报错可能会完整打印它，发帖时请注意。
  fix:
    - {if: secret-file, en: 'Correct {secret-file}, or download it again from console.redhat.com/openshift/install/pull-secret.', zh: '请改正 {secret-file}，或从 console.redhat.com/openshift/install/pull-secret 重新下载。'}
    - {unless: secret-file, en: 'Add the mirror by its exact host and port, and put this one-line output in single quotes after "pullSecret:".', zh: 请按确切的主机名和端口加入镜像仓库，然后把此命令输出的单行内容用单引号写在“pullSecret:”之后。, run: jq -c . pull-secret.json}
  verify: {<<: *manifests, unless: secret-file}

- id: ocp.registry-storage-missing
  severity: fail
  title: {en: The image registry has no storage, zh: 内部镜像仓库没有配置存储}
  why:
    en: On bare metal it starts as Removed, and needs both storage and the state Managed. Setting the storage alone does nothing.
    zh: 裸机安装时它的初始状态是 Removed，必须同时配置存储并改为 Managed。只配置存储不会生效。
  fix:
    - {if: storage-wanted, en: 'heeler can do both: choose the storage when it asks, or give the answer storage.', zh: heeler 可以一并完成：在它询问时选择存储，或通过 storage 指定。}
    - en: 'By hand, provide a 100Gi ReadWriteMany volume, then let the operator claim it. With ReadWriteOnce, also set one replica and rolloutStrategy Recreate.'
      zh: 手动配置时，准备一个 100Gi 的 ReadWriteMany 存储卷，然后让 operator 申领它。如果是 ReadWriteOnce，还需设置单副本并把 rolloutStrategy 设为 Recreate。
      run: |
        {kubectl} patch configs.imageregistry.operator.openshift.io cluster --type merge -p '{"spec":{"managementState":"Managed","storage":{"pvc":{"claim":""}}}}'
  verify: {en: 'It is Available:', zh: 其状态应为 Available：, run: '{kubectl} get clusteroperator image-registry'}

- id: ocp.stale-install-dir
  severity: fail
  title: {en: The Ignition files are from an earlier run or too old, zh: Ignition 文件来自以前的安装，或已经过期}
  why:
    en: Their certificates last 24 hours, and the hidden .openshift_install_state.json survives "rm dir/*" and puts the old ones into new files. Machines booted from different runs do not trust each other.
    zh: 其中的证书只有 24 小时有效期，而隐藏文件 .openshift_install_state.json 不会被“rm dir/*”删除，会把旧证书写进新文件。用不同批次文件启动的机器互不信任。
  fix:
    - {if: set-aside, en: 'Start in a clean folder. heeler can do that, or:', zh: 请在干净的目录中重来。可以让 heeler 来做，或者执行：, run: 'mv {path} {set-aside}'}
    - {unless: set-aside, en: 'Check first that the clocks are right, and that the balancer does not still lead to an old cluster''s machines.', zh: 先确认各机器时间正确，且负载均衡器没有指向旧集群的机器。}
    - {unless: set-aside, en: 'If the install has not finished, make all three .ign files in a new, empty directory, replace them on the file server and in any ISO that holds one, and reinstall every machine within 12 hours.', zh: 如果安装尚未完成，请在全新的空目录中重新生成三个 .ign 文件，替换文件服务器和 ISO 中的旧文件，并在 12 小时内重装所有机器。}
  verify: {unless: set-aside, en: 'Once the machines have booted, this reports the API as up:', zh: 机器启动后，此命令应报告 API 已就绪：, run: 'openshift-install wait-for bootstrap-complete --dir {install-folder}'}
