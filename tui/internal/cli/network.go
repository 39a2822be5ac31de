package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"heeler/content/msg"
	"heeler/wizard"
)

func (a *app) nodeCommand() *cobra.Command {
	return &cobra.Command{
		Use: wizard.NodeCommand, Hidden: true, Args: cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) { a.ServeNode(command.Context(), a.Stdin, a.Stdout) },
	}
}

func (a *app) listenCommand() *cobra.Command {
	return a.flowFlags(&cobra.Command{
		Use: "listen", Short: a.Say(msg.CommandListen), Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.walk(command, a.Start, "network-listen") },
	})
}

// reachCommand is short, because it is often typed from one console into another.
func (a *app) reachCommand() *cobra.Command {
	return a.flowFlags(&cobra.Command{
		Use: "reach [ADDRESS [PORTS]]", Short: a.Say(msg.CommandReach),
		RunE: func(command *cobra.Command, arguments []string) error {
			if len(arguments) > 0 {
				a.flags.set = append(a.flags.set, "peer="+arguments[0])
			}
			if len(arguments) > 1 {
				a.flags.set = append(a.flags.set, "ports="+strings.Join(arguments[1:], ","))
			}
			return a.walk(command, a.Start, "network-reach")
		},
	})
}
