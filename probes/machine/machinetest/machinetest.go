// Package machinetest makes recorded machines for tests.
package machinetest

import (
	"io/fs"
	"strings"
	"testing/fstest"
	"time"

	"heeler/probes/machine"
)

// New is the machine of Recording, as it is.
func New(files map[string]string) machine.Machine { return machine.Recorded(Recording(files)) }

// Recording is a Linux host, read as root just now, that has these files and no others.
// A text "-> target" makes a link, and a path that ends in a slash a folder.
func Recording(files map[string]string) machine.Recording {
	now, tree := time.Now(), fstest.MapFS{}
	for path, text := range files {
		file := &fstest.MapFile{Data: []byte(text), Mode: 0o644, ModTime: now}
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			file.Data, file.Mode = []byte(target), fs.ModeSymlink|0o777
		} else if strings.HasSuffix(path, "/") {
			file.Mode = fs.ModeDir | 0o755
		}
		tree[strings.Trim(path, "/")] = file
	}
	return machine.Recording{
		Files: tree, Collected: []string{"/"}, Time: now, Env: map[string]string{"HOME": "/root"},
		Hostname: "node1", OS: "linux", Architecture: "amd64", IsRoot: true,
	}
}
