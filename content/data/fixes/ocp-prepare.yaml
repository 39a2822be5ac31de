ocp.write-plan:
  doing: {en: Drawing up the plan file, zh: 正在生成规划文件}
ocp.write-helper:
  doing: {en: Drawing up the helper's files, zh: 正在生成辅助主机的配置文件}
ocp.start-helper:
  doing: {en: Seeing which services need a change, zh: 正在查看哪些服务需要更改}
ocp.write-config:
  doing: {en: Drawing up install-config.yaml, zh: 正在生成 install-config.yaml}
ocp.set-aside:
  doing: {en: Looking at the installer's folder, zh: 正在查看安装目录}
ocp.make-manifests:
  doing: {en: Looking for openshift-install, zh: 正在查找 openshift-install}
ocp.set-schedulable:
  doing: {en: Reading the scheduler's manifest, zh: 正在读取调度器清单}
ocp.plan-ca:
  doing: {en: Reading the plan, zh: 正在读取规划文件}
