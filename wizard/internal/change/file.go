package change

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/aymanbagabas/go-udiff"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/wizard/internal/atomicfile"
)

// File is a text file that a fix writes.
type File struct {
	Path, Text string
	// Private files hold a secret, and get mode 0600. Others keep their mode, or get 0644.
	Private bool
}

// AddFiles appends a stage that writes the files that are not already so.
// One that exists and cannot be read is an obstacle.
func (p *Plan) AddFiles(m machine.Machine, title content.Message, files ...File) {
	var actions []Action
	for _, file := range files {
		action, err := file.action(m)
		if err != nil {
			p.Obstacles = append(p.Obstacles, probes.Unreadable(file.Path, err))
		} else if action != nil {
			actions = append(actions, *action)
		}
	}
	p.Add(title, actions...)
}

// AddDrafts is AddFiles without the diffs, for working copies whose change the plan shows elsewhere.
func (p *Plan) AddDrafts(m machine.Machine, title content.Message, files ...File) {
	before := len(p.Stages)
	p.AddFiles(m, title, files...)
	for _, stage := range p.Stages[before:] {
		for i := range stage.Actions {
			stage.Actions[i].Diff = ""
		}
	}
}

func (f File) action(m machine.Machine) (*Action, error) {
	var err error
	if f.Path, err = m.LocalPath(f.Path); err != nil {
		return nil, err
	}
	// A linked file stays a link.
	if target, err := filepath.EvalSymlinks(f.Path); err == nil {
		f.Path = target
	}
	old, err := m.ReadText(f.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	before, err := Digest(f.Path)
	after := digestOf(f.Text)
	if err != nil || before == after {
		return nil, err
	}
	return &Action{
		Subject: f.Path, UID: before + ">" + after, Command: f.command(),
		Diff:  Diff(old, f.Text),
		Saves: []string{f.Path}, Leaves: after,
		Do: func(context.Context) error {
			now, err := Digest(f.Path)
			switch {
			case err != nil || now == after:
				return err
			case now != before:
				return ErrLeftAlone
			}
			return f.write()
		},
	}, nil
}

// Diff is a unified one without its heading.
func Diff(before, after string) string {
	_, hunks, _ := strings.Cut(udiff.Unified("before", "after", before, after), "+++ after\n")
	return hunks
}

func (f File) write() error {
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(f.Path, func(file *os.File) error {
		mode := fs.FileMode(0o644)
		if info, err := os.Stat(f.Path); err == nil {
			mode = info.Mode().Perm()
			owner := info.Sys().(*syscall.Stat_t)
			// Only root may give a file away; for others it becomes their own, as in an editor.
			_ = file.Chown(int(owner.Uid), int(owner.Gid))
		}
		if f.Private {
			mode = 0o600
		}
		_, err := file.WriteString(f.Text)
		return errors.Join(err, file.Chmod(mode))
	})
}

func (f File) command() string {
	path := content.Quote(f.Path)
	prepare := "mkdir -p " + content.Quote(filepath.Dir(f.Path))
	if f.Private {
		prepare += " && touch " + path + " && chmod 600 " + path
	}
	return prepare + "\n" + WithInput("cat > "+path, f.Text)
}

// WithInput gives a command a here-document that no line of the text can end.
func WithInput(command, text string) string {
	end := "EOF"
	for n := 1; strings.Contains(text, end); n++ {
		end = "EOF" + strconv.Itoa(n)
	}
	return command + " <<'" + end + "'\n" + strings.TrimSuffix(text, "\n") + "\n" + end
}

// SystemPath is a path of the machine as a program must be given it. It is empty for a recording, on which AddFiles refuses to plan.
func SystemPath(m machine.Machine, path string) string {
	local, _ := m.LocalPath(path)
	return local
}
