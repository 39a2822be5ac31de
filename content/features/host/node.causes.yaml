- id: node.hostname-localhost
  severity: fail
  flow: host
  title: {en: The node calls itself localhost, zh: 节点的主机名是 localhost}
  why:
    en: Kubernetes and Rancher tell nodes apart by name. Every machine left with the default name takes over the same record and overwrites its roles.
    zh: Kubernetes 和 Rancher 靠名称区分节点。所有沿用默认主机名的机器会抢占同一条记录，并互相覆盖角色。
  fix:
    - only: [rke2, k3s, rke1]
      unless: name-overridden
      en: 'Give the machine a name of its own, in lower case:'
      zh: 给这台机器设置一个唯一的小写主机名：
      run: sudo hostnamectl set-hostname {new-name}
    - &overridden
      if: name-overridden
      en: 'The name comes from node-name in config.yaml, or --node-name in the command. Change it there, for example to {new-name}.'
      zh: '该名称来自 config.yaml 中的 node-name 或命令中的 --node-name，请在那里修改，例如改为 {new-name}。'
    - only: [rke2, k3s, rke1]
      unless: not-installed
      en: 'If it has been registered already, delete the node "localhost" in Rancher or with kubectl. Then clean that machine with this, and register it again:'
      zh: 如果它已经注册过，请在 Rancher 中（或用 kubectl）删除名为 localhost 的节点，再到该机器上用此命令清理，然后重新注册：
      run: sudo heeler run reset-node
    - only: [openshift]
      en: An OpenShift node takes its name from DHCP, from the fifth field of its ip= boot argument, or from the PTR record of its address. Provide one of them and reboot it.
      zh: OpenShift 节点的主机名来自 DHCP、启动参数 ip= 的第五个字段，或其地址的 PTR 记录。请提供其中之一并重启节点。
  verify: {en: 'This prints the new name:', zh: 此命令应输出新的主机名：, run: hostname}

- id: node.hostname-invalid
  severity: fail
  flow: host
  title: {en: The node's name is not a valid Kubernetes name, zh: 节点名称不是合法的 Kubernetes 名称}
  why:
    en: Only lower-case letters, digits, "-" and "." are allowed. With an underscore RKE2 just hangs, and only the kubelet's own log says why.
    zh: 名称只能包含小写字母、数字、“-”和“.”。含下划线时 RKE2 只会一直卡住，原因仅记录在 kubelet 自己的日志里。
  fix:
    - unless: name-overridden
      en: 'Rename the machine, and remove or correct any node-name, --node-name or hostname_override that gives the old name:'
      zh: 请修改主机名，并删除或改正仍使用旧名称的 node-name、--node-name 或 hostname_override：
      run: sudo hostnamectl set-hostname {new-name}
    - *overridden
    - {only: [rke2, k3s], unless: not-installed, en: 'Restart the service:', zh: 重启服务：, run: 'sudo systemctl restart {unit}'}
  verify: &listed {unless: on-record, en: 'Once it has joined, the node is listed as Ready:', zh: 加入集群后，节点应显示为 Ready：, run: '{kubectl} get nodes'}

- id: node.hostname-duplicate
  severity: fail
  title: {en: Another node already has this name, zh: 已有其他节点使用这个名称}
  why:
    en: Either two machines share a name, as cloned VMs do, or this machine was wiped and the cluster still holds the password or etcd member of its earlier self.
    zh: 可能是两台机器同名（克隆的虚拟机常见），也可能是本机重装过，而集群里还保存着它原来的节点密码或 etcd 成员。
  fix:
    - if: compared
      en: 'Give each machine a name of its own (or its own node-name in config.yaml) before it joins. On {host}, for example:'
      zh: '加入集群之前，请给每台机器起不同的名称（或在 config.yaml 中设置各自的 node-name）。例如在 {host} 上执行：'
      run: sudo hostnamectl set-hostname {new-name}
    - if: on-record
      en: 'Delete that machine''s node in Rancher. Then clean the machine with this, and register it again:'
      zh: 在 Rancher 中删除该机器对应的节点，再到该机器上用此命令清理，然后重新注册：
      run: sudo heeler run reset-node
    - unless: compared
      en: 'See which it is: if the node of that name has another machine''s address, rename this machine instead of deleting anything.'
      zh: 先分清是哪种情况：如果同名节点的地址属于另一台机器，请给本机改名，不要删除任何东西。
      run: '{kubectl} get nodes -o wide'
    - unless: compared
      en: 'If it is this machine''s earlier self, delete the old record:'
      zh: 如果那是本机以前的记录，请删除它：
      run: '{kubectl} delete node {node}'
    - only: [rke2, k3s]
      unless: compared
      en: 'If the join is still refused, delete the stored password too. K3s before 1.20 keeps it in server/cred/node-passwd instead.'
      zh: 如果仍被拒绝，请再删除已保存的节点密码。1.20 之前的 K3s 把它保存在 server/cred/node-passwd 文件中。
      run: '{kubectl} delete secret -n kube-system {node}.node-password.{engine}'
  verify: *listed

- id: node.address-duplicate
  severity: fail
  flow: register
  title: {en: Two node records have the same IP address, zh: 两条节点记录使用了同一个 IP 地址}
  why:
    en: A machine was registered twice under different names, or several machines behind NAT report one address. The cluster then refuses every update.
    zh: 同一台机器用不同名称注册了两次，或者 NAT 后面的多台机器上报了同一个地址。此后集群的所有更新都会被拒绝。
  fix:
    - en: 'In Rancher''s node list, delete the stale record with the address {address}.'
      zh: '在 Rancher 的节点列表中，删除地址为 {address} 的过期记录。'
    - en: If they are different machines, register each with its own --address and --internal-address.
      zh: 如果确实是不同的机器，请在注册时分别用 --address 和 --internal-address 指定各自的地址。
  verify: {en: Each address appears once in the cluster's node list., zh: 集群节点列表中每个地址只出现一次。}

- id: node.stale-state
  severity: fail
  flow: host
  title: {en: Files from an earlier cluster are still on the node, zh: 节点上残留着以前集群的文件}
  why:
    en: Old certificates, etcd data and agent ids are reused without a word, and the new cluster does not accept them.
    zh: 旧的证书、etcd 数据和 agent 标识会被悄悄沿用，而新集群不认可它们。
  fix:
    - only: [rke2, k3s, rke1]
      unless: kubeadm
      en: 'heeler can do all of this, with a backup and without deleting through a mount:'
      zh: heeler 可以完成下面的全部步骤，它会先备份，且不会删除挂载卷中的数据：
      run: sudo heeler run reset-node
    - en: Remove the node from the cluster, and copy off any etcd snapshots that you need. Make sure that no volume is still mounted below the kubelet's folder, since deleting would reach into it.
      zh: 先把节点从集群中移除，并复制出需要保留的 etcd 快照。确认 kubelet 目录下没有仍在挂载的存储卷，否则删除会波及卷中的数据。
      run: findmnt | grep /var/lib/kubelet
    - only: [rke2, k3s]
      en: 'Run rancher-system-agent-uninstall.sh if it is there, then {engine}-uninstall.sh, and reboot.'
      zh: '如果存在 rancher-system-agent-uninstall.sh 请先运行它，再运行 {engine}-uninstall.sh，然后重启。'
    - only: [rke1]
      en: On RKE1, remove Rancher's containers and their volumes, move /etc/kubernetes, /etc/cni, /var/lib/etcd, /var/lib/cni and /var/lib/kubelet away, and reboot.
      zh: RKE1 节点请删除 Rancher 的容器及其卷，移走 /etc/kubernetes、/etc/cni、/var/lib/etcd、/var/lib/cni 和 /var/lib/kubelet，然后重启。
    - if: kubeadm
      en: 'If kubeadm made the node, this undoes it; reboot afterwards. Otherwise use the uninstaller of the tool that made it.'
      zh: 如果该节点由 kubeadm 创建，可用此命令清理，之后请重启；否则请使用当初安装工具的卸载功能。
      run: sudo kubeadm reset && sudo systemctl disable --now kubelet
  verify: *listed

- id: node.clock-skew
  severity: fail
  flow: host
  title: {en: The node's clock differs from the others', zh: 节点时间与其他机器不一致}
  why:
    en: Certificates and tokens are valid only between two times, and etcd's members compare clocks. Offline machines drift when no time server is set.
    zh: 证书和令牌只在特定时间段内有效，etcd 成员之间也会比对时间。离线环境中如果没有配置时间服务器，时钟会逐渐偏移。
  fix:
    - en: 'Point chrony on every node at one time server that they can reach (a "server" line in its configuration), then step the clock:'
      zh: 让所有节点的 chrony 使用同一台可达的时间服务器（在其配置文件中添加 server 行），然后立即校时：
      run: sudo systemctl restart chronyd && sudo chronyc makestep
  verify: {en: 'This shows the same time on every node:', zh: 此命令在每个节点上应显示相同的时间：, run: date -u}

- id: node.cgroup-unsupported
  severity: fail
  flow: host
  title: {en: The node's cgroups do not suit Kubernetes, zh: 节点的 cgroup 配置不满足要求}
  why:
    en: Containers need the kernel's cpu, cpuset and memory controllers, in a cgroup version and with a driver that the kubelet and the runtime both support.
    zh: 容器需要内核的 cpu、cpuset 和 memory 控制器，并且 cgroup 版本和驱动必须同时被 kubelet 和容器运行时支持。
  fix:
    - unless: variant
      en: 'For a missing controller, add "cgroup_enable=cpuset cgroup_memory=1 cgroup_enable=memory" to the kernel''s command line and reboot. On a Raspberry Pi, cmdline.txt must stay one single line.'
      zh: 如果缺少控制器，请在内核启动参数中加入“cgroup_enable=cpuset cgroup_memory=1 cgroup_enable=memory”并重启。树莓派的 cmdline.txt 必须保持为一行。
    - if: needs-v2
      en: Kubernetes 1.35 and later refuse cgroup v1. Boot with systemd.unified_cgroup_hierarchy=1, or move to a newer OS; CentOS 7 has no v2.
      zh: Kubernetes 1.35 及以后的版本不再接受 cgroup v1。请使用启动参数 systemd.unified_cgroup_hierarchy=1，或升级操作系统（CentOS 7 不支持 v2）。
    - if: needs-v1
      en: This release predates cgroup v2. Use a newer one, or boot with systemd.unified_cgroup_hierarchy=0.
      zh: 该版本不支持 cgroup v2。请使用更新的版本，或使用启动参数 systemd.unified_cgroup_hierarchy=0。
    - if: driver
      en: Give the kubelet (cgroup-driver) and the runtime (Docker's native.cgroupdriver) the same driver, and restart both.
      zh: 请让 kubelet（cgroup-driver）和容器运行时（Docker 的 native.cgroupdriver）使用同一种驱动，并重启两者。
  verify: {en: 'This shows the boot options and the controllers:', zh: 此命令可查看启动参数和控制器：, run: cat /proc/cmdline /proc/cgroups}

- id: node.cpu-level
  severity: fail
  flow: host
  title: {en: The CPU lacks instructions that the programs need, zh: CPU 缺少程序所需的指令集}
  why:
    en: Newer images are built for x86-64-v2 or later. Very old servers lack it, and so do VMs with a generic CPU type, such as Proxmox's kvm64.
    zh: 较新的镜像按 x86-64-v2 或更高级别编译。很老的服务器不支持，使用通用 CPU 类型（如 Proxmox 的 kvm64）的虚拟机也不支持。
  fix:
    - en: In a VM, set the CPU type to "host" or x86-64-v2, then power it off and on; a reboot from inside is not enough. On hardware that old, stay on an earlier release.
      zh: 如果是虚拟机，请把 CPU 类型改为 host 或 x86-64-v2，然后关机再开机（在系统内重启无效）。如果是过旧的物理机，请继续使用较早的版本。
  verify: {en: 'This prints all four flags:', zh: 此命令应输出全部四个标志：, run: "grep -owE 'cx16|popcnt|ssse3|sse4_2' /proc/cpuinfo | sort -u"}

- id: node.disk-full
  severity: fail
  flow: host
  title: {en: The disk is short of space or inodes, zh: 磁盘空间或 inode 不足}
  why:
    en: Images, logs and etcd live under /var. When it fills up, pulls fail and the kubelet evicts pods and deletes images, which an offline node cannot fetch again.
    zh: 镜像、日志和 etcd 数据都在 /var 下。空间不足时镜像无法拉取，kubelet 还会驱逐 Pod 并删除镜像，而离线节点无法重新获取它们。
  fix:
    - en: 'Find what is full, then grow that file system or clear old logs and unused images until a fifth is free:'
      zh: 找出已满的文件系统，然后扩容，或清理旧日志和无用镜像，直到剩余空间达到五分之一：
      run: df -h; df -i; sudo du -xh --max-depth=2 /var | sort -h | tail
  verify: {en: 'Use is under 80%:', zh: 使用率应低于 80%：, run: df -h /var/lib}

- id: node.kernel-module-missing
  severity: fail
  flow: host
  title: {en: A kernel module that Kubernetes needs is not available, zh: 缺少 Kubernetes 所需的内核模块}
  why:
    en: Containers need overlay, and the pod network needs vxlan, br_netfilter and the iptables modules. Minimal kernels ship them in a separate package, and after a kernel update they are missing until the reboot.
    zh: 容器需要 overlay 模块，Pod 网络需要 vxlan、br_netfilter 和 iptables 相关模块。精简内核把它们放在单独的软件包中；内核升级后、重启之前也会找不到。
  fix:
    - if: blocked-by
      en: 'A hardening rule forbids the module. Delete its "install" line from this file:'
      zh: 有一条安全加固规则禁止加载该模块。请从此文件中删除对应的 install 行：
      run: sudo vi {blocked-by}
    - unless: blocked-by
      en: 'Install the running kernel''s extra modules (Ubuntu: linux-modules-extra-$(uname -r), or linux-modules-extra-raspi; RHEL: kernel-modules-extra), and reboot. In a container, load them on the host.'
      zh: 安装当前内核的扩展模块（Ubuntu：linux-modules-extra-$(uname -r) 或 linux-modules-extra-raspi；RHEL：kernel-modules-extra）并重启。如果运行在容器中，请在宿主机上加载。
  verify: {en: 'This ends without an error:', zh: 此命令应无报错：, run: sudo modprobe -a overlay br_netfilter vxlan}

- id: node.kernel-too-old
  severity: fail
  flow: host
  title: {en: The kernel is too old, zh: 内核版本过旧}
  why:
    en: CentOS 7's 3.10 kernel cannot run Cilium, and early builds of it leak kernel memory until containers fail with "cannot allocate memory".
    zh: CentOS 7 的 3.10 内核无法运行 Cilium；其早期版本还存在内核内存泄漏，最终导致容器报错“cannot allocate memory”。
  fix:
    - en: Move to an OS with kernel 5.4 or later. If you must stay on CentOS 7, use Canal instead of Cilium, update to 3.10.0-1160, and boot with cgroup.memory=nokmem.
      zh: 请换用内核为 5.4 或更高的操作系统。如果必须使用 CentOS 7，请用 Canal 代替 Cilium，把内核更新到 3.10.0-1160，并加上启动参数 cgroup.memory=nokmem。
    - if: leaks
      en: 'This adds the boot option; reboot afterwards:'
      zh: 此命令可添加该启动参数，执行后请重启：
      run: sudo grubby --update-kernel=ALL --args=cgroup.memory=nokmem
  verify: {en: 'This shows the running kernel:', zh: 此命令可查看当前内核：, run: uname -r}

- id: node.nm-cloud-setup-enabled
  severity: fail
  flow: host
  title: {en: 'nm-cloud-setup is enabled, which can keep the service from starting', zh: nm-cloud-setup 已启用，可能导致服务拒绝启动}
  why:
    en: It rewrites routes in a way that breaks the pod network, so K3s and all but recent releases of RKE2 refuse to start while it is enabled.
    zh: 它会改写路由并破坏 Pod 网络，所以只要它处于启用状态，K3s 和较早版本的 RKE2 就会拒绝启动。
  fix:
    - en: 'Disable it, then reboot to drop its routes:'
      zh: 禁用它，然后重启以清除它添加的路由：
      run: sudo systemctl disable --now nm-cloud-setup.service nm-cloud-setup.timer
  verify: {en: 'This says disabled twice:', zh: 此命令应输出两行 disabled：, run: systemctl is-enabled nm-cloud-setup.service nm-cloud-setup.timer}

- id: node.overlayfs-unsupported
  severity: fail
  flow: host
  title: {en: The data folder's file system cannot hold container images, zh: 数据目录所在的文件系统不支持 overlayfs}
  why:
    en: Images are layered with overlayfs, which does not work on XFS made with ftype=0 (the default in early RHEL 7), on NFS, on older ZFS, or on another overlay.
    zh: 镜像通过 overlayfs 分层存放，而 ftype=0 的 XFS（早期 RHEL 7 的默认值）、NFS、较旧的 ZFS 以及另一层 overlay 都不支持它。
  fix:
    - en: Mount a new ext4 volume, or an XFS one made with "-n ftype=1", at /var/lib/rancher (for Docker, /var/lib/docker). ftype cannot be changed on an existing file system.
      zh: 请在 /var/lib/rancher（Docker 为 /var/lib/docker）挂载一个新的 ext4 卷，或用“-n ftype=1”格式化的 XFS 卷。已有文件系统的 ftype 无法修改。
    - {only: [rke2, k3s], en: 'As a slow stopgap, put "snapshotter: native" in config.yaml.', zh: '临时的办法是在 config.yaml 中加入“snapshotter: native”，但性能较差。'}
  verify: {en: 'This shows ext4, or xfs (then xfs_info must say ftype=1):', zh: 此命令应显示 ext4 或 xfs（若为 xfs，xfs_info 应显示 ftype=1）：, run: df -T /var/lib/rancher}

- id: node.port-in-use
  severity: fail
  flow: host
  title: {en: Another process holds a port that is needed, zh: 所需端口已被其他进程占用}
  why:
    en: Usually it is left from an earlier cluster, or is a web server or a Rancher in Docker on the same machine.
    zh: 通常是以前集群残留的进程，或者同一台机器上的 Web 服务器、Docker 方式运行的 Rancher。
  fix:
    - en: 'See who holds it, then stop that service or move it to another port or machine:'
      zh: 查看是谁占用了端口，然后停止该服务，或把它改到其他端口、其他机器：
      run: sudo ss -lntup | grep -w {port}
  verify: {en: The same command lists nothing before you start again., zh: 再次启动之前，同一条命令应没有输出。}

- id: node.selinux-policy-missing
  severity: fail
  flow: host
  title: {en: 'SELinux is on, but the policy for Kubernetes is missing', zh: SELinux 已开启，但缺少 Kubernetes 所需的策略}
  why:
    en: Without the policy SELinux denies the runtime its own files. The installer fetches it from the internet, which fails offline.
    zh: 没有该策略，SELinux 会禁止容器运行时访问自己的文件。安装脚本会从互联网获取它，离线环境下会失败。
  fix:
    - en: 'Copy the {engine}-selinux and container-selinux packages for this OS to the node, and install them first:'
      zh: '把适用于本系统的 {engine}-selinux 和 container-selinux 软件包复制到节点上，并先行安装：'
      run: sudo yum install ./container-selinux-*.rpm ./{engine}-selinux-*.rpm
    - {en: 'After a tarball install, also put "selinux: true" in config.yaml.', zh: '如果使用压缩包方式安装，还需在 config.yaml 中加入“selinux: true”。'}
  verify: {en: 'This lists the policy:', zh: 此命令应列出该策略：, run: 'sudo semodule -l | grep {engine}'}

- id: node.swap-on
  severity: fail
  flow: host
  title: {en: The kubelet refuses to run with swap on, zh: swap 已开启，kubelet 拒绝运行}
  why:
    en: By default the kubelet cannot account for swapped memory, so it stops. RKE2, K3s and RKE1 switch that check off.
    zh: 默认情况下 kubelet 无法统计被换出的内存，因此会退出。RKE2、K3s 和 RKE1 会关闭这项检查。
  fix:
    - {en: 'Switch it off, and comment out its line in /etc/fstab:', zh: 关闭 swap，并注释掉 /etc/fstab 中对应的行：, run: sudo swapoff -a}
  verify: {en: 'This prints nothing:', zh: 此命令应没有输出：, run: swapon --show}

- id: node.service-down
  severity: fail
  title: {en: The service is stopped or keeps exiting, zh: 服务已停止或反复退出}
  why:
    en: systemd says that it does not run. Pods that had started may run on, but nothing new reaches this machine.
    zh: systemd 显示该服务没有运行。已启动的 Pod 可能仍在运行，但本机不会再收到任何新的变更。
  fix:
    - en: 'Read why it ended. Status 203 means that its program is missing or may not be run.'
      zh: '查看它退出的原因。状态码 203 表示程序不存在或无法执行。'
      run: sudo journalctl -u {unit} --no-pager -n 50
    - {if: stopped, en: 'Unless it was stopped on purpose, start it:', zh: 如果不是有意停止的，请启动它：, run: 'sudo systemctl start {unit}'}
  verify: {en: 'This says active, and still does a minute later:', zh: 此命令应输出 active，且一分钟后仍然如此：, run: 'systemctl is-active {unit}'}
