package wizard

import (
	"heeler/probes/uninstall"
	"heeler/wizard/internal/removal"
)

func (t tasks) addUninstall() {
	t.probes["uninstall.locate"] = uninstall.Locate
	t.probes["uninstall.inventory"] = uninstall.Inventory
	t.fixes["uninstall.stop"] = removal.StopRancher
	t.fixes["uninstall.remove"] = removal.RemoveRancher
}
