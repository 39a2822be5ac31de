apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: /var/lib/rancher/rke2/server/tls/client-ca.crt}}
tlsCertFile: /var/lib/rancher/rke2/agent/serving-kubelet.crt
tlsPrivateKeyFile: /var/lib/rancher/rke2/agent/serving-kubelet.key
staticPodPath: /var/lib/rancher/rke2/agent/pod-manifests
cgroupDriver: systemd
clusterDNS: [10.43.0.10]
clusterDomain: cluster.local
evictionHard: {imagefs.available: 5%, nodefs.available: 5%}
failSwapOn: false
fileCheckFrequency: 5s
imageGCHighThresholdPercent: 100
