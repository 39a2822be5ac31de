id: openshift-bootstrap
unlisted: true
order: 86
title: {en: 'OpenShift 6/8: Bootstrap', zh: OpenShift 6/8：观察 bootstrap}
goal:
  en: Watch OpenShift's bootstrap, and find out why it hangs
  zh: 观察 OpenShift 的 bootstrap 过程，并找出卡住的原因
help:
  en: |
    The bootstrap machine runs a temporary control plane, from which the masters fetch their config on port 22623. When they can run the cluster by themselves, it is no longer needed.
    heeler watches from outside: the machines' ports, bootstrap's journal and the API. It changes nothing while it watches, so you can leave and come back.
    "GET error" on a master's console and "no matches for kind MachineConfig" in the journal are normal for a while.
  zh: |
    bootstrap 机器上运行着一个临时控制平面，master 通过 22623 端口从它获取配置。等 master 能独立运行集群之后，就不再需要它了。
    heeler 从外部观察各机器的端口、bootstrap 的日志和 API。观察期间不做任何更改，可以随时退出再回来。
    master 控制台上的“GET error”和日志中的“no matches for kind MachineConfig”，在一段时间内出现都是正常的。
answers:
  - key: wait
    default: 90m
    format: duration
    about: {en: How long to watch. 0 looks once, zh: 观察的最长时间。填 0 表示只看一次}
  - key: phase-limit
    optional: true
    format: duration
    about: {en: 'How long one phase may take before it counts as stuck. Without it, 20 to 45 minutes', zh: 单个阶段超过多久算作卡住。不填则为 20 到 45 分钟}
  - key: reinstalled
    optional: true
    about: {en: 'A master that was reinstalled, to get the commands that bring it back into etcd', zh: 重装过的 master，用于获取让它重新加入 etcd 的命令}
steps:
  - id: plan
    call: openshift-stage
    stage: 1
    next: [{when: has("reinstalled"), goto: etcd}]
  - id: start
    question:
      en: If you have not yet, boot bootstrap, the masters and the workers, in any order, and start the install at each one's boot menu. It then restarts from its disk.
      zh: 如果还没有启动，请启动 bootstrap、master 和 worker，顺序不限，并在每台机器的启动菜单中开始安装。装好后机器会从磁盘重启。
    menu:
      - {label: {en: 'They are booting, watch them', zh: 已经启动，开始观察}, goto: watch, unattended: true}
      - {label: &reinstalled-label {en: 'I reinstalled a master, and etcd refuses it', zh: 我重装了一台 master，etcd 不接受它}, goto: masters}
  - probe: bootstrap.watch
    stage: 2
    fresh: true
    next: [{when: has("bootstrap-complete") && !failed, goto: balancer}]
  - id: decide
    menu:
      - &watch {label: {en: Watch again, zh: 继续观察}, goto: watch}
      - {label: *reinstalled-label, when: '!blocked && !found("etcd.already-bootstrapped")', goto: masters}
      - summary
      - &stop {do: stop, goto: unfinished}
  - {probe: bootstrap.masters, fresh: true}
  - id: which
    ask: reinstalled
    input: pick-one
    always: true
    question: {en: 'Which master says "has already been bootstrapped"?', zh: 哪台 master 报告了“has already been bootstrapped”？}
  - probe: bootstrap.etcd
  - id: repaired
    menu: [*watch, summary, *stop]
  - probe: bootstrap.balancer
    stage: 3
    fresh: true
    next:
      - {when: has("bootstrap-removable"), goto: retire}
      - {when: blocked || found("ocp.bootstrap-in-balancer"), goto: still-in}
      - {goto: done}
  - fix: bootstrap.retire
    next: [{when: succeeded, goto: balancer}]
  - id: still-in
    menu:
      - {do: check-again, goto: balancer}
      - {label: {en: Leave it for now, zh: 暂时保留}, goto: later, unattended: true}

  - id: later
    end:
      say:
        en: Bootstrap is complete. Take it out of the balancer before you switch it off.
        zh: bootstrap 已完成。关闭它之前，请先把它从负载均衡器中移除。
  - id: done
    end:
      say:
        en: Bootstrap is complete. Once out of the balancer, that machine can be switched off. Leave the others on for the first 24 hours.
        zh: bootstrap 已完成，从负载均衡器中移除后即可关闭这台机器。其他机器在最初 24 小时内不要关机。
  - id: unfinished
    end: {say: {en: The install goes on without heeler. Run this stage again to watch it., zh: 退出 heeler 不影响安装。重新运行此阶段即可继续观察。}}
