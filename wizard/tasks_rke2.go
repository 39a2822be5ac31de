package wizard

func (t tasks) addRKE2() {}
