network-ports:
  pattern: '^(\d{1,5}(/(tcp|udp))?([,、; ]+|$))+$'
  lower: true
  hint: {en: 'Ports look like 6443,8472/udp.', zh: '端口的写法如 6443,8472/udp。'}
network-peers:
  pattern: '^[1-9]\d{0,2}$'
  hint: {en: Give a number from 1 to 999., zh: 请填写 1 到 999 之间的数字。}
network-peer:
  pattern: '^[\w\[:][\w.:\]-]*$'
  lower: true
  hint: {en: 'Give one address or host name, such as 192.0.2.11.', zh: 请填写一个地址或主机名，例如 192.0.2.11。}
network-peer-role:
  pattern: '^(server|agent|etcd|controlplane|worker|master|bootstrap)$'
  lower: true
  hint: {en: 'Give one role, such as server or agent.', zh: 请填写一个角色，例如 server 或 agent。}
