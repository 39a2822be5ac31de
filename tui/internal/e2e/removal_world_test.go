package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// thing is a generated object. Whose it is is known from how it was made, never from what heeler says.
type thing struct {
	*unstructured.Unstructured
	users  bool
	owners []*thing
	// needs are what a user's workload cannot run without.
	needs []*thing
}

func (t *thing) path() string { return pathOf(t.Unstructured) }

func pathOf(object *unstructured.Unstructured) string {
	return strings.TrimPrefix(object.GetNamespace()+"/"+object.GetName(), "/")
}

// collectionOf is the API's path for an object's kind, in one namespace or in all.
func collectionOf(object *unstructured.Unstructured, namespace string) string {
	path := "/apis/" + object.GetAPIVersion()
	if object.GetAPIVersion() == "v1" {
		path = "/api/v1"
	}
	if namespace != "" {
		path += "/namespaces/" + namespace
	}
	return path + "/" + strings.Replace(strings.ToLower(object.GetKind())+"s", "classs", "classes", 1)
}

// world is a cluster with a random mix of Rancher's and users' objects.
type world struct {
	*admin
	random *rand.Rand
	things []*thing
	serial int
}

func (w *world) chance(percent int) bool { return w.random.IntN(100) < percent }

func pick[T any](w *world, options ...T) T { return options[w.random.IntN(len(options))] }

func (w *world) where(matches func(*thing) bool) []*thing {
	return slices.DeleteFunc(slices.Clone(w.things), func(t *thing) bool { return !matches(t) })
}

func (w *world) ofKind(kind string) []*thing {
	return w.where(func(t *thing) bool { return t.GetKind() == kind })
}

func (w *world) make(users bool, manifest string, owners ...*thing) *thing {
	w.t.Helper()
	made := &thing{Unstructured: &unstructured.Unstructured{}, users: users, owners: owners}
	must(w.t, yaml.Unmarshal([]byte(manifest), made.Unstructured))
	var references []any
	for _, owner := range owners {
		references = append(references, map[string]any{"apiVersion": owner.GetAPIVersion(), "kind": owner.GetKind(), "name": owner.GetName(), "uid": string(owner.GetUID())})
	}
	must(w.t, unstructured.SetNestedSlice(made.Object, references, "metadata", "ownerReferences"))
	body, err := made.MarshalJSON()
	must(w.t, err)
	// A new kind is served only after a moment.
	w.eventually(func() error {
		answer, err := w.Fetch("POST", collectionOf(made.Unstructured, made.GetNamespace()), string(body))
		if err != nil {
			return err
		}
		return made.UnmarshalJSON(answer)
	})
	w.things = append(w.things, made)
	return made
}

// anyOwners picks up to two that Kubernetes accepts for an object in the namespace, from among the kinds.
func (w *world) anyOwners(namespace string, kinds ...string) []*thing {
	valid := w.where(func(t *thing) bool {
		return slices.Contains(kinds, t.GetKind()) && (t.GetNamespace() == "" || t.GetNamespace() == namespace)
	})
	var owners []*thing
	for len(owners) < min(2, len(valid)) && w.chance(55-30*len(owners)) {
		// cattle-system is the one that gets stuck, so it is favoured.
		owner := pick(w, valid...)
		if i := slices.IndexFunc(valid, func(t *thing) bool { return t.GetName() == "cattle-system" }); i >= 0 && w.chance(35) {
			owner = valid[i]
		}
		if !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	return owners
}

// lookAlike is a new name that invites deletion.
func (w *world) lookAlike() string {
	w.serial++
	return fmt.Sprintf("%s-%s%d", pick(w, "fleet", "cattle", "rancher", "gitjob", "cattle-cluster-agent", "helm-operation", "shop"), pick(w, "tracker", "feeder", "report"), w.serial)
}

// marks are what a running Rancher puts on other people's objects.
func (w *world) marks() string {
	return pick(w, "", "", byNorman, "finalizers: [controller.cattle.io/held]", `annotations: {cattle.io/timestamp: "now"}`)
}

func (w *world) addRancher(running bool) {
	for _, definition := range []string{crdOf("Cluster", "management.cattle.io", "Cluster", "v3"), crdOf("User", "management.cattle.io", "Cluster", "v3"),
		crdOf("Project", "management.cattle.io", "Namespaced", "v3"), crdOf("BundleDeployment", "fleet.cattle.io", "Namespaced", "v1alpha1")} {
		w.make(false, definition)
	}
	held := func() string { return pick(w, "", "finalizers: [wrangler.cattle.io/held]") }
	for _, name := range []string{"cattle-system", "local", "fleet-local", "cattle-global-data", "cattle-fleet-system", "cattle-tokens", "p-b7k2x", "user-9x8kq"} {
		w.make(false, namespaceWith(name, ranchers))
		w.make(false, objectOf("v1", "Secret", name+"/serving-cert", held(), "data: {key: b2xk}"))
		role := w.make(false, objectOf(rbacV1, "Role", name+"/member", held()))
		w.make(false, objectOf("v1", "ConfigMap", name+"/state", held(), "data: {of: "+name+"}"), role)
		w.make(false, objectOf("fleet.cattle.io/v1alpha1", "BundleDeployment", name+"/apps", held()))
	}
	w.make(false, objectOf(managementV3, "Cluster", "local", held()))
	w.make(false, objectOf(managementV3, "Project", "local/p-b7k2x", held()))
	user := w.make(false, objectOf(managementV3, "User", "user-9x8kq", held()))
	w.make(false, objectOf("scheduling.k8s.io/v1", "PriorityClass", "rancher-critical", "", "value: 1000"))
	w.make(false, objectOf(rbacV1, "ClusterRole", "project-member", byNorman, `rules: [{apiGroups: [""], resources: [nodes], verbs: [list]}]`))
	w.make(false, clusterBindingOf("globaladmin-user-9x8kq", byNorman, "project-member", "{kind: User, name: user-9x8kq}"), user)
	if running {
		for _, name := range []string{"rancher", "rancher-webhook"} {
			w.make(false, workloadOf("cattle-system/"+name, "", "app: "+name, podSpecOf("rancher/"+name, "priorityClassName: rancher-critical")))
		}
	}
}

func (w *world) addUsersThings(count int) {
	const annotated, labelled = `annotations: {management.cattle.io/system-namespace: "true"}`, `labels: {fleet.cattle.io/managed: "true"}`
	for _, name := range []string{"user-service", "p-store", "c-sharp", "cluster-autoscaler", "cattle-feed", "u-production"} {
		w.make(true, objectOf("v1", "Namespace", name, pick(w, "", heldAsSpace, annotated, labelled)), w.anyOwners("", "Namespace", "User")...)
		w.make(true, objectOf("v1", "Secret", name+"/login", w.marks(), "data: {password: aHVudGVy}"))
	}
	for _, kind := range []string{"Rollout", "VirtualMachine", "Tenant"} {
		scope := map[bool]string{true: "Cluster", false: "Namespaced"}[kind == "Tenant"]
		w.make(true, crdOf(kind, pick(w, "cattle.example.com", "fleet.example.io", "management.example.org"), scope, "v1"), w.anyOwners("", "Namespace", "Cluster")...)
	}
	for range count {
		// Most of Rancher's namespaces are left without a user's thing, and have to go.
		namespace := pick(w, w.where(func(t *thing) bool { return t.GetKind() == "Namespace" && t.users })...).GetName()
		if w.chance(20) {
			namespace = pick(w, "cattle-system", "local", "fleet-local", "cattle-global-data", "cattle-fleet-system", "p-b7k2x")
		}
		pick(w, w.addWorkload, w.addWorkload, w.addCustom, w.addCustom, w.addClaim)(namespace)
	}
}

var anyOwner = []string{"Namespace", "CustomResourceDefinition", "User", "Cluster", "BundleDeployment", "Tenant", "Rollout", "VirtualMachine"}

func (w *world) addCustom(namespace string) {
	crd := pick(w, w.where(func(t *thing) bool { return t.users && t.GetKind() == "CustomResourceDefinition" })...)
	_, group, _ := strings.Cut(crd.GetName(), ".")
	kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
	if kind == "Tenant" {
		namespace = ""
	}
	w.make(true, objectOf(group+"/v1", kind, strings.TrimPrefix(namespace+"/"+w.lookAlike(), "/"), w.marks(), "spec: {size: 3}"), w.anyOwners(namespace, anyOwner...)...)
}

func (w *world) addClaim(namespace string) {
	name := w.lookAlike()
	volume, claim, _ := strings.Cut(claimOn(namespace+"/"+name, name, pick(w, "Delete", "Retain")), "\n---\n")
	w.make(true, volume)
	w.make(true, claim, w.anyOwners(namespace, anyOwner...)...)
	w.waitUntilBound(namespace, name)
}

// addWorkload hangs what it needs on any owner, and may lean on Rancher's role and class.
func (w *world) addWorkload(namespace string) {
	name := w.lookAlike()
	path := namespace + "/" + name
	owned := func(manifest string) *thing { return w.make(true, manifest, w.anyOwners(namespace, anyOwner...)...) }
	needs := []*thing{owned(objectOf("v1", "ServiceAccount", path, w.marks(), "imagePullSecrets: [{name: "+name+"}]")),
		owned(objectOf("v1", "Secret", path, w.marks(), "data: {key: b2xk}")), owned(objectOf("v1", "ConfigMap", path, w.marks(), "data: {mode: fast}")),
		owned(objectOf(rbacV1, "Role", path, w.marks(), `rules: [{apiGroups: [""], resources: [pods], verbs: [list]}]`)), owned(roleBindingOf(path, w.marks(), name, name))}
	fields := []string{"serviceAccountName: " + name, "volumes: [{name: settings, configMap: {name: " + name + "}}]"}
	if w.chance(30) {
		needs = append(needs, w.ofKind("ClusterRole")[0], w.make(true,
			clusterBindingOf(name, w.marks(), "project-member", "{kind: ServiceAccount, name: "+name+", namespace: "+namespace+"}"), w.anyOwners("", anyOwner...)...))
	}
	if w.chance(50) {
		class := w.ofKind("PriorityClass")[0]
		if w.chance(60) {
			class = w.make(true, objectOf("scheduling.k8s.io/v1", "PriorityClass", name, "", "value: 5"), w.anyOwners("", anyOwner...)...)
		}
		needs, fields = append(needs, class), append(fields, "priorityClassName: "+class.GetName())
	}
	if image := "shop.example/" + name; w.chance(30) {
		// A Job that one of Rancher's records owns in its own namespace is Rancher's.
		w.make(true, objectOf("batch/v1", "Job", path, w.marks(), "spec: {template: {spec: "+podSpecOf(image, append(fields, "restartPolicy: Never")...)+"}}"),
			w.anyOwners(namespace, "Namespace", "Tenant", "BundleDeployment")...).needs = needs
	} else {
		owned(workloadOf(path, w.marks(), "app: "+name, podSpecOf(image, fields...))).needs = needs
	}
	w.eventually(func() error {
		if len(w.pods("?fieldSelector=status.phase=Running,spec.serviceAccountName="+name)) == 0 {
			return fmt.Errorf("%s has no pod", path)
		}
		return nil
	})
}

// reach is all that Kubernetes's own rules delete with a namespace.
func (w *world) reach(namespace *thing) map[*thing]bool {
	reached := map[*thing]bool{namespace: true}
	for range w.things {
		for _, t := range w.things {
			inside := slices.ContainsFunc(w.things, func(above *thing) bool {
				return reached[above] && (above.GetKind() == "Namespace" && above.GetName() == t.GetNamespace() ||
					above.GetName() == strings.ToLower(t.GetKind())+"s."+t.GroupVersionKind().Group)
			})
			reached[t] = reached[t] || inside || len(t.owners) > 0 && !slices.ContainsFunc(t.owners, func(owner *thing) bool { return !reached[owner] })
		}
	}
	return reached
}
