package probes

import "testing"

func TestAPathMeansTheSameHoweverItWasTyped(t *testing.T) {
	machine := Machine{Getenv: func(string) string { return "/home/li" }}
	for _, typed := range []string{"/home/li/my files/local.yaml", "~/my files/local.yaml", `"~/my files/local.yaml"`,
		"'/home/li/my files/local.yaml'", "“/home/li/my files/local.yaml”"} {
		if got := machine.UserPath(typed); got != "/home/li/my files/local.yaml" {
			t.Errorf("%s became %s", typed, got)
		}
	}
}
