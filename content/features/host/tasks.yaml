probes:
  host.examine:
    doing: {en: Checking this machine, zh: 正在检查本机}
    facts: [checked-distribution, checked-role, node-running]
  machine.survey:
    doing: {en: Looking at this machine, zh: 正在查看本机}
    facts: [this-host, os, architecture, kernel, roles, distribution, rancher-version, install-option]
