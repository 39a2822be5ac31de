- id: ocp.not-openshift
  severity: fail
  title: {en: This cluster lacks OpenShift's configuration objects, zh: 此集群没有 OpenShift 的配置对象}
  why:
    en: Either the kubeconfig is another cluster's, or bootstrap has not come that far.
    zh: 可能是 kubeconfig 指向了别的集群，也可能是 bootstrap 还没有进行到这一步。
  fix:
    - {en: 'Give --kubeconfig the file auth/kubeconfig from the install folder, or give the plan with --set plan=FILE.', zh: 请用 --kubeconfig 指定安装目录中的 auth/kubeconfig，或用 --set plan=文件 指定规划文件。}
  verify: {en: 'This lists a version:', zh: 此命令应列出版本：, run: '{kubectl} get clusterversion'}

- id: ocp.operators-starting
  severity: fail
  title: {en: OpenShift is still starting its parts, zh: OpenShift 的各个组件还在启动}
  why:
    en: Each part is run by an operator. They take 15 to 40 minutes after bootstrap, and those for ingress, login and the console wait for workers.
    zh: 每个组件都由一个 operator 负责。bootstrap 完成后它们还需要 15 到 40 分钟，其中 ingress、登录和控制台要等 worker 加入。
  fix:
    - &workers {en: 'Make sure that every worker is Ready; "heeler run openshift-csr" lets in those that are not listed. Then wait.', zh: 请确认每台 worker 都已 Ready；没有列出的，可用“heeler run openshift-csr”批准加入。然后继续等待。, run: '{kubectl} get nodes'}
  verify: &ready {en: 'Every line reads True, False, False:', zh: 每一行都应显示 True、False、False：, run: '{kubectl} get clusteroperators'}

- id: ocp.operators-degraded
  severity: fail
  symptom-of: [ocp.dns-record-missing, ocp.csr-pending, ocp.registry-storage-missing, net.proxy-bypass-missing]
  title: {en: Some of OpenShift's operators report a fault, zh: 部分 OpenShift operator 报告了故障}
  why:
    en: In the first 40 minutes that often passes. If it stays, the usual causes are missing workers, the *.apps record, and the balancer's ports 80 and 443.
    zh: 在最初 40 分钟内，这类故障往往会自行消失。如果一直存在，常见原因是缺少 worker、*.apps 记录有误，或负载均衡器的 80 和 443 端口不通。
  fix:
    - *workers
    - {if: operator, en: 'Read the whole message:', zh: 查看完整信息：, run: '{kubectl} describe clusteroperator {operator}'}
  verify: *ready

- id: ocp.registry-claim-unbound
  severity: fail
  title: {en: The image registry's claim has no volume, zh: 内部镜像仓库的 PVC 还没有绑定存储卷}
  why:
    en: A claim waits until a volume of its class, size and access mode exists. The registry cannot start before.
    zh: 只有存在存储类、容量和访问模式都匹配的存储卷，PVC 才能绑定。在此之前镜像仓库无法启动。
  fix:
    - {en: 'Its events say what it waits for:', zh: 它的事件中写明了在等什么：, run: '{kubectl} -n openshift-image-registry describe pvc {claim}'}
  verify: {en: 'It is Bound:', zh: 其状态应为 Bound：, run: '{kubectl} -n openshift-image-registry get pvc'}

- id: ocp.registry-storage-unusable
  severity: fail
  title: {en: The registry cannot be given this storage, zh: 无法为镜像仓库配置这种存储}
  why:
    en: heeler neither replaces a volume that may hold data nor makes a claim that nothing can fill.
    zh: heeler 不会替换可能存有数据的存储卷，也不会创建注定无法绑定的 PVC。
  fix:
    - {en: 'Choose other storage, or see what is there:', zh: 请选择其他存储，或先查看现有的资源：, run: '{kubectl} get storageclass,pv'}
  verify: {en: heeler goes on to show what it will change., zh: heeler 会接着显示将要做的更改。}

- id: ocp.nfs-unreachable
  severity: fail
  title: {en: The NFS server does not answer, zh: NFS 服务器没有响应}
  why:
    en: The registry would be switched on and never start. It runs as an arbitrary user, so any user must be able to write in the folder.
    zh: 这样镜像仓库即使启用也无法启动。它以随机用户身份运行，所以目录必须允许任何用户写入。
  fix:
    - {en: 'On that server, with nfs-utils installed, make the folder:', zh: 在该服务器上安装 nfs-utils，然后创建目录：, run: 'sudo install -d -m 777 {path}'}
    - {en: 'Export it to the nodes:', zh: 把它导出给各节点：, run: 'echo {export} | sudo tee -a /etc/exports'}
    - {en: 'Start the service, and open its port:', zh: 启动服务并放行端口：, run: sudo systemctl enable --now nfs-server && sudo exportfs -ra && sudo firewall-cmd --permanent --add-service=nfs && sudo firewall-cmd --add-service=nfs}
  verify: {en: 'There, this lists the folder:', zh: 在该服务器上执行应列出此目录：, run: sudo exportfs -v}

- id: ocp.no-admin
  severity: warn
  title: {en: Only the installer's temporary user can run the cluster, zh: 目前只有安装程序的临时用户能管理集群}
  why:
    en: kubeadmin's password lies in the install folder and its log, and cannot be changed in the usual way.
    zh: kubeadmin 的密码就保存在安装目录和安装日志里，而且无法按常规方式修改。
  fix:
    - {en: 'Add an administrator of your own: give heeler a name and a password when it asks, or as admin and admin-password.', zh: 请添加一个自己的管理员：在 heeler 询问时输入用户名和密码，或通过 admin 和 admin-password 指定。}
  verify: {en: You can log in to the console with it., zh: 可以用该用户登录控制台。}

- id: ocp.admin-unusable
  severity: fail
  title: {en: This name or password cannot be used, zh: 这个用户名或密码不能使用}
  why:
    en: The user will have every right in the cluster, so it must be you alone who can log in as it.
    zh: 该用户将拥有集群的全部权限，因此必须保证只有你能用它登录。
  fix:
    - {en: Enter the name and the password again., zh: 请重新输入用户名和密码。}
  verify: {en: heeler goes on to show what it will change., zh: heeler 会接着显示将要做的更改。}

- id: ocp.bootstrap-ign-served
  severity: warn
  title: {en: Anyone can still download bootstrap.ign, zh: bootstrap.ign 仍然可以被任何人下载}
  why:
    en: It holds an administrator's key for the cluster and your pull secret, and no machine needs it any more.
    zh: 其中含有集群管理员的密钥和你的 pull secret，而且已经没有机器需要它了。
  fix:
    - {en: 'Remove it on the file server. New nodes need only worker.ign or master.ign.', zh: 请在文件服务器上删除它。以后添加节点只需要 worker.ign 或 master.ign。, run: 'sudo rm {path}'}
  verify: {en: 'This prints 404:', zh: 此命令应返回 404：, run: 'curl -sI --noproxy ''*'' {url}'}
