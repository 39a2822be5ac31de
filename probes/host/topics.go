package host

import (
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/msg"
)

// A topic is checks that share one line on the screen when they all pass.
type topic struct {
	id string
	// examine hands what it reads to the analysis, and gives that line.
	examine func(*inspector, *analysis) content.Message
	unread  func(paths string) content.Message
}

// topicsFor puts the disk last, so that the other lines need not wait for its timing.
func topicsFor(n *node) []topic {
	if n.awaitsCoreOS() {
		return []topic{{"hardware", examineHardware, msg.HostHardwareUnread}}
	}
	topics := []topic{
		{"system", examineSystem, msg.HostSystemUnread},
		{"kernel", examineKernel, msg.HostKernelUnread},
		{"identity", examineIdentity, msg.HostIdentityUnread},
		{"network", examineNetwork, msg.HostNetworkUnread},
		{"security", examineSecurity, msg.HostSecurityUnread},
		{"occupancy", examineOccupancy, msg.HostOccupancyUnread},
	}
	if n.distribution == rke1 {
		topics = append(topics, topic{"docker", examineDocker, msg.HostDockerUnread})
	}
	return append(topics, topic{"disk", examineDisk, msg.HostDiskUnread})
}

func examineHardware(in *inspector, a *analysis) content.Message {
	cpu, memory, disk := in.cpu(), in.memory(), in.largestDisk()
	a.checkCPU(cpu)
	a.checkMemory(memory)
	a.checkDiskSize(disk)
	return msg.HostHardwareFit(strconv.Itoa(cpu.count), strconv.Itoa(disk), gigabytes(memory))
}

func examineSystem(in *inspector, a *analysis) content.Message {
	kernel, cpu, memory := in.kernel(), in.cpu(), in.memory()
	a.checkPlatform(cpu.architecture, in.hasInit())
	a.checkKernel(kernel)
	a.checkCPU(cpu)
	a.checkMemory(memory)
	return msg.HostSystemFit(strconv.Itoa(cpu.count), kernel.version.String(), gigabytes(memory), in.osName())
}

func examineKernel(in *inspector, a *analysis) content.Message {
	cgroups, sysctls := in.cgroups(), in.sysctls()
	a.checkCgroups(cgroups)
	a.checkModules(in.modules())
	a.checkForwarding(sysctls)
	a.checkHardening(sysctls)
	a.checkSwap(in.forbiddenSwap())
	return msg.HostKernelFit(cgroups.version)
}

func examineIdentity(in *inspector, a *analysis) content.Message {
	name := in.name()
	a.checkName(name)
	a.checkClock(in.clockIsUnsynchronised())
	return msg.HostIdentityFit(strings.ToLower(name.value))
}

func examineNetwork(in *inspector, a *analysis) content.Message {
	network, resolvers := in.network(), in.resolvers()
	a.checkRoutes(network, resolvers.upstream)
	a.checkResolvers(resolvers)
	a.checkProxy(in.proxySetting(), network)
	a.checkNetworkManager(in.managedDevices())
	a.checkCloudSetup(in.cloudSetupUnits())
	return msg.HostNetworkFit
}

func examineSecurity(in *inspector, a *analysis) content.Message {
	a.checkSELinux(in.lacksSELinuxPolicy())
	a.checkFirewalls(in.firewalls())
	a.checkIptables(in.hasProgram("iptables"))
	return msg.HostSecurityFit
}

func examineOccupancy(in *inspector, a *analysis) content.Message {
	a.checkLeftovers(in.leftovers())
	a.checkPorts(in.listeners())
	return msg.HostOccupancyFit
}

func examineDocker(in *inspector, a *analysis) content.Message {
	a.checkDocker(in.hasProgram("dockerd"), in.exists("/snap/bin/docker"))
	return msg.HostDockerFit
}

func examineDisk(in *inspector, a *analysis) content.Message {
	data, kubelet := in.volumeOf(in.dataDir), in.volumeOf("/var/lib/kubelet")
	a.checkDiskSize(in.largestDisk())
	a.checkSpace(data, kubelet)
	a.checkFileSystem(data.mount, in.lacksFileTypes(data.mount))
	a.checkSyncLatency(in.syncSample())
	return msg.HostDiskFit(gigabytes(float64(data.Free)), data.kind, data.point)
}
