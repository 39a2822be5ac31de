package namespace

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes/cluster"
)

// The resources that can make the API server call a service.
var (
	Definitions = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}
	apiServices = schema.GroupVersionResource{Group: "apiregistration.k8s.io", Version: "v1", Resource: "apiservices"}
)

// BlockerKind says how a dead service gets in the way.
type BlockerKind string

// The kinds of blocker.
const (
	AdmissionWebhook  BlockerKind = "admission"
	ConversionWebhook BlockerKind = "conversion"
	APIService        BlockerKind = "api"
)

// Blocker makes the API server call a service that does not answer.
type Blocker struct {
	Kind BlockerKind
	// Object is the webhook configuration, the CRD or the APIService.
	Object *cluster.Object
	// Webhook is an admission webhook's name, at Index among Siblings entries.
	Webhook         string
	Index, Siblings int
	// Service is where it points, and nil for a URL.
	Service *admissionv1.ServiceReference
	Verdict Verdict
	// Harmless: it stops nothing now, and only points into the namespace that goes.
	Harmless bool

	// Stored is the version in which a CRD's objects are written. Alike: its versions have one schema, so none needs converting.
	Stored string
	Alike  bool

	why content.Message
}

func (s *State) addBlocker(ctx context.Context, r *Reader, blocker Blocker) {
	var owner *content.Controller
	if s.isRanchers(blocker.Service) {
		owner = s.rancher()
	}
	blocker.Verdict = verdictOn(owner, r.lifeOf(ctx, owner), s.Named(blocker.Object.Name, blocker.Webhook))
	if !blocker.Harmless || blocker.Verdict.Removable() {
		s.Blockers = append(s.Blockers, blocker)
	}
}

func (s *State) isRanchers(service *admissionv1.ServiceReference) bool {
	return service != nil && s.Owners.IsRancherService(service.Namespace, service.Name)
}

type apiService struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Service *admissionv1.ServiceReference `json:"service"`
	} `json:"spec"`
}

func (a *apiService) blocker() Blocker {
	return Blocker{Kind: APIService, Service: a.Spec.Service, Object: cluster.NewObject(apiServices, "APIService", &a.ObjectMeta)}
}

// AggregatedAPIs lists the APIServices that call a service, each as the blocker that it would be if that were dead.
func (r *Reader) AggregatedAPIs(ctx context.Context) (blockers []Blocker, err error) {
	records, err := cluster.List[apiService](ctx, r.client, apiServices, "", metav1.ListOptions{})
	for _, record := range records {
		if record.Spec.Service != nil {
			blockers = append(blockers, record.blocker())
		}
	}
	return blockers, err
}

func (s *State) readDeadAPIs(ctx context.Context, r *Reader) error {
	byName := func(a, b schema.GroupVersion) int { return cmp.Compare(a.String(), b.String()) }
	for _, api := range slices.SortedFunc(maps.Keys(s.Contents.DeadAPIs), byName) {
		record, err := cluster.Get[apiService](ctx, r.client, apiServices, "", api.Version+"."+api.Group)
		if apierrors.IsNotFound(err) {
			continue // Discovery lags behind its removal.
		}
		if err != nil {
			return err
		}
		why, dead := r.whyDead(ctx, record.Spec.Service)
		if !dead {
			why = msg.OutsideText(s.Contents.DeadAPIs[api].Error())
		}
		blocker := record.blocker()
		// With the controller off, a dead API matters only for the objects it may hide.
		blocker.why, blocker.Harmless = why, !s.Swept() && (s.Phase == Orphaned || slices.Contains(s.Owners.StatelessAPIs, api.Group))
		s.addBlocker(ctx, r, blocker)
	}
	return nil
}

type definition struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Conversion struct {
			Strategy string `json:"strategy"`
			Webhook  struct {
				ClientConfig admissionv1.WebhookClientConfig `json:"clientConfig"`
			} `json:"webhook"`
		} `json:"conversion"`
		Versions []definedVersion `json:"versions"`
	} `json:"spec"`
}

type definedVersion struct {
	Name    string          `json:"name"`
	Storage bool            `json:"storage"`
	Schema  json.RawMessage `json:"schema"`
}

// Conversion is the blocker that a CRD's conversion webhook would be if it were dead, and nil if it has none.
func (r *Reader) Conversion(ctx context.Context, name string) (*Blocker, error) {
	d, err := cluster.Get[definition](ctx, r.client, Definitions, "", name)
	if err != nil || d.Spec.Conversion.Strategy != "Webhook" {
		return nil, err
	}
	blocker := &Blocker{Kind: ConversionWebhook, Service: d.Spec.Conversion.Webhook.ClientConfig.Service, Alike: true,
		Object: cluster.NewObject(Definitions, "CustomResourceDefinition", &d.ObjectMeta)}
	for _, version := range d.Spec.Versions {
		if blocker.Alike = blocker.Alike && bytes.Equal(version.Schema, d.Spec.Versions[0].Schema); version.Storage {
			blocker.Stored = version.Name
		}
	}
	return blocker, nil
}

// readDeadConversions looks at the kinds that failed to list, and at those whose
// objects would have to be converted to be written.
func (s *State) readDeadConversions(ctx context.Context, r *Reader) error {
	listedAs := map[string]string{}
	for resource := range s.Contents.Unconvertible {
		listedAs[resource.String()] = ""
	}
	for _, hold := range s.ContentHolds {
		if resource := hold.Object.Resource; strings.Contains(resource.Group, ".") {
			listedAs[resource.GroupResource().String()] = resource.Version
		}
	}
	for _, name := range slices.Sorted(maps.Keys(listedAs)) {
		failure := s.Contents.Unconvertible[schema.ParseGroupResource(name)]
		blocker, err := r.Conversion(ctx, name)
		if err != nil && failure != nil {
			return err
		}
		if blocker == nil {
			continue
		}
		why, dead := r.whyDead(ctx, blocker.Service)
		if failure != nil && !dead {
			why = msg.OutsideText(failure.Error())
		}
		if blocker.why = why; failure != nil || dead && blocker.Stored != listedAs[name] {
			s.addBlocker(ctx, r, *blocker)
		}
	}
	return nil
}

// whyDead judges by the cluster's own records; heeler never calls the service.
func (r *Reader) whyDead(ctx context.Context, target *admissionv1.ServiceReference) (why content.Message, dead bool) {
	if target == nil {
		return why, false
	}
	name := target.Namespace + "/" + target.Name
	service, err := cluster.Get[corev1.Service](ctx, r.client, services, target.Namespace, target.Name)
	switch {
	case apierrors.IsNotFound(err):
		return msg.NamespaceServiceMissing(name), true
	case target.Namespace == r.doomed:
		return msg.NamespaceServiceGoing(name), true
	case err != nil || service.Spec.Type == corev1.ServiceTypeExternalName:
		return why, false
	}
	backends, err := cluster.Get[corev1.Endpoints](ctx, r.client, endpoints, target.Namespace, target.Name) //nolint:staticcheck // 1.20 has no EndpointSlice v1.
	isReady := func(subset corev1.EndpointSubset) bool { return len(subset.Addresses) > 0 }                 //nolint:staticcheck // As above.
	return msg.NamespaceServiceEmpty(name), apierrors.IsNotFound(err) || err == nil && !slices.ContainsFunc(backends.Subsets, isReady)
}
