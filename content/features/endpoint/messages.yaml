endpoint.link-dns: {en: DNS, zh: DNS}
endpoint.link-proxy: {en: proxy, zh: 代理}
endpoint.link-tcp: {en: TCP, zh: TCP}
endpoint.link-tls: {en: TLS, zh: TLS}
endpoint.link-http: {en: HTTP, zh: HTTP}
endpoint.link-ca: {en: CA, zh: CA}
endpoint.link-websocket: {en: WebSocket, zh: WebSocket}
endpoint.link-server-url: {en: server-url, zh: server-url}
endpoint.link-token: {en: token, zh: 令牌}
endpoint.not-reached: {en: 'The later links were not reached, so they are not checked', zh: 后面的环节未能到达，因此没有检查}
endpoint.only-at: {en: 'Seen only at {addresses}.', zh: '仅在 {addresses} 上出现。'}
endpoint.no-answer: {en: no answer in time, zh: 超时，没有应答}

endpoint.https-instead: {en: 'Agents need HTTPS, so {server} is checked instead', zh: 'agent 必须使用 HTTPS，因此改为检查 {server}'}
endpoint.bad-server:
  en: 'The address is a name or an IP address, with a port if needed: rancher.example.com or https://192.0.2.10:8443.'
  zh: '地址应为域名或 IP，必要时带端口，例如 rancher.example.com 或 https://192.0.2.10:8443。'
endpoint.bad-ca-checksum:
  en: 'A CA checksum is 64 characters from 0-9 and a-f, without colons. It may have been cut in copying.'
  zh: CA 校验和由 64 个 0-9、a-f 字符组成，不含冒号。可能是复制时被截断了。
endpoint.bad-agent: {en: 'agent is docker, system-agent or cluster.', zh: agent 只能是 docker、system-agent 或 cluster。}
endpoint.bad-tls-mode: {en: tls-mode is strict or system-store., zh: tls-mode 只能是 strict 或 system-store。}
endpoint.bad-nameserver:
  en: 'nameserver is a host, with a port if needed: 192.0.2.53 or 192.0.2.53:5353.'
  zh: 'nameserver 应为主机地址，必要时带端口，例如 192.0.2.53 或 192.0.2.53:5353。'
endpoint.bad-token: {en: The token has a line break or a control character in it., zh: 令牌中含有换行或控制字符。}

endpoint.dns-not-needed: {en: '{host} needs no DNS', zh: '{host} 无需 DNS 解析'}
endpoint.dns-by-proxy: {en: 'The proxy looks up {host}', zh: '{host} 由代理负责解析'}
endpoint.resolved: {en: '{host} resolves to {addresses}', zh: '{host} 解析为 {addresses}'}
endpoint.unresolved: {en: 'Neither DNS nor /etc/hosts gives an address for {host}.', zh: 'DNS 和 /etc/hosts 都给不出 {host} 的地址。'}
endpoint.proxy-unresolved:
  en: '{host} is the proxy that HTTPS_PROXY names, and it has no address.'
  zh: '{host} 是 HTTPS_PROXY 指定的代理，但解析不到它的地址。'
endpoint.hosts-only:
  en: 'Only /etc/hosts knows {host}. That serves this machine, but not the cluster agent, which runs in a pod.'
  zh: '只有 /etc/hosts 认识 {host}。本机可以使用，但运行在 Pod 中的 cluster agent 不行。'
endpoint.no-such-name: {en: does not know the name, zh: 不认识该域名}
endpoint.no-nameserver: {en: names no DNS server, zh: 没有配置 DNS 服务器}
endpoint.nameserver-unresolved: {en: this DNS server's own name does not resolve, zh: 该 DNS 服务器自身的域名无法解析}

endpoint.proxy-used: {en: 'Through the proxy {proxy}; the agent needs HTTPS_PROXY too', zh: '经代理 {proxy} 访问；agent 也需要设置 HTTPS_PROXY'}
endpoint.proxy-malformed:
  en: 'HTTPS_PROXY is not a valid address. In a password, write # as %23, / as %2F, ? as %3F and % as %25.'
  zh: 'HTTPS_PROXY 不是有效的地址。密码中的 # 要写成 %23，/ 写成 %2F，? 写成 %3F，% 写成 %25。'
endpoint.proxy-down: {en: No connection to the proxy can be made., zh: 连接不上代理。}
endpoint.proxy-wants-password: {en: The proxy wants a user name and password that it accepts., zh: 代理要求提供正确的用户名和密码。}
endpoint.proxy-refuses: {en: 'The proxy does not connect to {server}.', zh: '代理没有建立到 {server} 的连接。'}
endpoint.direct-works: {en: 'Without the proxy, Rancher''s port is open.', zh: 不走代理时，Rancher 的端口是通的。}
endpoint.no-proxy:
  en: 'To reach Rancher directly, run this and start heeler again. Give the agent the same value:'
  zh: 如需直连 Rancher，请执行此命令后重新运行 heeler，并为 agent 设置相同的值：

endpoint.tunnel-open: {en: 'The proxy connects to {server}', zh: '代理已连通 {server}'}
endpoint.port-open: {en: 'Port {port} is open at {addresses}', zh: '{addresses} 的 {port} 端口可以连接'}
endpoint.other-address-works:
  en: 'Another address of the name works, so agents get through, perhaps after a wait. Fix this one or take it out of DNS.'
  zh: 该域名的其他地址可用，agent 仍能连上，但可能需要等待。请修复此地址，或把它从 DNS 中移除。

endpoint.certificate-fits: {en: 'The certificate fits the name and lasts until {until}', zh: '证书与地址匹配，有效期至 {until}'}
endpoint.not-tls: {en: This port speaks plain HTTP or some other protocol., zh: 该端口使用的是明文 HTTP 或其他协议。}
endpoint.closed-in-handshake:
  en: 'The connection was closed before any certificate came, as a TCP balancer does when it has no backend. A firewall that filters by name looks the same.'
  zh: 还没收到证书，连接就被关闭了：TCP 负载均衡器没有可用后端时就会这样。防火墙按域名拦截时现象相同。
endpoint.handshake-stalls:
  en: 'No certificate came: the backend hangs, or large packets are lost on the way (MTU).'
  zh: 一直没有收到证书：后端没有响应，或者大数据包在途中丢失（MTU 问题）。
endpoint.name-not-listed: {en: '{host} is not among its names.', zh: '证书所列的名称中没有 {host}。'}
endpoint.clocks:
  en: 'It is {ours} here and {theirs} on the server. Set the one that is wrong.'
  zh: '本机时间为 {ours}，服务器时间为 {theirs}。请校正不准的一方。'
endpoint.time-here: {en: 'It is {now} on this machine.', zh: '本机当前时间为 {now}。'}
endpoint.valid-between: {en: 'valid {from} to {until}', zh: '有效期 {from} 至 {until}'}
endpoint.days-left: {en: '{days} {days|day|days} left, until {until}', zh: '还剩 {days} 天，{until} 到期'}
endpoint.self-signed: {en: self-signed, zh: 自签名}
endpoint.issued-by: {en: 'issued by {issuer}', zh: '由 {issuer} 签发'}

endpoint.rancher-answers: {en: Rancher answers, zh: Rancher 应答正常}
endpoint.rancher-version-answers: {en: 'Rancher {version} answers', zh: 'Rancher {version} 应答正常'}
endpoint.only-ping: {en: '/ping answers, so health checks do not show this.', zh: /ping 是正常的，所以健康检查发现不了这个问题。}
endpoint.system-agent-needs:
  en: 'The system-agent needs this path, which Rancher has from 2.6.'
  zh: system-agent 需要访问此路径，Rancher 从 2.6 起才提供。
endpoint.redirected: {en: The request is sent elsewhere; heeler does not follow it., zh: 请求被重定向到了别处，heeler 不会跟随。}
endpoint.kubernetes-api: {en: This is the Kubernetes API. Rancher is usually on port 443., zh: 这是 Kubernetes API。Rancher 通常使用 443 端口。}

endpoint.cacerts-not-fetched:
  en: 'Trust and CA checksum not checked: cacerts could not be fetched'
  zh: 未能获取 cacerts，因此没有检查证书信任和 CA 校验和
endpoint.placeholder-not-judged:
  en: Trust and CA checksum not checked until your own certificate is served
  zh: 尚未返回你自己的证书，因此没有检查证书信任和 CA 校验和
endpoint.chains-to-cacerts: {en: 'The certificate is signed by Rancher''s CA ({ca})', zh: '证书由 Rancher 的 CA（{ca}）签发'}
endpoint.chains-to-system:
  en: 'cacerts is empty, and the system''s CAs vouch for the certificate'
  zh: cacerts 为空，证书受系统 CA 信任
endpoint.mode-announced: {en: 'Rancher gives agent-tls-mode as {mode}', zh: 'Rancher 告知 agent-tls-mode 为 {mode}'}
endpoint.mode-absent: {en: 'Rancher {version} has no strict TLS mode', zh: 'Rancher {version} 没有 strict TLS 模式'}
endpoint.mode-assumed:
  en: 'agent-tls-mode is assumed to be {mode}, as on a new {version} (change with --set tls-mode=)'
  zh: '按全新安装的 {version} 推断 agent-tls-mode 为 {mode}（可用 --set tls-mode= 指定）'
endpoint.mode-of-old-rancher:
  en: 'agent-tls-mode is assumed to be system-store: Rancher tells no version'
  zh: Rancher 未告知版本，推断 agent-tls-mode 为 system-store
endpoint.strict-needs-ca: {en: In strict mode agents trust cacerts alone., zh: strict 模式下 agent 只信任 cacerts。}
endpoint.checksum-needs-ca:
  en: 'The command has a CA checksum, but Rancher has no CA to compare it with.'
  zh: 命令中带有 CA 校验和，但 Rancher 没有可供比对的 CA。
endpoint.trusted-only-here:
  en: This machine trusts the certificate only because its CA was added here. Agents in containers do not have that CA.
  zh: 本机信任该证书，只是因为在本机添加过它的 CA；容器中的 agent 没有这个 CA。
endpoint.falls-back-to-system:
  en: 'cacerts does not vouch for it, but the system''s CAs do. That works until agent-tls-mode is strict.'
  zh: cacerts 无法验证该证书，但系统 CA 可以。目前可用，agent-tls-mode 改为 strict 后就会失败。
endpoint.issuer-not-sent:
  en: '{issuer} looks like an intermediate CA, and is not sent. If it is a root, it belongs in Rancher''s cacerts instead.'
  zh: '{issuer} 看起来是中间 CA，但服务器没有发送它。如果它其实是根 CA，则应写入 Rancher 的 cacerts。'
endpoint.private-without-cacerts:
  en: 'No CA of this system vouches for it, and Rancher gives agents none. With a private CA, privateCA=true is not optional.'
  zh: 系统中没有能验证它的 CA，Rancher 也没有向 agent 提供 CA。使用私有 CA 时必须设置 privateCA=true。
endpoint.same-name-other-ca:
  en: 'cacerts has a CA of the right name, but it does not verify; it may have been made again ({error}).'
  zh: 'cacerts 中有同名的 CA，但验证不通过，可能是 CA 被重新生成过（{error}）。'
endpoint.not-from-cacerts:
  en: 'Its issuer is not in Rancher''s cacerts. If that issuer is an intermediate CA, serve it after the certificate instead.'
  zh: 它的签发者不在 Rancher 的 cacerts 中。如果该签发者是中间 CA，只需把它附在服务器证书之后一并发送。
endpoint.empty: {en: empty, zh: 为空}

endpoint.in-command: {en: command, zh: 命令中}
endpoint.by-every-agent: {en: actual, zh: 实际值}
endpoint.by-rancher-agent: {en: as the Docker and cluster agents compute it, zh: Docker agent 和 cluster agent 算出的值}
endpoint.by-system-agent: {en: as the system-agent computes it, zh: system-agent 算出的值}
endpoint.checksum-matches: {en: The CA checksum matches, zh: CA 校验和一致}
endpoint.no-checksum:
  en: 'No CA checksum given to compare; Rancher''s starts with {start}'
  zh: '未提供 CA 校验和，没有比对；Rancher 的校验和以 {start} 开头'
endpoint.checksum-not-fetched: {en: 'CA checksum not checked: /cacerts could not be fetched', zh: 未能获取 /cacerts，因此没有检查 CA 校验和}
endpoint.cacerts-ends-in-newline:
  en: 'The stored cacerts ends in a newline. The Docker and cluster agents add another, so even a fresh command fails.'
  zh: 保存的 cacerts 以换行结尾，而 Docker agent 和 cluster agent 会再加一个换行，所以即使是新复制的命令也会失败。
endpoint.checksum-is-fingerprint: {en: The value given is a certificate's fingerprint., zh: 所给的值是证书指纹。}

endpoint.upgrade-arrives: {en: A WebSocket request reaches Rancher with its Connection header, zh: WebSocket 请求能带着 Connection 请求头到达 Rancher}
endpoint.upgrade-stripped: {en: The request reached Rancher without its Connection header., zh: 请求到达 Rancher 时已经没有 Connection 请求头。}
endpoint.upgrade-intercepted:
  en: 'Other requests reach Rancher, but this one did not get Rancher''s reply.'
  zh: 其他请求都能到达 Rancher，唯独这个请求没有得到 Rancher 的应答。
endpoint.only-upgrades-loop:
  en: 'Only the WebSocket request is redirected: look at the rule for its path.'
  zh: 只有 WebSocket 请求被重定向，请检查该路径对应的规则。

endpoint.server-url-matches: {en: server-url is this address, zh: server-url 就是这个地址}
endpoint.server-url-not-told: {en: 'server-url not compared: Rancher tells it only from 2.6', zh: 没有比对 server-url：Rancher 从 2.6 起才对外提供}
endpoint.server-url-not-fetched:
  en: 'server-url not checked: /system-agent-install.sh could not be fetched'
  zh: 未能获取 /system-agent-install.sh，因此没有检查 server-url
endpoint.server-url-unset: {en: It is not set., zh: 该设置为空。}
endpoint.server-url-malformed: {en: 'It has to be https:// and a host, with no path.', zh: '它必须是 https:// 加主机名，且不带路径。'}
endpoint.server-url-loopback:
  en: 'On any other machine, and in any pod, that address is not Rancher.'
  zh: 在其他机器上或 Pod 中，这个地址指向的并不是 Rancher。
endpoint.server-url-differs:
  en: 'Agents are sent there, not to {server}. It may work too, but was not tried.'
  zh: 'agent 会访问该地址，而不是 {server}。它也许同样可用，但尚未检查。'
endpoint.set-server-url:
  en: 'If the address that you checked is the right one, you can also run this on Rancher''s own cluster:'
  zh: 如果你检查的地址才是正确的，也可以在 Rancher 所在的集群上执行：

endpoint.token-valid: {en: Rancher knows the token, zh: 令牌有效}
endpoint.token-needs-checksum:
  en: 'Token not sent: without a CA checksum the server cannot be verified'
  zh: 缺少 CA 校验和，无法验证服务器身份，因此没有检查令牌
endpoint.token-not-sent: {en: 'Token not sent: the server could not be verified', zh: 未能验证服务器身份，因此没有检查令牌}
endpoint.token-unanswered: {en: 'Token not checked: no reply came', zh: 没有收到应答，未能检查令牌}
endpoint.token-unclear:
  en: 'Token not checked: the reply ({status}) says nothing about it'
  zh: '应答（{status}）无法说明令牌是否有效'

endpoint.nginx-location:
  en: 'nginx: put these in the location that forwards to Rancher, in place of any lines that set the same, then run "nginx -t && nginx -s reload":'
  zh: nginx：把以下内容写入转发到 Rancher 的 location（替换已有的同名设置），然后执行“nginx -t && nginx -s reload”：
endpoint.haproxy-headers:
  en: 'HAProxy: put these in the frontend that ends TLS, then reload it:'
  zh: HAProxy：把以下内容写入终止 TLS 的 frontend，然后重新加载：
endpoint.nginx-server:
  en: 'To end TLS on nginx, put this in its http block and remove the stream block for this port. Use your own certificate files, and a server line for each node in place of 192.0.2.11:'
  zh: 在 nginx 上终止 TLS：把以下内容写入 http 块，并删除该端口的 stream 配置。请换成你自己的证书文件，并把 192.0.2.11 换成各节点的地址（每个节点一行）：
endpoint.haproxy-listen:
  en: 'Or on HAProxy, in place of the section for this port, with the same changes:'
  zh: 或者在 HAProxy 上：用以下内容替换该端口的配置段，同样要换成你自己的证书和节点地址：
