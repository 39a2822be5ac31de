- id: images.list-invalid
  severity: fail
  title: {en: The file is not a list of images, zh: 该文件不是镜像清单}
  why:
    en: Each line must be one image in lower case, such as rancher/shell:v0.1.19, or SOURCE=COPY as in mapping.txt. heeler skips no line, as that could hide a missing image.
    zh: 每行必须是一个小写的镜像名（如 rancher/shell:v0.1.19），或 mapping.txt 那样的“源=目标”。heeler 不会跳过任何一行，否则可能漏掉缺失的镜像。
  fix:
    - en: Fix the line, or download the list again from the release page of your exact version. A download that failed is often a web page.
      zh: 请改正该行，或从对应版本的发布页重新下载清单。下载失败时得到的往往是一个网页。
  verify: &again {en: Check again., zh: 重新检查。}

- id: images.other-project
  severity: warn
  title: {en: The images seem to be under another project, zh: 镜像似乎在另一个项目下}
  why:
    en: A project is the first part of an image's name in the registry. Nodes find an image only under exactly the name that they ask for.
    zh: 项目是镜像在仓库中名称的第一段。节点只能按完全一致的名称找到镜像。
  fix:
    - en: 'Check again with the address {registry}, and give the nodes the same: as Rancher''s default registry, or as a rewrite in registries.yaml.'
      zh: '请改用地址 {registry} 重新检查，并让节点也使用它：设为 Rancher 的默认镜像仓库，或在 registries.yaml 中配置 rewrite。'
  verify: *again

- id: images.rewrite-unreliable
  severity: warn
  title: {en: A rewrite in registries.yaml will not do what it says, zh: registries.yaml 中的 rewrite 不会按预期生效}
  why:
    en: A rewrite changes an image's name, without its tag, on the way to a mirror. containerd skips a broken one, and tries several in no fixed order.
    zh: rewrite 会在访问 mirror 时改写镜像名（不含标签）。containerd 会跳过有误的规则，多条规则的尝试顺序也不固定。
  fix:
    - en: 'In {path}, let exactly one pattern match each name. To rewrite for a registry''s own address, write its endpoint with the port, such as :443.'
      zh: '请修改 {path}，使每个镜像名只匹配一条规则。如需对仓库自身的地址应用 rewrite，请在 endpoint 中写明端口，如 :443。'
  verify: *again

- id: images.installer-missing
  severity: fail
  title: {en: The image with which Rancher installs this version is missing, zh: 缺少 Rancher 安装该版本所用的镜像}
  why:
    en: A node that Rancher sets up first pulls system-agent-installer for its exact version. RKE2's and K3s's own lists never have it, and rancher-images.txt has it only for versions older than that Rancher.
    zh: 由 Rancher 创建的节点会先拉取与其版本完全对应的 system-agent-installer。RKE2 和 K3s 自己的清单不含该镜像，而 rancher-images.txt 只包含早于该 Rancher 发布的版本。
  fix:
    - en: 'Load {image}, and the image list of release {release} too. Or choose a version in Rancher whose images you have.'
      zh: '请导入 {image} 以及 {release} 版本清单中的镜像；或者在 Rancher 中改选已有镜像的版本。'
  verify: *again

- id: images.node-unprepared
  severity: warn
  title: {en: 'heeler got into the registry, but a node with this registries.yaml may not', zh: heeler 能访问该仓库，但使用这份 registries.yaml 的节点未必能}
  why:
    en: containerd uses neither Docker's login nor what you gave heeler. It looks under configs for the registry's host and port, exactly as the endpoint writes them.
    zh: containerd 既不使用 Docker 的登录信息，也不使用你提供给 heeler 的内容。它只在 configs 下查找与 endpoint 写法完全一致的主机和端口。
  fix:
    - {en: 'In {path}, add what is lacking under configs, {registry}, and restart the service.', zh: '请在 {path} 的 configs → {registry} 下补上缺少的内容，然后重启服务。'}
  verify: *again

- id: images.node-settings
  severity: info
  title: {en: What a cluster needs in order to pull from this registry, zh: 集群从该仓库拉取镜像所需的设置}
  why:
    en: Each cluster has settings of its own. It gets neither the registry's CA nor the login from the cluster that Rancher runs on.
    zh: 每个集群都有各自的设置，不会从 Rancher 所在的集群继承仓库的 CA 和登录凭据。
  fix:
    - only: [rke2, k3s]
      en: 'In Rancher, edit the cluster, open Registries, tick "Enable cluster scoped container registry", and enter {prefixed} as Container Registry.'
      zh: '在 Rancher 中编辑集群，打开“镜像仓库”，勾选“启用集群级别的容器镜像仓库”，在“容器镜像仓库”中填写 {prefixed}。'
    - {only: [rke1], en: 'For an RKE1 cluster, enter {prefixed} under Private Registry.', zh: 'RKE1 集群请在“私有镜像仓库”中填写 {prefixed}。'}
    - only: [rke2, k3s, rke1]
      if: registry-user
      en: 'Give it the login there too: {registry-user} and its password.'
      zh: '并在那里填写登录凭据：{registry-user} 及其密码。'
    - only: [rke2, k3s]
      if: registry-ca
      en: 'Under Show Advanced, Registry Authentication, choose Add Registry for {registry}, and paste {registry-ca} as CA Cert Bundle. For the file below, copy it to each node instead:'
      zh: '点击“展开高级选项”，在“仓库验证”中添加 {registry}，把 {registry-ca} 的内容粘贴到 CA Cert Bundle。如果使用下面的文件，则改为把它复制到每个节点：'
      run: sudo install -D -m 644 {registry-ca} {ca-on-node}
    - {only: [rke2, k3s], if: plain, en: 'Under Show Advanced, choose Add Mirror, with {registry} as Registry Hostname and http://{registry} in Mirror Endpoints.', zh: '点击“展开高级选项”→“添加 Mirror”，“镜像仓库主机名”填 {registry}，“Mirror 端点”填 http://{registry}。'}
    - only: [rke1]
      if: registry-ca
      en: 'With Docker (RKE1), each node needs the CA before you run the command:'
      zh: 使用 Docker（RKE1）时，执行注册命令之前每个节点都需要该 CA：
      run: sudo install -D -m 644 {registry-ca} {docker-ca}
    - only: [rke1]
      if: registry-user
      en: 'With Docker (RKE1), the command pulls the agent by itself, so log in on each node first:'
      zh: 使用 Docker（RKE1）时，注册命令会自行拉取 agent，因此请先在每个节点上登录：
      run: sudo docker login -u {registry-user} {registry}
    - {only: [rke1], if: plain, en: 'With Docker (RKE1), add {registry} to insecure-registries in /etc/docker/daemon.json on each node.', zh: '使用 Docker（RKE1）时，请把 {registry} 加入每个节点 /etc/docker/daemon.json 的 insecure-registries。'}
    - {if: system-trust, en: 'This machine trusts the certificate already. If a company CA signed it, every node must trust that CA too.', zh: 本机已信任该证书。如果它由企业 CA 签发，每个节点也都必须信任该 CA。}
