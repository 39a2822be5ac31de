installCRDs: {{.CertManagerOwnsCRDs}}
# heeler watches the pods instead, and says what holds them up.
startupapicheck:
  enabled: false
{{- with .CertManagerImages}}
image:
  repository: {{quote (print . "controller")}}
webhook:
  image:
    repository: {{quote (print . "webhook")}}
cainjector:
  image:
    repository: {{quote (print . "cainjector")}}
{{- end}}
{{- if .Proxy}}
http_proxy: {{quote .Proxy}}
https_proxy: {{quote .Proxy}}
no_proxy: {{quote .NoProxy}}
{{- end}}
