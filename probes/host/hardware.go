package host

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

var (
	processorLine = regexp.MustCompile(`(?m)^processor\s*:`)
	flagsLine     = regexp.MustCompile(`(?m)^flags\s*:(.*)`)
	memoryLine    = regexp.MustCompile(`(?m)^MemTotal:\s*(\d+)`)
	levelTwoFlags = []string{"cx16", "lahf_lm", "popcnt", "pni", "ssse3", "sse4_1", "sse4_2"}
)

func checkArchitecture(e *exam) {
	if architecture := e.env.Machine.Architecture(); e.distribution == rke2 && architecture != "amd64" && architecture != "arm64" {
		e.find(probes.Finding{Cause: cause.NodeOSUnsupported, Detail: detail(msg.HostArchitecture(architecture))})
	}
}

func checkCPU(e *exam) {
	info, ok := e.require("/proc/cpuinfo")
	if !ok {
		return
	}
	have, need := len(processorLine.FindAllString(info, -1)), e.size().CPUs
	e.shown[key.Cpus] = strconv.Itoa(have)
	if have < need {
		e.tooSmall(content.Warn, msg.HostFewCpus(strconv.Itoa(have), strconv.Itoa(need)))
	}
	if flags := flagsLine.FindStringSubmatch(info); flags != nil && e.env.Machine.Architecture() == "amd64" {
		e.checkCPULevel(strings.Fields(flags[1]))
	}
}

func (e *exam) checkCPULevel(flags []string) {
	needed := e.needs.CPUv2
	missing := slices.DeleteFunc(slices.Clone(levelTwoFlags), func(flag string) bool { return slices.Contains(flags, flag) })
	if needed == nil || len(missing) == 0 {
		return
	}
	if e.before(needed.Possible) {
		e.remark(probes.Warn, msg.RKE2CPUBlocksUpgrade(e.needs.Name, needed.Certain))
		return
	}
	e.find(probes.Finding{Cause: cause.NodeCPULevel, Severity: failIf(e.from(needed.Certain)),
		Detail:   detail(msg.HostCPULevel(e.needs.Name, needed.Certain)),
		Evidence: []probes.Evidence{{Subject: "/proc/cpuinfo", Note: msg.HostLacks(strings.Join(missing, " "))}}})
}

func checkMemory(e *exam) {
	// Firmware and the crash kernel take their share first: a 4 GB machine shows about 3.6.
	const visibleShare = 0.85
	info, _ := e.require("/proc/meminfo")
	total := memoryLine.FindStringSubmatch(info)
	if total == nil {
		e.couldNotRead("/proc/meminfo", nil)
		return
	}
	have, need := float64(number(total[1]))*1024, e.size().MemoryGB*gigabyte
	e.shown[key.Memory] = gigabytes(have)
	if have < need*visibleShare {
		e.tooSmall(failIf(have < need*visibleShare/2), msg.HostLittleMemory(gigabytes(have), gigabytes(need)))
	}
}

func checkDiskSize(e *exam) {
	// Disks are sold in powers of ten.
	const sectorBytes, diskGB = 512, 1e9
	need, largest := e.size().DiskGB, 0.0
	if need == 0 {
		return
	}
	for _, device := range e.glob("/sys/block/*") {
		largest = max(largest, float64(number(e.read(device+"/size")))*sectorBytes/diskGB)
	}
	e.shown[key.Disk] = strconv.Itoa(int(largest))
	if largest == 0 {
		e.couldNotRead("/sys/block", nil)
	} else if largest < need {
		e.tooSmall(content.Warn, msg.HostSmallDisk(e.shown[key.Disk], strconv.Itoa(int(need))))
	}
}

// tooSmall keeps a topic's shortfalls in one finding, since one visit to the VM's settings mends them all.
func (e *exam) tooSmall(severity content.Severity, shortfall content.Message) {

	i := slices.IndexFunc(e.findings, func(finding probes.Finding) bool { return finding.Cause == cause.NodeTooSmall })
	if i < 0 {
		i = len(e.findings)
		e.find(probes.Finding{Cause: cause.NodeTooSmall})
	}
	finding := &e.findings[i]
	finding.Severity = failIf(severity == content.Fail || finding.Severity == content.Fail)
	finding.Evidence = append(finding.Evidence, probes.Evidence{Note: shortfall})
}
