package network

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"sync/atomic"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/network/internal/remote"
	"heeler/probes/network/internal/roster"
)

// loginsAtOnce stays below the ten unfinished logins at which a jump host's sshd starts to drop them.
const loginsAtOnce = 8

// reach leaves each node with heeler running on it, or with its trouble.
func (f *fleet) reach(ctx context.Context) *probes.Finding {
	config := f.env.Values["ssh-config"]
	if config != "" {
		if _, err := probes.ReadText(config); err != nil && config != "/dev/null" {
			return new(probes.Unreadable(config, err))
		}
	}
	client, err := remote.NewClient(f.env.State, config, f.env.Values["sudo"] != "no")
	if err != nil {
		return &probes.Finding{Cause: "network.ssh-failed", Evidence: []probes.Evidence{{Text: err.Error()}}}
	}
	defer client.Close()

	f.report.Doing(content.Msg("network.logging-in", "count", count(f.nodes)))
	f.each(f.nodes, loginsAtOnce, func(n *node) { n.link, n.trouble = client.Login(ctx, n.Entry) })
	f.loginOnTerminal(ctx, client)
	var sent atomic.Int64
	showCopying := func(bytes int64) {
		if total := sent.Add(bytes); total>>20 > (total-bytes)>>20 {
			f.report.Doing(content.Msg("network.copying", "size", strconv.FormatInt(total>>20, 10)))
		}
	}
	f.each(f.live(), loginsAtOnce, func(n *node) { n.trouble = client.Start(ctx, n.link, showCopying) })
	if live := f.live(); len(live) > 0 && ctx.Err() == nil {
		f.report.Check(probes.Pass, content.Msg("network.reached", "count", count(live), "total", count(f.nodes)))
	}
	return nil
}

// loginOnTerminal takes the nodes in turn within one loan, so that the screen goes and comes back once.
func (f *fleet) loginOnTerminal(ctx context.Context, client *remote.Client) {
	asking := where(f.nodes, func(n *node) bool { return n.trouble != nil && n.trouble.Kind == remote.Asks })
	if len(asking) == 0 || f.env.Terminal == nil || ctx.Err() != nil {
		return
	}
	f.report.Check(probes.Skipped, content.Msg("network.ssh-asks", "nodes", labels(asking)))
	// Nodes that it did not come to keep their trouble.
	_ = f.env.Terminal.Lend(func() error {
		for _, n := range asking {
			if ctx.Err() == nil {
				n.link, n.trouble = client.LoginOnTerminal(ctx, n.Entry)
			}
		}
		return nil
	})
}

func causeOf(trouble *remote.Trouble) string {
	switch trouble.Kind {
	case remote.Unreachable:
		return "net.unreachable"
	case remote.Refused:
		return "net.refused"
	case remote.NoBuild, remote.NotLinux, remote.NoPlace, remote.OtherRelease, remote.NotStarted:
		return "network.cannot-run"
	case remote.Lost, remote.Stalled:
		return "network.node-lost"
	}
	return "network.ssh-failed"
}

func (f *fleet) tellTroubles(tell func(probes.Finding)) {
	troubled := where(f.nodes, func(n *node) bool { return n.trouble != nil })
	if len(troubled) == 0 {
		return
	}
	f.report.Check(probes.CouldNotCheck, content.Msg("network.left-out", "nodes", labels(troubled)))
	for _, nodes := range grouped(troubled, func(n *node) string { return causeOf(n.trouble) }) {
		first := nodes[0]
		finding := probes.Finding{Cause: causeOf(first.trouble), Measured: true, Values: content.Values{"host": first.Host,
			"port": cmp.Or(first.Port, "22"), "walked": "yes"}}
		if strings.HasPrefix(finding.Cause, "net.") {
			finding.Detail = []content.Message{content.Msg("network.ssh-dead")}
		}
		for _, n := range nodes {
			finding.Values[string(n.trouble.Kind)] = "yes"
			finding.Evidence = append(finding.Evidence, n.troubleEvidence())
		}
		if finding.Cause == "network.ssh-failed" && first.Host != roster.Local {
			finding.Handouts = []probes.Handout{{Title: content.Msg("network.try-ssh"), Text: f.sshCommand(first), Shell: true}}
		}
		tell(finding)
	}
}

func (n *node) troubleEvidence() probes.Evidence {
	switch kind := n.trouble.Kind; kind {
	case remote.Asks, remote.Stalled, remote.Declined, remote.NoBuild, remote.NotLinux, remote.NoPlace, remote.OtherRelease:
		return probes.Evidence{Subject: n.label, Note: content.Msg("network.trouble-"+string(kind), "text", n.trouble.Text)}
	}
	return probes.Evidence{Subject: n.label, Text: n.trouble.Text}
}

func (f *fleet) sshCommand(n *node) string {
	command := "ssh"
	for _, option := range [][]string{{"-F", f.env.Values["ssh-config"]}, {"-p", n.Port}} {
		if option[1] != "" {
			command += " " + option[0] + " " + content.Quote(option[1])
		}
	}
	return command + " " + content.Quote(roster.Entry{User: n.User, Host: n.Host}.Destination()) + " hostname"
}
