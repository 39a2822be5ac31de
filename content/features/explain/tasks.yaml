probes:
  explain.read:
    doing: {en: Reading, zh: 正在读取}
    facts: [distribution, kubernetes-version, rancher-version, openshift-version, install-option, connectivity]
