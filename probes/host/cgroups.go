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

const (
	// The Kubernetes releases that first ran on cgroup v2, and first refused v1.
	firstWithV2, firstWithoutV1 = "1.20", "1.35"
)

func checkCgroups(e *exam) {
	const unified = "/sys/fs/cgroup/cgroup.controllers"
	if e.exists(unified) {
		e.shown[key.Cgroup] = "v2"
		if controllers, ok := e.require(unified); ok {
			e.checkControllers(unified, strings.Fields(controllers))
		}
		if e.before(firstWithV2) {
			e.wrongCgroupVersion(key.NeedsV1)
		}
		return
	}
	e.shown[key.Cgroup] = "v1"
	if table, ok := e.require("/proc/cgroups"); ok {
		e.checkControllers("/proc/cgroups", mountedControllers(table))
	}
	switch {
	case !e.isEngine() || e.running() && e.version == nil || e.config.kubeletArg("fail-cgroupv1") == "false":
	case e.version == nil:
		e.remark(probes.Skipped, msg.HostCgroupV1(firstWithoutV1))
	case e.from(firstWithoutV1):
		e.wrongCgroupVersion(key.NeedsV2)
	}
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

func (e *exam) checkControllers(source string, have []string) {
	missing := slices.DeleteFunc([]string{"cpu", "cpuset", "memory"}, func(name string) bool { return slices.Contains(have, name) })
	if len(missing) == 0 {
		return
	}
	tolerated := e.shown[key.Cgroup] == "v1" && slices.Equal(missing, []string{"cpuset"})
	e.find(probes.Finding{Cause: cause.NodeCgroupUnsupported, Severity: failIf(!tolerated),
		Evidence: []probes.Evidence{{Subject: source, Note: msg.HostLacks(strings.Join(missing, " "))}}})
}

func (e *exam) wrongCgroupVersion(variant key.ID) {
	e.find(probes.Finding{Cause: cause.NodeCgroupUnsupported, Severity: failIf(!e.running()),
		Detail: detail(msg.HostCgroupVersion(e.shown[key.Cgroup], e.version.String())),
		Values: content.Values{key.Variant: content.Yes, variant: content.Yes}})
}
