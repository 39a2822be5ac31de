- id: tls.unknown-authority
  severity: fail
  flow: endpoint
  symptom-of: [tls.cacerts-empty, tls.ca-checksum-mismatch, tls.chain-incomplete, tls.ingress-default-cert, helm.tls-secret-missing, node.stale-state, ocp.stale-install-dir]
  title: {en: The certificate is signed by a CA that this side does not trust, zh: 证书的签发机构（CA）不受本端信任}
  why:
    en: A browser lets you click past this; agents cannot, and have no --insecure flag. Either the CA was never given to this side, or the server leaves out an intermediate certificate.
    zh: 浏览器可以点“继续访问”，agent 却不行，它也没有 --insecure 选项。可能是本端从未配置该 CA，也可能是服务器没有发送中间证书。
  fix:
    - unless: walked
      en: 'See who issued what is served. If the last issuer is an intermediate, serve the full chain; if it is a root, that root has to be trusted.'
      zh: 先查看服务器发送的证书由谁签发。如果最后一个签发者是中间 CA，请补全证书链；如果是根 CA，则需要信任该根 CA。
      run: &show-chain openssl s_client -connect {host}:{port} -servername {host} </dev/null | grep -E ' [si]:'
    - &private-ca
      only: [rke2, k3s, rke1]
      unless: [public-ca, in-cluster, loopback]
      en: 'For Rancher, save the root CA as cacerts.pem and store it as tls-ca on Rancher''s own cluster, set privateCA=true in the chart, restart Rancher, and copy a fresh registration command. In Docker, mount it as /etc/rancher/ssl/cacerts.pem.'
      zh: 对于 Rancher，请把根 CA 存为 cacerts.pem 并写入 Rancher 所在集群的 tls-ca，在 chart 中设置 privateCA=true，重启 Rancher 后重新复制注册命令。Docker 方式请挂载为 /etc/rancher/ssl/cacerts.pem。
      run: '{kubectl} -n cattle-system create secret generic tls-ca --from-file=cacerts.pem --dry-run=client -o yaml | {kubectl} apply -f -'
    - &set-private-ca
      if: walked
      unless: public-ca
      en: 'Then, on Rancher''s own cluster, with the chart file of the version that is installed:'
      zh: 然后在 Rancher 所在的集群上，用与已安装版本一致的 chart 文件执行：
      run: |
        {helm} upgrade rancher {chart} -n cattle-system --reuse-values --set privateCA=true
        {kubectl} -n cattle-system rollout restart deployment/rancher
    - only: [openshift]
      unless: rancher-agent
      en: For OpenShift, put the CA in additionalTrustBundle, or in the trust store of the machine that runs the command.
      zh: 对于 OpenShift，请把 CA 写入 additionalTrustBundle，或加入执行命令那台机器的系统信任库。
  verify: &verifies {unless: file, en: 'With the root CA in cacerts.pem, this shows no certificate error:', zh: 把根 CA 存为 cacerts.pem 后，此命令应没有证书错误：, run: 'curl --cacert cacerts.pem https://{host}:{port}/ping'}

- id: tls.chain-incomplete
  severity: fail
  flow: endpoint
  title: {en: The server's certificate comes without its intermediate, zh: 服务器证书缺少中间证书}
  why:
    en: Browsers fetch or remember missing intermediates, so the UI opens. Agents do not, and cannot link the certificate to its CA.
    zh: 浏览器会自动获取或缓存缺失的中间证书，所以界面能打开；agent 不会，因此无法把证书关联到它的 CA。
  fix:
    - {if: file, en: 'Get the intermediate from whoever issued the certificate, and add it to the end of the certificate''s file or of the CA''s.', zh: 请向证书签发方索取中间证书，追加到证书文件或 CA 文件的末尾。}
    - unless: file
      en: 'Join the certificates, the server''s own first, and install the result wherever TLS ends: on the balancer, or in the secret tls-rancher-ingress.'
      zh: 把证书拼接起来（服务器证书在最前），并安装到终止 TLS 的位置：负载均衡器，或名为 tls-rancher-ingress 的 Secret。
      run: cat server.crt intermediate.crt > fullchain.crt
    - &install-certificate
      if: rancher-agent
      unless: file
      en: 'On nginx, name the full chain in ssl_certificate; on HAProxy, put it and the key in the crt file; then reload. If TLS ends at the ingress, run this on Rancher''s own cluster:'
      zh: nginx 请在 ssl_certificate 中指定完整证书链；HAProxy 请把证书链和私钥一起写入 crt 文件；然后重新加载。如果 TLS 在 Ingress 终止，请在 Rancher 所在的集群上执行：
      run: '{kubectl} -n cattle-system create secret tls tls-rancher-ingress --cert=fullchain.crt --key=server.key --dry-run=client -o yaml | {kubectl} apply -f -'
  verify: *verifies

- id: tls.hostname-mismatch
  severity: fail
  flow: endpoint
  symptom-of: [tls.ingress-default-cert, helm.tls-secret-missing, tls.no-san]
  title: {en: The certificate does not cover the name or address used, zh: 证书不包含所使用的域名或地址}
  why:
    en: A certificate is valid only for the names and addresses listed in it (its SANs). A balancer's address or a second name is often left out.
    zh: 证书只对其中列出的域名和地址（SAN）有效。负载均衡器的地址或别名常被遗漏。
  fix:
    - en: 'Connect by a name that the certificate lists, or have it issued again with {host}. For Rancher, the chart''s hostname and server-url must be that name too.'
      zh: '请改用证书中已有的名称访问，或重新签发包含 {host} 的证书。对于 Rancher，chart 的 hostname 和 server-url 也必须是这个名称。'
    - *install-certificate
    - only: [rke2, k3s]
      unless: rancher-agent
      en: 'If it is the cluster''s own API (port 6443 or 9345), add {host} under tls-san in /etc/rancher/{engine}/config.yaml on every server, and restart them one at a time.'
      zh: '如果访问的是集群自身的 API（6443 或 9345 端口），请在每个 server 的 /etc/rancher/{engine}/config.yaml 中把 {host} 加入 tls-san，并逐台重启。'
  verify: &lists-name {unless: file, en: 'This lists the name:', zh: 此命令应列出该名称：, run: "openssl s_client -connect {host}:{port} -servername {host} </dev/null | openssl x509 -noout -text | grep -A1 'Alternative Name'"}

- id: tls.no-san
  severity: fail
  flow: endpoint
  title: {en: The certificate has a Common Name but no SAN, zh: 证书只有 CN，没有 SAN}
  why:
    en: Programs built with Go 1.15 or later ignore the Common Name. Older guides still make certificates without a SAN.
    zh: 用 Go 1.15 及以上版本编译的程序不再使用 CN 字段，而旧教程生成的证书往往没有 SAN。
  fix:
    - unless: san
      en: &request-en 'Make a request with the name as a SAN (OpenSSL 1.1.1 or later), have it signed with that extension kept, and install it. Add -x509 -days 825 to sign it yourself.'
      zh: &request-zh 生成带 SAN 的证书请求（需要 OpenSSL 1.1.1 或更高），签发时保留该扩展，然后安装。如需自签名，请加上 -x509 -days 825。
      run: openssl req -newkey rsa:4096 -nodes -keyout new.key -out new.pem -subj /CN={host} -addext subjectAltName=DNS:{host}
    - {if: san, en: *request-en, zh: *request-zh, run: 'openssl req -newkey rsa:4096 -nodes -keyout new.key -out new.pem -subj /CN={host} -addext subjectAltName={san}'}
    - *install-certificate
  verify: *lists-name

- id: tls.expired
  severity: fail
  flow: endpoint
  symptom-of: [ocp.stale-install-dir, node.clock-skew]
  title: {en: A certificate has expired, zh: 证书已过期}
  why:
    en: Cluster certificates last a year unless a restart or rotation renews them. A clock that is wrong gives the same error.
    zh: 集群证书的有效期为一年，除非通过重启或轮换续期。系统时间不对也会出现同样的错误。
  fix:
    - &file-dates {if: file, unless: on-node, en: 'If this machine''s clock is wrong, set it. Otherwise get a certificate that is valid now.', zh: 如果本机时间不对，请先校正；否则请换用当前有效的证书。}
    - &dates
      unless: file
      en: 'Compare the clock with the certificate''s dates. If the clock is right and past notAfter, renew; otherwise set the clock.'
      zh: 对比当前时间与证书的有效期。如果时间正确且已超过 notAfter，请续期；否则请校正时间。
      run: date -u; openssl s_client -connect {host}:{port} -servername {host} </dev/null | openssl x509 -noout -dates
    - {if: on-node, en: 'If that time is wrong, set the clock and change nothing else.', zh: 如果上面的时间不对，只需校正时间，不要做其他更改。}
    - &rotate-ca {if: [on-node, ca-expires], only: [rke2, k3s], en: 'A restart does not renew the cluster''s CA. See "certificate rotate-ca" in the manual of {engine}.', zh: '重启不会为集群的 CA 续期。请参阅 {engine} 文档中的“certificate rotate-ca”。'}
    - {only: [rke2, k3s], unless: walked, en: 'RKE2 and K3s renew their own on a restart; do one server at a time, then the agents:', zh: RKE2 和 K3s 会在重启时续期自己的证书；请逐台重启 server，再重启 agent：, run: 'sudo systemctl restart {unit}'}
    - {only: [rke1], unless: walked, en: 'On RKE1, choose Rotate Certificates in Rancher, or run "rke cert rotate".', zh: RKE1 请在 Rancher 中选择“轮换证书”，或执行“rke cert rotate”。}
    - {only: [rke2, k3s, rke1], unless: file, en: 'Rancher''s own certificate is replaced where TLS ends: on the balancer, or in the secret tls-rancher-ingress.', zh: Rancher 自身的证书需要在终止 TLS 的位置更换：负载均衡器，或名为 tls-rancher-ingress 的 Secret。}
    - *install-certificate
    - {only: [openshift], unless: rancher-agent, en: 'On an OpenShift that was switched off over a renewal, check and approve the nodes'' pending certificate requests.', zh: 如果 OpenShift 在证书轮换期间处于关机状态，请核对并批准各节点待处理的证书请求。}
  verify: &in-date {unless: file, en: The same command shows today between notBefore and notAfter., zh: 同一条命令显示的当前时间应介于 notBefore 和 notAfter 之间。}

- id: tls.expiring
  severity: warn
  title: {en: A certificate expires within 30 days, zh: 证书将在 30 天内过期}
  why:
    en: It works today. Once it or a CA above it has expired, every new connection is refused, on all nodes at once.
    zh: 目前还能使用。但它或它的上级 CA 一旦过期，所有节点的新连接都会同时被拒绝。
  fix:
    - {if: cert-manager, en: 'cert-manager should renew the server''s certificate by itself. This shows when, or why it cannot:', zh: 服务器证书应由 cert-manager 自动续期。此命令可显示续期时间或无法续期的原因：, run: '{kubectl} -n cattle-system describe certificates'}
    - {if: on-node, en: 'A restart renews the node''s own. Do one server at a time, then the agents:', zh: 重启即可为节点自己的证书续期。请逐台重启 server，再重启 agent：, run: 'sudo systemctl restart {unit}'}
    - {unless: [cert-manager, on-node], en: 'Have it renewed, unless a program does that for you. With a new server certificate from the same CA, nothing changes on the nodes.', zh: 如果没有程序自动续期，请及时续期。新的服务器证书若由同一个 CA 签发，节点上无需任何改动。}
    - *rotate-ca
    - if: ca-expires
      unless: on-node
      en: A CA expires, so a new server certificate alone does not help. Have the CA renewed with the same key and name, and replace it wherever it is served or trusted.
      zh: 即将过期的是 CA，只更换服务器证书没有用。请用原来的密钥和名称为 CA 续期，并在所有发送或信任它的位置更换。
    - *install-certificate
  verify: {en: Check again., zh: 重新检查。}

- id: tls.not-yet-valid
  severity: fail
  flow: endpoint
  symptom-of: [node.clock-skew]
  title: {en: 'A certificate is not valid yet: the clocks differ', zh: 证书尚未生效：机器之间时间不一致}
  why:
    en: This machine's clock is behind that of the one that made the certificate. A hardware clock set to local time instead of UTC does that.
    zh: 本机时间比签发证书的机器慢。硬件时钟被设成本地时间而不是 UTC 时就会这样。
  fix:
    - *file-dates
    - *dates
    - en: Put every machine, the one that made the certificates too, on one time server, and set hardware clocks to UTC. If the issuer's clock was ahead, make the certificates again.
      zh: 让所有机器（包括生成证书的那台）使用同一台时间服务器，并把硬件时钟设为 UTC。如果是签发方的时间超前，请重新生成证书。
  verify: *in-date

- id: tls.ingress-default-cert
  severity: fail
  flow: endpoint
  symptom-of: [helm.tls-secret-missing]
  title: {en: The ingress serves its placeholder certificate, zh: Ingress 返回的是它自带的占位证书}
  why:
    en: It has no certificate for the name asked for. With tls=external Rancher's ingress has none at all, so a balancer that passes port 443 through exposes the placeholder.
    zh: Ingress 没有与所请求域名对应的证书。设置 tls=external 时 Rancher 的 Ingress 完全不带证书，若负载均衡器直接透传 443 端口，客户端拿到的就是占位证书。
  fix:
    - en: With tls=external, end TLS on the balancer with your own certificate and forward to port 80 of the nodes.
      zh: 如果使用 tls=external，请在负载均衡器上用你自己的证书终止 TLS，并转发到节点的 80 端口。
    - en: 'Otherwise, on Rancher''s own cluster, the ingress''s host must be {host}, and the secret tls-rancher-ingress must hold a certificate for it:'
      zh: '否则，在 Rancher 所在的集群上，Ingress 的 host 必须是 {host}，且 tls-rancher-ingress 中必须有该域名的证书：'
      run: '{kubectl} -n cattle-system get ingress/rancher secret/tls-rancher-ingress'
  verify: {en: 'This shows your own certificate:', zh: 此命令应显示你自己的证书：, run: *show-chain}

- id: tls.cacerts-empty
  severity: fail
  flow: endpoint
  symptom-of: [lb.forwarded-proto-missing, lb.backend-down]
  title: {en: 'The agent expects a CA, but Rancher''s cacerts setting is empty', zh: agent 需要 CA，但 Rancher 的 cacerts 设置为空}
  why:
    en: Agents learn whom to trust from that setting. It is empty unless privateCA is set, and in strict mode, the default from Rancher 2.9, that stops them even with a public certificate. A redirect loop or an error page gives the same message.
    zh: agent 通过该设置得知应信任哪个 CA。未设置 privateCA 时它为空；在 strict 模式下（Rancher 2.9 起的默认值），即使使用公共证书，agent 也会因此停止。重定向循环或错误页面也会导致同样的报错。
  fix:
    - unless: walked
      en: 'See what Rancher returns. An empty "value" is this cause; a 302 or a 5xx is the balancer''s fault.'
      zh: 先看 Rancher 返回什么。“value”为空即是本原因；返回 302 或 5xx 则是负载均衡器的问题。
      run: curl -ki https://{host}:{port}/v3/settings/cacerts
    - *private-ca
    - *set-private-ca
    - unless: walked
      en: With a certificate from a public CA, set agent-tls-mode to system-store instead, where your Rancher has that setting, and use a command without --ca-checksum.
      zh: 如果证书来自公共 CA，可改为把 agent-tls-mode 设为 system-store（若你的 Rancher 有此设置），并使用不带 --ca-checksum 的命令。
    - if: public-ca
      en: 'The certificate is from a public CA, so agents need no cacerts. Use a fresh command without --ca-checksum, and if Rancher has agent-tls-mode, set it to system-store: in the chart (agentTLSMode) if it was set there, or on Rancher''s own cluster:'
      zh: 证书来自公共 CA，agent 不需要 cacerts。请重新复制不带 --ca-checksum 的命令；如果 Rancher 有 agent-tls-mode 设置，请改为 system-store：原先在 chart 中设置的就修改 agentTLSMode，否则在 Rancher 所在的集群上执行：
      run: |
        {kubectl} patch settings.management.cattle.io agent-tls-mode --type merge -p '{"value":"system-store"}'
  verify: {en: The agent's log gets as far as "Connecting to proxy" without an error after it., zh: agent 日志中出现“Connecting to proxy”且其后没有报错。}

- id: tls.ca-checksum-mismatch
  severity: fail
  flow: endpoint
  title: {en: The CA checksum in the command is not that of Rancher's CA, zh: 命令中的 CA 校验和与 Rancher 的 CA 不一致}
  why:
    en: The command or agent dates from before the CA was changed, or the address leads to another Rancher. The checksum is over the PEM text; it is not the certificate's fingerprint.
    zh: 命令或 agent 是更换 CA 之前生成的，或者该地址指向了另一套 Rancher。校验和是对 PEM 文本计算的，不是证书指纹。
  fix:
    - en: Copy a fresh registration command from Rancher. For an agent already deployed, apply the import command again, which updates CATTLE_CA_CHECKSUM.
      zh: 请从 Rancher 重新复制注册命令。对于已部署的 agent，请重新执行导入命令，以更新 CATTLE_CA_CHECKSUM。
    - en: If a fresh command fails too, restart all Rancher pods so that they read the same CA, and make sure that the stored cacerts does not end in a blank line.
      zh: 如果新命令仍然失败，请重启所有 Rancher Pod 使它们读取同一个 CA，并确认保存的 cacerts 末尾没有空行。
  verify: {en: 'On Rancher 2.6 or later, this prints the command''s checksum:', zh: 在 Rancher 2.6 及以上版本，此命令的输出应与命令中的校验和一致：, run: 'curl -ks https://{host}:{port}/cacerts | sha256sum'}

- id: tls.file-unusable
  severity: fail
  title: {en: This is not the certificate or key that is needed, zh: 这不是所需的证书或私钥}
  why:
    en: Certificates and keys must be PEM, which is text that starts with "-----BEGIN". A key must have no password, since nobody is there to type it.
    zh: 证书和私钥必须是 PEM 格式，即以“-----BEGIN”开头的文本。私钥不能带口令，因为启动时没有人来输入。
  fix:
    - en: 'Choose another file, or convert this one. For a binary .cer, a .pfx, and a key with a password:'
      zh: 请换一个文件，或转换格式。以下命令依次用于二进制的 .cer、.pfx 和带口令的私钥：
      run: |
        openssl x509 -inform der -in server.cer -out server.crt
        openssl pkcs12 -nodes -in server.pfx -out server.pem
        openssl pkey -in locked.key -out server.key
  verify: &again {en: Check again., zh: 重新检查。}

- id: tls.key-mismatch
  severity: fail
  title: {en: The certificate's own private key is missing, zh: 缺少与证书配对的私钥}
  why:
    en: A certificate works only with the key from which its request was made. With another, nginx does not start and the ingress serves a placeholder.
    zh: 证书只能与生成其申请时所用的私钥配合使用。私钥不对时，nginx 无法启动，Ingress 则会返回占位证书。
  fix:
    - {en: 'Use the key that was made together with the request (.csr). If it is lost, the certificate must be issued again.', zh: 请使用与证书申请（.csr）一同生成的私钥。如果已丢失，只能重新签发证书。}
  verify: {en: 'Both print the same:', zh: 两条命令的输出应相同：, run: 'openssl x509 -noout -pubkey -in server.crt; openssl pkey -pubout -in server.key'}

- id: tls.ca-mismatch
  severity: fail
  title: {en: The certificate's root CA is missing, zh: 缺少该证书的根 CA}
  why:
    en: Rancher hands this CA to its agents, and they trust no certificate that it did not sign. A browser that opens the page proves nothing.
    zh: Rancher 会把这个 CA 交给 agent，不是由它签发的证书 agent 一概不信任。浏览器能打开页面并不说明问题。
  fix:
    - {en: 'Ask whoever issued the certificate for the root CA, and any intermediate CAs, as one PEM file. It needs no key.', zh: 请向证书签发方索取根 CA 及所有中间 CA，合并为一个 PEM 文件。不需要 CA 的私钥。}
  verify: {en: 'This says OK:', zh: 此命令应输出 OK：, run: openssl verify -CAfile ca.crt -untrusted server.crt server.crt}

- id: tls.chain-order
  severity: fail
  title: {en: The certificates are in the wrong order, zh: 证书链的顺序不对}
  why:
    en: A server takes the first as its own. If that is a CA's, the key does not match and the ingress serves a placeholder.
    zh: 服务器会把第一张当作自己的证书。如果第一张是 CA 的证书，私钥就对不上，Ingress 只会返回占位证书。
  fix:
    - {en: 'Put the server''s own first, then each issuer. Choosing to change the settings here does that for you:', zh: 请把服务器证书放在最前，其后依次是各级签发者。在以下流程中选择修改设置，heeler 会替你排好：, run: '{heeler} run rancher'}
  verify: *again
