apiVersion: imageregistry.operator.openshift.io/v1
kind: Config
metadata:
  name: cluster
spec:
  managementState: Managed
{{- if .Claim}}
  storage:
    pvc: {claim: {{quote .Claim}}}
{{- range .Replaced}}
    {{quote .}}: null
{{- end}}
{{- if not .Shared}}
  replicas: 1
  rolloutStrategy: Recreate
{{- end}}
{{- end}}
