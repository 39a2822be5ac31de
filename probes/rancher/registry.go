package rancher

import (
	"context"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/images"
	"heeler/probes/internal/registry"
)

// Registry takes over the address at which the images were looked for, which the user may have changed meanwhile.
func Registry(_ context.Context, env probes.Env, report *probes.Report) {
	given, _ := registry.ParseAddress(env.Values["rancher-registry"])
	checked, reached := registry.ParseAddress(env.Values["reached-registry"])
	if reached && images.State(env.Values["images-state"]) != images.Unreached && checked.String() != given.String() {
		report.Fact("rancher-registry", checked.String())
		report.Check(probes.Pass, content.Msg("rancher.registry-changed", "registry", checked.String()))
	}
}
