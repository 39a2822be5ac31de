# Values for Rancher {{.Version}}. "helm get values" shows any others.
hostname: {{quote .Host}}
replicas: {{.Replicas}}
tls: {{if eq .TLS "external"}}external{{else}}ingress{{end}}
{{- $class := and .Traits.IngressClass .Ingress.Class}}
{{- if or $class .LongTimeouts (ne .TLS "external")}}
ingress:
{{- end}}
{{- if .LongTimeouts}}
  # ingress-nginx's timeouts of 1800 s, which Rancher 2.14 and later leave out by default.
  includeDefaultExtraAnnotations: true
{{- end}}
{{- if $class}}
  ingressClassName: {{quote $class}}
{{- end}}
{{- if eq .TLS "lets-encrypt"}}
  tls:
    source: letsEncrypt
letsEncrypt:
  email: {{quote .Email}}
{{- with .Ingress.Class}}
  ingress:
    class: {{quote .}}
{{- end}}
{{- else if eq .TLS "secret"}}
  tls:
    source: secret
    secretName: tls-rancher-ingress
{{- else if eq .TLS "rancher"}}
  tls:
    source: rancher
{{- end}}
privateCA: {{ne .Bundle.CA ""}}
{{- with .AgentTLSMode}}
agentTLSMode: {{.}}
{{- end}}
{{- if and .Registry (not .Traits.RegistryMovesImage)}}
rancherImage: {{quote (print .Registry "/rancher/rancher")}}
{{- else if .LeavesRegistry}}
rancherImage: {{if .Traits.RegistryMovesImage}}""{{else}}rancher/rancher{{end}}
{{- end}}
{{- if or .Registry .LeavesRegistry}}
systemDefaultRegistry: {{quote .Registry}}
{{- end}}
useBundledSystemChart: {{.Offline}}
{{- if or .Proxy .HadProxy}}
proxy: {{quote .Proxy}}
{{- end}}
{{- if .Proxy}}
noProxy: {{quote .NoProxy}}
{{- end}}
{{- if .DisablePSP}}
# Kubernetes 1.25 removed PodSecurityPolicy.
global:
  cattle:
    psp:
      enabled: false
{{- end}}
