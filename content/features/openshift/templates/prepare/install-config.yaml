apiVersion: v1
baseDomain: {{quote .Domain}}
metadata:
  name: {{quote .Name}}
controlPlane:
  name: master
  replicas: {{.Masters}}
{{- with .Machine}}
  architecture: {{.}}
{{- end}}
compute:
- name: worker
  replicas: 0  # You boot the workers yourself, so this is 0 however many there are.
{{- with .Machine}}
  architecture: {{.}}
{{- end}}
networking:
  networkType: {{.Network.Type}}
{{- if eq .MachinesField "machineCIDR"}}
  machineCIDR: {{.Network.Machines}}
{{- else}}
  machineNetwork:
  - cidr: {{.Network.Machines}}
{{- end}}
  # The next two ranges exist only inside the cluster.
  clusterNetwork:
  - cidr: {{.Network.Pods}}
    hostPrefix: {{.Network.HostPrefix}}
  serviceNetwork:
  - {{.Network.Services}}
platform:
  none: {}
{{- if .Proxy.Used}}
proxy:
{{- with .Proxy.HTTP}}
  httpProxy: {{quote .}}
{{- end}}
{{- with .Proxy.HTTPS}}
  httpsProxy: {{quote .}}
{{- end}}
  noProxy: {{quote .NoProxy}}
{{- end}}
{{- if .Mirror.Registry}}
{{.SourcesField}}:
{{- range .Sources}}
- source: {{.}}
  mirrors:
  - {{$.Target}}
{{- end}}
{{- end}}
sshKey: {{.QuotedKey}}
pullSecret: {{.QuotedSecret}}
{{with .Bundle}}additionalTrustBundle: |
{{range .}}  {{.}}{{end}}{{end -}}
