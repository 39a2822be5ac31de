package installed

import "testing"

func TestTheContainerThatAnUpgradeLeftStoppedIsPassedOver(t *testing.T) {
	old, current := Container{Name: "old", Image: "rancher/rancher:v2.5.7"}, Container{Name: "current", Image: "rancher/rancher:v2.7.3", running: true}
	for _, test := range []struct {
		containers []Container
		want       string
	}{
		{[]Container{old, current}, "current"},
		{[]Container{current, old}, "current"},
		{[]Container{old}, "old"},
	} {
		if got := (Found{Containers: test.containers}).RancherContainer().Name; got != test.want {
			t.Errorf("of %v: got %q, want %q", test.containers, got, test.want)
		}
	}
}
