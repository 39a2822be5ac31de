package settings

import (
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Paths are the engine's config.yaml, which need not be there, and then its drop-ins.
func (e Engine) Paths() ([]string, error) {
	paths, dropIns := []string{e.ConfigPath()}, e.ConfigPath()+".d"
	entries, err := e.machine.ReadDir(dropIns)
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
	text   string
}

var topLevelKey = regexp.MustCompile(`(?m)^[^\s#-]`)

// Salvage gives the keys of a file with a syntax fault that parse by themselves, and the text of those that do not.
func (f Fault) Salvage() (sound Config, lost string) {
	start := 0
	for _, key := range append(topLevelKey.FindAllStringIndex(f.text, -1), []int{len(f.text)}) {
		if file, err := Parse(f.Path, f.text[start:key[0]]); err == nil {
			sound = append(sound, file)
		} else {
			lost += f.text[start:key[0]]
		}
		start = key[0]
	}
	return sound, lost
}

// Read gives the settings in force.
func (e Engine) Read() (Config, []Fault) {
	var config Config
	faults := slices.Clone(e.Faults)
	paths, err := e.Paths()
	if err != nil {
		faults = append(faults, Fault{Path: paths[0] + ".d", Err: err})
	}
	for _, path := range paths {
		text, err := e.machine.ReadText(path)
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				faults = append(faults, Fault{Path: path, Err: err})
			}
		} else if file, err := Parse(path, text); file != nil {
			config = append(config, file)
		} else {
			faults = append(faults, Fault{path, err, true, text})
		}
	}
	return e.With(config), faults
}
