package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heeler/content"
	"heeler/content/msg"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

func (a *app) reportCommand() *cobra.Command {
	var options wizard.SummaryOptions
	command := &cobra.Command{
		Use: "report [RUN]", Short: a.Say(msg.CommandReport), Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeRuns,
		RunE: func(_ *cobra.Command, arguments []string) error {
			text, err := a.Report(optional(arguments), options)
			if err == nil {
				_, err = io.WriteString(a.Stdout, text)
			}
			return err
		},
	}
	command.Flags().StringVar(&options.Layout, "layout", "", a.Say(msg.FlagLayout))
	command.Flags().StringVar(&options.Problem, "problem", "", a.Say(msg.FlagProblem))
	return command
}

func (a *app) runsCommand() *cobra.Command {
	command := a.jsonFlag(&cobra.Command{
		Use: "runs", Short: a.Say(msg.CommandRuns), Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.listRuns() },
	})
	var backups bool
	remove := &cobra.Command{
		Use: "delete RUN...", Short: a.Say(msg.CommandRunsDelete), Args: cobra.MinimumNArgs(1), ValidArgsFunction: a.completeRuns,
		RunE: func(_ *cobra.Command, ids []string) error { return a.deleteRuns(ids, backups) },
	}
	remove.Flags().BoolVar(&backups, "backups", false, a.Say(msg.FlagBackups))
	command.AddCommand(remove, &cobra.Command{
		Use: "answers [RUN]", Short: a.Say(msg.CommandRunsAnswers), Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeRuns,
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
		return a.print(a.Say(msg.RunsNone))
	}
	var lines []string
	width := len(slices.MaxFunc(runs, func(a, b wizard.SavedRun) int { return len(a.Flow) - len(b.Flow) }).Flow)
	for _, run := range runs {
		cells := []string{run.ID, render.Pad(run.Flow, max(10, width)), render.Pad(a.Say(runStatuses[run.Status]), 10), run.Target}
		if run.Backups != "" || run.BackupHosts != nil {
			cells = append(cells, a.Say(msg.RunsHasBackups))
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
		line := a.Say(msg.RunsDeleted(id))
		if kept != "" {
			line = a.Say(msg.RunsDeletedBackupsKept(id, kept))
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

var runStatuses = map[string]content.Message{
	"open":       msg.RunsStatusOpen,
	"finished":   msg.RunsStatusFinished,
	"blocked":    msg.RunsStatusBlocked,
	"unreadable": msg.RunsStatusUnreadable,
}
