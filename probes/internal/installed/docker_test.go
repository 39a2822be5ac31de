package installed

import (
	"testing"
	"time"

	"heeler/probes/machine/machinetest"
)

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

func TestOnlyThisAttemptsAgentCanBeDead(t *testing.T) {
	const made = `"Created":"2024-05-01T10:00:01Z",`
	for state, want := range map[string]string{
		made + `"State":{"Running":true}`:                                    "",
		made + `"State":{"ExitCode":0}`:                                      "",
		made + `"RestartCount":1,"State":{"Running":true,"Restarting":true}`: "",
		made + `"RestartCount":2,"State":{"Running":true,"Restarting":true}`: "agent",
		made + `"State":{"ExitCode":1}`:                                      "agent",
		made + `"HasBeenManuallyStopped":true,"State":{"ExitCode":137}`:      "",
		`"Created":"2024-05-01T09:00:00Z","State":{"ExitCode":1}`:            "",
	} {
		record := `{"Name":"/agent","Args":["--server"],"Config":{"Image":"rancher/rancher-agent:v2.7.3"},` + state + `}`
		m := machinetest.New(map[string]string{"/var/lib/docker/containers/1a/config.v2.json": record})
		if got := Detect(m).DeadAgent(time.Date(2024, 5, 1, 10, 0, 0, 0, time.UTC)).Name; got != want {
			t.Errorf("%s: want %q, got %q", state, want, got)
		}
	}
}
