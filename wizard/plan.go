package wizard

import (
	"strconv"

	"heeler/content"
	"heeler/content/msg"
)

// Plan is what a fix will do, in words.
type Plan struct {
	Stages   []PlanStage `json:"stages"`
	Warnings []PlanStage `json:"warnings,omitempty"`
	// Closing says what happens to the backup, or why nothing is applied.
	Closing string `json:"closing"`
	// Local: it touches only files, whatever cluster the run is on.
	Local bool `json:"-"`
}

// PlanStage is a heading with the things it concerns.
type PlanStage struct {
	Host     string     `json:"host,omitempty"`
	Title    string     `json:"title"`
	Items    []Evidence `json:"items,omitempty"`
	Commands []string   `json:"commands,omitempty"`
	Diffs    []Diff     `json:"diffs,omitempty"`
}

// Diff is how a file or an object will change, in unified form.
type Diff struct {
	Subject string `json:"subject"`
	Text    string `json:"text"`
}

// Change is one attempt at a fix, in words.
type Change struct {
	// Host is the machine that was changed and has the backup, if that is another.
	Host     string       `json:"host,omitempty"`
	Steps    []ChangeStep `json:"steps"`
	Backup   string       `json:"backup,omitempty"`
	Finished bool         `json:"finished"`
	Errors   []string     `json:"errors,omitempty"`
	// Earlier: the run has moved on to another matter since.
	Earlier bool `json:"-"`
}

// ChangeStep is a stage that was begun.
type ChangeStep struct {
	Title    string   `json:"title"`
	Done     int      `json:"done"`
	Total    int      `json:"total"`
	Subjects []string `json:"subjects,omitempty"`
}

// Commands do the whole plan by hand, each stage under a comment.
func (p *Plan) Commands() []string {
	var commands []string
	for index, stage := range p.Stages {
		if len(stage.Commands) > 0 {
			commands = append(append(commands, "# "+strconv.Itoa(index+1)+". "+stage.Title), stage.Commands...)
		}
	}
	return commands
}

func (s *Session) describePlan() *Plan {
	w, plan := s.wizard, &Plan{Local: s.fix.plan.OnlyFiles()}
	for _, stage := range s.fix.plan.Stages {
		described := PlanStage{Host: stage.Host, Title: about(stage.Host, w.Say(stage.Title))}
		for _, action := range stage.Actions {
			if action.Diff != "" {
				described.Diffs = append(described.Diffs, Diff{content.Plain(action.Subject), content.PlainLines(action.Diff)})
			}
			if action.Subject != "" {
				described.Items = append(described.Items, Evidence{Subject: content.Plain(action.Subject), Text: content.Plain(action.Detail)})
			}
			if action.Command != "" {
				described.Commands = append(described.Commands, content.PlainLines(action.Command))
			}
		}
		plan.Stages = append(plan.Stages, described)
	}
	for _, warning := range s.fix.plan.Warnings {
		plan.Warnings = append(plan.Warnings, PlanStage{Host: warning.Host, Title: about(warning.Host, w.Say(warning.Message)), Items: w.evidence(warning.Items)})
	}
	switch {
	case s.options.DryRun:
		plan.Closing = w.Say(msg.PlanDryRun)
	case s.options.Unattended && !s.options.Yes:
		plan.Closing = w.Say(msg.PlanNeedsYes)
	case s.fix.revised:
		plan.Closing = w.Say(msg.PlanRevised)
	case !s.fix.plan.SavesAnything():
		plan.Closing = w.Say(msg.PlanNoBackup)
	default:
		plan.Closing = w.Say(msg.PlanBackupFirst(s.backupPlaces()))
	}
	return plan
}

func (s *Session) handedOver(handOver *content.HandOver, values content.Values) []string {
	if handOver.Run != "" {
		return []string{handOver.Run.Fill(values)}
	}
	if !handOver.Fact.IsZero() {
		return []string{content.PlainLines(values[handOver.Fact])}
	}
	return s.planByHand()
}

// planByHand puts the warnings first, as comments, since whoever runs the commands needs them as much.
func (s *Session) planByHand() []string {
	if s.fix.plan == nil {
		return nil
	}
	plan := s.describePlan()
	var commands []string
	for _, warning := range plan.Warnings {
		commands = append(commands, "# "+warning.Title)
		for _, item := range warning.Items {
			commands = append(commands, "#   "+item.String())
		}
	}
	return append(commands, plan.Commands()...)
}

func (s *Session) describeChanges() []Change {
	w, earlier := s.wizard, s.run.Trail[s.freshFrom()].ChangesBefore
	var changes []Change
	for index, record := range s.run.Changes {
		if record.Backup == "" {
			continue // It got no further than the backup.
		}
		described := Change{Host: content.Plain(record.Host), Backup: content.Plain(record.Backup), Finished: record.Finished, Errors: plainAll(record.Errors), Steps: []ChangeStep{}, Earlier: index < earlier}
		for _, stage := range record.Stages {
			described.Steps = append(described.Steps, ChangeStep{w.Say(stage.Title), stage.Done, stage.Total, plainAll(stage.Subjects)})
		}
		changes = append(changes, described)
	}
	return changes
}

func plainAll(texts []string) []string {
	var plain []string
	for _, text := range texts {
		plain = append(plain, content.Plain(text))
	}
	return plain
}
