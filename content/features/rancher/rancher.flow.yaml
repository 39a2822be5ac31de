id: rancher
order: 55
title: {en: Install Rancher, zh: 安装 Rancher}
goal:
  en: Install Rancher on a cluster, or check an install or a Helm command
  zh: 在集群上安装 Rancher，或检查已有的安装和 Helm 命令
help:
  en: |
    Rancher runs inside a Kubernetes cluster, and is installed by a program named Helm from a package named a chart.
    heeler checks the cluster, the chart and the certificate, writes every file, and shows each change before it makes it. It ends by taking an agent's path to Rancher, because a page that opens in a browser does not show that a node can register.
    You can quit at any point, and go on with "heeler resume".
  zh: |
    Rancher 运行在 Kubernetes 集群中，由 Helm 这个程序根据称为 chart 的安装包来安装。
    heeler 会检查集群、chart 和证书，生成所有文件，每项更改都先展示再执行。最后它会沿着 agent 的路径访问 Rancher，因为浏览器能打开页面并不代表节点能注册。
    你可以随时退出，之后用“heeler resume”继续。
answers:
  - key: rancher-task
    optional: true
    format: rancher-task
    about: {en: 'install or check. Without it, a Rancher that is installed is checked, not changed', zh: install 或 check。不填时，已安装的 Rancher 只检查、不修改}
  - key: helm-command
    about: {en: A Helm command to check instead of installing. It is never run, zh: 要检查的 Helm 命令（只检查，不安装，也不会执行该命令）}
  - key: rancher-source
    default: '{found-source}'
    format: rancher-source
    about: {en: online or offline, zh: online（在线）或 offline（离线）}
  - key: rancher-chart
    default: '{found-chart}'
    about: {en: 'Offline: the chart, such as rancher-2.7.3.tgz', zh: 离线：chart 文件，如 rancher-2.7.3.tgz}
  - key: rancher-repo
    default: https://releases.rancher.com/server-charts/stable
    format: rancher-repository
    about: {en: 'Online: the chart repository', zh: 在线：chart 仓库}
  - key: rancher-version
    default: '{found-version}'
    format: release
    about: {en: 'Online: the version. Without it, the newest that runs on the cluster', zh: 在线：Rancher 的版本。不填则为该集群支持的最新版本}
  - key: rancher-registry
    default: '{found-registry}'
    format: rancher-registry
    saved-as: '{rancher-registry}'
    about: {en: 'The registry that holds Rancher''s images, or none', zh: 存放 Rancher 镜像的仓库，没有则填 none}
  - key: rancher-images
    default: '{found-images}'
    about: {en: 'rancher-images.txt, to check the registry against', zh: 用来核对镜像仓库的 rancher-images.txt}
  - key: rancher-proxy
    default: '{found-proxy}'
    format: rancher-proxy
    about: {en: 'The HTTP proxy through which Rancher reaches the internet, or none', zh: Rancher 访问互联网所用的 HTTP 代理，没有则填 none}
  - key: rancher-host
    default: '{found-host}'
    format: rancher-host
    about: {en: 'Rancher''s DNS name, such as rancher.example.com', zh: Rancher 的域名，如 rancher.example.com}
  - key: rancher-tls
    default: '{found-tls}'
    format: rancher-tls
    about:
      en: 'The certificate: rancher (made by Rancher), secret (yours, in the cluster), external (yours, on a balancer) or lets-encrypt'
      zh: 证书方式：rancher（由 Rancher 生成）、secret（自备，放在集群中）、external（自备，放在负载均衡器上）或 lets-encrypt
  - key: lets-encrypt-email
    default: '{found-email}'
    format: rancher-email
    about: {en: The address of your account with Let's Encrypt, zh: Let's Encrypt 账号的邮箱地址}
  - key: cert-manager-chart
    default: '{found-cert-manager}'
    about: {en: 'Offline: cert-manager''s chart', zh: 离线：cert-manager 的 chart 文件}
  - key: cert-manager-repo
    default: https://charts.jetstack.io
    format: rancher-repository
    about: {en: 'Online: cert-manager''s chart repository', zh: 在线：cert-manager 的 chart 仓库}
  - key: rancher-replicas
    default: '{found-replicas}'
    format: rancher-replicas
    about: {en: 'How many pods. Without it, one a node, up to three', zh: Pod 的数量。不填则每个节点一个，最多三个}
  - key: accept-disconnect
    optional: true
    about: {en: 'The registered clusters, by id, that a new name, port or CA may disconnect', zh: 允许因更换域名、端口或 CA 而断开的已注册集群的 ID}
  - key: helm
    optional: true
    about: {en: 'The Helm program, if it is not on PATH', zh: Helm 程序的路径（不在 PATH 中时填写）}
  - key: rancher-wait
    default: 15m
    format: duration
    about: {en: How long to wait for pods, zh: 等待 Pod 就绪的最长时间}
steps:
  - call: cluster
    stage: 1
    next: [{when: value("rancher-task") == "check" && !has("helm-command"), goto: check}]
  - probe: rancher.survey
    retry:
      id: trouble
      when: blocked
      menu: [check-again, summary, stop]
    next:
      - {when: unattended && has("helm-command"), goto: paste}
      - {when: has("installed-version"), goto: installed}
      - {when: failed, goto: unfit}
  - id: fit
    menu:
      - {label: {en: Install Rancher here, zh: 在此集群上安装 Rancher}, goto: source, unattended: true}
      - &paste {label: {en: Check a Helm command that I have, zh: 检查我手头的 Helm 命令}, goto: paste}
      - stop
  - id: unfit
    menu:
      - {label: {en: Remove the stuck namespace, zh: 删除卡住的命名空间}, when: found("namespace.terminating"), goto: unstick}
      - {label: {en: Remove what the earlier Rancher left, zh: 清除以前安装的残留}, when: found("rancher.leftovers") || found("helm.release-stuck"), goto: uninstall}
      - check-again
      - {label: &anyway {en: Install anyway, zh: 仍然安装}, when: '!found("namespace.terminating") && !found("helm.release-stuck")', goto: source}
      - *paste
      - summary
      - stop
  - {id: unstick, call: namespace, fresh: true, with: {namespace: cattle-system}, next: survey}
  - {call: uninstall, fresh: true, next: survey}
  - id: installed
    menu:
      - {label: {en: Check this install, zh: 检查这套安装}, when: value("rancher-task") != "install", goto: check, unattended: true}
      - &change {label: {en: Change its settings, zh: 修改它的设置}, goto: source, unattended: true}
      - *paste
      - &uninstall {label: {en: 'Remove it, to start again', zh: 卸载它，从头再来}, goto: uninstall}
      - stop
  - id: check
    call: rancher-check
    fresh: true
    next:
      - {when: failed && !unattended && has("installed-version"), goto: mend}
      - {goto: checked}
  - id: mend
    menu: [*change, *uninstall, summary, stop]
  - id: paste
    ask: helm-command
    fresh: true
    input: paste
    question: {en: 'Paste the Helm command. It is only read, never run.', zh: 请粘贴 Helm 命令。heeler 只会读取，不会执行。}
  - probe: rancher.command
  - id: command-read
    menu:
      - {label: {en: 'Let heeler install it, starting from these values', zh: 以这些配置为基础，由 heeler 来安装}, when: '!blocked', goto: source}
      - {label: {en: Paste another command, zh: 粘贴另一条命令}, ask: helm-command, id: paste-again, next: command}
      - summary
      - {do: stop, goto: checked}

  - id: source
    ask: rancher-source
    stage: 2
    fresh: true
    question: {en: 'Where does Rancher come from?', zh: 从哪里获取 Rancher？}
    options:
      - {value: online, label: {en: 'Online: from {rancher-repo}', zh: '在线：{rancher-repo}'}}
      - {value: offline, label: {en: 'Offline: from a chart file and my own registry', zh: 离线：chart 文件和我自己的镜像仓库}}
    next: &by-source
      - {when: value("rancher-source") == "offline", goto: chart}
      - {goto: repository}
  - id: chart
    ask: rancher-chart
    question: {en: 'Rancher''s chart, a file such as rancher-2.7.3.tgz:', zh: Rancher 的 chart 文件，如 rancher-2.7.3.tgz：}
  - probe: rancher.archive
    next:
      - {when: failed, goto: bad-chart}
      - {goto: registry}
  - probe: rancher.repository
    next: [{when: failed, goto: bad-chart}]
  - id: version
    ask: rancher-version
    question: {en: 'Which version? These run on this cluster.', zh: 安装哪个版本？以下版本都支持当前集群。}
    other: {en: Another one, zh: 其他版本}
  - probe: rancher.choice
    next:
      - {when: failed, goto: bad-chart}
      - {when: has("rancher-registry"), goto: registry}
      - {when: has("rancher-proxy"), goto: proxy}
      - {goto: host}
  - id: bad-chart
    menu:
      - {label: {en: Use another chart file, zh: 换一个 chart 文件}, when: value("rancher-source") == "offline", ask: rancher-chart, id: other-chart, next: archive}
      - label: {en: Choose another version, zh: 选择其他版本}
        when: value("rancher-source") == "online" && has("found-version")
        ask: rancher-version
        id: other-version
        next: choice
      - check-again
      - label: {en: Use another chart repository, zh: 换一个 chart 仓库}
        when: value("rancher-source") == "online"
        ask: rancher-repo
        id: other-repository
        question: {en: 'The chart repository''s address:', zh: chart 仓库的地址：}
        next: repository
      - {label: {en: Choose again between online and offline, zh: 重新选择在线或离线}, goto: other-source}
      - summary
      - stop
  - {id: other-source, ask: rancher-source, fresh: true, next: *by-source}
  - id: registry
    ask: rancher-registry
    question:
      en: 'The registry that holds Rancher''s images, such as harbor.example.com, without /rancher (or none):'
      zh: 存放 Rancher 镜像的仓库，如 harbor.example.com，不要带 /rancher（没有则填 none）：
    next:
      - {when: has("rancher-proxy"), goto: proxy}
      - &images {when: has("rancher-registry") && value("rancher-registry") != "none", goto: offer-images}
      - {goto: host}
  - id: proxy
    ask: rancher-proxy
    question:
      en: 'The proxy through which Rancher reaches the internet, with user:password@ if it needs them (or none):'
      zh: Rancher 访问互联网所用的代理，如需认证请加上“用户:密码@”（不使用则填 none）：
    next:
      - *images
      - {goto: host}
  - id: offer-images
    question:
      en: One missing image can stop Rancher, or a node weeks later.
      zh: 只要缺一个镜像，就可能导致 Rancher 起不来，或几周后某个节点加不进来。
    menu:
      - label: {en: 'Check that {rancher-registry} has them all', zh: '检查 {rancher-registry} 中的镜像是否齐全'}
        when: '!unattended || has("rancher-images")'
        goto: images
        unattended: true
      - {label: {en: Skip that check, zh: 跳过这项检查}, goto: host, unattended: true}
  - {call: images, fresh: true, with: {registry: '{rancher-registry}', list: '{rancher-images}'}}
  - id: images-seen
    probe: rancher.registry
    retry:
      id: images-lacking
      when: failed
      menu:
        - {label: {en: Check the images again, zh: 重新检查镜像}, goto: images}
        - {label: *anyway, goto: host}
        - stop

  - id: host
    ask: rancher-host
    stage: 3
    fresh: true
    question:
      en: The DNS name by which people and nodes will reach Rancher, such as rancher.example.com. It is hard to change later.
      zh: 用户和节点访问 Rancher 所用的域名，如 rancher.example.com。以后很难再改。
  - id: tls
    ask: rancher-tls
    question:
      en: |
        Rancher speaks only HTTPS, so it needs a certificate. Where does that come from?
        If you have none, let Rancher make one: nodes accept it, and browsers warn once.
      zh: |
        Rancher 只使用 HTTPS，因此需要证书。证书从哪里来？
        如果没有证书，就让 Rancher 生成：节点会接受它，浏览器会警告一次。
    options:
      - {value: rancher, label: {en: Rancher makes its own, zh: 由 Rancher 自己生成}}
      - {value: secret, label: {en: 'I have one, and the cluster is to serve it', zh: 我有证书，由集群来提供 HTTPS}}
      - value: external
        label: {en: 'I have one, on a load balancer (such as nginx) outside the cluster', zh: 我有证书，放在集群之外的负载均衡器（如 nginx）上}
      - value: lets-encrypt
        label: {en: 'Let''s Encrypt: free, if the internet can reach this name', zh: Let's Encrypt：免费，但互联网必须能访问该域名}
  - probe: rancher.name
    retry:
      id: rethink
      when: failed
      menu:
        - &other-tls {label: {en: Get the certificate another way, zh: 换一种证书方式}, goto: other-tls}
        - &other-host {label: {en: Change Rancher's name, zh: 修改 Rancher 的域名}, goto: other-host}
        - summary
        - stop
    next:
      - {when: value("rancher-tls") == "rancher", goto: review}
      - {when: value("rancher-tls") != "lets-encrypt", goto: certificate}
  - id: email
    ask: lets-encrypt-email
    question: {en: 'Your email address, for the account with Let''s Encrypt:', zh: 用于注册 Let's Encrypt 账号的邮箱地址：}
    next: review
  - id: certificate
    call: rancher-certificate
    with: {rancher-host: '{rancher-host}'}
    next: [{when: failed, goto: rethink}]
  - id: review
    question:
      en: Rancher {chart-version} will answer at {rancher-url}. You will see each change before it is made.
      zh: Rancher {chart-version} 的访问地址将是 {rancher-url}。每项更改都会先展示再执行。
    menu:
      - {label: {en: Show me the first change, zh: 查看第一项更改}, goto: agents, unattended: true}
      - *other-tls
      - *other-host
      - save-answers
      - stop
  - {id: other-tls, ask: rancher-tls, next: name}
  - {id: other-host, ask: rancher-host, next: name}
  - probe: rancher.agents
    retry:
      id: cut-off
      when: failed
      menu:
        - *other-host
        - *other-tls
        - label: {en: Choose the clusters that may be disconnected, zh: 选择允许断开的集群}
          when: found("rancher.agents-cut-off")
          ask: accept-disconnect
          input: pick-many
          question:
            en: Mark each cluster that you will connect again by hand. The change needs all of them.
            zh: 请勾选你将手动重新接入的集群。必须全部勾选才能继续更改。
        - check-again
        - stop

  - probe: rancher.helm
    stage: 4
    fresh: true
    retry:
      id: no-helm
      when: failed
      menu:
        - check-again
        - label: {en: Say where Helm is, zh: 指定 Helm 的位置}
          ask: helm
          id: helm-path
          question: {en: 'The path of the helm program:', zh: helm 程序的路径：}
        - label: &elsewhere {en: 'Go on, I will run its commands elsewhere', zh: 继续，我在别处执行 Helm 命令}
          when: value("rancher-tls") in ["secret", "external"]
          goto: secrets
        - {label: *elsewhere, when: 'value("rancher-tls") in ["rancher", "lets-encrypt"]', goto: cert-manager}
        - stop
    next:
      - {when: 'value("rancher-tls") in ["secret", "external"]', goto: secrets}
      - {goto: cert-manager}
  - id: secrets
    fix: rancher.store-secrets
    fresh: true
    next:
      - {when: succeeded, goto: stored}
      - {when: dryrun && !failed, goto: install}
      - {goto: not-applied}
  - probe: rancher.stored
    next:
      - {when: failed, goto: not-applied}
      - {goto: install}
  - probe: rancher.cert-manager
    fresh: true
    retry:
      id: no-cert-manager
      when: failed
      menu:
        - check-again
        - {label: {en: Install cert-manager again, zh: 重新安装 cert-manager}, when: has("needs-cert-manager"), goto: install-cert-manager}
        - *other-tls
        - summary
        - stop
    next:
      - {when: has("needs-cert-manager") && value("rancher-source") == "offline", goto: cert-manager-chart}
      - {when: has("needs-cert-manager"), goto: install-cert-manager}
      - {goto: install}
  - ask: cert-manager-chart
    question:
      en: 'Its chart, fetched elsewhere with "helm pull cert-manager --repo {cert-manager-repo}":'
      zh: 它的 chart 文件（可在别处用“helm pull cert-manager --repo {cert-manager-repo}”下载）：
  - fix: rancher.install-cert-manager
    next:
      - {when: succeeded, goto: cert-manager-ready}
      - {when: dryrun && !failed, goto: install}
      - {when: applied, goto: refusal}
      - {goto: not-applied}
  - probe: rancher.cert-manager-ready
    fresh: true
    next: [{when: failed, goto: no-cert-manager}]
  - fix: rancher.install
    fresh: true
    next:
      - {when: succeeded, goto: rollout}
      - {when: dryrun && !failed, goto: balancer}
      - {when: '!applied', goto: not-applied}
  - probe: rancher.refusal
  - id: not-applied
    question: {en: This step is not done yet., zh: 这一步尚未完成。}
    menu:
      - {label: &replan {en: Show the plan again, zh: 重新查看计划}, goto: helm}
      - &redo {label: {en: Go through my answers again, zh: 重新核对我的回答}, goto: source}
      - save-answers
      - summary
      - stop

  - probe: rancher.rollout
    stage: 5
    fresh: true
    retry:
      id: hangs
      when: failed
      menu:
        - {do: check-again, label: {en: Watch again, zh: 继续观察}}
        - {label: *replan, when: found("rancher.not-installed") || found("helm.tls-secret-missing"), goto: helm}
        - label: {en: Find every image that the registry lacks, zh: 找出镜像仓库中缺少的所有镜像}
          when: found("registry.image-missing") && has("rancher-registry") && value("rancher-registry") != "none"
          goto: images
        - *redo
        - {label: {en: Go on anyway, zh: 仍然继续}, when: '!blocked', goto: balancer}
        - summary
        - stop

  - id: balancer
    call: rancher-balancer
    stage: 6
    fresh: true
    next:
      - {when: failed, goto: stopped}
      - {when: dryrun, goto: shown}
  - id: outside
    call: endpoint
    stage: 7
    fresh: true
    with: {server: '{rancher-url}', token: '', ca-checksum: '', agent: '', tls-mode: ''}
    next:
      - {when: has("accept-disconnect"), goto: reconnect}
      - {when: failed, goto: unreachable}
      - {goto: login}
  - probe: rancher.reconnect
    retry:
      id: unreachable
      when: failed
      question: {en: 'Rancher runs, but no node could register yet.', zh: Rancher 已在运行，但节点目前还无法注册。}
      menu:
        - {label: {en: Show the balancer's set-up again, zh: 重新查看负载均衡器的配置}, goto: balancer}
        - *redo
        - save-answers
        - stop
    next: moved
  - id: login
    fresh: true
    hand-over:
      en: 'Every check that a node makes before it registers has passed. Open {rancher-url} and log in as admin. From Rancher 2.6, this prints the first password:'
      zh: 节点注册前要经过的各项检查，从本机看都已通过。请打开 {rancher-url}，以 admin 身份登录。Rancher 2.6 起，可用此命令查看初始密码：
      run: |
        {kubectl} -n cattle-system get secret bootstrap-secret -o go-template='{{.data.bootstrapPassword|base64decode}}{{"\n"}}'
  - id: last
    question:
      en: The install is done. With saved answers, you can repeat it without the questions.
      zh: 安装已完成。保存回答后，下次安装就不必再逐项填写。
    menu: [finish, save-answers]

  - id: done
    end:
      say:
        en: Rancher is ready at {rancher-url}. Next, create a Custom cluster there under Cluster Management, or import one. Copy the command that Rancher shows, and give it to "sudo heeler run register" on the new node.
        zh: Rancher 已就绪：{rancher-url}。接下来请在“集群管理”中创建“自定义”集群或导入已有集群，复制 Rancher 给出的命令，再到新节点上执行“sudo heeler run register”并粘贴该命令。
  - id: moved
    end: {say: {en: 'Rancher answers at {rancher-url}.', zh: 'Rancher 已可通过 {rancher-url} 访问。'}}
  - id: shown
    end: {say: {en: These were the plans. Nothing was changed., zh: 以上是全部计划，未做任何更改。}}
  - {id: checked, end: {}}
  - id: stopped
    end:
      say:
        en: 'Stopped before the end. Run it again to go on: what is done is left out.'
        zh: 流程尚未完成。再次运行即可继续，已完成的步骤会被跳过。
