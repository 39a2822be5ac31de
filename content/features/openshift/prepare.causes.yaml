- id: ocp.plan-invalid
  severity: fail
  title: {en: The plan has a mistake, zh: 规划文件有误}
  why:
    en: Every file of the install is written from the plan, so nothing is written from one that is in doubt.
    zh: 安装所需的每个文件都根据规划文件生成，因此规划有疑问时不会生成任何文件。
  fix:
    - {if: path, en: 'Correct these lines:', zh: 请改正这些行：, run: 'vi {path}'}
    - {unless: path, en: Correct the answers that are named., zh: 请改正上面指出的回答。}
  verify: {en: Check again., zh: 重新检查。}

- id: ocp.cluster-shape
  severity: warn
  title: {en: The number of machines is not a supported one, zh: 机器数量不是受支持的组合}
  why:
    en: etcd needs a majority of the masters, so with fewer than three one failure stops the cluster. A router that finds no machine keeps the install from finishing.
    zh: etcd 需要过半数的 master 在线，少于三台时坏一台集群就会停止。router 找不到可用的机器则会使安装无法完成。
  fix:
    - {en: 'Plan three masters, and either no workers or at least two.', zh: 请规划三台 master；worker 要么不要，要么至少两台。}
  verify: &again {en: Check again., zh: 重新检查。}

- id: ocp.no-gateway
  severity: warn
  title: {en: The plan has no gateway, zh: 规划中没有网关}
  why:
    en: Nodes need a default route to pick their address and to reach services, even offline. It does not have to lead anywhere.
    zh: 节点靠默认路由确定自身地址并访问 Service，离线环境也不例外。这条路由不需要真正通向外网。
  fix:
    - {en: 'Set network.gateway in the plan, to your router or else to the helper''s address.', zh: 请在规划中把 network.gateway 设为路由器的地址；没有路由器就填辅助主机的地址。}
  verify: *again

- id: ocp.pod-range-small
  severity: fail
  title: {en: The pod range is too small for the nodes, zh: Pod 网段容纳不下所有节点}
  why:
    en: Each node takes a slice of the size that hostPrefix gives. A node that gets none never becomes Ready.
    zh: 每个节点都要按 hostPrefix 分走一段地址，分不到的节点永远不会变为 Ready。
  fix:
    - {en: 'Use a large range that your site does not, such as 10.128.0.0/14 with hostPrefix 23. It is not the machines'' network.', zh: 请使用内网未占用的大网段，如 10.128.0.0/14，hostPrefix 为 23。它不是机器所在的网段。}
  verify: *again

- id: ocp.network-type
  severity: fail
  title: {en: The network type does not suit this version, zh: 网络类型与此版本不匹配}
  why:
    en: OpenShiftSDN is the default up to 4.11 and OVNKubernetes from 4.12. From 4.15 a new cluster cannot have OpenShiftSDN.
    zh: 4.11 及之前默认使用 OpenShiftSDN，4.12 起默认使用 OVNKubernetes。从 4.15 起新集群不能再用 OpenShiftSDN。
  fix:
    - {en: 'Set {field} to {type}.', zh: '请把 {field} 设为 {type}。'}
  verify: *again

- id: ocp.ssh-key-unusable
  severity: fail
  title: {en: The nodes would get no usable SSH key, zh: 节点将得不到可用的 SSH 公钥}
  why:
    en: Nodes have no password and no root login. This key, for the user core, is the only way to read their logs when the install stalls, and adding it then means starting again.
    zh: 节点没有密码，也不能用 root 登录。安装卡住时，只能凭这把密钥以 core 用户登录查看日志；到那时再补就只能重装了。
  fix:
    - en: 'Name a public key (a .pub file) as ssh-key in the plan; its one line goes into sshKey in install-config.yaml. This makes a key:'
      zh: 请在规划的 ssh-key 中指定公钥（.pub 文件），其中那一行会写入 install-config.yaml 的 sshKey。生成密钥的命令：
      run: ssh-keygen -t ecdsa
  verify: *again

- id: ocp.pull-secret-absent
  severity: fail
  title: {en: There is no pull secret yet, zh: 还没有 pull secret}
  why:
    en: It is the login with which OpenShift's images are downloaded. The mirror and install-config.yaml both need it.
    zh: 它是下载 OpenShift 镜像所用的登录凭据，同步镜像和生成 install-config.yaml 都需要它。
  fix:
    - {if: path, en: 'Download it from console.redhat.com/openshift/install/pull-secret, and save it as {path}.', zh: '请从 console.redhat.com/openshift/install/pull-secret 下载，保存为 {path}。'}
    - {unless: path, en: 'Download it from console.redhat.com/openshift/install/pull-secret, and name the file as pull-secret in the plan.', zh: 请从 console.redhat.com/openshift/install/pull-secret 下载，并在规划的 pull-secret 中填写文件路径。}
  verify: *again

- id: ocp.dns-server-silent
  severity: fail
  title: {en: The DNS server does not answer, zh: DNS 服务器没有应答}
  why:
    en: It is not running, listens on another address, or a firewall drops port 53. Without it no node finds the cluster.
    zh: 它可能没有运行、监听在别的地址上，或者 53 端口被防火墙拦截。没有 DNS，节点就找不到集群。
  fix:
    - en: 'Check the address. Then, on that machine, read why the server stopped, and open UDP and TCP port 53:'
      zh: 请核对地址。然后在该机器上查看服务停止的原因，并放行 UDP 和 TCP 的 53 端口：
      run: sudo journalctl -n 20 -u dnsmasq -u named
  verify: *again

- id: ocp.dns-ptr-missing
  severity: warn
  title: {en: The API's address has no PTR record that names it, zh: API 的地址没有指向它的 PTR 记录}
  why:
    en: A PTR record turns an address back into a name. OpenShift's manual asks for one for api and api-int, but no machine takes its name from those.
    zh: PTR 记录用于把地址反查为域名。OpenShift 手册要求 api 和 api-int 都有 PTR，不过没有机器靠它们确定主机名。
  fix:
    - {en: 'In the reverse zone, point the balancer''s address at api and api-int.', zh: 请在反向区域中把负载均衡器的地址指向 api 和 api-int。}
  verify: *again

- id: ocp.own-resolver
  severity: warn
  title: {en: This machine does not resolve the cluster's names, zh: 本机解析不了集群的域名}
  why:
    en: The records are right, but this machine asks another DNS server. openshift-install and oc would wait here for an API that is in fact up.
    zh: 记录是对的，但本机查询的是别的 DNS 服务器。这样即使 API 已经就绪，本机上的 openshift-install 和 oc 也会一直等下去。
  fix:
    - en: 'Make {address} the first nameserver in /etc/resolv.conf. With NetworkManager, "nmcli connection" lists the name for this:'
      zh: '请把 {address} 设为 /etc/resolv.conf 中的第一个 nameserver。使用 NetworkManager 时，先用“nmcli connection”查到连接名，再执行：'
      run: sudo nmcli connection modify {connection-name} ipv4.dns {address} ipv4.ignore-auto-dns yes && sudo nmcli connection up {connection-name}
  verify: {en: 'This prints the balancer''s address:', zh: 此命令应输出负载均衡器的地址：, run: 'getent hosts {host}'}

- id: ocp.balancer-closed
  severity: fail
  title: {en: A port of the balancer is closed, zh: 负载均衡器有端口未开放}
  why:
    en: Nodes fetch their configuration through 22623 and reach the API through 6443; the console and the login page are behind 80 and 443.
    zh: 节点通过 22623 获取配置，通过 6443 访问 API；控制台和登录页面则经由 80 和 443。
  fix:
    - en: 'Read why HAProxy does not listen. "cannot bind socket" means that a web server holds port 80 or 443, or that SELinux lacks haproxy_connect_any.'
      zh: 请查看 HAProxy 没有监听的原因。“cannot bind socket”表示 80 或 443 被 Web 服务器占用，或 SELinux 未开启 haproxy_connect_any。
      run: sudo journalctl -n 20 -u haproxy
  verify: *again

- id: ocp.balancer-backends
  severity: fail
  title: {en: The balancer does not lead to the planned machines, zh: 负载均衡器的后端与规划不符}
  why:
    en: A machine that is missing gets no traffic, so the install stalls when its turn comes. One from an old cluster answers with certificates that the new nodes reject.
    zh: 缺失的机器收不到流量，轮到它时安装就会卡住。旧集群的机器则会用新节点不信任的证书来应答。
  fix:
    - {en: 'In TCP mode, send 6443 and 22623 to bootstrap and the masters, and 80 and 443 to the workers (to the masters if there are none). Then restart the balancer.', zh: 请以 TCP 模式把 6443 和 22623 转发给 bootstrap 和各 master，把 80 和 443 转发给各 worker（没有 worker 则转发给 master），然后重启负载均衡器。}
    - {if: denied, en: 'Under SELinux, let HAProxy connect:', zh: 开启 SELinux 时，请允许 HAProxy 发起连接：, run: sudo setsebool -P haproxy_connect_any 1}
  verify: *again

- id: ocp.file-server-broken
  severity: fail
  title: {en: The file server does not serve the plan's folder, zh: 文件服务器没有提供规划中的目录}
  why:
    en: A booting machine fetches its Ignition file and its disk image there. Port 80 of the helper is the balancer's, so the server needs another.
    zh: 机器启动时要从这里获取 Ignition 文件和磁盘镜像。辅助主机的 80 端口属于负载均衡器，所以文件服务器要用别的端口。
  fix:
    - {en: 'Start the web server, or correct file-server.url and file-server.folder in the plan.', zh: 请启动 Web 服务器，或改正规划中的 file-server.url 和 file-server.folder。}
    - en: 'A 403 means that the server may not read the folder, or that you ask from outside the machines'' network. Under SELinux, label the folder:'
      zh: 403 表示服务器无权读取该目录，或者你是从机器网段之外访问的。开启 SELinux 时请给目录打标签：
      run: sudo chcon -R -t httpd_sys_content_t {path}
  verify: {en: 'This prints one line of text:', zh: 此命令应输出一行文字：, run: 'curl -f {url}'}

- id: ocp.pxe-loader-missing
  severity: warn
  title: {en: There is no boot loader for network boot, zh: 缺少网络启动所需的引导程序}
  why:
    en: A machine that boots over the network first fetches a small loader, pxelinux.0 for BIOS or GRUB for UEFI. If you boot from ISO files, you need neither.
    zh: 通过网络启动的机器要先取得一个小引导程序：BIOS 用 pxelinux.0，UEFI 用 GRUB。如果用 ISO 启动则不需要。
  fix:
    - {en: 'For BIOS, install the package syslinux (on Debian, pxelinux and syslinux-common) and set the helper up again; heeler then copies it.', zh: BIOS 机器：请安装 syslinux 软件包（Debian 上为 pxelinux 和 syslinux-common），然后重新配置辅助主机，heeler 会自动复制。}
    - {en: 'For UEFI, copy grubx64.efi (on ARM, grubaa64.efi) from EFI/BOOT on a RHEL DVD into {path}, and switch Secure Boot off.', zh: 'UEFI 机器：请把 RHEL 安装光盘 EFI/BOOT 目录下的 grubx64.efi（ARM 为 grubaa64.efi）复制到 {path}，并关闭 Secure Boot。'}
  verify: *again

- id: ocp.helper-program-missing
  severity: fail
  title: {en: A program that the helper needs is not installed, zh: 辅助主机所需的程序尚未安装}
  why:
    en: heeler writes the configuration, but installs no packages.
    zh: heeler 只生成配置，不会安装软件包。
  fix:
    - {en: 'Install it from your system''s repository, or offline from its installation DVD.', zh: 请从系统的软件源安装；离线时可使用系统安装光盘。}
  verify: *again

- id: ocp.helper-shared
  severity: fail
  title: {en: A service on the helper is running for something else too, zh: 辅助主机上的服务还在为别的用途运行}
  why:
    en: heeler would replace haproxy.cfg or named.conf whole, and tie dnsmasq to one address. What these lines serve could stop.
    zh: heeler 会整个替换 haproxy.cfg 或 named.conf，并让 dnsmasq 只监听一个地址，这些配置行提供的服务可能因此中断。
  fix:
    - {en: 'To keep it, copy what you need from the files in {path} into your own, and restart the service. heeler leaves alone one that passes its check.', zh: '如需保留，请把 {path} 下各文件中需要的部分并入你自己的配置，然后重启该服务。能通过检查的服务 heeler 不会改动。'}
    - {en: 'If nothing needs it, say so in the menu, or with --set accept-loss={services}.', zh: '如果已经不需要了，请在菜单中说明，或使用 --set accept-loss={services}。'}
  verify: *again

- id: ocp.config-differs
  severity: fail
  symptom-of: [ocp.install-config-syntax]
  title: {en: install-config.yaml does not agree with the plan, zh: install-config.yaml 与规划不一致}
  why:
    en: The installer never sees your machines, DNS or mirror, so it accepts this. It shows only after the machines are booted, and then costs a reinstall.
    zh: 安装程序看不到你的机器、DNS 和镜像仓库，所以不会报错。问题要到机器启动之后才暴露，那时只能重装。
  fix:
    - {en: 'Correct whichever of the two is wrong, or let heeler write the file from the plan.', zh: 请改正两者中有误的一方，或让 heeler 根据规划重新生成该文件。}
  verify: *again

- id: ocp.machine-network-wrong
  severity: fail
  title: {en: install-config.yaml does not name the machines' network, zh: install-config.yaml 没有写对机器所在的网段}
  why:
    en: The installer cannot see the nodes' addresses. With the wrong network, etcd may find no address to use, and traffic between nodes goes to the proxy.
    zh: 安装程序看不到节点的地址。网段不对时，etcd 可能找不到可用的地址，节点之间的流量也会被发给代理。
  fix:
    - {en: 'Under networking, set {field} to {range}. Leave clusterNetwork alone: that is for pods.', zh: '请在 networking 下把 {field} 设为 {range}。不要改 clusterNetwork，那是 Pod 用的。'}
  verify: *again

- id: ocp.masters-schedulable
  severity: fail
  title: {en: mastersSchedulable does not suit the plan, zh: mastersSchedulable 与规划不符}
  why:
    en: The installer takes "0 workers" at its word and lets masters run the routers, where the balancer does not look for them. Only a cluster with no workers needs that.
    zh: 安装程序看到 worker 数为 0，就会允许 router 跑在 master 上，而负载均衡器并不会把流量转发到那里。只有没有 worker 的集群才需要这样。
  fix:
    - {unless: too-late, en: 'Before making the Ignition files, set it to {want} in {path}.', zh: '生成 Ignition 文件之前，请在 {path} 中把它设为 {want}。'}
    - {if: too-late, en: 'The Ignition files have it already. Once the API is up, set it to {want} there:', zh: '该值已写入 Ignition 文件。等 API 就绪后，请在集群中把它改为 {want}：', run: oc edit schedulers.config.openshift.io cluster}
  verify: *again

- id: ocp.installer-absent
  severity: fail
  title: {en: openshift-install is neither in the work folder nor on the PATH, zh: 工作目录和 PATH 中都没有 openshift-install}
  why:
    en: It turns install-config.yaml into the files that the machines boot from. Each installer installs exactly one release, so the version matters.
    zh: 要靠它把 install-config.yaml 转换成机器启动所需的文件。每个安装程序只能安装一个确定的版本，所以版本必须一致。
  fix:
    - {unless: mirror-host, en: 'Download openshift-install {want} from mirror.openshift.com/pub/openshift-v4/clients/ocp, and unpack it into {path}.', zh: '请从 mirror.openshift.com/pub/openshift-v4/clients/ocp 下载 openshift-install {want}，解压到 {path}。'}
    - {if: mirror-host, en: 'Take openshift-install {want} from the mirrored release, as stage 3 shows, and put it into {path}.', zh: '请按第 3 阶段的说明，从已同步的 release 中提取 openshift-install {want}，放到 {path}。'}
  verify: {en: 'This prints the plan''s version:', zh: 此命令应输出规划中的版本：, run: '{path}/openshift-install version'}
