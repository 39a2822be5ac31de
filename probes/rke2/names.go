package rke2

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/host"
	"heeler/probes/rke2/internal/supervisor"
)

const apiTimeout = 8 * time.Second

var errOtherCluster = errors.New("the kubeconfig is another cluster's")

// reportTaken learns the names in use. A token cannot list nodes, so without a kubeconfig
// there are only the servers' names, and those that the answers file brought along.
func (n *node) reportTaken(ctx context.Context, a admission, report *probes.Report) {
	names, err := n.listNames(ctx, a.CA)
	if err == nil {
		report.Flag(key.AllNamesKnown, true)
	} else {
		if n.answer(key.Kubeconfig) != "" {
			report.Check(probes.CouldNotCheck, msg.RKE2KubeconfigUnusable(err.Error()))
		}
		servers, _ := a.Servers(ctx) // An agent's token may not ask.
		names = union(n.env.Names(key.UsedNames), servers)
	}
	report.Fact(key.TakenNames, strings.Join(names, ","))
}

func (n *node) listNames(ctx context.Context, ca []byte) ([]string, error) {
	config, err := cluster.Config(n.env)
	if err == nil {
		err = rest.LoadTLSFiles(config)
	}
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(config.Host)
	if err != nil || !supervisor.SameCA(config.CAData, ca) {
		return nil, cmp.Or(err, errOtherCluster)
	}
	// A server's own kubeconfig names the loopback address.
	if ip, _ := netip.ParseAddr(address.Hostname()); ip.IsLoopback() {
		address.Host = net.JoinHostPort(n.joinURL().Hostname(), address.Port())
	}
	config.Timeout = apiTimeout
	client, err := rest.HTTPClientFor(config)
	request, requestErr := http.NewRequestWithContext(ctx, http.MethodGet, address.JoinPath("api/v1/nodes").String(), nil)
	if err = errors.Join(err, requestErr); err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	var nodes corev1.NodeList
	err = json.NewDecoder(response.Body).Decode(&nodes)
	return namesOf(nodes.Items), err
}

func namesOf(nodes []corev1.Node) []string {
	var names []string
	for _, node := range nodes {
		names = append(names, node.Name)
	}
	return names
}

// union keeps the order.
func union(lists ...[]string) []string {
	var all []string
	for _, item := range slices.Concat(lists...) {
		if item != "" && !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}

// takenNames are the best that is known.
func (n *node) takenNames() []string {
	if n.answer(key.AllNamesKnown) != "" {
		return n.env.Names(key.TakenNames)
	}
	return union(n.env.Names(key.TakenNames), n.env.Names(key.UsedNames))
}

// unusedNames are the planned names under that key that no node has yet.
func (n *node) unusedNames(key key.ID) []string {
	taken := n.takenNames()
	return slices.DeleteFunc(n.env.Names(key), func(name string) bool { return slices.Contains(taken, name) })
}

// Suggest finds the name that this node should have, and its addresses.
func Suggest(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	own := cmp.Or(n.registeredName(ctx), n.config.Value("node-name"), n.hostName())
	name := host.UsableName(ctx, env, own)
	list := key.ServerNames
	if n.kind() == key.RoleIsAgent {
		list = key.AgentNames
	}
	if planned := n.unusedNames(list); n.role != first && !n.settled() && len(planned) > 0 && !slices.Contains(planned, name) {
		name = planned[0]
	} else if name != strings.ToLower(own) {
		report.Check(probes.Warn, msg.RKE2NameMended(own))
	}
	report.Fact(key.FoundName, name)
	report.Flag(key.NameSettled, n.registeredName(ctx) != "")
	var options []probes.Option
	for _, address := range host.Addresses(ctx, env) {
		options = append(options, probes.Option{Value: address.String()})
	}
	if len(options) > 1 {
		options[0].Note = msg.RKE2DefaultRoute
	}
	report.Offer(key.NodeIP, options)
	report.Flag(key.SeveralAddresses, len(options) > 1 && !n.settled() && n.config.Value("node-ip") == "")
}

// Name checks the name that was chosen.
func Name(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	report.About("name")
	name, registered := n.answer(key.NodeName), n.registeredName(ctx)
	switch usable := host.UsableName(ctx, env, name); {
	case usable != name:
		report.Find(unusable("node-name", name, msg.RKE2NameUnusable(usable)))
	case registered != "" && name != registered:
		report.Find(fixed("node-name", registered, name))
	case registered != "" || n.role == first:
	case slices.Contains(n.takenNames(), name):
		report.Find(probes.Finding{Cause: cause.NodeHostnameDuplicate, Values: content.Values{key.Node: name},
			Detail: detail(msg.RKE2NameTaken(name, strings.Join(n.takenNames(), ", ")))})
	case n.answer(key.AllNamesKnown) != "":
		report.Check(probes.Pass, msg.RKE2NameFree(name))
	default:
		report.Check(probes.CouldNotCheck, msg.RKE2NameUnchecked(name))
	}
	report.Fact(key.ClusterNames, strings.Join(union(n.takenNames(), []string{name}), ","))
	report.Fact(key.PlannedServers, n.answer(key.ServerNames))
	n.reportNames(report)
	if n.role == first {
		n.suggestServers(report)
	}
}

// reportNames tells a summary which words are hosts. It cannot tell a name without dots by its shape.
func (n *node) reportNames(report *probes.Report, more ...string) {
	names := union(more, n.takenNames(), n.env.Names(key.NodeNames), n.env.Names(key.ServerNames), n.env.Names(key.AgentNames),
		n.env.Names(key.FixedAddress), n.config.Values("tls-san"), []string{n.joinURL().Hostname()})
	report.Fact(key.NodeNames, strings.Join(names, " "))
}
