host.target: {en: 'Checking this machine as: {distribution} {role}', zh: '按 {distribution} {role} 节点的要求检查本机'}
host.target-assumed: {en: 'No node is installed here, so checking as: {distribution} {role}', zh: '本机尚未安装节点，默认按 {distribution} {role} 的要求检查'}
host.hardware-only: {en: 'OpenShift replaces this system with its own, so only the hardware counts', zh: OpenShift 会重装操作系统，因此只检查硬件}
host.not-linux: {en: 'This machine runs {os}', zh: '本机的系统是 {os}'}
host.timed-out: {en: 'One check ({topic}) got no answer; a hung disk or NFS mount does that', zh: '有一项检查（{topic}）没有响应，可能是磁盘或 NFS 挂载卡住了'}
host.needs-root: {en: Run heeler with sudo to check the rest, zh: 用 sudo 运行 heeler 即可检查其余项目}

host.option-rke2: {en: Rancher's current Kubernetes, zh: Rancher 目前主推的 Kubernetes 发行版}
host.option-k3s: {en: 'the light one, for small machines', zh: 轻量发行版，适合小型机器}
host.option-rke1: {en: 'the older one, which runs in Docker', zh: 较早的发行版，运行在 Docker 中}
host.option-openshift: {en: Red Hat's Kubernetes, zh: 红帽的 Kubernetes 发行版}
host.option-server: {en: 'runs the cluster itself: etcd, control plane, master', zh: 运行集群本身：etcd、控制平面、master}
host.option-agent: {en: 'runs applications only: worker', zh: 只运行应用：worker}

# Each topic has a line for when all of it passed, and one for when part of it could not be seen.
host.setup-unread: {en: 'Defaults assumed; could not read {paths}', zh: '无法读取 {paths}，已按默认配置检查'}
host.hardware-fit: {en: '{cpus} {cpus|CPU|CPUs}, {memory} GB of memory, a disk of {disk} GB', zh: '{cpus} 核 CPU，{memory} GB 内存，{disk} GB 磁盘'}
host.hardware-unread: {en: 'Hardware not fully checked: {paths}', zh: '硬件未能全部检查：{paths}'}
host.system-fit: {en: '{os}, kernel {kernel}, {cpus} {cpus|CPU|CPUs}, {memory} GB', zh: '{os}，内核 {kernel}，{cpus} 核，{memory} GB 内存'}
host.system-unread: {en: 'System and size not fully checked: {paths}', zh: '系统和硬件规格未能全部检查：{paths}'}
host.kernel-fit: {en: 'cgroup {cgroup}, kernel modules, sysctls and swap are in order', zh: 'cgroup {cgroup}、内核模块、内核参数和 swap 均符合要求'}
host.kernel-unread: {en: 'cgroups, modules and sysctls not fully checked: {paths}', zh: 'cgroup、内核模块和参数未能全部检查：{paths}'}
host.identity-fit: {en: 'The name {name} is valid, and the clock is synchronised', zh: '节点名称 {name} 合法，时钟已同步'}
host.identity-unread: {en: 'Name and clock not fully checked: {paths}', zh: '名称和时钟未能全部检查：{paths}'}
host.network-fit: {en: 'Routes, ranges, DNS servers, proxy and NetworkManager are in order', zh: 路由、网段、DNS、代理和 NetworkManager 设置均符合要求}
host.network-unread: {en: 'Network settings not fully checked: {paths}', zh: '网络设置未能全部检查：{paths}'}
host.security-fit: {en: SELinux and the firewall are not in the way, zh: SELinux 和防火墙不会造成阻碍}
host.security-unread: {en: 'SELinux and firewall not fully checked: {paths}', zh: 'SELinux 和防火墙未能全部检查：{paths}'}
host.occupancy-fit: {en: No other program or earlier cluster holds the node's ports or files, zh: 所需端口未被其他程序占用，也没有旧集群的残留}
host.occupancy-unread: {en: 'Ports and leftovers not fully checked: {paths}', zh: '端口和旧集群残留未能全部检查：{paths}'}
host.docker-fit: {en: Docker is running, zh: Docker 正在运行}
host.docker-unread: {en: 'Docker not fully checked: {paths}', zh: 'Docker 未能全部检查：{paths}'}
host.disk-fit: {en: '{free} GB free on {mount} ({kind}), with inodes to spare', zh: '{mount}（{kind}）剩余 {free} GB，inode 充足'}
host.disk-unread: {en: 'Disk not fully checked: {paths}', zh: '磁盘未能全部检查：{paths}'}

host.lacks: {en: 'lacks {names}', zh: '缺少 {names}'}
host.must-be: {en: 'must be {value}', zh: '应为 {value}'}

host.architecture: {en: 'RKE2 is not built for {architecture}.', zh: 'RKE2 没有 {architecture} 架构的版本。'}
host.no-systemd: {en: 'This {os} was not started by systemd.', zh: '当前的 {os} 不是由 systemd 启动的。'}
host.few-cpus: {en: '{have} {have|CPU|CPUs}; the minimum is {need}', zh: 'CPU 为 {have} 核，最低要求 {need} 核'}
host.little-memory: {en: '{have} GB of memory; the minimum is {need} GB', zh: '内存为 {have} GB，最低要求 {need} GB'}
host.small-disk: {en: 'the largest disk has {have} GB; the minimum is {need} GB', zh: '最大的磁盘为 {have} GB，最低要求 {need} GB'}
host.cpu-level:
  en: '{distribution} needs x86-64-v2 from {release}, and late patches of earlier releases may too.'
  zh: '{distribution} 从 {release} 起需要 x86-64-v2，更早版本的后期补丁也可能需要。'
host.kernel-needed: {en: '{needer} needs kernel {kernel} at the very least.', zh: '{needer} 至少需要 {kernel} 版本的内核。'}
host.kernel-leaks: {en: 'This build leaks kernel memory: the node works at first, and fails later.', zh: 该内核存在内存泄漏：节点起初正常，运行一段时间后会出故障。}
host.cgroup-v1: {en: 'cgroup v1 suits only Kubernetes before {release}; no version was given', zh: '未指定版本；注意 cgroup v1 只适用于 {release} 之前的 Kubernetes'}
host.cgroup-version: {en: 'This machine has cgroup {cgroup}, which Kubernetes {release} does not accept.', zh: '本机使用 cgroup {cgroup}，而 Kubernetes {release} 不支持它。'}
host.module-absent: {en: not in this kernel, zh: 当前内核中没有}
host.module-blocked: {en: 'forbidden by {path}', zh: '被 {path} 禁用'}
host.modules-replaced: {en: '{folder} is gone, as after a kernel update. Reboot first.', zh: '{folder} 已不存在，通常是因为升级了内核。请先重启。'}
host.sysctl-in-file: {en: 'Correct the file that switches it off:', zh: 修改把它关闭的那个配置文件：}
host.no-time-daemon: {en: No time service was seen running., zh: 没有发现正在运行的时间同步服务。}
host.time-daemon-idle: {en: 'A time service runs, but has not synchronised with any server.', zh: 时间同步服务在运行，但尚未与任何服务器同步。}
host.selinux-enforcing: {en: 'SELinux is enforcing, and {package} is not installed. An online install by RPM fetches it.', zh: 'SELinux 处于强制模式，但未安装 {package}。在线用 RPM 安装时会自动获取它。'}

host.docker-missing: {en: Docker is not installed., zh: 未安装 Docker。}
host.docker-stopped: {en: 'Docker is installed, but not running.', zh: Docker 已安装，但没有运行。}
host.docker-snap: {en: Docker is installed as a snap., zh: Docker 是通过 snap 安装的。}

host.overlaps: {en: 'overlaps the cluster''s {range}', zh: '与集群网段 {range} 重叠'}
host.ranges-guessed:
  en: These are the default ranges. If your cluster has others, give them with --set cluster-cidr= and --set service-cidr=.
  zh: 这里比对的是默认网段。如果集群使用其他网段，请用 --set cluster-cidr= 和 --set service-cidr= 指定。
host.public-fallback: {en: 'The node will start, but its pods will be given 8.8.8.8 instead.', zh: 节点可以启动，但 Pod 会改用 8.8.8.8 作为 DNS。}
host.rancher-proxied: {en: '{host} would be reached through the proxy, which is right only if it is outside your network.', zh: '访问 {host} 会经过代理；除非它位于外网，否则不应如此。'}
host.proxy-in-shell: {en: 'For this machine, run this in the shell from which you will install:', zh: 针对本机，请在准备执行安装的终端中先运行：}
host.proxy-in-file: {en: 'For this machine, this adds what is missing:', zh: 针对本机，此命令可补上缺少的条目：}

host.firewall-closed: {en: 'does not open {ports}', zh: '未放行端口 {ports}'}
host.firewall-distrusts: {en: 'does not admit {ranges}', zh: '未放行网段 {ranges}'}
host.firewall-distant: {en: 'opens {ports} to other networks, but not to {network}', zh: '对其他网段放行了 {ports}，但没有对 {network} 放行'}
host.firewall-limited:
  en: 'The firewall opens {ports} only to some sources, or under conditions. "heeler run network" shows whether your nodes get in'
  zh: '防火墙只对部分来源或在特定条件下放行 {ports}。可用“heeler run network”确认各节点能否访问'
host.firewall-ipv6: {en: The firewall's rules for IPv6 were not checked, zh: 未检查防火墙的 IPv6 规则}
host.firewall-denies: {en: 'It has rules that deny. Remove any that covers these, since it comes before the rules that you add.', zh: 其中有拒绝规则。它们先于新添加的规则生效，如果涉及这些端口或网段，请先删除。}
host.firewall-differs: {en: 'The saved rules of {firewall} are open, but those in force are not.', zh: '{firewall} 保存的规则已放行，但当前生效的规则没有放行。'}
host.firewall-reload: {en: 'Put the saved rules in force:', zh: 让保存的规则生效：}
host.firewall-until-reboot: {en: 'This lets the cluster in until the next reboot. Add the same to your saved rules:', zh: 以下命令可放行集群的流量，重启后失效。请把同样的规则加入保存的配置：}
host.firewall-open: {en: 'Or keep it, and let the cluster in:', zh: 或者保留防火墙，放行集群的流量：}
host.firewall-unread: {en: '{firewall} is on, and its rules could not be read.', zh: '{firewall} 已开启，但无法读取其规则。'}
host.firewalld-clashes: {en: 'Even with the ports open, firewalld clashes with RKE2''s Canal.', zh: 即使端口已放行，firewalld 也与 RKE2 的 Canal 存在冲突。}

host.holder-hidden: {en: sudo would show by whom, zh: 用 sudo 运行可查看占用者}
host.holder-kernel: {en: 'no process holds it; a tunnel interface may', zh: 没有对应的进程，可能是隧道网卡占用}
host.ingress-ports: {en: 'The node can still join, but its ingress will compete for the web ports.', zh: 节点仍可加入集群，但 Ingress 会与该程序争用 Web 端口。}
host.node-running: {en: '{distribution} is already running here', zh: '{distribution} 已在本机运行'}
host.node-stopped:
  en: '{distribution} has run here and is stopped now. If the machine is to stay in the same cluster, keep these files and skip the fix below.'
  zh: '本机运行过 {distribution}，目前已停止。如果本机仍要留在原集群中，请保留这些文件，不要执行下面的清理。'
host.other-left: {en: 'They are from {other}, and this machine is to run {distribution}.', zh: '这些文件来自 {other}，而本机要运行的是 {distribution}。'}
host.other-running: {en: '{other} is running here. Remove it only if {distribution} is to take its place.', zh: '本机正在运行 {other}。只有确定要换成 {distribution} 时才可以清理。'}
host.remnants-aside: {en: 'Then set them aside:', zh: 然后把它们移走：}

host.little-space: {en: '{free} GB free of {total} GB', zh: '共 {total} GB，剩余 {free} GB'}
host.no-room-to-install: {en: '{free} GB free; an install needs about {need} GB', zh: '剩余 {free} GB，安装约需 {need} GB'}
host.few-inodes: {en: '{free} inodes free of {total}', zh: 'inode 共 {total} 个，剩余 {free} 个'}
host.sync-fast: {en: 'A write reaches the disk in {time} ms; etcd allows 10', zh: '写入落盘耗时 {time} 毫秒，etcd 要求不超过 10 毫秒'}
host.sync-slow: {en: 'a write takes {time} ms (median of {count})', zh: '写入落盘耗时 {time} 毫秒（{count} 次的中位数）'}
host.sync-untimed: {en: 'Disk speed not measured: cannot write in {path}', zh: '未能测量磁盘速度：无法写入 {path}'}
host.no-firewall-in-the-way: {en: No firewall is in the way, zh: 没有防火墙造成阻碍}
