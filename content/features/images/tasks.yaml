probes:
  images.look:
    doing: {en: Looking for a registry and a list on this machine, zh: 正在查找本机配置的镜像仓库和镜像清单}
    facts: [registries-unusable, registry-found, named-registry, list-found]
  images.check:
    doing: {en: Reaching the registry, zh: 正在连接镜像仓库}
    facts: [images-state, other-host, missing-lines, load-with, load-into, reached-registry, reached-with-ca, reached-as]
  images.settings:
    doing: {en: Working out the nodes' settings, zh: 正在整理节点需要的设置}

fixes:
  images.write-missing:
    doing: {en: Making the list of missing images, zh: 正在生成缺失镜像的清单}
