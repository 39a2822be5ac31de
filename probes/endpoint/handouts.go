package endpoint

import (
	"fmt"
	"regexp"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/balancer"
)

var nginxFamily = regexp.MustCompile(`(?i)nginx|openresty|tengine`)

func (r reply) throughNginx() bool { return nginxFamily.MatchString(r.header.Get("Server")) }

// forwardedProtoHandouts leaves HAProxy out when the reply names nginx. HAProxy never names itself.
func (w *walk) forwardedProtoHandouts(r reply) []probes.Handout {
	handouts := []probes.Handout{w.snippet("endpoint.nginx-location", balancer.NginxLocation)}
	if !r.throughNginx() {
		handouts = append(handouts, w.snippet("endpoint.haproxy-headers", balancer.HAProxyHeaders))
	}
	return handouts
}

// webSocketHandout is for nginx alone: HAProxy passes upgrades unless a rule stops them.
func (w *walk) webSocketHandout() probes.Handout {
	return w.snippet("endpoint.nginx-location", balancer.NginxLocation)
}

func (w *walk) endTLSHandouts() []probes.Handout {
	return []probes.Handout{w.snippet("endpoint.nginx-server", balancer.Nginx), w.snippet("endpoint.haproxy-listen", balancer.HAProxy)}
}

// snippet has examples for what cannot be seen from outside, and its title says to replace them.
func (w *walk) snippet(title string, template balancer.Template) probes.Handout {
	text, err := balancer.Site{Host: w.server.urlHost(), Port: w.server.port, HTTP: []string{"192.0.2.11:80"},
		Chain: "/etc/nginx/fullchain.crt", Key: "/etc/nginx/server.key", ChainAndKey: "/etc/haproxy/fullchain-and-key.pem"}.Render(w.catalogue, template)
	if err != nil {
		text = err.Error()
	}
	return probes.Handout{Title: content.Msg(title), Text: text}
}

// noProxyHandout sets both spellings: curl prefers the lower-case one, and the agents the other.
func (w *walk) noProxyHandout() probes.Handout {
	list := strings.TrimLeft(w.proxy.noProxy+","+w.server.host, ",")
	return command("endpoint.no-proxy", "export NO_PROXY={list} no_proxy={list}", content.Values{"list": list})
}

func (w *walk) serverURLHandout() probes.Handout {
	return command("endpoint.set-server-url", "kubectl patch settings.management.cattle.io server-url --type merge -p {patch}",
		content.Values{"patch": fmt.Sprintf(`{"value":%q}`, w.server.url())})
}

func command(title string, text content.Command, values content.Values) probes.Handout {
	return probes.Handout{Title: content.Msg(title), Text: text.Fill(values), Shell: true}
}
