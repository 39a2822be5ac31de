package network

import (
	"cmp"
	"context"
	"strconv"
	"sync/atomic"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/network/internal/remote"
	"heeler/probes/network/internal/roster"
)

// loginsAtOnce stays below the ten unfinished logins at which a jump host's sshd starts to drop them.
const loginsAtOnce = 8

// reach leaves each node with heeler running on it, or with its trouble.
func (f *fleet) reach(ctx context.Context) *probes.Finding {
	config := f.env.Values[key.SSHConfig]
	if config != "" {
		if _, err := f.env.Machine.ReadText(config); err != nil && config != "/dev/null" {
			return new(probes.Unreadable(config, err))
		}
	}
	client, err := remote.NewClient(f.env.State, config, f.env.Values[key.Sudo] != key.SudoIsNo)
	if err != nil {
		return &probes.Finding{Cause: cause.NetworkSSHFailed, Evidence: []probes.Evidence{{Text: err.Error()}}}
	}
	defer client.Close()

	f.report.Doing(msg.NetworkLoggingIn(len(f.nodes)))
	f.each(f.nodes, loginsAtOnce, func(n *node) { n.link, n.trouble = client.Login(ctx, n.Entry) })
	f.loginOnTerminal(ctx, client)
	var sent atomic.Int64
	showCopying := func(bytes int64) {
		if total := sent.Add(bytes); total>>20 > (total-bytes)>>20 {
			f.report.Doing(msg.NetworkCopying(strconv.FormatInt(total>>20, 10)))
		}
	}
	f.each(f.live(), loginsAtOnce, func(n *node) { n.trouble = client.Start(ctx, n.link, showCopying) })
	if live := f.live(); len(live) > 0 && ctx.Err() == nil {
		f.report.Check(probes.Pass, msg.NetworkReached(len(live), len(f.nodes)))
	}
	return nil
}

// loginOnTerminal takes the nodes in turn within one loan, so that the screen goes and comes back once.
func (f *fleet) loginOnTerminal(ctx context.Context, client *remote.Client) {
	asking := where(f.nodes, func(n *node) bool { return n.trouble != nil && n.trouble.Kind == remote.Asks })
	if len(asking) == 0 || f.env.Terminal == nil || ctx.Err() != nil {
		return
	}
	f.report.Check(probes.Skipped, msg.NetworkSSHAsks(labels(asking)))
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

func causeOf(trouble *remote.Trouble) cause.ID {
	switch trouble.Kind {
	case remote.Unreachable:
		return cause.NetUnreachable
	case remote.Refused:
		return cause.NetRefused
	case remote.NoBuild, remote.NotLinux, remote.NoPlace, remote.OtherRelease, remote.NotStarted:
		return cause.NetworkCannotRun
	case remote.Lost, remote.Stalled:
		return cause.NetworkNodeLost
	}
	return cause.NetworkSSHFailed
}

func (f *fleet) tellTroubles(tell func(probes.Finding)) {
	troubled := where(f.nodes, func(n *node) bool { return n.trouble != nil })
	if len(troubled) == 0 {
		return
	}
	f.report.Check(probes.CouldNotCheck, msg.NetworkLeftOut(labels(troubled)))
	for _, nodes := range grouped(troubled, func(n *node) cause.ID { return causeOf(n.trouble) }) {
		first := nodes[0]
		finding := probes.Finding{Cause: causeOf(first.trouble), Measured: true, Values: content.Values{key.Host: first.Host,
			key.Port: cmp.Or(first.Port, "22"), key.Walked: content.Yes}}
		if finding.Cause.Family() == "net" {
			finding.Detail = []content.Message{msg.NetworkSSHDead}
		}
		for _, n := range nodes {
			finding.Values[key.Named(string(n.trouble.Kind))] = "yes"
			finding.Evidence = append(finding.Evidence, n.troubleEvidence())
		}
		if finding.Cause == cause.NetworkSSHFailed && first.Host != roster.Local {
			finding.Handouts = []probes.Handout{{Title: msg.NetworkTrySSH, Text: f.sshCommand(first), Shell: true}}
		}
		tell(finding)
	}
}

func (n *node) troubleEvidence() probes.Evidence {
	switch kind := n.trouble.Kind; kind {
	case remote.Asks, remote.Stalled, remote.Declined, remote.NoBuild, remote.NotLinux, remote.NoPlace, remote.OtherRelease:
		return probes.Evidence{Subject: n.label, Note: content.Message{ID: "network.trouble-" + string(kind)}.With(key.Text, n.trouble.Text)}
	}
	return probes.Evidence{Subject: n.label, Text: n.trouble.Text}
}

func (f *fleet) sshCommand(n *node) string {
	command := "ssh"
	for _, option := range [][]string{{"-F", f.env.Values[key.SSHConfig]}, {"-p", n.Port}} {
		if option[1] != "" {
			command += " " + option[0] + " " + content.Quote(option[1])
		}
	}
	return command + " " + content.Quote(roster.Entry{User: n.User, Host: n.Host}.Destination()) + " hostname"
}
