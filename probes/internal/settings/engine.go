package settings

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes/machine"
)

// standardUnit is what the units of both installers have in common.
const standardUnit = "[Service]\nEnvironmentFile=-/etc/default/%N\nEnvironmentFile=-/etc/sysconfig/%N\n"

// What K3s's pkg/cli/cmds and RKE2's add to a flag's name.
var (
	// keyOfVariable lacks the prefix K3S_ or RKE2_. Most keys have no variable.
	keyOfVariable = map[string]string{
		"URL": "server", "TOKEN": "token", "TOKEN_FILE": "token-file", "AGENT_TOKEN": "agent-token", "AGENT_TOKEN_FILE": "agent-token-file",
		"DATA_DIR": "data-dir", "NODE_NAME": "node-name", "CLUSTER_INIT": "cluster-init", "CLUSTER_RESET": "cluster-reset",
		"DATASTORE_ENDPOINT": "datastore-endpoint", "KUBECONFIG_OUTPUT": "write-kubeconfig", "KUBECONFIG_MODE": "write-kubeconfig-mode",
		"SYSTEM_DEFAULT_REGISTRY": "system-default-registry", "SELINUX": "selinux", "RESOLV_CONF": "resolv-conf", "LB_SERVER_PORT": "lb-server-port",
	}
	keyOfRKE2Variable = map[string]string{
		"RKE2_CNI": "cni", "RKE2_INGRESS_CONTROLLER": "ingress-controller", "RKE_INGRESS_CONTROLLER": "ingress-controller",
		"RKE2_ENABLE_SERVICELB": "enable-servicelb", "RKE2_CIS_PROFILE": "profile", "RKE2_CLOUD_PROVIDER_NAME": "cloud-provider-name",
	}
	keyOfLetter = map[string]string{"c": "config", "d": "data-dir", "i": "node-ip", "o": "write-kubeconfig", "s": "server", "t": "token"}
	listKeys    = []string{"*-arg", "*-cidr", "*-extra-*", "cluster-dns", "cni", "control-plane-*", "disable", "ingress-controller",
		"node-*-dns", "node-*ip", "node-label", "node-taint", "tls-san"}
)

// Engine is the service of RKE2 or K3s.
type Engine struct {
	Service
	id string
}

// Engines are the installed services of "rke2" or "k3s", the enabled ones first. K3s's installer takes any name that starts with k3s-.
func Engines(m machine.Machine, id string) []Engine {
	names := []string{unitName(id, "server"), unitName(id, "agent")}
	for _, folder := range []string{"/etc/systemd/system", "/etc/init.d"} {
		entries, _ := m.ReadDir(folder) // Reading the standard names says what is wrong.
		for _, entry := range entries {
			name, isUnit := strings.CutSuffix(entry.Name(), ".service")
			if id == "k3s" && strings.HasPrefix(name, "k3s-") && isUnit != (folder == "/etc/init.d") && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	var enabled, others []Engine
	for i, name := range names {
		engine := Engine{ReadService(m, name, ""), id}
		_, disabled := m.Lstat("/etc/systemd/system/multi-user.target.wants/" + name + ".service")
		switch {
		case engine.Path == "" || i > 1 && engine.Program() == "":
		case disabled == nil:
			enabled = append(enabled, engine)
		default:
			others = append(others, engine)
		}
	}
	return append(enabled, others...)
}

// EngineFor is the service of a "server" or an "agent", installed or not. Without a role it is the one that the machine has.
func EngineFor(m machine.Machine, id, role string) Engine {
	for _, engine := range Engines(m, id) {
		if role == "" || role == engine.role() {
			return engine
		}
	}
	name, own := unitName(id, cmp.Or(role, "server")), "/usr/local/lib/systemd/system/%N.env"
	if id == "k3s" {
		own = "/etc/systemd/system/%n.env"
	}
	return Engine{ReadService(m, name, standardUnit+"EnvironmentFile=-"+own), id}
}

// Bare is the engine as it starts by hand, without flags or variables.
func Bare(m machine.Machine, id string) Engine { return Engine{Service{machine: m}, id} }

func unitName(id, role string) string {
	return content.WithEngine(content.Values{key.Distribution: id, key.Role: role})[key.Unit]
}

// invocation starts at the engine's program, which a shell or another wrapper may precede.
func (e Engine) invocation(command Command) []string {
	words := command.Words
	if len(words) > 2 && words[1] == "-c" {
		words = e.expand(split(words[2]))
	}
	if i := slices.IndexFunc(words, func(word string) bool { return filepath.Base(word) == e.id }); i >= 0 {
		return words[i:]
	}
	return nil
}

// Program is the path that the service runs, or "".
func (e Engine) Program() string {
	if words := e.invocation(e.Command()); words != nil {
		return words[0]
	}
	return ""
}

// Arguments are those after "server" or "agent".
func (e Engine) Arguments() []string {
	words := e.invocation(e.Command())
	return words[min(2, len(words)):]
}

func (e Engine) role() string {
	if words := e.invocation(e.Command()); len(words) > 1 && words[1] == "agent" || len(words) < 2 && strings.HasSuffix(e.Name, "-agent") {
		return "agent"
	}
	return "server"
}

// Inherit adds the variables that K3s's installer would copy from the shell into the service. Their path is "env".
func (e *Engine) Inherit(getenv func(string) string) {
	for _, name := range append(slices.Sorted(maps.Keys(keyOfVariable)), "CONFIG_FILE") {
		if name = e.prefix() + name; getenv(name) != "" {
			e.Variables = append(e.Variables, Variable{name, getenv(name), "env"})
		}
	}
}

func (e Engine) prefix() string { return strings.ToUpper(e.id) + "_" }

// ConfigPath is config.yaml, or the file that takes its place. Here alone a variable overrules the flag.
func (e Engine) ConfigPath() string {
	named := cmp.Or(e.Variable(e.prefix()+"CONFIG_FILE").Value, Config{e.flags(e.Command())}.Value("config"))
	return cmp.Or(named, "/etc/rancher/"+e.id+"/config.yaml")
}

// With gives all the settings. The engine turns its files into flags and puts those before the service's own.
// So a flag overrules a file, or adds to its list, and a variable counts only where both are silent.
func (e Engine) With(files Config) Config {
	var config Config
	for _, variable := range e.Variables {
		name, isEngines := strings.CutPrefix(variable.Name, e.prefix())
		key := ""
		if isEngines {
			key = keyOfVariable[name]
		}
		if e.id == "rke2" {
			key = cmp.Or(key, keyOfRKE2Variable[variable.Name])
		}
		if key != "" {
			file := outside(variable.Path, fromVariable)
			file.put(key, variable.Value, false)
			config = append(config, file)
		}
	}
	return slices.Concat(config, files, Config{e.flags(e.Command())})
}

// Replaced are the flags of the commands that a drop-in has replaced.
func (e Engine) Replaced() Config {
	var config Config
	for _, command := range e.Commands[:max(0, len(e.Commands)-1)] {
		config = append(config, e.flags(command))
	}
	return config
}

func (e Engine) flags(command Command) *File {
	file := outside(command.Path, fromFlags)
	for key, value := range flagsIn(e.invocation(command)) {
		key = cmp.Or(keyOfLetter[key], key)
		file.put(key, value, slices.ContainsFunc(listKeys, func(pattern string) bool {
			matched, _ := path.Match(pattern, key) // The patterns are well formed.
			return matched
		}))
	}
	return file
}
