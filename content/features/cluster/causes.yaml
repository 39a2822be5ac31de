- id: cluster.no-kubeconfig
  severity: fail
  title: {en: No kubeconfig was found, zh: 没有找到 kubeconfig}
  why:
    en: The kubeconfig holds the cluster's address and your credentials. RKE2 and K3s write one on server nodes only, not on agents.
    zh: kubeconfig 保存着集群地址和访问凭据。RKE2 和 K3s 只在 server 节点上生成该文件，agent 节点上没有。
  fix:
    - en: Run heeler as root on a server node, or copy /etc/rancher/rke2/rke2.yaml (K3s, /etc/rancher/k3s/k3s.yaml) from one, put that node's address in its server line, and name the copy.
      zh: 请在 server 节点上以 root 运行 heeler；或者从 server 节点复制 /etc/rancher/rke2/rke2.yaml（K3s 为 /etc/rancher/k3s/k3s.yaml），把其中的 server 改成该节点的地址，再指定这个副本。
      run: heeler --kubeconfig ./rke2.yaml
  verify: &reached {en: heeler says "Cluster reached"., zh: heeler 显示“已连接集群”。}

- id: cluster.kubeconfig-unreadable
  severity: fail
  title: {en: The kubeconfig cannot be read, zh: 无法读取 kubeconfig}
  why:
    en: The path is there, but this user cannot read it as a file. RKE2 and K3s let only root read theirs.
    zh: 路径存在，但当前用户无法把它当作文件读取。RKE2 和 K3s 生成的 kubeconfig 只有 root 可读。
  fix:
    - en: Run heeler with sudo. Do not open the file to everyone, since it is the cluster's master key.
      zh: 请用 sudo 运行 heeler。不要把该文件设为所有人可读，它相当于集群的最高权限钥匙。
      run: sudo "$(command -v heeler)" --kubeconfig {path}
  verify: *reached

- id: cluster.kubeconfig-invalid
  severity: fail
  title: {en: The kubeconfig is damaged or incomplete, zh: kubeconfig 已损坏或不完整}
  why:
    en: It does not parse, or it names a cluster, key or certificate that is not there. Pasting through a chat or a web page often loses indentation or breaks long lines.
    zh: 文件无法解析，或者引用了不存在的集群、私钥或证书。通过聊天工具或网页粘贴时，常会丢失缩进或把长行折断。
  fix:
    - en: 'Replace {path} with a fresh copy from a server node, made with scp rather than by pasting.'
      zh: '请用 scp（而不是粘贴）从 server 节点重新复制一份，替换 {path}。'
  verify: *reached

- id: cluster.context-unknown
  severity: fail
  title: {en: The kubeconfig has no such context, zh: kubeconfig 中没有这个上下文}
  why:
    en: A context picks one cluster and account from the file. The one asked for is not among those listed.
    zh: 上下文用来从文件中选定一个集群和账号。所指定的上下文不在列出的名称之中。
  fix:
    - {en: Give one of the listed names with --context., zh: 请用 --context 指定列出的名称之一。}
  verify: *reached

- id: cluster.context-moved
  severity: fail
  title: {en: The context now points to another server, zh: 该上下文现在指向了另一台服务器}
  why:
    en: The kubeconfig changed after this run began. What you agreed to for one cluster must not be applied to another.
    zh: 本次运行开始之后 kubeconfig 发生了变化。针对一个集群确认的操作不能用到另一个集群上。
  fix:
    - {en: Start a new run., zh: 请重新开始一次运行。, run: heeler}
  verify: *reached

- id: cluster.unreachable
  severity: fail
  title: {en: The API server does not answer, zh: API 服务器没有响应}
  why:
    en: The Kubernetes API is down, or the kubeconfig's address cannot be reached from here. A file copied from a server node still says 127.0.0.1.
    zh: Kubernetes API 没有运行，或者从本机无法访问 kubeconfig 中的地址。从 server 节点复制来的文件里写的仍是 127.0.0.1。
  fix:
    - &through-rancher
      if: through-rancher
      en: This kubeconfig goes through Rancher, so it stops working when Rancher does. Use the cluster's own file from a server node, /etc/rancher/rke2/rke2.yaml or /etc/rancher/k3s/k3s.yaml.
      zh: 这份 kubeconfig 经由 Rancher 访问集群，Rancher 不可用时它也随之失效。请改用 server 节点上集群自带的 /etc/rancher/rke2/rke2.yaml 或 /etc/rancher/k3s/k3s.yaml。
    - unless: through-rancher
      en: 'Check that {api-server} is the right address and that its port is open to this machine. On a server node, see whether the service runs:'
      zh: '确认 {api-server} 是正确的地址，且其端口对本机开放。在 server 节点上查看服务是否在运行：'
      run: systemctl status rke2-server k3s
  verify: *reached

- id: cluster.untrusted
  severity: fail
  title: {en: The API server's certificate does not pass the check, zh: API 服务器的证书未通过校验}
  why:
    en: The kubeconfig is usually from before the cluster was reinstalled, or something else answers at that address.
    zh: 通常是因为 kubeconfig 来自重装之前的集群，或者该地址上应答的是别的服务。
  fix:
    - *through-rancher
    - &fresh-copy
      en: Take a fresh kubeconfig from a server node, /etc/rancher/rke2/rke2.yaml or /etc/rancher/k3s/k3s.yaml. A copy in ~/.kube/config is not renewed with it.
      zh: 请从 server 节点重新获取 /etc/rancher/rke2/rke2.yaml 或 /etc/rancher/k3s/k3s.yaml。~/.kube/config 中的副本不会随之更新。
  verify: *reached

- id: cluster.unauthorized
  severity: fail
  title: {en: The cluster does not accept your token or certificate, zh: 集群不接受你的令牌或证书}
  why:
    en: The server answered, but the credentials in the kubeconfig have expired, were revoked, or belong to another cluster.
    zh: 服务器有响应，但 kubeconfig 中的凭据已过期、被吊销，或属于另一个集群。
  fix: [*fresh-copy]
  verify: *reached

- id: cluster.credential-plugin-failed
  severity: fail
  title: {en: The kubeconfig's login program failed, zh: kubeconfig 指定的登录程序执行失败}
  why:
    en: This kubeconfig gets its token by running another program, which is missing or wants you to log in.
    zh: 这份 kubeconfig 通过运行另一个程序来获取令牌，而该程序不存在，或者需要你先登录。
  fix:
    - {en: 'Log in once through kubectl, then try again.', zh: 先通过 kubectl 登录一次，然后重试。, run: '{kubectl} get namespaces'}
  verify: *reached

- id: cluster.forbidden
  severity: fail
  title: {en: Your account lacks the rights (RBAC), zh: 你的账号权限不足（RBAC）}
  why:
    en: The cluster knows who you are, but your roles do not give permission for this.
    zh: 集群能识别你的身份，但你的角色不允许执行该操作。
  fix:
    - en: Use an administrator's kubeconfig, such as /etc/rancher/rke2/rke2.yaml on a server node, or ask for the rights listed here.
      zh: 请使用管理员的 kubeconfig（例如 server 节点上的 /etc/rancher/rke2/rke2.yaml），或者申请这里列出的权限。
  verify: {en: 'This lists your rights:', zh: 此命令可列出你的权限：, run: '{kubectl} auth can-i --list'}

- id: cluster.bad-answer
  severity: fail
  title: {en: The server's answer is not that of a healthy Kubernetes API, zh: 服务器的应答不像正常的 Kubernetes API}
  why:
    en: The API server is starting or cannot reach etcd, or the address is that of a proxy or another service.
    zh: API 服务器可能正在启动或连不上 etcd，也可能该地址属于代理或其他服务。
  fix:
    - *through-rancher
    - en: 'Check that {api-server} is the API''s address (usually port 6443), and ask the server which of its parts is unwell:'
      zh: '确认 {api-server} 是 API 的地址（通常为 6443 端口），并查询服务器哪个部分不正常：'
      run: "{kubectl} get --raw '/readyz?verbose'"
  verify: *reached
