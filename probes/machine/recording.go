package machine

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// maxLinks is Linux's own limit.
const maxLinks = 40

// Recording is what was collected of a host. A question that it leaves open gives ErrNotCollected.
type Recording struct {
	// Files has the host's "/" at its top. An absolute link leads to a path in it, never out of it.
	Files fs.FS
	// Collected are the files and folders that were collected whole, as absolute paths without links.
	// What Files lacks of them is absent.
	Collected []string
	// Denied are the files and folders that could not be read for lack of permission.
	Denied []string

	// Commands are keyed by program and arguments, joined by spaces.
	Commands map[string]Result
	// Programs are the paths of programs by name, or "" for one that is not installed.
	// A program in Commands need not be listed.
	Programs map[string]string

	Time                       time.Time
	Hostname, OS, Architecture string
	IsRoot                     bool
	// Env is nil if it was not collected.
	Env map[string]string
	// WorkingFolder is "/" unless set.
	WorkingFolder string

	// These three are keyed by mount point. The nearest one at or above a path answers for it.
	DiskSpace       map[string]Space
	XFSHasFileTypes map[string]bool
	SyncTimes       map[string][]time.Duration

	ClockInSync *bool
	Interfaces  []Interface
}

// Recorded is the machine that a recording shows. It never touches this host.
func Recorded(r Recording) Machine { return Machine{recording: r} }

// absolute does not clean the path, since ".." after a link starts from the link's target.
func (r Recording) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return r.WorkingFolder + "/" + path
}

// recordedFiles follows links itself, since an fs.FS would refuse an absolute one or follow it on this host.
type recordedFiles struct{ Recording }

// resolve gives the path without links. A link at its end is followed only if asked.
func (r recordedFiles) resolve(path string, follow bool) (string, error) {
	if r.Files == nil {
		return "", ErrNotCollected
	} else if path == "" {
		return "", syscall.ENOENT
	}
	at, rest := "/", strings.Split(r.absolute(path), "/")
	for links := 0; len(rest) > 0; {
		next := filepath.Join(at, rest[0])
		if rest = rest[1:]; next == at {
			continue
		}
		if withinAny(at, r.Denied) {
			return "", syscall.EACCES
		}
		info, err := fs.Lstat(r.Files, relative(next))
		switch {
		case IsAbsent(err):
			return "", r.missing(next, rest)
		case err != nil:
			return "", err
		case info.Mode()&fs.ModeSymlink != 0 && (follow || len(rest) > 0):
			if links++; links > maxLinks {
				return "", syscall.ELOOP
			}
			target, err := fs.ReadLink(r.Files, relative(next))
			if err != nil {
				return "", err
			}
			if rest = append(strings.Split(target, "/"), rest...); filepath.IsAbs(target) {
				at = "/"
			}
		case !info.IsDir() && len(rest) > 0:
			if !withinAny(next, r.Collected) {
				return "", ErrNotCollected
			}
			return "", syscall.ENOTDIR
		default:
			at = next
		}
	}
	// A folder above what was collected is known to be there, though not what else it holds.
	if !withinAny(at, r.Collected) && !slices.ContainsFunc(slices.Concat(r.Collected, r.Denied), func(known string) bool { return within(known, at) }) {
		return "", ErrNotCollected
	}
	return at, nil
}

// missing is the error for a path of which Files lacks the part up to gap.
func (r recordedFiles) missing(gap string, rest []string) error {
	switch whole := filepath.Join(gap, filepath.Join(rest...)); {
	case withinAny(whole, r.Denied):
		return syscall.EACCES
	case withinAny(gap, r.Collected) || withinAny(whole, r.Collected):
		return syscall.ENOENT
	}
	return ErrNotCollected
}

// readable is the name in Files of a path whose contents were collected.
func (r recordedFiles) readable(path string) (string, error) {
	at, err := r.resolve(path, true)
	switch {
	case err != nil:
		return "", err
	case withinAny(at, r.Denied):
		return "", syscall.EACCES
	case !withinAny(at, r.Collected):
		return "", ErrNotCollected
	}
	return relative(at), nil
}

func relative(path string) string { return cmp.Or(strings.TrimPrefix(path, "/"), ".") }

func (r recordedFiles) EvalSymlinks(path string) (string, error) { return r.resolve(path, true) }

func (r recordedFiles) Open(path string) (fs.File, error) {
	name, err := r.readable(path)
	if err != nil {
		return nil, err
	}
	return r.Files.Open(name)
}

func (r recordedFiles) ReadDir(path string) ([]fs.DirEntry, error) {
	name, err := r.readable(path)
	if err != nil {
		return nil, err
	}
	// Each fs.FS has its own error for this.
	if info, err := fs.Stat(r.Files, name); err == nil && !info.IsDir() {
		return nil, syscall.ENOTDIR
	}
	return fs.ReadDir(r.Files, name)
}

func (r recordedFiles) Stat(path string) (fs.FileInfo, error) {
	at, err := r.resolve(path, true)
	if err != nil {
		return nil, err
	}
	return fs.Stat(r.Files, relative(at))
}

func (r recordedFiles) Lstat(path string) (fs.FileInfo, error) {
	at, err := r.resolve(path, false)
	if err != nil {
		return nil, err
	}
	return fs.Lstat(r.Files, relative(at))
}

func (r recordedFiles) ReadLink(path string) (string, error) {
	at, err := r.resolve(path, false)
	if err != nil {
		return "", err
	}
	return fs.ReadLink(r.Files, relative(at))
}
