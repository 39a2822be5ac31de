// Package bootstrap takes the bootstrap machine out of the load balancer.
package bootstrap

import (
	"cmp"
	"context"
	"path/filepath"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/bootstrap"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/plan"
	"heeler/wizard/fixes/openshift/internal/edit"
	"heeler/wizard/internal/change"
)

// Retire takes bootstrap out of this machine's HAProxy. A reload, unlike a restart, keeps the nodes' connections.
var Retire = edit.Planner(func(_ context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	path := change.SystemPath(env.Machine, bootstrap.BalancerFile)
	config, err := env.Machine.ReadText(path)
	if edit.Unread(fix, path, err) {
		return
	}
	text := bootstrap.Without(p, config)
	draft := filepath.Join(helper.Folder(p), "haproxy-without-bootstrap.cfg")
	node := p.NodesOf(plan.Bootstrap)[0]
	fix.Warn(msg.BootstrapTimeToRetire, []probes.Evidence{{Subject: node.Name, Text: node.Address.String()}})
	fix.AddDrafts(env.Machine, msg.BootstrapWriteDraft, change.File{Path: draft, Text: text, Private: true})
	haproxy, _ := env.Machine.LookPath("haproxy", "/usr/sbin") // Without it the test fails, and says why.
	fix.Add(msg.BootstrapTestDraft, change.Program{Path: cmp.Or(haproxy, "haproxy"), Arguments: []string{"-c", "-f", draft}}.Action(""))
	fix.AddFiles(env.Machine, msg.BootstrapRemoveLines, change.File{Path: path, Text: text})
	fix.Add(msg.BootstrapReload, change.Program{Path: "systemctl", Arguments: []string{"reload", "haproxy"}}.Action(""))
})
