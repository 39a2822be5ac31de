- id: registry.image-missing
  severity: fail
  flow: images
  title: {en: An image or tag is not in the registry, zh: 镜像仓库中没有该镜像或标签}
  why:
    en: The name is wrong, the load was incomplete, or the list was for another version. rancher-images.txt covers only the RKE2 and K3s patches that existed when that Rancher came out. Harbor also needs each project to exist first.
    zh: 名称有误，或者镜像没有导入完整，或者镜像清单对应的是别的版本。rancher-images.txt 只包含该 Rancher 发布时已有的 RKE2 和 K3s 补丁版本。Harbor 还要求先创建好对应的项目。
  fix:
    - if: docker-hub
      en: 'Check the spelling of {image}, and that it starts with its registry''s name. If it is a private image, give the pod an imagePullSecret.'
      zh: '请检查 {image} 的拼写，并确认它以所在镜像仓库的名称开头。如果是私有镜像，请为 Pod 配置 imagePullSecret。'
    - only: [rke2, k3s, rke1]
      unless: docker-hub
      en: 'Push {image} under exactly that name, or choose a version whose images you have.'
      zh: '请按完全相同的名称推送 {image}，或改用已有镜像的版本。'
    - {only: [openshift], unless: docker-hub, en: 'For an OpenShift mirror, run the mirror command again; it skips what is there.', zh: OpenShift 镜像仓库请重新执行 mirror 命令，已存在的内容会被跳过。}
  # Where heeler asked the registry itself, checking again is the test.
  verify: &pulls
    unless: registry-url
    en: 'On an RKE2 or K3s node, this succeeds (on RKE1, "docker pull"; on OpenShift, "crictl pull"):'
    zh: 在 RKE2 或 K3s 节点上执行应成功（RKE1 请用“docker pull”，OpenShift 请用“crictl pull”）：
    run: sudo env PATH="$PATH:/var/lib/rancher/rke2/bin" crictl -r unix:///run/k3s/containerd/containerd.sock pull {image}

- id: registry.plain-http
  severity: fail
  flow: images
  title: {en: 'The registry speaks HTTP, but the runtime uses HTTPS', zh: 镜像仓库使用 HTTP，而容器运行时使用 HTTPS}
  why:
    en: Runtimes use HTTPS unless told otherwise for that exact registry name. A mirror entry for docker.io does not cover images that carry the registry's own name.
    zh: 除非针对该仓库名称专门配置，运行时总是使用 HTTPS。为 docker.io 配置的 mirror 对带有仓库自身名称的镜像不生效。
  fix:
    - only: [rke2, k3s]
      en: 'In /etc/rancher/{engine}/registries.yaml on every node, add under mirrors an entry named {registry} whose endpoint list holds http://{registry}, then restart:'
      zh: '在每个节点的 /etc/rancher/{engine}/registries.yaml 中，于 mirrors 下添加名为 {registry} 的条目，其 endpoint 列表写 http://{registry}，然后重启：'
      run: &restart sudo systemctl restart {unit}
    - {only: [rke1], en: 'For Docker, add {registry} to insecure-registries in /etc/docker/daemon.json and restart it.', zh: 'Docker 请把 {registry} 加入 /etc/docker/daemon.json 的 insecure-registries 并重启。'}
    - {only: [openshift], en: An OpenShift install needs the mirror to serve TLS. Give it a certificate., zh: 安装 OpenShift 要求镜像仓库使用 TLS，请为它配置证书。}
  verify: *pulls

- id: registry.public-pull
  severity: fail
  flow: images
  symptom-of: [rke2.artifact-mismatch, registry.unauthorized, registry.untrusted-ca, registry.image-missing, registry.plain-http, rke2.config-syntax, rke2.config-misplaced, rke2.unknown-key]
  title: {en: A node without internet access pulls from a public registry, zh: 无法访问互联网的节点在从公共仓库拉取镜像}
  why:
    en: The image is not on the node, and no private registry is set for it. Or one is set and failed; the public registry is tried last, so its error hides the real one.
    zh: 节点上没有该镜像，也没有为它配置私有仓库；或者配置了但拉取失败。公共仓库是最后才尝试的，所以它的报错会掩盖真正的原因。
  fix:
    - only: [rke2, k3s]
      en: 'Put this exact version''s image archive in /var/lib/rancher/{engine}/agent/images, or set system-default-registry or a docker.io mirror. If a mirror is set, its own error is here:'
      zh: '请把完全对应版本的镜像包放入 /var/lib/rancher/{engine}/agent/images，或者配置 system-default-registry 或 docker.io 的 mirror。如果已配置 mirror，它自己的报错在这里：'
      run: sudo heeler explain /var/lib/rancher/{engine}/agent/containerd/containerd.log
    - {only: [rke2, k3s, rke1], en: 'For Rancher''s own images, set systemDefaultRegistry and useBundledSystemChart=true, and up to 2.12.2 also rancherImage.', zh: Rancher 自身的镜像请设置 systemDefaultRegistry 和 useBundledSystemChart=true；2.12.2 及更早版本还要设置 rancherImage。}
    - {only: [openshift], en: 'For OpenShift, map both ocp-release and ocp-v4.0-art-dev to the mirror in install-config.yaml, and use the installer extracted from the mirror. Only pulls by digest are redirected.', zh: OpenShift 请在 install-config.yaml 中把 ocp-release 和 ocp-v4.0-art-dev 都映射到镜像仓库，并使用从镜像仓库提取的安装程序。只有按 digest 的拉取才会被重定向。}
    - {en: 'If the node is meant to be online, its DNS, proxy or firewall keeps it from that registry.', zh: 如果该节点本应能上网，则是 DNS、代理或防火墙使它访问不到该仓库。}
  verify: *pulls

- id: registry.unauthorized
  severity: fail
  flow: images
  symptom-of: [ocp.pull-secret-invalid, rke2.config-misplaced, rke2.unknown-key]
  title: {en: The registry refuses the credentials or got none, zh: 镜像仓库拒绝了凭据，或没有收到凭据}
  why:
    en: Credentials are looked up by the registry's exact host and port, and a login made by hand does not reach a node's own pulls. Some registries also answer this for a repository that does not exist.
    zh: 凭据是按仓库的主机名和端口精确匹配的，手动登录（如 docker login）对节点自身的拉取不生效。有些仓库在镜像不存在时也会返回这种错误。
  fix:
    - if: registry-url
      en: Give heeler a login that may pull, in the guide or as username and password. The nodes need one too.
      zh: 请在向导中（或通过 username 和 password）向 heeler 提供有拉取权限的账号。节点同样需要凭据。
    - only: [rke2, k3s]
      unless: registry-url
      en: 'In /etc/rancher/{engine}/registries.yaml, put username and password under configs, {registry}, auth. The key is the mirror''s host, not docker.io. Then restart:'
      zh: '在 /etc/rancher/{engine}/registries.yaml 的 configs → {registry} → auth 下填写 username 和 password。键名应是 mirror 的主机名而不是 docker.io。然后重启：'
      run: *restart
    - {only: [rke1], unless: registry-url, en: 'On RKE1, add it under private_registries, or in the cluster''s Private Registry settings in Rancher.', zh: RKE1 请把它加入 private_registries，或在 Rancher 集群配置的“私有镜像仓库”中填写。}
    - {only: [openshift], unless: registry-url, en: 'For OpenShift, the pull secret needs an entry for {registry}, whose auth is user:password in base64 without a line break.', zh: 'OpenShift 的 pull secret 中需要有 {registry} 的条目，其 auth 为“用户名:密码”的 base64 编码，不能带换行。'}
  verify: *pulls

- id: registry.untrusted-ca
  severity: fail
  flow: images
  symptom-of: [rke2.config-misplaced, rke2.unknown-key]
  title: {en: The container runtime does not trust the registry's certificate, zh: 容器运行时不信任镜像仓库的证书}
  why:
    en: The registry's certificate is from a private CA, which each node has to be given. A CA that was set for another purpose, such as the cluster's web interface, does not apply to image pulls.
    zh: 仓库证书由私有 CA 签发，每个节点都需要配置该 CA。为其他用途（如 Web 界面）配置的 CA 对镜像拉取不生效。
  fix:
    - if: registry-url
      en: Give heeler the CA's certificate, from the menu or with --set ca=FILE.
      zh: 请通过菜单（或 --set ca=文件）向 heeler 提供 CA 证书。
    - only: [rke2, k3s, rke1]
      if: registry-url
      en: Every node needs it too, as ca_file in registries.yaml or in Docker's certs.d. Once the check passes, the guide shows how.
      zh: 每个节点也需要它：写在 registries.yaml 的 ca_file 中，或放入 Docker 的 certs.d。检查通过后，向导会给出具体做法。
    - only: [rke2, k3s]
      unless: registry-url
      en: 'Copy the CA to every node, name it in /etc/rancher/{engine}/registries.yaml under configs, {registry}, tls, ca_file, and restart. For a cluster made by Rancher, enter it in the cluster''s Registries settings; for Rancher in Docker, mount such a file at /etc/rancher/k3s/registries.yaml.'
      zh: '把 CA 复制到每个节点，在 /etc/rancher/{engine}/registries.yaml 的 configs → {registry} → tls → ca_file 中指定，然后重启。由 Rancher 创建的集群请在集群的“镜像仓库”设置中填写；Docker 方式的 Rancher 请把该文件挂载到 /etc/rancher/k3s/registries.yaml。'
      run: *restart
    - {only: [rke1], unless: registry-url, en: 'For Docker, save the CA as /etc/docker/certs.d/{registry}/ca.crt.', zh: 'Docker 请把 CA 保存为 /etc/docker/certs.d/{registry}/ca.crt。'}
    - {only: [openshift], unless: registry-url, en: 'For OpenShift, put the CA in additionalTrustBundle and make the Ignition files again in a new directory. On the helper host, add it to /etc/pki/ca-trust/source/anchors and run update-ca-trust.', zh: OpenShift 请把 CA 写入 additionalTrustBundle，并在新目录中重新生成 Ignition 文件。在辅助主机上，请把它放入 /etc/pki/ca-trust/source/anchors 并执行 update-ca-trust。}
  verify: *pulls

- id: registry.rate-limited
  severity: fail
  title: {en: The registry limits how much you may pull, zh: 镜像仓库限制了拉取频率}
  why: {en: Docker Hub counts anonymous pulls by address., zh: Docker Hub 按来源地址统计匿名拉取的次数。}
  fix:
    - {if: registry-url, en: 'heeler slowed down and waited, but the limit stayed. Check again later.', zh: heeler 已降低速度并等待，但限制仍未解除，请稍后重新检查。}
    - {en: 'Give the nodes credentials for it, or pull through a mirror of your own. The limit lifts within hours.', zh: 请为节点配置该仓库的账号，或通过自建的 mirror 拉取。限制会在几小时内解除。}
  verify: *pulls

- id: registry.wrong-architecture
  severity: fail
  flow: images
  title: {en: The image is for another CPU architecture, zh: 镜像的 CPU 架构与节点不符}
  why:
    en: Pulling and pushing with Docker copies only the architecture of the machine that does it.
    zh: 用 Docker 拉取再推送，只会复制执行操作那台机器所属架构的镜像。
  fix:
    - {en: 'Copy the image again with "skopeo copy --all", or with --platform set to what this prints on the node:', zh: 请用“skopeo copy --all”重新复制镜像，或把 --platform 设为此命令在节点上显示的架构：, run: uname -m}
  verify: *pulls

- id: registry.image-incomplete
  severity: fail
  title: {en: 'An image is listed, but a part of it is missing or damaged', zh: 镜像已登记，但部分内容缺失或损坏}
  why:
    en: The registry shows the tag, and the pull still fails. A copy was cut off or left out an architecture, or the registry's storage was cleaned or moved.
    zh: 仓库里能看到该标签，拉取却会失败。原因是复制中断或漏掉了某个架构，或者仓库的存储被清理、迁移过。
  fix:
    - en: Push these images again. If the registry says that it has everything already, restart it first, since it remembers layers that its disk has lost.
      zh: 请重新推送这些镜像。如果仓库声称内容都已存在，请先重启它，因为它的缓存里还记着磁盘上已丢失的镜像层。
  verify: *pulls

- id: registry.bad-answer
  severity: fail
  title: {en: What answers there is not a working registry, zh: 该地址上应答的不是正常工作的镜像仓库}
  why:
    en: The port may be a web page's, or need HTTPS or a client certificate. An error from 500 up comes from the registry itself, or from a balancer with no registry behind it.
    zh: 该端口可能只是网页端口，或者要求 HTTPS 或客户端证书。500 及以上的错误来自仓库本身，或来自后端没有可用仓库的负载均衡器。
  fix:
    - en: Use the host and port that "docker login" takes. If they are right, read the registry's own log, and see whether its disk is full.
      zh: 请使用“docker login”所用的主机和端口。如果地址无误，请查看仓库自身的日志，并确认其磁盘是否已满。
  verify: &answers {en: 'This shows status 200 or 401:', zh: 此命令应显示状态码 200 或 401：, run: 'curl -ki {registry-url}'}

- id: registry.other-host
  severity: fail
  title: {en: The registry sends heeler to a host that you have not named, zh: 镜像仓库要求 heeler 访问一台你没有指定的主机}
  why:
    en: A registry may keep its login service or its storage elsewhere, or know itself by another name. heeler contacts only hosts that you name, so it sent nothing there.
    zh: 镜像仓库的登录服务或存储可能在别的主机上，它也可能用另一个名字称呼自己。heeler 只访问你指定的主机，所以没有向那里发送任何内容。
  fix:
    - en: 'If you trust {other-host} with your login, allow it in the guide, or with the answer also-contact. Every node must be able to reach it too.'
      zh: '如果可以把凭据交给 {other-host}，请在向导中允许，或通过 also-contact 指定。每个节点也都必须能访问它。'
  verify: &again {en: Check again., zh: 重新检查。}

- id: registry.proxy-in-the-way
  severity: fail
  title: {en: The registry cannot be reached through the HTTP proxy, zh: 无法通过 HTTP 代理访问镜像仓库}
  why:
    en: A proxy is set and NO_PROXY does not list the registry, so every request goes to the proxy. That rarely reaches a registry inside your network.
    zh: 环境中设置了代理，而 NO_PROXY 没有列出该仓库，所以请求都发给了代理。代理通常访问不到内网的仓库。
  fix:
    - en: 'If the registry is inside your network, run this and start heeler again; the nodes need the same. Otherwise correct HTTPS_PROXY.'
      zh: 如果仓库在内网，请执行此命令后重新启动 heeler，各节点也需要同样的设置；否则请改正 HTTPS_PROXY。
      run: export NO_PROXY="$NO_PROXY,"{host}
  verify: *answers

- id: registry.ca-unusable
  severity: fail
  title: {en: The file is not a certificate in PEM form, zh: 该文件不是 PEM 格式的证书}
  why:
    en: Runtimes read only text that starts with -----BEGIN CERTIFICATE-----. Windows exports a binary form unless told otherwise, and a key or a request is no certificate.
    zh: 容器运行时只认以 -----BEGIN CERTIFICATE----- 开头的文本。Windows 默认导出的是二进制格式；私钥和证书请求也都不是证书。
  fix:
    - {en: 'Give the CA''s certificate. This converts a binary one:', zh: 请提供 CA 的证书。二进制格式可用此命令转换：, run: 'openssl x509 -inform der -in {path} -out registry-ca.pem'}
  verify: *again

- id: registry.client-certificate
  severity: fail
  title: {en: 'The client certificate is missing, refused or without its key', zh: 客户端证书缺失、被拒绝或与私钥不配对}
  why:
    en: Some registries let in only clients that show a certificate from a CA of their choice, and have its private key.
    zh: 有些镜像仓库只允许这样的客户端访问：出示由指定 CA 签发的证书，并持有对应的私钥。
  fix:
    - en: 'Get both from whoever runs the registry, and name them in registries.yaml under configs, {registry}, tls, as cert_file and key_file. heeler reads this machine''s, or the one given as the answer registries.'
      zh: '请向仓库管理员索取证书和私钥，并在 registries.yaml 的 configs → {registry} → tls 下分别填入 cert_file 和 key_file。heeler 会读取本机的该文件，或通过 registries 指定的文件。'
  verify: *again

- id: registry.logins-unusable
  severity: fail
  title: {en: The file is not a pull secret, zh: 该文件不是有效的 pull secret}
  why:
    en: A pull secret is JSON with an "auths" object. Each registry in it has an "auth", which is user:password in base64. A copy that was cut short or got curly quotes is not.
    zh: pull secret 是带有“auths”对象的 JSON，其中每个仓库的“auth”是“用户名:密码”的 base64 编码。复制不全或引号变成中文引号都会使它失效。
  fix:
    - en: Get the file again; OpenShift's is at console.redhat.com/openshift/install/pull-secret. Add registries with "podman login --authfile", not by hand.
      zh: 请重新获取该文件；OpenShift 的可从 console.redhat.com/openshift/install/pull-secret 下载。添加仓库请用“podman login --authfile”，不要手工编辑。
  verify: *again
