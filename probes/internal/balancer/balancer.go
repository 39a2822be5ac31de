// Package balancer writes the configuration of a load balancer that stands before Rancher.
package balancer

import (
	"strings"

	"heeler/content"
)

// Template names a piece of configuration.
type Template string

// Those that end TLS, the lines within them that Rancher depends on, and those that pass TLS through.
const (
	Nginx          Template = "nginx.conf"
	HAProxy        Template = "haproxy.cfg"
	NginxLocation  Template = "nginx-location.conf"
	HAProxyHeaders Template = "haproxy-headers.cfg"
	NginxTCP       Template = "nginx-tcp.conf"
	HAProxyTCP     Template = "haproxy-tcp.cfg"
)

// dropped are the other headers that ingress-nginx or Traefik believes of a load balancer, which must not pass on a client's.
var dropped = []string{"X-Forwarded-Host", "X-Forwarded-Scheme", "X-Forwarded-Prefix", "X-Forwarded-Uri", "X-Forwarded-Method",
	"X-Forwarded-Tls-Client-Cert", "X-Forwarded-Tls-Client-Cert-Info", "X-Scheme", "X-Real-Ip"}

// Site fills a template. Neither program has one way to quote, so the caller validates every field.
type Site struct {
	Host, Port string
	// HTTP and HTTPS are the ingress on each node, as address:port.
	HTTP, HTTPS []string
	// Chain and Key are nginx's files, and ChainAndKey is HAProxy's.
	Chain, Key, ChainAndKey string
}

// Render fills one template.
func (s Site) Render(catalogue *content.Catalogue, template Template) (string, error) {
	data := struct {
		Site
		Forwarding, Dropped []string
	}{Site: s, Dropped: dropped}
	if inner := map[Template]Template{Nginx: NginxLocation, HAProxy: HAProxyHeaders}[template]; inner != "" {
		lines, err := s.Render(catalogue, inner)
		if err != nil {
			return "", err
		}
		data.Forwarding = strings.Split(strings.TrimSpace(lines), "\n")
	}
	return content.Render(catalogue, "endpoint/balancer/"+string(template), data)
}
