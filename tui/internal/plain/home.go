package plain

import (
	"context"

	"heeler/content/msg"
	"heeler/wizard"
)

// Pick asks until one of the prompt's options is chosen. It returns false when the user leaves.
func (v *View) Pick(ctx context.Context, prompt *wizard.Prompt) (string, bool) {
	for {
		v.showPrompt(prompt, msg.PlainPickGoal)
		typed, ok := v.read(ctx, prompt)
		answer, key := interpret(prompt, typed)
		switch {
		case !ok || key == "q":
			return "", false
		case key == "":
			v.print("")
			return answer, true
		}
		v.print(v.Say(msg.UsageBadChoice))
	}
}
