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
{{- if or .CA .Username}}
configs:
  {{quote .Host}}:
{{- if .Username}}
    auth:
      username: {{quote .Username}}
      password: "<PASSWORD>"
{{- end}}
{{- if .CA}}
    tls:
      ca_file: {{quote .CAOnNode}}
{{- end}}
{{- end}}
