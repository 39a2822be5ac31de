rke2-distribution:
  pattern: '^(rke2|k3s)$'
  lower: true
  hint: {en: Give rke2 or k3s., zh: 请填写 rke2 或 k3s。}
rke2-role:
  hint: {en: 'Give first (the first server), server or agent.', zh: 请填写 first（第一台 server）、server 或 agent。}
rke2-count:
  pattern: '^[13]$'
  hint: {en: 'Give 1 or 3. Two servers are less safe than one, since both must be up.', zh: 请填写 1 或 3。两台 server 必须同时在线，反而不如一台可靠。}
rke2-name:
  pattern: '^[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$'
  lower: true
  hint:
    en: A node's name has letters, digits, "-" and ".", at most 63. With an underscore the node hangs without saying why.
    zh: 节点名称只能包含字母、数字、“-”和“.”，最多 63 个字符。带下划线的节点会卡住，而且不提示原因。
rke2-names:
  pattern: '^([a-z0-9][-a-z0-9.]*([,、; ]+|$))+$'
  lower: true
  hint:
    en: Give names with commas between. They have letters, digits, "-" and ".", and no underscore.
    zh: 多个名称请用逗号分隔。名称只能包含字母、数字、“-”和“.”，不能有下划线。
rke2-addresses:
  pattern: '^(([a-z0-9]([-a-z0-9.]*[a-z0-9])?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]+)([,、; ]+|$))+$'
  lower: true
  hint:
    en: Give names or IP addresses with commas between, without https://, ports, quotes or list dashes.
    zh: 请填写域名或 IP 地址，多个用逗号分隔；不要带 https://、端口、引号或列表的短横线。
rke2-join-address:
  pattern: '^((https://)?([a-z0-9][-a-z0-9.]*|\[[0-9a-f:]+\])(:\d{1,5})?/?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]+)$'
  lower: true
  hint: {en: 'Give a name or an IP address, such as 192.0.2.11. A URL starts with https:// and has no path.', zh: 请填写域名或 IP 地址，如 192.0.2.11。如果写成 URL，须以 https:// 开头且不带路径。}
rke2-ip:
  pattern: '^(\d{1,3}(\.\d{1,3}){3}|[0-9a-f]*:[0-9a-f:]+)$'
  lower: true
  hint: {en: Give one IP address of this machine., zh: 请填写本机的一个 IP 地址。}
rke2-labels:
  pattern: '^([A-Za-z0-9][\w./-]*=[\w.-]*([,、; ]+|$))+$'
  hint: {en: 'Give labels such as tier=control, with commas between and without quotes.', zh: 标签的写法如 tier=control，多个用逗号分隔，不要带引号。}
rke2-cni:
  pattern: '^(canal|calico|cilium|flannel|none)$'
  lower: true
  hint: {en: 'Give canal, calico, cilium, flannel or none.', zh: 请填写 canal、calico、cilium、flannel 或 none。}
rke2-ingress:
  pattern: '^(default|none|ingress-nginx(, ?traefik)?|traefik(, ?ingress-nginx)?)$'
  lower: true
  hint: {en: 'Give default, ingress-nginx, traefik, none, or both controllers with a comma between.', zh: 请填写 default、ingress-nginx、traefik、none，或用逗号分隔的两个控制器。}
rke2-rancher:
  pattern: '^v?2\.\d{1,2}(\.\d{1,3}(-[\w.]+)?)?$'
  lower: true
  hint: {en: A Rancher version looks like 2.7.3., zh: Rancher 版本号的写法如 2.7.3。}
rke2-release:
  pattern: '^v?1\.\d\d(\.\d{1,3}(-rc\d+)?([-+](rke2r|k3s)\d)?)?$'
  lower: true
  hint: {en: 'A release looks like v1.30.4+rke2r1, or 1.30 for the newest of that line.', zh: 版本号的写法如 v1.30.4+rke2r1；写 1.30 表示该系列的最新版本。}
rke2-source:
  hint: {en: 'Give online, offline or installed.', zh: 请填写 online、offline 或 installed。}
rke2-registry:
  pattern: '^(https?://)?([a-z0-9][-a-z0-9.]*|\[[0-9a-f:]+\])(:\d{1,5})?(/[a-z0-9][\w.-]*)*/?$'
  lower: true
  hint:
    en: A registry looks like harbor.example.com, harbor.example.com:8443/project, or http://192.0.2.5:5000 if it has no TLS.
    zh: 镜像仓库的写法如 harbor.example.com、harbor.example.com:8443/project；没有 TLS 时写成 http://192.0.2.5:5000。
