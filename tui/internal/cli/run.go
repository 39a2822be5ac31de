package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"heeler/content/msg"
	"heeler/tui/internal/guide"
	"heeler/tui/internal/plain"
	"heeler/tui/internal/receipt"
	"heeler/wizard"
)

func (a *app) runCommand() *cobra.Command {
	return a.flowFlags(&cobra.Command{
		Use: "run FLOW", Short: a.Say(msg.CommandRun), Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeFlows,
		RunE: func(command *cobra.Command, arguments []string) error { return a.walk(command, a.Start, arguments[0]) },
	})
}

func (a *app) resumeCommand() *cobra.Command {
	return a.flowFlags(&cobra.Command{
		Use: "resume [RUN]", Short: a.Say(msg.CommandResume), Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeRuns,
		RunE: func(command *cobra.Command, arguments []string) error {
			return a.walk(command, a.Resume, optional(arguments))
		},
	})
}

func (a *app) restoreCommand() *cobra.Command {
	return a.flowFlags(&cobra.Command{
		Use: "restore RUN...", Short: a.Say(msg.CommandRestore), ValidArgsFunction: a.completeRuns,
		RunE: func(command *cobra.Command, ids []string) error {
			if len(ids) > 0 {
				a.flags.set = append(a.flags.set, "run="+strings.Join(ids, ","))
			}
			return a.walk(command, a.Start, "restore")
		},
	})
}

func (a *app) flowFlags(command *cobra.Command) *cobra.Command {
	command.Flags().StringArrayVar(&a.flags.set, "set", nil, a.Say(msg.FlagSet))
	command.Flags().StringVar(&a.flags.answers, "answers", "", a.Say(msg.FlagAnswers))
	command.Flags().BoolVar(&a.flags.yes, "yes", false, a.Say(msg.FlagYes))
	command.Flags().BoolVar(&a.flags.dryRun, "dry-run", false, a.Say(msg.FlagDryRun))
	return a.jsonFlag(command)
}

func (a *app) options(command *cobra.Command) (wizard.Options, error) {
	answers, err := a.answers(command)
	return wizard.Options{Answers: answers, Yes: a.flags.yes, DryRun: a.flags.dryRun,
		Unattended: !a.attended() || a.flags.json || a.flags.yes}, err
}

func (a *app) walk(command *cobra.Command, open func(string, wizard.Options) (*wizard.Session, error), id string) error {
	options, err := a.options(command)
	if err != nil {
		return err
	}
	session, err := open(id, options)
	if err != nil {
		return err
	}
	defer session.Close()
	// With --yes there is nothing to ask, and a script must not be left waiting for a key.
	if a.fullScreen() && !options.Unattended {
		return a.showGuide(command.Context(), options, session)
	}
	return a.showLines(command.Context(), session)
}

func (a *app) showLines(ctx context.Context, session *wizard.Session) error {
	if in, _ := a.Stdin.(*os.File); isTerminal(in) {
		a.Terminal = &plain.Terminal{Wizard: a.Wizard}
	}
	if a.flags.json {
		screen, err := session.Advance(ctx, nil)
		a.outcome = screen.Outcome
		return errors.Join(err, a.writeJSON(screen, err))
	}
	screen, err := a.plainView().Run(ctx, session)
	if err != nil {
		return err
	}
	return a.conclude(screen)
}

func (a *app) showGuide(ctx context.Context, options wizard.Options, session *wizard.Session) error {
	out, _ := a.Stdout.(*os.File) // The full screen is only for a terminal.
	screen, err := guide.Run(ctx, a.renderer(), options, session, a.Stdin, out, receipt.New(a.Machine.Getenv))
	if err != nil || screen.Run == "" {
		return err
	}
	// The full screen vanishes with the program; what it found should not.
	screen.Plan, screen.Commands, screen.Text = nil, nil, ""
	a.plainView().Show(screen)
	return a.conclude(screen)
}

func (a *app) conclude(screen wizard.Screen) error {
	a.outcome = screen.Outcome
	if len(screen.Notices) > 0 {
		return nil // The run was not saved.
	}
	hints, report, heeler := []string{""}, screen.Run, a.renderer().Runnable("heeler")
	if !screen.Done {
		hints = append(hints, a.Say(msg.CliResumeHint(screen.Run, heeler)))
	}
	if screen.Layout != "" {
		report += " --layout " + screen.Layout
	}
	if screen.Done || len(screen.Findings) > 0 {
		hints = append(hints, a.Say(msg.CliReportHint(report, heeler)))
	}
	return a.print(hints...)
}

func (a *app) plainView() *plain.View {
	return &plain.View{Renderer: a.renderer(), Out: a.Stdout, In: a.Stdin, Dumb: a.Machine.Getenv("TERM") == "dumb",
		Receipt: receipt.New(a.Machine.Getenv), ReadSecret: func() (string, error) {
			secret, err := term.ReadPassword(int(os.Stdin.Fd()))
			return string(secret), err
		}}
}
