package rancher

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/balancer"
)

// Entrance sees what has to be asked before the way in is set up.
var Entrance = onCluster(func(ctx context.Context, env probes.Env, s *State, report *probes.Report) {
	if TLS(env.Values[key.RancherTLS]) == External && s.Ingress.addOn() != "" {
		report.Flag(key.NeedsBalancerAddress, true)
		report.Fact(key.FoundBalancer, s.likelyBalancer(ctx, env).String())
	}
})

// Exposure verifies the ingress's setting, and works out what is left to do on the balancer.
func Exposure(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About(env.Values[key.APIServer])
	s, fault := Describe(ctx, env)
	if fault != nil {
		report.Block(*fault)
		return
	}
	if s.TLS == External {
		s.judgeForwarding(s.Host, report)
	}
	report.Fact(key.NodeAddresses, strings.Join(s.nodeAddresses(), ", "))
	report.Fact(key.NodeHTTPPort, s.httpPort())
	if s.balancerTemplate() == "" {
		return
	}
	commands, err := content.Render(env.Catalogue, "rancher/balancer.sh", struct {
		balancer.Site
		Template     balancer.Template
		File, OwnKey string
	}{s.site(), s.balancerTemplate(), s.balancerName(), filepath.Base(cmp.Or(s.Bundle.KeyPath, "server.key"))})
	if err != nil {
		report.Block(probes.Unreadable("balancer.sh", err))
	}
	report.Fact(key.BalancerFile, s.Path(s.balancerName()))
	report.Fact(key.BalancerCommands, commands)
}

func (s *Setup) balancerTemplate() balancer.Template {
	if s.TLS == External {
		return map[string]balancer.Template{key.BalancerIsNginx: balancer.Nginx, key.BalancerIsHaproxy: balancer.HAProxy}[s.answers[key.Balancer]]
	}
	return map[string]balancer.Template{key.BalancerIsNginx: balancer.NginxTCP, key.BalancerIsHaproxy: balancer.HAProxyTCP}[s.answers[key.Balancer]]
}

func (s *Setup) balancerName() string { return "rancher-" + string(s.balancerTemplate()) }

// BalancerFile has no path if the balancer is neither nginx nor HAProxy.
func (s *Setup) BalancerFile() (path, text string, err error) {
	if s.balancerTemplate() == "" {
		return "", "", nil
	}
	// These two may come from the cluster rather than from an answer.
	if !isHostName(s.Host) || len(s.nodeAddresses()) == 0 {
		return "", "", errNoSite
	}
	text, err = s.site().Render(s.catalogue, s.balancerTemplate())
	return s.Path(s.balancerName()), text, err
}

var errNoSite = errors.New("the cluster has no worker node with an address, or Rancher no plain host name")

func (s *Setup) site() balancer.Site {
	v := s.answers
	site := balancer.Site{Host: s.Host, Port: httpsPort(v),
		Chain: "/etc/nginx/rancher.crt", Key: "/etc/nginx/rancher.key", ChainAndKey: "/etc/haproxy/rancher.pem"}
	for _, address := range s.nodeAddresses() {
		site.HTTPS = append(site.HTTPS, net.JoinHostPort(address, cmp.Or(v[key.IngressHTTPSPort], "443")))
		if s.TLS == External || s.TLS == LetsEncrypt {
			site.HTTP = append(site.HTTP, net.JoinHostPort(address, s.httpPort()))
		}
	}
	return site
}

// httpPort is the ingress's on the nodes. Once a K3s node has an external IP, port 80 of the internal
// ones leads through K3s's service balancer, which hides the sender. The Service's node port does not.
func (s *Setup) httpPort() string {
	port, service := "80", s.Ingress.service
	external := slices.ContainsFunc(s.nodes, func(node corev1.Node) bool {
		return slices.ContainsFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Type == corev1.NodeExternalIP })
	})
	if s.TLS == External && s.Ingress.addOn() == k3sTraefik && service != nil && external {
		if web := first(service.Spec.Ports, func(p corev1.ServicePort) bool { return p.Name == "web" && p.NodePort != 0 }); web != nil {
			port = strconv.Itoa(int(web.NodePort))
		}
	}
	return cmp.Or(s.answers[key.IngressHTTPPort], port)
}

func (s *State) isNode(address netip.Addr) bool {
	return slices.ContainsFunc(s.nodes, func(node corev1.Node) bool {
		return slices.ContainsFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Address == address.String() })
	})
}

func (s *State) nodeAddresses() []string {
	var addresses []string
	for _, node := range s.workers() {
		if internal := first(node.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Type == corev1.NodeInternalIP }); internal != nil {
			if address, err := netip.ParseAddr(internal.Address); err == nil {
				addresses = append(addresses, address.WithZone("").String())
			}
		}
	}
	return addresses
}
