// Package rancher checks what an install of Rancher needs and what came of it, and works out its files.
package rancher

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
)

// The names that Rancher and its chart expect.
const (
	Namespace     = "cattle-system"
	CASecret      = "tls-ca"
	CAFile        = "cacerts.pem"
	IngressSecret = "tls-rancher-ingress"
	ownCASecret   = "tls-rancher"
	chartName     = "rancher"
)

// The resources that an install reads and writes.
var (
	Namespaces       = corev1.SchemeGroupVersion.WithResource("namespaces")
	Secrets          = corev1.SchemeGroupVersion.WithResource("secrets")
	Deployments      = appsv1.SchemeGroupVersion.WithResource("deployments")
	Settings         = schema.GroupVersionResource{Group: "management.cattle.io", Version: "v3", Resource: "settings"}
	HelmChartConfigs = schema.GroupVersionResource{Group: "helm.cattle.io", Version: "v1", Resource: "helmchartconfigs"}

	definitions = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}
	issuersCRD  = probes.Ref{Kind: "CustomResourceDefinition", Name: "issuers.cert-manager.io"}
)

// State is what a cluster holds of Rancher and of what Rancher needs. What it lacks is nil.
// Only the methods that take a context read anything more.
type State struct {
	Namespace  *corev1.Namespace
	Deployment *appsv1.Deployment
	Release    *Release
	ServerURL  *Setting
	Ingress    Ingress

	client      *cluster.Client
	nodes       []corev1.Node
	deployments []appsv1.Deployment
	system      []appsv1.Deployment
	routes      []route
	secrets     []corev1.Secret
	tlsMode     *Setting
	issuers     *definition
	// ownServerURL: server-url has a name that the chart has or had.
	ownServerURL bool

	answers   content.Values
	catalogue *content.Catalogue
	verifier
}

// Setting is one of Rancher's global settings.
type Setting struct {
	Value   string `json:"value"`
	Default string `json:"default"`
}

type definition struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Versions []servedVersion `json:"versions"`
	} `json:"spec"`
}

type servedVersion struct {
	Name   string `json:"name"`
	Served bool   `json:"served"`
}

// Read looks at the run's cluster.
func Read(ctx context.Context, env probes.Env) (*State, error) {
	client, err := cluster.Open(env)
	if err != nil {
		return nil, err
	}
	s, r := &State{client: client, answers: env.Values, catalogue: env.Catalogue, verifier: newVerifier(env.Machine)}, &reading{ctx: ctx, client: client}
	var records []corev1.Secret
	get(r, &s.Namespace, Namespaces, "", Namespace)
	get(r, &s.ServerURL, Settings, "", "server-url")
	get(r, &s.tlsMode, Settings, "", "agent-tls-mode")
	get(r, &s.issuers, definitions, "", issuersCRD.Name)
	list(r, &s.nodes, corev1.SchemeGroupVersion.WithResource("nodes"), "", "")
	list(r, &s.deployments, Deployments, Namespace, "")
	list(r, &s.system, Deployments, metav1.NamespaceSystem, "")
	list(r, &s.routes, networking.WithResource("ingresses"), Namespace, "")
	list(r, &s.secrets, Secrets, Namespace, "owner!=helm")
	list(r, &records, Secrets, Namespace, currentRecords)
	s.Ingress.read(r)
	if err := r.Wait(); err != nil {
		return nil, err
	}
	for _, node := range s.nodes {
		ranges, _ := parseSenders(node.Spec.PodCIDRs)
		s.Ingress.podRanges = append(s.Ingress.podRanges, ranges...)
	}
	s.Deployment = first(s.deployments, func(d appsv1.Deployment) bool { return serverContainer(d) != nil })
	if s.Release, err = newestRelease(records, chartName); err == nil {
		s.ownServerURL, err = s.announcesOwnName(ctx)
	}
	return s, err
}

// onCluster makes a probe of work that needs the cluster's state.
func onCluster(work func(context.Context, probes.Env, *State, *probes.Report)) probes.Probe {
	return func(ctx context.Context, env probes.Env, report *probes.Report) {
		report.About(env.Values[key.APIServer])
		if s, err := Read(ctx, env); err != nil {
			report.Block(cluster.Trouble(env, err))
		} else {
			work(ctx, env, s, report)
		}
	}
}

func deploymentRef(d appsv1.Deployment) probes.Ref {
	return probes.Ref{Kind: "Deployment", Namespace: d.Namespace, Name: d.Name}
}

func secretRef(name string) probes.Ref {
	return probes.Ref{Kind: "Secret", Namespace: Namespace, Name: name}
}

// find adds the finding, if there is one.
func find(report *probes.Report, fault *probes.Finding) bool {
	if fault != nil {
		report.Find(*fault)
	}
	return fault != nil
}

// Secret is one in Rancher's namespace.
func (s *State) Secret(name string) *corev1.Secret {
	return first(s.secrets, func(secret corev1.Secret) bool { return secret.Name == name })
}

// workers are the nodes that take ordinary pods, and so run Rancher and the ingress.
func (s *State) workers() []corev1.Node {
	return slices.DeleteFunc(slices.Clone(s.nodes), func(node corev1.Node) bool {
		return slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
			// Kubernetes's own taints mark a passing state, such as a node that is down.
			return taint.Effect != corev1.TaintEffectPreferNoSchedule && taint.Key != "cattle.io/os" && !strings.HasPrefix(taint.Key, "node.kubernetes.io/")
		})
	})
}

// serverContainer knows Rancher by the variable through which its replicas find each other.
func serverContainer(deployment appsv1.Deployment) *corev1.Container {
	return first(deployment.Spec.Template.Spec.Containers, func(c corev1.Container) bool { return variable(c, "CATTLE_PEER_SERVICE") != "" })
}

func variable(container corev1.Container, name string) string {
	if found := first(container.Env, func(v corev1.EnvVar) bool { return v.Name == name }); found != nil {
		return found.Value
	}
	return ""
}

func first[T any](items []T, matches func(T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return &items[i]
	}
	return nil
}

// reading makes requests side by side. An object or a kind that does not exist is no error.
type reading struct {
	errgroup.Group
	ctx    context.Context
	client *cluster.Client
}

func get[T any](r *reading, into **T, resource schema.GroupVersionResource, namespace, name string) {
	r.Go(func() (err error) {
		*into, err = cluster.Get[T](r.ctx, r.client, resource, namespace, name)
		return unlessAbsent(err)
	})
}

func list[T any](r *reading, into *[]T, resource schema.GroupVersionResource, namespace, labels string) {
	r.Go(func() (err error) {
		*into, err = cluster.List[T](r.ctx, r.client, resource, namespace, metav1.ListOptions{LabelSelector: labels})
		return unlessAbsent(err)
	})
}

func unlessAbsent(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
