package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"strconv"
	"strings"
	"sync"

	"heeler/content/key"
	"heeler/probes"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Resource is a kind to list, at the first of these versions that the cluster serves.
type Resource struct {
	Name       string   `yaml:"resource"`
	Group      string   `yaml:"group"`
	Versions   []string `yaml:"versions"`
	Namespaced bool     `yaml:"namespaced"`
}

func (r Resource) String() string { return strings.TrimSuffix(r.Name+"."+r.Group, ".") }

const onlyMetadata = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"

// listRequest is how one kind is listed.
type listRequest struct {
	Resource
	namespace, fields, accept string
}

// taking is a snapshot under way.
type taking struct {
	*Client
	ctx      context.Context
	lists    sync.WaitGroup
	mutex    sync.Mutex
	failures map[string]error
}

// Snapshot lists every kind side by side, in one namespace or in all. It gives the errors of those that stay unknown.
func (c *Client) Snapshot(ctx context.Context, namespace string, others []Resource) (*Snapshot, map[string]error) {
	s := &Snapshot{Namespace: namespace, Others: map[string]*Listed[Conditioned]{}}
	t := &taking{Client: c, ctx: ctx, failures: map[string]error{}}
	global := func(name, group string) listRequest {
		return listRequest{Resource: Resource{name, group, []string{"v1"}, false}}
	}
	local := func(name, group string) listRequest {
		return listRequest{Resource: Resource{name, group, []string{"v1"}, true}, namespace: namespace}
	}
	warnings, secrets, configMaps := local("events", ""), local("secrets", ""), local("configmaps", "")
	warnings.fields, secrets.accept, configMaps.accept = "type="+corev1.EventTypeWarning, onlyMetadata, onlyMetadata
	leases, budgets := local("leases", "coordination.k8s.io"), local("poddisruptionbudgets", "policy")
	leases.namespace, budgets.Versions = metav1.NamespaceSystem, []string{"v1", "v1beta1"}

	take(t, &s.Nodes, global("nodes", ""))
	take(t, &s.Namespaces, global("namespaces", ""))
	take(t, &s.Pods, local("pods", ""))
	take(t, &s.Warnings, warnings)
	take(t, &s.Services, local("services", ""))
	take(t, &s.Claims, local("persistentvolumeclaims", ""))
	take(t, &s.Volumes, global("persistentvolumes", ""))
	take(t, &s.Secrets, secrets)
	take(t, &s.ConfigMaps, configMaps)
	take(t, &s.Deployments, local("deployments", "apps"))
	take(t, &s.ReplicaSets, local("replicasets", "apps"))
	take(t, &s.StatefulSets, local("statefulsets", "apps"))
	take(t, &s.DaemonSets, local("daemonsets", "apps"))
	take(t, &s.Jobs, local("jobs", "batch"))
	take(t, &s.Budgets, budgets)
	take(t, &s.StorageClasses, global("storageclasses", "storage.k8s.io"))
	take(t, &s.Ingresses, local("ingresses", "networking.k8s.io"))
	take(t, &s.IngressClasses, global("ingressclasses", "networking.k8s.io"))
	take(t, &s.Validating, global("validatingwebhookconfigurations", "admissionregistration.k8s.io"))
	take(t, &s.Mutating, global("mutatingwebhookconfigurations", "admissionregistration.k8s.io"))
	take(t, &s.Leases, leases)
	// An account that may not list a kind is refused whether or not the cluster has it.
	groups, err := fetch[metav1.APIGroupList](ctx, c, "/apis")
	for _, other := range others {
		if s.Others[other.String()] == nil && (err != nil || serves(groups, other.Group)) {
			s.Others[other.String()] = &Listed[Conditioned]{}
			take(t, s.Others[other.String()], listRequest{Resource: other, namespace: namespace})
		}
	}
	t.lists.Go(func() { s.Unready = c.unready(ctx) })
	t.lists.Wait()
	s.Now = c.Now()
	return s, t.failures
}

func serves(groups metav1.APIGroupList, name string) bool {
	for _, group := range groups.Groups {
		if group.Name == name {
			return true
		}
	}
	return false
}

func take[T any](t *taking, into *Listed[T], request listRequest) {
	t.lists.Go(func() {
		var err error
		for _, version := range request.Versions {
			if into.Items, err = listPages[T](t.ctx, t.Client, request, version); !apierrors.IsNotFound(err) {
				break
			}
		}
		if into.Known = err == nil || apierrors.IsNotFound(err); !into.Known {
			t.mutex.Lock()
			defer t.mutex.Unlock()
			t.failures[request.String()] = err
		}
	})
}

// listPages decodes straight into T, which is several times quicker than List.
func listPages[T any](ctx context.Context, c *Client, request listRequest, version string) (all []T, err error) {
	place := path.Join("/apis", request.Group, version)
	if request.Group == "" {
		place = path.Join("/api", version)
	}
	if request.Namespaced && request.namespace != "" {
		place = path.Join(place, "namespaces", request.namespace)
	}
	for next := ""; ; {
		result := c.raw.Get().AbsPath(place, request.Name).SetHeader("Accept", strings.TrimPrefix(request.accept+",application/json", ",")).
			Param("limit", strconv.Itoa(pageSize)).Param("continue", next).Param("fieldSelector", request.fields).Do(ctx)
		if err := result.Error(); err != nil {
			return nil, err
		}
		var page struct {
			Metadata metav1.ListMeta
			Items    []T
		}
		body, _ := result.Raw() // Its error was just looked at.
		if err := json.Unmarshal(body, &page); err != nil {
			return nil, fmt.Errorf("%s: %w", request, err)
		}
		for i := range page.Items {
			slim(&page.Items[i])
		}
		if all, next = append(all, page.Items...), page.Metadata.Continue; next == "" {
			return all, nil
		}
	}
}

// slim drops the bulk that no analyzer reads. Annotations also hold the data of a Secret that kubectl applied.
func slim[T any](item *T) {
	if object, is := any(item).(metav1.Object); is {
		object.SetManagedFields(nil)
		annotations := map[string]string{}
		for name, value := range object.GetAnnotations() {
			if strings.HasSuffix(name, "/is-default-class") || strings.HasPrefix(name, "volume.") {
				annotations[name] = value
			}
		}
		if object.SetAnnotations(nil); len(annotations) > 0 {
			object.SetAnnotations(annotations)
		}
	}
	switch object := any(item).(type) {
	case *corev1.Node:
		object.Status.Images = nil
	case *corev1.Pod:
		slimPod(object)
	}
}

func slimPod(pod *corev1.Pod) {
	if pod.Status.Phase != corev1.PodRunning || len(pod.Status.ContainerStatuses) == 0 {
		return
	}
	for _, status := range pod.Status.ContainerStatuses {
		if !status.Ready || status.RestartCount > 0 {
			return
		}
	}
	pod.Spec.Tolerations, pod.Spec.Volumes, pod.Spec.SecurityContext = nil, nil, nil
	for i, container := range pod.Spec.Containers {
		pod.Spec.Containers[i] = corev1.Container{Name: container.Name, Ports: container.Ports, Resources: corev1.ResourceRequirements{Requests: container.Resources.Requests}}
	}
	pod.Status = corev1.PodStatus{Phase: pod.Status.Phase, Conditions: readiness(pod.Status.Conditions)}
}

func readiness(conditions []corev1.PodCondition) []corev1.PodCondition {
	for _, condition := range conditions {
		if condition.Type == corev1.PodReady {
			return []corev1.PodCondition{condition}
		}
	}
	return nil
}

// unready is empty too if the API server will not say.
func (c *Client) unready(ctx context.Context) (failing []string) {
	body, _ := c.raw.Get().AbsPath("/readyz").Param("verbose", "true").DoRaw(ctx) // A failing check is an error with a body.
	for line := range strings.Lines(string(body)) {
		if check, fails := strings.CutPrefix(strings.TrimSpace(line), "[-]"); fails {
			failing = append(failing, check)
		}
	}
	return failing
}

// Certificate is the tls.crt of a Secret, and nothing else of it.
func (c *Client) Certificate(ctx context.Context, secret Name) ([]byte, error) {
	read, err := fetch[struct {
		Data struct {
			Certificate []byte `json:"tls.crt"`
		}
	}](ctx, c, path.Join("/api/v1/namespaces", secret.Namespace, "secrets", secret.Name))
	return read.Data.Certificate, err
}

// OwnNamespace is the one that kubectl would use.
func OwnNamespace(env probes.Env) string {
	if _, kubeconfig, err := loadKubeconfig(env); err == nil {
		if chosen := kubeconfig.Contexts[cmp.Or(env.Values[key.Context], defaultContext(kubeconfig))]; chosen != nil && chosen.Namespace != "" {
			return chosen.Namespace
		}
	}
	return metav1.NamespaceDefault
}
