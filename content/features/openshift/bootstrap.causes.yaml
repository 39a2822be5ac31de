- id: ocp.bootstrap-running
  severity: fail
  title: {en: 'Bootstrap is not finished, and nothing looks broken', zh: bootstrap 尚未完成，但没有发现故障}
  why:
    en: It takes 20 to 40 minutes, and the consoles and logs are full of errors meanwhile. Those pass.
    zh: 这个过程需要 20 到 40 分钟，期间控制台和日志里会有大量报错，它们会自行消失。
  fix:
    - {en: 'Leave every machine running, and watch again.', zh: 请让所有机器保持运行，然后继续观察。}
  verify: &safe {en: 'This says that it is safe to remove bootstrap:', zh: 此命令应提示可以移除 bootstrap：, run: 'openshift-install wait-for bootstrap-complete --dir {install-folder}'}

- id: ocp.bootstrap-stalled
  severity: fail
  title: {en: This phase is taking much longer than usual, zh: 这个阶段的耗时远超正常水平}
  why:
    en: Every part retries for ever, so a fault shows only as waiting. Machines below the minimum size can also be this slow.
    zh: 各个组件都会无限重试，所以故障只表现为一直等待。低于最低配置的机器也可能这么慢。
  fix:
    - if: in-boot
      en: 'Look at bootstrap''s console. If it has found nothing to boot, restart it and start the install at its boot menu. If it cannot fetch a file, check its interface name in the plan and the helper''s firewall.'
      zh: 请查看 bootstrap 的控制台。如果它找不到可启动的系统，请重启并在启动菜单中开始安装；如果取不到文件，请检查规划中的网卡名和辅助主机的防火墙。
    - if: in-masters
      en: 'Look at the console of {master}. "GET error" means that it cannot look up api-int or reach the balancer''s port 22623. If it has found nothing to boot, restart it and start the install at its boot menu.'
      zh: '请查看 {master} 的控制台。出现“GET error”说明它无法解析 api-int，或连不上负载均衡器的 22623 端口；如果它找不到可启动的系统，请重启并在启动菜单中开始安装。'
    - if: in-api
      versions: {of: openshift, before: '4.4'}
      en: 'Up to 4.3 the API waits for etcd on the masters, which needs the etcd and SRV records:'
      zh: 4.3 及更早版本中，API 要等 master 上的 etcd 启动，而 etcd 依赖 etcd 和 SRV 记录：
      run: heeler run openshift-dns --set plan={plan}
    - {unless: in-boot, en: 'Read bootstrap''s journal:', zh: 查看 bootstrap 的日志：, run: 'ssh core@{bootstrap-address} journalctl -b -n 2000 -u release-image -u bootkube | heeler explain -'}
    - {unless: in-boot, en: 'And that of a master that lags:', zh: 再查看进度落后的 master 的日志：, run: 'ssh core@{master} journalctl -b -n 2000 | heeler explain -'}
  verify: *safe

- id: ocp.balancer-not-passing
  severity: fail
  title: {en: The balancer does not pass a port on, zh: 负载均衡器没有转发某个端口}
  why:
    en: Masters reach bootstrap only through the balancer. They retry for ever, so nothing needs reinstalling once it works.
    zh: master 只能通过负载均衡器访问 bootstrap。它们会一直重试，所以修好之后不需要重装。
  fix:
    - {en: 'If this is a second install, the first took bootstrap out of the balancer. This puts it back:', zh: 如果这是重装，上一次安装已把 bootstrap 从负载均衡器中移除。此命令会把它加回去：, run: 'heeler run openshift-helper --set plan={plan}'}
    - {en: 'The balancer must pass 6443 and 22623 in TCP mode to bootstrap and every master, and its firewall must let both in. See whether it runs:', zh: 负载均衡器必须以 TCP 模式把 6443 和 22623 转发给 bootstrap 和所有 master，防火墙也要放行这两个端口。先看它是否在运行：, run: systemctl status haproxy}
    - {en: 'Under SELinux, HAProxy needs:', zh: 开启 SELinux 时，HAProxy 还需要：, run: sudo setsebool -P haproxy_connect_any 1}
  verify: {en: The balancer's row on the board has its ticks., zh: 看板上负载均衡器那一行显示为通过。}

- id: ocp.etcd-repair-unsafe
  severity: fail
  title: {en: Removing an etcd member is not safe now, zh: 现在不能安全地移除 etcd 成员}
  why:
    en: A member can leave and join again only while the other masters form a healthy majority.
    zh: 只有其他 master 构成健康的多数时，某个成员才能退出并重新加入。
  fix:
    - {en: 'Bring the other masters back first. If the install never finished, nothing is lost by making new Ignition files and reinstalling every machine. Otherwise restore an etcd backup.', zh: 请先恢复其他 master。如果安装从未完成，重新生成 Ignition 文件并重装所有机器不会有任何损失；否则请从 etcd 备份恢复。}
  verify: {en: The board shows etcd on the other masters., zh: 看板显示其他 master 的 etcd 正常。}

- id: ocp.bootstrap-in-balancer
  severity: warn
  title: {en: Bootstrap is still in the balancer, zh: bootstrap 仍在负载均衡器中}
  why:
    en: Its job is done. Left there, it can still get a share of the requests, and refuses the workers their config.
    zh: 它的任务已经完成。继续留在其中，它仍可能分到请求，并拒绝向 worker 提供配置。
  fix:
    - {en: 'Delete the server lines with {bootstrap-address} from /etc/haproxy/haproxy.cfg, then:', zh: '请从 /etc/haproxy/haproxy.cfg 中删除含有 {bootstrap-address} 的 server 行，然后执行：', run: sudo systemctl reload haproxy}
  verify: {en: 'The API still answers:', zh: API 应仍能正常响应：, run: '{kubectl} get nodes'}
