---
{apiVersion: v1, kind: ConfigMap, metadata: {name: coredns, namespace: kube-system}, data: {Corefile: ".:53 {\n errors\n ready\n hosts {\n  10.43.0.1 kubernetes.default.svc.cluster.local\n }\n}\n"}}
---
{apiVersion: v1, kind: Service, metadata: {name: kube-dns, namespace: kube-system, labels: {k8s-app: kube-dns}},
  spec: {clusterIP: 10.43.0.10, selector: {k8s-app: kube-dns}, ports: [{port: 53, protocol: UDP}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: coredns, namespace: kube-system, labels: &dns {k8s-app: kube-dns}}
spec:
  selector: {matchLabels: *dns}
  template:
    metadata: {labels: *dns}
    spec:
      priorityClassName: system-cluster-critical
      volumes: [{name: usr, hostPath: {path: /usr}}, {name: config, configMap: {name: coredns}}]
      containers:
        - name: coredns
          image: lab.test/busybox:1
          command: [coredns, -conf, /etc/coredns/Corefile]
          ports: [{containerPort: 53, protocol: UDP}]
          readinessProbe: {httpGet: {path: /ready, port: 8181}, timeoutSeconds: 10}
          volumeMounts: [{name: usr, mountPath: /usr}, {name: config, mountPath: /etc/coredns}]
