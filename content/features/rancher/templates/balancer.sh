{{- if eq .Template "nginx.conf" -}}
sudo install -m 644 fullchain.crt {{.Chain}}
sudo install -m 600 {{shell .OwnKey}} {{.Key}}
sudo install -b -m 644 {{.File}} /etc/nginx/conf.d/rancher.conf
{{- else if eq .Template "nginx-tcp.conf" -}}
sudo install -b -m 644 {{.File}} /etc/nginx/{{.File}}
grep -q {{.File}} /etc/nginx/nginx.conf || echo 'include /etc/nginx/{{.File}};' | sudo tee -a /etc/nginx/nginx.conf
{{- else -}}
{{- if eq .Template "haproxy.cfg" -}}
cat fullchain.crt {{shell .OwnKey}} | sudo install -m 600 /dev/stdin {{.ChainAndKey}}
{{end -}}
sudo sed -i.old '/^# Rancher begins$/,/^# Rancher ends$/d' /etc/haproxy/haproxy.cfg
(echo; echo '# Rancher begins'; cat {{.File}}; echo '# Rancher ends') | sudo tee -a /etc/haproxy/haproxy.cfg
{{- end}}
{{- if eq .Template "nginx.conf" "nginx-tcp.conf"}}
if [ -e /sys/fs/selinux/enforce ]; then sudo setsebool -P httpd_can_network_relay 1; fi
sudo nginx -t && sudo systemctl reload-or-restart nginx
{{- else}}
sudo haproxy -c -f /etc/haproxy/haproxy.cfg && sudo systemctl reload-or-restart haproxy
{{- end -}}
