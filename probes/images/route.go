package images

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// stop is one request that a node would make for an image.
type stop struct {
	server registry.Address
	image  registry.Reference
}

// router says where a node that is to use the target looks for each image.
type router struct {
	node   node
	target registry.Address
	// ranchers: the list is Rancher's, whose script loads busybox as rancher/busybox.
	ranchers bool
	// prefixed: nodes ask for images by the target's own name, to which a mirror of docker.io does not apply.
	prefixed bool

	patterns map[string]*regexp.Regexp
	// mirrored: some image goes through a mirror. faults are those of the rewrites that were used, by pattern.
	mirrored bool
	faults   map[string]content.Message
}

func newRouter(n node, target registry.Address, entries []entry, values content.Values) *router {
	prefixed := target.Prefix != "" || slices.ContainsFunc([]string{n.defaultRegistry, values[key.RancherRegistry], values[key.AgentRegistry]}, func(text string) bool {
		prefix, _ := registry.ParseAddress(text)
		return prefix.Same(target)
	})
	return &router{node: n, target: target, prefixed: prefixed, patterns: map[string]*regexp.Regexp{}, faults: map[string]content.Message{},
		ranchers: slices.ContainsFunc(entries, func(e entry) bool { return strings.HasPrefix(e.Image.Repository, "rancher/") })}
}

// route never leads to the image's own public registry, which a node would try last.
func (r *router) route(item entry) []stop {
	image, server := item.Image, r.target
	server.Prefix = ""
	source, bare := cmp.Or(image.Host, registry.DockerHub), !strings.Contains(image.Repository, "/")
	switch {
	case item.Source != "":
		return []stop{{server, image}}
	case source == r.target.Host:
	case !r.prefixed && slices.ContainsFunc(r.node.endpoints(source), r.target.Same):
		if bare && source == registry.DockerHub {
			image.Repository = "library/" + image.Repository
		}
		return r.throughMirror(source, image)
	case bare && image.Host == "" && r.ranchers:
		image.Repository = path.Join(r.target.Prefix, "rancher", image.Repository)
	default:
		image.Repository = path.Join(r.target.Prefix, image.Repository)
	}
	stops := r.throughMirror(r.target.Host, image)
	// An entry for plain HTTP is there because the registry has no HTTPS to fall back to.
	if slices.ContainsFunc(stops, func(s stop) bool { return s == stop{server, image} || s.server.Plain && s.server.Host == server.Host }) {
		return stops
	}
	return append(stops, stop{server, image})
}

func (r *router) throughMirror(host string, image registry.Reference) []stop {
	var stops []stop
	endpoints, rewrites := r.node.endpoints(host), orWildcard(r.node.Mirrors, host).Rewrite
	for i, endpoint := range endpoints {
		r.mirrored = true
		asked := image
		asked.Repository = r.rewrite(rewrites, image.Repository)
		if endpoint == (registry.Address{Host: host}) && i == len(endpoints)-1 && asked != image {
			asked, r.faults[host] = image, msg.ImagesRewriteIgnored
		}
		asked.Repository, endpoint.Prefix = path.Join(endpoint.Prefix, asked.Repository), ""
		stops = append(stops, stop{endpoint, asked})
	}
	return stops
}

// rewrite applies the first pattern that changes the name. containerd tries them in no fixed order.
func (r *router) rewrite(rewrites map[string]string, repository string) string {
	result := repository
	for _, pattern := range slices.Sorted(maps.Keys(rewrites)) {
		if _, known := r.patterns[pattern]; !known {
			r.patterns[pattern], _ = regexp.Compile(pattern)
		}
		if r.patterns[pattern] == nil {
			r.faults[pattern] = msg.ImagesRewriteInvalid
			continue
		}
		changed := strings.TrimPrefix(r.patterns[pattern].ReplaceAllString(repository, rewrites[pattern]), "/")
		switch {
		case changed == repository || changed == result:
		case !registry.IsRepository(changed):
			r.faults[pattern] = msg.ImagesRewriteNoName(changed)
		case result != repository:
			r.faults[pattern] = msg.ImagesRewriteOverlaps(repository)
		default:
			result = changed
		}
	}
	return result
}

func (r *router) report(report *probes.Report) {
	if r.mirrored {
		report.Check(probes.Pass, msg.ImagesMirrorsApplied(r.node.path))
	}
	finding := probes.Finding{Cause: cause.ImagesRewriteUnreliable, Object: probes.File(r.node.path), Values: content.Values{key.Path: r.node.path}}
	for _, pattern := range slices.Sorted(maps.Keys(r.faults)) {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: pattern, Note: r.faults[pattern]})
	}
	if finding.Evidence != nil {
		report.Find(finding)
	}
}
