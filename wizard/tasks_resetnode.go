package wizard

func (t tasks) addResetNode() {}
