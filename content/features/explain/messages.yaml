explain.read: {en: 'Read {lines} {lines|line|lines} from {files} {files|source|sources}', zh: '已读取 {files} 个来源，共 {lines} 行'}
explain.long-lines: {en: '{count} {count|line is|lines are} longer than the limit of {limit} MiB and not read', zh: '有 {count} 行超过 {limit} MiB 的长度上限，未读取'}
explain.skipped: {en: '{count} {count|file is|files are} binary or unreadable, such as {example}', zh: '有 {count} 个文件是二进制文件或无法读取，例如 {example}'}
explain.empty: {en: The input is empty., zh: 输入内容为空。}
explain.binary: {en: 'a binary file, not text; of archives only gzip and tar are opened', zh: 是二进制文件而不是文本；压缩包只支持 gzip 和 tar}
explain.binary-journal: {en: 'a binary journal; pipe "journalctl --file" of it to "heeler explain -"', zh: 是二进制的 journal 文件；请用“journalctl --file”读出后通过管道交给“heeler explain -”}
explain.nested: {en: 'packed more than {limit} layers deep', zh: '压缩嵌套超过 {limit} 层'}
explain.bomb:
  en: 'this archive unpacks to over {limit} MiB and over {ratio} times its size, which is past the limit'
  zh: '该压缩包解压后超过 {limit} MiB，且超过其自身大小的 {ratio} 倍，超出了上限'
explain.too-many: {en: 'more files than the limit of {limit}', zh: '文件数量超过了 {limit} 个的上限'}

explain.corrected: {en: 'Corrected:', zh: 改正后的内容：}
explain.meant: {en: '"{key}" should be "{meant}".', zh: '“{key}”应为“{meant}”。'}
explain.missing: {en: 'Missing: {options}.', zh: '缺少：{options}。'}
explain.yaml-says: {en: 'The YAML parser says: {error}.', zh: 'YAML 解析器提示：{error}。'}
explain.no-login-for: {en: 'It has no entry for the mirror {registry}.', zh: '其中没有镜像仓库 {registry} 的条目。'}
explain.mirror-proxied: {en: 'noProxy lacks the mirror {registry}.', zh: 'noProxy 中缺少镜像仓库 {registry}。'}
explain.machines-proxied:
  en: No machine network is given, so only the default 10.0.0.0/16 bypasses the proxy.
  zh: 没有指定主机网段，因此只有默认的 10.0.0.0/16 不走代理。
explain.held-object: {en: An object that is being deleted waits for these., zh: 一个正在删除的对象在等待这些 finalizer。}
explain.perhaps-the-paste:
  en: The program failed for another reason, so this probably came with the pasting.
  zh: 程序是因为别的原因失败的，所以这很可能只是粘贴时造成的。
explain.side-effect: {en: Probably a side effect of the fault above., zh: 很可能是上述故障的连带现象。}
explain.recovered: {en: A later line shows that it came up., zh: 后面的日志表明它已经正常启动。}

explain.module-warning:
  en: This is only a warning; the module may be built in or not needed. It matters if the service then fails.
  zh: 这只是警告，该模块可能已内置或并不需要。只有服务随后启动失败时才需要处理。
explain.pre-start-check:
  en: A step before the start failed, and the first of those is the check for nm-cloud-setup. "systemctl status" shows which step it was.
  zh: 启动前的某个步骤失败了，其中第一步就是检查 nm-cloud-setup。用“systemctl status”可以看到具体是哪一步。
explain.same-name-other-key:
  en: A CA of the same name but with another key signed it. That is an earlier cluster's, on this node or in a copied kubeconfig.
  zh: 签发它的 CA 名称相同但密钥不同，即以前集群的 CA，残留在本节点上或复制来的 kubeconfig 中。
explain.or-other-version:
  en: If cert-manager's pods do run, it serves another API version instead (helm.cert-manager-api-mismatch). The check below tells which.
  zh: 如果 cert-manager 的 Pod 在运行，则是它提供的 API 版本不同（helm.cert-manager-api-mismatch）。下面的验证命令可以区分。
explain.or-intermediate:
  en: Either the served certificate is from another CA than Rancher's cacerts, or an intermediate is missing. The first step below tells which.
  zh: 可能是服务器证书并非由 Rancher cacerts 中的 CA 签发，也可能是缺少中间证书。下面的第一步可以区分。
explain.or-private-ca:
  en: The agent says the same when Rancher's cacerts lacks your private CA (tls.unknown-authority). If the check below passes, that is the case.
  zh: Rancher 的 cacerts 中没有你的私有 CA 时（tls.unknown-authority），agent 也会这样报错。如果下面的验证通过，就属于这种情况。
explain.or-balancer:
  en: Rancher answers a wrong token with 500. A 401 can also be a proxy that drops the X-Cattle headers; if a fresh command fails too, look there.
  zh: 令牌错误时 Rancher 返回 500。401 也可能是代理丢弃了 X-Cattle 请求头；如果新命令仍然失败，请检查代理。
explain.not-rancher:
  en: Something answered 404, so the request did not reach Rancher; usually the name is not the chart's hostname.
  zh: 返回了 404，说明请求没有到达 Rancher；通常是所用域名与 chart 的 hostname 不一致。
explain.pod-on-other-node:
  en: If the same request works from the node that runs the target pod, it is the pod network; if not, that pod itself is down.
  zh: 如果在目标 Pod 所在的节点上同样的请求能成功，就是 Pod 网络的问题；否则是该 Pod 本身故障。
explain.or-clock: {en: A wrong clock gives the same error; the first step below rules that out., zh: 系统时间不对也会出现同样的错误；下面的第一步可以排除。}
explain.early-or-late:
  en: This message does not say whether the certificate is too old or the clock is behind. The first step below tells which.
  zh: 这条信息没有说明是证书已过期还是时钟落后。下面的第一步可以区分。
explain.join-port:
  en: The node cannot reach the address in its "server" line (RKE2 port 9345, K3s 6443). If this is the first server, that line should not be there.
  zh: 节点连不上“server”一行中的地址（RKE2 为 9345 端口，K3s 为 6443）。如果这是第一台 server，则不应有这一行。
explain.handshake-status:
  en: These lines give no status, so a wrong token or a Rancher that is down is possible too. "heeler run endpoint" tells them apart.
  zh: 这些日志没有给出状态码，因此也可能是令牌错误或 Rancher 不可用。可用“heeler run endpoint”区分。
explain.node-works:
  en: The node is Ready, so this has not stopped it. If it has only just started, check again in five minutes.
  zh: 节点已就绪，说明这并未妨碍它运行。如果节点刚刚启动，请五分钟后再检查一次。
explain.selinux-warning:
  en: This is only a warning, and the service goes on. It matters if containers must be confined by SELinux, or are then denied their files.
  zh: 这只是警告，服务会继续运行。只有在需要用 SELinux 限制容器，或容器随后被拒绝访问文件时才需要处理。
explain.hub-name:
  en: Docker Hub gives this answer for any name that it does not have, as well as for a private image.
  zh: 无论是名称不存在还是镜像为私有，Docker Hub 都会这样回答。
explain.rancher-container-certificate:
  en: It is that of the K3s inside Rancher's container. If the clock is right, back up Rancher's data. Then, in the container, delete the secrets kube-system/k3s-serving and cattle-system/serving-cert (kubectl --insecure-skip-tls-verify) and the file /var/lib/rancher/k3s/server/tls/dynamic-cert.json, and restart it. Keep the rest of that folder.
  zh: 这是 Rancher 容器内 K3s 的证书。如果时间无误，请先备份 Rancher 的数据，然后在容器内删除 Secret kube-system/k3s-serving 和 cattle-system/serving-cert（kubectl --insecure-skip-tls-verify）以及文件 /var/lib/rancher/k3s/server/tls/dynamic-cert.json，再重启容器。该目录中的其他文件请保留。
