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
	// leakFixedIn is the build of RHEL 7's kernel that stopped leaking kernel memory.
	leakFixedIn = 1075
)

var el7Build = regexp.MustCompile(`^3\.10\.0-(\d+)`)

func (n *node) osName() string {
	return strings.TrimSpace(cmp.Or(n.osRelease["NAME"], "Linux") + " " + n.osRelease["VERSION_ID"])
}

// hasInit reports one that can start the distribution. What could not be read may be one.
func (in *inspector) hasInit() (found bool) {
	return !in.isEngine() || in.misses(func() { found = in.exists("/run/systemd/system") || in.distribution == k3s && in.exists("/run/openrc") }) || found
}

func (a *analysis) checkPlatform(architecture string, hasInit bool) {
	if a.distribution == rke2 && architecture != "amd64" && architecture != "arm64" {
		a.find(probes.Finding{Cause: cause.NodeOSUnsupported, Detail: detail(msg.HostArchitecture(architecture))})
	}
	if !hasInit {
		a.find(probes.Finding{Cause: cause.NodeOSUnsupported, Detail: detail(msg.HostNoSystemd(a.osName()))})
	}
}

// kernel has no version if it could not be read.
type kernel struct {
	release, arguments string
	version            *version.Version
}

func (in *inspector) kernel() (k kernel) {
	k.release, _ = in.require(kernelRelease)
	if k.version, _ = version.ParseGeneric(k.release); k.version == nil {
		in.couldNotRead(kernelRelease, nil)
	} else if el7Build.MatchString(k.release) {
		k.arguments = in.read("/proc/cmdline")
	}
	return k
}

func (a *analysis) checkKernel(k kernel) {
	needer, oldest := "Kubernetes", oldestKernel
	if forPlugin := a.needs.CNIs[a.cni].Kernel; forPlugin != "" {
		needer, oldest = a.cni, forPlugin
	}
	switch build, seen := el7Build.FindStringSubmatch(k.release), cite("uname -r", k.release); {
	case k.version != nil && k.version.LessThan(version.MustParseGeneric(oldest)):
		a.find(probes.Finding{Cause: cause.NodeKernelTooOld, Evidence: seen, Detail: detail(msg.HostKernelNeeded(oldest, needer))})
	case build != nil && number(build[1]) < leakFixedIn && !strings.Contains(k.arguments, "nokmem"):
		a.find(probes.Finding{Cause: cause.NodeKernelTooOld, Severity: content.Warn, Evidence: seen, Detail: detail(msg.HostKernelLeaks), Values: content.Values{key.Leaks: content.Yes}})
	}
}

// forbiddenSwap is the first device in use. Only OpenShift does not tell the kubelet to tolerate swap.
func (in *inspector) forbiddenSwap() string {
	if in.distribution == openShift || in.config.kubeletArg("fail-swap-on") == "true" {
		for row := range rows(in.read("/proc/swaps"), 1) {
			if row[0] != "Filename" {
				return row[0]
			}
		}
	}
	return ""
}

func (a *analysis) checkSwap(device string) {
	if device != "" {
		a.find(probes.Finding{Cause: cause.NodeSwapOn, Severity: failIf(!a.running()), Evidence: cite("/proc/swaps", device)})
	}
}
