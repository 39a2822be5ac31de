mirrors:
  docker.io:
    endpoint:
      - {{quote (printf "%s://%s" .Scheme .Host)}}
{{- if .Prefix}}
    rewrite:
      "^(.*)$": {{quote (printf "%s/$1" .Prefix)}}
{{- end}}
{{- if .Plain}}
  {{quote .Host}}:
    endpoint:
      - {{quote (printf "http://%s" .Host)}}
{{- end}}
{{- if or .CAFile .Username}}
configs:
  {{quote .Host}}:
{{- if .Username}}
    auth:
      username: {{quote .Username}}
      password: {{quote .Password}}
{{- end}}
{{- with .CAFile}}
    tls:
      ca_file: {{quote .}}
{{- end}}
{{- end}}
