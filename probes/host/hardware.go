package host

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

var (
	processorLine = regexp.MustCompile(`(?m)^processor\s*:`)
	flagsLine     = regexp.MustCompile(`(?m)^flags\s*:(.*)`)
	memoryLine    = regexp.MustCompile(`(?m)^MemTotal:\s*(\d+)`)
	levelTwoFlags = []string{"cx16", "lahf_lm", "popcnt", "pni", "ssse3", "sse4_1", "sse4_2"}
)

// cpu has no count if it could not be read.
type cpu struct {
	architecture string
	count        int
	flags        []string
}

func (in *inspector) cpu() cpu {
	info, _ := in.require("/proc/cpuinfo")
	c := cpu{architecture: in.env.Machine.Architecture(), count: len(processorLine.FindAllString(info, -1))}
	if flags := flagsLine.FindStringSubmatch(info); flags != nil {
		c.flags = strings.Fields(flags[1])
	}
	return c
}

func (a *analysis) checkCPU(c cpu) {
	if need := a.size().CPUs; c.count > 0 && c.count < need {
		a.tooSmall(content.Warn, msg.HostFewCpus(strconv.Itoa(c.count), strconv.Itoa(need)))
	}
	needed := a.needs.CPUv2
	missing := slices.DeleteFunc(slices.Clone(levelTwoFlags), func(flag string) bool { return slices.Contains(c.flags, flag) })
	switch {
	case c.flags == nil || c.architecture != "amd64" || needed == nil || len(missing) == 0:
	case a.before(needed.Possible):
		a.remark(probes.Warn, msg.RKE2CPUBlocksUpgrade(a.needs.Name, needed.Certain))
	default:
		a.find(probes.Finding{Cause: cause.NodeCPULevel, Severity: failIf(a.from(needed.Certain)), Detail: detail(msg.HostCPULevel(a.needs.Name, needed.Certain)),
			Evidence: []probes.Evidence{{Subject: "/proc/cpuinfo", Note: msg.HostLacks(strings.Join(missing, " "))}}})
	}
}

// memory is in bytes, or zero.
func (in *inspector) memory() float64 {
	info, _ := in.require("/proc/meminfo")
	if total := memoryLine.FindStringSubmatch(info); total != nil {
		return float64(number(total[1])) * 1024
	}
	in.couldNotRead("/proc/meminfo", nil)
	return 0
}

func (a *analysis) checkMemory(have float64) {
	// Firmware and the crash kernel take their share first: a 4 GB machine shows about 3.6.
	const visibleShare = 0.85
	if need := a.size().MemoryGB * gigabyte; have > 0 && have < need*visibleShare {
		a.tooSmall(failIf(have < need*visibleShare/2), msg.HostLittleMemory(gigabytes(have), gigabytes(need)))
	}
}

// largestDisk is in powers of ten, as disks are sold. It is zero if it does not matter or is not known.
func (in *inspector) largestDisk() (gb int) {
	const sectorBytes = 512
	if in.size().DiskGB == 0 {
		return 0
	}
	for _, device := range in.glob("/sys/block/*") {
		gb = max(gb, number(in.read(device+"/size"))*sectorBytes/1e9)
	}
	if gb == 0 {
		in.couldNotRead("/sys/block", nil)
	}
	return gb
}

func (a *analysis) checkDiskSize(gb int) {
	if need := int(a.size().DiskGB); gb > 0 && gb < need {
		a.tooSmall(content.Warn, msg.HostSmallDisk(strconv.Itoa(gb), strconv.Itoa(need)))
	}
}

// tooSmall keeps a topic's shortfalls in one finding, since one visit to the VM's settings fixes them all.
func (a *analysis) tooSmall(severity content.Severity, shortfall content.Message) {
	i := slices.IndexFunc(a.findings, func(finding probes.Finding) bool { return finding.Cause == cause.NodeTooSmall })
	if i < 0 {
		i = len(a.findings)
		a.find(probes.Finding{Cause: cause.NodeTooSmall})
	}
	finding := &a.findings[i]
	finding.Severity = failIf(severity == content.Fail || finding.Severity == content.Fail)
	finding.Evidence = append(finding.Evidence, probes.Evidence{Note: shortfall})
}
