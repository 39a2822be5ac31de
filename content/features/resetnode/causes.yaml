- id: resetnode.not-here
  severity: fail
  title: {en: Only the Linux machine that heeler runs on can be reset, zh: 只能重置 heeler 所在的 Linux 机器}
  why:
    en: A reset ends processes and removes mounts, which can only be done on the node itself.
    zh: 重置需要结束进程、卸载挂载，这些只能在节点本机上进行。
  fix:
    - {en: 'Copy the Linux build of heeler to the node, and run this there:', zh: 请把 Linux 版的 heeler 复制到节点上，并在那里执行：, run: sudo ./heeler run reset-node}
  verify: &shown {en: heeler shows what is on the node., zh: heeler 显示出节点上的内容。}

- id: resetnode.needs-root
  severity: fail
  title: {en: Only root can reset a node, zh: 只有 root 才能重置节点}
  why:
    en: Other users cannot even see all that is there, so a plan would mislead.
    zh: 其他用户连节点上的内容都看不全，做出的计划会有误导。
  fix:
    - {en: 'Run it with sudo. Nothing changes until you confirm:', zh: 请用 sudo 运行。确认之前不会做任何更改：, run: sudo heeler run reset-node}
  verify: *shown

- id: resetnode.no-answer
  severity: fail
  title: {en: heeler could not see what is on this node, zh: heeler 无法查看本节点上的内容}
  why:
    en: It deletes nothing that it could not look at. Usually one of the node's own folders lies on a share or disk that no longer answers.
    zh: 凡是没能查看的内容，heeler 一律不删除。通常是节点的某个目录位于已无响应的网络共享或磁盘上。
  fix:
    - {en: 'Bring that mount back, or detach it with "umount -l". This lists the likely ones:', zh: 请恢复该挂载，或用 umount -l 卸载它。此命令列出可疑的挂载：, run: "grep -E ' (nfs|cifs|ceph|fuse)' /proc/mounts"}
  verify: *shown

- id: resetnode.other-cluster
  severity: fail
  title: {en: Another kind of Kubernetes is on this machine, zh: 本机上还有另一种 Kubernetes}
  why:
    en: It shares the kubelet's folders, interfaces and firewall rules with Rancher's, so heeler cannot take one and leave the other.
    zh: 它与 Rancher 的发行版共用 kubelet 目录、网络接口和防火墙规则，heeler 无法只清理其中一方。
  fix:
    - {unless: harvester, en: 'If it is no longer needed, remove it first, with the tool that made it.', zh: 如果不再需要，请先用当初安装它的工具卸载。}
    - {if: kubeadm, en: 'For kubeadm, that is:', zh: kubeadm 的卸载命令：, run: sudo kubeadm reset && sudo systemctl disable --now kubelet}
    - {if: harvester, en: 'A Harvester node is removed in Harvester, and then installed again.', zh: Harvester 节点应在 Harvester 中移除，然后重新安装。}
  verify: &again {en: Check again., zh: 重新检查。}

- id: resetnode.inside-pod
  severity: fail
  title: {en: heeler itself runs in one of this node's containers, zh: heeler 自身运行在本节点的容器中}
  why:
    en: The reset ends every container, and so would end itself halfway.
    zh: 重置会结束所有容器，heeler 自己也会在中途被结束。
  fix:
    - {en: 'Log in by SSH or at the console, and run heeler there.', zh: 请通过 SSH 或控制台登录后再运行 heeler。}
  verify: *again

- id: resetnode.backup-inside
  severity: fail
  title: {en: The backup would be deleted with the node, zh: 备份会随节点一起被删除}
  why:
    en: heeler's folder for runs and backups lies in one that the reset deletes.
    zh: heeler 保存运行记录和备份的目录位于将被删除的目录之中。
  fix:
    - {en: 'Move any earlier backups out of there, and name another folder:', zh: 请先把已有的备份移走，再指定其他目录：, run: sudo XDG_STATE_HOME=/root/.local/state heeler run reset-node}
  verify: &planned {en: heeler offers the plan., zh: heeler 给出重置计划。}

- id: resetnode.backup-too-large
  severity: fail
  title: {en: There is no room for the backup, zh: 没有足够的空间保存备份}
  why:
    en: The configuration, the etcd snapshots and a database that may be the last are copied before anything is deleted.
    zh: 删除任何内容之前，都要先复制配置、etcd 快照以及可能是最后一份的数据库。
  fix:
    - {en: 'Make room, move old snapshots to another machine, or set XDG_STATE_HOME to a folder on a larger disk:', zh: 请腾出空间、把旧快照移到其他机器，或把 XDG_STATE_HOME 设为更大磁盘上的目录：, run: df -h}
  verify: *planned

- id: resetnode.last-member
  severity: fail
  title: {en: The cluster may be lost with this node, zh: 集群可能随本节点一起丢失}
  why:
    en: The cluster's database (etcd or SQLite) holds every workload, Secret and setting. heeler saves it once the node has stopped, but only to this machine.
    zh: 集群的数据库（etcd 或 SQLite）保存着所有工作负载、Secret 和配置。heeler 会在节点停止后备份它，但备份只保存在本机。
  fix:
    - if: etcd
      en: 'If other servers are to carry on, take this node out of the cluster first, in Rancher or on one of them:'
      zh: 如果其他 server 节点还要继续运行，请先在 Rancher 中或在其中一台上把本节点移出集群：
      run: kubectl delete node {node}
    - {if: etcd, only: [rke2, k3s], en: 'To keep the latest state, take a snapshot while the node still runs:', zh: 如需保留最新状态，请趁节点还在运行时做一次快照：, run: 'sudo {engine} etcd-snapshot save'}
    - unless: accepted
      en: 'If the cluster may go, or you know that it lives on elsewhere, say so by name. --yes does not cover this:'
      zh: 如果可以放弃该集群，或你确定它在别处仍然完好，请写明节点名称。--yes 不能代替这一步：
      run: sudo heeler run reset-node --set accept-loss={node}
  verify: *planned

- id: resetnode.running
  severity: warn
  title: {en: This node is still running, zh: 本节点仍在运行}
  why:
    en: Its pods stop at once, and what they keep outside a persistent volume is lost.
    zh: 其上的 Pod 会立即停止，未存放在持久卷中的数据将会丢失。
  fix:
    - en: 'If the cluster is in use, move the pods away and take the node out first, in Rancher or on a server:'
      zh: 如果集群仍在使用，请先在 Rancher 中或在 server 节点上迁走 Pod 并移除本节点：
      run: kubectl drain {node} --ignore-daemonsets --delete-emptydir-data && kubectl delete node {node}
    - &find-kubectl
      only: [rke2]
      en: 'An RKE2 server has kubectl off its PATH. To use it there, as root:'
      zh: RKE2 server 节点的 kubectl 不在 PATH 中。要在那里使用它，请先以 root 身份执行：
      run: export PATH=$PATH:/var/lib/rancher/rke2/bin KUBECONFIG=/etc/rancher/rke2/rke2.yaml
  verify: &unlisted {en: 'The cluster no longer lists the node:', zh: 集群中不再列出该节点：, run: kubectl get nodes}

- id: resetnode.settings-unreadable
  severity: fail
  title: {en: heeler cannot tell where this node keeps its data, zh: heeler 无法确定本节点的数据存放在哪里}
  why:
    en: A file that cannot be read may name the data folder or a folder of volumes. Without it, a reset could miss the first or delete the second.
    zh: 无法读取的文件中可能指定了数据目录或存储卷目录。不知道它们的位置，重置就可能漏掉前者或误删后者。
  fix:
    - {en: 'Correct the file, above all its lines with data-dir, root-dir, etcd-snapshot-dir or default-local-storage-path.', zh: 请修正该文件，尤其是含有 data-dir、root-dir、etcd-snapshot-dir 或 default-local-storage-path 的行。}
  verify: *planned

- id: resetnode.rootless
  severity: fail
  title: {en: A user has a rootless K3s on this machine, zh: 本机上有用户的 rootless K3s}
  why:
    en: Its service and data are that user's, and heeler does not remove them. A reset would take away the program that it runs.
    zh: 它的服务和数据属于该用户，heeler 不会移除。而重置会删掉它所依赖的程序。
  fix:
    - {en: 'If it may go, log in as that user and stop it:', zh: 如果可以放弃它，请以该用户身份登录并停止它：, run: systemctl --user disable --now k3s-rootless}
    - {en: 'Then move ~/.rancher/k3s away, or delete it. It holds that cluster''s database and volumes.', zh: 然后把 ~/.rancher/k3s 移走或删除。其中有该集群的数据库和存储卷。}
  verify: *planned

- id: resetnode.snapshots
  severity: warn
  title: {en: etcd snapshots go with the node, zh: etcd 快照会随节点一起删除}
  why:
    en: A snapshot can bring a lost cluster back. heeler copies them first, with the token or certificates that they need, but only to this machine.
    zh: 快照可用于恢复丢失的集群。heeler 会先把它们连同所需的令牌或证书一起备份，但备份只保存在本机。
  fix:
    - {en: 'Afterwards, copy the backup from {path} to another machine.', zh: '重置完成后，请把 {path} 中的备份复制到其他机器。'}
  verify: {en: The other machine has the backup., zh: 其他机器上已有这份备份。}

- id: resetnode.data-elsewhere
  severity: warn
  title: {en: Some of the node's folders are links or mount points, zh: 节点的部分目录是链接或挂载点}
  why:
    en: heeler deletes nothing behind a link or a mount unless you name it. If the old data stays, the next install will pick it up and fail to join.
    zh: 除非你明确指定，heeler 不会删除链接或挂载点后面的任何内容。但如果旧数据还在，下次安装会沿用它们，导致无法加入集群。
  fix:
    - en: 'If what they lead to is this node''s alone, have heeler empty them. The link or mount itself stays:'
      zh: 如果它们指向的内容完全属于本节点，可以让 heeler 清空。链接或挂载本身会保留：
      run: sudo heeler run reset-node --set also-empty={folders}
    - {en: 'Or move their content away yourself, once nothing is mounted in them.', zh: 也可以在确认其中没有挂载之后，自己把内容移走。}
  verify: *again

- id: resetnode.unfinished
  severity: fail
  title: {en: The reset stopped halfway, zh: 重置中途停止了}
  why:
    en: heeler stops rather than delete through a mount or carry on past an error. What is done stays done, and the backup is whole.
    zh: 遇到挂载或错误时，heeler 宁可停下也不会强行删除。已完成的步骤不受影响，备份是完整的。
  fix:
    - en: 'Fix what the error names. A reboot clears a mount that will not go, and the services stay disabled. Then go on:'
      zh: 请先解决报错中指出的问题。卸载不掉的挂载可通过重启清除，服务会保持禁用。然后继续：
      run: sudo heeler resume
  verify: {en: The plan runs to its end., zh: 计划完整执行完毕。}

- id: resetnode.server-side
  severity: warn
  title: {en: The cluster may still remember this node, zh: 集群中可能还留有本节点的记录}
  why:
    en: While it holds the old record and password, it refuses a node of the same name. If the whole cluster is gone, only the reboot is left to do.
    zh: 只要旧的节点记录和密码还在，集群就会拒绝同名节点加入。如果整个集群已不存在，只需重启即可。
  fix:
    - {if: managed, en: 'In Rancher, delete {node} from the cluster''s machines or nodes.', zh: '在 Rancher 中，从集群的主机（节点）列表里删除 {node}。'}
    - *find-kubectl
    - {en: 'On a server of the cluster, delete the Node:', zh: 在集群的 server 节点上删除该 Node：, run: 'kubectl delete node {node} --ignore-not-found'}
    - {only: [rke2, k3s], en: 'There too, delete its password:', zh: 同时删除它的节点密码：, run: 'kubectl -n kube-system delete secret {node}.node-password.{engine} --ignore-not-found'}
    - {only: [rke1], en: 'If "rke up" made the cluster, take the node out of cluster.yml and run that again.', zh: 如果集群是用 rke up 创建的，请从 cluster.yml 中删除该节点并重新执行。}
    - {en: 'Reboot this machine, to clear the routes and kernel state of the old network:', zh: 重启本机，清除旧网络遗留的路由和内核状态：, run: sudo reboot}
  verify: *unlisted
