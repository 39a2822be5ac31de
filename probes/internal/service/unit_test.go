package service

import (
	"strings"
	"testing"
)

func shown(name, properties string) Unit {
	return parseUnit(name, strings.ReplaceAll(properties, " ", "\n"))
}

func TestAUnitsStates(t *testing.T) {
	for properties, want := range map[string][3]bool{
		"ActiveState=active SubState=running Job=":            {true, false, false},
		"ActiveState=active SubState=running Job=0":           {true, false, false},
		"ActiveState=active SubState=running Job=812":         {},
		"ActiveState=inactive UnitFileState=enabled Job=812":  {},
		"ActiveState=activating SubState=start":               {},
		"ActiveState=activating SubState=auto-restart":        {false, false, true},
		"ActiveState=inactive UnitFileState=enabled Job=":     {false, true, true},
		"ActiveState=inactive UnitFileState=disabled Job=":    {false, true, false},
		"ActiveState=failed UnitFileState=disabled Result=ex": {false, true, true},
		"": {},
	} {
		if u := shown("k3s", properties); [3]bool{u.Active(), u.Stopped(), u.IsDown()} != want {
			t.Errorf("%s: want active, stopped and down to be %v", properties, want)
		}
	}
}

func TestOnlyASecondExitOfOneUnitIsALoop(t *testing.T) {
	exits := Exits{}
	for i, look := range []struct {
		unit, subState, attempt string
		want                    bool
	}{
		{"k3s", "start", "1", false},
		{"k3s", "auto-restart", "2", false},
		{"k3s", "auto-restart", "2", false},
		{"other", "auto-restart", "3", false},
		{"k3s", "start", "4", false},
		{"k3s", "auto-restart", "5", true},
	} {
		if exits.Loops(shown(look.unit, "SubState="+look.subState+" InactiveExitTimestampMonotonic="+look.attempt)) != look.want {
			t.Errorf("look %d: want %v", i+1, look.want)
		}
	}
}
