package endpoint

import (
	"fmt"
	"regexp"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/balancer"
)

var nginxFamily = regexp.MustCompile(`(?i)nginx|openresty|tengine`)

func (r reply) throughNginx() bool { return nginxFamily.MatchString(r.header.Get("Server")) }

// forwardedProtoHandouts leaves HAProxy out when the reply names nginx. HAProxy never names itself.
func (w *walk) forwardedProtoHandouts(r reply) []probes.Handout {
	handouts := []probes.Handout{w.snippet(msg.EndpointNginxLocation, balancer.NginxLocation)}
	if !r.throughNginx() {
		handouts = append(handouts, w.snippet(msg.EndpointHaproxyHeaders, balancer.HAProxyHeaders))
	}
	return handouts
}

// webSocketHandout is for nginx alone: HAProxy passes upgrades unless a rule stops them.
func (w *walk) webSocketHandout() probes.Handout {
	return w.snippet(msg.EndpointNginxLocation, balancer.NginxLocation)
}

func (w *walk) endTLSHandouts() []probes.Handout {
	return []probes.Handout{w.snippet(msg.EndpointNginxServer, balancer.Nginx), w.snippet(msg.EndpointHaproxyListen, balancer.HAProxy)}
}

// snippet has examples for what cannot be seen from outside, and its title says to replace them.
func (w *walk) snippet(title content.Message, template balancer.Template) probes.Handout {
	text, err := balancer.Site{Host: w.server.urlHost(), Port: w.server.port, HTTP: []string{"192.0.2.11:80"},
		Chain: "/etc/nginx/fullchain.crt", Key: "/etc/nginx/server.key", ChainAndKey: "/etc/haproxy/fullchain-and-key.pem"}.Render(w.catalogue, template)
	if err != nil {
		text = err.Error()
	}
	return probes.Handout{Title: title, Text: text}
}

// noProxyHandout sets both spellings: curl prefers the lower-case one, and the agents the other.
func (w *walk) noProxyHandout() probes.Handout {
	list := strings.TrimLeft(w.proxy.noProxy+","+w.server.host, ",")
	return command(msg.EndpointNoProxy, "export NO_PROXY={list} no_proxy={list}", content.Values{key.List: list})
}

func (w *walk) serverURLHandout() probes.Handout {
	return command(msg.EndpointSetServerURL, "kubectl patch settings.management.cattle.io server-url --type merge -p {patch}",
		content.Values{key.Patch: fmt.Sprintf(`{"value":%q}`, w.server.url())})
}

func command(title content.Message, text content.Command, values content.Values) probes.Handout {
	return probes.Handout{Title: title, Text: text.Fill(values), Shell: true}
}
