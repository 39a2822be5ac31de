package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"heeler/wizard"
)

// translate replaces cobra's own English in help and in usage errors.
func (a *app) translate(root *cobra.Command) {
	root.PersistentFlags().BoolP("help", "h", false, a.Say("flag.help"))
	root.Flags().BoolP("version", "v", false, a.Say("flag.version"))
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Short, command.Long = a.Say("command.help"), ""
		case "completion":
			command.Short, command.Long = a.Say("command.completion"), ""
		}
		a.translateArguments(command)
	}
	root.Args = func(_ *cobra.Command, arguments []string) error {
		if len(arguments) == 0 {
			return nil
		}
		if flow := a.Catalogue.Flow(arguments[0]); flow != nil && flow.Goal != nil {
			return a.Refuse("usage.is-a-flow", "flow", flow.ID)
		}
		return a.Refuse("usage.unknown-command", "command", arguments[0])
	}
	root.SetUsageFunc(func(command *cobra.Command) error {
		_, err := io.WriteString(command.OutOrStdout(), a.usage(command))
		return err
	})
	root.SetFlagErrorFunc(a.flagError)
}

func (a *app) translateArguments(command *cobra.Command) {
	if check := command.Args; check != nil {
		command.Args = func(command *cobra.Command, arguments []string) error {
			if check(command, arguments) != nil {
				return a.Refuse("usage.wrong-arguments", "usage", command.Parent().CommandPath()+" "+command.Use)
			}
			return nil
		}
	}
	for _, below := range command.Commands() {
		a.translateArguments(below)
	}
}

func (a *app) flagError(command *cobra.Command, err error) error {
	if unknown, is := errors.AsType[*pflag.NotExistError](err); is {
		dashes := "--"
		if unknown.GetSpecifiedShortnames() != "" {
			dashes = "-"
		}
		return a.Refuse("usage.unknown-flag", "flag", dashes+unknown.GetSpecifiedName(), "command", command.CommandPath())
	}
	if bare, is := errors.AsType[*pflag.ValueRequiredError](err); is {
		return a.Refuse("usage.flag-needs-value", "flag", "--"+bare.GetFlag().Name)
	}
	return err
}

func (a *app) usage(command *cobra.Command) string {
	lines := []string{a.Say("help.usage"), "  " + strings.TrimSuffix(command.UseLine(), " [flags]")}
	var below []wizard.Evidence
	for _, sub := range command.Commands() {
		if !sub.Hidden {
			below = append(below, wizard.Evidence{Subject: sub.Use, Text: sub.Short})
		}
	}
	if below != nil {
		lines = append(append(lines, "", a.Say("help.subcommands")), a.renderer().Table("  ", below)...)
	}
	command.Flags().AddFlagSet(command.InheritedFlags())
	return strings.Join(append(lines, "", a.Say("help.flags"), command.Flags().FlagUsages()), "\n")
}
