package network

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// mark is a part of an annotation's name, and what it shows. Canal leaves both Flannel's and Calico's.
type mark struct{ annotation, shows string }

var (
	distributionMarks = []mark{{"rke2.io/", "rke2"}, {"k3s.io/", "k3s"}, {"rke.cattle.io/internal-ip", "rke1"}, {"machineconfiguration.openshift.io/", "openshift"}}
	pluginMarks       = []mark{{"k8s.ovn.org/", "ovn"}, {"cilium", "cilium"}, {"flannel.alpha.coreos.com/", "flannel"}, {"projectcalico.org/", "calico"}}
)

func shown(marks []mark, member corev1.Node) (names []string) {
	for _, s := range marks {
		if slices.ContainsFunc(sortedKeys(member.Annotations), func(name string) bool { return strings.Contains(name, s.annotation) }) {
			names = append(names, s.shows)
		}
	}
	return names
}

// FromCluster gives the cluster's nodes as the fact "nodes".
func FromCluster(ctx context.Context, env probes.Env, report *probes.Report) {
	var members []corev1.Node
	client, err := cluster.Open(env)
	if err == nil {
		members, err = cluster.List[corev1.Node](ctx, client, corev1.SchemeGroupVersion.WithResource("nodes"), "", metav1.ListOptions{})
	}
	if err != nil {
		report.Block(cluster.Trouble(env, err))
		return
	}
	var entries []string
	listing := probes.Listing{Title: msg.NetworkClusterNodes}
	for _, member := range members {
		if member.Labels[corev1.LabelOSStable] == "windows" {
			report.Check(probes.CouldNotCheck, msg.NetworkWindows(member.Name))
			continue
		}
		entries = append(entries, addressOf(member)+"="+roleOf(member))
		listing.Items = append(listing.Items, probes.Evidence{Subject: member.Name, Text: addressOf(member) + " " + roleOf(member)})
	}
	if entries == nil {
		report.Block(probes.Finding{Cause: cause.NetworkListInvalid, Evidence: []probes.Evidence{{Note: msg.NetworkClusterEmpty}}})
		return
	}
	report.Check(probes.Pass, msg.NetworkClusterRead(len(entries)))
	report.List(listing)
	report.Fact(key.Nodes, strings.Join(entries, ","))
	if env.Values[key.Distribution] == "" {
		report.Fact(key.Distribution, commonest(members, func(member corev1.Node) string { return cmp.Or(shown(distributionMarks, member)...) }))
	}
	if env.Values[key.CNI] == "" {
		report.Fact(key.CNI, commonest(members, pluginOf))
	}
}

func pluginOf(member corev1.Node) string {
	plugins := shown(pluginMarks, member)
	if slices.Equal(plugins, []string{"flannel", "calico"}) {
		return "canal"
	}
	return cmp.Or(plugins...)
}

func addressOf(member corev1.Node) string {
	for _, kind := range []corev1.NodeAddressType{corev1.NodeInternalIP, corev1.NodeExternalIP} {
		if i := slices.IndexFunc(member.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Type == kind }); i >= 0 {
			return member.Status.Addresses[i].Address
		}
	}
	return member.Name
}

func roleOf(member corev1.Node) string {
	has := func(role string) bool {
		_, labelled := member.Labels["node-role.kubernetes.io/"+role]
		return labelled
	}
	controls := has("control-plane") || has("controlplane") || has("master")
	var roles []string
	// OpenShift has no label for etcd.
	if has("etcd") || controls && slices.Contains(shown(distributionMarks, member), "openshift") {
		roles = append(roles, "etcd")
	}
	if controls {
		roles = append(roles, "controlplane")
	}
	if has("worker") || roles == nil {
		roles = append(roles, "worker")
	}
	return strings.Join(roles, "+")
}
