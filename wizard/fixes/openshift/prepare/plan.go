// Package prepare has the fixes that come before OpenShift's machines are booted: the plan file, the helper host and the manifests.
package prepare

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/planning"
	"heeler/wizard/internal/change"
)

// WritePlan saves the answers as the plan file, and makes the SSH key if there is none.
func WritePlan(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	text, p, faults := planning.Draft(ctx, env)
	fix := &change.Plan{Obstacles: faults}
	if p == nil {
		return fix
	}
	fix.AddFiles(env.Machine, msg.OCPFixWritePlan, change.File{Path: p.Path, Text: text, Private: strings.Contains(p.Proxy.HTTP, "@")})
	private := strings.TrimSuffix(p.SSHKey, ".pub")
	if _, err := exec.LookPath("ssh-keygen"); err == nil && absent(p.SSHKey) && absent(private) {
		// The key is not among the saved files, so that no restore can delete the only way into the nodes.
		fix.Add(msg.OCPFixMakeKey, inTurn(private,
			change.Program{Path: "mkdir", Arguments: []string{"-p", "-m", "700", filepath.Dir(private)}},
			change.Program{Path: "ssh-keygen", Arguments: []string{"-q", "-t", "ed25519", "-N", "", "-C", "core@" + p.ClusterDomain(), "-f", private}}))
	}
	return fix
}

// PlanCA names in the plan the CA that the mirror has just been checked with.
func PlanCA(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	return setField(env.Machine, msg.OCPFixPlanCA, env.Values[key.Plan], "mirror", "ca", yaml.Node{Tag: "!!str", Value: env.Values[key.MirrorCAFile]})
}

func absent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// inTurn is one action of programs that rest on each other.
func inTurn(subject string, programs ...change.Program) change.Action {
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

func failed(err error) *change.Plan {
	return &change.Plan{Obstacles: []probes.Finding{{Cause: cause.HeelerChangeFailed, Evidence: []probes.Evidence{{Text: err.Error()}}}}}
}
