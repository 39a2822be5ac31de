package host

import (
	"cmp"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

const (
	kernelRelease = "/proc/sys/kernel/osrelease"
	oldestKernel  = "3.10"
	// leakMendedIn is the build of RHEL 7's kernel that stopped leaking kernel memory.
	leakMendedIn = 1075
)

var el7Build = regexp.MustCompile(`^3\.10\.0-(\d+)`)

func checkInit(e *exam) {
	e.shown[key.OS] = strings.TrimSpace(cmp.Or(e.osRelease["NAME"], "Linux") + " " + e.osRelease["VERSION_ID"])
	if e.isEngine() && !e.exists("/run/systemd/system") && (e.distribution != k3s || !e.exists("/run/openrc")) {
		e.find(probes.Finding{Cause: cause.NodeOSUnsupported, Detail: detail(msg.HostNoSystemd(e.shown[key.OS]))})
	}
}

func checkKernel(e *exam) {
	release, _ := e.require(kernelRelease)
	kernel, err := version.ParseGeneric(release)
	if err != nil {
		e.couldNotRead(kernelRelease, nil)
		return
	}
	e.shown[key.Kernel] = kernel.String()
	finding := probes.Finding{Cause: cause.NodeKernelTooOld, Evidence: cite("uname -r", release)}
	needer, oldest := "Kubernetes", oldestKernel
	if forPlugin := e.needs.CNIs[e.cni].Kernel; forPlugin != "" {
		needer, oldest = e.cni, forPlugin
	}
	switch {
	case kernel.LessThan(version.MustParseGeneric(oldest)):
		finding.Detail = detail(msg.HostKernelNeeded(oldest, needer))
	case e.leaksKernelMemory(release):
		finding.Severity, finding.Detail = content.Warn, detail(msg.HostKernelLeaks)
		finding.Values = content.Values{key.Leaks: content.Yes}
	default:
		return
	}
	e.find(finding)
}

func (e *exam) leaksKernelMemory(release string) bool {
	build := el7Build.FindStringSubmatch(release)
	return build != nil && number(build[1]) < leakMendedIn && !strings.Contains(e.read("/proc/cmdline"), "nokmem")
}

// checkSwap passes the others, which all tell the kubelet to tolerate swap.
func checkSwap(e *exam) {
	if e.distribution != openShift && e.config.kubeletArg("fail-swap-on") != "true" {
		return
	}
	for row := range rows(e.read("/proc/swaps"), 1) {
		if row[0] != "Filename" {
			e.find(probes.Finding{Cause: cause.NodeSwapOn, Severity: failIf(!e.running()), Evidence: cite("/proc/swaps", row[0])})
			return
		}
	}
}
