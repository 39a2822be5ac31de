package e2e

import "testing"

func TestRegisterExplainsATokenThatKubectlLeftOut(t *testing.T) {
	explains := func(s *site, command, advice string) {
		s.register(command).startsWith("command.placeholder-left").says("read with kubectl", advice, "{.data.token}' | base64 -d").neverSays("register.token-invalid", `"register.command"`)
		if s.rancher.Saw("{token}") {
			s.t.Error("the placeholder was sent as a token")
		}
	}
	onSites(t, map[string]func(*site){
		"a node's": func(s *site) {
			explains(s, "curl --insecure -fL "+s.healthy().url+"/system-agent-install.sh | sudo sh -s - --server "+s.url+
				" --label 'cattle.io/os=linux' --token {token} --ca-checksum "+s.rancher.Settings().Checksum()+" --worker", "NAME:.spec.displayName")
		},
		"an import's": func(s *site) {
			explains(s, s.public("v2.15.0").healthy().importCommand("{token}"), "-n c-m-1 get secret crt-token-default-token")
		},
		"escaped by a browser": func(s *site) { explains(s, s.healthy().importCommand("%7Btoken%7D"), "-n c-m-1 get secret") },
	})
}
