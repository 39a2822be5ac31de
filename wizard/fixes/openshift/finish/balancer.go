package finish

import (
	"cmp"
	"context"
	"path/filepath"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/bootstrap"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/plan"
	"heeler/wizard/internal/change"
)

// RetireBootstrap takes bootstrap out of this machine's HAProxy. A reload, unlike a restart, keeps the nodes' connections.
func RetireBootstrap(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	p, obstacles := plan.Open(env)
	if p == nil {
		return &change.Plan{Obstacles: obstacles}
	}
	path := change.SystemPath(env.Machine, bootstrap.BalancerFile)
	config, err := env.Machine.ReadText(path)
	if err != nil {
		return &change.Plan{Obstacles: []probes.Finding{probes.Unreadable(path, err)}}
	}
	fix, text := &change.Plan{}, bootstrap.Without(p, config)
	draft := filepath.Join(helper.Folder(p), "haproxy-without-bootstrap.cfg")
	node := p.NodesOf(plan.Bootstrap)[0]
	fix.Warn(msg.BootstrapTimeToRetire, []probes.Evidence{{Subject: node.Name, Text: node.Address.String()}})
	fix.AddDrafts(env.Machine, msg.BootstrapWriteDraft, change.File{Path: draft, Text: text, Private: true})
	haproxy := cmp.Or(helper.Program(env.Machine, "haproxy"), "haproxy")
	fix.Add(msg.BootstrapTestDraft, change.Program{Path: haproxy, Arguments: []string{"-c", "-f", draft}}.Action(""))
	fix.AddFiles(env.Machine, msg.BootstrapRemoveLines, change.File{Path: path, Text: text})
	fix.Add(msg.BootstrapReload, change.Program{Path: "systemctl", Arguments: []string{"reload", "haproxy"}}.Action(""))
	return fix
}
