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
func (n *node) reportTaken(ctx context.Context, env probes.Env, a admission, report *probes.Report) {
	names, err := n.listNames(ctx, env, a.CA)
	if err == nil {
		report.Flag(key.AllNamesKnown, true)
	} else {
		if n.values[key.Kubeconfig] != "" {
			report.Check(probes.CouldNotCheck, msg.RKE2KubeconfigUnusable(err.Error()))
		}
		servers, _ := a.Servers(ctx) // An agent's token may not ask.
		names = union(n.names(key.UsedNames), servers)
	}
	report.Fact(key.TakenNames, strings.Join(names, ","))
}

func (n *node) listNames(ctx context.Context, env probes.Env, ca []byte) ([]string, error) {
	config, err := cluster.Config(env)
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
	if n.values[key.AllNamesKnown] != "" {
		return n.names(key.TakenNames)
	}
	return union(n.names(key.TakenNames), n.names(key.UsedNames))
}

// unusedNames are the planned names under that key that no node has yet.
func (n *node) unusedNames(list key.ID) []string {
	taken := n.takenNames()
	return slices.DeleteFunc(n.names(list), func(name string) bool { return slices.Contains(taken, name) })
}

// Suggest finds the name that this node should have, and its addresses.
var Suggest = onNode(func(ctx context.Context, env probes.Env, n *node, report *probes.Report) {
	own := cmp.Or(n.registeredName, n.config.Value("node-name"), n.hostName)
	n.suggest(own, host.UsableName(ctx, env, own), report)
})

// suggest takes the name that the node has, and the nearest that it may have.
func (n *node) suggest(own, name string, report *probes.Report) {
	list := key.ServerNames
	if n.kind() == key.RoleIsAgent {
		list = key.AgentNames
	}
	if planned := n.unusedNames(list); n.role != key.NodeRoleIsFirst && !n.settled() && len(planned) > 0 && !slices.Contains(planned, name) {
		name = planned[0]
	} else if name != strings.ToLower(own) {
		report.Check(probes.Warn, msg.RKE2NameMended(own))
	}
	report.Fact(key.FoundName, name)
	report.Flag(key.NameSettled, n.registeredName != "")
	var options []probes.Option
	for _, address := range n.addresses {
		options = append(options, probes.Option{Value: address.String()})
	}
	if len(options) > 1 {
		options[0].Note = msg.RKE2DefaultRoute
	}
	report.Offer(key.NodeIP, options)
	report.Flag(key.SeveralAddresses, len(options) > 1 && !n.settled() && n.config.Value("node-ip") == "")
}

// Name checks the name that was chosen.
var Name = onNode(func(ctx context.Context, env probes.Env, n *node, report *probes.Report) {
	n.judgeName(host.UsableName(ctx, env, n.values[key.NodeName]), report)
})

func (n *node) judgeName(usable string, report *probes.Report) {
	report.About("name")
	name, registered := n.values[key.NodeName], n.registeredName
	switch {
	case usable != name:
		report.Find(unusable("node-name", name, msg.RKE2NameUnusable(usable)))
	case registered != "" && name != registered:
		report.Find(fixed("node-name", registered, name))
	case registered != "" || n.role == key.NodeRoleIsFirst:
	case slices.Contains(n.takenNames(), name):
		report.Find(probes.Finding{Cause: cause.NodeHostnameDuplicate, Object: probes.ThisHost(), Values: content.Values{key.Node: name},
			Detail: detail(msg.RKE2NameTaken(name, strings.Join(n.takenNames(), ", ")))})
	case n.values[key.AllNamesKnown] != "":
		report.Check(probes.Pass, msg.RKE2NameFree(name))
	default:
		report.Check(probes.CouldNotCheck, msg.RKE2NameUnchecked(name))
	}
	report.Fact(key.ClusterNames, strings.Join(union(n.takenNames(), []string{name}), ","))
	report.Fact(key.PlannedServers, n.values[key.ServerNames])
	n.reportNames(report)
	if n.role == key.NodeRoleIsFirst {
		n.suggestServers(report)
	}
}

// reportNames lists the words that a summary must treat as hosts. It cannot recognise a name without dots by its shape.
func (n *node) reportNames(report *probes.Report, more ...string) {
	names := union(more, n.takenNames(), n.names(key.NodeNames), n.names(key.ServerNames), n.names(key.AgentNames),
		n.names(key.FixedAddress), n.config.Values("tls-san"), []string{n.joinURL().Hostname()})
	report.Fact(key.NodeNames, strings.Join(names, " "))
}
