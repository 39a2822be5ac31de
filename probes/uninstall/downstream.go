package uninstall

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

const (
	managementClusters   = "clusters.management.cattle.io"
	provisioningClusters = "clusters.provisioning.cattle.io"
)

// downstream is one cluster that Rancher manages. It has up to five records, under two names.
type downstream struct {
	*namespace.Stake
	// title is the name that Rancher's UI shows.
	title       string
	provisioned bool
	records     []*Item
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

func (s *Survey) findDownstream(records map[types.UID]clusterRecord) {
	items := slices.DeleteFunc(slices.Clone(s.Items), func(item *Item) bool {
		return s.Owners.OfCluster(item.Resource.GroupResource().String()) == nil || isLocal(item.Object)
	})
	// Namesakes in two workspaces are two clusters, so records are joined by the management record's name.
	ids := map[string]string{}
	for _, item := range items {
		if id := records[item.UID].Status.ClusterName; id != "" {
			ids[item.Namespace+"/"+item.Name] = id
		} else if item.Is(managementClusters) {
			ids[item.Name] = item.Name
		}
	}
	byID := map[string]*downstream{}
	for _, item := range items {
		path, spec := item.Namespace+"/"+item.Name, records[item.UID].Spec
		id := cmp.Or(ids[path], ids[item.Name], path)
		byID[id] = cmp.Or(byID[id], &downstream{})
		found := byID[id]
		found.title, found.records = cmp.Or(spec.DisplayName, found.title, item.Name), append(found.records, item)
		found.provisioned = found.provisioned || spec.RKE1 != nil || spec.RKE2 != nil || s.footprint.Groups.ClusterAPI.MatchString(item.Resource.Group)
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		names := []string{byID[id].title}
		for _, item := range byID[id].records {
			names = append(names, item.Name, strings.TrimPrefix(item.Namespace+"/"+item.Name, "/"))
		}
		byID[id].Stake = namespace.NewStake("cluster", append(names, id)...)
		s.clusters = append(s.clusters, byID[id])
	}
}

// downstream are the clusters that lose their Rancher or one of their records.
func (s *Survey) downstream() []*downstream {
	return slices.DeleteFunc(slices.Clone(s.clusters), func(managed *downstream) bool {
		return !slices.ContainsFunc(managed.records, func(item *Item) bool { return item.Goes || s.trace != nil && s.isRanchersKind(item) })
	})
}

func (s *Survey) readClusters(ctx context.Context, client *cluster.Client) (map[types.UID]clusterRecord, error) {
	records := map[types.UID]clusterRecord{}
	for _, resource := range []string{managementClusters, provisioningClusters} {
		example := s.find(func(item *Item) bool { return item.Is(resource) && !isLocal(item.Object) })
		if example == nil {
			continue
		}
		listed, err := cluster.List[clusterRecord](ctx, client, example.Resource, "", metav1.ListOptions{})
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
	fate := msg.UninstallFateImported
	if d.provisioned {
		fate = msg.UninstallFateProvisioned
	}
	return probes.Evidence{Subject: d.title, Note: fate}
}
