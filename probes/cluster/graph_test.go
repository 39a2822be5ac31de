package cluster

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"
)

// graphOf takes lines of "Kind.group namespace/name owner,owner {fields}". An object's name is its UID too.
func graphOf(t *testing.T, lines ...string) *Graph {
	t.Helper()
	var objects []*Object
	var wholes []*unstructured.Unstructured
	for _, line := range lines {
		head, fields, _ := strings.Cut(line, " {")
		words := append(strings.Fields(head), "")
		kind := schema.ParseGroupKind(words[0])
		resource, _ := meta.UnsafeGuessKindToResource(kind.WithVersion("v1"))
		record := metav1.ObjectMeta{Name: words[1]}
		if namespace, name, namespaced := strings.Cut(words[1], "/"); namespaced {
			record.Namespace, record.Name = namespace, name
		}
		record.UID = types.UID(record.Name)
		for owner := range strings.FieldsFuncSeq(words[2], func(r rune) bool { return r == ',' }) {
			record.OwnerReferences = append(record.OwnerReferences, metav1.OwnerReference{UID: types.UID(owner)})
		}
		whole := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte("{"+strings.TrimSuffix(fields, "}")+"}"), &whole.Object); err != nil {
			t.Fatal(err)
		}
		whole.SetUID(record.UID)
		objects, wholes = append(objects, NewObject(resource, kind.Kind, &record)), append(wholes, whole)
	}
	g := NewGraph(objects)
	for _, whole := range wholes {
		if err := g.learn(whole); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func namesOf(objects []*Object) string {
	var names []string
	for _, object := range objects {
		names = append(names, object.Name)
	}
	return strings.Join(slices.Sorted(slices.Values(names)), " ")
}

func TestFalloutOfANamespace(t *testing.T) {
	const rbac = ".rbac.authorization.k8s.io"
	for name, c := range map[string]struct {
		objects                  []string
		taken, spared, survivors string
	}{
		"through a namespace": {objects: []string{"Namespace child root", "Secret child/key", "Secret shop/other"}, taken: "child key"},
		"through a CRD": {objects: []string{"CustomResourceDefinition.apiextensions.k8s.io widgets.example.com root", "Widget.example.com shop/blue", "Secret shop/key blue"},
			taken: "blue key widgets.example.com"},
		"one owner stays":               {objects: []string{"Namespace shop", "Secret shop/key root,shop"}, survivors: "key"},
		"the other owner is gone":       {objects: []string{"Secret shop/key root,gone"}, taken: "key"},
		"the other owner is elsewhere":  {objects: []string{"Secret far/away", "Secret shop/key root,away"}, taken: "key"},
		"owners in a circle":            {objects: []string{"Secret shop/a root,b", "Secret shop/b a"}, survivors: "a"},
		"a class that a pod needs":      {objects: []string{"PriorityClass.scheduling.k8s.io high root", "Pod shop/web {spec: {priorityClassName: high}}"}, spared: "high", survivors: "high"},
		"a need of something that goes": {objects: []string{"Secret shop/key root", "Pod shop/web root {spec: {volumes: [{secret: {secretName: key}}]}}"}, taken: "key web"},
		"needs of an unknown kind": {objects: []string{"Secret shop/pull root", "ConfigMap shop/settings root", "Secret shop/unused root",
			"Rollout.argoproj.io shop/web {spec: {template: {spec: {imagePullSecrets: [{name: pull}], containers: [{envFrom: [{configMapRef: {name: settings}}]}]}}}}"},
			taken: "unused", spared: "pull settings", survivors: "pull settings"},
		"the rights of an account": {objects: []string{"ServiceAccount shop/default root", "ClusterRole" + rbac + " reader root", "Pod shop/web {spec: {containers: []}}",
			"RoleBinding" + rbac + " shop/reads root {roleRef: {kind: ClusterRole, name: reader}, subjects: [{kind: ServiceAccount, name: default}]}"},
			spared: "default reader reads", survivors: "default reader reads"},
		"rights in a namespace that goes": {objects: []string{"Namespace child root", "ServiceAccount shop/watcher",
			"RoleBinding" + rbac + " child/watches {subjects: [{kind: ServiceAccount, name: watcher, namespace: shop}]}"}, taken: "child watches"},
		"a need in another namespace": {objects: []string{"Namespace child root", "Secret child/key", "PersistentVolume disk {spec: {csi: {nodePublishSecretRef: {name: key, namespace: child}}}}"},
			spared: "child", survivors: "child"},
	} {
		t.Run(name, func(t *testing.T) {
			g := graphOf(t, append(c.objects, "Namespace root")...)
			root := g.byUID["root"]
			taken, spared := g.Fallout(root)
			got := []string{namesOf(taken), namesOf(spared), namesOf(g.Survivors(append(taken, root)...))}
			if want := []string{c.taken, c.spared, c.survivors}; !slices.Equal(got, want) {
				t.Errorf("want taken, spared and survivors to be %q, got %q", want, got)
			}
		})
	}
}
