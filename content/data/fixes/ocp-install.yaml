csr.approve:
  doing: {en: Checking each request again, zh: 正在重新核对每个请求}
