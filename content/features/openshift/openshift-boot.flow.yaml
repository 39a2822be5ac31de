id: openshift-boot
unlisted: true
order: 85
title: {en: 'OpenShift 5/8: Ignition and boot media', zh: OpenShift 5/8：Ignition 与启动介质}
goal:
  en: Make and check OpenShift's Ignition files, and each machine's ISO or PXE entry
  zh: 生成并检查 OpenShift 的 Ignition 文件，以及每台机器的 ISO 或 PXE 启动项
help:
  en: |
    An Ignition file tells CoreOS, on its first boot, what to become: bootstrap, a master or a worker. The three files hold certificates that last 24 hours, and work only with each other.
    A machine's ISO or PXE entry holds its address, its disk and the URL of its Ignition file. So new Ignition files need no new ISOs.
    heeler checks all this before a machine boots, since a mistake found later costs a reinstall.
  zh: |
    Ignition 文件告诉 CoreOS 首次启动后成为什么角色：bootstrap、master 或 worker。三个文件中的证书只有 24 小时有效期，而且必须是同一次生成的。
    每台机器的 ISO 或 PXE 启动项里写有它的地址、磁盘和 Ignition 文件的 URL，所以重新生成 Ignition 文件后不必重做 ISO。
    heeler 会在机器启动之前检查这一切，因为事后才发现错误就只能重装。
answers:
  - key: boot
    default: all
    format: ocp-machines
    about: {en: 'all, or workers to add workers to a running cluster', zh: all；为运行中的集群添加 worker 时填 workers}
  - key: media
    default: iso
    format: ocp-media
    about: {en: 'How the machines boot: iso, pxe, or typed for arguments typed at the boot menu', zh: 机器的启动方式：iso、pxe，或 typed（在启动菜单中手动输入参数）}
  - key: iso
    default: '{found-iso}'
    about: {en: The CoreOS ISO as it was downloaded, zh: 下载得到的原始 CoreOS ISO}
steps:
  - {id: plan, call: openshift-stage, stage: 1}
  - probe: ignition.examine
    next:
      - {when: failed || found("ocp.ignition-ageing"), goto: unfit}
      - {when: has("installer-found") && !has("ocp-config-phase"), goto: check-sources}
      - {when: has("installer-found"), goto: make}
      - {when: has("ignition-to-make"), goto: no-installer}
      - {goto: publish}
  - id: check-sources
    call: openshift-config
    with: {plan: '{plan}'}
    next:
      - {when: '!failed && (dryrun || value("ocp-config-phase") == "manifests")', goto: make}
      - {goto: not-ready}
  - fix: ignition.make
    next:
      - {when: succeeded, goto: examine}
      - {when: dryrun, goto: shown}
      - {goto: unfit}
  - id: no-installer
    hand-over:
      en: Fetch the installer of this version and run it. It deletes install-config.yaml and the manifests, so keep a copy.
      zh: 请获取该版本的安装程序并运行。它会删除 install-config.yaml 和 manifests，请先留一份副本。
      run: openshift-install create ignition-configs --dir {install-folder}
    next:
      - {when: dryrun, goto: shown}
      - {when: unattended, goto: could-not}
      - {goto: examine}
  - id: unfit
    menu:
      - {label: {en: Go on with these files, zh: 继续使用这些文件}, when: '!failed && !has("ignition-to-make")', goto: publish, unattended: true}
      - {label: {en: Write install-config.yaml first, zh: 先生成 install-config.yaml}, when: found("ocp.ignition-no-source"), goto: config}
      - label: {en: Set the folder aside and make new files, zh: 把该目录移到一旁，重新生成}
        when: found("ocp.stale-install-dir") || found("ocp.ignition-ageing") || found("ocp.ignition-mixed-up")
        goto: set-aside
      - check-again
      - label: {en: 'The cluster is running, and I am adding workers', zh: 集群已在运行，我要添加 worker}
        when: found("ocp.stale-install-dir") || found("ocp.ignition-ageing")
        goto: which
      - summary
      - &stop {do: stop, goto: not-ready}
  - fix: ocp.set-aside
    next: [{when: '!succeeded', goto: unfit}]
  - {id: config, call: openshift-config, fresh: true, with: {plan: '{plan}'}, next: examine}
  - id: which
    ask: boot
    always: true
    question: {en: 'Which machines will you boot? worker.ign does not expire.', zh: 要启动哪些机器？worker.ign 不会过期。}
    options:
      - {value: workers, label: {en: Only workers, zh: 只启动 worker}}
      - {value: all, label: {en: 'All of them, for a new cluster', zh: 全部机器，安装新集群}}
    next: examine

  - fix: ignition.publish
    stage: 2
    next: [{when: dryrun && !failed, goto: suggest}]
  - probe: ignition.served
    retry:
      id: not-served
      when: failed
      menu:
        - {label: {en: 'Check again, and copy what is missing', zh: 重新检查，并复制缺少的文件}, goto: publish}
        - summary
        - *stop

  - {probe: media.suggest, stage: 3, fresh: true}
  - ask: media
    question: {en: 'How will the machines boot?', zh: 这些机器用什么方式启动？}
    options:
      - {value: iso, label: {en: From an ISO made for each machine, zh: 为每台机器制作一个 ISO}}
      - {value: pxe, label: {en: Over the network (PXE), zh: 通过网络启动（PXE）}}
      - {value: typed, label: {en: 'From the plain ISO, typing the arguments by hand', zh: 使用原始 ISO，手动输入内核参数}}
  - ask: iso
    when: value("media") == "iso"
    question:
      en: 'Path of the CoreOS ISO for {openshift-version}, from mirror.openshift.com/pub/openshift-v4/dependencies/rhcos:'
      zh: '{openshift-version} 的 CoreOS ISO 的路径（可从 mirror.openshift.com/pub/openshift-v4/dependencies/rhcos 下载）：'
  - id: downloads
    probe: media.examine
    retry:
      id: lacking
      when: failed
      menu:
        - {do: check-again, goto: downloads}
        - {label: {en: Use another ISO, zh: 使用其他 ISO}, when: value("media") == "iso", goto: other-iso}
        - &another {label: {en: Boot them another way, zh: 改用其他启动方式}, goto: other-media}
        - summary
        - *stop
    next: [{when: has("iso-tool-missing") && !dryrun, goto: no-tool}]
  - fix: media.write
    next:
      - {when: dryrun, goto: shown}
      - {when: '!failed', goto: verify}
  - {id: what-is-there, probe: media.verify, stage: 4, next: wrong}
  - id: no-tool
    stage: 3
    question:
      en: Making ISOs takes the program xorriso, which is not installed (dnf install xorriso).
      zh: 制作 ISO 需要 xorriso，但本机没有安装（dnf install xorriso）。
    menu:
      - {label: {en: I have installed it, zh: 我已安装好}, goto: downloads}
      - {do: by-hand, unattended: true}
      - *another
  - id: by-hand
    hand-over:
      plan-of: media.write
      en: Run these where xorriso is installed, and put the ISOs at the paths that they name.
      zh: 请在装有 xorriso 的机器上执行这些命令，并把生成的 ISO 放到命令中所写的路径。
    next: verify
  - id: other-media
    ask: media
    next: [{when: value("media") != "iso", goto: downloads}]
  - {id: other-iso, ask: iso, next: downloads}

  - probe: media.verify
    stage: 4
    fresh: true
    next:
      - {when: found("ocp.stale-install-dir"), goto: examine}
      - {when: failed, goto: wrong}
      - {when: value("media") == "typed", goto: arguments}
      - {goto: eject}
  - id: wrong
    menu:
      - {label: {en: 'Check again, and write what is missing', zh: 重新检查，并生成缺少的内容}, goto: downloads}
      - *another
      - summary
      - *stop
  - id: arguments
    explain:
      en: At the ISO's boot menu press Tab (BIOS) or e (UEFI), and add the machine's arguments, on one line. That wipes the disk without asking. Eject the ISO when the machine restarts.
      zh: 在 ISO 的启动菜单中按 Tab（BIOS）或 e（UEFI），把对应机器的参数追加到同一行。这会直接清空磁盘，不会询问。机器重启时请弹出 ISO。
    next: ready
  - id: eject
    explain:
      en: |
        Open each machine's console, and boot it from its ISO or the network. Within 60 seconds, type install (BIOS) or choose "Install CoreOS" (UEFI). That wipes its disk.
        Left alone, the menu boots from the disk, so the ISO and network boot can stay. Keep the disk in the boot order.
      zh: |
        请打开每台机器的控制台，从它的 ISO 或网络启动，并在 60 秒内输入 install（BIOS）或选择“Install CoreOS”（UEFI）。这会清空它的磁盘。
        不做选择时，菜单会从磁盘启动，所以不必弹出 ISO 或关闭网络启动。请把磁盘保留在启动顺序中。

  - id: ready
    end:
      say: {en: The machines can boot now. Start each one's install at its boot menu., zh: 现在可以启动机器了。请在每台机器的启动菜单中开始安装。}
  - {id: shown, end: {}}
  - id: not-ready
    end: {say: {en: Do not boot the machines yet., zh: 请先不要启动这些机器。}}
  - id: could-not
    end: {blocked: true, say: {en: There are no Ignition files yet., zh: 还没有 Ignition 文件。}}
