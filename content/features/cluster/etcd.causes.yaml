- id: etcd.already-bootstrapped
  severity: fail
  title: {en: etcd already knows this member from before its reinstall, zh: etcd 集群中还保留着该成员重装之前的记录}
  why:
    en: The node's etcd data is gone, but the other members still list it, and do not let it start again under that identity.
    zh: 该节点的 etcd 数据已经丢失，但其他成员的列表中仍有它，不允许它以同一身份重新初始化。
  fix:
    - {en: 'Take an etcd backup, and make sure that the other members are healthy. Do not just add --initial-cluster-state=existing.', zh: 先备份 etcd，并确认其他成员健康。不要只是手动加上 --initial-cluster-state=existing。}
    - only: [openshift]
      unless: rebuilt-node
      versions: {of: openshift, before: '4.4'}
      en: 'OpenShift up to 4.3: run etcd-member-remove.sh NAME on a healthy master, then etcd-member-add.sh HEALTHY_IP NAME on the rebuilt one. Both are in /usr/local/bin.'
      zh: OpenShift 4.3 及更早：在健康的 master 上执行 etcd-member-remove.sh 成员名，再在重装的节点上执行 etcd-member-add.sh 健康节点IP 成员名。两个脚本都在 /usr/local/bin。
    - only: [openshift]
      unless: rebuilt-node
      versions: {of: openshift, from: '4.4'}
      en: 'OpenShift from 4.4: run "etcdctl member remove ID" in a healthy pod of openshift-etcd, and delete the node''s secrets etcd-peer-, etcd-serving- and etcd-serving-metrics-NODE there. The operator adds it back.'
      zh: OpenShift 4.4 及以后：在 openshift-etcd 的健康 Pod 中执行“etcdctl member remove ID”，并删除该节点的 etcd-peer-、etcd-serving- 和 etcd-serving-metrics-节点名 三个 Secret，operator 会重新加入它。
    - only: [rke2, k3s, rke1]
      en: 'RKE2, K3s and RKE1: remove the node from the cluster, which removes its member, clean the machine, and join it again.'
      zh: RKE2、K3s 和 RKE1：把节点从集群中移除（其 etcd 成员会一并移除），清理机器后重新加入。
  verify: {en: '"etcdctl member list" shows every member as started.', zh: “etcdctl member list”显示所有成员均为 started。}

- id: etcd.member-address-changed
  severity: fail
  title: {en: The node's address is not the one that etcd has on record, zh: 节点地址与 etcd 中记录的不一致}
  why:
    en: etcd members are tied to their addresses. DHCP, a move, or a second network card gave this server another one.
    zh: etcd 成员与地址是绑定的。DHCP、迁移或第二块网卡使这台 server 的地址发生了变化。
  fix:
    - {en: 'Best, give the server its old address back for good, and set it as node-ip in config.yaml.', zh: 最好把原来的地址固定地还给这台 server，并在 config.yaml 中设为 node-ip。}
    - {en: 'Otherwise, with other healthy servers, delete this node and join it again.', zh: 否则，如果还有其他健康的 server，请删除该节点后重新加入。}
    - &no-server-line
      only: [rke2, k3s]
      en: 'Only if no other server is left, make this one the sole member. First take "server:" out of every file that this lists, since the reset is refused while it is set:'
      zh: '仅当没有其他 server 时，才把本机重置为唯一成员。请先从此命令列出的每个文件中删去“server:”，否则重置会被拒绝：'
      run: &server-lines sudo grep -rnE '^\W*server\W*:' /etc/rancher/{engine} --include='*.y*ml' --exclude={engine}.yaml
    - &reset
      only: [rke2, k3s]
      en: 'Then stop the service on every server, and here copy the data and reset. The reset exits by itself when it is done:'
      zh: '然后停止所有 server 上的服务，再在本机备份数据并重置。重置完成后会自行退出：'
      run: |
        sudo systemctl stop {unit} &&
          sudo cp -a /var/lib/rancher/{engine}/server /var/lib/rancher/{engine}/server-before-reset &&
          sudo env PATH="$PATH:/usr/local/bin:/opt/rke2/bin" {engine} server --cluster-reset
    - &after-reset
      only: [rke2, k3s]
      en: 'Start the service as usual. Before another server joins again, move its server/db folder away (its snapshots are inside), and point its "server:" at this one.'
      zh: '照常启动服务。其他 server 重新加入之前，请先移走它的 server/db 目录（快照也在其中），并把它的“server:”指向本机。'
      run: sudo systemctl start {unit}
  verify: &ready {en: 'This says ok:', zh: 此命令应输出 ok：, run: '{kubectl} get --raw /readyz/etcd'}

- id: etcd.no-quorum
  severity: fail
  symptom-of: [etcd.member-address-changed, etcd.already-bootstrapped, net.proxy-bypass-missing, net.unreachable, node.disk-full, node.stale-state, etcd.slow-disk, tls.expired]
  title: {en: etcd has lost its majority, zh: etcd 失去了多数成员（quorum）}
  why:
    en: More than half of the members must be up and in touch. With two members, losing either one stops the cluster.
    zh: 必须有超过半数的成员在线且互通。只有两个成员时，任何一个故障都会使集群停止。
  fix:
    - {en: 'Start the missing servers, and open ports 2379 and 2380 between them. The cluster then recovers by itself.', zh: 启动缺失的 server，并放行它们之间的 2379 和 2380 端口，集群会自行恢复。}
    - *no-server-line
    - *reset
    - *after-reset
    - {only: [rke1, openshift], en: 'If they are gone for good on RKE1 or OpenShift, restore from an etcd snapshot.', zh: 如果 RKE1 或 OpenShift 的这些节点已无法恢复，请从 etcd 快照还原。}
  verify: *ready

- id: etcd.slow-disk
  severity: fail
  flow: host
  title: {en: etcd's disk is too slow, zh: etcd 所在的磁盘太慢}
  why:
    en: etcd waits for each write to reach the disk, and needs that in about 10 ms. On a hard disk, an SD card or busy shared storage, requests time out and components restart.
    zh: etcd 的每次写入都要等待落盘，要求约 10 毫秒内完成。在机械硬盘、SD 卡或繁忙的共享存储上，请求会超时，各组件会反复重启。
  fix:
    - en: Put etcd's data on an SSD of its own (/var/lib/rancher/rke2/server/db or its K3s twin; elsewhere /var/lib/etcd), and keep other disk-heavy work off the servers.
      zh: 请把 etcd 数据放到独立的 SSD 上（/var/lib/rancher/rke2/server/db 或 K3s 的对应目录；其他发行版为 /var/lib/etcd），并避免在 server 上运行其他磁盘密集的任务。
  verify: {en: 'In a scratch folder on that disk, this shows a 99th percentile for fdatasync under 10 ms:', zh: 在该磁盘的临时目录中执行，fdatasync 的第 99 百分位应低于 10 毫秒：, run: fio --name=etcd-test --rw=write --ioengine=sync --fdatasync=1 --size=22m --bs=2300}

- id: etcd.space-exceeded
  severity: fail
  title: {en: etcd's database has passed its quota, zh: etcd 数据库超出了配额}
  why:
    en: At its quota, 2 GB by default, etcd raises an alarm and takes no more writes, however much disk is free.
    zh: 达到配额（默认 2 GB）后，无论磁盘还剩多少空间，etcd 都会发出告警并拒绝写入。
  fix:
    - en: 'Take a snapshot. Raise quota-backend-bytes to at most 8589934592 (under etcd-arg in RKE2 and K3s), then, one member at a time, run "etcdctl defrag" and last "etcdctl alarm disarm".'
      zh: 先做快照。把 quota-backend-bytes 调大（不超过 8589934592；RKE2 和 K3s 写在 etcd-arg 下），然后逐个成员执行“etcdctl defrag”，最后执行“etcdctl alarm disarm”。
    - {en: 'Find out which kind of object filled it, or it will fill again:', zh: 找出是哪种对象占满了数据库，否则还会再满：, run: "{kubectl} get --raw /metrics | grep -E '^apiserver_(storage|resource)_objects' | sort -k2 -g | tail"}
  verify: {en: '"etcdctl alarm list" prints nothing.', zh: “etcdctl alarm list”没有输出。}

- id: etcd.reset-refused
  severity: fail
  title: {en: The cluster reset is refused while a server address is set, zh: 配置了 server 地址时无法重置集群}
  why:
    en: A reset makes this server the only member, so it must not be set to join another. Nothing has been changed yet.
    zh: 重置会让这台 server 成为唯一成员，因此它不能同时被配置为加入其他 server。目前尚未做任何更改。
  fix:
    - en: 'Take "server:" out of every file that this lists, and --server out of the command. Then run the reset again.'
      zh: '从此命令列出的每个文件中删去“server:”，并去掉命令中的 --server，然后重新执行重置。'
      run: *server-lines
  verify: {en: 'The reset ends with "restart without --cluster-reset flag now".', zh: 重置结束时会输出“restart without --cluster-reset flag now”。}

- id: etcd.not-enabled
  severity: fail
  title: {en: 'K3s runs on SQLite, not etcd', zh: K3s 使用的是 SQLite，而不是 etcd}
  why:
    en: A first server started without cluster-init keeps its data in SQLite. It takes agents, but no second server, and has no etcd snapshots.
    zh: 未设置 cluster-init 的第一台 server 会把数据保存在 SQLite 中。它可以接受 agent，但不能再加入 server，也没有 etcd 快照。
  fix:
    - en: 'On the first server, stop K3s and copy its data:'
      zh: '在第一台 server 上停止 K3s 并备份数据：'
      run: sudo systemctl stop k3s && sudo cp -a /var/lib/rancher/k3s/server /var/lib/rancher/k3s/server-sqlite
    - en: 'Add "cluster-init: true" to its /etc/rancher/k3s/config.yaml, and start it. K3s moves the data to etcd; there is no way back but the copy.'
      zh: '在它的 /etc/rancher/k3s/config.yaml 中加入“cluster-init: true”并启动。K3s 会把数据迁移到 etcd；此后只能靠备份回退。'
      run: sudo systemctl start k3s
    - en: If the cluster has an external database instead, give each server the same datastore-endpoint. If one server is enough, join this machine as an agent.
      zh: 如果集群使用的是外部数据库，请为每台 server 设置相同的 datastore-endpoint。如果一台 server 已经够用，请把本机作为 agent 加入。
  verify: {en: 'The first server has the role etcd:', zh: 第一台 server 应具有 etcd 角色：, run: '{kubectl} get nodes'}
