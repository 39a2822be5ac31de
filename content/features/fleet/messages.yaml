guide.lent:
  en: heeler steps aside for another program's questions, and does not see what you type. It comes back by itself.
  zh: 另一个程序需要向你提问，heeler 暂时让出终端，不会看到你输入的内容，结束后会自动返回。
network.no-nodes: {en: no node is listed, zh: 没有列出任何节点}
network.too-many: {en: 'more than {limit} nodes; check them in parts', zh: '节点超过 {limit} 个，请分批检查'}
network.listed-twice: {en: listed twice, zh: 重复列出}
network.bad-destination: {en: 'not an address, a host name or user@host:port', zh: 不是地址、主机名或“用户@主机:端口”}
network.only-role: {en: 'a role without a host; if that is the host''s name, add its role', zh: 只有角色而没有主机；如果这就是主机名，请在后面写上角色}
network.bad-role: {en: '"{role}" is not a role', zh: '“{role}”不是有效的角色'}
network.roles-clash: {en: 'these roles do not go together: {roles}', zh: '这些角色不能同时使用：{roles}'}
network.logging-in: {en: 'Logging in to {count} {count|node|nodes}', zh: '正在登录 {count} 个节点'}
network.copying: {en: 'Copying heeler to the nodes: {size} MB sent', zh: '正在把 heeler 复制到各节点：已发送 {size} MB'}
network.ssh-asks: {en: 'ssh asks about a password or host key for {nodes}', zh: 'ssh 需要询问 {nodes} 的密码或主机密钥'}
network.left-out: {en: 'Not checked: {nodes}', zh: '未能检查：{nodes}'}
network.ssh-dead: {en: 'SSH got no connection. See that the machine is on, and that its address is right.', zh: SSH 无法建立连接。请确认机器已开机、地址正确。}
network.try-ssh: {en: 'This must print the node''s name:', zh: 此命令应能输出该节点的主机名：}
network.trouble-asks: {en: 'ssh wants a password or a yes to the host key, and there is no terminal', zh: ssh 需要输入密码或确认主机密钥，但当前没有终端}
network.trouble-declined: {en: 'the password or the host key was not accepted, or the login was broken off', zh: 密码或主机密钥未被接受，或登录被中断}
network.trouble-stalled: {en: 'SSH connects but then stalls, as it does when large packets are lost (MTU)', zh: SSH 能连上但随后卡住，大包丢失（MTU 问题）时常见}
network.trouble-no-build: {en: 'another architecture or system: it needs {text}', zh: '架构或系统不同，需要 {text}'}
network.trouble-not-linux: {en: 'runs {text}', zh: '运行的是 {text}'}
network.trouble-no-place: {en: 'every temporary folder, and the home folder, is full, read-only or noexec', zh: 所有临时目录和主目录都已写满、只读或以 noexec 挂载}
network.trouble-other-release: {en: 'its own heeler, or {text} here, is of another release', zh: '该节点自带的 heeler 或本机的 {text} 是其他版本'}

fleet.not-from-cluster: {en: 'only "heeler run network" reads the nodes from a cluster; list them instead', zh: 只有“heeler run network”能从集群读取节点，请直接列出节点}
fleet.only-one: {en: this takes one machine, zh: 这里只能指定一台机器}
fleet.not-checked: {en: Not checked, zh: 未能检查}
fleet.other-build: {en: 'a fix needs the same build of heeler there as here: {name}', zh: '执行修复需要该节点上的 heeler 与本机是同一构建：{name}'}
fleet.sending: {en: 'Copying {path} to {host}', zh: '正在把 {path} 复制到 {host}'}
fleet.sudo-why: {en: The password goes only to that node's sudo and is not saved., zh: 密码只交给该节点的 sudo，不会保存。}
fleet.sudo-password: {en: 'sudo password for {login} (empty to continue without root):', zh: '{login} 的 sudo 密码（留空则不使用 root 权限）：'}
fleet.sudo-again: {en: 'That was not accepted. sudo password for {login}:', zh: '密码未被接受。{login} 的 sudo 密码：'}
fleet.sudo-wanted: {en: 'Not root on {host}: its sudo needs a password. Give sudo-password, or run heeler in a terminal without --yes or --json', zh: '在 {host} 上没有 root 权限：sudo 需要密码。请提供 sudo-password，或在终端中不带 --yes 和 --json 运行 heeler'}
fleet.sudo-refused: {en: 'Not root on {host}: {reason}', zh: '在 {host} 上没有 root 权限：{reason}'}
fleet.hosts: {en: '{count} hosts', zh: '{count} 台主机'}
