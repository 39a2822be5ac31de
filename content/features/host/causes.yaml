- id: host.not-linux
  severity: fail
  title: {en: Only a Linux machine can be checked, zh: 只能检查 Linux 机器}
  why:
    en: This check looks at the machine that heeler runs on, and nodes run Linux.
    zh: 这项检查针对的是运行 heeler 的这台机器，而节点运行的是 Linux。
  fix:
    - {en: 'Copy the Linux build of heeler to the node, and run this there:', zh: 请把 Linux 版的 heeler 复制到节点上，并在那里执行：, run: sudo ./heeler run host}
  verify: {en: The check lists the node's system and kernel., zh: 检查结果中应列出该节点的系统和内核。}

- id: host.answer-unusable
  severity: fail
  title: {en: heeler cannot check the machine against this value, zh: heeler 无法按这个值检查本机}
  why:
    en: What a machine needs depends on its distribution, role, version and address ranges, and one of them was not understood.
    zh: 对机器的要求取决于发行版、角色、版本和网段，而其中有一项无法识别。
  fix:
    - en: 'Give the values in this form:'
      zh: 请按以下格式填写：
      run: heeler run host --set distribution=rke2 --set role=server --set version=1.30 --set cluster-cidr=10.42.0.0/16
  verify: {en: The first line names the distribution and role that you meant., zh: 第一行应显示你想要的发行版和角色。}

- id: host.no-answer
  severity: fail
  title: {en: Reading this machine's files hangs, zh: 读取本机文件时卡住了}
  why:
    en: A disk that has failed, or an NFS mount whose server is gone, makes every program wait. A node would wait too.
    zh: 磁盘故障，或 NFS 服务器已不可用时，所有访问它的程序都会卡住，节点也不例外。
  fix:
    - {en: 'See which disk or mount the kernel complains of, then repair or unmount it:', zh: 查看内核报告的是哪块磁盘或哪个挂载点，然后修复或卸载它：, run: "sudo dmesg | grep -E 'not responding|I/O error'"}
  verify: {en: 'This answers at once:', zh: 此命令应立即返回：, run: df -h}

- id: node.os-unsupported
  severity: fail
  title: {en: This system cannot run the distribution, zh: 当前系统无法运行该发行版}
  why:
    en: RKE2 is installed as a systemd service on x86_64 or arm64; K3s also takes OpenRC. A container, or WSL as it comes, has neither.
    zh: RKE2 以 systemd 服务的形式安装，仅支持 x86_64 和 arm64；K3s 还支持 OpenRC。容器和默认配置的 WSL 两者都没有。
  fix:
    - en: If this is a container, run heeler on the machine itself. Otherwise use a machine or VM with a 64-bit RHEL, Rocky, SLES or Ubuntu.
      zh: 如果这里是容器，请到宿主机上运行 heeler。否则请改用装有 64 位 RHEL、Rocky、SLES 或 Ubuntu 的物理机或虚拟机。
  verify: {en: 'This prints systemd, then x86_64 or aarch64:', zh: 此命令应输出 systemd，以及 x86_64 或 aarch64：, run: cat /proc/1/comm; uname -m}

- id: node.too-small
  severity: warn
  title: {en: The machine is smaller than its role needs, zh: 机器规格低于该角色的最低要求}
  why:
    en: The cluster's own pods then wait for room or are killed for lack of memory, which looks like random restarts and timeouts.
    zh: 集群自身的 Pod 会因资源不足而无法调度，或因内存耗尽被杀掉，表现为莫名其妙的重启和超时。
  fix:
    - en: Shut the VM down and raise it to at least the size shown, or use a larger machine.
      zh: 请关闭虚拟机，把配置提高到上述最低要求以上，或换一台更大的机器。
    - {only: [rke2, k3s, rke1], en: A node that will run Rancher itself needs 4 CPUs and 16 GB., zh: 如果该节点还要运行 Rancher 本身，则需要 4 核 CPU 和 16 GB 内存。}
  verify: {en: 'This shows the CPUs, the memory and the disks:', zh: 此命令可查看 CPU 核数、内存和磁盘：, run: nproc; free -h; lsblk -d}

- id: node.sysctl-wrong
  severity: fail
  title: {en: A kernel setting that pods need is switched off, zh: Pod 所需的内核参数被关闭了}
  why:
    en: Pods' traffic is forwarded by the node. Kubernetes switches that on when it starts, but a 0 in a sysctl file switches it off again whenever the files are reloaded.
    zh: Pod 的流量要由节点转发。Kubernetes 启动时会打开转发，但只要 sysctl 配置文件中写着 0，每次重新加载配置都会再次把它关掉。
  fix:
    - en: 'Switch forwarding on, now and at every boot:'
      zh: 立即打开转发，并使其开机生效：
      run: |
        sudo modprobe br_netfilter
        echo net.ipv4.ip_forward=1 | sudo tee /etc/sysctl.d/99-zz-k8s.conf
        echo net.bridge.bridge-nf-call-iptables=1 | sudo tee -a /etc/sysctl.d/99-zz-k8s.conf
        sudo sysctl -p /etc/sysctl.d/99-zz-k8s.conf
    - if: detach-mounts
      en: 'On CentOS 7, pods stay Terminating with "device or resource busy" without this:'
      zh: 在 CentOS 7 上还需要此设置，否则 Pod 会报“device or resource busy”并卡在 Terminating：
      run: |
        echo fs.may_detach_mounts=1 | sudo tee /etc/sysctl.d/99-detach.conf
        sudo sysctl -p /etc/sysctl.d/99-detach.conf
  verify: {en: 'This still says 1 after the files are reloaded:', zh: 重新加载配置后，此命令仍应输出 1：, run: sudo sysctl -q --system; sudo sysctl net.ipv4.ip_forward}

- id: node.clock-unsynchronised
  severity: warn
  title: {en: The clock is not kept in step with a time server, zh: 时钟没有与时间服务器同步}
  why:
    en: It may be right today, but it drifts. Once nodes disagree, new certificates are "not yet valid" and etcd complains. Offline, the default public time servers never answer.
    zh: 时间现在也许是准的，但会逐渐偏移。节点之间时间不一致时，新证书会被判定为“尚未生效”，etcd 也会告警。离线环境中，默认的公共时间服务器是连不上的。
  fix:
    - unless: has-daemon
      en: 'Install the package chrony. Add "server ADDRESS iburst", with a time server of your site, to /etc/chrony.conf (Ubuntu: /etc/chrony/chrony.conf), and start it:'
      zh: 安装 chrony 软件包，在 /etc/chrony.conf（Ubuntu 为 /etc/chrony/chrony.conf）中加入“server 内网时间服务器地址 iburst”，然后启动：
      run: sudo systemctl enable --now chronyd || sudo systemctl restart chrony
    - if: chronyd
      en: 'Add "server ADDRESS iburst", with a time server of your site, to /etc/chrony.conf (Ubuntu: /etc/chrony/chrony.conf), then:'
      zh: 在 /etc/chrony.conf（Ubuntu 为 /etc/chrony/chrony.conf）中加入“server 内网时间服务器地址 iburst”，然后执行：
      run: sudo systemctl restart chronyd
    - if: ntpd
      en: 'Add "server ADDRESS iburst", with a time server of your site, to /etc/ntp.conf, then:'
      zh: 在 /etc/ntp.conf 中加入“server 内网时间服务器地址 iburst”，然后执行：
      run: sudo systemctl restart ntpd || sudo systemctl restart ntp
    - if: systemd-timesyn
      en: 'Set NTP= to a time server of your site in /etc/systemd/timesyncd.conf, then:'
      zh: 在 /etc/systemd/timesyncd.conf 中把 NTP= 设为内网时间服务器，然后执行：
      run: sudo systemctl restart systemd-timesyncd
  verify: {en: 'Within a minute or so, this says yes:', zh: 约一分钟后，此命令应显示 yes：, run: timedatectl | grep synchronized}

- id: node.docker-unusable
  severity: fail
  title: {en: 'RKE1 needs Docker, and it is not usable', zh: RKE1 依赖 Docker，但 Docker 不可用}
  why:
    en: Every part of an RKE1 node is a Docker container. Podman's "docker" command and the snap package cannot run them.
    zh: RKE1 节点的每个组件都是 Docker 容器。Podman 提供的 docker 命令和 snap 版 Docker 都无法运行它们。
  fix:
    - {if: snap, en: 'Remove the snap. Its containers and images go with it:', zh: 卸载 snap 版 Docker（其中的容器和镜像会一并删除）：, run: sudo snap remove docker}
    - unless: stopped
      en: Install docker-ce, in a version that the support matrix of your Rancher lists. Offline, copy the packages docker-ce, docker-ce-cli and containerd.io to this machine.
      zh: 安装 docker-ce，版本需在你所用 Rancher 的支持矩阵之内。离线环境请把 docker-ce、docker-ce-cli 和 containerd.io 软件包复制到本机。
    - {en: 'Start it, now and at every boot:', zh: 启动 Docker 并设为开机自启：, run: sudo systemctl enable --now docker}
  verify: &docker {en: 'This shows a Server section:', zh: 此命令的输出中应有 Server 部分：, run: sudo docker version}

- id: node.docker-config-invalid
  severity: fail
  title: {en: Docker's daemon.json is not valid JSON, zh: Docker 的 daemon.json 不是合法的 JSON}
  why:
    en: Docker does not start, or will not after the next reboot. JSON allows no comments, curly quotes or comma after the last item.
    zh: Docker 会无法启动，或在下次重启后无法启动。JSON 不允许注释、中文引号，最后一项后面也不能有逗号。
  fix:
    - {en: 'Correct the character that is named, then start Docker:', zh: 请改正报错所指的字符，然后启动 Docker：, run: sudo vi /etc/docker/daemon.json && sudo systemctl start docker}
  verify: *docker

- id: node.iptables-missing
  severity: warn
  title: {en: The iptables command is not installed, zh: 未安装 iptables 命令}
  why:
    en: The network plugin calls it to publish host ports. Without it the node joins, but the ingress pods never start.
    zh: 网络插件要调用它来映射主机端口。缺少它时节点能加入集群，但 Ingress 的 Pod 无法启动。
  fix:
    - {en: 'Install it from your system''s media or mirror:', zh: 请从系统安装介质或镜像源安装：, run: sudo yum install iptables || sudo apt-get install iptables}
  verify: {en: 'This prints a version:', zh: 此命令应输出版本号：, run: sudo iptables --version}

- id: node.networkmanager-interferes
  severity: warn
  title: {en: NetworkManager may take over the pod network's interfaces, zh: NetworkManager 可能会接管 Pod 网络的网卡}
  why:
    en: It then removes their routes, and pods lose their connections now and then.
    zh: 接管之后它会删除这些网卡上的路由，导致 Pod 的网络时通时断。
  fix:
    - en: 'Tell it to leave them alone. If the node is running already, reboot afterwards.'
      zh: 让它忽略这些网卡。如果节点已在运行，执行后请重启机器。
      run: |
        printf '%s\n' '[keyfile]' {setting} | sudo tee /etc/NetworkManager/conf.d/zz-cni.conf
        sudo systemctl reload NetworkManager
  verify: {en: 'This lists the interfaces:', zh: 此命令应列出这些网卡：, run: sudo NetworkManager --print-config | grep unmanaged}

- id: node.firewall-blocks
  severity: fail
  title: {en: This machine's firewall shuts out the cluster, zh: 本机防火墙会拦截集群的流量}
  why:
    en: Other nodes and the pods must reach this machine. When they cannot, joining hangs with "no route to host" or a timeout, and DNS fails in pods.
    zh: 其他节点和 Pod 都需要访问本机。被拦截时，节点加入会卡住并报“no route to host”或超时，Pod 中的 DNS 也会失败。
  fix:
    - &no-firewalld
      if: firewalld
      en: 'If another firewall guards this network, switch firewalld off, as the makers of RKE2 and K3s advise:'
      zh: 如果所在网络另有防火墙保护，可按 RKE2 和 K3s 的官方建议关闭 firewalld：
      run: sudo systemctl disable --now firewalld
    - &no-ufw
      if: ufw
      en: 'If another firewall guards this network, switch ufw off:'
      zh: 如果所在网络另有防火墙保护，可以关闭 ufw：
      run: sudo ufw disable
  verify: &fit {en: 'Checked again with sudo, heeler no longer reports it.', zh: 用 sudo 重新检查，heeler 应不再报告该问题。}

- id: node.firewall-active
  severity: warn
  title: {en: A firewall is running on this machine, zh: 本机的防火墙正在运行}
  why:
    en: It must let other nodes and the pods in. firewalld also rewrites the rules that the pod network sets, whenever it reloads.
    zh: 防火墙必须放行其他节点和 Pod 的流量。此外，firewalld 每次重新加载时都会改写 Pod 网络设置的规则。
  fix: [*no-firewalld, *no-ufw]
  verify: *fit

- id: node.data-mount-restricted
  severity: fail
  title: {en: The data folder is mounted read-only or noexec, zh: 数据目录被挂载为只读或 noexec}
  why:
    en: The node unpacks its programs there and runs them. Hardening guides set noexec on /var, and a disk with errors turns read-only.
    zh: 节点要把程序解压到该目录并运行。安全加固常给 /var 加上 noexec；磁盘出错时也会变成只读。
  fix:
    - en: 'If dmesg shows disk errors, repair the disk first. Otherwise take {option} off the line for {mount} in /etc/fstab, and remount:'
      zh: '如果 dmesg 中有磁盘错误，请先修复磁盘。否则请在 /etc/fstab 中去掉 {mount} 一行的 {option}，并重新挂载：'
      run: sudo mount -o remount,{wanted} {mount}
  verify: {en: 'The options include rw, and not noexec:', zh: 挂载选项中应有 rw，且没有 noexec：, run: 'findmnt {mount}'}

- id: node.cluster-remnants
  severity: warn
  title: {en: An earlier cluster left some files or interfaces, zh: 以前的集群留下了一些文件或网卡}
  why:
    en: A new node picks them up without a word. An old network file breaks the pods' network, and a copied agent id makes two machines look like one.
    zh: 新节点会悄悄沿用它们。旧的网络配置会破坏 Pod 网络，克隆得来的 agent 标识会让两台机器被当成同一台。
  fix:
    - en: Make sure that nothing on this machine still uses them, such as an etcd of its own.
      zh: 请先确认本机上没有程序仍在使用它们（例如单独部署的 etcd）。
  verify: *fit

- id: dns.no-resolver
  severity: warn
  title: {en: The machine has no DNS server, zh: 本机没有配置 DNS 服务器}
  why:
    en: Pods do not see /etc/hosts, so they cannot resolve Rancher's name or a registry's. RKE2 and K3s fall back on 8.8.8.8, which is out of reach offline.
    zh: Pod 看不到 /etc/hosts，因此无法解析 Rancher 或镜像仓库的域名。RKE2 和 K3s 会改用 8.8.8.8，而离线环境访问不到它。
  fix:
    - en: 'Set your site''s DNS server in the network settings (nmtui, or netplan on Ubuntu). Where nothing manages /etc/resolv.conf, add the line "nameserver ADDRESS" to it.'
      zh: 请在网络配置中（nmtui；Ubuntu 用 netplan）设置内网 DNS 服务器。如果 /etc/resolv.conf 不受任何程序管理，可直接在其中加入“nameserver 地址”一行。
  verify: {en: 'This prints a server:', zh: 此命令应输出 DNS 服务器：, run: grep ^nameserver /etc/resolv.conf}
