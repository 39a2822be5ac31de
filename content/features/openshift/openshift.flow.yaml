id: openshift
order: 60
title: {en: Install OpenShift, zh: 安装 OpenShift}
goal:
  en: Install OpenShift on bare metal, from DNS to the first login
  zh: 在裸机上安装 OpenShift：从 DNS 到首次登录
help:
  en: |
    This installs OpenShift 4 on machines or VMs that you boot yourself (Red Hat calls it user-provisioned). Run it on the helper: an ordinary Linux machine beside the cluster, which will serve its DNS, balancer and boot files.
    You need three masters, one more machine for an hour (bootstrap), and either no workers or at least two; and from Red Hat a pull secret, openshift-install, oc and the CoreOS images of one version.
    Each of the eight stages ends with a check, so that a mistake shows before the machines are installed. You can stop after any stage and run heeler again. Do stages 5 to 7 on one day: their certificates last 24 hours.
  zh: |
    此向导在由你自己启动的物理机或虚拟机上安装 OpenShift 4（红帽称之为 UPI）。请在辅助主机上运行：它是集群旁的一台普通 Linux 机器，负责提供 DNS、负载均衡和启动文件。
    你需要三台 master、一台只用约一小时的 bootstrap 机器，worker 可以没有或至少两台；还需要从红帽获取 pull secret，以及同一版本的 openshift-install、oc 和 CoreOS 镜像。
    八个阶段都以检查收尾，让错误在装机之前就暴露出来。任何阶段之后都可以停下，之后再运行 heeler 继续。第 5 至 7 阶段请在同一天完成：其证书只有 24 小时有效期。
answers:
  - key: plan
    check: file-or-new
    default: '{ocp-usual-plan}'
    about: {en: 'The plan file. Without it, plan.yaml here or in ~/openshift', zh: 规划文件。未指定时使用当前目录或 ~/openshift 下的 plan.yaml}
  - key: stage
    default: '{ocp-next-stage}'
    format: ocp-stage
    about:
      en: 'Where to start: plan, helper, mirror, config, boot, bootstrap, workers or finish; or only the check network or host'
      zh: 从哪个阶段开始：plan、helper、mirror、config、boot、bootstrap、workers 或 finish；也可以只做 network 或 host 检查
steps:
  - {probe: ocp.locate, stage: 1}
  - id: file
    ask: plan
    question:
      en: The install starts from a plan, one small file with the cluster's names and addresses. Where is it, or where shall heeler make it?
      zh: 安装从一个规划文件开始，它记录集群的名称和地址。请填写它的路径，不存在则由 heeler 新建：
  - probe: ocp.progress
  - id: choose
    ask: stage
    when: has("ocp-plan-usable")
    question: {en: 'Which stage comes next?', zh: 从哪个阶段继续？}
    options:
      - {value: plan, label: {en: '1. Plan: names, addresses and sizes', zh: 1. 规划：名称、地址和规格}}
      - {value: helper, label: {en: '2. Helper host: DNS, balancer and file server', zh: 2. 辅助主机：DNS、负载均衡和文件服务器}}
      - {value: mirror, label: {en: '3. Mirror: the images, for an offline install', zh: 3. 镜像仓库：离线安装所需的镜像}}
      - {value: config, label: {en: 4. install-config.yaml and manifests, zh: 4. install-config.yaml 和清单}}
      - {value: boot, label: {en: 5. Ignition files and boot media, zh: 5. Ignition 文件与启动介质}}
      - {value: bootstrap, label: {en: '6. Bootstrap: watch the masters come up', zh: 6. Bootstrap：观察 master 启动}}
      - {value: workers, label: {en: '7. Workers: let them join', zh: 7. Worker：批准节点加入}}
      - {value: finish, label: {en: '8. Finish: operators, registry and admin', zh: 8. 收尾：operator、内部镜像仓库和管理员}}
      - {value: network, label: {en: Check the network between the running nodes, zh: 检查已启动节点之间的网络}}
      - {value: host, label: {en: Check whether this machine is ready to be a node, zh: 检查本机能否作为节点}}
    next:
      - {when: value("stage") == "helper", goto: helper}
      - {when: value("stage") == "mirror", goto: mirror}
      - {when: value("stage") == "config", goto: config}
      - {when: value("stage") == "boot", goto: boot}
      - {when: value("stage") == "bootstrap", goto: bootstrap}
      - {when: value("stage") == "workers", goto: workers}
      - {when: value("stage") == "finish", goto: finish}
      - {when: value("stage") == "network", goto: network}
      - {when: value("stage") == "host", goto: host}

  - id: plan
    call: openshift-plan
    fresh: true
    with: {plan: '{plan}'}
    next: [{when: '!has("ocp-logins")', goto: stopped}]
  - id: after-plan
    menu:
      - label: {en: 'Go on to 2. Helper host: DNS, balancer and file server', zh: 继续：2. 辅助主机：DNS、负载均衡和文件服务器}
        when: '!failed'
        goto: helper
        unattended: true
      - {label: &again {en: Do this stage again, zh: 重做此阶段}, when: failed, goto: plan}
      - {label: &anyway {en: Go on all the same, zh: 仍然继续}, when: failed, goto: helper}
      - &other {label: {en: Choose another stage or check, zh: 选择其他阶段或检查}, goto: choose-again}
      - &stop {label: {en: Stop for now, zh: 暂时到这里}, goto: stopped, unattended: true}

  - {id: helper, call: openshift-helper, stage: 2, fresh: true, with: {plan: '{plan}'}}
  - id: after-helper
    menu:
      - label: {en: 'Go on to 3. Mirror: the images, for an offline install', zh: 继续：3. 镜像仓库：离线安装所需的镜像}
        when: (has("ocp-helper-done") || dryrun && !failed) && has("ocp-mirror")
        goto: mirror
        unattended: true
      - label: &to-config {en: Go on to 4. install-config.yaml and manifests, zh: 继续：4. install-config.yaml 和清单}
        when: (has("ocp-helper-done") || dryrun && !failed) && !has("ocp-mirror")
        goto: config
        unattended: true
      - {label: *again, when: '!has("ocp-helper-done")', goto: helper}
      - {label: *anyway, when: '!has("ocp-helper-done")', goto: mirror}
      - *other
      - *stop

  - {id: mirror, call: openshift-mirror, stage: 3, fresh: true, with: {plan: '{plan}'}}
  - id: after-mirror
    menu:
      - {label: *to-config, when: '!failed', goto: config, unattended: true}
      - {label: *again, when: failed, goto: mirror}
      - {label: *anyway, when: failed, goto: config}
      - *other
      - *stop

  - {id: config, call: openshift-config, stage: 4, fresh: true, with: {plan: '{plan}'}}
  - id: after-config
    menu:
      - label: {en: Go on to 5. Ignition files and boot media, zh: 继续：5. Ignition 文件与启动介质}
        when: '!failed && value("ocp-config-phase") in ["manifests", "ignition"]'
        goto: boot
        unattended: true
      - {label: *again, when: '!(!failed && value("ocp-config-phase") in ["manifests", "ignition"])', goto: config}
      - {label: *anyway, when: '!(!failed && value("ocp-config-phase") in ["manifests", "ignition"])', goto: boot}
      - *other
      - *stop

  - {id: boot, call: openshift-boot, stage: 5, fresh: true, with: {plan: '{plan}'}}
  - id: after-boot
    menu:
      - label: {en: 'Go on to 6. Bootstrap: watch the masters come up', zh: 继续：6. Bootstrap：观察 master 启动}
        when: '!failed && has("media-read-back")'
        goto: bootstrap
        unattended: true
      - {label: *again, when: failed || !has("media-read-back"), goto: boot}
      - {label: *anyway, when: failed || !has("media-read-back"), goto: bootstrap}
      - *other
      - *stop

  - {id: bootstrap, call: openshift-bootstrap, stage: 6, fresh: true, with: {plan: '{plan}'}}
  - id: after-bootstrap
    menu:
      - label: {en: 'Go on to 7. Workers: let them join', zh: 继续：7. Worker：批准节点加入}
        when: '!failed && has("bootstrap-complete")'
        goto: workers
        unattended: true
      - {label: {en: Go back to 5. for new Ignition files, zh: 回到第 5 阶段，重新生成 Ignition 文件}, when: found("ocp.stale-install-dir"), goto: boot}
      - {label: *again, when: failed || !has("bootstrap-complete"), goto: bootstrap}
      - &network {label: {en: Check the network between the running nodes, zh: 检查已启动节点之间的网络}, when: failed, goto: network}
      - {label: *anyway, when: failed || !has("bootstrap-complete"), goto: workers}
      - *other
      - *stop

  - {id: workers, call: openshift-csr, stage: 7, fresh: true, with: {plan: '{plan}', nodes: ''}}
  - id: after-workers
    menu:
      - label: {en: 'Go on to 8. Finish: operators, registry and admin', zh: 继续：8. 收尾：operator、内部镜像仓库和管理员}
        when: '!failed && !has("csr-awaited")'
        goto: finish
        unattended: true
      - {label: *again, when: failed || has("csr-awaited"), goto: workers}
      - *network
      - {label: *anyway, when: failed || has("csr-awaited"), goto: finish}
      - *other
      - *stop

  - id: finish
    call: openshift-finish
    stage: 8
    fresh: true
    with: {plan: '{plan}'}
    next: [{when: '!failed', goto: finished}]
  - id: after-finish
    menu:
      - {label: *again, when: failed, goto: finish}
      - *network
      - *other
      - *stop
  - id: choose-again
    ask: stage
    stage: 1
    fresh: true
    next:
      - {when: value("stage") == "helper", goto: helper}
      - {when: value("stage") == "mirror", goto: mirror}
      - {when: value("stage") == "config", goto: config}
      - {when: value("stage") == "boot", goto: boot}
      - {when: value("stage") == "bootstrap", goto: bootstrap}
      - {when: value("stage") == "workers", goto: workers}
      - {when: value("stage") == "finish", goto: finish}
      - {when: value("stage") == "network", goto: network}
      - {when: value("stage") == "host", goto: host}
      - {goto: plan}

  - call: network
    stage: 0
    fresh: true
    with: {distribution: openshift, cni: '{ocp-cni}', nodes: '{ocp-logins}', cluster-cidr: '{ocp-pods}', service-cidr: '{ocp-services}'}
    next: &checked
      - {when: unattended, goto: finished}
      - {goto: choose-again}
  - call: host
    fresh: true
    with:
      distribution: openshift
      role: master
      version: '{openshift-version}'
      cni: '{ocp-cni}'
      cluster-cidr: '{ocp-pods}'
      service-cidr: '{ocp-services}'
    next: *checked

  - {id: finished, stage: 8, end: {}}
  - id: stopped
    stage: 0
    end:
      say:
        en: To go on later, run "heeler run openshift" again and name {plan}.
        zh: 之后想继续，请再次运行“heeler run openshift”并指定 {plan}。
