package wizard

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/post"
	"heeler/wizard/internal/store"
)

// postLimit is in characters; forums take little more.
const postLimit = 30_000

// brevity is how much a summary may hold.
type brevity struct{ items, evidence, lineWidth int }

// brevities are tried in turn. The last fits whatever the run holds.
var brevities = []brevity{{200, 8, 1000}, {100, 4, 600}, {60, 2, 400}, {40, 1, 250}, {12, 1, 160}}

// SummaryOptions choose how a summary is written.
type SummaryOptions struct {
	// Layout is an id from the content; empty is the first.
	Layout string
	// Problem is the user's own sentence. Empty keeps the one saved with the run.
	Problem string
}

// Report is the summary of a saved run, the latest if id is empty.
func (w *Wizard) Report(id string, options SummaryOptions) (string, error) {
	run, err := w.loadRun(id, func(*store.Run) bool { return true })
	if err != nil {
		return "", err
	}
	return (&Session{wizard: w, run: run}).summary(options)
}

// Problem is the sentence that the user last gave for this run's summary.
func (s *Session) Problem() string { return s.run.Problem }

// Summary is the run so far, redacted for publication.
func (s *Session) Summary(options SummaryOptions) (string, error) {
	if options.Problem != "" {
		s.run.Problem = options.Problem
		s.save()
	}
	return s.summary(options)
}

func (s *Session) summary(options SummaryOptions) (string, error) {
	layouts := s.wizard.Catalogue.Layouts
	index := slices.IndexFunc(layouts, func(layout *content.Layout) bool { return layout.ID == cmp.Or(options.Layout, layouts[0].ID) })
	if index < 0 {
		var ids []string
		for _, layout := range layouts {
			ids = append(ids, layout.ID)
		}
		return "", s.wizard.Refuse(msg.UsageUnknownLayout(options.Layout, strings.Join(ids, ", ")))
	}
	values := content.Values{}
	maps.Copy(values, s.run.Machine)
	maps.Copy(values, s.values())
	render := post.Text
	if layouts[index].Markdown {
		render = post.Markdown
	}
	screen, earlier, known := s.account(), s.earlier(), s.knownToRun()
	var text string
	for _, limit := range brevities {
		d := &draft{wizard: s.wizard, run: s.run, screen: screen, earlier: earlier, values: values, brevity: limit,
			problem: content.Plain(cmp.Or(options.Problem, s.run.Problem))}
		d.write(layouts[index])
		d.redact(known)
		if text = render(d.finish()); utf8.RuneCountInString(text) <= postLimit {
			break
		}
	}
	return text, nil
}

func (s *Session) suitedLayout() string {
	for _, layout := range s.wizard.Catalogue.Layouts {
		if slices.ContainsFunc(layout.Suits, func(flow string) bool { return strings.HasPrefix(s.run.Flow+"-", flow+"-") }) {
			return layout.ID
		}
	}
	return ""
}

var statusWords = map[probes.Status]content.Message{
	probes.Pass:                 msg.StatusPass,
	probes.Warn:                 msg.StatusWarn,
	probes.Fail:                 msg.StatusFail,
	probes.Skipped:              msg.StatusSkipped,
	probes.CouldNotCheck:        msg.StatusCouldNotCheck,
	probes.Status(content.Info): msg.StatusInfo,
}

// StatusWord names a check's verdict.
func (w *Wizard) StatusWord(status probes.Status) string { return w.Say(statusWords[status]) }

// Label names a finding's weight, so that colour is never the only signal.
func (w *Wizard) Label(finding Finding) string {
	switch {
	case finding.Resolved:
		return w.Say(msg.StatusResolved)
	case !finding.SymptomOf.IsZero():
		return w.Say(msg.StatusSymptom)
	}
	return w.StatusWord(probes.Status(finding.Severity))
}
