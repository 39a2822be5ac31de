package machine

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Local is the host that heeler runs on.
func Local() Machine { return Machine{host: &host{getenv: os.Getenv}} }

// Rooted is this host with its system's files in another folder, for tests in which programs run and fixes write.
// Relative paths keep their meaning, as do those in root, the temporary folder and the shared folders.
// getenv answers Getenv alone: programs still get the process's environment.
func Rooted(root string, getenv func(string) string, shared ...string) Machine {
	root = filepath.Clean(root)
	return Machine{host: &host{root: root, getenv: getenv, shared: append([]string{root, os.TempDir()}, shared...)}}
}

// LocalPath is the path to give to what cannot read through a Machine: a fix, a socket's dialer, a library that opens files itself.
func (m Machine) LocalPath(path string) (string, error) {
	if m.host == nil {
		return "", pathError("open", path, ErrNotCollected)
	}
	return m.host.locate(path), nil
}

// host does without os.DirFS, which refuses names that are not UTF-8.
type host struct {
	root   string
	shared []string
	getenv func(string) string
}

func (h *host) locate(path string) string {
	if h.root == "" || !filepath.IsAbs(path) || withinAny(filepath.Clean(path), h.shared) {
		return path
	}
	return h.root + path
}

func (h *host) Open(path string) (fs.File, error) {
	file, err := os.Open(h.locate(path))
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (h *host) Stat(path string) (fs.FileInfo, error)      { return os.Stat(h.locate(path)) }
func (h *host) Lstat(path string) (fs.FileInfo, error)     { return os.Lstat(h.locate(path)) }
func (h *host) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(h.locate(path)) }
func (h *host) ReadLink(path string) (string, error)       { return os.Readlink(h.locate(path)) }

func (h *host) EvalSymlinks(path string) (string, error) {
	target, err := filepath.EvalSymlinks(h.locate(path))
	if err != nil || h.locate(path) == path {
		return target, err
	}
	root, err := filepath.EvalSymlinks(h.root)
	if err != nil || !within(target, root) {
		return target, err
	}
	return filepath.Join("/", strings.TrimPrefix(target, root)), nil
}
