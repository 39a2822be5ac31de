id: openshift-dns
order: 89
unlisted: true
title: {en: OpenShift's DNS records, zh: OpenShift 的 DNS 记录}
goal: {en: Check the DNS records of an OpenShift cluster, zh: 检查 OpenShift 集群的 DNS 记录}
help:
  en: |
    heeler asks the DNS server for api, api-int and a made-up name under apps, and up to 4.3 for etcd's records. With a plan it also asks for each machine, forwards and backwards (PTR), and compares every address.
    The hosts file is ignored, because the nodes do not have it. Nothing is changed, and only the DNS server is contacted.
  zh: |
    heeler 会向 DNS 服务器查询 api、api-int 和 apps 下的一个随机域名；4.3 及更早版本还会查询 etcd 的记录。有规划文件时，还会正向、反向（PTR）查询每台机器，并逐一核对地址。
    hosts 文件不计在内，因为节点上没有它。检查不会更改任何设置，只访问 DNS 服务器。
offer: {order: 80, en: Check OpenShift's DNS records, zh: 检查 OpenShift 的 DNS 记录}
answers:
  - key: cluster
    format: ocp-label
    about: {en: 'The cluster''s name', zh: '集群名称'}
  - key: domain
    format: ocp-domain
    about: {en: 'The base domain', zh: '基础域名'}
  - key: version
    optional: true
    format: ocp-version
    about: {en: 'The OpenShift version. Up to 4.3, etcd needs records too', zh: 'OpenShift 版本。4.3 及更早版本还需要 etcd 的记录'}
  - key: nameserver
    optional: true
    format: ocp-nameservers
    about: {en: 'The DNS server, as host[:port]. Without it, the plan''s, or else those in resolv.conf', zh: 'DNS 服务器（主机[:端口]）。未指定时取规划中的，否则取 resolv.conf 中的'}
  - key: plan
    optional: true
    about: {en: 'A plan file, in place of cluster, domain and version', zh: '规划文件，可代替 cluster、domain 和 version'}
steps:
  - probe: ocp.locate
    stage: 1
    next: [{when: has("plan"), goto: check}]
  - ask: plan
    when: has("ocp-usual-plan-there") && !has("cluster") && !unattended
    question:
      en: 'A plan file, such as {ocp-usual-plan}, or nothing to type the names:'
      zh: 规划文件（如 {ocp-usual-plan}）；留空则手动输入名称：
    next: [{when: has("plan"), goto: check}]
  - ask: cluster
    question: {en: 'The cluster''s name (ocp4 in api.ocp4.example.com):', zh: 集群名称（即 api.ocp4.example.com 中的 ocp4）：}
  - ask: domain
    question: {en: 'The base domain, which follows api.{cluster}:', zh: '基础域名，即 api.{cluster} 之后的部分：'}
  - ask: version
    question: {en: 'The OpenShift version, such as 4.16. It may stay empty from 4.4 on:', zh: OpenShift 版本，如 4.16。4.4 及以上可以留空：}
  - ask: nameserver
    question: {en: 'The DNS server that the nodes use. Leave it empty for the usual one:', zh: 节点使用的 DNS 服务器。留空则使用默认的：}
  - {id: check, probe: ocp.dns, stage: 2}
  - id: decide
    menu:
      - {do: finish, when: '!failed', goto: right}
      - check-again
      - {label: {en: Ask another DNS server, zh: 查询其他 DNS 服务器}, ask: nameserver, id: another, next: check}
      - summary
      - stop

  - id: right
    end: {say: {en: No record that was checked stops the install., zh: 已检查的记录都不妨碍安装。}}
  - id: stopped
    end: {say: {en: The check is over. Nothing was changed., zh: 检查结束，未做任何更改。}}
