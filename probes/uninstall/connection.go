package uninstall

import (
	"encoding/base64"
	"path/filepath"
	"regexp"
	"strings"

	"k8s.io/client-go/rest"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// ranchersAccount is the subject of a token that was taken from one of Rancher's service accounts.
var ranchersAccount = regexp.MustCompile(`"system:serviceaccount:(cattle|fleet)-`)

// rancherToken is the shape of the tokens in the kubeconfigs that Rancher hands out.
var rancherToken = regexp.MustCompile(`^(ext/)?(kubeconfig|token)-[\w.-]+:\w+$`)

// ThroughRancher reports a connection that would end with Rancher. That includes an authorized
// cluster endpoint, which is reached directly but has its tokens checked by a pod of Rancher's.
func ThroughRancher(config *rest.Config, connection cluster.Connection) (probes.Finding, bool) {
	finding := probes.Finding{Cause: cause.UninstallThroughRancher, Object: connection.File(), Evidence: []probes.Evidence{{Subject: config.Host}}}
	if strings.Contains(config.Host, "/k8s/clusters/") {
		return finding, true
	}
	finding.Evidence[0].Note = msg.UninstallRancherToken
	return finding, rancherToken.MatchString(config.BearerToken) || ranchersAccount.Match(claimsOf(config.BearerToken)) ||
		config.ExecProvider != nil && filepath.Base(config.ExecProvider.Command) == "rancher"
}

// claimsOf is empty for a token that is no JWT.
func claimsOf(token string) []byte {
	parts := strings.Split(token, ".")
	if len(parts) != 3 {
		return nil
	}
	claims, _ := base64.RawURLEncoding.DecodeString(parts[1])
	return claims
}
