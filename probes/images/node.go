package images

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/registry"
	"heeler/probes/internal/settings"
	"heeler/probes/machine"
)

// node is how RKE2 or K3s is set to pull. Without a path there is no registries.yaml.
type node struct {
	evidence.Registries
	path string
	// named: the user gave the file, and with it the hosts in it.
	named bool
	// defaultRegistry is system-default-registry.
	defaultRegistry string
}

// readNode takes the file that the user named, or else this machine's. It blocks the report if the first cannot be used.
func readNode(env probes.Env, report *probes.Report) (n node, ok bool) {
	n.path = env.Values[key.Registries]
	if n.named = n.path != ""; !n.named {
		n.findIn(env.Machine)
	}
	if n.path == "" {
		return n, true
	}
	text, err := env.Machine.ReadText(n.path)
	file, faults := evidence.ReadRegistries(n.path, text)
	if err != nil {
		file, faults = nil, []probes.Finding{probes.Unreadable(n.path, err)}
	}
	for _, fault := range faults {
		if fault.Object = probes.File(n.path); file == nil && n.named {
			report.Block(fault)
		} else if err == nil {
			report.Find(fault)
		}
	}
	if file == nil {
		report.Check(probes.CouldNotCheck, msg.ImagesRegistriesUnread(n.path))
		return node{defaultRegistry: n.defaultRegistry}, !n.named
	}
	n.Registries = *file
	return n, true
}

func (n *node) findIn(m machine.Machine) {
	for _, engine := range []string{key.DistributionIsRKE2, key.DistributionIsK3s} {
		config, _ := settings.EngineFor(m, engine, "").Read() // Judging config.yaml is another flow's job.
		n.defaultRegistry = cmp.Or(n.defaultRegistry, config.Value("system-default-registry"))
		path := cmp.Or(config.Value("private-registry"), "/etc/rancher/"+engine+"/registries.yaml")
		if _, err := m.Stat(path); n.path == "" && !machine.IsAbsent(err) {
			n.path = path
		}
	}
}

// orWildcard looks a host up as RKE2 does: exactly as written, port included.
func orWildcard[T any](entries map[string]T, host string) T {
	if item, listed := entries[host]; listed {
		return item
	}
	return entries["*"]
}

func (n node) login(address registry.Address) registry.Login {
	auth := orWildcard(n.Configs, address.Host).Auth
	secret := authn.AuthConfig{Username: auth.Username, Password: auth.Password, IdentityToken: auth.IdentityToken}
	if decoded, err := base64.StdEncoding.DecodeString(auth.Auth); err == nil && auth.Username == "" {
		secret.Username, secret.Password, _ = strings.Cut(string(decoded), ":")
	}
	return registry.Login{Secret: secret, File: n.path}
}

func (n node) trust(address registry.Address) registry.Trust {
	files := orWildcard(n.Configs, address.Host).TLS
	return registry.Trust{CAFile: files.CAFile, CertFile: files.CertFile, KeyFile: files.KeyFile, SkipVerify: files.SkipVerify}
}

// endpoints are those of the mirror for a registry. RKE2 passes over one that is no address.
func (n node) endpoints(host string) []registry.Address {
	var addresses []registry.Address
	for _, endpoint := range orWildcard(n.Mirrors, host).Endpoint {
		if address, ok := parseEndpoint(endpoint); ok && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func parseEndpoint(endpoint string) (registry.Address, bool) {
	scheme, rest, hasScheme := strings.Cut(endpoint, "://")
	if !hasScheme {
		scheme, rest = "https", endpoint
	}
	host, path, _ := strings.Cut(rest, "/")
	address, ok := registry.ParseAddress(scheme + "://" + host)
	if !hasScheme && evidence.IsLoopback(address.Hostname()) && address.Host != address.Hostname() && !strings.HasSuffix(host, ":443") {
		address.Plain = true
	}
	// A path takes the place of /v2, so one that starts with it is a project.
	if project, underAPI := strings.CutPrefix(strings.Trim(path, "/")+"/", "v2/"); underAPI {
		address.Prefix = strings.TrimSuffix(project, "/")
	} else if project != "/" {
		address.API = "/" + strings.Trim(path, "/")
	}
	return address, ok
}
