package wizard

func (t tasks) addNetwork() {}
