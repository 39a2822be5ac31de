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

func (c config) prefixes(key string) []netip.Prefix {
	var prefixes []netip.Prefix
	for _, text := range c.Values(key) {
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

func (e *exam) readConfig() {
	switch {
	case e.isEngine():
		e.readEngineConfig()
	case e.distribution == rke1:
		e.readDockerConfig()
	}
}

func (e *exam) readEngineConfig() {
	role := ""
	if names := e.env.Names(key.Role); len(names) > 0 {
		role = "agent"
		if slices.ContainsFunc(names, func(name string) bool { return !slices.Equal(dutiesOf[strings.ToLower(name)], dutiesOf["agent"]) }) {
			role = "server"
		}
	}
	engine := settings.EngineFor(e.env.Machine, e.distribution, role)
	inForce, faults := engine.Read()
	for _, fault := range faults {
		if name := fault.Path; fault.Syntax {
			e.find(probes.Finding{Cause: cause.RKE2ConfigSyntax, Evidence: cite(name, fault.Err.Error())})
		} else {
			e.couldNotRead(name, fault.Err)
		}
	}
	e.service, e.config.Config, e.configured = engine.Service, inForce, len(inForce.YAML())+len(inForce.Entries()) > 0
}

func (e *exam) readDockerConfig() {
	const name = "/etc/docker/daemon.json"
	var daemon struct {
		DataRoot string `json:"data-root"`
		Graph    string `json:"graph"`
		Driver   string `json:"storage-driver"`
	}
	if err := json.Unmarshal([]byte(cmp.Or(e.read(name), "{}")), &daemon); err != nil {
		e.find(probes.Finding{Cause: cause.NodeDockerConfigInvalid, Evidence: cite(name, err.Error())})
	}
	e.config.Config = settings.Config{settings.Flags([]string{"--data-dir=" + cmp.Or(daemon.DataRoot, daemon.Graph), "--snapshotter=" + daemon.Driver})}
}
