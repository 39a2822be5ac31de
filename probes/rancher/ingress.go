package rancher

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/cause"
	"heeler/probes"
)

const (
	bundledNginx = "rke2-ingress-nginx"
	k3sTraefik   = "traefik"
	rke2Traefik  = "rke2-traefik"
)

var networking = schema.GroupVersion{Group: "networking.k8s.io", Version: "v1"}

// Ingress is the cluster's way in for HTTP.
type Ingress struct {
	classes []metav1.PartialObjectMetadata
	// charts are the add-ons of RKE2 or K3s, and configs the user's values for them.
	charts  []metav1.PartialObjectMetadata
	configs []chartConfig
	// nginx are the settings that an ingress-nginx runs with. RKE1 labels its own in an older way.
	nginx, rke1 []corev1.ConfigMap
	// service is that of K3s's Traefik.
	service   *corev1.Service
	podRanges senders
}

type chartConfig struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		ValuesContent string `json:"valuesContent"`
	} `json:"spec"`
}

func (i *Ingress) read(r *reading) {
	list(r, &i.classes, networking.WithResource("ingressclasses"), "", "")
	list(r, &i.charts, HelmChartConfigs.GroupVersion().WithResource("helmcharts"), metav1.NamespaceSystem, "")
	list(r, &i.configs, HelmChartConfigs, metav1.NamespaceSystem, "")
	get(r, &i.service, corev1.SchemeGroupVersion.WithResource("services"), metav1.NamespaceSystem, k3sTraefik)
	list(r, &i.nginx, corev1.SchemeGroupVersion.WithResource("configmaps"), "", "app.kubernetes.io/name in (ingress-nginx,"+bundledNginx+")")
	list(r, &i.rke1, corev1.SchemeGroupVersion.WithResource("configmaps"), "ingress-nginx", "app=ingress-nginx")
}

// Class is the name of the only one. With several, the cluster's default decides.
func (i Ingress) Class() string {
	if len(i.classes) != 1 {
		return ""
	}
	return i.classes[0].Name
}

// addOn names the ingress that came with RKE2 or K3s. It is empty for any other.
func (i Ingress) addOn() string {
	for _, name := range []string{bundledNginx, rke2Traefik, k3sTraefik} {
		if slices.ContainsFunc(i.charts, func(chart metav1.PartialObjectMetadata) bool { return chart.Name == name }) {
			return name
		}
	}
	return ""
}

func (i Ingress) config() chartConfig {
	return *cmp.Or(first(i.configs, func(config chartConfig) bool { return config.Metadata.Name == i.addOn() }), &chartConfig{})
}

func (i Ingress) configRef() probes.Ref {
	return probes.Ref{Kind: "HelmChartConfig", Namespace: metav1.NamespaceSystem, Name: i.addOn()}
}

func (i Ingress) judgeController(report *probes.Report) {
	if len(i.classes)+len(i.nginx)+len(i.rke1) == 0 && i.addOn() == "" {
		report.Find(probes.Finding{Cause: cause.RancherNoIngress})
	}
}

func (i Ingress) isTraefik() bool { return i.addOn() == k3sTraefik || i.addOn() == rke2Traefik }

// controller takes an ingress that did not come with RKE2 or K3s for an ingress-nginx. If it is none, that has no settings.
func (i Ingress) controller(catalogue *content.Catalogue) controller {
	if i.isTraefik() {
		return traefik{behindService: i.addOn() == k3sTraefik, podRanges: i.podRanges}
	}
	return nginx{catalogue, i.nginxSettings()}
}

// nginxSettings are the add-on's, or without one those of an ingress-nginx that has any.
func (i Ingress) nginxSettings() map[string]string {
	running := map[string]string{}
	for _, settings := range slices.Concat(i.nginx, i.rke1) {
		if i.addOn() == "" || settings.Name == bundledNginx+"-controller" {
			maps.Copy(running, settings.Data)
		}
	}
	return running
}

func (i Ingress) trustPolicy(catalogue *content.Catalogue) trustPolicy {
	return i.controller(catalogue).trustPolicy(i.config().Spec.ValuesContent)
}
