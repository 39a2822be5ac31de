{{- with .Server}}server: {{quote .}}
{{end}}
{{- with .Token}}token: {{quote .}}
{{end}}
{{- with .AgentToken}}agent-token: {{quote .}}
{{end}}
{{- if .ClusterInit}}cluster-init: true
{{end}}
{{- with .Name}}node-name: {{quote .}}
{{end}}
{{- with .Address}}node-ip: {{quote .}}
{{end}}
{{- with .Labels}}node-label:
{{range .}}  - {{quote .}}
{{end}}{{end}}
{{- with .OtherNames}}tls-san:
{{range .}}  - {{quote .}}
{{end}}{{end}}
{{- range .Shared}}{{.Key}}: {{quote .Value}}
{{end}}
{{- range .Charts}}{{if and (eq (len .Items) 1) (ne .Key "disable")}}{{.Key}}: {{quote (index .Items 0)}}
{{else if .Items}}{{.Key}}:
{{range .Items}}  - {{quote .}}
{{end}}{{end}}{{end}}
{{- if .SELinux}}selinux: true
{{end -}}
