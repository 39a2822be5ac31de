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
	if got := machine.UserPath("/data/备份“旧”"); got != "/data/备份“旧”" {
		t.Errorf("a quote that is part of the name was lost: %s", got)
	}
}
