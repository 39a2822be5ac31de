package host

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

const (
	// The kubelet evicts pods between these shares of free space, depending on the distribution.
	evictionCertain, evictionPossible = 0.05, 0.15
	// etcdSyncLimit is what etcd asks of a disk.
	etcdSyncLimit = 10 * time.Millisecond
)

func checkSpace(e *exam) {
	finding := probes.Finding{Cause: cause.NodeDiskFull, Severity: content.Warn}
	var seen []string
	for _, folder := range []string{e.dataDir, "/var/lib/kubelet"} {
		m, ok := e.mountOf(folder)
		if !ok || slices.Contains(seen, m.device) {
			continue
		}
		seen = append(seen, m.device)
		disk, err := e.env.Machine.DiskSpace(m.point)
		if err != nil {
			e.couldNotRead(m.point, err)
			continue
		}
		room := space{float64(disk.Total), float64(disk.Free), float64(disk.Inodes), float64(disk.FreeInodes)}
		need := 0.0
		if folder == e.dataDir {
			e.shown[key.Free], e.shown[key.Mount], e.shown[key.Kind] = gigabytes(room.free), m.point, m.kind
			if !e.wasNode() {
				need = e.size().FreeGB * gigabyte
			}
		}
		if note, severity := room.shortage(need); severity != "" {
			finding.Severity = failIf(severity == content.Fail || finding.Severity == content.Fail)
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: m.point, Note: note})
		}
	}
	if finding.Evidence != nil {
		e.find(finding)
	}
}

// space is in bytes. A file system that makes inodes on demand reports none.
type space struct{ total, free, inodes, freeInodes float64 }

// shortage has no severity when there is room.
func (s space) shortage(need float64) (content.Message, content.Severity) {
	free, size := gigabytes(s.free), gigabytes(s.total)
	switch {
	case s.freeInodes < s.inodes*evictionCertain:
		return msg.HostFewInodes(strconv.Itoa(int(s.freeInodes)), int(s.inodes)), content.Fail
	case s.free < s.total*evictionCertain:
		return msg.HostLittleSpace(free, size), content.Fail
	case s.free < need:
		return msg.HostNoRoomToInstall(free, gigabytes(need)), failIf(s.free < need/2)
	case s.free < s.total*evictionPossible:
		return msg.HostLittleSpace(free, size), content.Warn
	}
	return content.Message{}, ""
}

func checkFileSystem(e *exam) {
	m, ok := e.mountOf(e.dataDir)
	if !ok {
		return
	}
	restricted := func(option, wanted string) {
		e.find(probes.Finding{Cause: cause.NodeDataMountRestricted, Evidence: cite(m.point, strings.Join(m.options, ",")),
			Values: content.Values{key.Mount: m.point, key.Option: option, key.Wanted: wanted}})
	}
	switch {
	case slices.Contains(m.options, "ro"):
		restricted("ro", "rw")
	case slices.Contains(m.options, "noexec") && e.isEngine(): // They unpack their programs there.
		restricted("noexec", "exec")
	}
	if e.config.usesOverlay() {
		e.checkOverlayBacking(m)
	}
}

func (e *exam) checkOverlayBacking(m mount) {
	finding := probes.Finding{Cause: cause.NodeOverlayfsUnsupported, Evidence: cite(m.point, m.kind)}
	switch m.kind {
	case "nfs", "nfs4", "cifs", "overlay", "ecryptfs", "vfat":
	case "zfs": // OpenZFS can from 2.2.
		finding.Severity = content.Warn
	case "xfs":
		typed, err := e.env.Machine.XFSHasFileTypes(m.point)
		if err != nil {
			e.couldNotRead(m.point, err)
		}
		if typed || err != nil {
			return
		}
		finding.Evidence = cite(m.point, "xfs ftype=0")
	default:
		return
	}
	if e.running() {
		finding.Severity = content.Warn // Its runtime may have found another storage driver.
	}
	e.find(finding)
}

// checkSyncLatency judges by the median: a short sample's tail says more about the moment than the disk.
func checkSyncLatency(e *exam) {
	if !e.has(content.EtcdDuty) {
		return
	}
	folder := e.nearest(below(e.dataDir, e.needs.EtcdDir))
	times, err := e.env.Machine.SyncTimes(e.ctx, folder)
	if errors.Is(err, fs.ErrPermission) && e.sameDisk(folder, "/var/tmp") {
		times, err = e.env.Machine.SyncTimes(e.ctx, "/var/tmp")
	}
	if err != nil {
		e.denied = e.denied || errors.Is(err, fs.ErrPermission)
		e.remark(probes.CouldNotCheck, msg.HostSyncUntimed(folder))
		return
	}
	slices.Sort(times)
	median := times[len(times)/2]
	milliseconds := strconv.FormatFloat(median.Seconds()*1000, 'f', 1, 64)
	if median <= etcdSyncLimit {
		e.remark(probes.Pass, msg.HostSyncFast(milliseconds))
		return
	}
	e.find(probes.Finding{Cause: cause.EtcdSlowDisk, Severity: failIf(median > 5*etcdSyncLimit),
		Evidence: []probes.Evidence{{Subject: folder, Note: msg.HostSyncSlow(len(times), milliseconds)}}})
}

func (e *exam) sameDisk(a, b string) bool {
	first, ok := e.mountOf(a)
	second, _ := e.mountOf(b)
	return ok && first.device == second.device
}
