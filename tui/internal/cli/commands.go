package cli

import "github.com/spf13/cobra"

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.runCommand(), a.explainCommand(), a.redactCommand(), a.resumeCommand(), a.reportCommand(),
		a.runsCommand(), a.flowsCommand(), a.causesCommand(), a.listenCommand(), a.reachCommand(), a.nodeCommand(),
	}
}
