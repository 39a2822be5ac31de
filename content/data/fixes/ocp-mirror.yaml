ocp.mirror.add-login:
  doing: {en: Reading the pull secret, zh: 正在读取 pull secret}
