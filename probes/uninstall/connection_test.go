package uninstall

import (
	"encoding/base64"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd/api"

	"heeler/probes/cluster"
)

func TestAConnectionThatWouldEndWithRancherIsKnown(t *testing.T) {
	tokenOf := func(account string) string {
		return "e30." + base64.RawURLEncoding.EncodeToString([]byte(`{"sub":"system:serviceaccount:`+account+`"}`)) + ".c2ln"
	}
	for name, test := range map[string]struct {
		config  rest.Config
		through bool
	}{
		"Rancher's proxy":          {rest.Config{Host: "https://rancher.example/k8s/clusters/local"}, true},
		"authorized endpoint":      {rest.Config{BearerToken: "kubeconfig-u-b4qkhsnliz:x7k2"}, true},
		"API token":                {rest.Config{BearerToken: "token-9x8kq:x7k2"}, true},
		"Rancher's command":        {rest.Config{ExecProvider: &api.ExecConfig{Command: "/usr/bin/rancher"}}, true},
		"the agent's account":      {rest.Config{BearerToken: tokenOf("cattle-system:cattle")}, true},
		"an account of the user's": {rest.Config{BearerToken: tokenOf("kube-system:cattle-admin")}, false},
		"a cloud's command":        {rest.Config{ExecProvider: &api.ExecConfig{Command: "aws"}}, false},
		"a host called rancher":    {rest.Config{Host: "https://rancher.example:6443"}, false},
	} {
		if _, through := ThroughRancher(&test.config, cluster.Connection{}); through != test.through {
			t.Errorf("%s: got %t", name, through)
		}
	}
}
