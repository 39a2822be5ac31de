package restore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/wizard/internal/atomicfile"
	"heeler/wizard/internal/change"
)

// standing is how a path compares with its backup.
type standing int

const (
	asBefore standing = iota
	asLeft
	changedSince
)

func (w *work) compareFiles(files []*savedFile) *probes.Finding {
	standings, recreated := map[*savedFile]standing{}, map[string]bool{}
	for _, file := range files {
		var err error
		if standings[file], err = file.standing(); err != nil {
			return new(probes.Unreadable(file.Path, err))
		}
		if standings[file] == changedSince && file.wasDeleted() {
			recreated[filepath.Dir(file.Path)] = true
		}
	}
	var folders, contents, removals []change.Action
	for _, file := range files {
		switch now := standings[file]; {
		case now == asBefore:
			w.same++
		case now == changedSince:
			w.newer = append(w.newer, note(file.Path, msg.RestoreFileChanged))
		case recreated[filepath.Dir(file.Path)] && file.wasDeleted():
			// An old database's log beside a new database would corrupt it.
			w.newer = append(w.newer, note(file.Path, msg.RestoreFolderAnew))
		case file.Absent:
			removals = append(removals, file.action("rm "+content.Quote(file.Path), func() error { return os.Remove(file.Path) }))
		case file.Mode.IsDir():
			folders = append(folders, file.action(file.install("-d"), file.makeFolder))
		case file.Link != "":
			contents = append(contents, file.action("ln -s -- "+content.Quote(file.Link)+" "+content.Quote(file.Path), file.makeLink))
		default:
			action := file.action(file.install("-D "+content.Quote(file.Copy)), file.copyBack)
			action.Diff, action.Leaves = file.diff(), file.Digest
			contents = append(contents, action)
		}
	}
	w.plan.Add(msg.RestoreMakeFolders, folders...)
	w.plan.Add(msg.RestorePutFilesBack, contents...)
	w.plan.Add(msg.RestoreRemoveFiles, removals...)
	return nil
}

// wasDeleted reports a file that a run took away, as opposed to one that it wrote.
func (f *savedFile) wasDeleted() bool {
	return !f.Absent && f.Mode.IsRegular() && slices.Contains(f.left, "")
}

func (f *savedFile) standing() (standing, error) {
	info, err := os.Lstat(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.Absent:
		return asBefore, nil
	case errors.Is(err, fs.ErrNotExist):
		return asLeft, nil
	case err != nil:
		return changedSince, err
	case info.IsDir() && f.Mode.IsDir():
		return asBefore, nil
	case info.Mode().Type() == fs.ModeSymlink:
		target, err := os.Readlink(f.Path)
		if target == f.Link {
			return asBefore, err
		}
		return changedSince, err
	case !info.Mode().IsRegular():
		return changedSince, nil
	}
	digest, err := change.Digest(f.Path)
	switch {
	case digest == f.Digest:
		return asBefore, err
	case slices.Contains(f.left, digest) && f.Mode.IsRegular():
		return asLeft, err
	}
	return changedSince, err
}

// action looks once more at the last moment, so that nothing newer is overwritten.
func (f *savedFile) action(command string, do func() error) change.Action {
	action := change.Action{Subject: f.Path, Command: command, Do: func(context.Context) error {
		now, err := f.standing()
		switch {
		case err != nil:
			return err
		case now == changedSince:
			return change.ErrLeftAlone
		case now == asBefore && !f.Mode.IsDir(): // A folder may just have been made for one below it, without its mode.
			return nil
		}
		return do()
	}}
	if f.Mode.IsRegular() {
		action.Saves = []string{f.Path}
	}
	return action
}

func (f *savedFile) install(arguments string) string {
	return fmt.Sprintf("install -m %o -o %d -g %d %s %s", f.Mode.Perm(), f.Owner, f.Group, arguments, content.Quote(f.Path))
}

// diff is empty unless both sides are text. A file that is gone may be a key, and is not shown.
func (f *savedFile) diff() string {
	now, err := machine.Local().ReadText(f.Path)
	if err != nil {
		return ""
	}
	before, err := machine.Local().ReadText(f.Copy)
	if err != nil {
		return ""
	}
	return change.Diff(now, before)
}

func (f *savedFile) makeFolder() error {
	if err := os.MkdirAll(f.Path, 0o755); err != nil {
		return err
	}
	return f.own(f.Path)
}

func (f *savedFile) makeLink() error {
	return errors.Join(os.MkdirAll(filepath.Dir(f.Path), 0o755), os.Symlink(f.Link, f.Path))
}

func (f *savedFile) copyBack() error {
	if digest, err := change.Digest(f.Copy); err != nil || digest != f.Digest {
		return errors.Join(fmt.Errorf("%s is missing or damaged", f.Copy), err)
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(f.Path, func(file *os.File) error {
		saved, err := os.Open(f.Copy)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, saved)
		return errors.Join(err, saved.Close(), f.own(file.Name()))
	})
}

func (f *savedFile) own(path string) error {
	// Only root may give a file away; for others it becomes their own.
	_ = os.Chown(path, f.Owner, f.Group)
	return os.Chmod(path, f.Mode)
}
