package wizard

import (
	"heeler/probes/resetnode"
	"heeler/wizard/internal/reset"
)

func (t tasks) addResetNode() {
	t.probes["resetnode.identify"] = resetnode.Identify
	t.probes["resetnode.look"] = resetnode.Look
	t.fixes["resetnode.reset"] = reset.Plan
}
