package remote

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
)

// Kind says why a node could not be used.
type Kind string

// The kinds.
const (
	Unreachable Kind = "unreachable"
	Refused     Kind = "refused"
	Unresolved  Kind = "unresolved"
	// Asks: ssh has a question, and there is no terminal to put it on.
	Asks       Kind = "asks"
	Denied     Kind = "denied"
	KeyChanged Kind = "key-changed"
	KeyUnknown Kind = "key-unknown"
	// Declined: the login on the terminal failed, and ssh has said why there.
	Declined Kind = "declined"
	Failed   Kind = "failed"
	// NoBuild: there is no heeler for the node's architecture. Text is the name that its file should have.
	NoBuild      Kind = "no-build"
	NotLinux     Kind = "not-linux"
	NoPlace      Kind = "no-place"
	OtherRelease Kind = "other-release"
	NotStarted   Kind = "not-started"
	// Stalled: the connection stands, but the login or the copy makes no headway.
	Stalled Kind = "stalled"
	Lost    Kind = "lost"
)

// Trouble has the words of ssh or of the node as its text.
type Trouble struct {
	Kind Kind
	Text string
}

// signs are tried in order. OpenSSH does not translate its messages.
var signs = []struct {
	kind    Kind
	pattern *regexp.Regexp
}{
	{KeyChanged, regexp.MustCompile(`Host key for \S+ has changed|REMOTE HOST IDENTIFICATION HAS CHANGED`)},
	{Asks, regexp.MustCompile(askMark)},
	{KeyUnknown, regexp.MustCompile(`Host key verification failed`)},
	{Denied, regexp.MustCompile(`Permission denied \(|Too many authentication failures`)},
	{Unresolved, regexp.MustCompile(`Could not resolve hostname|open failed: .*(Name or service|name resolution)`)},
	{Refused, regexp.MustCompile(`(connect to host .*|connect failed): Connection refused`)},
	{Unreachable, regexp.MustCompile(`timed out|No route to host|Network is unreachable|Host is down`)},
}

// loginTrouble closes the link.
func (l *Link) loginTrouble(err error) *Trouble {
	trouble := l.fail(Failed, err)
	said := l.remarks.String()
	for _, sign := range signs {
		if at := sign.pattern.FindStringIndex(said); at != nil {
			rest, _, _ := strings.Cut(said[at[1]:], "\n")
			return &Trouble{sign.kind, lastWords(said[:at[1]]+rest, err)}
		}
	}
	if errors.Is(err, errSilent) {
		trouble.Kind = Stalled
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
