package cli

import (
	"github.com/spf13/cobra"

	"heeler/content/msg"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// openGuide asks line by line where there is no full screen, and lists the commands where nobody is there to ask.
func (a *app) openGuide(command *cobra.Command) error {
	options, err := a.options(command)
	if err != nil {
		return err
	}
	if a.fullScreen() {
		return a.showGuide(command.Context(), options, nil)
	}
	home, r := a.Home(options.Answers), a.renderer()
	lines := append(r.Hang("", render.Normal, a.Say(msg.HomeWelcome)), "")
	for _, check := range home.Checks {
		lines = append(lines, r.Check(check)...)
	}
	if !a.attended() {
		var commands []wizard.Evidence
		for _, goal := range home.Choices {
			commands = append(commands, wizard.Evidence{Subject: "heeler " + wizard.CommandFor(goal.Value), Text: goal.Label})
		}
		return a.print(append(append(lines, "", a.Say(msg.HomeQuestion)), r.Table("  ", commands)...)...)
	}
	if err := a.print(lines...); err != nil {
		return err
	}
	goal, chosen := a.plainView().Pick(command.Context(), &wizard.Prompt{Kind: wizard.PickOne, Question: a.Say(msg.HomeQuestion), Options: home.Choices})
	if !chosen {
		return nil
	}
	return a.walk(command, a.Pursue, goal)
}
