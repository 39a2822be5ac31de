package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"heeler/probes"
)

// Paths are a folder's config.yaml, which need not be there, and then its drop-ins.
func Paths(folder string) ([]string, error) {
	paths, dropIns := []string{filepath.Join(folder, "config.yaml")}, filepath.Join(folder, "config.yaml.d")
	entries, err := os.ReadDir(dropIns)
	for _, entry := range entries {
		if ending := strings.ToLower(filepath.Ext(entry.Name())); !entry.IsDir() && (ending == ".yaml" || ending == ".yml") {
			paths = append(paths, filepath.Join(dropIns, entry.Name()))
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return paths, err
}

// Fault is a file whose settings are not known.
type Fault struct {
	Path string
	Err  error
	// Syntax: the file was read, and the engine would refuse it too.
	Syntax bool
}

// Read takes the files that are there, as RKE2 and K3s would.
func Read(folder string) (config Config, faults []Fault) {
	paths, err := Paths(folder)
	if err != nil {
		faults = append(faults, Fault{Path: paths[0] + ".d", Err: err})
	}
	for _, path := range paths {
		text, err := probes.ReadText(path)
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				faults = append(faults, Fault{Path: path, Err: err})
			}
		} else if file, err := Parse(path, text); file != nil {
			config = append(config, file)
		} else {
			faults = append(faults, Fault{path, err, true})
		}
	}
	return config, faults
}
