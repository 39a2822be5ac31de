package fleet

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// kind says why a machine could not be used.
type kind int

const (
	failed kind = iota
	unreachable
	refused
	unresolved
	// asks: ssh has a question, and there is no terminal to put it on.
	asks
	denied
	keyChanged
	keyUnknown
	// declined: the login on the terminal failed, and ssh has said why there.
	declined
	// noBuild: there is no heeler for the node's architecture. The text is the name that its file should have.
	noBuild
	notLinux
	noPlace
	// otherRelease speaks another protocol. otherBuild may probe, but not fix.
	otherRelease
	otherBuild
	notStarted
	// stalled: the connection stands, but the login or the copy makes no headway.
	stalled
	lost
)

// Trouble has the words of ssh or of the node as its text.
type Trouble struct {
	kind kind
	text string
}

func (t *Trouble) Error() string { return t.text }

// meaning gives the cause, the flag that picks its advice, and a note to show instead of the text.
func (t *Trouble) meaning() (id cause.ID, advice key.ID, note content.Message) {
	switch t.kind {
	case unreachable:
		return cause.NetUnreachable, advice, note
	case refused:
		return cause.NetRefused, advice, note
	case unresolved:
		return cause.NetworkSSHFailed, key.Unresolved, note
	case asks:
		return cause.NetworkSSHFailed, key.Asks, msg.NetworkTroubleAsks
	case denied:
		return cause.NetworkSSHFailed, key.Denied, note
	case keyChanged:
		return cause.NetworkSSHFailed, key.KeyChanged, note
	case keyUnknown:
		return cause.NetworkSSHFailed, key.KeyUnknown, note
	case declined:
		return cause.NetworkSSHFailed, key.Declined, msg.NetworkTroubleDeclined
	case noBuild:
		return cause.NetworkCannotRun, key.NoBuild, msg.NetworkTroubleNoBuild(t.text)
	case notLinux:
		return cause.NetworkCannotRun, key.NotLinux, msg.NetworkTroubleNotLinux(t.text)
	case noPlace:
		return cause.NetworkCannotRun, advice, msg.NetworkTroubleNoPlace
	case otherRelease:
		return cause.NetworkCannotRun, advice, msg.NetworkTroubleOtherRelease(t.text)
	case otherBuild:
		return cause.NetworkCannotRun, key.NoBuild, msg.FleetOtherBuild(t.text)
	case notStarted:
		return cause.NetworkCannotRun, advice, note
	case stalled:
		return cause.NetworkNodeLost, key.Stalled, msg.NetworkTroubleStalled
	case lost:
		return cause.NetworkNodeLost, advice, note
	}
	return cause.NetworkSSHFailed, advice, note
}

// Trouble is nil for as long as the machine answers.
func (r *Remote) Trouble() *probes.Finding {
	trouble := r.fail(nil)
	if trouble == nil {
		return nil
	}
	id, advice, note := trouble.meaning()
	finding := &probes.Finding{Cause: id, Object: r.login.Ref(), Measured: true, Evidence: []probes.Evidence{{Subject: r.login.Label(), Note: note}},
		Values: content.Values{key.Host: r.login.Host, key.Port: cmp.Or(r.login.Port, "22"), key.Walked: content.Yes}}
	if note.IsZero() {
		finding.Evidence[0].Text = trouble.text
	}
	if !advice.IsZero() {
		finding.Values[advice] = content.Yes
	}
	switch {
	case id.Family() == "net":
		finding.Detail = []content.Message{msg.NetworkSSHDead}
	case id == cause.NetworkSSHFailed && r.login.Host != probes.LocalHost:
		finding.Handouts = []probes.Handout{{Title: msg.NetworkTrySSH, Text: r.sshCommand(), Shell: true}}
	}
	return finding
}

func (r *Remote) sshCommand() string {
	command := "ssh"
	for _, option := range [][]string{{"-F", r.config}, {"-p", r.login.Port}} {
		if option[1] != "" {
			command += " " + option[0] + " " + content.Quote(option[1])
		}
	}
	return command + " " + content.Quote(probes.Login{User: r.login.User, Host: r.login.Host}.String()) + " hostname"
}

// signs are tried in order. OpenSSH does not translate its messages.
var signs = []struct {
	kind    kind
	pattern *regexp.Regexp
}{
	{keyChanged, regexp.MustCompile(`Host key for \S+ has changed|REMOTE HOST IDENTIFICATION HAS CHANGED`)},
	{asks, regexp.MustCompile(askMark)},
	{keyUnknown, regexp.MustCompile(`Host key verification failed`)},
	{denied, regexp.MustCompile(`Permission denied \(|Too many authentication failures`)},
	{unresolved, regexp.MustCompile(`Could not resolve hostname|open failed: .*(Name or service|name resolution)`)},
	{refused, regexp.MustCompile(`(connect to host .*|connect failed): Connection refused`)},
	{unreachable, regexp.MustCompile(`timed out|No route to host|Network is unreachable|Host is down`)},
}

// loginTrouble closes the link.
func (l *link) loginTrouble(err error) *Trouble {
	trouble := l.fail(failed, err)
	said := l.remarks.String()
	for _, sign := range signs {
		if at := sign.pattern.FindStringIndex(said); at != nil {
			rest, _, _ := strings.Cut(said[at[1]:], "\n")
			return &Trouble{sign.kind, lastWords(said[:at[1]]+rest, err)}
		}
	}
	if errors.Is(err, errSilent) {
		trouble.kind = stalled
	}
	return trouble
}

// afterword matches what ssh adds after the line that has the reason.
var afterword = regexp.MustCompile(`^\s*$|terminating, \d+ bad configuration|^Warning: Permanently added|^Connection closed by UNKNOWN|^Killed by signal`)

func lastWords(said string, err error) string {
	lines := slices.DeleteFunc(strings.Split(said, "\n"), afterword.MatchString)
	if len(lines) == 0 {
		return err.Error()
	}
	return content.Excerpt(strings.TrimSpace(lines[len(lines)-1]), 200, "…")
}
