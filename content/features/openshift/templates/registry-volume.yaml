apiVersion: v1
kind: PersistentVolume
metadata:
  name: {{quote .Volume}}
spec:
  capacity: {storage: {{quote .Size}}}
  accessModes: [ReadWriteMany, ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
{{- with .Class}}
  storageClassName: {{quote .}}
{{- end}}
  nfs: {server: {{quote .Server}}, path: {{quote .Path}}}
  claimRef: {namespace: openshift-image-registry, name: {{quote .Claim}}}
