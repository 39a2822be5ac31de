id: images
order: 45
title: {en: 'Does my registry hold every image?', zh: 镜像仓库里的镜像齐全吗？}
goal: {en: Check that my private registry holds every image, zh: 检查私有镜像仓库里的镜像是否齐全}
help:
  en: |
    Without internet access, nodes pull their images (the packaged programs) from a registry of your own, such as Harbor. One missing image stalls an install, usually without a word.
    heeler asks the registry for each image of a list, under the name that a node would use and for its CPU. It downloads no layers and changes nothing there.
    It contacts only the hosts that you name, and never docker.io in their place. The password is not saved.
  zh: |
    无法上网时，节点要从你自己的镜像仓库（如 Harbor）拉取镜像（打包好的程序）。只要缺一个镜像，安装就会卡住，而且往往没有任何提示。
    heeler 会按节点实际使用的名称和 CPU 架构，向仓库逐个查询清单中的镜像。它不下载镜像层，也不改动仓库。
    它只访问你指定的主机，绝不会转而访问 docker.io。密码不会被保存。
offer: {order: 50, en: Check that my registry holds every image, zh: 检查镜像仓库里的镜像是否齐全}
answers:
  - key: registry
    check: registry
    default: '{named-registry}'
    about: {en: 'The registry: host[:port][/project], with http:// before it for plain HTTP', zh: '镜像仓库：主机[:端口][/项目]，明文 HTTP 请在前面加 http://'}
  - key: list
    check: text-file
    about: {en: 'The list of images: rancher-images.txt, rke2-images*.txt or mapping.txt', zh: 镜像清单：rancher-images.txt、rke2-images*.txt 或 mapping.txt}
  - key: ca
    optional: true
    about: {en: 'The certificate of the CA that signed the registry''s, as a PEM file', zh: 签发仓库证书的 CA 证书（PEM 文件）}
  - key: username
    optional: true
    about: {en: 'Who to log in as. Without it, the login in registries.yaml or Docker''s config', zh: 登录用户名。不填则使用 registries.yaml 或 Docker 配置中的凭据}
  - key: password
    optional: true
    about: {en: That user's password, zh: 该用户的密码}
  - key: auth-file
    optional: true
    about: {en: A pull secret or Docker config.json to take the login from, zh: 用于读取登录凭据的 pull secret 或 Docker config.json}
  - key: architecture
    optional: true
    format: image-architectures
    about: {en: 'The nodes'' CPU: amd64, arm64, several or any. Without it, this machine''s', zh: 节点的 CPU 架构：amd64、arm64、多个或 any。不填则与本机相同}
  - key: registries
    optional: true
    about: {en: 'A registries.yaml whose mirrors, rewrites and logins apply. Without it, this machine''s', zh: 要应用其 mirror、rewrite 和凭据的 registries.yaml。不填则使用本机的}
  - key: node-version
    optional: true
    format: image-release
    about: {en: 'The exact version of a cluster that Rancher is to set up, to look for its installer too', zh: 将由 Rancher 创建的集群的完整版本，用于同时查找其安装镜像}
  - key: agent-version
    optional: true
    format: image-agent-version
    about: {en: 'Rancher''s version, to look for its agent too', zh: Rancher 的版本，用于同时查找其 agent 镜像}
  - key: layers
    optional: true
    format: image-layers
    about: {en: 'yes also asks for every layer, which finds damaged storage', zh: 填 yes 则同时查询每个镜像层，可发现存储损坏}
  - key: also-contact
    optional: true
    about: {en: 'Other hosts that heeler may contact, such as the registry''s token service', zh: 允许 heeler 访问的其他主机，例如仓库的令牌服务}
  - key: missing-list
    optional: true
    about: {en: The file to write the missing images to, zh: 用于写入缺失镜像的文件}
steps:
  - probe: images.look
    stage: 1
    next:
      - {when: has("registries-unusable"), goto: unusable}
      - {when: '!has("registry-found")', goto: registry}
  - id: pick-registry
    ask: registry
    question: {en: 'Which registry?', zh: 要检查哪个镜像仓库？}
    other: {en: Another one, zh: 其他仓库}
    next: &to-list
      - {when: '!has("list") && (has("node-version") || has("agent-version"))', goto: check}
      - {when: has("list-found"), goto: pick-list}
      - {when: '!has("list") && !unattended', goto: no-list}
      - {goto: list}
  - ask: registry
    question: &registry
      en: 'The registry''s address, such as harbor.example.com or 192.0.2.10:5000. Add /project only if that stands before the listed names:'
      zh: 镜像仓库的地址，如 harbor.example.com 或 192.0.2.10:5000。只有清单中的名称前面还有一级项目时，才需要加上“/项目”：
    next: *to-list
  - id: pick-list
    ask: list
    stage: 2
    question: {en: 'Which list of images?', zh: 使用哪份镜像清单？}
    other: {en: Another file, zh: 其他文件}
    next:
      - {when: has("username") && !has("password") && !unattended, goto: password}
      - {goto: check}
  - id: no-list
    question:
      en: heeler needs a list of the images, such as rancher-images.txt from your version's page at github.com/rancher/rancher/releases. This folder has none.
      zh: heeler 需要一份镜像清单，例如 github.com/rancher/rancher/releases 上对应版本的 rancher-images.txt。当前目录中没有清单。
    menu:
      - {label: {en: I have one elsewhere, zh: 清单在别的位置}, goto: list, unattended: true}
      - {label: {en: 'I have none: test only the address, the certificate and the login', zh: 没有清单，只测试地址、证书和登录}, goto: check}
  - ask: list
    question: &list {en: 'The file that lists the images, such as rancher-images.txt:', zh: 镜像清单文件的路径，如 rancher-images.txt：}
    next: [{when: has("username") && !has("password") && !unattended, goto: password}]

  - probe: images.check
    stage: 3
    retry:
      id: unusable
      when: blocked
      stage: 2
      menu:
        - {label: {en: Enter the address again, zh: 重新输入地址}, when: found("endpoint.answer-invalid"), goto: another-registry}
        - {label: {en: Choose another list, zh: 换一份清单}, when: '!found("endpoint.answer-invalid") && !has("registries-unusable")', goto: another-list}
        - check-again
        - {do: stop, goto: could-not}
    next:
      - {when: value("images-state") == "whole" && !found("registry.other-host"), goto: whole}
      - {when: value("images-state") == "unknown" && !failed && !has("list"), goto: told}
      - {goto: lacking}
  - id: whole
    stage: 4
    menu:
      - {do: finish, goto: complete}
      - {label: {en: Show what the nodes must be told, zh: 查看节点需要的设置}, when: has("reached-registry"), goto: settings}
      - &change {label: {en: 'Change the address, the login, the list or the CPU', zh: 更改地址、凭据、清单或 CPU 架构}, goto: change}
      - {do: save-answers, label: {en: Save my answers as a file, zh: 把我的回答保存为文件}}
      - summary
  - id: lacking
    menu:
      - label: {en: Give the CA's certificate, zh: 提供 CA 证书}
        when: found("registry.untrusted-ca") || found("registry.ca-unusable") || found("heeler.file-unreadable")
        ask: ca
        stage: 3
        question:
          en: 'The file with the certificate of the CA (the authority that signed the registry''s). Whoever runs the registry has it, often as ca.crt:'
          zh: CA（签发仓库证书的机构）的证书文件路径。可向仓库管理员索取，文件名通常是 ca.crt：
        next: check
      - label: {en: 'Give the password of {username}', zh: '输入 {username} 的密码'}
        when: found("registry.unauthorized") && has("username") && !has("password")
        goto: password
      - {label: {en: Log in, zh: 登录}, when: found("registry.unauthorized"), goto: username}
      - label: {en: 'Let heeler contact {other-host}', zh: '允许 heeler 访问 {other-host}'}
        when: found("registry.other-host")
        ask: also-contact
        stage: 3
        input: pick-one
        question: {en: 'heeler may send your login to these hosts too:', zh: heeler 也可以把你的凭据发送给这些主机：}
        next: check
      - label: {en: Use the address that heeler suggests, zh: 使用 heeler 建议的地址}
        when: found("images.other-project") || found("registry.plain-http") && value("images-state") == "unreached"
        ask: registry
        id: suggested
        next: check
      - label: &write {en: Write the missing images to a file, zh: 把缺失的镜像写入文件}
        when: value("images-state") == "lacking" && !has("missing-list")
        goto: missing-list
      - {label: *write, when: value("images-state") == "lacking" && has("missing-list"), goto: write, unattended: true}
      - check-again
      - *change
      - summary
      - finish
  - id: change
    question: {en: 'What should change?', zh: 要更改哪一项？}
    menu:
      - {label: {en: The registry's address, zh: 镜像仓库的地址}, goto: another-registry}
      - {label: {en: The list, zh: 镜像清单}, goto: another-list}
      - {label: {en: The nodes' CPU architecture, zh: 节点的 CPU 架构}, goto: architecture}
      - {label: {en: The login, zh: 登录凭据}, goto: username}
      - label: {en: The version of a cluster that Rancher will set up, zh: 将由 Rancher 创建的集群的版本}
        ask: node-version
        stage: 3
        question:
          en: 'The cluster''s Kubernetes version in Rancher, such as v1.25.7+rke2r1 (empty for none):'
          zh: 该集群在 Rancher 中的 Kubernetes 版本，如 v1.25.7+rke2r1（没有则留空）：
        next: check
      - {label: {en: Nothing, zh: 不更改}, goto: check, unattended: true}

  - id: another-registry
    ask: registry
    stage: 1
    always: true
    question: *registry
    next: check
  - id: another-list
    ask: list
    stage: 2
    always: true
    question: *list
    next: check
  - ask: username
    stage: 3
    always: true
    question: {en: 'User name at the registry:', zh: 镜像仓库的用户名：}
  - ask: password
    always: true
    question: {en: 'Password (not shown, not saved):', zh: 密码（不显示，也不保存）：}
    next: check
  - ask: architecture
    always: true
    question: {en: 'What does "uname -m" print on the nodes?', zh: 在节点上执行“uname -m”显示什么？}
    options:
      - {value: amd64, label: {en: 'x86_64 (Intel, AMD)', zh: x86_64（Intel、AMD、海光）}}
      - {value: arm64, label: {en: aarch64 (Arm), zh: aarch64（Arm、鲲鹏、飞腾）}}
      - {value: 'amd64,arm64', label: {en: Some of each, zh: 两种都有}}
    other: {en: Something else, zh: 其他}
    next: check

  - ask: missing-list
    stage: 4
    always: true
    question: {en: 'Which file should take them?', zh: 写入哪个文件？}
    options: [{value: missing-images.txt, label: {en: missing-images.txt in this folder, zh: 当前目录下的 missing-images.txt}}]
    other: {en: Another file, zh: 其他文件}
    next: [{when: '!has("missing-list")', goto: lacking}]
  - id: write
    fix: images.write-missing
    next:
      - {when: succeeded && value("load-with") == "oc" && has("auth-file"), goto: mirror-with-login}
      - {when: succeeded && value("load-with") == "oc", goto: mirror}
      - {when: succeeded && value("load-with") == "script", goto: load}
      - {when: succeeded, goto: copy}
      - {when: unattended, goto: done}
  - id: not-written
    menu:
      - {label: {en: Write them to another file, zh: 写入其他文件}, goto: missing-list}
      - check-again
      - finish
  - id: load
    hand-over:
      en: Take {missing-list}, named missing-images.txt, to a machine with Docker and internet access, and run the first line. Carry it and missing-images.tar.gz to one that is logged in to the registry, and run the second. Both scripts are on Rancher's release page.
      zh: 请把 {missing-list}（文件名须为 missing-images.txt）带到装有 Docker 且能上网的机器上，执行第一行；再把它和 missing-images.tar.gz 带到已登录该仓库的机器上，执行第二行。这两个脚本可从 Rancher 的发布页下载。
      run: |
        bash rancher-save-images.sh --image-list missing-images.txt --images missing-images.tar.gz
        bash rancher-load-images.sh --image-list missing-images.txt --images missing-images.tar.gz --registry {load-into}
    next: &verify
      - {when: unattended, goto: done}
      - {goto: check}
  - id: mirror
    hand-over: &mirror
      en: This copies only what is missing. If it stops, run it again; it skips what is there.
      zh: 此命令只复制缺失的镜像。如果中断，重新执行即可，已有的内容会被跳过。
      run: oc image mirror --filter-by-os='.*' --continue-on-error -f {missing-list}
    next: *verify
  - id: mirror-with-login
    hand-over:
      <<: *mirror
      run: oc image mirror -a {auth-file} --filter-by-os='.*' --continue-on-error -f {missing-list}
    next: *verify
  - id: copy
    explain:
      en: '{missing-list} has the images'' public names. Push each under the name shown above, which Rancher''s loading script would not give it. heeler then checks again.'
      zh: '{missing-list} 中是这些镜像的公开名称。请按上面显示的名称逐个推送（Rancher 的导入脚本无法生成这样的名称），之后 heeler 会重新检查。'
    next: *verify

  - probe: images.settings
  - id: told
    menu: [finish, *change]

  - id: complete
    end: {say: {en: The registry holds every image that was looked for., zh: 所查找的镜像在仓库中都已齐全。}}
  - {id: done, end: {}}
  - id: could-not
    end: {blocked: true, say: {en: Nothing was checked., zh: 未做任何检查。}}
