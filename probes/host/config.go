package host

import (
	"cmp"
	"encoding/json"
	"net/netip"
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/settings"
)

// config is RKE2's or K3s's. Docker's is put into their words.
type config struct{ settings.Config }

func (c config) prefixes(name string) []netip.Prefix {
	var prefixes []netip.Prefix
	for _, text := range c.Values(name) {
		if prefix, err := netip.ParsePrefix(text); err == nil {
			prefixes = append(prefixes, prefix.Masked())
		}
	}
	return prefixes
}

// cni skips Multus, which only fronts the real plugin. Flannel's other backends have no VXLAN.
func (c config) cni() string {
	if backend := c.Value("flannel-backend"); backend != "" && backend != "vxlan" {
		return "none"
	}
	return cmp.Or(slices.DeleteFunc(c.Values("cni"), func(name string) bool { return name == "multus" })...)
}

func (c config) disablesIngress() bool {
	return c.Value("ingress-controller") == "none" || slices.ContainsFunc(c.Values("disable"), func(name string) bool {
		return name == "rke2-ingress-nginx" || name == "traefik" || name == "servicelb"
	})
}

// kubeletArg is the value of the last argument of that name.
func (c config) kubeletArg(name string) string {
	value := ""
	for _, argument := range c.Values("kubelet-arg") {
		if rest, named := strings.CutPrefix(strings.TrimLeft(argument, "-"), name+"="); named {
			value = rest
		}
	}
	return value
}

func (c config) usesOverlay() bool {
	return strings.HasPrefix(cmp.Or(c.Value("snapshotter"), "overlay"), "overlay")
}

func (in *inspector) readConfig() {
	switch {
	case in.isEngine():
		in.readEngineConfig()
	case in.distribution == rke1:
		in.readDockerConfig()
	}
}

func (in *inspector) readEngineConfig() {
	role := ""
	if names := in.env.Names(key.Role); len(names) > 0 {
		role = key.RoleIsAgent
		if slices.ContainsFunc(names, func(name string) bool {
			return !slices.Equal(dutiesOf[strings.ToLower(name)], dutiesOf[key.RoleIsAgent])
		}) {
			role = key.RoleIsServer
		}
	}
	engine := settings.EngineFor(in.env.Machine, in.distribution, role)
	inForce, faults := engine.Read()
	for _, fault := range faults {
		if fault.Syntax {
			in.syntaxErrors = append(in.syntaxErrors, fault)
		} else {
			in.couldNotRead(fault.Path, fault.Err)
		}
	}
	in.service, in.config.Config, in.configured = engine.Service, inForce, len(inForce.YAML())+len(inForce.Entries()) > 0
}

func (in *inspector) readDockerConfig() {
	const name = "/etc/docker/daemon.json"
	var daemon struct {
		DataRoot string `json:"data-root"`
		Graph    string `json:"graph"`
		Driver   string `json:"storage-driver"`
	}
	if err := json.Unmarshal([]byte(cmp.Or(in.read(name), "{}")), &daemon); err != nil {
		in.syntaxErrors = append(in.syntaxErrors, settings.Fault{Path: name, Err: err, Syntax: true})
	}
	in.config.Config = settings.Config{settings.Flags([]string{"--data-dir=" + cmp.Or(daemon.DataRoot, daemon.Graph), "--snapshotter=" + daemon.Driver})}
}

func (a *analysis) checkConfig() {
	id := cause.RKE2ConfigSyntax
	if a.distribution == rke1 {
		id = cause.NodeDockerConfigInvalid
	}
	for _, fault := range a.syntaxErrors {
		a.find(probes.Finding{Cause: id, Object: probes.File(fault.Path), Evidence: cite(fault.Path, fault.Err.Error())})
	}
}
