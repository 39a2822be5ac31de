// Package explain names the causes in the files and text that the user gives. It opens no connection.
package explain

import (
	"context"
	"strconv"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/gather"
)

// Explain reads the paths of the command line, or else the answer "text", which may itself be a path.
func Explain(ctx context.Context, env probes.Env, report *probes.Report) {
	reader, err := evidence.NewReader(env.Catalogue)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	in := &intake{machine: env.Machine, reader: reader, report: report}
	paths, text := env.Paths, env.Values[key.Text]
	if path := strings.TrimSpace(text); len(paths) == 0 && path != "" && !strings.Contains(path, "\n") {
		if _, err := env.Machine.Stat(env.Machine.UserPath(path)); err == nil && strings.ContainsAny(path, "/.") {
			paths = []string{env.Machine.UserPath(path)}
		}
	}
	if len(paths) == 0 {
		in.stream(ctx, "", strings.NewReader(text))
	}
	in.paths(ctx, paths, env.Stdin)
	reader.Report(env.Values, report)
	in.account()
}

// account says what was read and what was not.
func (in *intake) account() {
	lines, tooLong := in.reader.Lines()
	if lines > 0 {
		in.report.Check(probes.Pass, msg.ExplainRead(strconv.Itoa(in.texts), strconv.Itoa(lines)))
	}
	limit := strconv.Itoa(evidence.LongestLine >> 20)
	if tooLong > 0 {
		in.report.Check(probes.CouldNotCheck, msg.ExplainLongLines(tooLong, limit))
	}
	if len(in.skipped) > 0 && lines > 0 {
		in.report.Check(probes.CouldNotCheck, msg.ExplainSkipped(len(in.skipped), in.skipped[0].Subject))
	}
	refused := in.refused
	switch {
	case lines > 0 || len(refused) > 0:
	case tooLong > 0:
		refused = []probes.Evidence{{Note: msg.ExplainLongLines(tooLong, limit)}}
	case len(in.skipped) > 0:
		refused = in.skipped
	default:
		refused = []probes.Evidence{{Note: msg.ExplainEmpty}}
	}
	if len(refused) > 0 {
		in.report.Block(probes.Finding{Cause: cause.ExplainUnreadable, Evidence: refused})
	}
}
