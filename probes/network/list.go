package network

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"regexp"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/command"
	"heeler/probes/machine"
	"heeler/probes/network/internal/roster"
)

var fileName = regexp.MustCompile(`(?i)^[^=@]*(/|\.(txt|csv|tsv|list|ya?ml)$)`)

// Look says whether this machine has ssh, and shortens the list of nodes for a menu.
func Look(_ context.Context, env probes.Env, report *probes.Report) {
	report.Fact(key.NodesInShort, roster.Short(env.Values[key.Nodes]))
	if _, err := env.Machine.LookPath("ssh"); errors.Is(err, command.ErrNotFound) {
		report.Check(probes.Warn, msg.NetworkNoSSH)
	} else {
		report.Unchecked(err)
	}
}

// ReadList refuses a list that cannot be used, before more is asked. It contacts nobody.
func ReadList(_ context.Context, env probes.Env, report *probes.Report) {
	if trouble := (&fleet{env: env}).readNodes(); trouble != nil {
		report.Block(*trouble)
		return
	}
	report.About("list") // A slip of the fingers is not worth a line once it is mended.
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
	text, source := f.env.Values[key.Nodes], ""
	if name := strings.Trim(text, `"'“”‘’`); namesFile(f.env.Machine, name) {
		var err error
		source = f.env.Machine.UserPath(name)
		if text, err = f.env.Machine.ReadText(source); err != nil {
			return new(probes.Unreadable(source, err))
		}
	}
	entries, faults := roster.Parse(text, source != "")
	if faults != nil {
		for i := range faults {
			faults[i].Subject = source
		}
		return &probes.Finding{Cause: cause.NetworkListInvalid, Evidence: faults}
	}
	user := f.env.Values[key.SSHUser]
	if f.env.Values[key.Distribution] == key.DistributionIsOpenshift {
		user = cmp.Or(user, "core")
	}
	for i, entry := range entries {
		label := roster.Entry{Host: entry.Host, Port: entry.Port}.Destination()
		entry.User = cmp.Or(entry.User, user)
		f.nodes = append(f.nodes, &node{Entry: entry, number: i + 1, label: label, role: strings.Join(entry.Roles, ",")})
	}
	return nil
}

// namesFile is also true of a path that is mistyped, so that it is not taken for a host.
func namesFile(m machine.Machine, text string) bool {
	info, err := m.Stat(m.UserPath(text))
	return err == nil && !info.IsDir() || errors.Is(err, fs.ErrPermission) && !strings.ContainsAny(text, "=@") ||
		fileName.MatchString(text) && !strings.Contains(text, "://")
}
