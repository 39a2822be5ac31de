package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heeler/content"
	"heeler/content/msg"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

type flowEntry struct {
	ID      string        `json:"id"`
	Goal    string        `json:"goal"`
	Answers []answerEntry `json:"answers"`
}

type answerEntry struct {
	Key     string `json:"key"`
	About   string `json:"about"`
	Default string `json:"default,omitempty"`
}

func (a *app) flowEntries() []flowEntry {
	var entries []flowEntry
	for _, flow := range a.Catalogue.Flows {
		if flow.Goal == nil {
			continue
		}
		entry := flowEntry{ID: flow.ID, Goal: flow.Goal.Fill(a.Lang, nil), Answers: []answerEntry{}}
		for _, answer := range a.Catalogue.AnswersOf(flow) {
			entry.Answers = append(entry.Answers, answerEntry{answer.Key.String(), answer.About.Fill(a.Lang, nil), answer.Default.Fill(nil)})
		}
		entries = append(entries, entry)
	}
	return entries
}

func (a *app) flowsCommand() *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use: "flows", Short: a.Say(msg.CommandFlows), Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.flags.json {
				return encodeJSON(a.Stdout, struct {
					Schema int         `json:"schema"`
					Flows  []flowEntry `json:"flows"`
				}{schema, a.flowEntries()})
			}
			var lines []string
			for _, flow := range a.Catalogue.Flows {
				if flow.Goal != nil {
					lines = append(lines, a.flowLines(flow)...)
				}
			}
			return a.print(lines[1:]...)
		},
	})
}

// flowLines only name the called flows that have lines of their own, or triage would repeat them all.
func (a *app) flowLines(flow *content.Flow) []string {
	var keys []wizard.Evidence
	var seen, called []string
	for within := []*content.Flow{flow}; len(within) > 0; within = within[1:] {
		for _, answer := range within[0].Answers {
			if !slices.Contains(seen, answer.Key.String()) {
				seen = append(seen, answer.Key.String())
				keys = append(keys, wizard.Evidence{Subject: strings.TrimSuffix(answer.Key.String()+"="+answer.Default.Fill(nil), "="), Text: answer.About.Fill(a.Lang, nil)})
			}
		}
		for _, step := range within[0].Steps {
			if inner := a.Catalogue.Flow(step.Call); inner != nil && inner.Goal == nil {
				within = append(within, inner)
			} else if inner != nil && !slices.Contains(called, inner.ID) {
				called = append(called, inner.ID)
			}
		}
	}
	r := a.renderer()
	lines := slices.Concat([]string{""}, r.Hang(flow.ID+"  ", render.Normal, flow.Goal.Fill(a.Lang, nil)), r.Table("    ", keys))
	if called != nil {
		lines = append(lines, r.Hang("    ", render.Normal, a.Say(msg.FlowsAlso(strings.Join(called, ", "))))...)
	}
	return lines
}

func (a *app) completeFlows(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []cobra.Completion
	for _, flow := range a.flowEntries() {
		ids = append(ids, cobra.CompletionWithDesc(flow.ID, flow.Goal))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeCauses(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []cobra.Completion
	for _, cause := range a.Catalogue.Causes {
		ids = append(ids, cause.ID.String())
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) causesCommand() *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use: "causes [ID]", Short: a.Say(msg.CommandCauses), Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeCauses,
		RunE: func(_ *cobra.Command, arguments []string) error {
			causes, err := a.Causes(optional(arguments))
			switch {
			case err != nil:
				return err
			case a.flags.json:
				return encodeJSON(a.Stdout, struct {
					Schema int       `json:"schema"`
					Causes []finding `json:"causes"`
				}{schema, newFindings(causes)})
			case len(arguments) == 1:
				return a.print(append([]string{causes[0].ID.String() + "  " + causes[0].Title, ""}, a.renderer().Advice(causes[0])...)...)
			}
			var lines []string
			for _, cause := range causes {
				lines = append(lines, render.Pad(cause.ID.String(), 36)+" "+cause.Title)
			}
			return a.print(lines...)
		},
	})
}
