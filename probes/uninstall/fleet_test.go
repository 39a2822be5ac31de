package uninstall

import "testing"

func TestWhoseFleetIs(t *testing.T) {
	for name, c := range map[string]struct {
		signs fleetSigns
		alone bool
	}{
		"only empty namespaces are left":              {fleetSigns{}, false},
		"beside Rancher's server":                     {fleetSigns{controller: true, program: true, serverHere: true}, false},
		"left running by Rancher's server":            {fleetSigns{controller: true, program: true, serverWasHere: true, marked: true}, false},
		"installed after Rancher had gone":            {fleetSigns{controller: true, program: true, serverWasHere: true}, true},
		"a manager in an imported cluster":            {fleetSigns{controller: true, program: true, agentHere: true, marked: true}, true},
		"an agent beside Rancher's":                   {fleetSigns{program: true, agentHere: true}, false},
		"records that Rancher's server left":          {fleetSigns{records: true, serverWasHere: true}, false},
		"records beside a stale trace":                {fleetSigns{records: true}, true},
		"an agent of another manager":                 {fleetSigns{program: true}, true},
		"half removed, and its signs with it":         {fleetSigns{controller: true, program: true, wasRanchers: true}, false},
		"installed again after a removal":             {fleetSigns{controller: true, program: true, wasRanchers: true, newController: true}, true},
		"kept by a removal that left Rancher's marks": {fleetSigns{program: true, marked: true, wasAlone: true}, true},
	} {
		if c.signs.alone() != c.alone {
			t.Errorf("%s: want alone to be %t", name, c.alone)
		}
	}
}
