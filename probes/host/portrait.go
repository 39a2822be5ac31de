package host

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content"
	"heeler/probes"
)

// Portrait is what tells a node from the others, and what it must share with them. It holds no secret.
type Portrait struct {
	// Name is the one that the node has or will have in the cluster.
	Name               string
	Distribution, Role string
	// CNI is empty unless the node's settings name one.
	CNI string
	// MachineID and AgentID are digests.
	MachineID, AgentID string
	Version            string
	// NodeIP is the address in the node's settings. Without one, Kubernetes takes MainAddress.
	NodeIP, MainAddress netip.Addr
	// Settings are the cluster-wide ones, or nil if the node has no configuration yet.
	Settings map[string]string
	// Started: the distribution has run here. Hidden: root would have seen more.
	Started, Hidden bool
	// ExternalStore: the cluster's data is in a database, not in etcd on the servers.
	ExternalStore bool
	// DualStack: the node has a second address, of the other family.
	DualStack bool
	// Firewall is firewalld or ufw, if one of them is on.
	Firewall string
}

// Duties is nil for a word that is no role.
func Duties(role string) []content.Duty { return dutiesOf[role] }

// Portray describes this machine. Digests can be compared between portraits made with the same salt.
func Portray(ctx context.Context, env probes.Env, salt string) Portrait {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	done := make(chan Portrait, 1)
	go func() {
		e := &exam{ctx: ctx, node: &node{env: env}}
		e.identify() // Examine reports what is wrong with the answers.
		done <- e.portrait(salt)
	}()
	portrait, inTime := await(ctx, done)
	portrait.Hidden = portrait.Hidden || !inTime
	return portrait
}

func (e *exam) portrait(salt string) Portrait {
	digest := func(text string) string {
		if text == "" {
			return ""
		}
		return fmt.Sprintf("#%.4x", sha256.Sum256([]byte(salt+text)))
	}
	hostname := e.read("/proc/sys/kernel/hostname")
	if e.distribution == rke1 {
		hostname, _, _ = strings.Cut(hostname, ".")
	}
	release := e.installedVersion()
	p := Portrait{Name: strings.ToLower(cmp.Or(e.config.Value("node-name"), hostname)), Distribution: e.distribution, Role: e.role, CNI: e.config.cni(),
		MachineID: digest(e.read("/etc/machine-id")), AgentID: digest(e.read("/etc/rancher/agent/cattle-id")),
		Version: release, Settings: e.sharedSettings(release, digest), Started: e.wasNode(),
		ExternalStore: e.config.Value("datastore-endpoint") != ""}
	if e.config.On("with-node-id") {
		p.Name += "-" + strings.TrimPrefix(digest(e.read("/etc/rancher/node/id")), "#")
	}
	if given := e.config.Values("node-ip"); len(given) > 0 {
		p.NodeIP, _ = netip.ParseAddr(given[0])
	}
	p.DualStack = len(e.config.Values("node-ip")) > 1 || len(e.pods) > 1
	p.MainAddress, _ = e.mainAddress()
	switch {
	case e.runs(firewalld.name):
		p.Firewall = firewalld.name
	case e.hasUfw():
		p.Firewall = ufw.name
	}
	p.Hidden = e.denied
	return p
}

func (e *exam) sharedSettings(release string, digest func(string) string) map[string]string {
	if e.configHidden || !e.wasNode() && !e.configured {
		return nil
	}
	shared := map[string]string{}
	for key, standard := range e.needs.SameOnServers {
		items := e.config.Values(key)
		if key == "disable" {
			items = slices.Compact(slices.Sorted(slices.Values(items)))
		}
		value := cmp.Or(strings.Join(items, ","), standard)
		if path := e.config.Value(key + "-file"); path != "" {
			value = e.read(path)
		}
		// From v1.36 a server without the key takes the controller that the cluster has.
		if have, err := version.ParseGeneric(release); key == "ingress-controller" && len(items) == 0 && (err != nil || have.Minor() >= 36) {
			continue
		}
		if strings.HasSuffix(key, "token") {
			// A full token is the bare one after the CA's hash and a user name.
			shared[key] = digest(value[strings.LastIndex(value, ":")+1:])
		} else {
			shared[key] = strings.ToLower(value)
		}
	}
	return shared
}

var releaseNumber = regexp.MustCompile(`v\d+\.\d+\.\d+\S*`)

// installedVersion asks the program itself, which is the one place where every kind of install has it.
func (e *exam) installedVersion() string {
	program := map[string]string{rke2: "rke2", k3s: "k3s", openShift: "kubelet"}[e.distribution]
	for _, folder := range []string{"/usr/local/bin/", "/usr/bin/", "/opt/rke2/bin/", "/opt/bin/"} {
		if program != "" && e.exists(folder+program) {
			output, _ := e.env.Machine.Output(e.ctx, folder+program, "--version")
			return releaseNumber.FindString(string(output))
		}
	}
	return ""
}
