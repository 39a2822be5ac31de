package rke2

import (
	"cmp"
	"net/netip"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/rke2/internal/supervisor"
)

func (n *node) reportShared(cluster *supervisor.Cluster, report *probes.Report) {
	if cluster == nil {
		report.Check(probes.CouldNotCheck, content.Msg("rke2.shared-hidden"))
		return
	}
	report.Fact("cluster-cidr", cluster.Pods())
	report.Fact("service-cidr", cluster.Services())
	report.Fact("cni", cluster.CNI())
	if n.role != server {
		return
	}
	differing := probes.Finding{Cause: "rke2.server-config-mismatch", Severity: content.Warn, Detail: detail("rke2.shared-taken-over")}
	for _, wanted := range n.sharedSettings(cluster) {
		for _, cited := range n.cite(wanted.Key) {
			cited.Note = content.Msg("rke2.cluster-has", "value", wanted.Value)
			differing.Evidence = append(differing.Evidence, cited)
		}
	}
	if differing.Evidence != nil {
		report.Find(differing)
	} else {
		report.Check(probes.Pass, content.Msg("rke2.shared-read", "pods", cluster.Pods(), "services", cluster.Services()))
	}
}

// setting is a line of config.yaml.
type setting struct{ Key, Value string }

// sharedSettings are those of the whole cluster that this server's files do not give yet. cluster may be nil.
func (n *node) sharedSettings(cluster *supervisor.Cluster) []setting {
	var changes []setting
	want := func(key, value, standard string) {
		if value != "" && value != cmp.Or(strings.Join(n.config.Values(key), ","), standard) {
			changes = append(changes, setting{key, value})
		}
	}
	pods, services, cni := strings.Join(n.env.Names("cluster-cidr"), ","), strings.Join(n.env.Names("service-cidr"), ","), n.answer("cni")
	if cluster != nil {
		pods, services, cni = cluster.Pods(), cluster.Services(), cmp.Or(cluster.CNI(), cni)
		want("cluster-dns", cluster.DNS(), standardDNS(services))
		for _, shared := range n.Shared {
			want(shared.Key, cluster.Value(shared), shared.Default)
		}
	}
	want("cluster-cidr", pods, n.needs.PodRange.String())
	want("service-cidr", services, n.needs.ServiceRange.String())
	if n.id == "rke2" && cni != n.configuredCNI() {
		want("cni", cni, "")
	}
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
