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
  - id: cluster
    stage: 1
    call: cluster
    next: [{goto: inspect}]
  - id: inspect
    stage: 2
    fresh: true
    probe: rancher.inspect
    next: [{goto: decide}]
  - id: decide
    stage: 2
    menu:
      choices:
        - label: &expose {en: Set up the ingress and the balancer, zh: 配置 Ingress 和负载均衡器}
          when: has("found-host") && (found("lb.forwarded-proto-missing") || found("lb.forwarded-headers-open") || found("register.server-url-wrong") || has("server-url-unset"))
          goto: expose
        - {label: {en: Check it from outside, zh: 从外部检查}, when: '!failed', goto: outside, unattended: true}
        - {label: {en: Check again, zh: 重新检查}, do: check-again}
        - {label: {en: Check it from outside anyway, zh: 仍然从外部检查}, when: failed && !blocked, goto: outside}
        - label: *expose
          when: has("found-host") && !found("lb.forwarded-proto-missing") && !found("lb.forwarded-headers-open") && !found("register.server-url-wrong") && !has("server-url-unset")
          goto: expose
        - {label: {en: Write a summary for a forum, zh: 生成论坛求助摘要}, do: summary}
        - {label: {en: End the check, zh: 结束检查}, goto: end, unattended: true}
  - id: expose
    stage: 2
    fresh: true
    call: rancher-balancer
    with: {rancher-host: '{found-host}', rancher-tls: '{found-tls}'}
    next: [{goto: inspect}]
  - id: outside
    stage: 3
    fresh: true
    call: endpoint
    with: {server: '{rancher-url}', token: '', ca-checksum: '', agent: '', tls-mode: ''}
    next: [{goto: end}]
  - id: end
    stage: 3
    end: {}
