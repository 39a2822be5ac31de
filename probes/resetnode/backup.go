package resetnode

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// findSaves gives each target the configuration, snapshots and databases that would go with it.
func (n *Node) findSaves() {
	var files, databases []string
	for _, p := range n.parts {
		// Without the link that enables it, a restored service does not start by itself on half its data.
		files = slices.Concat(files, n.glob(p.Saved...), n.snapshotFolders(p), slices.DeleteFunc(n.unitFilesOf(p), n.isLink))
		for _, folder := range p.folders.Data {
			files = append(files, n.globIn(folder, n.table.DataFolder.Saved...)...)
			n.Images = append(n.Images, slices.DeleteFunc(n.globIn(folder, n.table.DataFolder.Images), func(path string) bool {
				return filepath.Ext(path) == ".txt" || !n.goes(located(n.machine, path))
			})...)
		}
		for _, database := range n.databasesOf(p) {
			if isSQLite(database) {
				// Its log may come or go before the stop, so it is named whether or not it is there.
				databases = append(databases, database, resolved(n.machine, database)+"-wal")
			} else if n.acceptsLoss() { // Otherwise the other members have it all, and would not take this one back.
				databases = append(append(databases, database), n.globIn(filepath.Dir(database), "name")...)
			}
		}
	}
	files, databases = n.allSpellings(files), n.allSpellings(databases)
	for i := range n.Targets {
		target := &n.Targets[i]
		target.Saves, target.Databases = n.goingWith(target.Path, files), n.goingWith(target.Path, databases)
	}
}

func (n *Node) allSpellings(paths []string) []string {
	var all []string
	for _, path := range paths {
		all = append(all, n.spellings(path)...)
	}
	return slices.Sorted(slices.Values(all))
}

// goingWith takes sorted paths, and leaves out one that lies in another.
func (n *Node) goingWith(target string, paths []string) []string {
	var going []string
	for _, path := range paths {
		if within(target, path) {
			path = target
		}
		if within(path, target) && n.goes(path) && !withinAny(path, going) {
			going = append(going, path)
		}
	}
	return going
}

func (n *Node) snapshotFolders(p part) []string {
	return slices.DeleteFunc(slices.Clone(p.Snapshots), func(folder string) bool { return !n.exists(folder) })
}

// goes is false for what lies on a mount in a target: that is unmounted, and survives.
func (n *Node) goes(path string) bool {
	for _, mount := range n.Mounts {
		if within(path, mount.Mountpoint) && n.allMounts.hides(mount.Mountpoint) {
			return false
		}
	}
	return withinAny(path, n.Paths())
}

// backup is what saving would take, and where it would go.
type backup struct {
	// inside is a target that holds the backup's folder, or the way to it.
	inside string
	// free is negative if it is not known. Saving will then say what is wrong.
	size, free int64
	snapshots  []probes.Evidence
}

func (n *Node) readBackup() backup {
	state, b := resolved(n.machine, n.state), backup{free: -1}
	for _, path := range n.Paths() {
		if n.allMounts.contains(path, state) || leadsThrough(n.machine, n.state, path) {
			return backup{inside: path}
		}
	}
	b.size, b.snapshots = n.measureSaves()
	if disk, err := n.machine.DiskSpace(state); err == nil {
		b.free = int64(disk.Free)
	}
	return b
}

// judgeBackup refuses a backup that would go with the node, or fill the disk.
func (n *Node) judgeBackup(b backup) {
	if b.inside != "" {
		n.Obstacles = append(n.Obstacles, probes.Finding{Cause: cause.ResetnodeBackupInside, Object: probes.File(n.state),
			Detail: []content.Message{msg.ResetnodeBackupInside(n.state, b.inside)}})
	}
	if len(b.snapshots) > 0 {
		n.Cautions = append(n.Cautions, probes.Finding{Cause: cause.ResetnodeSnapshots, Object: probes.ThisHost(), Evidence: b.snapshots,
			Values: content.Values{key.Path: filepath.Join(n.state, "backups")}})
	}
	if b.free >= 0 && b.free < b.size {
		n.Obstacles = append(n.Obstacles, probes.Finding{Cause: cause.ResetnodeBackupTooLarge, Object: probes.File(n.state),
			Detail: []content.Message{msg.ResetnodeBackupRoom(n.state, megabytes(b.free), megabytes(b.size))}})
	}
}

// leadsThrough reports a path that would lead nowhere once the target, or a link in it, is gone.
func leadsThrough(m machine.Machine, path, target string) bool {
	return path != "/" && (within(located(m, path), target) || leadsThrough(m, filepath.Dir(path), target))
}

func (n *Node) measureSaves() (size int64, snapshots []probes.Evidence) {
	var folders []string
	for _, p := range n.parts {
		for _, folder := range n.snapshotFolders(p) {
			folders = append(folders, n.spellings(folder)...)
		}
	}
	for _, target := range n.Targets {
		for _, root := range slices.Concat(target.Saves, target.Databases) {
			// What cannot be read makes the backup fail, with its reason.
			_ = n.machine.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
				switch mounted := path != root && len(n.Mounts.at(path)) > 0; {
				case err != nil || mounted && entry.IsDir():
					return fs.SkipDir
				case mounted || !entry.Type().IsRegular():
					return nil
				}
				if info, err := entry.Info(); err == nil {
					if size += info.Size(); withinAny(path, folders) {
						snapshots = append(snapshots, probes.Evidence{Subject: filepath.Base(path), Text: megabytes(info.Size())})
					}
				}
				return nil
			})
		}
	}
	return size, snapshots
}

func megabytes(bytes int64) string { return strconv.FormatInt((bytes+1<<20-1)>>20, 10) + " MB" }
