package host

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"heeler/probes"
	"heeler/probes/machine"
)

// coverage is the node with what could not be seen of it, which keeps a topic from passing.
type coverage struct {
	*node
	unread []string
	// denied: root would have seen more.
	denied bool
}

// inspector reads the machine and judges nothing.
type inspector struct {
	*coverage
	ctx context.Context
	env probes.Env
}

func newInspector(ctx context.Context, env probes.Env, n *node) *inspector {
	return &inspector{&coverage{node: n}, ctx, env}
}

func (c *coverage) couldNotRead(name string, err error) {
	c.denied = c.denied || errors.Is(err, fs.ErrPermission)
	if !slices.Contains(c.unread, name) {
		c.unread = append(c.unread, name)
	}
}

// misses reports whether look met something that it could not read.
func (in *inspector) misses(look func()) bool {
	before := len(in.unread)
	look()
	return len(in.unread) > before
}

// present reports success, and notes any failure other than absence.
func (in *inspector) present(name string, err error) bool {
	if err != nil && !machine.IsAbsent(err) {
		in.couldNotRead(name, err)
	}
	return err == nil
}

// require reads a file that every Linux has.
func (in *inspector) require(name string) (string, bool) {
	data, err := in.env.Machine.ReadFile(name)
	if err != nil {
		in.couldNotRead(name, err)
	}
	return strings.TrimSpace(string(data)), err == nil
}

// read returns nothing for a file that is not there.
func (in *inspector) read(name string) string {
	data, err := in.env.Machine.ReadFile(name)
	in.present(name, err)
	return strings.TrimRight(strings.TrimPrefix(string(data), "\uFEFF"), " \t\r\n")
}

func (in *inspector) exists(name string) bool {
	_, err := in.env.Machine.Lstat(name)
	return in.present(name, err)
}

func (in *inspector) glob(pattern string) []string {
	names, err := in.env.Machine.Glob(pattern)
	in.present(path.Dir(pattern), err)
	return names
}

// dropIns lists files as systemd applies them: by name, an earlier folder hiding a later one's namesake.
func (in *inspector) dropIns(folders ...string) []string {
	var names []string
	for _, folder := range folders {
		names = append(names, in.glob(folder+"/*.conf")...)
	}
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(path.Base(a), path.Base(b)) })
	return slices.CompactFunc(names, func(a, b string) bool { return path.Base(a) == path.Base(b) })
}

// hasProgram is also true of one that may be in a folder that could not be read.
func (in *inspector) hasProgram(name string) (found bool) {
	folders := []string{"/usr/sbin", "/usr/bin", "/sbin", "/bin", "/usr/local/sbin", "/usr/local/bin"}
	return in.misses(func() {
		found = slices.ContainsFunc(folders, func(folder string) bool { return in.exists(folder + "/" + name) })
	}) || found
}
