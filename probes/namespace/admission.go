package namespace

import (
	"context"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"heeler/content/msg"
	"heeler/probes/cluster"
)

// write is a request that removing the namespace takes.
type write struct {
	operation admissionv1.OperationType
	resource  schema.GroupResource
	labels    labels.Set
}

func (s *State) readDeadAdmission(ctx context.Context, r *Reader) {
	writes := s.writes()
	err := r.EachWebhook(ctx, func(webhook admissionv1.ValidatingWebhook, blocker Blocker) {
		blocker.Harmless = !s.canRefuse(webhook, writes)
		// Rancher's webhook cannot outlive its namespace, and left behind it would break a reinstall.
		if blocker.Harmless && (!s.isRanchers(blocker.Service) || blocker.Service.Namespace != s.Name) {
			return
		}
		why, dead := r.whyDead(ctx, blocker.Service)
		if !dead {
			why, dead = msg.NamespaceWebhookFailed, s.wasRefusedBy(webhook.Name) || s.Named(blocker.Object.Name, webhook.Name)
		}
		if blocker.why = why; dead {
			s.addBlocker(ctx, r, blocker)
		}
	})
	if err != nil {
		r.unread = append(r.unread, msg.NamespaceWebhooksUnread(err.Error()))
	}
}

// EachWebhook visits every admission webhook, with the blocker that it would be if it were dead.
func (r *Reader) EachWebhook(ctx context.Context, visit func(admissionv1.ValidatingWebhook, Blocker)) error {
	for _, kind := range []string{"ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"} {
		resource := admissionv1.SchemeGroupVersion.WithResource(strings.ToLower(kind) + "s")
		// The two kinds share every field that is read here.
		configurations, err := cluster.List[admissionv1.ValidatingWebhookConfiguration](ctx, r.client, resource, "", metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, configuration := range configurations {
			object := cluster.NewObject(resource, kind, &configuration.ObjectMeta)
			for index, webhook := range configuration.Webhooks {
				visit(webhook, Blocker{Kind: AdmissionWebhook, Object: object,
					Webhook: webhook.Name, Index: index, Siblings: len(configuration.Webhooks), Service: webhook.ClientConfig.Service})
			}
		}
	}
	return nil
}

// canRefuse reports a webhook whose failure would stop one of the writes.
func (s *State) canRefuse(webhook admissionv1.ValidatingWebhook, writes []write) bool {
	return ptr.Deref(webhook.FailurePolicy, admissionv1.Fail) == admissionv1.Fail && selects(webhook.NamespaceSelector, s.namespaceLabels()) &&
		slices.ContainsFunc(writes, func(w write) bool { return intercepts(webhook, w) })
}

// wasRefusedBy finds webhooks that look alive, or sit at a URL, from errors that name them.
func (s *State) wasRefusedBy(webhook string) bool {
	errs := slices.Clone(s.Refusals)
	if s.Swept() {
		for _, condition := range s.Record.Status.Conditions {
			if condition.Status == corev1.ConditionTrue {
				errs = append(errs, condition.Message)
			}
		}
	}
	return strings.Contains(strings.Join(errs, "\n"), `failed calling webhook "`+webhook+`"`)
}

func (s *State) writes() []write {
	var writes []write
	for _, object := range s.Contents.Objects {
		// The controller deletes even what is already being deleted.
		if !object.Deleting || s.Swept() {
			writes = append(writes, write{admissionv1.Delete, object.Resource.GroupResource(), object.Labels})
		}
		if len(object.Finalizers) > 0 {
			writes = append(writes, write{admissionv1.Update, object.Resource.GroupResource(), object.Labels})
		}
	}
	onNamespace := func(operation admissionv1.OperationType, resource string) {
		writes = append(writes, write{operation, schema.GroupResource{Resource: resource}, s.namespaceLabels()})
	}
	if s.NeedsStandIn() {
		onNamespace(admissionv1.Create, "namespaces")
		onNamespace(admissionv1.Delete, "namespaces")
	}
	if len(s.MetadataHolds) > 0 {
		onNamespace(admissionv1.Update, "namespaces")
	}
	if s.NeedsStandIn() || s.Record != nil && len(s.Record.Spec.Finalizers) > 0 {
		onNamespace(admissionv1.Update, "namespaces/finalize")
	}
	return writes
}

func (s *State) namespaceLabels() labels.Set {
	if s.Record == nil {
		return labels.Set{corev1.LabelMetadataName: s.Name}
	}
	return s.Record.Labels
}

// intercepts ignores versions and match conditions, so it errs towards yes.
func intercepts(webhook admissionv1.ValidatingWebhook, w write) bool {
	resource, subresource, _ := strings.Cut(w.resource.Resource, "/")
	coversResource := func(pattern string) bool {
		name, sub, _ := strings.Cut(pattern, "/")
		return (name == "*" || name == resource) && (sub == "*" || sub == subresource)
	}
	return slices.ContainsFunc(webhook.Rules, func(rule admissionv1.RuleWithOperations) bool {
		return covers(rule.Operations, w.operation) && covers(rule.APIGroups, w.resource.Group) &&
			slices.ContainsFunc(rule.Resources, coversResource)
	}) && selects(webhook.ObjectSelector, w.labels)
}

func covers[T ~string](list []T, value T) bool {
	return slices.Contains(list, "*") || slices.Contains(list, value)
}

func selects(selector *metav1.LabelSelector, set labels.Set) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return selector == nil || err != nil || parsed.Matches(set)
}
