package wizard

func (t tasks) addOpenShiftPreparation() {}
