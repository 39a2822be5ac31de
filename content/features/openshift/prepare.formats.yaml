ocp-version:
  pattern: '^v?4\.(0|[1-9]\d?)(\.(0|[1-9]\d{0,2})(-[a-z0-9.-]+)?)?$'
  lower: true
  hint: {en: An OpenShift version looks like 4.16.20 or 4.3.0., zh: OpenShift 版本号的写法如 4.16.20 或 4.3.0。}
ocp-label:
  pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$'
  lower: true
  hint: {en: 'Use letters, digits and "-", with no dot or "_", such as ocp4.', zh: 只能使用字母、数字和“-”，不能有点号或“_”，如 ocp4。}
ocp-domain:
  pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*\.?$'
  lower: true
  hint: {en: A domain looks like example.com., zh: 域名的写法如 example.com。}
ocp-address:
  pattern: '^\d{1,3}(\.\d{1,3}){3}$'
  hint: {en: An IPv4 address looks like 192.168.7.77., zh: IPv4 地址的写法如 192.168.7.77。}
ocp-addresses:
  pattern: '^(\d{1,3}(\.\d{1,3}){3}([,、; ]+|$))+$'
  hint: {en: 'Give IPv4 addresses, with commas between.', zh: 请填写 IPv4 地址，多个用逗号分隔。}
ocp-gateway:
  pattern: '^(none|\d{1,3}(\.\d{1,3}){3})$'
  lower: true
  hint: {en: 'Give an IPv4 address, or none.', zh: 请填写 IPv4 地址；没有则填 none。}
ocp-network:
  pattern: '^\d{1,3}(\.\d{1,3}){3}/\d{1,2}$'
  hint: {en: A network looks like 192.168.7.0/24., zh: 网段的写法如 192.168.7.0/24。}
ocp-planned-machines:
  pattern: '^(([a-z0-9.-]+=)?\d{1,3}(\.\d{1,3}){3}(-[\d.]+)?([,、; ]+|$))+$'
  lower: true
  hint:
    en: Give addresses with commas between, or a run such as 192.168.7.21-23. To name a machine, write m1=192.168.7.21.
    zh: 请填写地址，用逗号分隔；连续地址可写成 192.168.7.21-23。要给机器命名，可写成 m1=192.168.7.21。
ocp-planned-size:
  pattern: '^[1-9]\d{0,3}[,、/ ]+[1-9]\d{0,4}(gb?)?[,、/ ]+[1-9]\d{0,5}(gb?)?$'
  lower: true
  hint: {en: 'Give three whole numbers: CPUs, GB of memory and GB of disk, such as 4/16/120.', zh: 请填写三个整数：CPU 核数、内存 GB、磁盘 GB，如 4/16/120。}
ocp-macs:
  pattern: '^([0-9a-f]{2}([:-][0-9a-f]{2}){5}([,、; ]+|$))+$'
  lower: true
  hint: {en: 'A MAC address looks like 52:54:00:12:34:56. Put commas between them.', zh: 'MAC 地址的写法如 52:54:00:12:34:56，多个用逗号分隔。'}
ocp-interface:
  pattern: '^[a-zA-Z0-9][\w.-]{0,14}$'
  hint: {en: A network card's name looks like ens192 or enp1s0., zh: 网卡名称的写法如 ens192 或 enp1s0。}
ocp-disk:
  pattern: '^(/dev/)?\w[\w.:+/-]*$'
  hint: {en: 'A disk looks like /dev/sda, /dev/vda or /dev/nvme0n1.', zh: 磁盘的写法如 /dev/sda、/dev/vda 或 /dev/nvme0n1。}
ocp-mirror:
  pattern: '^(https://)?[a-z0-9][a-z0-9.-]*(:\d{1,5})?(/[a-z0-9._/-]*)?$'
  lower: true
  hint: {en: 'A mirror looks like registry.example.com:5000, or with a repository, registry.example.com:5000/ocp4/openshift4.', zh: '镜像仓库的写法如 registry.example.com:5000，也可以带仓库路径：registry.example.com:5000/ocp4/openshift4。'}
ocp-nameservers:
  pattern: '^([\w.:\[\]-]+([,、; ]+|$))+$'
  lower: true
  hint: {en: 'A DNS server looks like 192.168.7.77, or with a port, 192.168.7.77:5353.', zh: 'DNS 服务器的写法如 192.168.7.77，带端口则为 192.168.7.77:5353。'}
ocp-dns-server:
  hint: {en: Give dnsmasq or bind., zh: 请填写 dnsmasq 或 bind。}
ocp-helper-task:
  hint: {en: Give set-up or check., zh: 请填写 set-up 或 check。}
ocp-stage:
  hint: {en: 'Give plan, helper, mirror, config, boot, bootstrap, workers, finish, network or host.', zh: 请填写 plan、helper、mirror、config、boot、bootstrap、workers、finish、network 或 host。}
