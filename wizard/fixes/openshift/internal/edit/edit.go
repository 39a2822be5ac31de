// Package edit has what the fixes of OpenShift's stages share.
package edit

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/content/cause"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/plan"
	"heeler/probes/yamledit"
	"heeler/wizard/internal/change"
)

// Planner opens the run's plan file for fill.
func Planner(fill func(ctx context.Context, env probes.Env, p *plan.Plan, fix *change.Plan)) change.Planner {
	return func(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
		p, obstacles := plan.Open(env)
		fix := &change.Plan{Obstacles: obstacles}
		if p != nil {
			fill(ctx, env, p, fix)
		}
		return fix
	}
}

// Failed makes an obstacle of an error, and reports whether there was one.
func Failed(fix *change.Plan, err error) bool {
	if err != nil {
		fix.Obstacles = append(fix.Obstacles, probes.Finding{Cause: cause.HeelerChangeFailed, Evidence: []probes.Evidence{{Text: err.Error()}}})
	}
	return err != nil
}

// Unread is Failed for the error of reading a path.
func Unread(fix *change.Plan, path string, err error) bool {
	if err != nil {
		fix.Obstacles = append(fix.Obstacles, probes.Unreadable(path, err))
	}
	return err != nil
}

// SetField gives a key in one section of a YAML file a value. It keeps the other fields, their order and any comment.
func SetField(m machine.Machine, fix *change.Plan, title content.Message, path, section, key string, value yaml.Node) {
	text, err := m.ReadText(path)
	if err == nil {
		text, err = withField(text, section, key, value)
	}
	if !Unread(fix, path, err) {
		fix.AddFiles(m, title, change.File{Path: path, Text: text})
	}
}

func withField(text, section, key string, value yaml.Node) (string, error) {
	document, err := yamledit.Parse(text)
	if err != nil {
		return "", err
	}
	if len(document.Root().Content) == 0 {
		return "", errors.New("no YAML document")
	}
	document.IgnoreCase = true
	if err := document.SetScalar(value.Tag, value.Value, section, key); err != nil {
		return "", err
	}
	return document.Encode()
}

// Absent is false for a dangling link, and for a path that cannot be looked at.
func Absent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// InTurn is one action of programs that rest on each other.
func InTurn(subject string, programs ...change.Program) change.Action {
	var commands []string
	for _, program := range programs {
		commands = append(commands, program.Command())
	}
	command := strings.Join(commands, " && ")
	return change.Action{Subject: subject, Command: command, UID: command, Do: func(ctx context.Context) error {
		for _, program := range programs {
			if err := program.Run(ctx); err != nil {
				return err
			}
		}
		return nil
	}}
}
