package rke2

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/rke2/internal/supervisor"
)

const (
	ingressKey = "ingress-controller"
	// unset is the answer for a cluster whose servers have no ingress-controller.
	unset = "default"
)

var wantedFlags = map[key.ID]key.ID{key.AgentToken: key.AgentTokenWanted, key.IngressController: key.IngressControllerWanted}

// unknownSetting stops a joining server, which would otherwise delete the charts that it does not select. It names the answer that is needed.
func unknownSetting(wanted key.ID, why content.Message) *probes.Finding {
	return &probes.Finding{Cause: cause.RKE2ClusterSettingUnknown, Detail: []content.Message{why}, Values: content.Values{key.Key: wanted.String(), wantedFlags[wanted]: content.Yes}}
}

// clusterPlugin uses the answer only where the cluster leaves a doubt. It is empty if the cluster has no such choice.
func (n *node) clusterPlugin(cluster *supervisor.Cluster) (string, *probes.Finding) {
	possible := cluster.Plugins()
	if len(possible) < 2 {
		return cmp.Or(possible...), nil
	}
	if given := cmp.Or(n.values[key.CNI], n.configuredCNI()); slices.Contains(possible, given) {
		return given, nil
	}
	return "", unknownSetting(key.CNI, msg.RKE2PluginUnclear)
}

// clusterIngress is "" where a server needs no ingress-controller.
func (n *node) clusterIngress(cluster *supervisor.Cluster) (string, *probes.Finding) {
	value, known := cluster.Ingress(n.table.TraefikFrom.includes(n.values[key.KnownRelease]))
	if known || n.id != key.DistributionIsRKE2 {
		return value, nil
	}
	given := cmp.Or(strings.Join(n.names(key.IngressController), ","), strings.Join(n.config.Values(ingressKey), ","))
	if given == "" {
		return "", unknownSetting(key.IngressController, msg.RKE2IngressUnclear)
	}
	return strings.TrimSuffix(given, unset), nil
}

// clusterCharts are the settings with which this server selects exactly the cluster's charts. No value means no such key.
func (n *node) clusterCharts(cluster *supervisor.Cluster) ([]list, *probes.Finding) {
	plugin, noPlugin := n.clusterPlugin(cluster)
	ingress, noIngress := n.clusterIngress(cluster)
	if trouble := cmp.Or(noPlugin, noIngress); trouble != nil {
		return nil, trouble
	}
	var lists []list
	// standard is what holds without the key.
	want := func(key, value, standard string) {
		if have := strings.Join(n.config.Values(key), ","); have != value && cmp.Or(have, standard) != cmp.Or(value, standard) {
			lists = append(lists, list{key, probes.Entries(value)})
		}
	}
	if plugin != "" && cluster.HasMultus() {
		plugin = "multus," + plugin
	}
	if plugin != "" {
		want("cni", plugin, n.needs.DefaultCNI)
	}
	if _, known := cluster.Ingress(true); n.id == key.DistributionIsRKE2 && known {
		want(ingressKey, ingress, supervisor.Nginx)
	} else if n.id == key.DistributionIsRKE2 {
		want(ingressKey, ingress, "")
	}
	have, disabled := n.config.Values("disable"), cluster.Disabled()
	lacks := slices.ContainsFunc(disabled, func(name string) bool { return !slices.Contains(have, name) })
	if lacks || slices.ContainsFunc(have, func(name string) bool { return !cluster.Disables[name] }) {
		lists = append(lists, list{"disable", disabled})
	}
	return lists, nil
}

// ownCharts are those that the answers ask for, where there is no cluster to follow.
func (n *node) ownCharts() []list {
	var lists []list
	if cni := n.values[key.CNI]; n.id == key.DistributionIsRKE2 && cni != "" && cni != n.configuredCNI() {
		multus := slices.DeleteFunc(n.config.Values("cni"), func(name string) bool { return name != "multus" })
		lists = append(lists, list{"cni", append(multus, cni)})
	}
	if ingress := n.names(key.IngressController); n.id == key.DistributionIsRKE2 && len(ingress) > 0 && ingress[0] != unset && !slices.Equal(ingress, n.config.Values(ingressKey)) {
		lists = append(lists, list{ingressKey, ingress})
	}
	return lists
}

// extraImageSets are the charts in use whose images are in no archive but their own.
func (n *node) extraImageSets(release string) []string {
	inUse := slices.Concat(n.config.Values("cni"), n.config.Values(ingressKey))
	if n.values[key.ClusterCharts] != "" {
		inUse = n.names(key.ClusterCharts)
	}
	apart := []string{"multus", supervisor.Traefik}
	if n.table.TraefikInCoreFrom.includes(release) {
		apart[1] = supervisor.Nginx
	} else if !n.table.TraefikFrom.includes(release) {
		apart = apart[:1]
	}
	return slices.DeleteFunc(apart, func(name string) bool {
		return !slices.Contains(inUse, name) && !slices.Contains(n.names(key.IngressController), name)
	})
}

// chartsShown are the cluster's choices, as they read in a release that has Traefik.
func chartsShown(cluster *supervisor.Cluster) []string {
	shown := cluster.Plugins()
	if shown != nil && cluster.HasMultus() {
		shown = append(shown, "multus")
	}
	ingress, _ := cluster.Ingress(true)
	return union(shown, []string{ingress})
}

// Charts finds what a joining server has to select. That depends on the release, so it follows the choice of the software.
var Charts = onNode(func(ctx context.Context, _ probes.Env, n *node, report *probes.Report) {
	report.About("charts")
	a, trouble := n.knock(ctx)
	if !refused(trouble, report) {
		n.judgeCharts(a.cluster, report)
	}
})

func (n *node) judgeCharts(cluster *supervisor.Cluster, report *probes.Report) {
	lists, trouble := n.clusterCharts(cluster)
	if refused(trouble, report) {
		return
	}
	var changes []setting
	for _, l := range lists {
		changes = append(changes, setting{l.Key, cmp.Or(strings.Join(l.Items, ","), "[]")})
	}
	if !n.reportDiffering(changes, report) {
		report.Check(probes.Pass, msg.RKE2ChartsRead)
	}
	report.Check(probes.CouldNotCheck, msg.RKE2ArgumentsUnread)
}
