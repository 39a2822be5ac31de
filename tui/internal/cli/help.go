package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"heeler/content/msg"
	"heeler/wizard"
)

// translate replaces cobra's own English in help and in usage errors.
func (a *app) translate(root *cobra.Command) {
	root.PersistentFlags().BoolP("help", "h", false, a.Say(msg.FlagHelp))
	root.Flags().BoolP("version", "v", false, a.Say(msg.FlagVersion))
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Short, command.Long = a.Say(msg.CommandHelp), ""
		case "completion":
			command.Short, command.Long = a.Say(msg.CommandCompletion), ""
		}
		a.translateArguments(command)
	}
	root.Args = func(_ *cobra.Command, arguments []string) error {
		if len(arguments) == 0 {
			return nil
		}
		if flow := a.Catalogue.Flow(arguments[0]); flow != nil && flow.Goal != nil {
			return a.Refuse(msg.UsageIsAFlow(flow.ID))
		}
		return a.Refuse(msg.UsageUnknownCommand(arguments[0]))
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
				return a.Refuse(msg.UsageWrongArguments(command.Parent().CommandPath() + " " + command.Use))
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
		return a.Refuse(msg.UsageUnknownFlag(command.CommandPath(), dashes+unknown.GetSpecifiedName()))
	}
	if bare, is := errors.AsType[*pflag.ValueRequiredError](err); is {
		return a.Refuse(msg.UsageFlagNeedsValue("--" + bare.GetFlag().Name))
	}
	return err
}

func (a *app) usage(command *cobra.Command) string {
	lines := []string{a.Say(msg.HelpUsage), "  " + strings.TrimSuffix(command.UseLine(), " [flags]")}
	var below []wizard.Evidence
	for _, sub := range command.Commands() {
		if !sub.Hidden {
			below = append(below, wizard.Evidence{Subject: sub.Use, Text: sub.Short})
		}
	}
	if below != nil {
		lines = append(append(lines, "", a.Say(msg.HelpSubcommands)), a.renderer().Table("  ", below)...)
	}
	command.Flags().AddFlagSet(command.InheritedFlags())
	return strings.Join(append(lines, "", a.Say(msg.HelpFlags), command.Flags().FlagUsages()), "\n")
}
