package network

import (
	"context"
	"errors"
	"strings"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/command"
	"heeler/probes/site"
)

// Look says whether this machine has ssh, and shortens the list of nodes for a menu.
func Look(_ context.Context, env probes.Env, report *probes.Report) {
	report.Fact(key.NodesInShort, site.Short(env.Values[key.Nodes]))
	if _, err := env.Machine.LookPath("ssh"); errors.Is(err, command.ErrNotFound) {
		report.Check(probes.Warn, msg.NetworkNoSSH)
	} else {
		report.Unchecked(err)
	}
}

// ReadList refuses a list that cannot be used, before more is asked. It contacts nobody.
func ReadList(_ context.Context, env probes.Env, report *probes.Report) {
	if _, trouble := site.Read(env, key.Nodes); trouble != nil && env.Values[key.Nodes] != key.NodesIsCluster {
		report.Block(*trouble)
		return
	}
	report.About("list") // A slip of the fingers is not worth a line once it is fixed.
}

// OfferPlugins lists the network plugins of the chosen distribution.
func OfferPlugins(_ context.Context, env probes.Env, report *probes.Report) {
	table, _ := env.Catalogue.Requirements() // Check reports a table that cannot be read.
	needs := table.Distributions[env.Values[key.Distribution]]
	var options []probes.Option
	for _, name := range sortedKeys(needs.CNIs) {
		option := probes.Option{Value: name}
		if name == needs.DefaultCNI {
			option.Note = msg.NetworkDefaultPlugin(needs.Name)
		}
		options = append(options, option)
	}
	report.Offer(key.CNI, append(options, probes.Option{Value: "none", Note: msg.NetworkOtherPlugin}))
}

func (f *fleet) readNodes() *probes.Finding {
	listed, trouble := site.Read(f.env, key.Nodes)
	for i, entry := range listed {
		f.nodes = append(f.nodes, &node{Node: entry, number: i + 1, label: entry.Label(), role: strings.Join(entry.Roles, ",")})
	}
	return trouble
}
