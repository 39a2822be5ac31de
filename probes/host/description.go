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

// Description is what distinguishes a node from the others, and what it must share with them. It holds no secret.
type Description struct {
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

// Describe describes this machine. Digests can be compared between descriptions made with the same salt.
func Describe(ctx context.Context, env probes.Env, salt string) Description {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	done := make(chan Description, 1)
	go func() {
		in := newInspector(ctx, env, &node{})
		in.identify() // Examine reports what is wrong with the answers.
		done <- in.describe(salt)
	}()
	info, inTime := await(ctx, done)
	info.Hidden = info.Hidden || !inTime
	return info
}

func (in *inspector) describe(salt string) Description {
	digest := func(text string) string {
		if text == "" {
			return ""
		}
		return fmt.Sprintf("#%.4x", sha256.Sum256([]byte(salt+text)))
	}
	hostname := in.read("/proc/sys/kernel/hostname")
	if in.distribution == rke1 {
		hostname, _, _ = strings.Cut(hostname, ".")
	}
	release := in.installedVersion()
	p := Description{Name: strings.ToLower(cmp.Or(in.config.Value("node-name"), hostname)), Distribution: in.distribution, Role: in.role, CNI: in.config.cni(),
		MachineID: digest(in.read("/etc/machine-id")), AgentID: digest(in.read("/etc/rancher/agent/cattle-id")),
		Version: release, Settings: in.sharedSettings(release, digest), Started: in.wasNode(),
		ExternalStore: in.config.Value("datastore-endpoint") != ""}
	if in.config.On("with-node-id") {
		p.Name += "-" + strings.TrimPrefix(digest(in.read("/etc/rancher/node/id")), "#")
	}
	if given := in.config.Values("node-ip"); len(given) > 0 {
		p.NodeIP, _ = netip.ParseAddr(given[0])
	}
	p.DualStack = len(in.config.Values("node-ip")) > 1 || len(in.pods) > 1
	p.MainAddress = in.network().mainLink().address
	switch {
	case in.runs(firewalld.name):
		p.Firewall = firewalld.name
	case in.hasUfw():
		p.Firewall = ufw.name
	}
	p.Hidden = in.denied
	return p
}

func (in *inspector) sharedSettings(release string, digest func(string) string) map[string]string {
	if in.configHidden || !in.wasNode() && !in.configured {
		return nil
	}
	shared := map[string]string{}
	for name, standard := range in.needs.SameOnServers {
		items := in.config.Values(name)
		if name == "disable" {
			items = slices.Compact(slices.Sorted(slices.Values(items)))
		}
		value := cmp.Or(strings.Join(items, ","), standard)
		if path := in.config.Value(name + "-file"); path != "" {
			value = in.read(path)
		}
		// From v1.36 a server without the key takes the controller that the cluster has.
		if have, err := version.ParseGeneric(release); name == "ingress-controller" && len(items) == 0 && (err != nil || have.Minor() >= 36) {
			continue
		}
		if strings.HasSuffix(name, "token") {
			// A full token is the bare one after the CA's hash and a user name.
			shared[name] = digest(value[strings.LastIndex(value, ":")+1:])
		} else {
			shared[name] = strings.ToLower(value)
		}
	}
	return shared
}

var releaseNumber = regexp.MustCompile(`v\d+\.\d+\.\d+\S*`)

// installedVersion asks the program itself, which is the one place where every kind of install has it.
func (in *inspector) installedVersion() string {
	program := map[string]string{rke2: "rke2", k3s: "k3s", openShift: "kubelet"}[in.distribution]
	for _, folder := range []string{"/usr/local/bin/", "/usr/bin/", "/opt/rke2/bin/", "/opt/bin/"} {
		if program != "" && in.exists(folder+program) {
			output, _ := in.env.Machine.Output(in.ctx, folder+program, "--version")
			return releaseNumber.FindString(string(output))
		}
	}
	return ""
}
