package rancher

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content"
)

// Forwarding is the HelmChartConfig that makes the ingress keep the headers, with the user's other values and
// comments. It is empty if there is nothing to change, or the ingress is not one that heeler knows.
func (s *Setup) Forwarding() (string, error) {
	i := s.Ingress
	if s.TLS != External || i.addOn() == "" || i.forwards() {
		return "", nil
	}
	values, err := withForwarding(i.config().Spec.ValuesContent, i.addOn(), s.trustedProxies())
	if err != nil {
		return "", fmt.Errorf("HelmChartConfig/%s: valuesContent: %w", i.addOn(), err)
	}
	return content.Render(s.env.Catalogue, "rancher/helm-chart-config.yaml", struct{ Name, Values string }{i.addOn(), values})
}

// ForwardingFile names the manifest from which RKE2 or K3s made the HelmChartConfig, and will make it again.
func (i Ingress) ForwardingFile() string {
	return i.config().Metadata.Annotations["objectset.rio.cattle.io/owner-name"]
}

func (s *Setup) trustedProxies() []string {
	trusted := s.env.Names("balancer-address")
	// K3s's own service balancer hides the sender behind an address of the pod network.
	if s.Ingress.addOn() == k3sTraefik {
		for _, node := range s.nodes {
			trusted = append(trusted, node.Spec.PodCIDRs...)
		}
	}
	return trusted
}

var errShape = errors.New("not of the shape that the ingress's chart takes")

func withForwarding(values, addOn string, trusted []string) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(values), &document); err != nil {
		return "", err
	}
	if len(document.Content) == 0 {
		document = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	path, kind := []string{"additionalArguments"}, yaml.SequenceNode
	if addOn == bundledNginx {
		path, kind = []string{"controller", "config", nginxOption}, yaml.ScalarNode
	}
	node := descend(document.Content[0], path, kind)
	switch {
	case node == nil:
		return "", errShape
	case addOn == bundledNginx:
		node.SetString("true")
	default:
		node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: traefikFlag + "trustedIPs=" + strings.Join(trusted, ",")})
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(&document)
	return text.String(), err
}

// descend makes the keys that are absent or empty. It returns nil if one holds something of another kind.
func descend(node *yaml.Node, path []string, last yaml.Kind) *yaml.Node {
	kind := yaml.MappingNode
	if len(path) == 0 {
		kind = last
	}
	if node.Tag == "!!null" {
		node.Kind, node.Tag, node.Value = kind, "", ""
	}
	if node.Kind != kind {
		return nil
	}
	if len(path) == 0 {
		return node
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Value == path[0] {
			return descend(pair[1], path[1:], last)
		}
	}
	value := &yaml.Node{Tag: "!!null"}
	node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: path[0]}, value)
	return descend(value, path[1:], last)
}
