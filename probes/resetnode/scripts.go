package resetnode

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"mvdan.cc/sh/v3/syntax"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/installed"
	"heeler/probes/machine"
)

// Script is a part's own uninstaller. These delete with rm -rf, through mounts and with no deadline, so one
// runs only after heeler has removed all that it would sweep. What is left to it are packages, policies and programs.
type Script struct {
	Path   string
	Env    []string
	sweeps []string
	// It takes every rule that matches drops out of the firewalls.
	drops     *regexp.Regexp
	firewalls []Firewall
	machine   machine.Machine
}

func (n *Node) findScripts(ctx context.Context) {
	for _, p := range n.parts {
		scripted := false
		for _, path := range n.glob(p.Uninstaller.Paths...) {
			script, doubt := n.judgeScript(ctx, p, path)
			if doubt.ID != "" {
				n.Skipped = append(n.Skipped, probes.Evidence{Subject: path, Note: doubt})
			} else if !scripted {
				n.Scripts, scripted = append(n.Scripts, script), true
			}
		}
		for _, path := range n.glob(p.Packaged...) {
			if !slices.ContainsFunc(n.Scripts, func(script Script) bool { return filepath.Dir(script.Path) == filepath.Dir(path) }) {
				n.keep(path, msg.ResetnodeKeptPackage)
			}
		}
	}
}

func (n *Node) judgeScript(ctx context.Context, p part, path string) (Script, content.Message) {
	folder, known := filepath.Dir(path), p.Uninstaller
	script := Script{machine: n.machine, Path: path, Env: slices.Clone(known.Env), sweeps: slices.Clone(known.Sweeps)}
	if known.Drops != nil {
		script.drops, script.firewalls = known.Drops, n.firewalls()
	}
	if known.PrefixVariable != "" {
		script.Env = append(script.Env, known.PrefixVariable+"="+filepath.Dir(folder))
	}
	if slices.ContainsFunc(n.refusals, func(refusal string) bool { return strings.HasPrefix(refusal, path+":") }) {
		return script, msg.ResetnodeScriptFailed
	}
	files := []string{path}
	if known.Helper != "" {
		files = append(files, filepath.Join(folder, known.Helper))
	}
	for _, file := range files {
		text, errRead := n.machine.ReadText(file)
		sweeps, err := sweepsIn(text)
		if errRead != nil || err != nil || !isRootsProgram(n.machine, file) {
			return script, msg.ResetnodeScriptUntrusted(file)
		}
		script.sweeps = append(script.sweeps, sweeps...)
		for _, program := range known.Disturbs {
			if _, absent := n.machine.LookPath(program); absent == nil && strings.Contains(text, program) {
				return script, msg.ResetnodeScriptWouldTake(program)
			}
		}
	}
	goes := n.Paths()
	for _, unit := range n.glob(known.Units...) {
		if !withinAny(located(n.machine, unit), goes) {
			return script, msg.ResetnodeScriptWouldTake(unit)
		}
	}
	for _, link := range p.Links {
		if n.isLink(link) && filepath.Dir(link) == folder && !withinAny(located(n.machine, link), goes) {
			return script, msg.ResetnodeScriptWouldTake(link)
		}
	}
	// Its helper kills by command line, and would find the processes inside that container.
	if i := slices.IndexFunc(n.records, installed.Record.IsRancher); i >= 0 && known.Helper != "" {
		return script, msg.ResetnodeScriptWouldTake(n.records[i].Name)
	}
	if stays := script.reaches(ctx, n.allMounts, n.pathsOf(Data, Config)); stays != "" {
		return script, msg.ResetnodeScriptWouldTake(stays)
	}
	return script, content.Message{}
}

// reaches names something that the script would delete, unmount or drop, other than what is gone by then.
func (s Script) reaches(ctx context.Context, mounts Mounts, gone []string) string {
	for _, sweep := range s.sweeps {
		for _, mount := range mounts {
			// The scripts pick mounts by the start of their path.
			if point := mount.Mountpoint; (strings.HasPrefix(point, sweep) || strings.HasPrefix(point, located(s.machine, sweep))) && !withinAny(point, gone) {
				return point
			}
		}
		matches, _ := s.machine.Glob(sweep) // A malformed pattern matches nothing in a shell either.
		for _, path := range matches {
			if !withinAny(located(s.machine, path), gone) {
				return path
			}
		}
	}
	return othersMatching(ctx, s.firewalls, s.drops)
}

// Swept are the folders that the script would delete or unmount, as they are now and with the links above them resolved.
func (s Script) Swept() []string {
	var folders []string
	for _, sweep := range s.sweeps {
		matches, _ := s.machine.Glob(sweep) // A malformed pattern matches nothing in a shell either.
		for _, path := range matches {
			folders = append(folders, located(s.machine, path))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(folders)))
}

// CheckSafe is for the moment before the script runs.
func (s Script) CheckSafe(ctx context.Context) error {
	mounts, err := ReadMounts()
	if err != nil {
		return err
	}
	if stays := s.reaches(ctx, mounts, nil); stays != "" {
		return fmt.Errorf("not run, because it would reach %s", stays)
	}
	return nil
}

func isRootsProgram(m machine.Machine, path string) bool {
	info, err := m.Stat(path)
	return err == nil && info.Sys().(*syscall.Stat_t).Uid == 0 && info.Mode()&0o022 == 0 && info.Mode()&0o100 != 0
}

var recursive = regexp.MustCompile(`^(-[a-zA-Z]*[rR][a-zA-Z]*|--recursive)$`)

// sweepsIn reads the paths that a script names for rm -r, since they differ between releases and sites.
func sweepsIn(text string) ([]string, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, err
	}
	var sweeps []string
	for node := range syntax.Preorder(file) {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall {
			continue
		}
		var words []string
		for _, word := range call.Args {
			words = append(words, strings.Trim(text[word.Pos().Offset():word.End().Offset()], `'"`))
		}
		rm := slices.IndexFunc(words, func(word string) bool { return filepath.Base(word) == "rm" })
		if rm < 0 || !slices.ContainsFunc(words, recursive.MatchString) {
			continue
		}
		for _, word := range words[rm+1:] {
			if fixed, _, variable := strings.Cut(word, "$"); variable && filepath.IsAbs(word) {
				sweeps = append(sweeps, fixed+"*")
			} else if filepath.IsAbs(word) {
				sweeps = append(sweeps, filepath.Clean(word))
			}
		}
	}
	return sweeps, nil
}
