package namespace

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/probes/cluster"
)

// AggregatedAPIs lists the APIServices that call a service, each as the blocker that it would be if that were dead.
func (j *Judge) AggregatedAPIs(ctx context.Context) ([]Blocker, error) {
	records, err := cluster.List[apiService](ctx, j.client, apiServices, "", metav1.ListOptions{})
	var blockers []Blocker
	for _, record := range records {
		if record.Spec.Service != nil {
			blockers = append(blockers, Blocker{Kind: APIService, Service: record.Spec.Service,
				Object: cluster.NewObject(apiServices, "APIService", &record.ObjectMeta)})
		}
	}
	return blockers, err
}

// Conversion is the same for a CRD's conversion webhook, and nil if it has none.
func (j *Judge) Conversion(ctx context.Context, name string) (*Blocker, error) {
	record, err := cluster.Get[definition](ctx, j.client, Definitions, "", name)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil || record.Spec.Conversion.Strategy != "Webhook" {
		return nil, err
	}
	return new(record.blocker()), nil
}
