id: explain
order: 15
title: {en: Explain an error, zh: 分析报错}
goal: {en: 'Explain an error, log, command or configuration that I paste', zh: 分析我粘贴的报错、日志、命令或配置}
help:
  en: |
    Paste as much as you have: log lines, the command that failed, config.yaml, kubectl output, all together. Or type the path of a file, a folder or a .tar.gz.
    Nothing leaves this machine, and what you paste is not saved, only the quoted lines, with the secrets that heeler recognises masked.
  zh: |
    手头有什么就粘贴什么：日志、失败的命令、config.yaml、kubectl 的输出，可以混在一起。也可以输入文件、目录或 .tar.gz 的路径。
    内容不会离开本机，粘贴的原文也不会保存，只保存被引用的行，其中识别出的敏感信息已遮盖。
answers:
  - key: text
    optional: true
    about: {en: 'The text to explain, or the path of a file or folder', zh: 要分析的文本，或文件、目录的路径}
steps:
  - id: paste
    ask: text
    stage: 1
    input: paste
    question: {en: 'Paste the text, or type a path. Then press ctrl+d.', zh: 请粘贴文本或输入路径，然后按 ctrl+d。}
  - {probe: explain.read, stage: 2}
  - id: decide
    menu:
      - {lead: namespace, label: {en: Look at the stuck namespace on the cluster, zh: 到集群上查看卡住的命名空间}}
      - leads
      - summary
      - {label: {en: Explain something else, zh: 分析其他内容}, goto: paste}
      - finish

  - {id: done, end: {}}
