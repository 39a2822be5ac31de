package machine

import (
	"context"
	"os"
	"syscall"
	"time"
	"unsafe"
)

func diskSpace(path string) (Space, error) {
	var stat syscall.Statfs_t
	err := syscall.Statfs(path, &stat)
	block := uint64(stat.Frsize)
	return Space{Total: stat.Blocks * block, Free: stat.Bavail * block, Inodes: stat.Files, FreeInodes: stat.Ffree}, err
}

// clockInSync is timedatectl's rule: the error bound stays at 16 s until a daemon lowers it.
func clockInSync() (bool, error) {
	var clock syscall.Timex // With no mode set, the call only reads.
	_, err := syscall.Adjtimex(&clock)
	return time.Duration(clock.Maxerror)*time.Microsecond < 16*time.Second, err
}

// xfsHasFileTypes makes the call behind xfs_info's "ftype", which needs no root.
func xfsHasFileTypes(path string) (bool, error) {
	const fsGeometryV1, flagFileTypes = 0x80705864, 1 << 16
	folder, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer func() { _ = folder.Close() }()
	var geometry struct {
		_     [92]byte
		flags uint32
		_     [16]byte
	}
	if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, folder.Fd(), fsGeometryV1, uintptr(unsafe.Pointer(&geometry))); errno != 0 {
		return false, errno
	}
	return geometry.flags&flagFileTypes != 0, nil
}

// syncTimes writes as etcd writes its log, to a file that has no name and so cannot be left behind.
func syncTimes(ctx context.Context, folder string) ([]time.Duration, error) {
	const writes, entryBytes, budget = 100, 2300, 600 * time.Millisecond
	file, err := os.CreateTemp(folder, ".heeler-fsync-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if err := os.Remove(file.Name()); err != nil {
		return nil, err
	}
	var times []time.Duration
	entry := make([]byte, entryBytes)
	// A few samples are taken whatever they cost, so that one stall is not mistaken for a slow disk.
	for began := time.Now(); len(times) < 5 || len(times) < writes && time.Since(began) < budget; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if _, err := file.Write(entry); err != nil {
			return nil, err
		}
		written := time.Now()
		if err := syscall.Fdatasync(int(file.Fd())); err != nil {
			return nil, err
		}
		times = append(times, time.Since(written))
	}
	return times, nil
}
