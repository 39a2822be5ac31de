package removal

import (
	"context"
	"reflect"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
)

type right = authorizationv1.ResourceAttributes

func (w *writer) needs(verb string, object *cluster.Object, subresource string) {
	needed := right{Verb: verb, Group: object.Resource.Group, Resource: object.Resource.Resource,
		Subresource: subresource, Namespace: object.Namespace}
	if object.Namespace == "" && verb != "create" {
		needed.Name = object.Name
		if needed.Resource == "namespaces" {
			// A request on a namespace counts as made inside it.
			needed.Namespace = object.Name
		}
	}
	w.rights = append(w.rights, needed)
}

// missingRights asks before the first change, so that a fix does not stop halfway for want of one.
func (w *writer) missingRights(ctx context.Context) []probes.Finding {
	finding := probes.Finding{Cause: "cluster.forbidden", Detail: []content.Message{content.Msg("removal.rights-missing")}}
	denied := map[right]bool{}
	isDenied := func(asked right) bool {
		if _, known := denied[asked]; !known {
			denied[asked] = w.isDenied(ctx, asked)
		}
		return denied[asked]
	}
	for _, needed := range w.rights {
		// Wider questions come first, since one answer then covers thousands of objects.
		anywhere := right{Verb: needed.Verb, Group: needed.Group, Resource: needed.Resource, Subresource: needed.Subresource}
		if isDenied(right{Verb: "*", Group: "*", Resource: "*"}) && isDenied(anywhere) && isDenied(needed) {
			resource := metav1.GroupResource{Group: needed.Group, Resource: needed.Resource}
			subject := resource.String()
			if needed.Subresource != "" {
				subject += "/" + needed.Subresource
			}
			lack := probes.Evidence{Subject: subject, Note: content.Msg("cluster.right-missing", "verb", needed.Verb)}
			if !slices.ContainsFunc(finding.Evidence, func(told probes.Evidence) bool { return reflect.DeepEqual(told, lack) }) {
				finding.Evidence = append(finding.Evidence, lack)
			}
		}
	}
	if finding.Count = len(finding.Evidence); finding.Count == 0 {
		return nil
	}
	return []probes.Finding{finding}
}

// isDenied is false when the question fails: the write itself will then tell.
func (w *writer) isDenied(ctx context.Context, needed right) bool {
	review, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&authorizationv1.SelfSubjectAccessReview{
		TypeMeta: metav1.TypeMeta{APIVersion: authorizationv1.SchemeGroupVersion.String(), Kind: "SelfSubjectAccessReview"},
		Spec:     authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &needed},
	})
	if err != nil {
		return false
	}
	answer, err := w.client.Resource(authorizationv1.SchemeGroupVersion.WithResource("selfsubjectaccessreviews")).
		Create(ctx, &unstructured.Unstructured{Object: review}, metav1.CreateOptions{})
	if err != nil {
		return false
	}
	allowed, _, _ := unstructured.NestedBool(answer.Object, "status", "allowed")
	return !allowed
}
