package images

import (
	"context"
	"maps"
	"slices"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// listPatterns are the names under which the lists are published.
var listPatterns = []string{"rancher-images.txt", "rke2-images*.txt", "k3s-images.txt", "mapping.txt"}

// Look finds registries and lists to offer. It contacts nobody.
func Look(_ context.Context, env probes.Env, report *probes.Report) {
	// The check reports the file's lesser faults.
	var faults probes.Report
	n, ok := readNode(env, &faults)
	if !ok {
		report.Adopt(faults.Result())
		report.Flag(key.RegistriesUnusable, true)
		return
	}
	registries := n.registries(env.Values[key.AgentRegistry])
	report.Offer(key.Registry, registries)
	report.Flag(key.RegistryFound, registries != nil)
	// A run without a terminal takes the default, so that must be a host that the user has named.
	if n.named && registries != nil {
		report.Fact(key.NamedRegistry, registries[0].Value)
	}

	var lists []probes.Option
	for _, pattern := range listPatterns {
		paths, err := env.Machine.Glob(pattern)
		if report.Unchecked(err) {
			break
		}
		for _, path := range paths {
			lists = append(lists, probes.Option{Value: path, Note: msg.ImagesInThisFolder})
		}
	}
	report.Offer(key.List, lists)
	report.Flag(key.ListFound, lists != nil)
}

// registries are those that the node may pull from, the likeliest first.
func (n node) registries(agentRegistry string) (registries []probes.Option) {
	offer := func(address registry.Address, note content.Message) {
		if address.Host != "" && !slices.ContainsFunc(registries, func(o probes.Option) bool { return o.Value == address.Typed() }) {
			registries = append(registries, probes.Option{Value: address.Typed(), Note: note})
		}
	}
	if address, ok := registry.ParseAddress(agentRegistry); ok {
		offer(address, msg.ImagesFromRancher)
	}
	if address, ok := registry.ParseAddress(n.defaultRegistry); ok {
		offer(address, msg.ImagesFromConfig)
	}
	for _, source := range slices.Sorted(maps.Keys(n.Mirrors)) {
		for _, endpoint := range n.endpoints(source) {
			offer(registry.Address{Host: endpoint.Host}, msg.ImagesFromRegistries)
		}
	}
	for _, host := range slices.Sorted(maps.Keys(n.Configs)) {
		if address, ok := registry.ParseAddress(host); ok {
			offer(address, msg.ImagesFromRegistries)
		}
	}
	return registries
}
