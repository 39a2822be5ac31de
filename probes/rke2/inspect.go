package rke2

import (
	"context"
	"errors"
	"slices"
	"strings"

	"k8s.io/client-go/util/cert"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/host"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/service"
	"heeler/probes/machine"
)

// onNode makes a probe of work that needs the node.
func onNode(work func(context.Context, probes.Env, *node, *probes.Report)) probes.Probe {
	return func(ctx context.Context, env probes.Env, report *probes.Report) {
		if n, trouble := inspect(ctx, env); trouble != nil {
			report.Block(*trouble)
		} else {
			work(ctx, env, n, report)
		}
	}
}

// inspect also returns the first thing that it could not read: a node whose state is hidden must not pass for a fresh one.
func inspect(ctx context.Context, env probes.Env) (*node, *probes.Finding) {
	n := &node{values: env.Values, catalogue: env.Catalogue, id: env.Values[key.Distribution], role: env.Values[key.NodeRole], tokenFiles: map[string]string{}}
	requirements, err := env.Catalogue.Requirements()
	table, tableErr := content.Table[table](env.Catalogue, "rke2/distributions.yaml")
	if err = errors.Join(err, tableErr); err != nil {
		return n, new(gather.Unreadable(err))
	}
	n.table, n.engine, n.needs = table, table.Engines[n.id], requirements.Distributions[n.id]
	r := &reader{Machine: env.Machine, trouble: n.readConfig(env.Machine)}
	// A server whose database is elsewhere shows it by the token that it stores once it is up.
	n.hasDatabase = r.first(n.data("server/db/etcd/member"), n.data("server/db/state.db"), n.data("server/token")) != ""
	n.hasOwnCA, n.managed = r.has(n.data("server/tls/server-ca.crt")), r.has(n.etc("config.yaml.d/50-rancher.yaml"))
	unit := "/systemd/system/" + n.unitOf(n.kind()) + ".service"
	n.program = r.first(n.Programs...)
	n.installed = n.program != "" && r.first("/etc"+unit, "/usr/local/lib"+unit, "/usr/lib"+unit) != ""
	n.hostName, n.selinuxMode = strings.ToLower(r.text("/proc/sys/kernel/hostname")), r.text("/sys/fs/selinux/enforce")
	n.addresses = host.Addresses(ctx, env)
	for _, path := range append(n.config.Ever("token-file"), n.config.Ever("agent-token-file")...) {
		n.tokenFiles[path] = r.text(path)
	}
	n.readName(ctx, env, r)
	for _, kind := range []string{key.RoleIsServer, key.RoleIsAgent} {
		if n.registeredName == "" || n.liveKind != "" {
			break
		}
		if u, _ := service.Show(ctx, env.Machine, n.unitOf(kind)); u.State == "active" {
			n.liveKind = kind
		}
	}
	return n, r.trouble
}

func (n *node) readName(ctx context.Context, env probes.Env, r *reader) {
	if certificates, err := cert.ParseCertsPEM([]byte(r.text(n.data("agent/client-kubelet.crt")))); err == nil {
		n.certifiedName = strings.TrimPrefix(certificates[0].Subject.CommonName, "system:node:")
	}
	if host.UsableName(ctx, env, n.certifiedName) == n.certifiedName {
		n.registeredName = n.certifiedName
	}
}

// reader takes only an absent file for absent, and keeps the first other error.
type reader struct {
	machine.Machine
	trouble *probes.Finding
}

func (r *reader) note(path string, err error) {
	if err != nil && !machine.IsAbsent(err) && r.trouble == nil {
		r.trouble = new(probes.Unreadable(path, err))
	}
}

func (r *reader) has(path string) bool {
	found, err := r.Exists(path)
	r.note(path, err)
	return found
}

// first is the first path that exists, or "".
func (r *reader) first(paths ...string) string {
	if i := slices.IndexFunc(paths, r.has); i >= 0 {
		return paths[i]
	}
	return ""
}

func (r *reader) text(path string) string {
	text, err := r.ReadText(path)
	r.note(path, err)
	return strings.TrimSpace(text)
}

// exists is for where a doubt costs only a suggestion, or a file written again.
func exists(m machine.Machine, path string) bool { return (&reader{Machine: m}).has(path) }
