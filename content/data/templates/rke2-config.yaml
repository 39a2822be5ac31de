{{- with .Server}}server: {{quote .}}
{{end}}
{{- with .Token}}token: {{quote .}}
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
{{- with .Disable}}disable:
{{range .}}  - {{quote .}}
{{end}}{{end}}
{{- if .SELinux}}selinux: true
{{end -}}
