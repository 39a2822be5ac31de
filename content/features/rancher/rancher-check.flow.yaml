id: rancher-check
order: 57
unlisted: true
title: {en: Check an installed Rancher, zh: 检查已安装的 Rancher}
goal:
  en: Check an installed Rancher from inside its cluster, then from outside
  zh: 先从集群内部、再从外部检查已安装的 Rancher
help:
  en: heeler reads how Rancher is set up from the cluster itself, holds its values, secrets and ingress against each other, and then takes an agent's path to it. It changes nothing unless you choose to set up the way in.
  zh: heeler 会直接从集群读取 Rancher 的配置，核对配置值、Secret 和 Ingress 是否一致，再沿着 agent 的路径访问它。除非你选择配置入口，否则不会做任何更改。
steps:
  - {call: cluster, stage: 1}
  - {probe: rancher.inspect, stage: 2, fresh: true}
  - id: decide
    menu:
      - label: &expose {en: Set up the ingress and the balancer, zh: 配置 Ingress 和负载均衡器}
        when: has("found-host") && (found("lb.forwarded-proto-missing") || found("lb.forwarded-headers-open") || found("register.server-url-wrong") || has("server-url-unset"))
        goto: expose
      - {label: {en: Check it from outside, zh: 从外部检查}, when: '!failed', goto: outside, unattended: true}
      - check-again
      - {label: {en: Check it from outside anyway, zh: 仍然从外部检查}, when: failed && !blocked, goto: outside}
      - label: *expose
        when: has("found-host") && !found("lb.forwarded-proto-missing") && !found("lb.forwarded-headers-open") && !found("register.server-url-wrong") && !has("server-url-unset")
        goto: expose
      - summary
      - {label: {en: End the check, zh: 结束检查}, goto: end, unattended: true}
  - id: expose
    call: rancher-balancer
    fresh: true
    with: {rancher-host: '{found-host}', rancher-tls: '{found-tls}'}
    next: inspect
  - id: outside
    call: endpoint
    stage: 3
    fresh: true
    with: {server: '{rancher-url}', token: '', ca-checksum: '', agent: '', tls-mode: ''}

  - {id: end, end: {}}
