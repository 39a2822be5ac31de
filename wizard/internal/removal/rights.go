package removal

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

type right = authorizationv1.ResourceAttributes

// answer is the API server's to one question about a right.
type answer struct {
	denied bool
	// reason names the binding, role and subject that RBAC went by.
	reason string
}

// Needs notes a right for Finish to check.
func (w *Writer) Needs(verb string, object *cluster.Object, subresource string) {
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

// checkRights asks before the first change, so that a fix does not stop halfway for want of a right, nor take one from itself.
func (w *Writer) checkRights(ctx context.Context) []probes.Finding {
	kubeconfig := cluster.ConnectionOf(w.Values).File()
	missing := probes.Finding{Cause: cause.ClusterForbidden, Object: kubeconfig, Detail: []content.Message{msg.RemovalRightsMissing}}
	answers := map[right]answer{}
	isDenied := func(asked right) bool {
		if _, known := answers[asked]; !known {
			answers[asked] = w.ask(ctx, asked)
		}
		return answers[asked].denied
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
			lack := probes.Evidence{Subject: subject, Note: msg.ClusterRightMissing(needed.Verb)}
			if !slices.ContainsFunc(missing.Evidence, func(listed probes.Evidence) bool { return reflect.DeepEqual(listed, lack) }) {
				missing.Evidence = append(missing.Evidence, lack)
			}
		}
	}
	if missing.Count = len(missing.Evidence); missing.Count > 0 {
		return []probes.Finding{missing}
	}
	own := probes.Finding{Cause: cause.NamespaceOwnAccess, Object: kubeconfig}
	for _, object := range w.Going {
		for _, given := range answers {
			if !given.denied && restsOn(given.reason, object) {
				own.Evidence = append(own.Evidence, probes.Evidence{Subject: object.Path()})
				break
			}
		}
	}
	if len(own.Evidence) > 0 {
		return []probes.Finding{own}
	}
	return nil
}

// restsOn reads a reason such as: RBAC: allowed by RoleBinding "b/ns" of Role "r" to ServiceAccount "a/ns".
// A Role is named there without its namespace, which is its binding's.
func restsOn(reason string, object *cluster.Object) bool {
	switch {
	case object.Resource.Group != rbacv1.GroupName && !object.Is("serviceaccounts"):
		return false
	case object.Kind == "Role":
		return strings.Contains(reason, fmt.Sprintf(`/%s" of Role %q`, object.Namespace, object.Name))
	}
	return strings.Contains(reason, fmt.Sprintf(" %s %q", object.Kind, strings.TrimSuffix(object.Name+"/"+object.Namespace, "/")))
}

// ask gives no denial when the question fails: the write itself will then show it.
func (w *Writer) ask(ctx context.Context, needed right) answer {
	review, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&authorizationv1.SelfSubjectAccessReview{
		TypeMeta: metav1.TypeMeta{APIVersion: authorizationv1.SchemeGroupVersion.String(), Kind: "SelfSubjectAccessReview"},
		Spec:     authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &needed},
	})
	if err != nil {
		return answer{}
	}
	reviewed, err := w.client.Resource(authorizationv1.SchemeGroupVersion.WithResource("selfsubjectaccessreviews")).
		Create(ctx, &unstructured.Unstructured{Object: review}, metav1.CreateOptions{})
	if err != nil {
		return answer{}
	}
	allowed, _, _ := unstructured.NestedBool(reviewed.Object, "status", "allowed")
	reason, _, _ := unstructured.NestedString(reviewed.Object, "status", "reason")
	return answer{!allowed, reason}
}
