// Package planning writes the plan file.
package planning

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/planning"
	"heeler/wizard/fixes/openshift/internal/edit"
	"heeler/wizard/internal/change"
)

// Write saves the answers as the plan file, and makes the SSH key if there is none.
func Write(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	text, p, faults := planning.Draft(ctx, env)
	fix := &change.Plan{Obstacles: faults}
	if p == nil {
		return fix
	}
	fix.AddFiles(env.Machine, msg.OCPFixWritePlan, change.File{Path: p.Path, Text: text, Private: strings.Contains(p.Proxy.HTTP, "@")})
	private := strings.TrimSuffix(p.SSHKey, ".pub")
	if _, err := exec.LookPath("ssh-keygen"); err == nil && edit.Absent(p.SSHKey) && edit.Absent(private) {
		// The key is not among the saved files, so that no restore can delete the only way into the nodes.
		fix.Add(msg.OCPFixMakeKey, edit.InTurn(private,
			change.Program{Path: "mkdir", Arguments: []string{"-p", "-m", "700", filepath.Dir(private)}},
			change.Program{Path: "ssh-keygen", Arguments: []string{"-q", "-t", "ed25519", "-N", "", "-C", "core@" + p.ClusterDomain(), "-f", private}}))
	}
	return fix
}

// NameCA names in the plan the CA that the mirror has just been checked with.
func NameCA(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	fix := &change.Plan{}
	edit.SetField(env.Machine, fix, msg.OCPFixPlanCA, env.Values[key.Plan], "mirror", "ca", yaml.Node{Tag: "!!str", Value: env.Values[key.MirrorCAFile]})
	return fix
}
