rancher.store-secrets:
  doing: {en: Planning the secrets, zh: 正在制定创建 Secret 的计划}
rancher.install-cert-manager:
  doing: {en: Planning cert-manager's install, zh: 正在制定 cert-manager 的安装计划}
rancher.install:
  doing: {en: Planning Rancher's install, zh: 正在制定 Rancher 的安装计划}
rancher.expose:
  doing: {en: Planning the way in to Rancher, zh: 正在制定 Rancher 入口的配置计划}
