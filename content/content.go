// Package content holds heeler's embedded data: flows, causes, ownership tables and
// every sentence in English and Chinese. Load refuses data that does not hold together.
package content

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/sync/errgroup"

	"heeler/content/cause"
	"heeler/content/key"
)

//go:generate go run ./internal/generate

//go:embed features
var embedded embed.FS

// Catalogue is validated content. Treat it as read-only.
type Catalogue struct {
	Flows  []*Flow
	Causes []*Cause
	Probes map[string]Task
	Fixes  map[string]Task
	Keys   map[key.ID]Declaration
	Owners Owners
	// Layouts of the summary; the first is the default.
	Layouts []*Layout

	messages map[string]Text
	formats  map[string]*Format
	files    fs.FS
}

// Task declares a probe or a fix that the program implements.
type Task struct {
	// Doing is shown beside the spinner.
	Doing Text `yaml:"doing"`
	// Facts are the names that flows may read after it ran.
	Facts []key.ID `yaml:"facts"`
	// Confirms is an earlier probe whose faults this one would see again, on the same subject.
	Confirms string `yaml:"confirms"`
}

// Load reads the content built into the program.
func Load() (*Catalogue, error) {
	files, err := fs.Sub(embedded, "features")
	if err != nil {
		return nil, err
	}
	return LoadFS(files)
}

// LoadFS reads a folder for each feature. The end of a file's name says what it holds.
func LoadFS(files fs.FS) (*Catalogue, error) {
	c := &Catalogue{files: files}
	var flows []*writtenFlow
	var sshAnswers []*Answer
	var choices map[string]standardChoice
	addProbes, addFixes := mergeInto(&c.Probes), mergeInto(&c.Fixes)
	err := errors.Join(
		decodeEach(files, "*/*.flow.yaml", func(flow *writtenFlow) error { flows = append(flows, flow); return nil }),
		decodeEach(files, "common/choices.yaml", mergeInto(&choices)),
		decodeEach(files, "*/*causes.yaml", func(causes []*Cause) error { c.Causes = append(c.Causes, causes...); return nil }),
		decodeEach(files, "namespace/tables/owners.yaml", func(owners Owners) error { c.Owners = owners; return nil }),
		decodeEach(files, "common/layouts.yaml", func(layouts []*Layout) error { c.Layouts = layouts; return nil }),
		decodeEach(files, "fleet/answers.yaml", func(answers []*Answer) error { sshAnswers = answers; return nil }),
		decodeEach(files, "*/*messages.yaml", mergeInto(&c.messages)),
		decodeEach(files, "*/keys.yaml", mergeInto(&c.Keys)),
		decodeEach(files, "*/*formats.yaml", mergeInto(&c.formats)),
		decodeEach(files, "*/tasks.yaml", func(tasks struct{ Probes, Fixes map[string]Task }) error {
			return errors.Join(addProbes(tasks.Probes), addFixes(tasks.Fixes))
		}),
	)
	if err != nil {
		return nil, err
	}
	if err := c.expandFlows(flows, choices); err != nil {
		return nil, err
	}
	c.spreadHosts(sshAnswers)
	if err := c.validate(); err != nil {
		return nil, err
	}
	return c, nil
}

// Flow returns nil for an unknown id.
func (c *Catalogue) Flow(id string) *Flow {
	return find(c.Flows, func(flow *Flow) bool { return flow.ID == id })
}

// Cause returns nil for an unknown id.
func (c *Catalogue) Cause(id cause.ID) *Cause {
	return find(c.Causes, func(known *Cause) bool { return known.ID == id })
}

func find[T any](items []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return nil
}

func decodeEach[T any](files fs.FS, pattern string, keep func(T) error) error {
	names, err := fs.Glob(files, pattern)
	if err != nil {
		return err
	}
	// Signatures are tried in the order of their files' names, whichever feature has them.
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(path.Base(a), path.Base(b)) })
	// Parsing YAML is most of the time before the first screen.
	values := make([]T, len(names))
	var group errgroup.Group
	for i, name := range names {
		group.Go(func() (err error) {
			values[i], err = decodeFile[T](files, name)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, name := range names {
		if err := keep(values[i]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func decodeFile[T any](files fs.FS, name string) (value T, err error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return value, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&value); err != nil {
		return value, fmt.Errorf("%s: %w", name, err)
	}
	return value, nil
}

func mergeInto[K comparable, T any](all *map[K]T) func(map[K]T) error {
	*all = map[K]T{}
	return func(more map[K]T) error {
		for id := range more {
			if _, taken := (*all)[id]; taken {
				return fmt.Errorf("%v is defined twice", id)
			}
		}
		maps.Copy(*all, more)
		return nil
	}
}
