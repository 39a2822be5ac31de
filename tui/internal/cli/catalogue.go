package cli

import (
	"strings"

	"github.com/spf13/cobra"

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
			entry.Answers = append(entry.Answers, answerEntry{answer.Key, answer.About.Fill(a.Lang, nil), answer.Default.Fill(nil)})
		}
		entries = append(entries, entry)
	}
	return entries
}

func (a *app) flowsCommand() *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use: "flows", Short: a.Say("command.flows"), Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.flags.json {
				return encodeJSON(a.Stdout, struct {
					Schema int         `json:"schema"`
					Flows  []flowEntry `json:"flows"`
				}{schema, a.flowEntries()})
			}
			var lines []string
			for _, flow := range a.flowEntries() {
				var keys []wizard.Evidence
				for _, answer := range flow.Answers {
					keys = append(keys, wizard.Evidence{Subject: strings.TrimSuffix(answer.Key+"="+answer.Default, "="), Text: answer.About})
				}
				lines = append(append(lines, flow.ID+"  "+flow.Goal), a.renderer().Table("    ", keys)...)
			}
			return a.print(lines...)
		},
	})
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
		ids = append(ids, cause.ID)
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) causesCommand() *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use: "causes [ID]", Short: a.Say("command.causes"), Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeCauses,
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
				return a.print(append([]string{causes[0].ID + "  " + causes[0].Title, ""}, a.renderer().Advice(causes[0])...)...)
			}
			var lines []string
			for _, cause := range causes {
				lines = append(lines, render.Pad(cause.ID, 36)+" "+cause.Title)
			}
			return a.print(lines...)
		},
	})
}
