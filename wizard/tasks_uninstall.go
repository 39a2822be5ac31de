package wizard

func (t tasks) addUninstall() {}
