id: openshift-config
order: 84
unlisted: true
title: {en: 'OpenShift 4/8: install-config.yaml', zh: OpenShift 4/8：install-config.yaml}
goal: {en: 'Write or check install-config.yaml, and make the manifests', zh: 生成或检查 install-config.yaml，并生成清单}
help:
  en: |
    install-config.yaml tells openshift-install what to build. The installer checks its form, but never sees your machines, so heeler compares it with the plan. A file of your own in the installer's folder is checked instead of written.
    The installer turns the file into manifests (the cluster's first objects) and deletes it, so heeler keeps a copy beside the plan. It holds your pull secret: do not post it.
    The installer also keeps a hidden file that "rm dir/*" misses, and would reuse the old certificates in it. To start again, heeler renames the whole folder.
  zh: |
    install-config.yaml 告诉 openshift-install 要装出什么样的集群。安装程序只检查格式，看不到你的机器，所以 heeler 会拿它与规划核对。如果安装目录中已有你自己写的文件，则只检查、不生成。
    安装程序会把该文件转换成清单（集群最初的一批对象）并删除它，所以 heeler 会在规划文件旁留一份副本。其中含有 pull secret，请勿公开。
    安装程序还会留下一个“rm dir/*”删不掉的隐藏文件，并沿用其中的旧证书。需要重来时，heeler 会把整个目录改名。
answers:
  - key: plan
    default: '{ocp-usual-plan}'
    about: {en: 'The plan file. Without it, plan.yaml here or in ~/openshift', zh: 规划文件。未指定时使用当前目录或 ~/openshift 下的 plan.yaml}
  - key: install-config
    optional: true
    about: {en: 'A file of your own to check and install from', zh: '你自己写的配置文件，检查后用它安装'}
steps:
  - {probe: ocp.locate, stage: 1}
  - ask: plan
    question: {en: 'Which plan file?', zh: 使用哪个规划文件？}
  - id: examine
    probe: ocp.config
    fresh: true
    retry:
      id: unreadable
      when: blocked
      menu: [check-again, {do: stop, goto: could-not}]
    next:
      - {when: value("ocp-config-phase") == "unwritten", goto: write}
      - {when: value("ocp-config-phase") == "stale", goto: stale}
      - {when: value("ocp-config-phase") == "written" && has("ocp-config-clean"), goto: manifests}
      - {when: value("ocp-config-phase") == "written", goto: faulty}
      - {when: value("ocp-config-phase") == "manifests" && found("ocp.masters-schedulable") && !has("ocp-consumed-wrong"), goto: schedulable}
      - {when: value("ocp-config-phase") == "manifests" && has("ocp-config-clean"), goto: done}
      - {goto: consumed}
  - id: write
    fix: ocp.write-config
    stage: 2
    next: &after
      - {when: succeeded, goto: examine}
      - {when: dryrun, goto: stopped}
      - {goto: unfinished}
  - id: stale
    stage: 1
    menu:
      - {label: &aside {en: Set the folder aside and start clean, zh: 把目录改名留存，重新开始}, goto: set-aside, unattended: true}
      - check-again
      - stop
  - {fix: ocp.set-aside, next: *after}
  - id: faulty
    stage: 2
    question: {en: 'The file is {ocp-config-source}.', zh: '所检查的文件是 {ocp-config-source}。'}
    menu:
      - {label: {en: Write it from the plan instead, zh: 改为根据规划生成}, when: '!has("ocp-config-as-planned")', goto: write}
      - {do: check-again, label: {en: I have edited it or the plan; check again, zh: 我已修改它或规划文件，重新检查}}
      - {label: {en: Use it as it is, zh: 就用这个文件}, when: '!failed', goto: manifests, unattended: true}
      - summary
      - stop
  - {id: manifests, fix: ocp.make-manifests, stage: 3, next: *after}
  - {id: schedulable, fix: ocp.set-schedulable, stage: 4, next: *after}
  - id: consumed
    menu:
      - {label: {en: Keep these files, zh: 保留这些文件}, when: '!failed', goto: done, unattended: true}
      - {label: *aside, goto: set-aside}
      - check-again
      - summary
      - stop
  - id: unfinished
    menu: [check-again, summary, stop]

  - id: done
    end: {say: {en: The installer's folder is ready for the next stage., zh: 安装目录已就绪，可以进入下一阶段。}}
  - id: stopped
    end: {say: {en: This stage is not finished. Running it again goes on from here., zh: 此阶段尚未完成。再次运行会从这里继续。}}
  - id: could-not
    stage: 1
    end:
      blocked: true
      say:
        en: Nothing was checked. If there is no plan yet, "heeler run openshift-plan" makes one.
        zh: 未做任何检查。如果还没有规划文件，可用“heeler run openshift-plan”生成。
