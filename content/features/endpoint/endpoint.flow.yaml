id: endpoint
order: 30
title: {en: 'Can an agent use this Rancher?', zh: agent 能否连上这套 Rancher？}
goal:
  en: Check that this machine can use a Rancher, as its agent would
  zh: 检查本机能否像 agent 那样连上 Rancher
help:
  en: |
    An agent is the program that joins a node or cluster to Rancher. A page that opens in your browser proves little: an agent cannot click past a certificate warning, and needs a WebSocket.
    Run this on the machine that is to join. heeler takes the agent's path (name, proxy, port, certificate, HTTP, CA, WebSocket, server-url) and marks the first broken link. Fix that one, then check again.
    It only reads, registers nothing, and contacts only the address that you give, your proxy and your DNS server.
  zh: |
    agent 是把节点或集群接入 Rancher 的程序。浏览器能打开页面并不说明问题：agent 无法跳过证书警告，而且还需要 WebSocket。
    请在要加入的机器上运行。heeler 会沿着 agent 的路径（域名、代理、端口、证书、HTTP、CA、WebSocket、server-url）逐段检查，并标出第一处断点。先修复这一处，再重新检查。
    整个过程只读，不会注册任何东西，只访问你给出的地址以及你的代理和 DNS 服务器。
offer: {order: 30, en: Check the path to Rancher from this machine, zh: 检查本机到 Rancher 的连接}
answers:
  - key: server
    about: {en: 'Rancher''s address, as in the browser or after --server', zh: Rancher 的地址，即浏览器地址栏中或 --server 后面的地址}
  - key: ca-checksum
    optional: true
    about: {en: The value after --ca-checksum in the registration command, zh: 注册命令中 --ca-checksum 后面的值}
  - key: agent
    optional: true
    about: {en: 'Which agent: docker, system-agent or cluster. Without it, any', zh: agent 的类型：docker、system-agent 或 cluster。不填则全部检查}
  - key: tls-mode
    optional: true
    about:
      en: 'Rancher''s agent-tls-mode: strict or system-store. Without it, what Rancher tells, or its version''s default'
      zh: Rancher 的 agent-tls-mode：strict 或 system-store。不填则以 Rancher 告知的值或该版本的默认值为准
  - key: nameserver
    optional: true
    about: {en: 'A DNS server (host or host:port) to ask instead of those in resolv.conf', zh: 用来代替 resolv.conf 的 DNS 服务器（主机或“主机:端口”）}
  - key: token
    optional: true
    about:
      en: A registration token to check. It registers nothing, and is sent only over a verified connection
      zh: 要检查的注册令牌。不会注册任何东西，且只通过已验证的连接发送
steps:
  - ask: server
    stage: 1
    question:
      en: 'Rancher''s address, as in your browser (such as rancher.example.com):'
      zh: Rancher 的地址，与浏览器中的一致（例如 rancher.example.com）：
  - probe: endpoint.walk
    stage: 2
    retry:
      id: unusable
      when: blocked
      stage: 1
      menu:
        - {label: {en: Enter the address again, zh: 重新输入地址}, goto: another}
        - &retype
          label: {en: Enter the CA checksum again, zh: 重新输入 CA 校验和}
          when: has("ca-checksum") && (blocked || found("tls.ca-checksum-mismatch") || found("tls.cacerts-empty"))
          goto: checksum
        - {do: stop, goto: could-not}
    next: [{when: failed, goto: broken}]
  - id: whole
    stage: 3
    question: {en: No link is broken., zh: 没有发现断点。}
    menu:
      - {do: finish, goto: usable}
      - check-again
      - {label: {en: Compare the CA checksum of my command, zh: 核对我的命令中的 CA 校验和}, when: has("rancher-ca-checksum") && !has("ca-checksum"), goto: checksum}
      - &another {label: {en: Check another address, zh: 检查其他地址}, when: '!has("other-server-url")', goto: another}
      - &announced {label: {en: Check server-url or another address, zh: 检查 server-url 或其他地址}, when: has("other-server-url"), goto: announced}
      - summary
  - id: broken
    menu: [check-again, *another, *announced, *retype, summary, {do: finish, goto: not-usable}]
  - {id: another, ask: server, stage: 1, next: walk}
  - id: announced
    ask: server
    always: true
    question: {en: 'Which address? Rancher gives agents the first.', zh: 要检查哪个地址？第一个是 Rancher 提供给 agent 的地址。}
    other: {en: Another one, zh: 其他地址}
    next: walk
  - id: checksum
    ask: ca-checksum
    always: true
    question: {en: 'The value after --ca-checksum in your command (empty for none):', zh: 命令中 --ca-checksum 后面的值（没有则留空）：}
    next: walk

  - id: usable
    stage: 3
    end: {say: {en: Nothing that was checked stops an agent on this machine., zh: 已检查的各项都不妨碍本机的 agent 连接 Rancher。}}
  - id: not-usable
    end: {say: {en: An agent cannot use this Rancher yet. Fix the first broken link., zh: agent 目前还连不上这套 Rancher，请先修复第一处断点。}}
  - id: could-not
    end: {blocked: true, say: {en: Nothing was checked., zh: 未做任何检查。}}
