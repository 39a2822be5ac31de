// Package gather fetches logs from this machine and from a cluster, for the evidence reader.
package gather

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/command"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/service"
	"heeler/probes/machine"
)

// Only the recent past is read: older errors have mostly been dealt with.
const (
	tailBytes = 256 << 10
	tailLines = "2000"
	podLogAge = 24 * time.Hour
)

// Gathering is one round of reading.
type Gathering struct {
	*evidence.Reader
	env probes.Env
	// Checks say what could and could not be read.
	Checks []probes.Check
	// Places are the commands with which the user can read the same.
	Places []probes.Handout
	// Since, if set, leaves out what this machine logged earlier.
	Since time.Time
	// SawLog: some log of this machine had a line. Configuration does not count.
	SawLog bool
}

// New starts with nothing read.
func New(env probes.Env) (*Gathering, error) {
	reader, err := evidence.NewReader(env.Catalogue)
	if err != nil {
		return nil, err
	}
	reader.Verbatim = true
	return &Gathering{Reader: reader, env: env}, nil
}

// Fresh starts another round, without compiling the signatures again.
func (g *Gathering) Fresh() *Gathering { return &Gathering{Reader: g.Reader.Fresh(), env: g.env} }

// Machine reads the logs of what is installed here.
func (g *Gathering) Machine(ctx context.Context, found installed.Found) error {
	g.About, g.OwnNode = evidence.Subject{Object: probes.ThisHost()}, service.NodeName(g.env.Machine, found)
	logs, err := g.env.Catalogue.Logs()
	for _, log := range logs {
		if !slices.ContainsFunc(slices.Concat(found.Roles, found.Possible), func(role installed.Role) bool { return slices.Contains(log.Roles, string(role)) }) {
			continue
		}
		log = g.located(log)
		read := g.source(log.Title.With(key.Name, log.Unit), log.Run.Fill(nil), func() error {
			if log.Unit != "" {
				return g.journal(ctx, log.Unit)
			}
			if log.Whole {
				return g.configuration(ctx, log)
			}
			return g.files(ctx, log)
		})
		g.SawLog = g.SawLog || read && !log.Whole
	}
	for _, container := range found.Containers {
		title := msg.LogsContainer
		switch {
		case container.IsRancher() && container.Name != found.RancherContainer().Name:
			continue // An upgrade leaves the old one, with errors that are past.
		case container.IsRancher():
			title = msg.LogsRancherContainer
		case container.IsAgent():
			title = msg.LogsAgentContainer
		}
		read := g.source(title(container.Name), "sudo docker logs --tail 200 "+content.Quote(container.Name),
			func() error { return g.container(ctx, container) })
		g.SawLog = g.SawLog || read
	}
	return err
}

// source passes over one that does not exist here, and counts an empty one as not checked. It reports whether there were lines.
func (g *Gathering) source(title content.Message, command string, read func() error) bool {
	before, _ := g.Lines()
	err := read()
	after, _ := g.Lines()
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	g.Places = append(g.Places, probes.Handout{Title: title, Text: command, Shell: true})
	where := strings.TrimPrefix(strings.TrimSuffix(command, " -e"), "sudo ")
	where = where[max(0, strings.Index(where, " /")+1):]
	switch {
	case err != nil:
		g.check(probes.CouldNotCheck, msg.LogsUnread(err.Error(), where))
	case after == before:
		g.check(probes.Skipped, msg.LogsEmpty(where))
	default:
		g.check(probes.Pass, msg.LogsRead(after-before, where))
	}
	return after > before
}

func (g *Gathering) check(status probes.Status, message content.Message) {
	g.Checks = append(g.Checks, probes.Check{Status: status, Message: message})
}

func (g *Gathering) journal(ctx context.Context, unit string) error {
	arguments := []string{"--no-pager", "--all", "--output=short-iso", "--lines=" + tailLines, "--unit=" + unit}
	if !g.Since.IsZero() {
		arguments = append(arguments, "--since="+g.Since.Local().Format(time.DateTime))
	}
	output, err := g.env.Machine.Capture(ctx, command.Command{Path: "journalctl", Arguments: arguments})
	if err != nil {
		return err
	}
	text := latestStarts(journalRemark.ReplaceAllString(string(output.Stdout), ""))
	// Without the right to read it, journalctl gives a hint and reports success.
	if text == "" && len(output.Stderr) > 0 {
		return fs.ErrPermission
	}
	return g.Read(ctx, "journal:"+unit, strings.NewReader(text))
}

var (
	journalRemark = regexp.MustCompile(`(?m)^-- .* --\n`)
	unitStarting  = regexp.MustCompile(`(?m)^.* systemd\[1\]: Starting `)
)

// latestStarts is the current start if it succeeded, and otherwise the one before it too,
// since a service in a restart loop may not have got as far as its error yet.
func latestStarts(journal string) string {
	starts := unitStarting.FindAllStringIndex(journal, -1)
	if len(starts) < 2 {
		return journal
	}
	last := journal[starts[len(starts)-1][0]:]
	if strings.Contains(last, "systemd[1]: Started ") {
		return last
	}
	return journal[starts[len(starts)-2][0]:]
}

func (g *Gathering) files(ctx context.Context, log content.Log) error {
	failure, read := fs.ErrNotExist, false
	for _, pattern := range log.Files {
		paths, err := g.env.Machine.Glob(pattern)
		if errors.Is(err, fs.ErrPermission) {
			return fs.ErrPermission
		} else if err != nil {
			failure = err
		}
		for _, path := range paths {
			if info, err := g.env.Machine.Stat(path); err == nil && !log.Whole &&
				(strings.Contains(pattern, "*") && g.env.Machine.Now().Sub(info.ModTime()) > podLogAge || info.ModTime().Before(g.Since)) {
				continue
			}
			if err := g.tail(ctx, path, path, loggedSince); err == nil {
				read = true
			} else if machine.IsAbsent(failure) {
				failure = err
			}
		}
	}
	if read && errors.Is(failure, fs.ErrNotExist) {
		return nil
	}
	return failure
}

func (g *Gathering) tail(ctx context.Context, name, path string, recent func([]byte, time.Time) []byte) error {
	text, isWhole, err := Tail(g.env.Machine, path)
	if text == nil {
		return err
	}
	lines := bytes.Count(text, []byte("\n"))
	if text = recent(text, g.Since); !isWhole || bytes.Count(text, []byte("\n")) < lines {
		name += "(tail)" // Numbers now count from here.
	}
	return errors.Join(err, g.Read(ctx, name, bytes.NewReader(text)))
}

// Tail is the last whole lines of a file. It is nil for what is no regular file.
func Tail(m machine.Machine, path string) (text []byte, isWhole bool, err error) {
	info, err := m.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, false, err
	}
	file, err := m.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = file.Close() }()
	from := max(0, info.Size()-tailBytes)
	text, err = io.ReadAll(io.NewSectionReader(file, from, tailBytes))
	if from > 0 {
		_, text, _ = bytes.Cut(text, []byte("\n")) // The first line is cut.
	}
	return text, from == 0, err
}

// Account reports what was read, and where the user can read it too.
func (g *Gathering) Account(report *probes.Report) {
	report.Adopt(probes.Result{Checks: g.Checks})
	if len(g.Places) > 0 {
		report.Find(probes.Finding{Cause: cause.TriageLogs, Handouts: g.Places})
	}
}

// Unreadable is the finding for evidence that cannot be read at all.
func Unreadable(err error) probes.Finding {
	return probes.Finding{Cause: cause.ExplainUnreadable, Evidence: []probes.Evidence{{Text: err.Error()}}}
}
