package host

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// The Kubernetes releases that first ran on cgroup v2, and first refused v1.
const firstWithV2, firstWithoutV1 = "1.20", "1.35"

// cgroups lacks what could not be read.
type cgroups struct {
	version, source string
	controllers     []string
}

func (in *inspector) cgroups() cgroups {
	version, source, parse := "v2", "/sys/fs/cgroup/cgroup.controllers", strings.Fields
	if unified := false; in.misses(func() { unified = in.exists(source) }) {
		return cgroups{}
	} else if !unified {
		version, source, parse = "v1", "/proc/cgroups", mountedControllers
	}
	if text, ok := in.require(source); ok {
		return cgroups{version, source, parse(text)}
	}
	return cgroups{version: version}
}

func mountedControllers(table string) []string {
	var names []string
	for row := range rows(table, 4) {
		if hierarchy, enabled := row[1], row[3]; hierarchy != "0" && enabled == "1" {
			names = append(names, row[0])
		}
	}
	return names
}

func (a *analysis) checkCgroups(c cgroups) {
	missing := slices.DeleteFunc([]string{"cpu", "cpuset", "memory"}, func(name string) bool { return slices.Contains(c.controllers, name) })
	if c.source != "" && len(missing) > 0 {
		tolerated := c.version == "v1" && slices.Equal(missing, []string{"cpuset"})
		a.find(probes.Finding{Cause: cause.NodeCgroupUnsupported, Severity: failIf(!tolerated),
			Evidence: []probes.Evidence{{Subject: c.source, Note: msg.HostLacks(strings.Join(missing, " "))}}})
	}
	wrongVersion := func(variant key.ID) {
		a.find(probes.Finding{Cause: cause.NodeCgroupUnsupported, Severity: failIf(!a.running()),
			Detail: detail(msg.HostCgroupVersion(c.version, a.version.String())), Values: content.Values{key.Variant: content.Yes, variant: content.Yes}})
	}
	switch {
	case c.version == "v2" && a.before(firstWithV2):
		wrongVersion(key.NeedsV1)
	case c.version != "v1" || !a.isEngine() || a.running() && a.version == nil || a.config.kubeletArg("fail-cgroupv1") == "false":
	case a.version == nil:
		a.remark(probes.Skipped, msg.HostCgroupV1(firstWithoutV1))
	case a.from(firstWithoutV1):
		wrongVersion(key.NeedsV2)
	}
}
