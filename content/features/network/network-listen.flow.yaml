id: network-listen
order: 26
unlisted: true
title: {en: Listen for a port test, zh: 监听端口，等待测试}
goal: {en: 'Without SSH: hold this machine''s ports open for a test from another', zh: 无 SSH 时：在本机监听端口，供另一台机器测试}
help:
  en: heeler listens on those of this node's ports that are free, until one test from another machine is over or the wait has passed. It then names the ports that did not arrive, with the commands for this machine's firewall. Nothing is changed. Without sudo, ports 80 and 443 are left out.
  zh: heeler 会监听本节点所需且空闲的端口，直到另一台机器完成一次测试或等待超时，然后列出未连通的端口，并给出适用于本机防火墙的命令。不做任何更改。不使用 sudo 时不测试 80 和 443 端口。
answers:
  - key: distribution
    optional: true
    format: distribution
    about: {en: 'rke2, k3s, rke1 or openshift. Without it, what is installed here, or else rke2', zh: rke2、k3s、rke1 或 openshift。未指定时取本机已安装的，否则为 rke2}
  - key: cni
    optional: true
    format: cni
    about: {en: 'The network plugin, if not the default', zh: 网络插件（不使用默认插件时填写）}
  - key: role
    optional: true
    format: node-role
    about: {en: 'This machine''s role. Without it, what is installed here, or else server', zh: 本机的角色。未指定时取本机已安装的，否则为 server}
  - key: peer-role
    default: server
    format: network-peer-role
    about: {en: 'The testing machine''s role. An agent needs no etcd port', zh: 测试端的角色。agent 不需要访问 etcd 端口}
  - key: ports
    optional: true
    format: network-ports
    about: {en: 'More ports to listen on, such as 179,51820/udp', zh: '要额外监听的端口，如 179,51820/udp'}
  - key: listen-for
    default: 10m
    format: duration
    about: {en: How long to wait for the test, zh: 等待测试的时长}
steps:
  - {probe: network.listen, stage: 1}
  - id: decide
    stage: 2
    menu:
      - {label: {en: Finish this check, zh: 结束此项检查}, goto: finished, unattended: true}
      - {do: check-again, label: {en: Listen again, zh: 再次监听}}
      - summary

  - id: finished
    end:
      say:
        en: The ports are free again. To test the other direction, run "heeler listen" on the other machine.
        zh: 端口已释放。要测试反方向，请在另一台机器上运行“heeler listen”。
