probes:
  endpoint.walk:
    doing: {en: Following an agent's path to Rancher, zh: 正在沿 agent 的路径访问 Rancher}
    facts: [rancher-version, server-url, other-server-url, rancher-ca-checksum, untrusted-ca]
