- id: dns.unresolved
  severity: fail
  flow: endpoint
  symptom-of: [net.overlay-blocked, ocp.dns-record-missing, ocp.node-no-nameserver, dns.loopback-resolver, command.placeholder-left]
  title: {en: A name that is needed does not resolve, zh: 所需的域名无法解析}
  why:
    en: The DNS server in use does not know the name, or does not answer. Pods do not see the node's /etc/hosts, and a public server such as 8.8.8.8 knows no internal names.
    zh: 所用的 DNS 服务器不认识该域名，或者没有应答。Pod 看不到节点的 /etc/hosts，而 8.8.8.8 之类的公共 DNS 也不认识内部域名。
  fix:
    - if: in-cluster
      en: '{host} is a Service''s name, which only pods can resolve. See that the Service exists and that CoreDNS is ready:'
      zh: '{host} 是 Service 的名称，只有 Pod 才能解析。请确认该 Service 存在，且 CoreDNS 已就绪：'
      run: &behind '{kubectl} get services,pods -A -o wide'
    - unless: in-cluster
      en: 'Add a record for {host} to your site''s DNS server, and name that server in /etc/resolv.conf on every node.'
      zh: '在内网 DNS 服务器上为 {host} 添加记录，并在每个节点的 /etc/resolv.conf 中使用该服务器。'
    - only: [rke2, k3s, rke1]
      unless: in-cluster
      en: If the name resolves on the node but not in a pod, add it to CoreDNS (a hosts block), or give cattle-cluster-agent a hostAliases entry. If no name at all resolves in pods, the pod network between nodes is blocked.
      zh: 如果节点上能解析而 Pod 中不能，请把它加入 CoreDNS（hosts 配置块），或给 cattle-cluster-agent 添加 hostAliases。如果 Pod 中任何域名都无法解析，则是节点之间的 Pod 网络不通。
  verify: {unless: in-cluster, en: 'This prints an address without help from /etc/hosts:', zh: 此命令应在不依赖 /etc/hosts 的情况下输出地址：, run: 'nslookup {host}'}

- id: dns.loopback-resolver
  severity: fail
  flow: host
  symptom-of: [ocp.node-no-nameserver]
  title: {en: resolv.conf names only a resolver on loopback, zh: resolv.conf 中只有回环地址的 DNS 服务器}
  why:
    en: 127.0.0.53 works for the machine itself, but inside a pod that address is the pod. CoreDNS then asks itself in a loop.
    zh: 127.0.0.53 对主机本身有效，但在 Pod 里这个地址指的是 Pod 自己，CoreDNS 会因此陷入自我查询的循环。
  fix:
    - en: 'Give Kubernetes a file that names your site''s real DNS servers; with systemd-resolved that is /run/systemd/resolve/resolv.conf. Set it as resolv-conf in config.yaml, or in the kubelet''s extra_args on RKE1. Do not use a public server, which knows no internal names.'
      zh: 请给 Kubernetes 指定一个写有内网真实 DNS 服务器的文件；使用 systemd-resolved 时即 /run/systemd/resolve/resolv.conf。在 config.yaml 中（RKE1 则在 kubelet 的 extra_args 中）把它设为 resolv-conf。不要使用公共 DNS，它不认识内部域名。
  verify: {en: 'This lists a server that is not 127.x:', zh: 此命令应列出非 127.x 的服务器：, run: grep nameserver /run/systemd/resolve/resolv.conf}

- id: net.refused
  severity: fail
  symptom-of: [etcd.no-quorum, registry.plain-http, register.server-url-wrong, rke2.server-port-wrong, rke2.first-server-has-server-url, ocp.ignition-unreachable, etcd.already-bootstrapped, command.placeholder-left]
  title: {en: A needed port refuses connections, zh: 所需端口拒绝连接}
  why:
    en: The machine turned the connection down. Either nothing listens on that port (the service is down or still starting, or the address is wrong), or a firewall rejects it.
    zh: 对方机器拒绝了连接：要么该端口上没有服务在监听（服务未运行、仍在启动，或地址写错了），要么是被防火墙拒绝（reject）。
  fix:
    - if: measured
      en: Something was listening there during the test, so a firewall rejects the connection.
      zh: 测试期间该端口上确有程序在监听，因此是防火墙拒绝了连接。
    - if: in-cluster
      en: '{host} is a Service or a pod, not a machine. It refuses while no pod behind it is ready, so look at those:'
      zh: '{host} 是 Service 或 Pod，而不是一台机器。后端没有就绪的 Pod 时它会拒绝连接，请查看这些 Pod：'
      run: *behind
    - &on-this-machine
      if: loopback
      en: '{host} is the machine or container that logged this. The service that should answer on port {port} is down or busy, and its own log says why:'
      zh: '{host} 就是记录这条日志的机器或容器本身。本应在 {port} 端口应答的服务没有运行或过于繁忙，原因在它自己的日志中：'
      run: sudo heeler run triage
    - unless: [measured, in-cluster, loopback]
      en: 'Run this on {host}. If it lists nothing, read the log of the service that should be there. If it lists a listener, a firewall or a wrong address is the cause.'
      zh: '在 {host} 上执行此命令。如果没有输出，请查看本应监听该端口的服务的日志；如果有监听，则问题出在防火墙或地址上。'
      run: sudo ss -lntp | grep -w {port}
  verify: &connects {unless: [in-cluster, server-unknown], en: 'Check again. Or, once the service runs, this says "Connected" on the machine that failed:', zh: 重新检查；或在服务启动后，到出错的机器上执行此命令，应显示 Connected：, run: 'curl -kv --max-time 5 https://{host}:{port}/'}

- id: net.unreachable
  severity: fail
  symptom-of: [net.proxy-bypass-missing, net.overlay-blocked, net.no-default-route, net.cidr-overlap, register.server-url-wrong, rke2.server-port-wrong, ocp.ignition-unreachable]
  title: {en: A needed port times out or has no route, zh: 所需端口连接超时或没有路由}
  why:
    en: Packets are dropped on the way. "No route to host" between machines on one network nearly always means firewalld on the target; a timeout means a firewall, a security group or a machine that is off.
    zh: 数据包在途中被丢弃。同一网络内出现“No route to host”几乎总是目标机器上的 firewalld 所致；超时则可能是防火墙、安全组，或机器已关机。
  fix:
    - if: in-cluster
      en: '{host} is a Service or a pod, not a machine. See that the pods behind it are ready, and kube-proxy and the network plugin''s pod on this node. A node''s firewall must let the pod and Service ranges through.'
      zh: '{host} 是 Service 或 Pod，而不是一台机器。请确认它后端的 Pod 已就绪，本节点上的 kube-proxy 和网络插件的 Pod 也已就绪。节点的防火墙必须放行 Pod 网段和 Service 网段。'
      run: *behind
    - *on-this-machine
    - if: server-unknown
      en: 'The address on loopback only relays to the server. See which that is, and open its port there and in any firewall between:'
      zh: '回环地址只是转发到 server。请先查看 server 的地址，再在它上面以及中间的防火墙上放行相应端口：'
      run: sudo grep -rsE 'server\W*:|_URL=' /etc/rancher/{engine} /etc/systemd/system/{unit}.service.env --exclude={engine}.yaml
    - unless: [measured, in-cluster, loopback, server-unknown]
      en: 'If {host} answers ping, the port is filtered. Open it there, and in any firewall between (with ufw: "ufw allow {port}/tcp"):'
      zh: '如果 {host} 能 ping 通，说明端口被过滤了。请在该机器以及中间的防火墙上放行（ufw 用“ufw allow {port}/tcp”）：'
      run: sudo firewall-cmd --permanent --add-port={port}/tcp && sudo firewall-cmd --reload
    - only: [rke2]
      unless: [walked, loopback]
      en: RKE2 needs 9345 and 6443 open to servers, 2379 to 2381 between servers, and 10250 and UDP 8472 between all nodes. Its own advice is to disable firewalld, which clashes with Canal.
      zh: RKE2 需要：server 节点开放 9345 和 6443，server 之间开放 2379–2381，所有节点之间开放 10250 和 UDP 8472。官方建议直接禁用 firewalld，因为它与 Canal 冲突。
    - only: [k3s, rke1]
      unless: [walked, loopback]
      en: K3s and RKE1 need 6443 open to servers, 2379 and 2380 to etcd nodes, and 10250 and UDP 8472 between all nodes.
      zh: K3s 和 RKE1 需要：server 节点开放 6443，etcd 节点开放 2379 和 2380，所有节点之间开放 10250 和 UDP 8472。
  verify: *connects

- id: net.overlay-blocked
  severity: fail
  flow: network
  title: {en: The pod network does not pass between nodes, zh: Pod 网络在节点之间不通}
  why:
    en: Pods on different nodes talk through a UDP tunnel. If it is dropped, nodes look Ready, but DNS and webhooks time out for pods on other nodes. A test with "nc -vz" checks TCP and proves nothing.
    zh: 不同节点上的 Pod 通过 UDP 隧道通信。隧道被丢弃时，节点看似 Ready，但跨节点的 DNS 和 webhook 请求都会超时。“nc -vz”测的是 TCP，不能说明问题。
  fix:
    - unless: measured
      en: 'Allow UDP between all nodes: 8472 for Canal, Cilium and K3s''s Flannel; 4789 for Calico, RKE2''s Flannel and OpenShift SDN; 6081 for OVN.'
      zh: 在所有节点之间放行 UDP：Canal、Cilium 和 K3s 的 Flannel 用 8472；Calico、RKE2 的 Flannel 和 OpenShift SDN 用 4789；OVN 用 6081。
      run: sudo firewall-cmd --permanent --add-port={8472,4789,6081}/udp && sudo firewall-cmd --reload
    - unless: measured
      en: 'If the packets arrive (tcpdump shows them) and it still fails, as on VMware, switch off checksum offload on the tunnel:'
      zh: 如果数据包已到达（tcpdump 可见）却仍不通（VMware 上常见），请关闭隧道接口的校验和卸载：
      run: sudo ethtool -K flannel.1 tx-checksum-ip-generic off
  verify: {en: 'This tests the tunnel''s port between all nodes, before or after the install:', zh: 此命令会测试所有节点之间的隧道端口，安装前后均可使用：, run: heeler run network}

- id: net.mtu-small
  severity: fail
  title: {en: Full-size packets do not pass between nodes, zh: 节点之间无法传输满尺寸的数据包}
  why:
    en: The MTU is the largest packet that a link carries. The pod network is sized by each node's own interface, so where the path carries less, ping and small requests work while TLS and large replies hang.
    zh: MTU 是链路能传输的最大数据包。Pod 网络按各节点自身网卡的 MTU 设定包大小；如果途中的 MTU 更小，ping 和小请求都正常，TLS 握手和较大的响应却会卡住。
  fix:
    - en: 'Compare the nodes'' interfaces. Give them, and the switches and tunnels between them, one MTU:'
      zh: 请比较各节点网卡的 MTU，并让它们与途中的交换机、隧道保持一致：
      run: ip link
    - en: 'If the path cannot carry more, set the MTU to {size} in every node''s network settings. On a running cluster, lower the network plugin''s MTU to match.'
      zh: '如果链路无法承载更大的包，请在每个节点的网络配置中把 MTU 设为 {size}。已在运行的集群还需相应调低网络插件的 MTU。'
  verify: {en: 'Check again. If you raised the MTU, this also gets answers on {from}:', zh: '重新检查。如果是调大了 MTU，在 {from} 上执行此命令也应得到应答：', run: 'ping -c 3 -M do -s {payload} {host}'}

- id: net.no-default-route
  severity: fail
  flow: host
  title: {en: The node has no default route, zh: 节点没有默认路由}
  why:
    en: Kubernetes uses it to pick the node's address and to route service traffic, even offline. It does not have to lead anywhere.
    zh: Kubernetes 靠默认路由确定节点地址并转发 Service 流量，离线环境也不例外。这条路由不需要真正通向外网。
  fix:
    - en: 'Set a gateway in the node''s network settings. If there is none, add a dummy route, make it permanent, and give the real address as node-ip (or --address for a Rancher agent):'
      zh: 请在节点的网络配置中设置网关。如果没有网关，可添加一条虚拟路由并使其永久生效，同时用 node-ip（Rancher agent 用 --address）指定真实地址：
      run: |
        sudo ip link add dummy0 type dummy && sudo ip link set dummy0 up
        sudo ip addr add 203.0.113.254/31 dev dummy0
        sudo ip route add default via 203.0.113.255 dev dummy0 metric 1000
  verify: {en: 'This prints a line:', zh: 此命令应输出一行：, run: ip route show default}

- id: net.cidr-overlap
  severity: fail
  title: {en: 'The pod, service and machine ranges overlap', zh: Pod、Service 和主机网段互相重叠}
  why:
    en: The pod and service ranges are private to the cluster; they are not the machines' network. Where ranges overlap, traffic for real machines is routed into the cluster.
    zh: Pod 和 Service 网段只在集群内部使用，并不是机器所在的网络。网段重叠时，发往真实机器的流量会被错误地路由进集群。
  fix:
    - {only: [rke2, k3s, rke1], en: 'Set cluster-cidr and service-cidr (RKE1: cluster_cidr, service_cluster_ip_range) to ranges that your site does not use, the same on every server. They cannot be changed later, so reinstall.', zh: 请把 cluster-cidr 和 service-cidr（RKE1 为 cluster_cidr、service_cluster_ip_range）设为内网未使用的网段，且各 server 保持一致。安装后无法修改，需要重装。}
    - {only: [openshift], en: 'In install-config.yaml, machineNetwork (4.3: machineCIDR) must hold the nodes'' addresses, and clusterNetwork and serviceNetwork must lie outside it and apart. Then start again in a new directory.', zh: 在 install-config.yaml 中，machineNetwork（4.3 为 machineCIDR）必须包含节点地址，clusterNetwork 和 serviceNetwork 必须在其之外且互不重叠。修改后在新目录中重新生成。}
  verify: {en: 'No route listed before the install falls in the chosen ranges:', zh: 安装前此命令列出的路由都不应落在所选网段内：, run: ip route}

- id: net.proxy-bypass-missing
  severity: fail
  title: {en: Traffic inside the cluster is sent to the HTTP proxy, zh: 集群内部的流量被发给了 HTTP 代理}
  why:
    en: With a proxy set, everything not listed in NO_PROXY goes to it, and it cannot reach nodes, services or an internal registry. Its refusal shows as a bare "Forbidden" or "Service Unavailable".
    zh: 配置代理后，凡是不在 NO_PROXY 中的目标都会走代理，而代理访问不到节点、Service 或内部镜像仓库。代理的拒绝通常表现为孤零零的“Forbidden”或“Service Unavailable”。
  fix:
    - {if: walked, en: 'If Rancher is inside your network, list {host} in NO_PROXY; a range does not cover a name. If it is outside, have the proxy allow port {port} of it.', zh: '如果 Rancher 在内网，请把 {host} 加入 NO_PROXY（网段对域名不起作用）；如果在外网，请让代理放行它的 {port} 端口。'}
    - only: [rke2, k3s, rke1]
      unless: walked
      en: 'Set NO_PROXY to 127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,.svc,.cluster.local plus your nodes'' range and your own domain, then restart. For RKE2 it goes in /etc/default/rke2-server or rke2-agent; for K3s in /etc/systemd/system/k3s.service.env; for Rancher in the chart''s noProxy, or -e NO_PROXY in Docker.'
      zh: 把 NO_PROXY 设为 127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,.svc,.cluster.local，再加上节点网段和内部域名，然后重启。RKE2 写在 /etc/default/rke2-server 或 rke2-agent；K3s 写在 /etc/systemd/system/k3s.service.env；Rancher 写在 chart 的 noProxy，Docker 方式则用 -e NO_PROXY。
    - only: [openshift]
      unless: rancher-agent
      en: In OpenShift's install-config.yaml, set machineNetwork to the nodes' real range, and list the mirror registry and .apps.CLUSTER.DOMAIN in proxy.noProxy, since those are not added for you. On a running cluster, edit proxy/cluster.
      zh: 在 OpenShift 的 install-config.yaml 中，把 machineNetwork 设为节点的真实网段，并在 proxy.noProxy 中列出镜像仓库和 .apps.集群名.域名（它们不会被自动添加）。已安装的集群请修改 proxy/cluster。
  verify: {en: The proxy's access log no longer shows the cluster's own names and addresses., zh: 代理的访问日志中不再出现集群内部的名称和地址。}
