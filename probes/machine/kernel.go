package machine

import (
	"context"
	"net"
	"net/netip"
	"path/filepath"
	"slices"
	"time"
)

// Space is in bytes; Free is what an ordinary user may take. A file system that makes inodes on demand reports none.
type Space struct{ Total, Free, Inodes, FreeInodes uint64 }

// Interface is a network device with its addresses, each with the length of its network.
type Interface struct {
	net.Interface
	Addresses []netip.Prefix
}

// DiskSpace is that of the file system which holds the path.
func (m Machine) DiskSpace(path string) (Space, error) {
	if m.host == nil {
		return nearest(m.recording.DiskSpace, "statfs", m.recording.absolute(path))
	}
	space, err := diskSpace(m.host.locate(path))
	return space, pathError("statfs", path, err)
}

// XFSHasFileTypes is xfs_info's "ftype", which overlayfs needs.
func (m Machine) XFSHasFileTypes(path string) (bool, error) {
	if m.host == nil {
		return nearest(m.recording.XFSHasFileTypes, "ioctl", m.recording.absolute(path))
	}
	typed, err := xfsHasFileTypes(m.host.locate(path))
	return typed, pathError("ioctl", path, err)
}

// SyncTimes are how long some writes in the folder took to reach the disk. It leaves no file behind.
func (m Machine) SyncTimes(ctx context.Context, folder string) ([]time.Duration, error) {
	if m.host == nil {
		times, err := nearest(m.recording.SyncTimes, "fdatasync", m.recording.absolute(folder))
		return slices.Clone(times), err
	}
	times, err := syncTimes(ctx, m.host.locate(folder))
	return times, pathError("fdatasync", folder, err)
}

// ClockInSync asks the kernel, so it holds for chrony, ntpd and timesyncd alike.
func (m Machine) ClockInSync() (bool, error) {
	switch {
	case m.host != nil:
		return clockInSync()
	case m.recording.ClockInSync == nil:
		return false, notCollected("clock state")
	}
	return *m.recording.ClockInSync, nil
}

// Interfaces are all the network devices.
func (m Machine) Interfaces() ([]Interface, error) {
	if m.host == nil {
		if m.recording.Interfaces == nil {
			return nil, notCollected("network interfaces")
		}
		return slices.Clone(m.recording.Interfaces), nil
	}
	devices, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	all := make([]Interface, len(devices))
	for i, device := range devices {
		all[i].Interface = device
		addresses, err := device.Addrs()
		if err != nil {
			return nil, err
		}
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				all[i].Addresses = append(all[i].Addresses, prefix)
			}
		}
	}
	return all, nil
}

func nearest[T any](byMount map[string]T, op, path string) (T, error) {
	for at := filepath.Clean(path); ; at = filepath.Dir(at) {
		if value, recorded := byMount[at]; recorded {
			return value, nil
		} else if at == filepath.Dir(at) {
			return value, pathError(op, path, ErrNotCollected)
		}
	}
}
