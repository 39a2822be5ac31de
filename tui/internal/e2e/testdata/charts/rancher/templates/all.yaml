{{- if and (semverCompare "2.7.2 - 2.7.4" .Chart.Version) .Values.global.cattle.psp.enabled (semverCompare ">=1.25.0-0" .Capabilities.KubeVersion.Version) }}
{{- fail "The target cluster does not have the PodSecurityPolicy API resource." }}
{{- end }}
{{- $issued := and (eq .Values.tls "ingress") (ne .Values.ingress.tls.source "secret") }}
apiVersion: apps/v1
kind: Deployment
metadata: {name: rancher}
spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: rancher}}
  template:
    metadata: {labels: {app: rancher}}
    spec:
      containers:
        - name: rancher
          image: {{ .Values.rancherImage }}:v{{ .Chart.Version }}
          args: [{{ if not (or .Values.privateCA (and $issued (eq .Values.ingress.tls.source "rancher"))) }}--no-cacerts{{ end }}]
          env:
            - {name: CATTLE_PEER_SERVICE, value: rancher}
            - {name: CATTLE_SYSTEM_DEFAULT_REGISTRY, value: "{{ .Values.systemDefaultRegistry }}"}
            - {name: CATTLE_SYSTEM_CATALOG, value: "{{ if .Values.useBundledSystemChart }}bundled{{ end }}"}
            - {name: CATTLE_AGENT_TLS_MODE, value: "{{ .Values.agentTLSMode }}"}
            - {name: HTTPS_PROXY, value: "{{ .Values.proxy }}"}
            - {name: NO_PROXY, value: "{{ .Values.noProxy }}"}
            {{- range .Values.extraEnv }}
            - {{ toJson . }}
            {{- end }}
      {{- if .Values.privateCA }}
      volumes: [{name: ca, secret: {secretName: tls-ca}}]
      {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: rancher
  annotations:
    {{- if $issued }}
    cert-manager.io/issuer: rancher
    {{- end }}
    {{- if dig "includeDefaultExtraAnnotations" (semverCompare "<2.14.0-0" .Chart.Version) .Values.ingress }}
    nginx.ingress.kubernetes.io/proxy-connect-timeout: "30"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "1800"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "1800"
    {{- end }}
    {{- with .Values.ingress.extraAnnotations }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  rules: [{host: "{{ .Values.hostname }}"}]
  {{- if eq .Values.tls "ingress" }}
  tls: [{secretName: tls-rancher-ingress}]
  {{- end }}
{{- if $issued }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: rancher}
{{- end }}
