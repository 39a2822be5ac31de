{{if and .CA .Debian -}}
sudo cp {{shell .CA}} /usr/local/share/ca-certificates/openshift-mirror.crt && sudo update-ca-certificates
{{else if .CA -}}
sudo cp {{shell .CA}} /etc/pki/ca-trust/source/anchors/openshift-mirror.crt && sudo update-ca-trust
{{end -}}
