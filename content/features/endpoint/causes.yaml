- id: endpoint.answer-invalid
  severity: fail
  title: {en: An answer cannot be used, zh: 输入的内容无法使用}
  why:
    en: heeler does not guess at it, so as not to check something other than what you meant.
    zh: heeler 不会去猜测，以免检查的并不是你想要的对象。
  fix:
    - {en: Correct it and try again., zh: 请改正后重试。}
  verify: {en: The check starts., zh: 检查能够开始。}

- id: endpoint.not-rancher
  severity: fail
  symptom-of: [tls.ingress-default-cert, tls.hostname-mismatch]
  title: {en: Something other than Rancher answers, zh: 应答的不是 Rancher}
  why:
    en: The ingress sends only requests for Rancher's own host name to Rancher, and answers 404 to the rest. A wrong port, a login gateway or a web firewall also answers in its place.
    zh: Ingress 只把访问 Rancher 自身域名的请求转给 Rancher，其余一律返回 404。端口写错、登录网关或 Web 防火墙（WAF）也会代替 Rancher 应答。
  fix:
    - en: 'Use the host name that this shows on Rancher''s own cluster, and have the balancer pass the Host header unchanged:'
      zh: 请在 Rancher 所在的集群上执行此命令，使用其中显示的域名，并让负载均衡器原样转发 Host 请求头：
      run: '{kubectl} -n cattle-system get ingress rancher'
    - en: Let every path through to Rancher without a login page or a redirect. Agents cannot log in.
      zh: 请把所有路径都直接转发给 Rancher，不要加登录页或重定向，agent 无法登录。
  verify: {en: 'This prints JSON with a "value":', zh: 此命令应输出含有“value”的 JSON：, run: 'curl -k https://{host}:{port}/v3/settings/cacerts'}

- id: dns.hosts-disagree
  severity: warn
  title: {en: /etc/hosts and DNS give different addresses, zh: /etc/hosts 与 DNS 给出的地址不同}
  why:
    en: This machine follows /etc/hosts, so that address was checked. Pods follow DNS, so the cluster agent goes to the other.
    zh: 本机以 /etc/hosts 为准，因此检查的是其中的地址；Pod 以 DNS 为准，所以 cluster agent 会访问另一个地址。
  fix:
    - {en: 'Correct the DNS record of {host}, or remove its line from /etc/hosts.', zh: '请修正 {host} 的 DNS 记录，或从 /etc/hosts 中删除对应的行。'}
  verify: {en: 'Both print the same address:', zh: 两条命令应输出相同的地址：, run: 'getent hosts {host}; nslookup {host}'}

- id: net.proxy-unusable
  severity: fail
  title: {en: The HTTP proxy cannot be used, zh: HTTP 代理无法使用}
  why:
    en: HTTPS_PROXY is set and NO_PROXY does not list Rancher, so every request goes to the proxy first. A range in NO_PROXY does not cover a name.
    zh: 设置了 HTTPS_PROXY，而 NO_PROXY 中没有 Rancher，所以每个请求都会先发给代理。NO_PROXY 中的网段对域名不起作用。
  fix:
    - en: If Rancher is behind the proxy, correct HTTPS_PROXY; its form is http://USER:PASSWORD@HOST:PORT. If the variable is a leftover, unset it.
      zh: 如果必须经代理才能访问 Rancher，请改正 HTTPS_PROXY，格式为 http://用户:密码@主机:端口。如果该变量只是遗留的，请取消它。
  verify: &pong {en: 'This prints pong:', zh: 此命令应输出 pong：, run: 'curl -k https://{host}:{port}/ping'}

- id: tls.handshake-failed
  severity: fail
  title: {en: 'The port is open, but TLS does not start', zh: 端口是通的，但 TLS 握手失败}
  why:
    en: Agents speak only HTTPS, with TLS 1.2 or later, and have no client certificate.
    zh: agent 只使用 HTTPS（TLS 1.2 及以上），并且没有客户端证书。
  fix:
    - en: 'Use Rancher''s HTTPS port. If it is {port}, the balancer needs "listen {port} ssl" (nginx) or "bind :{port} ssl crt FILE" (HAProxy) with TLS 1.2 allowed, or must pass TCP through to port 443 of the nodes, not 80.'
      zh: '请使用 Rancher 的 HTTPS 端口。如果就是 {port}，负载均衡器需要配置“listen {port} ssl”（nginx）或“bind :{port} ssl crt 文件”（HAProxy）并允许 TLS 1.2；若是 TCP 透传，则必须转发到节点的 443 端口而不是 80。'
  verify: *pong

- id: tls.cacerts-invalid
  severity: fail
  title: {en: Rancher's cacerts setting is not a certificate, zh: Rancher 的 cacerts 设置不是有效的证书}
  why:
    en: Agents need the CA as PEM text, which starts with "-----BEGIN CERTIFICATE-----". A key, a binary .cer file or text encoded twice stops them.
    zh: agent 需要 PEM 文本格式的 CA，以“-----BEGIN CERTIFICATE-----”开头。私钥、二进制的 .cer 文件或被重复编码的内容都会导致 agent 退出。
  fix:
    - en: 'Save the root CA as PEM in cacerts.pem, store it on Rancher''s own cluster and restart Rancher. In Docker, mount it as /etc/rancher/ssl/cacerts.pem.'
      zh: 请把根 CA 以 PEM 格式保存为 cacerts.pem，写入 Rancher 所在的集群并重启 Rancher。Docker 方式请挂载为 /etc/rancher/ssl/cacerts.pem。
      run: |
        {kubectl} -n cattle-system create secret generic tls-ca --from-file=cacerts.pem --dry-run=client -o yaml | {kubectl} apply -f -
        {kubectl} -n cattle-system rollout restart deployment/rancher
  verify: {en: 'On Rancher 2.6 or later, this names your CA:', zh: 在 Rancher 2.6 及以上版本，此命令应显示你的 CA：, run: 'curl -ks https://{host}:{port}/cacerts | openssl x509 -noout -subject'}
