id: openshift-finish
unlisted: true
order: 88
title: {en: 'OpenShift 8/8: Finish', zh: OpenShift 8/8：收尾}
goal:
  en: Check OpenShift's operators, and set up its registry and a first administrator
  zh: 检查 OpenShift 的 operator，并配置内部镜像仓库和第一个管理员
help:
  en: |
    Four things are left once the nodes have joined. The operators, which each run one part of OpenShift, must become ready. The cluster's own image registry needs storage. You need a login of your own. And bootstrap.ign, which holds the cluster's keys, must leave the file server.
    Each change is shown first and can be put off. Existing users and ways to log in are kept.
  zh: |
    节点加入之后还剩四件事：各个 operator（每个负责 OpenShift 的一个组件）要全部就绪；内部镜像仓库需要存储；你需要一个自己的登录账号；含有集群密钥的 bootstrap.ign 要从文件服务器上撤下。
    每项更改都会先展示，也都可以留到以后再做。已有的用户和登录方式会保留。
answers:
  - key: plan
    optional: true
    about: {en: 'The plan file, which gives the kubeconfig and the file server', zh: 规划文件，可从中得到 kubeconfig 和文件服务器的位置}
  - key: wait
    default: 40m
    format: duration
    about: {en: How long to wait for the operators, zh: 等待 operator 就绪的最长时间}
  - key: storage
    optional: true
    format: ocp-storage
    about: {en: 'The registry''s storage: nfs, claim or later', zh: 镜像仓库的存储：nfs、claim 或 later}
  - key: nfs
    default: '{usual-export}'
    format: ocp-export
    about: {en: 'The NFS export, as host:/folder', zh: NFS 导出目录，写成“主机:/目录”}
  - key: claim
    default: image-registry-storage
    format: ocp-claim
    about: {en: The claim in openshift-image-registry. It is made if it is not there, zh: openshift-image-registry 中的 PVC，不存在则创建}
  - key: storage-size
    default: 100Gi
    format: ocp-size
    about: {en: The size of a new claim, zh: 新建 PVC 的容量}
  - key: admin
    check: ocp-admin
    optional: true
    format: ocp-user
    about: {en: The name of an administrator to add, zh: 要添加的管理员的用户名}
  - key: admin-password
    check: ocp-admin
    about: {en: That user's password, zh: 该用户的密码}
  - key: admin-password-again
    about: {en: The same password. Only asked in a terminal, zh: 再次输入的密码，只在终端中询问}
steps:
  - probe: ocp.locate
    stage: 1
    next:
      - {when: has("ocp-usual-plan-there") && !has("plan") && !has("kubeconfig") && !has("context") && !unattended, goto: whose}
      - {goto: plan}
  - id: whose
    question: {en: 'Which cluster?', zh: 要处理哪个集群？}
    menu:
      - {label: {en: 'The one planned in {ocp-usual-plan}', zh: '{ocp-usual-plan} 中规划的集群'}, goto: usual-plan}
      - {label: {en: The one in my kubeconfig, zh: 我的 kubeconfig 所指的集群}, goto: plan, unattended: true}
  - {id: usual-plan, call: openshift-stage, with: {plan: '{ocp-usual-plan}'}, next: cluster}
  - id: plan
    probe: ocp.stage
    next: [{when: blocked, goto: could-not}]
  - call: cluster
    next:
      - {when: unattended && !dryrun, goto: watch}
      - {goto: operators}
  - {probe: finish.watch, fresh: true}
  - probe: finish.operators
    fresh: true
    next:
      - {when: blocked, goto: trouble}
      - {when: '!has("operators-unsettled")', goto: storage}
  - id: unsettled
    menu:
      - {label: {en: Watch until they are ready, zh: 等待它们全部就绪}, goto: watch}
      - {label: {en: Go on with the registry and the login meanwhile, zh: 先配置镜像仓库和登录账号}, goto: storage, unattended: true}
      - summary
      - &stop {do: stop, goto: unfinished}

  - probe: finish.storage
    stage: 2
    fresh: true
    next:
      - {when: blocked, goto: trouble}
      - {when: '!has("storage-wanted")', goto: login}
      - {when: has("present-storage") && !has("storage"), goto: present}
      - {goto: kind}
  - id: present
    menu:
      - {label: {en: 'Switch it on with {present-storage}', zh: '使用 {present-storage} 并启用镜像仓库'}, goto: switch-on, unattended: true}
      - {label: {en: Give it other storage, zh: 改用其他存储}, goto: other-kind}
  - fix: finish.switch-on
    next: &after-registry
      - {when: succeeded, goto: await}
      - {when: dryrun, goto: login}
      - {when: unattended, goto: unfinished}
      - {when: applied || blocked || found("ocp.registry-storage-unusable"), goto: no-storage}
      - {goto: login}
  - id: kind
    ask: storage
    question: {en: 'Where shall the registry keep its images?', zh: 内部镜像仓库的数据存放在哪里？}
    options:
      - {value: nfs, label: {en: In a folder on an NFS server, zh: NFS 服务器上的目录}}
      - {value: claim, label: {en: 'In a claim (PVC), from storage that the cluster has', zh: 集群已有存储提供的 PVC}}
      - {value: later, label: {en: Decide later, zh: 以后再说}}
    next:
      - {when: value("storage") == "nfs", goto: export}
      - {when: value("storage") == "claim", goto: claim}
      - {goto: login}
  - id: export
    ask: nfs
    question: {en: 'The NFS server and its folder, as host:/folder', zh: NFS 服务器及其目录，写成“主机:/目录”}
  - probe: finish.nfs
    fresh: true
    next:
      - {when: failed, goto: no-storage}
      - {goto: registry}
  - ask: claim
    input: pick-one
    question: {en: 'Which claim?', zh: 使用哪个 PVC？}
  - {fix: finish.registry, next: *after-registry}
  - id: no-storage
    menu:
      - try-again
      - {label: {en: Choose the storage again, zh: 重新选择存储}, goto: storage-anew}
      - summary
      - *stop
  - {id: storage-anew, probe: finish.storage, fresh: true}
  - id: other-kind
    ask: storage
    next:
      - {when: value("storage") == "nfs", goto: other-export}
      - {when: value("storage") == "claim", goto: claim}
      - {goto: login}
  - {id: other-export, ask: nfs, next: nfs}
  - {id: await, probe: finish.await-claim, fresh: true}

  - probe: finish.login
    stage: 3
    fresh: true
    next:
      - {when: blocked, goto: trouble}
      - {when: has("admin-ready") || has("first-admin") && !has("admin"), goto: exposure}
  - id: name
    ask: admin
    question: {en: 'A name for your administrator, such as admin (empty to add none):', zh: 管理员的用户名，例如 admin（留空则不添加）：}
    next: [{when: '!has("admin")', goto: exposure}]
  - id: password
    ask: admin-password
    question: {en: 'A password for {admin}, of 8 characters or more:', zh: '{admin} 的密码，至少 8 个字符：'}
    next: [{when: unattended, goto: check-password}]
  - id: password-again
    ask: admin-password-again
    question: {en: 'The same password again:', zh: 请再输入一次密码：}
  - id: check-password
    probe: finish.password
    fresh: true
    next:
      - {when: failed && unattended, goto: could-not}
      - {when: failed, goto: other-name}
  - fix: finish.admin
    next:
      - {when: failed && unattended, goto: unfinished}
      - {when: found("ocp.admin-unusable"), goto: other-name}
      - {when: failed, goto: trouble}
      - {when: succeeded, goto: login}
      - {goto: exposure}
  - id: other-name
    ask: admin
    next: [{when: '!has("admin")', goto: exposure}]
  - {id: other-password, ask: admin-password}
  - {id: other-password-again, ask: admin-password-again, next: check-password}

  - {probe: finish.exposure, stage: 4, fresh: true}
  - fix: ignition.withdraw
    when: has("bootstrap-ign-here")
    next:
      - {when: failed, goto: trouble}
      - {when: applied && succeeded, goto: exposure}

  - probe: finish.review
    stage: 5
    fresh: true
    next:
      - {when: blocked, goto: trouble}
      - {when: failed || has("operators-unsettled"), goto: left}
      - {when: has("first-admin") && has("cluster-domain"), goto: log-in}
      - {goto: done}
  - id: left
    menu:
      - {label: {en: Watch the operators, zh: 等待 operator 就绪}, when: has("operators-unsettled"), goto: last-watch}
      - check-again
      - summary
      - *stop
  - {id: last-watch, probe: finish.watch, fresh: true, next: review}
  - id: trouble
    menu: [try-again, summary, *stop]

  - id: log-in
    end:
      say:
        en: |
          In a few minutes, log in as {first-admin} at
          https://console-openshift-console.apps.{cluster-domain}
          Your browser's machine must use the cluster's DNS server. It will warn of the certificate, which the cluster signed itself.
          Keep the install folder private: auth/kubeconfig is your way in if logins ever break. Remove the user kubeadmin only once your own login works; that cannot be undone.
        zh: |
          几分钟后即可用 {first-admin} 登录：
          https://console-openshift-console.apps.{cluster-domain}
          浏览器所在的电脑必须使用集群的 DNS 服务器。证书是集群自己签发的，浏览器会有警告。
          请妥善保管安装目录：登录出问题时，auth/kubeconfig 是进入集群的最后手段。确认自己的账号可用之后再删除 kubeadmin 用户，删除后无法恢复。
  - id: done
    end:
      say:
        en: 'Keep the install folder private: auth/kubeconfig is your way in if logins ever break.'
        zh: 请妥善保管安装目录：登录出问题时，auth/kubeconfig 是进入集群的最后手段。
  - id: unfinished
    end: {say: {en: This stage is not finished. Running it again goes on from here., zh: 此阶段尚未完成。再次运行会从这里继续。}}
  - id: could-not
    end: {blocked: true, say: {en: heeler could not go on., zh: heeler 无法继续。}}
