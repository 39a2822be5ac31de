package rancher

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/probes"
)

const (
	bundledNginx = "rke2-ingress-nginx"
	k3sTraefik   = "traefik"
	rke2Traefik  = "rke2-traefik"

	nginxOption = "use-forwarded-headers"
	traefikFlag = "--entryPoints.web.forwardedHeaders."
)

var networking = schema.GroupVersion{Group: "networking.k8s.io", Version: "v1"}

// Ingress is the cluster's way in for HTTP.
type Ingress struct {
	classes []metav1.PartialObjectMetadata
	// charts are the add-ons of RKE2 or K3s, and configs the user's values for them.
	charts  []metav1.PartialObjectMetadata
	configs []chartConfig
	// nginx are the settings that an ingress-nginx runs with.
	nginx []corev1.ConfigMap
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
	list(r, &i.nginx, corev1.SchemeGroupVersion.WithResource("configmaps"), "", "app.kubernetes.io/name in (ingress-nginx,"+bundledNginx+")")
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

func (i Ingress) judgeController(report *probes.Report) {
	if len(i.classes)+len(i.nginx) == 0 && i.addOn() == "" {
		report.Find(probes.Finding{Cause: "rancher.no-ingress"})
	}
}

// forwards reports whether the ingress is set to keep a balancer's X-Forwarded headers.
func (i Ingress) forwards() bool {
	var values struct {
		Controller struct{ Config map[string]string }
		Arguments  []string `yaml:"additionalArguments"`
		Ports      struct {
			Web struct {
				Forwarded struct {
					TrustedIPs []string `yaml:"trustedIPs"`
					Insecure   bool
				} `yaml:"forwardedHeaders"`
			}
		}
	}
	_ = yaml.Unmarshal([]byte(i.config().Spec.ValuesContent), &values) // What cannot be read sets nothing.
	web := values.Ports.Web.Forwarded
	return values.Controller.Config[nginxOption] == "true" || len(web.TrustedIPs) > 0 || web.Insecure ||
		slices.ContainsFunc(values.Arguments, func(flag string) bool { return strings.HasPrefix(strings.ToLower(flag), strings.ToLower(traefikFlag)) }) ||
		slices.ContainsFunc(i.nginx, func(settings corev1.ConfigMap) bool { return settings.Data[nginxOption] == "true" })
}

func (i Ingress) judgeForwarding(env probes.Env, host string, report *probes.Report) {
	switch {
	case i.forwards():
		report.Check(probes.Pass, content.Msg("rancher.ingress-forwards"))
	case i.addOn() == "":
		report.Check(probes.CouldNotCheck, content.Msg("rancher.ingress-unknown"))
	default:
		distribution := map[bool]string{true: "rke2", false: "k3s"}[i.addOn() == bundledNginx]
		report.Find(probes.Finding{Cause: "lb.forwarded-proto-missing", Values: content.Values{"host": host, "port": httpsPort(env.Values), "distribution": distribution},
			Evidence: []probes.Evidence{{Subject: i.addOn(), Note: content.Msg("rancher.ingress-overwrites")}}})
	}
}
