package resetnode

import "golang.org/x/sys/unix"

// detach is lazy, which works on a busy or dead mount and asks nothing of its server.
// It never forces: that would break every other mount of the same share.
func detach(point string, hasChildren bool) error {
	if hasChildren {
		// Otherwise unmounting the children of a shared bind mount unmounts their originals too.
		if err := unix.Mount("", point, "", unix.MS_SLAVE|unix.MS_REC, ""); err != nil {
			return err
		}
	}
	return unix.Unmount(point, unix.MNT_DETACH|unix.UMOUNT_NOFOLLOW)
}
