images.write-missing:
  doing: {en: Making the list of missing images, zh: 正在生成缺失镜像的清单}
