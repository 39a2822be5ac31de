rke2.configure:
  doing: {en: Preparing the configuration, zh: 正在生成配置}
rke2.install:
  doing: {en: Preparing the install, zh: 正在准备安装}
rke2.start:
  doing: {en: Looking at the service, zh: 正在查看服务状态}
