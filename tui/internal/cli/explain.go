package cli

import (
	"cmp"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"heeler/content/msg"
)

const maxRedactBytes = 64 << 20

func (a *app) explainCommand() *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use: "explain [PATH or -]...", Short: a.Say(msg.CommandExplain),
		RunE: func(command *cobra.Command, paths []string) error {
			if len(paths) == 0 && a.attended() && !a.flags.json {
				return a.walk(command, a.Start, "explain")
			}
			options, err := a.options(command)
			if err != nil {
				return err
			}
			if len(paths) == 0 {
				paths = []string{"-"}
			}
			options.Paths, options.Stdin, options.Unattended = paths, a.Stdin, true
			session, err := a.Start("explain", options)
			if err != nil {
				return err
			}
			defer session.Close()
			return a.showLines(command.Context(), session)
		},
	})
}

func (a *app) redactCommand() *cobra.Command {
	return &cobra.Command{
		Use: "redact [PATH or -]", Short: a.Say(msg.CommandRedact), Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, arguments []string) error {
			path := cmp.Or(optional(arguments), "-")
			text, err := a.readText(path, maxRedactBytes)
			if err != nil {
				return err
			}
			if !utf8.ValidString(text) {
				_, _ = fmt.Fprintln(a.Stderr, "heeler:", a.Say(msg.CliNotUtf8))
			}
			_, err = io.WriteString(a.Stdout, a.Redact(text, path))
			return err
		},
	}
}
