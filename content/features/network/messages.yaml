command.listen: {en: 'Without SSH: hold this machine''s ports open for a test from another', zh: 无 SSH 时：在本机监听端口，供另一台机器测试}
command.reach: {en: 'Without SSH: test the ports of a machine that runs "heeler listen"', zh: 无 SSH 时：测试正在运行“heeler listen”的机器的端口}
network.no-ssh: {en: 'This machine has no ssh. Install the OpenSSH client, or test without SSH', zh: 本机没有 ssh。请安装 OpenSSH 客户端，或改用不需要 SSH 的测试}
network.default-plugin: {en: 'what {distribution} installs unless told otherwise', zh: '{distribution} 默认安装的插件'}
network.other-plugin: {en: 'another one, whose ports are not tested', zh: 其他插件，不测试其端口}
network.cluster-nodes: {en: The cluster's nodes, zh: 集群的节点}
network.cluster-read: {en: 'The cluster has {count} Linux {count|node|nodes}', zh: '集群有 {count} 个 Linux 节点'}
network.cluster-empty: {en: the cluster has no Linux node yet, zh: 集群中还没有 Linux 节点}
network.windows: {en: '{node} runs Windows, and is left out', zh: '{node} 是 Windows 节点，不参与检查'}

network.examining: {en: Checking each machine, zh: 正在检查每台机器}
network.testing: {en: Testing the ports between the nodes, zh: 正在测试节点之间的端口}
network.leaving: {en: Leaving the nodes, zh: 正在退出各节点}

network.reached: {en: 'Reached {count} of {total} {total|node|nodes}', zh: '已连上 {total} 个节点中的 {count} 个'}
network.target: {en: 'Checking for {distribution} with {cni}', zh: '按 {distribution} 和 {cni} 插件的要求检查'}
network.target-assumed: {en: 'Nothing is installed on the nodes, so checking for {distribution} with {cni}', zh: '节点上尚未安装集群，按 {distribution} 和 {cni} 插件的要求检查'}
network.plugin-unknown: {en: 'The pod network''s ports are not known for {distribution} with {cni}. Name them with --set ports=', zh: '不知道 {distribution} 使用 {cni} 时 Pod 网络的端口，可用 --set ports= 指定'}
network.no-pair: {en: 'No path was tested, since that takes two nodes', zh: 至少需要两个节点才能测试链路}
network.no-address: {en: 'No address is known for {nodes}. List it as host=role=address', zh: '不知道 {nodes} 的地址，请写成“主机=角色=地址”'}
network.paths-open: {en: '{count} of {total} paths (a port, from one node to another) are open', zh: '{total} 条链路（某节点到另一节点的某个端口）中有 {count} 条畅通'}
network.one-family:
  en: 'Dual stack on {nodes}: one address of each was tested. To test the others, give them in the list, as host=role=address'
  zh: '{nodes} 使用双栈，但每个节点只测试了一个地址。要测试另一个地址，请在节点列表中写成 主机=角色=地址'
network.sampled: {en: '{count} pairs were tested: each node with the servers and {peers} others', zh: '共测试 {count} 对节点：每个节点测试各 server 及另外 {peers} 个节点'}
network.held-tcp: {en: 'In use, so only connected to: {ports} on {nodes}', zh: '端口已被占用，只测试了能否连接：{nodes} 的 {ports}'}
network.unknown-held: {en: '{ports} on {nodes}: in use, and arrival could not be confirmed without disturbing it', zh: '{nodes} 的 {ports} 已被占用，无法在不干扰它的前提下确认数据是否到达'}
network.unknown-needs-root: {en: '{ports} on {nodes}: only root may listen there', zh: '{nodes} 的 {ports}：只有 root 才能监听'}
network.unknown-unusable: {en: '{ports} on {nodes}: the system did not let heeler listen', zh: '{nodes} 的 {ports}：系统不允许 heeler 监听'}
network.unknown-listening: {en: '{ports} on {nodes}: the sender did not try it', zh: '{nodes} 的 {ports}：发送方没有测试该端口'}

network.in-dropped: {en: 'drops {ports} from {peers}', zh: '收不到 {peers} 发往 {ports} 的数据'}
network.in-dropped-everyone: {en: 'drops {ports} from everyone: {peers}', zh: '收不到任何节点发往 {ports} 的数据：{peers}'}
network.in-refused: {en: 'rejects {ports} from {peers}', zh: '拒绝 {peers} 访问 {ports}'}
network.in-refused-everyone: {en: 'rejects {ports} from everyone: {peers}', zh: '拒绝所有节点访问 {ports}：{peers}'}
network.in-no-route: {en: 'gives "no route to host" on {ports} to {peers}', zh: '{peers} 访问其 {ports} 时提示 no route to host'}
network.in-no-route-everyone: {en: 'gives "no route to host" on {ports} to everyone: {peers}', zh: '所有节点访问其 {ports} 时都提示 no route to host：{peers}'}
network.in-accepted: {en: 'is not who answers {peers} on {ports}', zh: '{peers} 访问其 {ports} 时，应答的不是该节点'}
network.in-whole: {en: 'is not reached on any port from {peers}', zh: '{peers} 访问它的所有端口都不通'}
network.in-whole-everyone: {en: 'is not reached on any port by anyone: {peers}', zh: '任何节点访问它的所有端口都不通：{peers}'}
network.in-one-way: {en: 'is not reached on any port from {peers}, though packets pass the other way', zh: '{peers} 访问它的所有端口都不通，反方向则有数据到达'}
network.in-one-way-everyone: {en: 'can send, but is not reached on any port by anyone: {peers}', zh: '能向外发送，但任何节点访问它的所有端口都不通：{peers}'}
network.out: {en: 'does not let {ports} out to {peers}', zh: '自身拦截了发往 {peers} 的 {ports}'}
network.out-everyone: {en: 'reaches {ports} on no node: {peers}', zh: '访问所有节点的 {ports} 都不通：{peers}'}
network.out-whole: {en: 'lets nothing out to {peers}', zh: '自身拦截了发往 {peers} 的所有数据'}
network.out-whole-everyone: {en: 'reaches no port on any node: {peers}', zh: '访问任何节点的所有端口都不通：{peers}'}
network.only-ingress:
  en: The cluster forms without these ports. They serve your applications, so your balancer or users must reach them.
  zh: 这些端口不影响组建集群。它们用于对外提供应用，需要向负载均衡器或用户开放。

network.run-on: {en: 'On {nodes}:', zh: '在 {nodes} 上执行：'}
network.until-reboot: {en: 'On {nodes}. This lasts until a reboot, so add it to the saved rules too:', zh: '在 {nodes} 上执行（重启后失效，请同时写入已保存的规则）：'}
network.rules-unread: {en: 'heeler could not read the firewall of {nodes}. Look there for the rule, then in any firewall or security group between the machines:', zh: 'heeler 无法读取 {nodes} 的防火墙规则。请在该节点上查找，再检查机器之间的防火墙或安全组：'}
network.no-firewall: {en: 'No rule on {nodes} would do this. Open the ports in what lies between the machines: a security group, the hypervisor''s firewall or a router.', zh: '{nodes} 上没有会造成此问题的规则。请在机器之间的设备上放行这些端口：安全组、虚拟化平台的防火墙或路由器。'}
network.see-listener: {en: '"heeler listen" on {nodes} shows the commands for that machine''s firewall. If it heard nothing, "sudo heeler run host" there does.', zh: '{nodes} 上的“heeler listen”会给出适用于该机器防火墙的命令；如果它什么都没收到，请在该机器上运行“sudo heeler run host”。'}
network.more-remedies: {en: 'Then check again, for the commands for the remaining nodes.', zh: 完成后请重新检查，以获得其余节点的命令。}

network.mtu-full: {en: 'Full-size packets pass (MTU {size})', zh: '满尺寸的数据包可以通过（MTU {size}）'}
network.mtu-unknown: {en: 'Packet size (MTU) was not measured for {count} {count|pair|pairs}, where no UDP arrived', zh: '有 {count} 对节点之间没有 UDP 数据到达，未能测量 MTU'}
network.mtu-in: {en: 'gets packets of {size} bytes from {peers}, but not of {sent}', zh: '能收到 {peers} 发来的 {size} 字节的包，但收不到 {sent} 字节的'}
network.mtu-out: {en: 'gets packets of {size} bytes through to {peers}, but not of {sent}', zh: '发往 {peers} 的包，{size} 字节的能到达，{sent} 字节的不能'}
network.mtu-signalled: {en: 'A router reports the limit, so most traffic adapts, at a cost in speed.', zh: 途中的路由器会通告这一限制，多数流量能够自行适应，但速度会受影响。}

network.compared: {en: 'Names and ids differ; clocks, and any versions and server settings, agree', zh: 名称和 ID 互不重复；时钟一致，已有的版本和 server 配置也一致}
network.compared-partly: {en: 'Settings and agent ids were not compared for {nodes}, where they could not be read', zh: '无法读取 {nodes} 的配置和 agent ID，未作比较'}
network.clock-ahead: {en: '{time} ahead of {node}', zh: '比 {node} 快 {time}'}
network.clock-behind: {en: '{time} behind {node}', zh: '比 {node} 慢 {time}'}
network.agent-newer: {en: An agent is of a newer minor release than every server., zh: 有 agent 的次版本号比所有 server 都新。}
network.setting-unset: {en: '{key} is not set', zh: '未设置 {key}'}
network.setting-secret: {en: 'a different {key}', zh: '{key} 与其他节点不同'}
network.would-use: {en: 'tested at {tested}, would use {main}', zh: '测试的是 {tested}，将会使用 {main}'}

network.host-well: {en: '{count} of {total} {total|machine is|machines are} fit to be a node', zh: '{total} 台机器中有 {count} 台满足节点要求'}
network.endpoint-well: {en: '{count} of {total} {total|node|nodes} can use Rancher', zh: '{total} 个节点中有 {count} 个能连上 Rancher'}
network.host-partial: {en: 'The check of the machine was not complete on {nodes}:', zh: '{nodes} 的主机检查不完整：'}
network.endpoint-partial: {en: 'The check of Rancher was not complete from {nodes}:', zh: '从 {nodes} 对 Rancher 的检查不完整：'}
network.without-root: {en: 'Parts of {nodes} can be checked only by root, or with sudo that needs no password', zh: '{nodes} 的部分项目需要 root 或免密 sudo 才能检查'}
network.seen-by-host: {en: 'On {nodes}.', zh: '涉及节点：{nodes}。'}
network.seen-by-endpoint: {en: 'On the way to Rancher from {nodes}.', zh: '出现在 {nodes} 访问 Rancher 的途中。'}
network.advice-for: {en: 'The advice is for {node}; "heeler run {flow}" on another gives its own.', zh: '以下建议针对 {node}；在其他节点上运行“heeler run {flow}”可得到各自的建议。'}

network.matrix: {en: Who reaches whom, zh: 节点互通情况}
network.matrix-part: {en: 'Who reaches whom: the {count} of {total} nodes that fail most', zh: '节点互通情况（{total} 个节点中失败最多的 {count} 个）'}
network.matrix-legend: {en: 'Each row sends to the numbered columns. ? could not be checked.', zh: '每行是发送方，各列编号是接收方。? 表示未能检查。'}
network.several-ports: {en: '{count} ports', zh: '{count} 个端口'}
network.board: {en: Each node, zh: 各节点}
network.column-name: {en: Name, zh: 名称}
network.column-role: {en: Role, zh: 角色}
network.column-host: {en: Fit, zh: 主机检查}

network.listen-target: {en: 'Listening as: {distribution} {role}, with {cni}', zh: '按 {distribution} {role} 节点（{cni} 插件）的端口监听'}
network.listening: {en: 'Ready. Leave this running, and run "heeler reach" on the other machine', zh: 已就绪。请保持本程序运行，并在另一台机器上执行“heeler reach”}
network.no-listener: {en: 'The listener did not answer on any port, so UDP was not judged', zh: 监听端在所有端口上都没有应答，因此无法判断 UDP}
network.no-test-came: {en: No test was finished before the wait was over, zh: 等待结束前没有收到完整的测试}
network.open-one-way: {en: 'Open from {from} to {to}: {ports}', zh: '从 {from} 到 {to} 畅通：{ports}'}
