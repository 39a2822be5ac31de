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
  - id: locate
    probe: ocp.locate
    next: [{goto: plan}]
  - id: plan
    ask:
      key: plan
      input: line
      question: &where {en: 'Path of the plan file ("heeler run openshift" writes one):', zh: 规划文件的路径（可用 heeler run openshift 生成）：}
    next: [{goto: read}]
  - id: read
    probe: ocp.stage
    next:
      - {when: blocked, goto: trouble}
      - {goto: opened}
  - id: trouble
    menu:
      choices:
        - {label: {en: Read it again, zh: 重新读取}, do: check-again}
        - {label: {en: Use another file, zh: 使用其他文件}, goto: other}
        - {label: {en: Stop here, zh: 到此为止}, goto: could-not, unattended: true}
  - id: other
    ask: {key: plan, input: line, always: true, question: *where}
    next: [{goto: read}]
  - id: opened
    end: {}
  - id: could-not
    end:
      blocked: true
      say: {en: heeler cannot go on without the plan. Nothing was changed., zh: 没有规划文件，heeler 无法继续。未做任何更改。}
