id: openshift-mirror
unlisted: true
order: 83
title: {en: 'OpenShift 3/8: Mirror', zh: OpenShift 3/8：同步镜像}
goal: {en: Fill a mirror registry and prove that it holds a whole OpenShift release, zh: 同步镜像，并确认镜像仓库中的 OpenShift 发行版本完整}
help:
  en: |
    Without internet access, the nodes pull OpenShift from a mirror: a registry of your own. A release is one image that names over a hundred others by digest, and one that is missing stalls the install an hour in.
    heeler tries the mirror's certificate and the pull secret, reads that list from the mirror, and asks for every layer of every image. It gives you the commands that copy; it never contacts quay.io itself.
  zh: |
    无法上网时，节点要从你自己的镜像仓库（mirror）拉取 OpenShift。一个发行版本由一个发行镜像和它按 digest 引用的一百多个组件镜像组成，只要缺一个，安装就会在进行一小时后卡住。
    heeler 会验证镜像仓库的证书和 pull secret，从仓库中读取组件列表，再逐个查询每个镜像的每一层。复制命令由你来执行，heeler 自己绝不访问 quay.io。
answers:
  - key: plan
    optional: true
    about: {en: 'The plan file. It gives the mirror, the version, the pull secret and the CA', zh: 规划文件，其中包含镜像仓库、版本、pull secret 和 CA}
  - key: registry
    check: registry
    about: {en: 'Without a plan: the mirror as host[:port][/repository]. The repository is ocp4/openshift4 unless given', zh: '没有规划文件时：镜像仓库，写作 主机[:端口][/仓库名]。仓库名默认为 ocp4/openshift4'}
  - key: release
    format: mirror-release
    about: {en: 'The exact version, such as 4.16.20, unless the plan has it', zh: 完整的版本号，如 4.16.20（规划文件中已有则不必填写）}
  - key: release-architecture
    optional: true
    format: mirror-architecture
    about: {en: 'Without a plan: the nodes'' CPU, x86_64 unless given', zh: 没有规划文件时：节点的 CPU 架构，默认为 x86_64}
  - key: release-digest
    optional: true
    format: mirror-digest
    about: {en: 'The release image''s digest. Without it, the one that openshift-install prints, or else its tag is used', zh: 发行镜像的 digest。不填则取 openshift-install 显示的值，取不到时按标签查找}
  - key: pull-secret
    optional: true
    about: {en: 'Without a plan: the pull secret''s file', zh: 没有规划文件时：pull secret 文件}
  - key: ca
    optional: true
    about: {en: 'The certificate of the CA that signed the mirror''s, as a PEM file', zh: 签发镜像仓库证书的 CA 证书（PEM 文件）}
  - key: username
    optional: true
    about: {en: 'A user of the mirror, to add to the pull secret', zh: 要写入 pull secret 的镜像仓库用户名}
  - key: password
    optional: true
    about: {en: That user's password, zh: 该用户的密码}
  - key: also-contact
    optional: true
    about: {en: 'Other hosts that heeler may contact, such as the mirror''s storage', zh: 允许 heeler 访问的其他主机，例如镜像仓库的存储}
  - key: mapping
    optional: true
    about: {en: 'An operator catalogue''s mapping.txt, to check too', zh: 要一并检查的 Operator 目录的 mapping.txt}
steps:
  - probe: ocp.mirror.settle
    stage: 1
    retry:
      id: unusable
      when: blocked
      menu:
        - &another {label: {en: Change the address or the version, zh: 更改地址或版本}, when: '!has("plan")', goto: another-registry}
        - {label: {en: Enter the version again, zh: 重新输入版本号}, when: has("plan") && found("endpoint.answer-invalid"), goto: another-release}
        - check-again
        - {label: {en: Name another plan, zh: 换一个规划文件}, when: has("plan"), goto: plan}
        - {do: stop, goto: could-not}
    next:
      - {when: '!has("plan") && has("registry")', goto: release}
      - {when: '!has("plan")', goto: plan}
      - {when: value("mirror-state") == "none", goto: done}
      - {when: value("mirror-state") == "needs-release", goto: release}
      - {goto: check}
  - ask: plan
    always: true
    question: {en: 'The plan file from the openshift guide (empty if you have none):', zh: openshift 向导生成的规划文件（没有则留空）：}
    next: [{when: has("plan"), goto: settle}]
  - ask: registry
    question:
      en: 'The mirror, with its repository (such as registry.example.com:5000/ocp4/openshift4):'
      zh: 镜像仓库的地址和仓库名（例如 registry.example.com:5000/ocp4/openshift4）：
  - ask: release
    question: {en: 'The exact OpenShift version (such as 4.16.20):', zh: OpenShift 的完整版本号（例如 4.16.20）：}
    next: [{when: has("plan"), goto: check}]
  - ask: pull-secret
    question:
      en: 'The pull secret: the file of registry logins from console.redhat.com (empty if you have none):'
      zh: pull secret 文件，即从 console.redhat.com 下载的仓库凭据（没有则留空）：

  - probe: ocp.mirror.check
    stage: 2
    next:
      - {when: blocked, goto: unusable}
      - {when: found("ocp.mirror-login-unsaved"), goto: add-login}
      - {when: value("mirror-state") == "whole" && !failed, goto: whole}
  - id: lacking
    stage: 3
    menu:
      - label: {en: Give the CA's certificate, zh: 提供 CA 证书}
        when: found("registry.untrusted-ca") || found("registry.ca-unusable")
        ask: ca
        stage: 2
        question: {en: 'The file with the certificate of the CA that signed the mirror''s:', zh: 签发镜像仓库证书的 CA 证书文件：}
        next: check
      - {label: {en: Log in to the mirror, zh: 登录镜像仓库}, when: found("registry.unauthorized"), goto: username}
      - {label: {en: Put the login into the pull secret, zh: 把凭据写入 pull secret}, when: found("ocp.mirror-login-unsaved"), goto: add-login}
      - &plan-ca {label: {en: Put the CA into the plan, zh: 把 CA 写入规划文件}, when: found("ocp.mirror-ca-unplanned"), goto: plan-ca}
      - label: {en: 'Let heeler contact {other-host}', zh: '允许 heeler 访问 {other-host}'}
        when: found("registry.other-host")
        ask: also-contact
        stage: 2
        input: pick-one
        question: {en: 'heeler may send your login to these hosts too:', zh: heeler 也可以把你的凭据发送给这些主机：}
        next: check
      - {label: {en: 'Copy the release: this machine has internet access', zh: 复制发行版本：本机能上网}, when: value("mirror-state") == "lacking", goto: direct}
      - {label: {en: 'Copy the release: I will carry it on a disk', zh: 复制发行版本：用磁盘带过来}, when: value("mirror-state") == "lacking", goto: download}
      - check-again
      - *another
      - summary
      - label: &operators {en: Check an operator catalogue's mapping.txt, zh: 检查 Operator 目录的 mapping.txt}
        when: has("mapping") && value("mirror-state") != "unreached"
        goto: operators
        unattended: true
      - {do: stop, goto: done}
  - id: whole
    question: {en: The mirror holds the whole release., zh: 镜像仓库中的发行版本是完整的。}
    menu:
      - *plan-ca
      - {label: *operators, when: has("mapping"), goto: operators, unattended: true}
      - {do: continue, goto: done}
      - {label: {en: Get the installer of exactly this release, zh: 提取与该发行版本完全对应的安装程序}, goto: extract}
      - {label: *operators, when: '!has("mapping")', goto: mapping}
      - summary
  - fix: ocp.mirror.add-login
    stage: 2
    next:
      - {when: applied && succeeded, goto: check}
      - {goto: lacking}
  - {fix: ocp.plan-ca, next: check}

  - {id: another-registry, ask: registry, stage: 1}
  - {id: another-release, ask: release, next: check}
  - ask: username
    stage: 2
    always: true
    question: {en: 'User name at the mirror:', zh: 镜像仓库的用户名：}
  - ask: password
    always: true
    question: {en: 'Password (not shown):', zh: 密码（不显示）：}
    next: check

  - id: direct
    stage: 3
    hand-over:
      fact: mirror-direct
      en: Run this here. It can take hours. If it breaks off, run it again and delete nothing; it skips what has arrived.
      zh: 请在本机执行，可能需要几个小时。如果中断，不要删除任何内容，重新执行即可，已完成的部分会被跳过。
    next: check
  - id: download
    hand-over:
      fact: mirror-download
      en: Run this on a machine with internet access, with the pull secret beside it. If it breaks off, keep the folder and run it again.
      zh: 请把 pull secret 带到能上网的机器上执行此命令。如果中断，保留该目录并重新执行即可。
  - id: upload
    hand-over:
      fact: mirror-upload
      en: Carry the folder release-mirror here, and run this beside it. It too can be run again.
      zh: 请把 release-mirror 目录带回本机，并在它所在的目录执行此命令。它同样可以重复执行。
    next: check
  - id: extract
    hand-over:
      fact: mirror-extract
      en: This takes openshift-install out of the mirror, and needs no internet access. If oc tries quay.io first, wait until it gives that up.
      zh: 此命令从镜像仓库中提取 openshift-install，不需要联网。如果 oc 先尝试访问 quay.io，等它放弃即可。
    next: check

  - ask: mapping
    stage: 4
    always: true
    question: {en: 'The mapping.txt that "oc adm catalog mirror" wrote:', zh: “oc adm catalog mirror”生成的 mapping.txt：}
    next: [{when: '!has("mapping")', goto: whole}]
  - id: operators
    call: images
    with: {registry: '{mirror-registry}', list: '{mapping}', ca: '{mirror-ca-file}', auth-file: '{mirror-secret}', architecture: any, layers: 'yes'}

  - {id: done, end: {}}
  - id: could-not
    end: {blocked: true, say: {en: Nothing was checked., zh: 未做任何检查。}}
