apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  namespace: openshift-image-registry
  name: {{quote .Claim}}
spec:
  accessModes: [{{if .Shared}}ReadWriteMany{{else}}ReadWriteOnce{{end}}]
  resources: {requests: {storage: {{quote .Size}}}}
{{- with .Volume}}
  storageClassName: ""
  volumeName: {{quote .}}
{{- end}}
