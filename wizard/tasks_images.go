package wizard

func (t tasks) addImages() {}
