package register

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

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
	image, _ := registry.ParseReference(env.Values["agent-image"])
	if image.Host != "" && image.Host != registry.DockerHub {
		report.Fact("agent-registry", path.Join(image.Host, strings.TrimSuffix(image.Repository, agentRepository)))
	} else {
		report.Fact("agent-registry", env.Values["rancher-default-registry"])
	}
	if version := cmp.Or(image.Tag, env.Values["rancher-version"]); released.MatchString(version) && env.Values["agent-version"] == "" {
		report.Fact("agent-version", version)
	}
}
