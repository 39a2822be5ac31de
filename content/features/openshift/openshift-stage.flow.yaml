id: openshift-stage
title: {en: Open the plan, zh: 打开规划文件}
help:
  en: The plan is the file that "heeler run openshift" writes. It names the cluster, its machines and its folders.
  zh: 规划文件由 heeler run openshift 生成，其中记录了集群、各台机器和相关目录。
answers:
  - key: plan
    default: '{ocp-usual-plan}'
    about: {en: The plan file that the openshift flow wrote, zh: openshift 流程生成的规划文件}
steps:
  - probe: ocp.locate
  - ask: plan
    question: {en: 'Path of the plan file ("heeler run openshift" writes one):', zh: 规划文件的路径（可用 heeler run openshift 生成）：}
  - id: read
    probe: ocp.stage
    retry:
      id: trouble
      when: blocked
      menu:
        - {do: check-again, label: {en: Read it again, zh: 重新读取}}
        - {label: {en: Use another file, zh: 使用其他文件}, ask: plan, id: other}
        - {do: stop, goto: could-not}

  - {id: opened, end: {}}
  - id: could-not
    end: {blocked: true, say: {en: heeler cannot go on without the plan. Nothing was changed., zh: 没有规划文件，heeler 无法继续。未做任何更改。}}
