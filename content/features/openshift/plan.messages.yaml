ocp.plan.not-a-plan: {en: 'this is not a plan: it has no lines of "key: value"', zh: '这不是规划文件：其中没有“键: 值”形式的行'}
ocp.plan.syntax: {en: 'not valid YAML, here or on the line before; indent with spaces ({reason})', zh: '此行或上一行不是有效的 YAML；缩进请用空格（{reason}）'}
ocp.plan.full-width: {en: 'has a full-width colon, space or quote; type it in English mode', zh: 含有全角的冒号、空格或引号；请切换到英文输入法重新输入}
ocp.plan.not-keys: {en: 'needs "key: value" entries, with a space after each colon', zh: '这里应是“键: 值”形式的条目，冒号后要有空格'}
ocp.plan.not-a-list: {en: '{key} must be a list', zh: '{key} 必须是列表'}
ocp.plan.one-value: {en: '{key} takes one value on one line', zh: '{key} 只能是写在一行内的单个值'}
ocp.plan.missing: {en: '{key} is missing', zh: '缺少 {key}'}
ocp.plan.unknown-key: {en: '{key} is not a key of the plan', zh: '规划文件没有 {key} 这个键'}
ocp.plan.twice: {en: '{value} is used twice', zh: '{value} 重复了'}
ocp.plan.not-a-number: {en: '{key} must be a whole number, without a unit', zh: '{key} 必须是整数，不带单位'}
ocp.plan.not-an-address: {en: '{key} must be an IPv4 address, such as 192.168.7.21', zh: '{key} 必须是 IPv4 地址，如 192.168.7.21'}
ocp.plan.not-a-range: {en: '{key} must be an IPv4 range, such as 192.168.7.0/24', zh: '{key} 必须是 IPv4 网段，如 192.168.7.0/24'}
ocp.plan.host-bits: {en: '{key} must name the network, not a host in it: {range}', zh: '{key} 应填网段地址，而不是其中某台主机：{range}'}
ocp.plan.bad-version: {en: '{key} looks like 4.16.20 or 4.3.0', zh: '{key} 的写法如 4.16.20 或 4.3.0'}
ocp.plan.bad-architecture: {en: '{key} is x86_64, aarch64, ppc64le or s390x', zh: '{key} 应为 x86_64、aarch64、ppc64le 或 s390x'}
ocp.plan.bad-label: {en: '{key} may have letters, digits and "-", and no dot or "_"', zh: '{key} 只能包含字母、数字和“-”，不能有点号或“_”'}
ocp.plan.bad-domain: {en: '{key} must be a DNS name, such as example.com', zh: '{key} 必须是域名，如 example.com'}
ocp.plan.bad-url: {en: '{key} looks like http://192.168.7.77:8080', zh: '{key} 的写法如 http://192.168.7.77:8080'}
ocp.plan.bad-registry: {en: '{key} is a host and port only, such as registry.example.com:5000', zh: '{key} 只填主机和端口，如 registry.example.com:5000'}
ocp.plan.bad-repository: {en: '{key} looks like ocp4/openshift4, without a tag', zh: '{key} 的写法如 ocp4/openshift4，不带标签'}
ocp.plan.bad-proxy: {en: '{key} looks like http://proxy.example.com:3128; in a password, write signs as %40 and the like', zh: '{key} 的写法如 http://proxy.example.com:3128；密码中的符号请写成 %40 这样的形式'}
ocp.plan.bad-bypass: {en: '{key} lists names, addresses and ranges; write .example.com, not *.example.com', zh: '{key} 应列出域名、地址或网段；请写 .example.com，不要写 *.example.com'}
ocp.plan.bad-type: {en: '{key} is OVNKubernetes or OpenShiftSDN', zh: '{key} 应为 OVNKubernetes 或 OpenShiftSDN'}
ocp.plan.bad-host-prefix: {en: '{key} must be between {bits} and 30', zh: '{key} 必须在 {bits} 到 30 之间'}
ocp.plan.bad-role: {en: '{key} is bootstrap, master or worker', zh: '{key} 应为 bootstrap、master 或 worker'}
ocp.plan.bad-interface: {en: '{key} is the name of a network card, such as ens192', zh: '{key} 应为网卡名称，如 ens192'}
ocp.plan.bad-disk: {en: '{key} is a device, such as /dev/sda', zh: '{key} 应为磁盘设备，如 /dev/sda'}
ocp.plan.bad-mac: {en: '{key} must be a MAC address, such as 52:54:00:12:34:56', zh: '{key} 必须是 MAC 地址，如 52:54:00:12:34:56'}
ocp.plan.reserved-name: {en: '{key} is a name that the cluster needs for its own record', zh: '{key} 与集群自身需要的 DNS 记录重名'}
ocp.plan.long-name: {en: '{name} is longer than {limit} characters, too long for a host name', zh: '{name} 超过 {limit} 个字符，不能用作主机名'}
ocp.plan.roles: {en: '{key} needs exactly one bootstrap machine and at least one master', zh: '{key} 中必须恰好有一台 bootstrap，且至少有一台 master'}
ocp.plan.outside: {en: '{address} is outside the machines'' network {range}', zh: '{address} 不在机器网段 {range} 内'}
ocp.plan.edge: {en: '{address} is the first or last address of {range}, which no machine can have', zh: '{address} 是 {range} 的网络地址或广播地址，不能分配给机器'}
ocp.plan.install-folder-shared: {en: 'the installer needs a folder of its own, but {path} is in it', zh: '安装程序需要单独的目录，但 {path} 位于其中'}
ocp.plan.secrets-served: {en: 'anyone could download {path}, which holds secrets; keep it out of the served folders', zh: '{path} 含有机密，却可被任何人下载；请把它放在对外提供的目录之外'}
ocp.plan.odd-folder: {en: '{key} must be a path without $, " or \', zh: '{key} 的路径中不能有 $、" 或 \'}
