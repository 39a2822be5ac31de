id: openshift-helper
order: 82
unlisted: true
title: {en: 'OpenShift 2/8: Helper host', zh: OpenShift 2/8：辅助主机}
goal: {en: Set up and check the helper host of an OpenShift cluster, zh: 配置并检查 OpenShift 集群的辅助主机}
help:
  en: |
    OpenShift on bare metal brings no DNS, balancer or boot server of its own. The helper provides them, and DNS and the balancer must stay for as long as the cluster does.
    heeler first writes the files into the work folder. On the helper itself it then offers to put them in place, open the firewall and restart the services; that needs root. A service of your own that already works is left alone.
    Last, it asks the running services for every record, port and machine, and for a file. Machines show as waiting until they are installed.
  zh: |
    裸机安装的 OpenShift 不自带 DNS、负载均衡和启动服务器，这些都由辅助主机提供；其中 DNS 和负载均衡在集群存续期间必须一直运行。
    heeler 先把配置文件写入工作目录。如果就在辅助主机上运行，接着可以把它们放到位、放行防火墙并重启服务，这需要 root 权限。你自己配置且已正常工作的服务不会被改动。
    最后，它会向正在运行的服务逐一核对每条记录、每个端口和每台机器，并试取一个文件。机器在安装完成之前显示为“等待”。
answers:
  - key: plan
    default: '{ocp-usual-plan}'
    about: {en: 'The plan file. Without it, plan.yaml here or in ~/openshift', zh: 规划文件。未指定时使用当前目录或 ~/openshift 下的 plan.yaml}
  - key: helper-task
    default: set-up
    format: ocp-helper-task
    about: {en: 'set-up, or check for services that you set up yourself', zh: 'set-up（配置），或 check（只检查你自己配置的服务）'}
  - key: dns-server
    default: '{ocp-found-dns-server}'
    format: ocp-dns-server
    about: {en: 'dnsmasq or bind', zh: 'dnsmasq 或 bind'}
  - key: accept-loss
    optional: true
    about: {en: 'Running services whose present use may end: haproxy, named or dnsmasq', zh: '允许中断其现有用途的服务：haproxy、named 或 dnsmasq'}
steps:
  - {probe: ocp.locate, stage: 1}
  - ask: plan
    question: {en: 'Which plan file?', zh: 使用哪个规划文件？}
  - id: look
    probe: ocp.helper-look
    next: [{when: blocked, goto: no-plan}]
  - id: task
    ask: helper-task
    question: {en: 'The cluster needs DNS, a balancer and a file server.', zh: 集群需要 DNS、负载均衡和文件服务器。}
    options:
      - {value: set-up, label: {en: Set them up from the plan, zh: 根据规划进行配置}}
      - {value: check, label: {en: They are set up; only check them, zh: 已经配置好了，只做检查}}
    next:
      - {when: value("helper-task") == "check", goto: verify}
      - {when: has("ocp-site-dns"), goto: write}
  - ask: dns-server
    question: {en: 'Which program shall serve DNS?', zh: 用哪个程序提供 DNS？}
    options:
      - {value: dnsmasq, label: {en: dnsmasq (simpler), zh: dnsmasq（较简单）}}
      - {value: bind, label: {en: BIND (named), zh: BIND（named）}}
  - id: write
    fix: ocp.write-helper
    stage: 2
    next:
      - {when: '!succeeded && !dryrun', goto: unfinished}
      - {when: has("ocp-site-dns"), goto: zones}
      - {when: has("ocp-helper-here"), goto: start}
      - {goto: elsewhere}
  - id: zones
    explain:
      en: The nodes will ask your site's DNS. Give its administrator the records in the .zone files in {ocp-helper-folder}.
      zh: 节点将使用内网现有的 DNS。请把 {ocp-helper-folder} 下各 .zone 文件中的记录交给 DNS 管理员添加。
    next: [{when: has("ocp-helper-here"), goto: start}]
  - id: elsewhere
    stage: 3
    hand-over:
      en: This machine is not the helper. Put the files in {ocp-helper-folder} in place on {ocp-helper} yourself, or copy heeler and the plan there and run this.
      zh: 本机不是辅助主机。请自行把 {ocp-helper-folder} 中的文件部署到 {ocp-helper}，或者把 heeler 和规划文件复制过去，在那里执行此命令。
      run: sudo ./heeler run openshift-helper --set plan=plan.yaml
    next:
      - {when: dryrun, goto: stopped}
      - {goto: verify}
  - id: start
    fix: ocp.start-helper
    fresh: true
    next:
      - {when: succeeded, goto: verify}
      - {when: dryrun, goto: stopped}
  - id: unfinished
    menu:
      - {do: try-again, goto: write}
      - {label: {en: Check what is running now, zh: 检查当前正在运行的服务}, goto: verify}
      - label: {en: Nothing needs that any more, zh: 这些用途已经不需要了}
        when: found("ocp.helper-shared")
        ask: accept-loss
        question:
          en: 'Type each service that heeler may take over (haproxy, named, dnsmasq):'
          zh: 请输入允许 heeler 接管的服务（haproxy、named、dnsmasq）：
        next: start
      - summary
      - stop
  - id: verify
    probe: ocp.helper-verify
    stage: 4
    fresh: true
    next:
      - {when: blocked, goto: no-plan}
      - {when: has("ocp-helper-clean"), goto: done}
  - id: decide
    menu:
      - check-again
      - {label: {en: Leave it so for now, zh: 暂时先这样}, when: '!failed', goto: done, unattended: true}
      - {label: {en: Set the services up from the plan, zh: 根据规划配置这些服务}, when: failed || found("ocp.pxe-loader-missing"), goto: write}
      - summary
      - stop

  - id: done
    end: {say: {en: Nothing that was checked on the helper stops the install., zh: 辅助主机上已检查的各项都不妨碍安装。}}
  - id: stopped
    end: {say: {en: This stage can be run again at any time., zh: 此阶段可以随时重新运行。}}
  - id: no-plan
    stage: 1
    end:
      blocked: true
      say:
        en: This stage needs a plan. "heeler run openshift-plan" makes or checks one.
        zh: 此阶段需要规划文件。可用“heeler run openshift-plan”生成或检查。
