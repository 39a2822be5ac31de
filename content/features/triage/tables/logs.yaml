- {roles: [system-agent], title: logs.system-agent, unit: rancher-system-agent, run: sudo journalctl -u rancher-system-agent -e}
- {roles: [rke2-server], title: logs.service, unit: rke2-server, run: sudo journalctl -u rke2-server -e}
- {roles: [rke2-agent], title: logs.service, unit: rke2-agent, run: sudo journalctl -u rke2-agent -e}
- {roles: [k3s-server], title: logs.service, unit: k3s, run: sudo journalctl -u k3s -e}
- {roles: [k3s-agent], title: logs.service, unit: k3s-agent, run: sudo journalctl -u k3s-agent -e}
- {roles: [k3s-server, k3s-agent], title: logs.openrc, files: [/var/log/k3s.log], run: sudo less /var/log/k3s.log}
- roles: [rke2-server, rke2-agent]
  title: logs.kubelet
  files: [/var/lib/rancher/rke2/agent/logs/kubelet.log]
  run: sudo less /var/lib/rancher/rke2/agent/logs/kubelet.log
- roles: [rke2-server, rke2-agent]
  title: logs.containerd
  files: [/var/lib/rancher/rke2/agent/containerd/containerd.log]
  run: sudo less /var/lib/rancher/rke2/agent/containerd/containerd.log
- roles: [k3s-server, k3s-agent]
  title: logs.containerd
  files: [/var/lib/rancher/k3s/agent/containerd/containerd.log]
  run: sudo less /var/lib/rancher/k3s/agent/containerd/containerd.log
- roles: [rke2-server, rke2-agent, k3s-server, k3s-agent]
  title: logs.pods
  files: ['/var/log/pods/kube-system_*/*/*.log', '/var/log/pods/cattle-system_*/*/*.log', '/var/log/pods/calico-system_*/*/*.log']
  run: sudo ls /var/log/pods
- roles: [rke2-server, rke2-agent]
  title: logs.configuration
  whole: true
  files: ['/etc/rancher/rke2/[cr][oe][ng]*.y*ml', '/etc/rancher/rke2/config.yaml.d/*.y*ml']
  run: sudo ls -R /etc/rancher/rke2
- roles: [k3s-server, k3s-agent]
  title: logs.configuration
  whole: true
  files: ['/etc/rancher/k3s/[cr][oe][ng]*.y*ml', '/etc/rancher/k3s/config.yaml.d/*.y*ml']
  run: sudo ls -R /etc/rancher/k3s
- {roles: [openshift-node], title: logs.release-image, unit: release-image, run: sudo journalctl -u release-image -e}
- {roles: [openshift-node], title: logs.bootkube, unit: bootkube, run: sudo journalctl -u bootkube -e}
- {roles: [openshift-node], title: logs.kubelet, unit: kubelet, run: sudo journalctl -u kubelet -e}
