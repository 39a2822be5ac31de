# The plan of one OpenShift cluster. Edit it freely, and run the stages again.
version: {{quote .Version}}
name: {{quote .Cluster}}
domain: {{quote .Domain}}
helper: {{quote .Helper}}
network:
  machines: {{quote .Machines}}
  gateway: {{quote .Gateway}}
  dns: {{quote (join .DNS ", ")}}  # What the nodes ask.
  forwarders: {{quote (join .Forwarders ", ")}}  # What the helper asks for other names.
  # These two exist only inside the cluster. Never put a real network here.
  pods: {{.Pods}}
  services: {{.Services}}
nodes:
{{- range .Nodes}}
  - {name: {{quote .Name}}, role: {{.Role}}, address: {{.Address}},{{with .MAC}} mac: {{quote .}},{{end}}
     {{with $.Interface}}interface: {{quote .}}, {{end}}disk: {{quote $.Disk}}
     {{- with .Size}}, cpus: {{index . 0}}, memory-gb: {{index . 1}}, disk-gb: {{index . 2}}{{end}}}
{{- end}}
ssh-key: {{quote .SSHKey}}
pull-secret: {{quote .PullSecret}}
{{- if .Mirror}}
mirror:
  registry: {{quote .Mirror}}
  repository: {{quote (or .Repository "ocp4/openshift4")}}
  ca: {{quote .MirrorCA}}
  address: {{quote .MirrorAddress}}  # If set, the helper's DNS gets a record for the registry.
{{- end}}
{{- with .Proxy}}
proxy:
  http: {{quote .}}
  https: {{quote .}}
  no-proxy: []  # The cluster's own names and the mirror are added for you.
{{- end}}
# file-server: {url: "http://{{.Helper}}:8080", folder: /var/www/html}
# install-folder: install
