bootstrap.phases: {en: Phases, zh: 阶段}
bootstrap.phase-boot: {en: Bootstrap boots, zh: bootstrap 启动}
bootstrap.phase-release: {en: It pulls the release, zh: 拉取 release}
bootstrap.phase-masters: {en: Masters fetch their config, zh: master 获取配置}
bootstrap.phase-api: {en: A temporary API starts, zh: 临时 API 启动}
bootstrap.phase-control-plane: {en: Masters start their API, zh: master 启动 API}
bootstrap.phase-handover: {en: Bootstrap hands over, zh: bootstrap 交接}
bootstrap.normal: {en: 'waiting {minutes} min; up to {usual} is normal', zh: '已等待 {minutes} 分钟，{usual} 分钟以内都正常'}
bootstrap.stuck: {en: stuck, zh: 卡住了}
bootstrap.suspect: {en: Something looks wrong. Giving it a minute to clear, zh: 似乎有问题，再观察一分钟看它是否自行恢复}
bootstrap.machines: {en: Machines, zh: 机器}
bootstrap.balancer: {en: (balancer), zh: （负载均衡器）}
bootstrap.column-state: {en: State, zh: 状态}
bootstrap.column-config: {en: 'Config :22623', zh: '配置 :22623'}
bootstrap.column-api: {en: 'API :6443', zh: 'API :6443'}
bootstrap.off: {en: no answer, zh: 无响应}
bootstrap.starting: {en: starting, zh: 正在启动}
bootstrap.up: {en: up, zh: 已启动}
bootstrap.running: {en: kubelet runs, zh: kubelet 已运行}

bootstrap.awaits-boot: {en: The bootstrap machine does not answer on port 22., zh: bootstrap 机器的 22 端口还没有响应。}
bootstrap.awaits-release: {en: 'Bootstrap is up, and opens port 22623 once it has pulled the release.', zh: bootstrap 已启动，拉取完 release 之后才会打开 22623 端口。}
bootstrap.awaits-masters: {en: Not every master has fetched its config and started its kubelet., zh: 还有 master 没有获取配置并启动 kubelet。}
bootstrap.awaits-api: {en: 'The masters are up, but no API answers through the balancer.', zh: master 都已启动，但通过负载均衡器还访问不到 API。}
bootstrap.awaits-control-plane: {en: Not every master serves the API yet., zh: 还有 master 没有开始提供 API。}
bootstrap.awaits-handover: {en: 'The masters serve the API, but bootstrap has not reported that it is done.', zh: master 都已提供 API，但 bootstrap 还没有报告完成。}

bootstrap.complete: {en: 'Bootstrap is complete: the masters no longer need it', zh: bootstrap 已完成：master 不再依赖它}
bootstrap.no-journal: {en: 'Bootstrap''s journal could not be read: {error}', zh: '无法读取 bootstrap 的日志：{error}'}
bootstrap.no-api: {en: 'The API could not be asked: {error}', zh: '无法查询 API：{error}'}
bootstrap.foreign: {en: 'its certificate does not match these Ignition files', zh: 它的证书与当前的 Ignition 文件不匹配}
bootstrap.not-passed: {en: 'no answer, although {node} serves this port', zh: '没有响应，而 {node} 的这个端口是正常的'}
bootstrap.own-resolver: {en: This machine too must use the cluster's DNS server., zh: 本机也必须使用集群的 DNS 服务器。}

bootstrap.no-such-master: {en: 'The plan has no master called {node}.', zh: '规划中没有名为 {node} 的 master。'}
bootstrap.etcd-works: {en: 'etcd runs on {node}, so there is nothing to repair', zh: '{node} 上的 etcd 正在运行，无需修复'}
bootstrap.etcd-rebuilt: {en: '{node} must leave etcd and join again. The other masters'' etcd answers.', zh: '{node} 需要先退出 etcd 再重新加入。其他 master 的 etcd 都有响应。'}
bootstrap.etcd-other-down: {en: 'etcd does not work on {node} either.', zh: '{node} 上的 etcd 也不正常。'}
bootstrap.etcd-too-few: {en: 'With fewer than three masters, no majority is left.', zh: master 少于三台时，剩下的成员构不成多数。}
bootstrap.etcd-backup: {en: 'For your cluster, in this order. Back up etcd on a healthy master:', zh: 针对你的集群，请按顺序执行。先在健康的 master 上备份 etcd：}
bootstrap.etcd-list: {en: 'Note the ID in the line of {node}:', zh: '记下 {node} 那一行的 ID：'}
bootstrap.etcd-remove: {en: 'Remove the old member of {node}:', zh: '移除 {node} 的旧成员记录：'}
bootstrap.etcd-add:
  en: 'Add {node} again. If its etcd certificates are gone too, use etcd-member-recover.sh instead:'
  zh: '重新加入 {node}。如果它的 etcd 证书也丢失了，请改用 etcd-member-recover.sh：'
bootstrap.etcd-guard-off: {en: 'Switch the quorum guard off, so that the operator may restart members:', zh: 暂时关闭 quorum guard，以便 operator 重启成员：}
bootstrap.etcd-secrets: {en: 'Delete the old certificates of {node}; the operator makes new ones:', zh: '删除 {node} 的旧证书，operator 会重新生成：'}
bootstrap.etcd-redeploy: {en: 'Have the operator roll etcd out again:', zh: 让 operator 重新部署 etcd：}
bootstrap.etcd-guard-on: {en: 'Once every etcd pod is ready, switch the guard on again:', zh: 所有 etcd Pod 就绪后，重新打开 quorum guard：}

bootstrap.balancer-elsewhere:
  en: 'heeler cannot see into the balancer at {balancer}. Remove bootstrap from its ports 6443 and 22623 yourself'
  zh: 'heeler 看不到 {balancer} 上负载均衡器的配置，请自行把 bootstrap 从它的 6443 和 22623 端口中移除'
bootstrap.not-relieved: {en: 'Leave it there for now: no master is seen to serve the API in its place.', zh: 请先不要移除：还没有看到任何 master 接替它提供 API。}
bootstrap.retired: {en: The running HAProxy no longer has bootstrap, zh: 正在运行的 HAProxy 中已没有 bootstrap}
bootstrap.retired-on-paper:
  en: haproxy.cfg does not name bootstrap's address, but the running HAProxy could not be asked
  zh: haproxy.cfg 中没有 bootstrap 的地址，但无法向正在运行的 HAProxy 核实
bootstrap.time-to-retire: {en: 'Bootstrap is complete and the masters serve the API, so it must now leave the balancer.', zh: bootstrap 已完成，master 已接替提供 API，现在应把它从负载均衡器中移除。}
bootstrap.write-draft: {en: Write a draft of the configuration without bootstrap, zh: 生成一份不含 bootstrap 的配置草稿}
bootstrap.test-draft: {en: Let HAProxy check the draft, zh: 让 HAProxy 检查这份草稿}
bootstrap.remove-lines: {en: Remove bootstrap's lines from the real file, zh: 从正式配置中删除 bootstrap 所在的行}
bootstrap.reload: {en: 'Reload HAProxy, which keeps open connections', zh: 重新加载 HAProxy，已有连接不会中断}
