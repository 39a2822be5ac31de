package images

import (
	"context"
	"path"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// suggestProject finds out where the images are when none is where it was looked for.
func suggestProject(ctx context.Context, report *probes.Report, client *registry.Client, target registry.Address, entries []entry, outcomes []registry.Outcome) {
	if entries[0].Source != "" || slices.ContainsFunc(outcomes, func(o registry.Outcome) bool { return o.State != registry.Missing && o.State != registry.Forbidden }) {
		return
	}
	project := projectInCatalog(client.Repositories(ctx, commonestOwner(entries)), target.Prefix, entries)
	if project == target.Prefix && project != "" && hasWithoutProject(ctx, client, entries) {
		project = ""
	}
	if project != target.Prefix {
		target.Prefix = project
		report.Offer(key.Registry, []probes.Option{{Value: target.Typed(), Note: msg.ImagesFoundThere}})
		report.Find(probes.Finding{Cause: cause.ImagesOtherProject, Evidence: []probes.Evidence{{Subject: target.String()}}, Values: content.Values{key.Registry: target.String()}})
	}
}

// projectInCatalog is the one that has most of the list's repositories, or else the one that was tried.
func projectInCatalog(repositories []string, tried string, entries []entry) string {
	listed := map[string]bool{}
	for _, item := range entries {
		listed[item.Image.Repository] = true
	}
	votes, best := map[string]int{}, tried
	for _, repository := range repositories {
		parts := strings.Split(repository, "/")
		for i := range parts {
			if project := path.Join(parts[:i]...); listed[path.Join(parts[i:]...)] {
				if votes[project]++; votes[project] > votes[best] {
					best = project
				}
			}
		}
	}
	if 2*votes[best] < len(listed) {
		return tried
	}
	return best
}

// commonestOwner is the first part of most names, such as rancher.
func commonestOwner(entries []entry) (commonest string) {
	counts := map[string]int{}
	for _, item := range entries {
		owner, _, _ := strings.Cut(item.Image.Repository, "/")
		if counts[owner]++; counts[owner] > counts[commonest] {
			commonest = owner
		}
	}
	return commonest
}

// hasWithoutProject catches harbor.example.com/rancher, whose project is in the list's names already.
func hasWithoutProject(ctx context.Context, client *registry.Client, entries []entry) bool {
	const sample = 5
	var places []registry.Place
	for _, item := range entries[:min(len(entries), sample)] {
		places = append(places, registry.Place{Client: client, Image: item.Image})
	}
	return registry.CheckOne(ctx, registry.Wanted{Places: places}, registry.Depth{}).State == registry.Present
}
