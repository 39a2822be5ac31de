package gather

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes/internal/settings"
)

// judgedKeys have values that can be wrong by themselves.
var judgedKeys = []string{"node-name", "server", "system-default-registry"}

// engineOf is the service whose settings say where the log lies, if it is RKE2's or K3s's.
func (g *Gathering) engineOf(log content.Log) (engine settings.Engine, id string, found bool) {
	id, _, _ = strings.Cut(log.Roles[0], "-")
	if log.Unit != "" || id != key.DistributionIsRKE2 && id != key.DistributionIsK3s {
		return engine, id, false
	}
	return settings.EngineFor(g.env.Machine, id, ""), id, true
}

// located follows data-dir.
func (g *Gathering) located(log content.Log) content.Log {
	engine, id, found := g.engineOf(log)
	if !found {
		return log
	}
	config, _ := engine.Read() // Reading the configuration says what is wrong with it.
	usual, moved := "/var/lib/rancher/"+id, config.Value("data-dir")
	if rest, inside := strings.CutPrefix(log.Files[0], usual); inside && moved != "" {
		path := filepath.Join("/", moved, rest)
		log.Run = content.Command(strings.Replace(string(log.Run), log.Files[0], content.Quote(path), 1))
		log.Files = []string{path}
	}
	return log
}

// configuration reads the engine's files without the values that are overruled, and then the service's flags and variables.
func (g *Gathering) configuration(ctx context.Context, log content.Log) error {
	engine, id, _ := g.engineOf(log)
	config, faults := engine.Read()
	paths, err := engine.Paths()
	usual := "/etc/rancher/" + id + "/config.yaml"
	for _, pattern := range log.Files {
		others, errGlob := g.env.Machine.Glob(pattern)
		err = errors.Join(err, errGlob)
		paths = append(paths, slices.DeleteFunc(others, func(path string) bool {
			return slices.Contains(paths, path) || paths[0] != usual && (path == usual || filepath.Dir(path) == usual+".d")
		})...)
	}
	texts := map[string][]string{}
	for _, path := range paths {
		if info, errStat := g.env.Machine.Stat(path); errStat == nil && info.Mode().IsRegular() {
			data, errRead := g.env.Machine.ReadFile(path)
			texts[path], err = strings.Split(string(data), "\n"), errors.Join(err, errRead)
		}
	}
	for _, entry := range config.Entries() {
		path := entry.File.Path
		switch inForce := slices.Contains(config.InForce(entry.Key), entry); {
		case !slices.Contains(judgedKeys, entry.Key):
		case entry.File.IsYAML() && !inForce && entry.Line <= len(texts[path]) && strings.HasPrefix(texts[path][entry.Line-1], entry.Key+": "):
			texts[path][entry.Line-1] = ""
		case !entry.File.IsYAML() && inForce:
			if texts[path] == nil {
				paths = append(paths, path)
			}
			texts[path] = append(texts[path], entry.Key+": "+strconv.Quote(config.Value(entry.Key)))
		}
	}
	for _, fault := range faults {
		if !fault.Syntax {
			err = errors.Join(err, fault.Err)
		}
	}
	if len(texts) == 0 && err == nil {
		return fs.ErrNotExist
	}
	for _, path := range paths {
		if texts[path] != nil {
			err = errors.Join(err, g.Read(ctx, path, strings.NewReader(strings.Join(texts[path], "\n"))))
		}
	}
	return err
}
