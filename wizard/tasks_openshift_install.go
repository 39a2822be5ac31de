package wizard

func (t tasks) addOpenShiftInstallation() {}
