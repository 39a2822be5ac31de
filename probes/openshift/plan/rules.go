package plan

import (
	"net/netip"

	"heeler/content"
)

// Rules are what OpenShift asks of the machines around it, from tables/prepare.yaml.
type Rules struct {
	Since struct {
		EtcdOperator   string `yaml:"etcd-operator"`
		MachineNetwork string `yaml:"machine-network"`
		OVN            string `yaml:"ovn"`
		DigestSources  string `yaml:"digest-sources"`
		SDNRefused     string `yaml:"sdn-refused"`
	} `yaml:"since"`
	Pools          []Pool         `yaml:"pools"`
	Loaders        []Loader       `yaml:"loaders"`
	OVNRanges      []netip.Prefix `yaml:"ovn-ranges"`
	PodRanges      []netip.Prefix `yaml:"pod-ranges"`
	ServiceRanges  []netip.Prefix `yaml:"service-ranges"`
	ReleaseSources []string       `yaml:"release-sources"`
}

// Pool is one port of the balancers.
type Pool struct {
	Name   string `yaml:"name"`
	Port   uint16 `yaml:"port"`
	TLS    bool   `yaml:"tls"`
	Health string `yaml:"health"`
	// Internal pools are for the nodes alone. Ingress pools lead to the routers, the others to the control plane.
	Internal bool `yaml:"internal"`
	Ingress  bool `yaml:"ingress"`
}

// Loader is a file for the TFTP folder, with the folders that it may be copied from.
type Loader struct {
	Name string   `yaml:"name"`
	From []string `yaml:"from"`
	// Part: another loader needs it, and it boots nothing by itself.
	Part bool `yaml:"part"`
}

// RulesOf panics on a damaged table, which is built into the program.
func RulesOf(catalogue *content.Catalogue) Rules {
	rules, err := content.Table[Rules](catalogue, "openshift/prepare.yaml")
	if err != nil {
		panic(err)
	}
	return rules
}

// Balancer is the address that takes a pool's connections.
func (p *Plan) Balancer(pool Pool) netip.Addr {
	if pool.Ingress {
		return p.IngressBalancer
	}
	return p.APIBalancer
}

// Backends are the machines behind a pool while the cluster is installed.
func (p *Plan) Backends(pool Pool) []Node {
	switch {
	case !pool.Ingress:
		return p.NodesOf(Bootstrap, Master)
	case p.MastersSchedulable():
		return p.NodesOf(Master)
	}
	return p.NodesOf(Worker)
}

// MastersSchedulable reports a cluster whose masters also run the routers and the applications.
func (p *Plan) MastersSchedulable() bool { return len(p.NodesOf(Worker)) == 0 }
