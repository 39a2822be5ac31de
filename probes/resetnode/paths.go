package resetnode

import (
	"path/filepath"
	"slices"
	"strings"

	"heeler/probes/machine"
)

// within reports whether path is the folder or lies in it.
func within(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}

func withinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return within(path, folder) })
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, name) // The table's patterns are well formed.
		return matched
	})
}

// isVolatile is true of what a reboot clears, where no administrator keeps a disk.
func isVolatile(path string) bool { return within(path, "/run") }

// located resolves the links above a path, but not the path itself.
func located(m machine.Machine, path string) string {
	if path == "/" {
		return path
	}
	return filepath.Join(resolved(m, filepath.Dir(path)), filepath.Base(path))
}

// resolved follows every link, as far as the path exists.
func resolved(m machine.Machine, path string) string {
	if target, err := m.EvalSymlinks(path); err == nil {
		return target
	}
	return located(m, path)
}

// exists does not touch a mount point, which may be dead.
func (n *Node) exists(path string) bool {
	if len(n.allMounts.at(located(n.machine, path))) > 0 {
		return true
	}
	_, err := n.machine.Lstat(path)
	return err == nil
}

func (n *Node) isLink(path string) bool {
	if len(n.allMounts.at(located(n.machine, path))) > 0 {
		return false
	}
	_, err := n.machine.ReadLink(path)
	return err == nil
}

// spellings are the path and, if it is a link, where that leads.
func (n *Node) spellings(path string) []string {
	if n.isLink(path) {
		return []string{located(n.machine, path), resolved(n.machine, path)}
	}
	return []string{located(n.machine, path)}
}

// glob takes the table's absolute patterns.
func (n *Node) glob(patterns ...string) []string { return n.globIn("/", patterns...) }

// globIn takes the folder's own name literally, whatever it holds.
func (n *Node) globIn(folder string, patterns ...string) []string {
	var paths []string
	for _, pattern := range patterns {
		if !strings.Contains(pattern, "*") {
			if path := filepath.Join(folder, pattern); n.exists(path) {
				paths = append(paths, path)
			}
			continue
		}
		matches, _ := n.machine.GlobIn(folder, pattern) // What cannot be listed stays.
		paths = append(paths, matches...)
	}
	return paths
}

// entries leaves out what belongs to the file system itself.
func entries(m machine.Machine, folder string) []string {
	found, _ := m.ReadDir(folder) // What cannot be listed stays.
	var paths []string
	for _, entry := range found {
		if entry.Name() != "lost+found" {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}
