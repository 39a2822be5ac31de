mirrors:
  docker.io:
    endpoint:
      - {{quote .URL}}
{{- with .Project}}
    rewrite:
      "^(.*)$": {{quote (print . "/$1")}}
{{- end}}
{{- if .PlainHTTP}}
  {{quote .Host}}:
    endpoint:
      - {{quote .URL}}
{{- end}}
{{- if or .User .CAFile}}
configs:
  {{quote .Host}}:
{{- if .User}}
    auth:
      username: {{quote .User}}
      password: {{quote .Password}}
{{- end}}
{{- with .CAFile}}
    tls:
      ca_file: {{quote .}}
{{- end}}
{{- end}}
