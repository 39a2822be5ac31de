id: rancher-certificate
order: 56
unlisted: true
title: {en: Check Rancher's certificate, zh: 检查 Rancher 的证书}
goal:
  en: Check a certificate, its key and its CA against each other and Rancher's name
  zh: 核对证书、私钥、CA 与 Rancher 的域名是否匹配
help:
  en: |
    Three things belong together. The certificate says which name the server has. The private key proves that the certificate is its own. The CA is who signed it; a company's own CA has to be handed to every agent.
    heeler looks for the key and the CA in the certificate's folder, and asks only if they are not there. It reads these files and changes none of them.
  zh: |
    有三样东西必须配套：证书写明服务器的域名；私钥证明证书确实属于它；CA 是证书的签发者，公司自建的 CA 必须交给每个 agent。
    heeler 会先在证书所在的目录中查找私钥和 CA，找不到才会询问。这些文件只会被读取，不会被修改。
answers:
  - key: rancher-host
    format: rancher-host
    about: {en: 'Rancher''s DNS name, such as rancher.example.com', zh: Rancher 的域名，如 rancher.example.com}
  - key: tls-certificate
    default: '{found-certificate}'
    about: {en: 'The server''s certificate (PEM), with any intermediates', zh: 服务器证书（PEM），可含中间证书}
  - key: tls-key
    optional: true
    about: {en: 'Its private key. Without it, the one beside the certificate that fits', zh: 证书的私钥。不填则使用证书所在目录中与之配对的私钥}
  - key: tls-ca
    optional: true
    about: {en: 'Its root CA, unless that is a public one. Without it, the one beside the certificate that fits', zh: 证书的根 CA（公共 CA 不需要）。不填则使用证书所在目录中与之匹配的 CA}
steps:
  - id: host
    ask: rancher-host
    question: {en: 'Rancher''s DNS name:', zh: Rancher 的域名：}
  - probe: rancher.nearby
  - id: file
    ask: tls-certificate
    question: {en: 'The certificate for {rancher-host} (a .crt or .pem file):', zh: '{rancher-host} 的证书（.crt 或 .pem 文件）：'}
  - probe: rancher.certificate
    retry:
      id: bad-certificate
      when: failed
      menu:
        - &other {label: {en: Use another certificate, zh: 换一个证书}, goto: other-file}
        - check-again
        - &leave {label: {en: Leave it for now, zh: 暂不处理}, goto: end, unattended: true}
    next: [{when: has("found-key"), goto: key}]
  - id: key-file
    ask: tls-key
    question: {en: 'Its private key (empty if that stays on the balancer):', zh: 证书的私钥（如果私钥只留在负载均衡器上，请留空）：}
  - probe: rancher.key
    retry:
      id: bad-key
      when: failed
      menu:
        - {label: {en: Use another key, zh: 换一个私钥}, ask: tls-key, id: other-key}
        - *other
        - check-again
        - *leave
    next: [{when: has("found-ca") || has("publicly-trusted"), goto: authority}]
  - id: ca-file
    ask: tls-ca
    question:
      en: 'No public CA signed it, so agents must be given the CA that did. Its file:'
      zh: 该证书不是公共 CA 签发的，必须把签发它的 CA 交给 agent。CA 的文件：
  - probe: rancher.authority
    retry:
      id: bad-ca
      when: failed
      menu:
        - {label: {en: Use another CA file, zh: 换一个 CA 文件}, ask: tls-ca, id: other-ca}
        - *other
        - check-again
        - *leave
    next: end
  - {id: other-file, ask: tls-certificate, next: certificate}

  - {id: end, end: {}}
