package registry

import "heeler/content"

// Mirror is a registry that stands in for docker.io. Unlike system-default-registry,
// that takes a project and plain HTTP on every release of RKE2 and K3s.
type Mirror struct {
	Address
	Username, Password string
	// CAFile is a path on the node.
	CAFile string
}

// Settings are its lines of registries.yaml.
func (m Mirror) Settings(catalogue *content.Catalogue) (string, error) {
	return content.Render(catalogue, "images/registries.yaml", m)
}
