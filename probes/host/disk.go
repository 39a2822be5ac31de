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
	"heeler/probes/machine"
)

const (
	// The kubelet evicts pods between these shares of free space, depending on the distribution.
	evictionCertain, evictionPossible = 0.05, 0.15
	// etcdSyncLimit is what etcd asks of a disk.
	etcdSyncLimit = 10 * time.Millisecond
)

// volume has no space if that could not be read.
type volume struct {
	mount
	machine.Space
}

func (in *inspector) volumeOf(folder string) (v volume) {
	var err error
	if v.mount = in.mountOf(folder); v.point == "" {
		return v
	}
	if v.Space, err = in.env.Machine.DiskSpace(v.point); err != nil {
		in.couldNotRead(v.point, err)
	}
	return v
}

func (a *analysis) checkSpace(data, kubelet volume) {
	finding := probes.Finding{Cause: cause.NodeDiskFull}
	check := func(v volume, need float64) {
		if note, severity := v.shortage(need); severity != "" {
			finding.Severity = failIf(severity == content.Fail || finding.Severity == content.Fail)
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: v.point, Note: note})
		}
	}
	if a.wasNode() {
		check(data, 0)
	} else {
		check(data, a.size().FreeGB*gigabyte)
	}
	if kubelet.device != data.device {
		check(kubelet, 0)
	}
	if finding.Evidence != nil {
		a.find(finding)
	}
}

// shortage has no severity when there is room. A file system that makes inodes on demand reports none.
func (v volume) shortage(need float64) (content.Message, content.Severity) {
	switch free, total := float64(v.Free), float64(v.Total); {
	case v.Space == machine.Space{}:
	case float64(v.FreeInodes) < float64(v.Inodes)*evictionCertain:
		return msg.HostFewInodes(strconv.FormatUint(v.FreeInodes, 10), int(v.Inodes)), content.Fail
	case free < total*evictionCertain:
		return msg.HostLittleSpace(gigabytes(free), gigabytes(total)), content.Fail
	case free < need:
		return msg.HostNoRoomToInstall(gigabytes(free), gigabytes(need)), failIf(free < need/2)
	case free < total*evictionPossible:
		return msg.HostLittleSpace(gigabytes(free), gigabytes(total)), content.Warn
	}
	return content.Message{}, ""
}

// lacksFileTypes reports an XFS that was made with ftype=0, if that matters here.
func (in *inspector) lacksFileTypes(m mount) bool {
	if m.kind != "xfs" || !in.config.usesOverlay() {
		return false
	}
	typed, err := in.env.Machine.XFSHasFileTypes(m.point)
	if err != nil {
		in.couldNotRead(m.point, err)
	}
	return err == nil && !typed
}

func (a *analysis) checkFileSystem(m mount, lacksFileTypes bool) {
	restricted := func(option, wanted string) {
		a.find(probes.Finding{Cause: cause.NodeDataMountRestricted, Evidence: cite(m.point, strings.Join(m.options, ",")),
			Values: content.Values{key.Mount: m.point, key.Option: option, key.Wanted: wanted}})
	}
	switch {
	case slices.Contains(m.options, "ro"):
		restricted("ro", "rw")
	case slices.Contains(m.options, "noexec") && a.isEngine(): // They unpack their programs there.
		restricted("noexec", "exec")
	}
	if lacksFileTypes {
		m.kind += " ftype=0"
	}
	if lacksFileTypes || a.config.usesOverlay() && slices.Contains([]string{"nfs", "nfs4", "cifs", "overlay", "ecryptfs", "vfat", "zfs"}, m.kind) {
		// OpenZFS can from 2.2, and a running node may have found another storage driver.
		a.find(probes.Finding{Cause: cause.NodeOverlayfsUnsupported, Severity: failIf(m.kind != "zfs" && !a.running()), Evidence: cite(m.point, m.kind)})
	}
}

// syncSample has no folder on a node without etcd, and no times if they could not be taken.
type syncSample struct {
	folder string
	times  []time.Duration
}

func (in *inspector) syncSample() syncSample {
	if !in.has(content.EtcdDuty) {
		return syncSample{}
	}
	folder := in.nearest(below(in.dataDir, in.needs.EtcdDir))
	times, err := in.env.Machine.SyncTimes(in.ctx, folder)
	if device := in.mountOf(folder).device; errors.Is(err, fs.ErrPermission) && device != "" && device == in.mountOf("/var/tmp").device {
		times, err = in.env.Machine.SyncTimes(in.ctx, "/var/tmp")
	}
	if in.denied = in.denied || errors.Is(err, fs.ErrPermission); err != nil {
		times = nil
	}
	return syncSample{folder, slices.Sorted(slices.Values(times))}
}

// checkSyncLatency judges by the median: a short sample's tail says more about the moment than the disk.
func (a *analysis) checkSyncLatency(s syncSample) {
	if len(s.times) == 0 {
		if s.folder != "" {
			a.remark(probes.CouldNotCheck, msg.HostSyncUntimed(s.folder))
		}
		return
	}
	median := s.times[len(s.times)/2]
	milliseconds := strconv.FormatFloat(median.Seconds()*1000, 'f', 1, 64)
	if median <= etcdSyncLimit {
		a.remark(probes.Pass, msg.HostSyncFast(milliseconds))
		return
	}
	a.find(probes.Finding{Cause: cause.EtcdSlowDisk, Severity: failIf(median > 5*etcdSyncLimit),
		Evidence: []probes.Evidence{{Subject: s.folder, Note: msg.HostSyncSlow(len(s.times), milliseconds)}}})
}
