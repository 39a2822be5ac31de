package change

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"github.com/moby/sys/mountinfo"

	"heeler/wizard/internal/atomicfile"
)

// The files of a backup, in an attempt's folder.
const (
	ObjectsName = "backup.json"
	// ChangedName has later copies of the objects that changed while the plan ran.
	ChangedName = "changed.jsonl"
	FilesName   = "files.json"
	JournalName = "journal.jsonl"
)

// FilesFormat is the version of SavedFiles. Raise it only together with a migration.
const FilesFormat = 1

// SavedFiles lists what a backup holds of this machine's files, each folder before its content.
type SavedFiles struct {
	Format int         `json:"format"`
	Files  []SavedFile `json:"files"`
}

// SavedFile is a file, folder or link as it was before a change.
type SavedFile struct {
	Path string `json:"path"`
	// Absent: the change made it.
	Absent bool        `json:"absent,omitempty"`
	Mode   fs.FileMode `json:"mode,omitempty"`
	Owner  int         `json:"owner,omitempty"`
	Group  int         `json:"group,omitempty"`
	Link   string      `json:"link,omitempty"`
	// Copy is relative to the attempt's folder.
	Copy   string `json:"copy,omitempty"`
	Digest string `json:"digest,omitempty"`
	// Left is the digest of what the change wrote there. Anything else is newer.
	Left string `json:"left,omitempty"`
}

// Digest is the SHA-256 of a file, or "" if there is none.
func Digest(path string) (string, error) {
	digest, err := copyFile(context.Background(), io.Discard, path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return digest, err
}

func digestOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// copyFile returns the digest of what it copied.
func copyFile(ctx context.Context, to io.Writer, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(to, hash), file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// saveFiles writes the list last, so that a list on disk means whole copies.
func saveFiles(ctx context.Context, plan *Plan, folder string) error {
	saved := SavedFiles{Format: FilesFormat, Files: []SavedFile{}}
	for _, stage := range plan.Stages {
		for _, action := range stage.Actions {
			for _, path := range action.Saves {
				if err := saved.addTree(ctx, path, action.Leaves, folder); err != nil {
					return err
				}
			}
		}
	}
	if len(saved.Files) == 0 && plan.Backup != nil {
		return nil
	}
	return atomicfile.Write(filepath.Join(folder, FilesName), func(file *os.File) error { return json.NewEncoder(file).Encode(saved) })
}

// addTree neither follows a link nor enters a mount below root.
func (s *SavedFiles) addTree(ctx context.Context, root, left, folder string) error {
	if parent, err := filepath.EvalSymlinks(filepath.Dir(root)); err == nil {
		root = filepath.Join(parent, filepath.Base(root))
	}
	mounts, err := mountinfo.GetMounts(mountinfo.PrefixFilter(root))
	if err != nil {
		return err
	}
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case path == root && errors.Is(err, fs.ErrNotExist):
			s.Files = append(s.Files, SavedFile{Path: path, Absent: true, Left: left})
			return nil
		case err != nil:
			return err
		case path == root || !slices.ContainsFunc(mounts, func(mount *mountinfo.Info) bool { return mount.Mountpoint == path }):
			return s.add(ctx, path, entry, left, folder)
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

func (s *SavedFiles) add(ctx context.Context, path string, entry fs.DirEntry, left, folder string) error {
	info, err := entry.Info()
	if err != nil {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	saved := SavedFile{Path: path, Mode: info.Mode(), Owner: int(owner.Uid), Group: int(owner.Gid), Left: left}
	switch info.Mode().Type() {
	case fs.ModeDir:
	case fs.ModeSymlink:
		saved.Link, err = os.Readlink(path)
	case 0:
		saved.Copy = filepath.Join("files", strconv.Itoa(len(s.Files)), entry.Name())
		err = atomicfile.Write(filepath.Join(folder, saved.Copy), func(file *os.File) (err error) {
			saved.Digest, err = copyFile(ctx, file, path)
			return err
		})
	default:
		return nil // A socket or a device holds nothing.
	}
	s.Files = append(s.Files, saved)
	return err
}
