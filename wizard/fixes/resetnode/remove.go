package resetnode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"heeler/content"
	"heeler/probes/resetnode"
	"heeler/wizard/internal/change"
)

// removalLimit allows for millions of files in image layers on a slow disk.
const removalLimit = time.Hour

var errMounted = errors.New("something is mounted here, so it was left alone")

func removeTargets(node *resetnode.Node, kind resetnode.Kind) []change.Action {
	var actions []change.Action
	for _, target := range node.Targets {
		if target.Kind != kind {
			continue
		}
		actions = append(actions, change.Action{Subject: target.Path, Saves: target.Saves, SavesLate: target.Databases,
			Command: unlessMounted("rm -rf "+content.Quote(target.Path), target.Path),
			Do: func(ctx context.Context) error {
				return inTime(ctx, removalLimit, func(ctx context.Context) error { return removeTarget(ctx, target) })
			}})
	}
	return actions
}

// unlessMounted guards a command by the table of mounts, because rm's --one-file-system does not stop at a bind mount.
func unlessMounted(command string, paths ...string) string {
	var patterns string
	for _, path := range paths {
		listed := strings.NewReplacer(" ", `\040`, "\t", `\011`, "\n", `\012`, `\`, `\134`).Replace(path)
		patterns += " -e " + content.Quote(" "+regexp.QuoteMeta(listed)+"[ /]")
	}
	return "! grep -E" + patterns + " /proc/mounts && " + command
}

func removeTarget(ctx context.Context, target resetnode.Target) error {
	parent, err := openWithoutLinks(filepath.Dir(target.Path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = parent.Close() }()
	mount, err := mountID(parent)
	if err != nil {
		return err
	}
	if len(target.Proofs) > 0 {
		if err := (remover{mount, target.Proofs}).remove(ctx, parent, filepath.Base(target.Path)); err != nil {
			return err
		}
	}
	return remover{mount: mount}.remove(ctx, parent, filepath.Base(target.Path))
}

// remover works from open folders, never from paths, so that no link or mount made meanwhile can lead it elsewhere.
type remover struct {
	// mount is the only one in which it deletes. A bind mount has the device of its source, but an id of its own.
	mount  string
	spared []string
}

// remove goes on past an entry that will not go, and returns the first such error.
func (r remover) remove(ctx context.Context, parent *os.File, name string) error {
	path := filepath.Join(parent.Name(), name)
	if ctx.Err() != nil || slices.Contains(r.spared, path) {
		return ctx.Err()
	}
	// The kernel refuses a mount point before it asks the file system, which may be dead.
	err := unix.Unlinkat(int(parent.Fd()), name, 0)
	if errors.Is(err, unix.EISDIR) {
		err = unix.Unlinkat(int(parent.Fd()), name, unix.AT_REMOVEDIR)
	}
	if errors.Is(err, unix.ENOTEMPTY) || errors.Is(err, unix.EEXIST) {
		if err := r.empty(ctx, parent, name); err != nil || r.sparesIn(path) {
			return err
		}
		err = unix.Unlinkat(int(parent.Fd()), name, unix.AT_REMOVEDIR)
	}
	switch {
	case err == nil || errors.Is(err, unix.ENOENT):
		return nil
	case errors.Is(err, unix.EBUSY):
		err = errMounted
	}
	return &fs.PathError{Op: "remove", Path: path, Err: err}
}

func (r remover) sparesIn(folder string) bool {
	return slices.ContainsFunc(r.spared, func(path string) bool { return strings.HasPrefix(path, folder+"/") })
}

func (r remover) empty(ctx context.Context, parent *os.File, name string) error {
	folder, err := openFolder(parent, name)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	if mount, err := mountID(folder); err != nil || mount != r.mount {
		return &fs.PathError{Op: "remove", Path: folder.Name(), Err: cmp.Or(err, errMounted)}
	}
	names, err := folder.Readdirnames(0)
	for _, name := range names {
		err = cmp.Or(err, r.remove(ctx, folder, name))
	}
	return err
}

func openFolder(parent *os.File, name string) (*os.File, error) {
	path := filepath.Join(parent.Name(), name)
	descriptor, err := unix.Openat(int(parent.Fd()), name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(descriptor), path), nil
}

// openWithoutLinks fails if a folder on the way has become a link since the plan was made.
func openWithoutLinks(path string) (*os.File, error) {
	if path == "/" {
		return os.Open(path)
	}
	parent, err := openWithoutLinks(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = parent.Close() }()
	return openFolder(parent, filepath.Base(path))
}

var mountIDLine = regexp.MustCompile(`(?m)^mnt_id:\s*(\d+)$`)

// mountID asks /proc, because the kernel of CentOS 7 has neither statx nor openat2.
func mountID(file *os.File) (string, error) {
	info, err := os.ReadFile(fmt.Sprintf("/proc/self/fdinfo/%d", file.Fd()))
	if match := mountIDLine.FindSubmatch(info); match != nil {
		return string(match[1]), nil
	}
	return "", cmp.Or(err, errors.New("this kernel does not say which mount a folder is on"))
}
