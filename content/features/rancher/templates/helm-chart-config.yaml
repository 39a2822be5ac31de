apiVersion: helm.cattle.io/v1
kind: HelmChartConfig
metadata:
  name: {{.Name}}
  namespace: kube-system
spec:
  valuesContent: {{quote .Values}}
