package pasted

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
)

// Agent is the kind of a registration command.
type Agent string

// The kinds that Rancher's UI hands out.
const (
	DockerAgent  Agent = key.AgentIsDocker
	SystemAgent  Agent = key.AgentIsSystemAgent
	ClusterAgent Agent = key.AgentIsCluster
)

// Registration is what a registration command says.
type Registration struct {
	Agent                             Agent
	Server, Token, Checksum, NodeName string
	// Cluster is Rancher's id for it, which only an import's command tells.
	Cluster string
	Roles   []string
	// NoRoles: the command says that it wants none.
	NoRoles bool
	// Unknown are the flags that the agent does not have.
	Unknown []string
	// Variables are those set for the agent, as NAME=value.
	Variables []string

	pipeline [][]string
}

var (
	agentImage = regexp.MustCompile(`(?:^|/)rancher-agent(?::|@|$)`)
	importURL  = regexp.MustCompile(`^(https?://.+)/v3/import/([^_./]+)(?:_([\w-]+))?[^/]*\.yaml$`)
	variable   = regexp.MustCompile(`^[A-Za-z_]\w*=`)

	shortFlags = map[string]string{"-s": "--server", "-t": "--token", "-c": "--ca-checksum", "-e": "--etcd", "-p": "--controlplane",
		"-w": "--worker", "-a": "--all-roles", "-n": "--node-name", "-i": "--internal-address", "-l": "--label",
		"-d": "--debug", "-r": "--no-register", "-o": "--only-write-certs"}
	valueFlags = []string{"--server", "--token", "--ca-checksum", "--node-name", "--address", "--internal-address", "--label", "--taints"}
	ownFlags   = map[Agent][]string{DockerAgent: {"--debug", "--no-register", "--only-write-certs"}, SystemAgent: {"--no-roles", "--taint"}}
	roleFlags  = []string{"--etcd", "--controlplane", "--worker", "--all-roles"}
)

// AllRoles are the roles that a cluster needs, as the command names them.
var AllRoles = []string{"etcd", "controlplane", "worker"}

// Registration returns nil for any other command.
func (c Command) Registration() *Registration {
	calls := c.Calls()
	for at, words := range calls {
		piped := []string(nil)
		if at+1 < len(calls) {
			piped = calls[at+1]
		}
		for i, word := range words {
			if match := importURL.FindStringSubmatch(word); match != nil {
				r := &Registration{Agent: ClusterAgent, Server: match[1], Token: match[2], Cluster: match[3], pipeline: [][]string{words}}
				if slices.Contains(piped, "apply") {
					r.pipeline = append(r.pipeline, piped)
				}
				return r
			}
			if agentImage.MatchString(word) && slices.Contains(words[:i], "run") {
				return newRegistration(DockerAgent, words[:i+1], words[i+1:])
			}
			if server, isInstaller := strings.CutSuffix(word, "/system-agent-install.sh"); isInstaller && piped != nil {
				return fromInstaller(server, words, piped)
			}
		}
	}
	return nil
}

func fromInstaller(server string, fetch, shell []string) *Registration {
	flags := slices.IndexFunc(shell, func(word string) bool { return word == "sh" || word == "bash" }) + 1
	if flags == 0 {
		return nil
	}
	// The shell's own -s comes first; a later one is short for --server.
	for _, own := range [][]string{{"-s"}, {"-", "--"}} {
		if flags < len(shell) && slices.Contains(own, shell[flags]) {
			flags++
		}
	}
	r := newRegistration(SystemAgent, shell[:flags], shell[flags:])
	r.Server, r.pipeline = cmp.Or(r.Server, server), append([][]string{fetch}, r.pipeline...)
	return r
}

func newRegistration(agent Agent, before, flags []string) *Registration {
	r := &Registration{Agent: agent}
	for _, word := range before {
		if variable.MatchString(word) {
			r.Variables = append(r.Variables, word)
		}
	}
	call := slices.Clone(before)
	for i := 0; i < len(flags); i++ {
		flag, value, assigned := strings.Cut(flags[i], "=")
		long := cmp.Or(shortFlags[flag], flag)
		if assigned || !slices.Contains(slices.Concat(valueFlags, roleFlags, ownFlags[agent]), long) {
			r.Unknown = append(r.Unknown, flags[i])
			if flag, long = meant(flag), meant(flag); flag == "" {
				continue
			}
		}
		call = append(call, flag)
		if slices.Contains(valueFlags, long) || long == "--taint" {
			if !assigned && i+1 < len(flags) && !strings.HasPrefix(flags[i+1], "--") {
				i++
				value = flags[i]
			}
			call = append(call, value)
		}
		r.take(long, value)
	}
	r.pipeline = [][]string{call}
	return r
}

// Line is the command rebuilt from its words, each quoted, with unknown flags corrected or dropped.
// Whatever else stood in the pasted text is not in it.
func (r *Registration) Line() string {
	var calls []string
	for _, words := range r.pipeline {
		var quoted []string
		for _, word := range words {
			name := variable.FindString(word)
			quoted = append(quoted, name+content.Quote(word[len(name):]))
		}
		calls = append(calls, strings.Join(quoted, " "))
	}
	return strings.Join(calls, " | ")
}

func (r *Registration) take(flag, value string) {
	fields := map[string]*string{"--server": &r.Server, "--token": &r.Token, "--ca-checksum": &r.Checksum, "--node-name": &r.NodeName}
	switch role := strings.TrimPrefix(flag, "--"); {
	case fields[flag] != nil:
		*fields[flag] = value
	case flag == "--all-roles":
		r.Roles = slices.Clone(AllRoles)
	case flag == "--no-roles":
		r.NoRoles = true
	case role != flag && slices.Contains(AllRoles, role):
		if !slices.Contains(r.Roles, role) {
			r.Roles = append(r.Roles, role)
		}
	}
}

// Missing lists the required options that neither a flag nor a variable gives.
func (r *Registration) Missing() []string {
	given := func(name string) bool {
		return slices.ContainsFunc(r.Variables, func(variable string) bool { return strings.HasPrefix(variable, name) })
	}
	var missing []string
	// The installer script carries the server's address itself.
	if r.Agent == DockerAgent && r.Server == "" && !given("CATTLE_SERVER=") {
		missing = append(missing, "--server")
	}
	if r.Token == "" && !given("CATTLE_TOKEN=") {
		missing = append(missing, "--token")
	}
	if r.Agent != ClusterAgent && len(r.Roles) == 0 && !r.NoRoles && !given("CATTLE_ROLE") {
		missing = append(missing, "--etcd / --controlplane / --worker")
	}
	return missing
}

// meant is the agent's flag that an unknown one was probably meant as, or "".
func meant(unknown string) string {
	bare := func(flag string) string { return strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(flag)) }
	for _, flag := range slices.Concat(valueFlags, roleFlags) {
		if strings.HasPrefix(unknown, "-") && (bare(unknown) == bare(flag) || bare(unknown) == bare(flag)+"s") {
			return flag
		}
	}
	return ""
}
