package rancher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/endpoint"
	"heeler/probes/yamledit"
)

// widestRange is the shortest prefix that still names a network rather than everybody. fc00::/7 has it.
const widestRange = 7

// senders are the addresses and ranges whose X-Forwarded headers count, in order and without repeats.
type senders []netip.Prefix

// parseSenders sets apart the entries that are no address, or that stand for everybody.
func parseSenders(entries []string) (list senders, refused []string) {
	for _, entry := range entries {
		prefix, err := netip.ParsePrefix(entry)
		if address, notBare := netip.ParseAddr(entry); notBare == nil {
			prefix, err = address.Prefix(address.BitLen())
		}
		if err != nil || prefix.Bits() < widestRange {
			refused = append(refused, entry)
		} else {
			list = append(list, prefix.Masked())
		}
	}
	slices.SortFunc(list, func(a, b netip.Prefix) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(list), refused
}

func (s senders) words() []string {
	var words []string
	for _, prefix := range s {
		words = append(words, strings.TrimSuffix(prefix.String(), fmt.Sprint("/", prefix.Addr().BitLen())))
	}
	return words
}

func (s senders) String() string { return strings.Join(s.words(), ",") }

// trustPolicy says whose X-Forwarded headers an ingress keeps. The zero value is nobody's.
type trustPolicy struct {
	// named are those that its settings list, whether or not the list has any effect.
	named  senders
	anyone bool
	// hidesSender: the sender's address does not reach it.
	hidesSender bool
}

func (b trustPolicy) isOnly(wanted senders) bool {
	return !b.anyone && !b.hidesSender && slices.Equal(b.named, wanted)
}

// controller is a kind of ingress. Both methods take the values of its chart.
type controller interface {
	trustPolicy(values string) trustPolicy
	// trustOnly changes them so that it believes these senders and no other.
	trustOnly(values *yamledit.Document, trusted senders) error
}

// Forwarding is the change that makes the ingress keep the headers of the balancer alone.
type Forwarding struct {
	// Manifest is a HelmChartConfig, with the user's other values and comments.
	Manifest string
	// Dropped are the senders that it trusts now and will not then.
	Dropped []probes.Evidence
	// Reroutes: it also changes how requests get from a node to the ingress.
	Reroutes bool
}

// Forwarding is empty if there is nothing to change, or the ingress is not one that heeler knows.
func (s *Setup) Forwarding() (Forwarding, *probes.Finding) {
	i := s.Ingress
	if s.TLS != External || i.addOn() == "" {
		return Forwarding{}, nil
	}
	trusted, refused := parseSenders(s.env.Names(key.BalancerAddress))
	if refused != nil || trusted == nil {
		return Forwarding{}, &probes.Finding{Cause: cause.EndpointAnswerInvalid, Detail: []content.Message{msg.RancherNotABalancer},
			Evidence: []probes.Evidence{{Subject: "balancer-address", Text: strings.Join(refused, ", ")}}}
	}
	ingress, old := i.controller(s.catalogue), i.config().Spec.ValuesContent
	now := ingress.trustPolicy(old)
	if now.isOnly(trusted) {
		return Forwarding{}, nil
	}
	change := Forwarding{Reroutes: now.hidesSender}
	values, err := withTrust(ingress, old, trusted)
	if err == nil {
		change.Manifest, err = content.Render(s.catalogue, "rancher/helm-chart-config.yaml", struct{ Name, Values string }{i.addOn(), values})
	}
	if err != nil {
		return Forwarding{}, &probes.Finding{Cause: cause.RancherCannotWrite, Object: i.configRef(),
			Evidence: []probes.Evidence{{Subject: "HelmChartConfig/" + i.addOn(), Text: "valuesContent: " + err.Error()}}}
	}
	for _, sender := range slices.DeleteFunc(now.named, func(named netip.Prefix) bool { return slices.Contains(trusted, named) }).words() {
		change.Dropped = append(change.Dropped, probes.Evidence{Subject: sender})
	}
	return change, nil
}

// withTrust reads its result back, since an anchor or a merge key in the user's values could undo it.
func withTrust(ingress controller, old string, trusted senders) (string, error) {
	values, err := yamledit.Parse(old)
	if err == nil {
		err = ingress.trustOnly(values, trusted)
	}
	if err != nil {
		return "", err
	}
	text, err := values.Encode()
	if err == nil && !ingress.trustPolicy(text).isOnly(trusted) {
		return "", errShape
	}
	return text, err
}

// ForwardingFile names the manifest from which RKE2 or K3s made the HelmChartConfig, and will make it again.
func (i Ingress) ForwardingFile() string {
	return i.config().Metadata.Annotations["objectset.rio.cattle.io/owner-name"]
}

// likelyBalancer is what the ingress lists already, or else where Rancher's name leads, unless that is a node.
func (s *State) likelyBalancer(ctx context.Context, env probes.Env) senders {
	if named := s.Ingress.trustPolicy(s.catalogue).named; len(named) > 0 {
		return named
	}
	var found []string
	for _, address := range endpoint.ResolveAt(ctx, env.Machine, env.Values[key.Nameserver], env.Values[key.RancherHost]) {
		if !s.isNode(address) {
			found = append(found, address.String())
		}
	}
	likely, _ := parseSenders(found)
	return likely
}

func (s *State) judgeForwarding(host string, report *probes.Report) {
	i := s.Ingress
	switch b := i.trustPolicy(s.catalogue); {
	case b.anyone:
		report.Find(i.openToAnyone(s.catalogue))
	case len(b.named) > 0 && b.hidesSender:
		report.Check(probes.CouldNotCheck, msg.RancherIngressBlind)
	case len(b.named) > 0:
		report.Check(probes.Pass, msg.RancherIngressForwards)
		report.Check(probes.Pass, msg.RancherIngressTrusts(strings.Join(b.named.words(), ", ")))
	case i.addOn() == "":
		report.Check(probes.CouldNotCheck, msg.RancherIngressUnknown)
	default:
		distribution := map[bool]string{true: key.DistributionIsK3s, false: key.DistributionIsRKE2}[i.addOn() == k3sTraefik]
		report.Find(probes.Finding{Cause: cause.LBForwardedProtoMissing, Object: i.configRef(), Affects: s.addressRefs(host),
			Values:   content.Values{key.Host: host, key.Port: httpsPort(s.answers), key.Distribution: distribution},
			Evidence: []probes.Evidence{{Subject: i.addOn(), Note: msg.RancherIngressOverwrites}}})
	}
}

func (i Ingress) openToAnyone(catalogue *content.Catalogue) probes.Finding {
	if i.addOn() != "" {
		return probes.Finding{Cause: cause.LBForwardedHeadersOpen, Object: i.configRef(), Evidence: []probes.Evidence{{Subject: i.addOn()}}}
	}
	example, _ := parseSenders([]string{"192.0.2.10"})
	values, err := withTrust(nginx{catalogue: catalogue}, "", example)
	if err != nil {
		values = err.Error()
	}
	settings := cmp.Or(first(slices.Concat(i.nginx, i.rke1), func(c corev1.ConfigMap) bool { return c.Data[useForwarded] != "" }), &corev1.ConfigMap{})
	return probes.Finding{Cause: cause.LBForwardedHeadersOpen, Object: probes.Ref{Kind: "ConfigMap", Namespace: settings.Namespace, Name: settings.Name},
		Values: content.Values{key.OwnIngress: content.Yes}, Evidence: []probes.Evidence{{Subject: "ingress-nginx"}},
		Handouts: []probes.Handout{{Title: msg.RancherNginxValues, Text: values}}}
}

var errShape = errors.New("not of the shape that the ingress's chart takes")
