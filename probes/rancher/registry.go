package rancher

import (
	"context"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/images"
	"heeler/probes/internal/registry"
)

// Registry takes over the address at which the images were looked for, which the user may have changed meanwhile.
func Registry(_ context.Context, env probes.Env, report *probes.Report) {
	given, _ := registry.ParseAddress(env.Values[key.RancherRegistry])
	checked, reached := registry.ParseAddress(env.Values[key.ReachedRegistry])
	if reached && images.State(env.Values[key.ImagesState]) != images.Unreached && checked.String() != given.String() {
		report.Fact(key.RancherRegistry, checked.String())
		report.Check(probes.Pass, msg.RancherRegistryChanged(checked.String()))
	}
}
