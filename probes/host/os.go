package host

import (
	"cmp"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content"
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
	e.shown["os"] = strings.TrimSpace(cmp.Or(e.osRelease["NAME"], "Linux") + " " + e.osRelease["VERSION_ID"])
	if e.isEngine() && !e.exists("/run/systemd/system") && (e.distribution != k3s || !e.exists("/run/openrc")) {
		e.find(probes.Finding{Cause: "node.os-unsupported", Detail: detail("host.no-systemd", "os", e.shown["os"])})
	}
}

func checkKernel(e *exam) {
	release, _ := e.require(kernelRelease)
	kernel, err := version.ParseGeneric(release)
	if err != nil {
		e.couldNotRead(kernelRelease, nil)
		return
	}
	e.shown["kernel"] = kernel.String()
	finding := probes.Finding{Cause: "node.kernel-too-old", Evidence: cite("uname -r", release)}
	needer, oldest := "Kubernetes", oldestKernel
	if forPlugin := e.needs.CNIs[e.cni].Kernel; forPlugin != "" {
		needer, oldest = e.cni, forPlugin
	}
	switch {
	case kernel.LessThan(version.MustParseGeneric(oldest)):
		finding.Detail = detail("host.kernel-needed", "needer", needer, "kernel", oldest)
	case e.leaksKernelMemory(release):
		finding.Severity, finding.Detail = content.Warn, detail("host.kernel-leaks")
		finding.Values = content.Values{"leaks": "yes"}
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
			e.find(probes.Finding{Cause: "node.swap-on", Severity: failIf(!e.running()), Evidence: cite("/proc/swaps", row[0])})
			return
		}
	}
}
