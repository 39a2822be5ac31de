- id: ocp.csr-refused
  severity: warn
  title: {en: Some certificate requests were left pending, zh: 有些证书请求未予批准}
  why:
    en: Anyone who reaches port 22623 can ask to be a node. An approval cannot be taken back, and a pending request does no harm.
    zh: 任何能访问 22623 端口的人都可以申请成为节点。批准之后无法撤销，而让请求保持待定没有害处。
  fix:
    - en: 'If one is from a machine of yours, correct the list of nodes. A machine that calls itself localhost lacks its PTR record.'
      zh: 如果请求确实来自你的机器，请改正节点列表。自称 localhost 的机器缺少 PTR 记录。
    - if: csr-name-taken
      en: If you reinstalled a node, or it was off until its certificate expired, say so in the menu or with --set rejoin=NAME.
      zh: 如果你重装过某个节点，或它关机太久导致证书过期，请在菜单中说明，或使用 --set rejoin=名称。
    - {en: 'If you do not know one, deny it, and close port 22623 to all but your nodes:', zh: 如果不认识某个请求，请拒绝它，并让 22623 端口只对你的节点开放：, run: '{kubectl} certificate deny {request}'}
  verify: {en: 'No request is Pending:', zh: 不应再有 Pending 的请求：, run: '{kubectl} get csr'}

- id: ocp.node-silent
  severity: fail
  title: {en: Some nodes do not have both certificates yet, zh: 有些节点还没有拿到两张证书}
  why:
    en: Once its install is started, a worker restarts twice and only then asks, which takes 5 to 15 minutes. Its second request follows within a minute of the first approval.
    zh: 开始安装后，worker 要重启两次才会提交请求，通常需要 5 到 15 分钟。第一个请求获批后，第二个请求会在一分钟内出现。
  fix:
    - en: 'Look at its console. "GET error" means that it cannot reach api-int on port 22623. If it has found nothing to boot, restart it and start the install at its boot menu.'
      zh: 请查看它的控制台。出现“GET error”说明它连不上 api-int 的 22623 端口；如果它找不到可启动的系统，请重启并在启动菜单中开始安装。
    - {en: 'If it shows a login prompt, read its kubelet''s log:', zh: 如果已出现登录提示，请查看它的 kubelet 日志：, run: 'ssh core@{node} journalctl -b -n 300 -u kubelet | heeler explain -'}
  verify: {en: 'Every node is listed as Ready:', zh: 所有节点应显示为 Ready：, run: '{kubectl} get nodes'}

- id: ocp.node-list-invalid
  severity: fail
  title: {en: The list of nodes cannot be used, zh: 节点列表无法使用}
  why:
    en: It decides who may join the cluster, so heeler does not guess at it.
    zh: 这份列表决定谁可以加入集群，因此 heeler 不会猜测它的含义。
  fix:
    - {en: 'Write it like worker-0=192.0.2.21,worker-1=192.0.2.22. For a second address, give the name again.', zh: '请写成 worker-0=192.0.2.21,worker-1=192.0.2.22 的形式。节点有第二个地址时，把名称再写一次。'}
  verify: {en: The nodes are shown in a table., zh: 节点以表格形式列出。}
