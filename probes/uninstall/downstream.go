package uninstall

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
)

const (
	managementClusters   = "clusters.management.cattle.io"
	provisioningClusters = "clusters.provisioning.cattle.io"
)

// downstream is one cluster that Rancher manages. It has up to four records, under two names.
type downstream struct {
	// name is the one that Rancher's UI shows.
	name        string
	provisioned bool
	accepted    bool
}

type clusterRecord struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		DisplayName string    `json:"displayName"`
		RKE2        *struct{} `json:"rkeConfig"`
		RKE1        *struct{} `json:"rancherKubernetesEngineConfig"`
	} `json:"spec"`
	Status struct {
		// ClusterName leads from a provisioning record to the management one.
		ClusterName string `json:"clusterName"`
	} `json:"status"`
}

// isLocal reports a record of the cluster that Rancher itself runs on.
func isLocal(object *cluster.Object) bool {
	return object.Name == "local" && (object.Namespace == "" || object.Namespace == "fleet-local")
}

func (s *Survey) findDownstream(ctx context.Context) error {
	var items []*Item
	for _, item := range s.Items {
		isCluster := isOneOf(item.Object, managementClusters) || isOneOf(item.Object, s.env.Catalogue.Owners.ClusterResources...)
		if isCluster && !isLocal(item.Object) && (item.Goes || s.trace != nil && s.isRanchersKind(item)) {
			items = append(items, item)
		}
	}
	records, err := s.readClusters(ctx, items)
	if err != nil {
		return err
	}
	// Namesakes in two workspaces are two clusters, so records are joined by the management record's name.
	ids := map[string]string{}
	for _, item := range items {
		if id := records[item.UID].Status.ClusterName; id != "" {
			ids[item.Namespace+"/"+item.Name] = id
		}
	}
	byID := map[string]downstream{}
	for _, item := range items {
		id, spec := cmp.Or(ids[item.Namespace+"/"+item.Name], item.Name), records[item.UID].Spec
		found := byID[id]
		found.name = cmp.Or(spec.DisplayName, found.name, item.Name)
		found.provisioned = found.provisioned || spec.RKE1 != nil || spec.RKE2 != nil || s.footprint.Groups.ClusterAPI.MatchString(item.Resource.Group)
		found.accepted = found.accepted || s.judge.Accepts(item.Namespace, item.Name, "cluster") ||
			spec.DisplayName != "" && s.judge.Accepts("", strings.ToLower(spec.DisplayName), "cluster")
		byID[id] = found
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		s.downstream = append(s.downstream, byID[id])
	}
	return nil
}

func (s *Survey) readClusters(ctx context.Context, items []*Item) (map[types.UID]clusterRecord, error) {
	records := map[types.UID]clusterRecord{}
	for _, resource := range []string{managementClusters, provisioningClusters} {
		i := slices.IndexFunc(items, func(item *Item) bool { return isOneOf(item.Object, resource) })
		if i < 0 {
			continue
		}
		listed, err := cluster.List[clusterRecord](ctx, s.client, items[i].Resource, "", metav1.ListOptions{})
		if err != nil {
			return nil, err
		}
		for _, record := range listed {
			records[record.UID] = record
		}
	}
	return records, nil
}

func (d downstream) evidence() probes.Evidence {
	fate := content.Msg("uninstall.fate-imported")
	if d.provisioned {
		fate = content.Msg("uninstall.fate-provisioned")
	}
	return probes.Evidence{Subject: d.name, Note: fate}
}

// Losses are what no backup of objects brings back.
func (s *Survey) Losses() []probes.Evidence {
	losses := slices.Concat(s.dependants().Evidence, s.connection().Evidence)
	for _, space := range s.Namespaces {
		for _, claim := range space.Claims {
			if space.Goes {
				losses = append(losses, probes.Evidence{Subject: claim.Object.Path(), Note: claim.Fate()})
			}
		}
	}
	return losses
}
