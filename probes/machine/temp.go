package machine

import (
	"io/fs"
	"os"
	"path/filepath"
)

// TempFile writes a file for a program to read or run, in a private folder that remove takes away with all that is in it by then.
// That folder is made in the one given, or else in the system's temporary folder. The path is a local one.
func (m Machine) TempFile(folder, name string, data []byte, mode fs.FileMode) (path string, remove func(), err error) {
	if folder, err = m.LocalPath(folder); err != nil {
		return "", nil, err
	}
	private, err := os.MkdirTemp(folder, "heeler-")
	if err != nil {
		if private, err = os.MkdirTemp("", "heeler-"); err != nil {
			return "", nil, err
		}
	}
	path, remove = filepath.Join(private, filepath.Base(name)), func() { _ = os.RemoveAll(private) }
	if err := os.WriteFile(path, data, mode); err != nil {
		remove()
		return "", nil, err
	}
	return path, remove, nil
}
