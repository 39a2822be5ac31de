package rancher

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"heeler/content/key"
)

// chartValues are whatever a user gives Helm, by dotted key as after --set.
type chartValues map[string]string

// merge takes a values file over those already there.
func (v chartValues) merge(file []byte) error {
	var tree map[string]any
	err := yaml.Unmarshal(file, &tree)
	v.flatten("", tree)
	return err
}

func (v chartValues) flatten(prefix string, tree map[string]any) {
	for key, value := range tree {
		// In a file a dot is part of the key, as it is after a backslash in --set.
		key = strings.ReplaceAll(key, ".", `\.`)
		if inner, nested := value.(map[string]any); nested {
			v.flatten(prefix+key+".", inner)
		} else if value != nil {
			v[prefix+key] = fmt.Sprint(value)
		}
	}
}

var assignment = regexp.MustCompile(`([^=,]+)=((?:\\.|\{[^}]*\}|[^,])*)`)

// set takes the argument of one --set.
func (v chartValues) set(argument string) {
	for _, match := range assignment.FindAllStringSubmatch(argument, -1) {
		v[match[1]] = strings.ReplaceAll(match[2], `\,`, ",")
	}
}

// isOn is as the chart's templates see it: any word but false switches a value on.
func (v chartValues) isOn(key string) bool {
	return !slices.Contains([]string{"", "false", "0", "null"}, strings.ToLower(v[key]))
}

// lines lists those of v whose key is in keys.
func (v chartValues) lines(keys chartValues) string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if value := v[key]; value != "" {
			fmt.Fprintf(&text, "%s: %s\n", key, value)
		}
	}
	return text.String()
}

// TLS says who makes Rancher's certificate, and where it is served.
type TLS string

// The ways. All but External end TLS at the cluster's ingress.
const (
	SelfMade    TLS = key.RancherTLSIsRancher
	LetsEncrypt TLS = key.RancherTLSIsLetsEncrypt
	OwnSecret   TLS = key.RancherTLSIsSecret
	External    TLS = key.RancherTLSIsExternal
)

func (t TLS) needsCertManager() bool { return t == SelfMade || t == LetsEncrypt }

// configuration is what matters of an install, whether read from a command or from the cluster.
type configuration struct {
	version, host, email   string
	tls                    TLS
	ingressSecret          string
	privateCA, bundled     bool
	agentTLSMode           string
	image, registry, proxy string
	replicas               string
}

func (v chartValues) configuration(version string) configuration {
	c := configuration{version: version, host: v["hostname"], email: v["letsEncrypt.email"], tls: SelfMade,
		ingressSecret: cmp.Or(v["ingress.tls.secretName"], IngressSecret),
		privateCA:     v.isOn("privateCA"), bundled: v.isOn("useBundledSystemChart"),
		agentTLSMode: v["agentTLSMode"], image: v["rancherImage"], registry: v["systemDefaultRegistry"], proxy: v["proxy"], replicas: v["replicas"]}
	switch source := v["ingress.tls.source"]; {
	case v["tls"] == "external":
		c.tls = External
	case source == "secret":
		c.tls = OwnSecret
	case source == "letsEncrypt":
		c.tls = LetsEncrypt
	}
	return c
}
