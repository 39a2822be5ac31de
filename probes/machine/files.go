package machine

import (
	"bytes"
	"io"
	"io/fs"
	"strings"
)

// files has the methods of an fs.FS, but takes ordinary paths.
type files interface {
	fs.StatFS
	fs.ReadDirFS
	fs.ReadLinkFS
	EvalSymlinks(path string) (string, error)
}

func (m Machine) files() files {
	if m.host == nil {
		return recordedFiles{m.recording}
	}
	return m.host
}

// File can be streamed or read at any offset.
type File interface {
	fs.File
	io.ReaderAt
	io.Seeker
}

// Open waits for ever on a pipe that has no writer, as os.Open does. Stat a path that a user gave first.
func (m Machine) Open(path string) (File, error) {
	file, err := m.files().Open(path)
	if err != nil {
		return nil, pathError("open", path, err)
	}
	if seekable, is := file.(File); is {
		return seekable, nil
	}
	// The member of a compressed archive can only be read from its start.
	data, err := io.ReadAll(file)
	if err != nil {
		_ = file.Close()
		return nil, pathError("read", path, err)
	}
	return buffered{file, bytes.NewReader(data)}, nil
}

type buffered struct {
	fs.File
	*bytes.Reader
}

func (b buffered) Read(into []byte) (int, error) { return b.Reader.Read(into) }

// ReadFile is like os.ReadFile. ReadText is for a file that a person wrote or named.
func (m Machine) ReadFile(path string) ([]byte, error) {
	file, err := m.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(file)
	return data, pathError("read", path, err)
}

// Stat is like os.Stat.
func (m Machine) Stat(path string) (fs.FileInfo, error) {
	info, err := m.files().Stat(path)
	return info, pathError("stat", path, err)
}

// Lstat is like os.Lstat.
func (m Machine) Lstat(path string) (fs.FileInfo, error) {
	info, err := m.files().Lstat(path)
	return info, pathError("lstat", path, err)
}

// Exists follows links. It gives an error when it cannot tell.
func (m Machine) Exists(path string) (bool, error) {
	_, err := m.Stat(path)
	if IsAbsent(err) {
		return false, nil
	}
	return err == nil, err
}

// ReadDir is like os.ReadDir.
func (m Machine) ReadDir(path string) ([]fs.DirEntry, error) {
	entries, err := m.files().ReadDir(path)
	return entries, pathError("open", path, err)
}

// ReadLink is like os.Readlink.
func (m Machine) ReadLink(path string) (string, error) {
	target, err := m.files().ReadLink(path)
	return target, pathError("readlink", path, err)
}

// EvalSymlinks is like filepath.EvalSymlinks.
func (m Machine) EvalSymlinks(path string) (string, error) {
	target, err := m.files().EvalSymlinks(path)
	return target, pathError("lstat", path, err)
}

// WalkDir is like filepath.WalkDir: it follows no link, unless root is one and ends in a slash.
func (m Machine) WalkDir(root string, visit fs.WalkDirFunc) error {
	return fs.WalkDir(walked{m}, root, visit)
}

// walked gives fs.WalkDir ordinary paths, which it passes on unchecked.
type walked struct{ m Machine }

func (w walked) Open(path string) (fs.File, error)          { return w.m.Open(path) }
func (w walked) Stat(path string) (fs.FileInfo, error)      { return w.m.Lstat(path) }
func (w walked) ReadDir(path string) ([]fs.DirEntry, error) { return w.m.ReadDir(path) }

// FS is a folder for a library to read. Do not use fs.Glob on it, which hides errors.
func (m Machine) FS(folder string) fs.FS { return subtree{m, strings.TrimSuffix(folder, "/") + "/"} }

type subtree struct {
	m      Machine
	prefix string
}

func (s subtree) Open(name string) (fs.File, error) {
	return inSubtree(s, "open", name, files.Open)
}

func (s subtree) Stat(name string) (fs.FileInfo, error) {
	return inSubtree(s, "stat", name, files.Stat)
}

func (s subtree) Lstat(name string) (fs.FileInfo, error) {
	return inSubtree(s, "lstat", name, files.Lstat)
}

func (s subtree) ReadLink(name string) (string, error) {
	return inSubtree(s, "readlink", name, files.ReadLink)
}

func inSubtree[T any](s subtree, op, name string, do func(files, string) (T, error)) (result T, err error) {
	if !fs.ValidPath(name) {
		return result, pathError(op, name, fs.ErrInvalid)
	}
	result, err = do(s.m.files(), s.prefix+name)
	return result, pathError(op, s.prefix+name, err)
}
