package resetnode

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/moby/sys/mountinfo"

	"heeler/probes/machine"
)

// Mounts is the kernel's table of mounts, or a part of it.
type Mounts []*mountinfo.Info

// ReadMounts touches none of them.
func ReadMounts() (Mounts, error) { return mountinfo.GetMounts(nil) }

// Below are the mounts at or below any of the folders.
func (m Mounts) Below(folders ...string) Mounts {
	return m.where(func(mount *mountinfo.Info) bool { return withinAny(mount.Mountpoint, folders) })
}

// Volumes leaves out what containers are made of, which comes and goes with each pod.
func (m Mounts) Volumes() Mounts {
	plumbing := []string{"tmpfs", "overlay", "nsfs", "proc", "cgroup2", "bpf"}
	return m.where(func(mount *mountinfo.Info) bool {
		return !slices.Contains(plumbing, mount.FSType) && !strings.Contains(mount.Mountpoint, "/volume-subpaths/")
	})
}

// volumesFrom are the places in a folder that are bound into a pod as volumes, other than the pods' own.
func (m Mounts) volumesFrom(folder string) []string {
	holder := m.holder(folder)
	root := inner(holder, folder)
	var sources []string
	for _, mount := range m {
		isVolume := strings.Contains(mount.Mountpoint, "/pods/") && strings.Contains(mount.Mountpoint, "/volumes/")
		if isVolume && mount.Major == holder.Major && mount.Minor == holder.Minor && within(mount.Root, root) && !within(mount.Root, filepath.Join(root, "pods")) {
			sources = append(sources, filepath.Join(folder, strings.TrimPrefix(mount.Root, root)))
		}
	}
	return sources
}

// Outermost are the mount points that lie in no other. A path to one of them leads through none of the mounts.
func (m Mounts) Outermost() []string {
	points := map[string]bool{}
	for _, mount := range m {
		points[mount.Mountpoint] = true
	}
	var outermost []string
	for point := range points {
		above := filepath.Dir(point)
		for above != "/" && !points[above] {
			above = filepath.Dir(above)
		}
		if above == "/" {
			outermost = append(outermost, point)
		}
	}
	slices.Sort(outermost)
	return outermost
}

// Twin is a mount outside the folders that the kernel would unmount together with the top one at the point, or "".
// That happens when the mount beneath it is shared, and being covered, that one cannot be made private.
func (m Mounts) Twin(point string, folders []string) string {
	for _, top := range m.at(point) {
		beneath := m.parent(top)
		if beneath == nil || beneath.Mountpoint != point || peerGroup(beneath) == "" {
			continue
		}
		for _, other := range m {
			if other.Major != top.Major || other.Minor != top.Minor || withinAny(other.Mountpoint, folders) {
				continue
			}
			if peer := m.parent(other); peer != nil && peerGroup(peer) == peerGroup(beneath) && inner(peer, other.Mountpoint) == beneath.Root {
				return other.Mountpoint
			}
		}
	}
	return ""
}

func peerGroup(mount *mountinfo.Info) string {
	for tag := range strings.FieldsSeq(mount.Optional) {
		if group, shared := strings.CutPrefix(tag, "shared:"); shared {
			return group
		}
	}
	return ""
}

func (m Mounts) where(holds func(*mountinfo.Info) bool) Mounts {
	var found Mounts
	for _, mount := range m {
		if holds(mount) {
			found = append(found, mount)
		}
	}
	return found
}

func (m Mounts) at(path string) Mounts {
	return m.where(func(mount *mountinfo.Info) bool { return mount.Mountpoint == path })
}

func (m Mounts) parent(child *mountinfo.Info) *mountinfo.Info {
	if i := slices.IndexFunc(m, func(mount *mountinfo.Info) bool { return mount.ID == child.Parent }); i >= 0 {
		return m[i]
	}
	return nil
}

// inner is a path below a mount as its file system knows it.
func inner(mount *mountinfo.Info, path string) string {
	return filepath.Join(mount.Root, strings.TrimPrefix(path, mount.Mountpoint))
}

// hides reports a mount that shows something else than the folder beneath it. RKE1 binds folders onto themselves, which does not.
func (m Mounts) hides(path string) bool {
	return slices.ContainsFunc(m.at(path), func(mount *mountinfo.Info) bool {
		parent := m.parent(mount)
		return parent == nil || parent.Major != mount.Major || parent.Minor != mount.Minor || inner(parent, path) != mount.Root
	})
}

// holder is the mount that a path lies on.
func (m Mounts) holder(path string) *mountinfo.Info {
	holder := &mountinfo.Info{}
	for _, mount := range m {
		if within(path, mount.Mountpoint) && len(mount.Mountpoint) >= len(holder.Mountpoint) {
			holder = mount
		}
	}
	return holder
}

// contains also sees a path that is a bind mount of something in the folder.
func (m Mounts) contains(folder, path string) bool {
	outer, own := m.holder(filepath.Dir(folder)), m.holder(path)
	return within(path, folder) || outer.Major == own.Major && outer.Minor == own.Minor && within(inner(own, path), inner(outer, folder))
}

var mountUnitPoint = regexp.MustCompile(`(?m)^Where=(.+)$`)

// lastingMountPoints are an administrator's. Unmounting one would only hide its old data until the next boot.
func lastingMountPoints(m machine.Machine) []string {
	var points []string
	fstab, _ := m.ReadFile("/etc/fstab") // Not every system has one.
	for line := range strings.Lines(string(fstab)) {
		if fields := strings.Fields(line); len(fields) > 1 && !strings.HasPrefix(fields[0], "#") && filepath.IsAbs(fields[1]) {
			points = append(points, located(m, filepath.Clean(strings.ReplaceAll(fields[1], `\040`, " "))))
		}
	}
	units, _ := m.Glob("/etc/systemd/system/*.mount") // The pattern is well formed.
	for _, unit := range units {
		text, _ := m.ReadFile(unit)
		if match := mountUnitPoint.FindSubmatch(text); match != nil {
			points = append(points, located(m, filepath.Join("/", strings.TrimSpace(string(match[1])))))
		}
	}
	return points
}
