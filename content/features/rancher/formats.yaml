rancher-task:
  hint: {en: Give install or check., zh: 请填写 install 或 check。}
rancher-source:
  hint: {en: Give online or offline., zh: 请填写 online 或 offline。}
rancher-tls:
  hint: {en: 'Give rancher, lets-encrypt, secret or external.', zh: 请填写 rancher、lets-encrypt、secret 或 external。}
rancher-host:
  pattern: '^([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?\.){0,10}[a-z]([-a-z0-9]{0,61}[a-z0-9])?$'
  lower: true
  hint:
    en: 'Give a DNS name alone, such as rancher.example.com: no https://, port or "_". An IP address does not work.'
    zh: 请只填写域名，如 rancher.example.com，不要带 https://、端口或“_”。不能使用 IP 地址。
rancher-registry:
  pattern: '^([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(:\d{1,5})?(/[a-z0-9][a-z0-9._-]*)*/?$'
  lower: true
  hint:
    en: Give the host without https://, such as harbor.example.com, with its port and project if it has them; or none.
    zh: 请填写不带 https:// 的主机名，如 harbor.example.com，如有端口和项目也一并写上；没有则填 none。
rancher-proxy:
  pattern: '^(none|https?://([^\s/@]+@)?[\w.:\[\]-]+/?)$'
  hint: {en: 'A proxy looks like http://proxy.example.com:3128. For no proxy, give none.', zh: '代理的写法如 http://proxy.example.com:3128。不使用代理请填 none。'}
rancher-repository:
  pattern: '^https?://[^\s?#]+$'
  hint: {en: 'A repository''s address starts with https:// or http://.', zh: 仓库地址应以 https:// 或 http:// 开头。}
rancher-email:
  pattern: '^[\w.%+-]+@[\w-]+(\.[\w-]+)+$'
  hint: {en: An address looks like ops@example.com., zh: 邮箱地址的写法如 ops@example.com。}
rancher-replicas:
  pattern: '^[1-9]\d?$'
  hint: {en: Give a number from 1 to 99., zh: 请填写 1 到 99 之间的数字。}
rancher-balancer:
  hint: {en: 'Give nginx, haproxy, other or none.', zh: 请填写 nginx、haproxy、other 或 none。}
rancher-port:
  pattern: '^([1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5])$'
  hint: {en: A port is a number from 1 to 65535., zh: 端口是 1 到 65535 之间的数字。}
rancher-addresses:
  pattern: '^((((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*)(/([7-9]|[1-9]\d|1[01]\d|12[0-8]))?([,、; ]+|$))+$'
  lower: true
  hint: {en: 'Give IP addresses or ranges, with commas between. A range must not stand for everybody, as 0.0.0.0/0 does.', zh: 请填写 IP 地址或网段，用逗号分隔。不能使用 0.0.0.0/0 这类代表所有来源的网段。}
