- id: network.answer-invalid
  severity: fail
  title: {en: The network cannot be tested with this value, zh: 无法用这个值测试网络}
  why: {en: It names no machine or port that heeler could test., zh: 该值没有指向任何可供测试的机器或端口。}
  fix:
    - en: Give an address that this machine has a route to, and at most 64 ports from 1 to 65535, such as 6443,8472/udp.
      zh: 请填写本机有路由可达的地址，以及最多 64 个端口（1 到 65535），例如 6443,8472/udp。
  verify: &again {en: Check again., zh: 重新检查。}

- id: network.intercepted
  severity: warn
  title: {en: Something else answers in a node's place, zh: 有其他程序或设备代替节点应答}
  why:
    en: heeler was listening on the port, but the connection ended elsewhere. The cluster's traffic would go there too.
    zh: heeler 当时正在该端口上监听，连接却到达了别处。集群的流量同样会被引到那里。
  fix:
    - en: 'Look on {host} for a rule that forwards the port, such as a container''s published port. Otherwise look for a proxy or balancer in between, or a second machine with that address.'
      zh: '请在 {host} 上查找转发该端口的规则（如容器发布的端口）；如果没有，请检查中间是否有代理或负载均衡器，或是否有另一台机器使用了该地址。'
      run: sudo nft list ruleset | grep -w {port}; sudo iptables -t nat -S | grep -w {port}
  verify: *again

- id: network.address-shared
  severity: fail
  title: {en: Several nodes have the same address, zh: 多个节点使用了同一个地址}
  why:
    en: Either one machine is listed twice, or each sits behind its own NAT, as with VirtualBox's first adapter. Only the first of them was tested.
    zh: 可能是同一台机器被列了两次，也可能是各机器位于各自的 NAT 之后（如 VirtualBox 的第一块网卡）。只测试了其中的第一个。
  fix:
    - en: List each machine once. If they differ, give each an address on a network that they share, set it as node-ip, and list it as host=role=address.
      zh: 每台机器只列一次。如果确实是不同的机器，请在它们共有的网络上为每台分配地址并设为 node-ip，列表中写成“主机=角色=地址”。
  verify: *again

- id: network.other-address
  severity: warn
  title: {en: A node may join with another address than the one tested, zh: 节点加入集群时使用的地址可能不是被测试的地址}
  why:
    en: Unless told otherwise, Kubernetes takes the address of the interface with the default route. heeler tested the one that SSH reached.
    zh: 除非另行指定，Kubernetes 会使用默认路由所在网卡的地址，而 heeler 测试的是 SSH 所连接的地址。
  fix:
    - en: To use the tested address, set it as node-ip in config.yaml (--address for a Rancher agent, machineNetwork for OpenShift). To test the other, list the node as host=role=address.
      zh: 如果要使用被测试的地址，请在 config.yaml 中把它设为 node-ip（Rancher agent 用 --address，OpenShift 用 machineNetwork）。如果要测试另一个地址，请把节点写成“主机=角色=地址”。
  verify: *again

- id: network.machine-id-duplicate
  severity: warn
  title: {en: Several nodes have the same machine id, zh: 多个节点的 machine-id 相同}
  why:
    en: They are clones of one VM. DHCP leases and the MAC addresses of tunnel interfaces are derived from this id, so the nodes can take each other's traffic.
    zh: 它们克隆自同一台虚拟机。DHCP 租约和隧道接口的 MAC 地址都由该 ID 生成，节点之间可能互相抢占流量。
  fix:
    - en: 'On all but one of them, make a new id, then reboot. A node that uses DHCP may get a new address.'
      zh: 保留其中一台，在其余节点上生成新的 ID 后重启。使用 DHCP 的节点可能会得到新的地址。
      run: sudo rm -f /etc/machine-id /var/lib/dbus/machine-id && sudo systemd-machine-id-setup
  verify: {en: 'This differs from node to node:', zh: 此命令在各节点上的输出应各不相同：, run: cat /etc/machine-id}

- id: network.agent-id-duplicate
  severity: fail
  title: {en: Several nodes have the same Rancher agent id, zh: 多个节点的 Rancher agent ID 相同}
  why:
    en: They were cloned after the registration command had run. Rancher takes them for one machine, so only one of them joins.
    zh: 这些机器是在执行过注册命令之后克隆的。Rancher 会把它们当成同一台机器，因此只有一台能加入集群。
  fix:
    - en: 'On each clone, but not on the machine that Rancher already lists, remove the agent. Then run the registration command again.'
      zh: 在每台克隆机上卸载 agent（Rancher 中已列出的那台不要动），然后重新执行注册命令。
      run: sudo rancher-system-agent-uninstall.sh
  verify: {en: 'This differs from node to node:', zh: 此命令在各节点上的输出应各不相同：, run: sudo cat /etc/rancher/agent/cattle-id}

- id: network.versions-differ
  severity: warn
  title: {en: The nodes have different versions installed, zh: 各节点安装的版本不一致}
  why:
    en: That is meant only for the course of an upgrade. An agent may be older than the servers, but never of a newer minor release.
    zh: 只有在升级过程中才应出现这种情况。agent 可以比 server 旧，但次版本号不能比 server 新。
  fix:
    - en: Install one version on all nodes. When upgrading, do the servers first.
      zh: 请在所有节点上安装同一版本。升级时先升级 server。
  verify: *again

- id: network.no-test
  severity: fail
  title: {en: The listening and the testing machine did not hear each other, zh: 监听端与测试端未能互通}
  why:
    en: Either the two commands did not run at the same time, or the address is wrong, or every port between the machines is closed.
    zh: 可能是两条命令没有同时运行，也可能是地址写错了，或者两台机器之间的端口全部不通。
  fix:
    - en: Start "heeler listen" on one machine and leave it running. On the other, run the command that it shows. Each listener serves one test.
      zh: 请在一台机器上启动“heeler listen”并保持运行，再到另一台机器上执行它给出的命令。每次监听只接受一次测试。
    - en: 'If you did, see what the listening machine''s firewall lets in:'
      zh: 如果已经这样做了，请检查监听端的防火墙放行了哪些端口：
      run: sudo heeler run host
  verify: {en: The listener ends by itself and lists the ports that passed., zh: 监听端会自行结束，并列出已连通的端口。}
