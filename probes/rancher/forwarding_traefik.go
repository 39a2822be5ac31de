package rancher

import (
	"cmp"
	"errors"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"

	"heeler/probes"
	"heeler/probes/yamledit"
)

// Traefik's charts before 20 take these only as arguments.
const (
	trustedFlag  = "--entryPoints.web.forwardedHeaders.trustedIPs"
	insecureFlag = "--entryPoints.web.forwardedHeaders.insecure"
)

// traefik drops every X-Forwarded header of a sender that it does not trust.
type traefik struct {
	// behindService: as on K3s, requests come through a Service. Unless its policy is Local,
	// every sender then has an address of podRanges, so that to trust one is to trust all.
	behindService bool
	podRanges     senders
}

type traefikValues struct {
	Arguments []string `yaml:"additionalArguments"`
	Ports     struct {
		Web struct {
			HostPort  int `yaml:"hostPort"`
			Forwarded struct {
				TrustedIPs []string `yaml:"trustedIPs"`
				Insecure   bool
			} `yaml:"forwardedHeaders"`
		}
	}
	HostNetwork bool `yaml:"hostNetwork"`
	Service     struct {
		Type corev1.ServiceType
		Spec struct {
			Type   corev1.ServiceType
			Policy corev1.ServiceExternalTrafficPolicy `yaml:"externalTrafficPolicy"`
		}
	}
	Deployment struct {
		Kind     string
		Replicas *int
	}
	Persistence  struct{ Enabled bool }
	OldResolvers map[string]yaml.Node `yaml:"certResolvers"`
	Resolvers    map[string]yaml.Node `yaml:"certificatesResolvers"`
}

func readTraefikValues(values string) (v traefikValues) {
	_ = yaml.Unmarshal([]byte(values), &v) // What cannot be read sets nothing.
	return v
}

func (t traefik) hidesSender(v traefikValues) bool {
	direct := v.HostNetwork || v.Ports.Web.HostPort != 0 || cmp.Or(v.Service.Spec.Type, v.Service.Type) == corev1.ServiceTypeClusterIP
	return t.behindService && !direct && v.Service.Spec.Policy != corev1.ServiceExternalTrafficPolicyLocal
}

// canRunEverywhere is false if the user has said how it runs, or it keeps a volume or ACME's state, which pods cannot share.
func (v traefikValues) canRunEverywhere() bool {
	acme := slices.ContainsFunc(v.Arguments, func(argument string) bool { return strings.Contains(strings.ToLower(argument), ".acme.") })
	return v.Deployment.Kind == "" && v.Deployment.Replicas == nil && !v.Persistence.Enabled && !acme && len(v.OldResolvers)+len(v.Resolvers) == 0
}

func isFlag(argument, flag string) bool {
	name, _, _ := strings.Cut(argument, "=")
	return strings.EqualFold(name, flag)
}

func (t traefik) trustPolicy(values string) trustPolicy {
	v := readTraefikValues(values)
	entries, insecure := v.Ports.Web.Forwarded.TrustedIPs, v.Ports.Web.Forwarded.Insecure
	for _, argument := range v.Arguments {
		switch _, value, _ := strings.Cut(argument, "="); {
		case isFlag(argument, trustedFlag):
			entries = append(entries, probes.Entries(value)...)
		case isFlag(argument, insecureFlag):
			insecure, _ = strconv.ParseBool(cmp.Or(value, "true"))
		}
	}
	named, refused := parseSenders(entries)
	b := trustPolicy{named: named, anyone: insecure || refused != nil, hidesSender: t.hidesSender(v)}
	if b.hidesSender {
		b.named = slices.DeleteFunc(slices.Clone(named), func(sender netip.Prefix) bool { return slices.ContainsFunc(t.podRanges, sender.Overlaps) })
		b.anyone = b.anyone || len(b.named) < len(named)
	}
	return b
}

func (t traefik) trustOnly(values *yamledit.Document, trusted senders) error {
	values.Delete("ports", "web", "forwardedHeaders", "trustedIPs")
	values.Delete("ports", "web", "forwardedHeaders", "insecure")
	arguments, err := values.Ensure(yaml.SequenceNode, "additionalArguments")
	if err != nil {
		return err
	}
	arguments.Content = append(slices.DeleteFunc(arguments.Content, func(argument *yaml.Node) bool {
		return isFlag(argument.Value, trustedFlag) || isFlag(argument.Value, insecureFlag)
	}), &yaml.Node{Kind: yaml.ScalarNode, Value: trustedFlag + "=" + trusted.String()})

	old := readTraefikValues(values.Source())
	if !t.hidesSender(old) {
		return nil
	}
	// With that policy a node without a pod of Traefik's stops answering.
	if old.canRunEverywhere() {
		err = values.SetString("DaemonSet", "deployment", "kind")
	}
	return errors.Join(err, values.SetString(string(corev1.ServiceExternalTrafficPolicyLocal), "service", "spec", "externalTrafficPolicy"))
}
