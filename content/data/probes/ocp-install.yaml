csr.look:
  doing: {en: Reading the certificate requests, zh: 正在读取证书请求}
  facts: [csr-state, csr-awaited, csr-name-taken]
csr.watch:
  doing: {en: Waiting for the nodes' next requests, zh: 正在等待节点的下一批请求}
  facts: [csr-news]
