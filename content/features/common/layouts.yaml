# The two forum layouts follow the templates of Rancher's Chinese forum.
- id: forum
  name: {en: Rancher forum, zh: Rancher 论坛}
  markdown: true
  sections:
    - heading: {en: Rancher Server setup, zh: Rancher Server 设置}
      fields:
        - {label: {en: Rancher version, zh: Rancher 版本}, value: '{rancher-version}', always: true}
        - {label: {en: Install option (Docker or Helm), zh: 安装选项（Docker install/Helm Chart）}, value: '{install-option}', always: true}
        - {label: {en: Local cluster's type and version, zh: Local 集群的类型和版本}, value: '{local-cluster}', always: true}
        - &connectivity
          label: {en: Online or offline, zh: 在线或离线部署}
          value: '{connectivity}'
          words: {online: {en: online, zh: 在线}, offline: {en: offline, zh: 离线}}
          always: true
    - heading: {en: Downstream cluster, zh: 下游集群信息}
      fields:
        - {label: {en: Kubernetes version, zh: Kubernetes 版本}, value: '{kubernetes-version}', unless: local-cluster, always: true}
        - {label: {en: Cluster type, zh: 集群类型}, value: '{distribution}', unless: local-cluster, always: true}
    - heading: {en: User, zh: 用户信息}
      fields:
        - {label: {en: Role of the user, zh: 登录用户的角色}, always: true}
    - heading: {en: Host operating system, zh: 主机操作系统}
      fields:
        - {label: {en: heeler ran on, zh: 运行 heeler 的主机}, value: '{os} {kernel} {architecture}', always: true}
        - {label: {en: Installed there, zh: 该主机上已安装}, value: '{roles}'}
    - {heading: {en: Problem, zh: 问题描述}, parts: [problem, open]}
    - {heading: {en: Steps to reproduce, zh: 重现步骤}, parts: [goal, checks]}
    - {heading: {en: Other context, zh: 其他上下文信息}, parts: [changes]}
    - &logs {heading: {en: Findings and logs, zh: 日志}, parts: [findings]}

- id: forum-rke2
  name: {en: 'Rancher forum, RKE2 category', zh: Rancher 论坛 RKE2 版块}
  suits: [rke2]
  markdown: true
  sections:
    - heading: {en: Environment, zh: 环境信息}
      fields:
        - {label: {en: RKE2 version, zh: RKE2 版本}, value: '{kubernetes-version}', only: [rke2, k3s], always: true}
        - {label: {en: CPU architecture and OS, zh: 节点 CPU 架构，操作系统和版本}, value: '{architecture} {os} {kernel}', always: true}
        - {label: {en: Cluster shape, zh: 集群配置}, value: '{roles}', always: true}
        - *connectivity
        - {label: {en: Rancher version, zh: Rancher 版本}, value: '{rancher-version}'}
    - {heading: {en: Problem, zh: 问题描述}, parts: [problem]}
    - {heading: {en: Steps to reproduce, zh: 重现步骤}, parts: [checks, changes]}
    - {heading: {en: Expected result, zh: 预期结果}, parts: [goal]}
    - {heading: {en: Actual result, zh: 实际结果}, parts: [open]}
    - *logs

- id: github
  name: {en: GitHub issue, zh: GitHub issue}
  suits: [openshift]
  markdown: true
  sections: &general
    - {heading: {en: Problem, zh: 问题描述}, parts: [problem, goal]}
    - heading: {en: Environment, zh: 环境信息}
      fields:
        - {label: {en: Rancher, zh: Rancher}, value: '{rancher-version} {install-option}'}
        - {label: {en: Kubernetes, zh: Kubernetes}, value: '{kubernetes-version}'}
        - {label: {en: OpenShift, zh: OpenShift}, value: '{openshift-version}'}
        - {label: {en: Distribution, zh: 发行版}, value: '{distribution}'}
        - {label: {en: heeler ran on, zh: 运行 heeler 的主机}, value: '{os} {kernel} {architecture}'}
        - {label: {en: Installed there, zh: 该主机上已安装}, value: '{roles}'}
    - {heading: {en: What was checked, zh: 已检查的内容}, parts: [checks]}
    - {heading: {en: What was found, zh: 发现的问题}, parts: [findings]}
    - {heading: {en: What was changed, zh: 已做的更改}, parts: [changes]}
    - {heading: {en: Where it stands, zh: 目前状态}, parts: [open]}

- id: text
  name: {en: Plain text, zh: 纯文本}
  sections: *general
