id: rancher-balancer
title: {en: Open the way to Rancher, zh: 配置 Rancher 的入口}
help:
  en: A load balancer is a machine outside the cluster that takes requests for Rancher's name and passes them to the nodes. heeler writes its file here, for you to copy there.
  zh: 负载均衡器是集群之外的一台机器，负责接收访问 Rancher 域名的请求并转发给各节点。heeler 会在本机生成它的配置文件，由你复制过去。
answers:
  - key: rancher-host
    format: rancher-host
    about: {en: Rancher's DNS name, zh: Rancher 的域名}
  - key: rancher-tls
    format: rancher-tls
    about: {en: Where the certificate comes from, zh: 证书的来源}
  - key: balancer
    format: rancher-balancer
    about: {en: 'What stands before the nodes: nginx, haproxy, other or none', zh: 节点前面的负载均衡器：nginx、haproxy、other 或 none}
  - key: balancer-address
    default: '{found-balancer}'
    format: rancher-addresses
    about:
      en: The addresses or ranges from which the balancer reaches the nodes. Without it, those that the ingress trusts already, or else those of Rancher's name
      zh: 负载均衡器访问节点时所用的地址或网段。不填则沿用 Ingress 已信任的地址，没有时取 Rancher 域名解析到的地址
  - key: rancher-folder
    optional: true
    about: {en: 'Where the files are written. Without it, ~/rancher-install', zh: 生成文件的存放目录。不填则为 ~/rancher-install}
  - key: https-port
    optional: true
    format: rancher-port
    about: {en: 'The port in Rancher''s address, if not 443', zh: Rancher 地址中的端口（不是 443 时填写）}
  - key: ingress-http-port
    optional: true
    format: rancher-port
    about: {en: 'The ingress''s HTTP port on the nodes, if not 80', zh: 节点上 Ingress 的 HTTP 端口（不是 80 时填写）}
  - key: ingress-https-port
    optional: true
    format: rancher-port
    about: {en: 'The ingress''s HTTPS port on the nodes, if not 443', zh: 节点上 Ingress 的 HTTPS 端口（不是 443 时填写）}
steps:
  - probe: rancher.entrance
    next:
      - {when: blocked, goto: trouble}
      - {when: value("rancher-tls") != "external", goto: passing}
  - id: ending
    ask: balancer
    question: {en: 'Which balancer holds the certificate?', zh: 证书放在哪种负载均衡器上？}
    options:
      - &nginx {value: nginx, label: {en: nginx, zh: nginx}}
      - &haproxy {value: haproxy, label: {en: HAProxy, zh: HAProxy}}
      - &other {value: other, label: {en: 'Another, such as F5 or a cloud''s', zh: 其他，如 F5 或云负载均衡}}
    next:
      - {when: has("needs-balancer-address"), goto: address}
      - {goto: expose}
  - id: passing
    ask: balancer
    question: {en: 'Is there a load balancer before the nodes?', zh: 节点前面有负载均衡器吗？}
    options:
      - {value: none, label: {en: 'No, the name points straight at a node', zh: 没有，域名直接指向节点}}
      - *nginx
      - *haproxy
      - *other
    next: expose
  - id: address
    ask: balancer-address
    question:
      en: |
        The ingress will believe X-Forwarded headers from these senders only, for all its sites. Name each balancer's own address, not a virtual IP that they share.
        The addresses or ranges from which your balancers reach the nodes:
      zh: |
        Ingress 上的所有站点都将只信任这些来源的 X-Forwarded 请求头。请填写每台负载均衡器自己的地址，而不是它们共用的虚拟 IP。
        负载均衡器访问节点时所用的地址或网段：
  - fix: rancher.expose
    next:
      - {when: succeeded, goto: exposure}
      - {when: dryrun && !failed, goto: end}
  - id: not-applied
    question: {en: This step is not done yet., zh: 这一步尚未完成。}
    menu:
      - &replan {label: {en: Show the plan again, zh: 重新查看计划}, goto: expose}
      - label: {en: Change the balancer's address, zh: 修改负载均衡器的地址}
        when: value("rancher-tls") == "external"
        ask: balancer-address
        id: other-address
        next: expose
      - summary
      - &leave {label: {en: Leave it for now, zh: 暂不处理}, goto: end, unattended: true}
  - probe: rancher.exposure
    next:
      - {when: failed, goto: trouble}
      - {when: has("balancer-commands") && value("rancher-tls") == "external", goto: copy-with-key}
      - {when: has("balancer-commands"), goto: copy}
      - {when: value("rancher-tls") == "external", goto: needs-http}
      - {when: value("balancer") == "other", goto: needs-tcp}
      - {goto: needs-dns}
  - id: trouble
    menu: [check-again, *replan, summary, *leave]
  - id: copy-with-key
    fresh: true
    hand-over:
      fact: balancer-commands
      en: 'Copy {balancer-file}, fullchain.crt (the certificate and its intermediates) and the key to the balancer, which must not be one of the nodes. Point {rancher-host} at it in DNS, and run this in the folder that you copied to:'
      zh: 请把 {balancer-file}、fullchain.crt（证书及中间证书）和私钥复制到负载均衡器上（它不能是集群节点）。在 DNS 中把 {rancher-host} 指向它，然后在复制到的目录中执行：
    next: end
  - id: copy
    fresh: true
    hand-over:
      fact: balancer-commands
      en: 'Copy {balancer-file} to the balancer, which must not be one of the nodes; nginx needs its stream module. Point {rancher-host} at it in DNS, and run this in the folder that you copied to:'
      zh: 请把 {balancer-file} 复制到负载均衡器上（它不能是集群节点；nginx 需要 stream 模块）。在 DNS 中把 {rancher-host} 指向它，然后在复制到的目录中执行：
    next: end
  - id: needs-http
    explain:
      en: |
        Point {rancher-host} at the balancer in DNS, and have the balancer:
        - serve the certificate with its intermediates;
        - forward plain HTTP to port {node-http-port} of {node-addresses};
        - keep Host, set X-Forwarded-Proto (https), -Port and -For, and drop other X-Forwarded headers;
        - pass WebSockets, with timeouts of 1800 s.
      zh: |
        请在 DNS 中把 {rancher-host} 指向负载均衡器，并让它：
        - 提供证书及中间证书；
        - 以 HTTP 转发到 {node-addresses} 的 {node-http-port} 端口；
        - 保留 Host，设置 X-Forwarded-Proto（https）、-Port 和 -For，并丢弃其他 X-Forwarded 请求头；
        - 放行 WebSocket，超时设为 1800 秒。
    next: end
  - id: needs-tcp
    explain:
      en: Point {rancher-host} at the balancer in DNS. Have it pass TCP ports 443 and 80 unchanged to {node-addresses}, with a timeout of 1800 s.
      zh: 请在 DNS 中把 {rancher-host} 指向负载均衡器，并让它把 TCP 443 和 80 端口原样转发到 {node-addresses}，超时设为 1800 秒。
    next: end
  - id: needs-dns
    explain:
      en: In your DNS server, point {rancher-host} at one of {node-addresses}. A line in /etc/hosts is not enough, since pods do not see it.
      zh: 请在 DNS 服务器上把 {rancher-host} 指向 {node-addresses} 之一。只写 /etc/hosts 不够，因为 Pod 看不到它。

  - {id: end, end: {}}
