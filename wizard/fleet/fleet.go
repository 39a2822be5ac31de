package fleet

import (
	"context"
	"slices"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/site"
)

// loginsAtOnce stays below the ten unfinished logins at which a jump host's sshd starts to drop them.
const loginsAtOnce = 8

// Terminal is the user's, and the screen's until it is lent.
type Terminal interface {
	// Lend steps aside while a program such as ssh puts its own questions. Loans wait for each other.
	Lend(use func() error) error
	// Password asks for one without showing it.
	Password(question content.Message) (string, error)
}

// Fleet keeps one session with each machine until it is closed, so that a password is asked for once.
// It is for one goroutine at a time.
type Fleet struct {
	// Terminal is nil when there is none.
	Terminal Terminal
	// Unattended: ssh may put its own questions, but heeler asks none.
	Unattended bool
	Machine    machine.Machine
	// State is the folder of heeler's runs.
	State   string
	Version string

	remotes map[sessionKey]*Remote
}

// sessionKey is all that makes a session what it is.
type sessionKey struct {
	login                  probes.Login
	config, sudo, password string
}

// Close ends every session.
func (f *Fleet) Close() {
	var group errgroup.Group
	for _, r := range f.remotes {
		group.Go(func() error { r.Close(); return nil })
	}
	_, f.remotes = group.Wait(), nil
}

// Reach is Connect for a probe.
func (f *Fleet) Reach(ctx context.Context, values content.Values, logins []probes.Login, report *probes.Report) ([]probes.Remote, *probes.Finding) {
	remotes, trouble := f.Connect(ctx, values, logins, report)
	var reached []probes.Remote
	for _, r := range remotes {
		reached = append(reached, r)
	}
	return reached, trouble
}

// Connect leaves each machine with heeler running on it, or with its trouble. One that was in trouble is tried again.
func (f *Fleet) Connect(ctx context.Context, values content.Values, logins []probes.Login, report *probes.Report) ([]*Remote, *probes.Finding) {
	config := values[key.SSHConfig]
	if config != "" && config != "/dev/null" {
		if _, err := f.Machine.ReadText(config); err != nil {
			return nil, new(probes.Unreadable(config, err))
		}
	}
	if f.remotes == nil {
		f.remotes = map[sessionKey]*Remote{}
	}
	var all, fresh []*Remote
	for _, login := range logins {
		session := sessionKey{login, config, values[key.Sudo], values[key.SudoPassword]}
		if old := f.remotes[session]; old == nil || !old.working() || old.link.closed.Load() {
			if old != nil {
				old.Close()
			}
			f.remotes[session] = &Remote{login: login, config: config, sent: map[string]string{}, waiting: map[int]*awaited{}, lost: make(chan struct{})}
			fresh = append(fresh, f.remotes[session])
		}
		all = append(all, f.remotes[session])
	}
	if fresh != nil {
		if err := f.open(ctx, values, fresh, report); err != nil {
			return nil, &probes.Finding{Cause: cause.NetworkSSHFailed, Evidence: []probes.Evidence{{Text: err.Error()}}}
		}
	}
	for _, r := range fresh {
		r.reportSudo(report)
	}
	return all, nil
}

func (f *Fleet) open(ctx context.Context, values content.Values, remotes []*Remote, report *probes.Report) error {
	defer report.Doing(content.Message{})
	c, err := newClient(f.Machine, f.State, values[key.SSHConfig])
	if err != nil {
		for _, r := range remotes {
			r.trouble = &Trouble{kind: failed, text: err.Error()}
		}
		return err
	}
	defer c.close()
	report.Doing(msg.NetworkLoggingIn(len(remotes)))
	probes.Each(remotes, loginsAtOnce, report, func(r *Remote) { r.link, r.trouble = c.login(ctx, r.login) })
	f.loginOnTerminal(ctx, c, remotes, report)

	var sent atomic.Int64
	showCopying := func(bytes int64) {
		if total := sent.Add(bytes); total>>20 > (total-bytes)>>20 {
			report.Doing(msg.NetworkCopying(strconv.FormatInt(total>>20, 10)))
		}
	}
	builds := findBuilds()
	probes.Each(slices.DeleteFunc(slices.Clone(remotes), func(r *Remote) bool { return !r.working() }), loginsAtOnce, report, func(r *Remote) {
		r.start(ctx, builds, f.Version, showCopying)
		if !r.working() || r.hello.IsRoot || values[key.Sudo] == key.SudoIsNo {
			return
		}
		if r.becomeRoot(ctx, ""); r.sudo == sudoAsks && values[key.SudoPassword] != "" {
			r.becomeRoot(ctx, values[key.SudoPassword])
		}
	})
	f.askForSudo(ctx, remotes)
	if ctx.Err() != nil {
		// A session that was broken off may be anywhere between login and sudo.
		probes.Each(remotes, -1, report, (*Remote).Close)
	}
	return nil
}

// loginOnTerminal takes the machines in turn within one loan, so that the screen goes and comes back once.
func (f *Fleet) loginOnTerminal(ctx context.Context, c *client, remotes []*Remote, report *probes.Report) {
	asking := slices.DeleteFunc(slices.Clone(remotes), func(r *Remote) bool { return r.working() || r.trouble.kind != asks })
	if len(asking) == 0 || f.Terminal == nil || ctx.Err() != nil {
		return
	}
	var labels []string
	for _, r := range asking {
		labels = append(labels, r.login.Label())
	}
	report.Check(probes.Skipped, msg.NetworkSSHAsks(site.Few(labels)))
	// Machines that it did not come to keep their trouble.
	_ = f.Terminal.Lend(func() error {
		for _, r := range asking {
			if ctx.Err() == nil {
				r.link, r.trouble = c.loginOnTerminal(ctx, r.login)
			}
		}
		return nil
	})
}
