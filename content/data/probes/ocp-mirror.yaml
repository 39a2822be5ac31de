ocp.mirror.settle:
  doing: {en: Reading the plan, zh: 正在读取规划文件}
  facts: [mirror-state]
ocp.mirror.check:
  doing: {en: Reaching the mirror, zh: 正在连接镜像仓库}
  facts: [mirror-state, distribution, openshift-version, mirror-registry, mirror-ca-file, mirror-secret, mirror-secret-key,
    mirror-direct, mirror-download, mirror-upload, mirror-extract, other-host]
