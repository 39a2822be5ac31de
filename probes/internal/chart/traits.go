package chart

import (
	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content"
)

// Traits are the ways in which one release's chart differs from another's. An unknown release has none.
type Traits struct {
	// PSPByDefault: it makes a PodSecurityPolicy unless told not to.
	PSPByDefault bool
	// AgentTLSMode and IngressClass: it takes that value.
	AgentTLSMode, IngressClass bool
	// StrictByDefault: agents trust only the CA that Rancher hands out.
	StrictByDefault bool
	// RegistryMovesImage: systemDefaultRegistry applies to Rancher's own image too.
	RegistryMovesImage bool
	// ShortTimeouts: it leaves ingress-nginx at its own timeouts unless told otherwise.
	ShortTimeouts bool
}

// TraitsOf takes a release later than the table to be like the last in it.
func TraitsOf(catalogue *content.Catalogue, rancher string) (Traits, error) {
	have, err := version.ParseGeneric(rancher)
	if err != nil {
		return Traits{}, ErrUnknown
	}
	t, err := readTable(catalogue)
	if err != nil {
		return Traits{}, err
	}
	return Traits{PSPByDefault: t.PSPByDefault.holds(have), AgentTLSMode: t.AgentTLSMode.holds(have), IngressClass: t.IngressClass.holds(have),
		StrictByDefault: t.StrictByDefault.holds(have), RegistryMovesImage: t.RegistryMovesImage.holds(have), ShortTimeouts: t.ShortTimeouts.holds(have)}, nil
}

// CertManagerLine is the one to install on a Kubernetes, such as 1.12. For one older than all, it is the oldest.
func CertManagerLine(catalogue *content.Catalogue, kubernetes string) (string, error) {
	t, err := readTable(catalogue)
	if err != nil {
		return "", err
	}
	line := t.CertManager[0].Line
	for _, row := range t.CertManager {
		if AtLeast(kubernetes, row.From) {
			line = row.Line
		}
	}
	return line, nil
}

// AtLeast is false for a version that cannot be read.
func AtLeast(have, least string) bool {
	parsed, err := version.ParseGeneric(have)
	return err == nil && parsed.AtLeast(version.MustParseGeneric(least))
}
