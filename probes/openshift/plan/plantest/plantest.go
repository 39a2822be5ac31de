// Package plantest has a plan for table tests.
package plantest

import (
	"strings"
	"testing"

	"heeler/probes/machine"
	"heeler/probes/openshift/plan"
)

const text = `version: 4.16.20
name: ocp4
domain: example.test
helper: 192.0.2.7
network: {machines: 192.0.2.0/24, gateway: 192.0.2.1}
nodes:
- {name: bootstrap, role: bootstrap, address: 192.0.2.20, interface: eth0}
- {name: m0, role: master, address: 192.0.2.21, interface: eth0}
- {name: m1, role: master, address: 192.0.2.22, interface: eth0}
- {name: m2, role: master, address: 192.0.2.23, interface: eth0}
`

// Text is that of a sound plan with three masters, after replacing these pairs.
func Text(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(text) }

// New reads Text as /srv/plan.yaml.
func New(t *testing.T, oldNew ...string) *plan.Plan {
	t.Helper()
	p, faults := plan.Parse(machine.Machine{}, "/srv/plan.yaml", Text(oldNew...))
	if p == nil {
		t.Fatal(faults)
	}
	return p
}
