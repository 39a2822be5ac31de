{{/* In brackets, so that a password prompt does not swallow the pasted lines after it. OpenSSL 1.0.2 has no -addext. */ -}}
(
set -e
test ! -f registry-image.tar || sudo podman load -i registry-image.tar
sudo mkdir -p /opt/registry/auth /opt/registry/certs /opt/registry/data
cd /opt/registry
printf '%s\n' '[req]' distinguished_name=subject x509_extensions=names '[subject]' '[names]' basicConstraints=CA:TRUE {{shell (printf "subjectAltName=%s" .SAN)}} | sudo tee certs/openssl.cnf
sudo test -f certs/tls.crt || sudo openssl req -x509 -newkey rsa:4096 -nodes -days 825 -config certs/openssl.cnf -keyout certs/tls.key -out certs/tls.crt -subj {{shell (printf "/CN=%s" .Hostname)}}
sudo test -f auth/htpasswd || sudo htpasswd -B -c auth/htpasswd mirror
sudo podman start mirror-registry || sudo podman run -d --name mirror-registry --restart=always -p {{.Port}}:5000 -v /opt/registry/data:/var/lib/registry:z -v /opt/registry/auth:/auth:z -v /opt/registry/certs:/certs:z -e REGISTRY_AUTH=htpasswd -e REGISTRY_AUTH_HTPASSWD_REALM=mirror -e REGISTRY_AUTH_HTPASSWD_PATH=/auth/htpasswd -e REGISTRY_HTTP_TLS_CERTIFICATE=/certs/tls.crt -e REGISTRY_HTTP_TLS_KEY=/certs/tls.key docker.io/library/registry:2
)
