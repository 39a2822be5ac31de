- id: lb.backend-down
  severity: fail
  flow: endpoint
  symptom-of: [ocp.ignition-unreachable, helm.tls-secret-missing]
  title: {en: The balancer or ingress has no healthy Rancher behind it, zh: 负载均衡器或 Ingress 后面没有健康的 Rancher}
  why:
    en: A 502, 503 or 504 comes from the proxy, not from Rancher. Either Rancher's pods are not ready, or the balancer points at the wrong nodes or port.
    zh: 502、503、504 来自代理而不是 Rancher。可能是 Rancher 的 Pod 尚未就绪，也可能是负载均衡器指向了错误的节点或端口。
  fix:
    - en: 'On Rancher''s own cluster, look at its pods. If they are not ready, their log has the cause.'
      zh: 在 Rancher 所在的集群上查看它的 Pod。如果未就绪，原因就在它们的日志里。
      run: '{kubectl} -n cattle-system get pods -l app=rancher'
    - en: If they are ready, point the balancer at port 80 of the nodes (443 if it passes TLS through), with /healthz as its check. Under SELinux, nginx needs httpd_can_network_connect and HAProxy haproxy_connect_any.
      zh: 如果已就绪，请让负载均衡器指向节点的 80 端口（透传 TLS 时为 443），健康检查用 /healthz。开启 SELinux 时，nginx 需要 httpd_can_network_connect，HAProxy 需要 haproxy_connect_any。
  verify: {en: 'This prints pong:', zh: 此命令应输出 pong：, run: 'curl -k https://{host}:{port}/ping'}

- id: lb.forwarded-proto-missing
  severity: fail
  flow: endpoint
  title: {en: 'Rancher redirects to itself: X-Forwarded-Proto does not reach it', zh: Rancher 不断重定向到自身：X-Forwarded-Proto 没有传到}
  why:
    en: When TLS ends at a balancer, Rancher sees plain HTTP and redirects to HTTPS unless that header says https. The ingress overwrites it by default. /ping and /healthz are exempt, so health checks pass.
    zh: TLS 在负载均衡器终止后，Rancher 看到的是 HTTP；除非该请求头为 https，否则它会重定向到 HTTPS。Ingress 默认会覆盖这个请求头。/ping 和 /healthz 不受影响，所以健康检查依然正常。
  fix:
    - unless: walked
      en: 'Have the balancer send it. nginx: "proxy_set_header X-Forwarded-Proto https;". HAProxy: "http-request set-header X-Forwarded-Proto https".'
      zh: 让负载均衡器发送该请求头。nginx：“proxy_set_header X-Forwarded-Proto https;”。HAProxy：“http-request set-header X-Forwarded-Proto https”。
    - {if: walked, en: 'The balancer must send it (its lines are at the end), and the ingress must keep it.', zh: 负载均衡器必须发送该请求头（配置见最后），Ingress 也必须保留它。}
    - only: [rke2, k3s]
      en: 'The ingress of RKE2 or K3s must trust the address from which the balancer reaches the nodes, which may not be the one in DNS. On Rancher''s own cluster, this offers to set that and keeps your other values:'
      zh: RKE2 或 K3s 的 Ingress 必须信任负载均衡器访问节点时所用的地址，它不一定是 DNS 中的地址。在 Rancher 所在的集群上执行此命令即可设置，其他配置保持不变：
      run: heeler run rancher-check
    - only: [rke1]
      en: 'On RKE1, set use-forwarded-headers to "true" under ingress.options. Alone, that believes every sender; this then gives the options that limit it:'
      zh: RKE1 请在 ingress.options 中把 use-forwarded-headers 设为 "true"。只设这一项会信任所有来源，请再执行此命令获取用于限制来源的配置：
      run: heeler run rancher-check
  verify: {en: 'This answers 200, not 302:', zh: 此命令应返回 200 而不是 302：, run: 'curl -ki https://{host}:{port}/v3/settings/cacerts'}

- id: lb.forwarded-headers-open
  severity: warn
  title: {en: The ingress believes X-Forwarded headers from anyone, zh: Ingress 信任任何来源的 X-Forwarded 请求头}
  why:
    en: Whoever reaches a node can give every site behind the ingress a false client address or host name, and pass plain HTTP off as HTTPS. In ingress-nginx, proxy-real-ip-cidr limits only the address. On K3s, the pod network stands for every sender.
    zh: 任何能访问节点的人，都可以向 Ingress 后面的所有站点伪造客户端地址或域名，或把明文 HTTP 冒充成 HTTPS。ingress-nginx 的 proxy-real-ip-cidr 只能限制客户端地址一项。在 K3s 上，信任 Pod 网段就等于信任所有来源。
  fix:
    - {unless: own-ingress, en: 'Choose to set up the ingress, and name your load balancers:', zh: 请选择配置 Ingress，并填写负载均衡器的地址：, run: '{heeler} run rancher-check'}
    - {if: own-ingress, en: 'Add the settings below. On RKE1, those under config go under ingress.options.', zh: 请添加下面的配置。RKE1 请把 config 下的各项写到 ingress.options 中。}
  verify: {en: Check again., zh: 重新检查。}

- id: lb.websocket-blocked
  severity: fail
  flow: endpoint
  title: {en: The balancer does not pass WebSocket upgrades, zh: 负载均衡器没有转发 WebSocket 升级请求}
  why:
    en: Agents and the UI keep a WebSocket open to Rancher. nginx drops the two headers that ask for one unless told to pass them, so pages load but no node connects.
    zh: agent 和界面都要与 Rancher 保持 WebSocket 连接。nginx 默认会丢弃发起升级所需的两个请求头，于是页面能打开，节点却连不上。
  fix:
    - unless: walked
      en: 'In nginx, add to the location: proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade"; proxy_read_timeout 1800s;'
      zh: '在 nginx 的 location 中加入：proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade"; proxy_read_timeout 1800s;'
    - {if: through-nginx, en: The reply came through nginx. Any balancer or WAF in front of it has to pass WebSockets too., zh: 应答经过了 nginx。如果它前面还有负载均衡器或 WAF，同样需要放行 WebSocket。}
    - unless: through-nginx
      en: In HAProxy, remove rules that delete or set Connection or Upgrade, and set "timeout tunnel 1800s". On a cloud balancer or WAF, switch WebSockets on or use TCP mode.
      zh: HAProxy 请去掉删除或改写 Connection、Upgrade 的规则，并设置“timeout tunnel 1800s”。云负载均衡或 WAF 请开启 WebSocket 支持，或改用 TCP 模式。
  verify: {en: The agent's log no longer repeats "Failed to connect to proxy"., zh: agent 日志中不再反复出现“Failed to connect to proxy”。}
