package rke2

import (
	"cmp"
	"net/netip"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/rke2/internal/supervisor"
)

func (n *node) reportShared(cluster *supervisor.Cluster, report *probes.Report) {
	report.Fact(key.ClusterCIDR, cluster.Pods())
	report.Fact(key.ServiceCIDR, cluster.Services())
	plugin, _ := n.clusterPlugin(cluster) // An agent is asked, if that is in doubt.
	report.Fact(key.CNI, plugin)
	report.Fact(key.ClusterCharts, strings.Join(chartsShown(cluster), ","))
	if n.role == key.NodeRoleIsServer && !n.reportDiffering(n.sharedSettings(cluster), report) {
		report.Check(probes.Pass, msg.RKE2SharedRead(cluster.Pods(), cluster.Services()))
	}
}

// reportDiffering is false if this server gives no other value for any of the cluster's settings.
func (n *node) reportDiffering(clusters []setting, report *probes.Report) bool {
	var differing []probes.Evidence
	for _, wanted := range clusters {
		for _, cited := range n.cite(wanted.Key) {
			cited.Note = msg.RKE2ClusterHas(wanted.Value)
			differing = append(differing, cited)
		}
	}
	report.Adopt(probes.Result{Findings: perFile(probes.Finding{Cause: cause.RKE2ServerConfigMismatch, Severity: content.Warn, Detail: detail(msg.RKE2SharedTakenOver)}, differing)})
	return differing != nil
}

// setting is a line of config.yaml.
type setting struct{ Key, Value string }

// list is a key that is to have these items and no others.
type list struct {
	Key   string
	Items []string
}

// sharedSettings are those of the whole cluster that this server's files do not give yet. cluster may be nil.
func (n *node) sharedSettings(cluster *supervisor.Cluster) []setting {
	var changes []setting
	want := func(key, value, standard string) {
		have := cmp.Or(strings.Join(n.config.Values(key), ","), standard)
		if value != "" && value != have && (value != "true" || !n.config.On(key)) {
			changes = append(changes, setting{key, value})
		}
	}
	pods, services := strings.Join(n.names(key.ClusterCIDR), ","), strings.Join(n.names(key.ServiceCIDR), ",")
	if cluster != nil {
		pods, services = cluster.Pods(), cluster.Services()
		want("cluster-dns", cluster.DNS(), standardDNS(services))
		want("service-node-port-range", cluster.NodePorts(), "30000-32767")
		for _, shared := range n.Shared {
			want(shared.Key, cluster.Value(shared), shared.Default)
		}
	}
	want("cluster-cidr", pods, n.needs.PodRange.String())
	want("service-cidr", services, n.needs.ServiceRange.String())
	return changes
}

// standardDNS is the tenth address of each service range.
func standardDNS(services string) string {
	var addresses []string
	for text := range strings.SplitSeq(services, ",") {
		prefix, _ := netip.ParsePrefix(text)
		address := prefix.Addr()
		for range 10 {
			address = address.Next()
		}
		addresses = append(addresses, address.String())
	}
	return strings.Join(addresses, ",")
}
