package register

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/pasted"
	"heeler/probes/internal/registry"
)

const agentRepository = "rancher/rancher-agent"

// released leaves out a build from a branch, whose agent has another tag.
var released = regexp.MustCompile(`^v\d+\.\d+\.\d+(-(rc|alpha)\d+)?$`)

// agentImage is the image that a Docker agent's command runs, or "".
func agentImage(command pasted.Command) string {
	for _, word := range slices.Concat(command.Calls()...) {
		if image, ok := registry.ParseReference(word); ok && strings.HasSuffix("/"+image.Repository, "/"+agentRepository) {
			return word
		}
	}
	return ""
}

// Registry tells the images flow what is known of the agent's image. It contacts nobody.
func Registry(_ context.Context, env probes.Env, report *probes.Report) {
	image, _ := registry.ParseReference(env.Values[key.AgentImage])
	if image.Host != "" && image.Host != registry.DockerHub {
		report.Fact(key.AgentRegistry, path.Join(image.Host, strings.TrimSuffix(image.Repository, agentRepository)))
	} else {
		report.Fact(key.AgentRegistry, env.Values[key.RancherDefaultRegistry])
	}
	if version := cmp.Or(image.Tag, env.Values[key.RancherVersion]); released.MatchString(version) && env.Values[key.AgentVersion] == "" {
		report.Fact(key.AgentVersion, version)
	}
}
