package cluster

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// needless are kinds that name nothing that they need, and are many or large.
var needless = []string{"secrets", "configmaps", "events", "events.events.k8s.io", "endpoints", "endpointslices.discovery.k8s.io",
	"leases.coordination.k8s.io", "namespaces", "nodes", "services", "controllerrevisions.apps", "roles.rbac.authorization.k8s.io",
	"customresourcedefinitions.apiextensions.k8s.io", "apiservices.apiregistration.k8s.io", "ipaddresses.networking.k8s.io",
	"flowschemas.flowcontrol.apiserver.k8s.io", "prioritylevelconfigurations.flowcontrol.apiserver.k8s.io", "priorityclasses.scheduling.k8s.io"}

// namingFields give the kind that a field of that name refers to, in a pod and in every kind that copies a pod's words.
var namingFields = map[string]string{
	"serviceAccountName": "ServiceAccount", "serviceAccount": "ServiceAccount", "priorityClassName": "PriorityClass",
	"runtimeClassName": "RuntimeClass", "storageClassName": "StorageClass", "ingressClassName": "IngressClass",
	"claimName": "PersistentVolumeClaim", "volumeName": "PersistentVolume",
}

// ReadNeeds reads the objects whole, except for the API groups to skip, and notes their images and subjects too.
func (g *Graph) ReadNeeds(ctx context.Context, c *Client, skip func(group string) bool) error {
	var (
		mutex sync.Mutex
		lists errgroup.Group
	)
	lists.SetLimit(parallelLists)
	asked := map[schema.GroupVersionResource]bool{}
	for _, object := range g.objects {
		if asked[object.Resource] || object.Is(needless...) || skip(object.Resource.Group) {
			continue
		}
		asked[object.Resource] = true
		lists.Go(func() error {
			err := Each(ctx, c.dynamic.Resource(object.Resource), metav1.ListOptions{}, func(whole *unstructured.Unstructured) error {
				mutex.Lock()
				defer mutex.Unlock()
				return g.learn(whole)
			})
			if apierrors.IsNotFound(err) && object.IsCustom() {
				return nil // Its CRD went a moment ago.
			}
			return err
		})
	}
	return lists.Wait()
}

func (g *Graph) learn(whole *unstructured.Unstructured) error {
	object := g.byUID[whole.GetUID()]
	if object == nil {
		return nil
	}
	for field, value := range whole.Object {
		if field != "metadata" && field != "status" {
			g.walk(object, field, value)
		}
	}
	if object.Resource.Group != rbacv1.GroupName {
		return nil
	}
	var rights struct {
		Subjects        []rbacv1.Subject        `json:"subjects"`
		RoleRef         rbacv1.RoleRef          `json:"roleRef"`
		AggregationRule *rbacv1.AggregationRule `json:"aggregationRule"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(whole.Object, &rights); err != nil {
		return err
	}
	object.Role = g.find(rights.RoleRef.Kind, object.Namespace, rights.RoleRef.Name)
	g.need(object, object.Role)
	for _, subject := range rights.Subjects {
		if subject.Kind == rbacv1.ServiceAccountKind {
			subject.Namespace = cmp.Or(subject.Namespace, object.Namespace)
			g.need(g.find(subject.Kind, subject.Namespace, subject.Name), object)
		}
		object.Subjects = append(object.Subjects, subject)
	}
	// Kubernetes's own admin, edit and view take in the rules of whatever is installed.
	if rights.AggregationRule != nil && object.Labels["kubernetes.io/bootstrapping"] == "" {
		g.needParts(object, rights.AggregationRule.ClusterRoleSelectors)
	}
	return nil
}

func (g *Graph) needParts(role *Object, selectors []metav1.LabelSelector) {
	for _, selector := range selectors {
		parsed, err := metav1.LabelSelectorAsSelector(&selector)
		for _, part := range g.objects {
			if err == nil && part.Resource == role.Resource && parsed.Matches(labels.Set(part.Labels)) {
				g.need(role, part)
			}
		}
	}
}

// walk goes by the names of fields, so that it also reads kinds that heeler has never seen.
func (g *Graph) walk(object *Object, field string, value any) {
	switch value := value.(type) {
	case string:
		if field == "image" {
			object.Images = append(object.Images, value)
		}
		g.need(object, g.find(kindNamedBy(field), object.Namespace, value))
	case []any:
		for _, item := range value {
			g.walk(object, field, item)
		}
	case map[string]any:
		text := func(field string) string { text, _ := value[field].(string); return text }
		kind := kindNamedBy(field)
		if text("kind") == "Secret" || text("kind") == "ConfigMap" {
			kind = text("kind")
		}
		g.need(object, g.find(kind, cmp.Or(text("namespace"), object.Namespace), text("name")))
		if value["containers"] != nil && text("serviceAccountName") == "" {
			g.need(object, g.find("ServiceAccount", object.Namespace, "default"))
		}
		for inner, item := range value {
			g.walk(object, inner, item)
		}
	}
}

func kindNamedBy(field string) string {
	switch {
	case strings.Contains(field, "secret") || strings.Contains(field, "Secret"):
		return "Secret"
	case strings.Contains(field, "configMap") || strings.Contains(field, "ConfigMap"):
		return "ConfigMap"
	}
	return namingFields[field]
}

func (g *Graph) find(kind, namespace, called string) *Object {
	if kind == "" {
		return nil
	}
	return cmp.Or(g.byName[name{kind, namespace, called}], g.byName[name{kind, "", called}])
}

func (g *Graph) need(user, used *Object) {
	if user != nil && used != nil && !slices.Contains(g.needs[user], used) {
		g.needs[user] = append(g.needs[user], used)
	}
}

// Needed maps all that the users need, at any remove, to one of those users.
// Nobody needs rights in a namespace that goes, so the bindings for which inGoingNamespace holds are left out.
func (g *Graph) Needed(isUser, inGoingNamespace func(*Object) bool) map[*Object]*Object {
	needed := map[*Object]*Object{}
	var follow func(object, user *Object)
	follow = func(object, user *Object) {
		for _, used := range g.needs[object] {
			if needed[used] == nil && (used.Resource.Group != rbacv1.GroupName || !inGoingNamespace(used)) {
				needed[used] = user
				follow(used, user)
			}
		}
	}
	for _, object := range g.objects {
		if len(g.needs[object]) > 0 && isUser(object) {
			follow(object, object)
		}
	}
	return needed
}
