package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heeler/tui/internal/render"
	"heeler/wizard"
)

func (a *app) reportCommand() *cobra.Command {
	var options wizard.SummaryOptions
	command := &cobra.Command{
		Use: "report [RUN]", Short: a.Say("command.report"), Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeRuns,
		RunE: func(_ *cobra.Command, arguments []string) error {
			text, err := a.Report(optional(arguments), options)
			if err == nil {
				_, err = io.WriteString(a.Stdout, text)
			}
			return err
		},
	}
	command.Flags().StringVar(&options.Layout, "layout", "", a.Say("flag.layout"))
	command.Flags().StringVar(&options.Problem, "problem", "", a.Say("flag.problem"))
	return command
}

func (a *app) runsCommand() *cobra.Command {
	command := a.jsonFlag(&cobra.Command{
		Use: "runs", Short: a.Say("command.runs"), Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.listRuns() },
	})
	var backups bool
	remove := &cobra.Command{
		Use: "delete RUN...", Short: a.Say("command.runs-delete"), Args: cobra.MinimumNArgs(1), ValidArgsFunction: a.completeRuns,
		RunE: func(_ *cobra.Command, ids []string) error { return a.deleteRuns(ids, backups) },
	}
	remove.Flags().BoolVar(&backups, "backups", false, a.Say("flag.backups"))
	command.AddCommand(remove, &cobra.Command{
		Use: "answers [RUN]", Short: a.Say("command.runs-answers"), Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeRuns,
		RunE: func(_ *cobra.Command, arguments []string) error {
			text, err := a.Answers(optional(arguments))
			if err == nil {
				_, err = io.WriteString(a.Stdout, text)
			}
			return err
		},
	})
	return command
}

func (a *app) listRuns() error {
	runs, err := a.Runs()
	switch {
	case err != nil:
		return err
	case a.flags.json:
		return encodeJSON(a.Stdout, struct {
			Schema int               `json:"schema"`
			Runs   []wizard.SavedRun `json:"runs"`
		}{schema, runs})
	case len(runs) == 0:
		return a.print(a.Say("runs.none"))
	}
	var lines []string
	width := len(slices.MaxFunc(runs, func(a, b wizard.SavedRun) int { return len(a.Flow) - len(b.Flow) }).Flow)
	for _, run := range runs {
		cells := []string{run.ID, render.Pad(run.Flow, max(10, width)), render.Pad(a.Say("runs.status-"+run.Status), 10), run.Target}
		if run.Backups != "" {
			cells = append(cells, a.Say("runs.has-backups"))
		}
		lines = append(lines, strings.TrimSpace(strings.Join(cells, "  ")))
	}
	return a.print(lines...)
}

func (a *app) deleteRuns(ids []string, backups bool) error {
	for _, id := range ids {
		kept, err := a.DeleteRun(id, backups)
		if err != nil {
			return err
		}
		line := a.Say("runs.deleted", "id", id)
		if kept != "" {
			line = a.Say("runs.deleted-backups-kept", "id", id, "path", kept)
		}
		if err := a.print(line); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) completeRuns(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	runs, _ := a.Runs() // Completion offers what it can.
	var ids []cobra.Completion
	for _, run := range runs {
		ids = append(ids, cobra.CompletionWithDesc(run.ID, run.Title))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
