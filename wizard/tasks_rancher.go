package wizard

func (t tasks) addRancher() {}
