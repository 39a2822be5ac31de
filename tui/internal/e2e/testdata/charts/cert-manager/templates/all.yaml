apiVersion: apps/v1
kind: Deployment
metadata:
  name: cert-manager-webhook
  labels: {app.kubernetes.io/name: webhook}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: webhook}}
  template:
    metadata: {labels: {app.kubernetes.io/name: webhook}}
    spec:
      containers: [{name: webhook, image: "{{ .Values.webhook.image.repository }}:{{ .Chart.Version }}"}]
{{- if .Values.installCRDs }}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: issuers.cert-manager.io}
spec:
  group: cert-manager.io
  names: {kind: Issuer, plural: issuers}
  scope: Namespaced
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
{{- end }}
