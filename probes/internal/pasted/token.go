package pasted

import (
	"net/url"

	"heeler/content"
	"heeler/probes"
)

// tokenPlaceholder stands in the commands that Rancher stores from 2.13.8, 2.14.4 and 2.15. Only its API fills it in.
const tokenPlaceholder = "{token}"

// TokenFault is nil unless the command was read from Rancher's stored objects, and so has no token.
func (r *Registration) TokenFault() *probes.Finding {
	if token, _ := url.PathUnescape(r.Token); token != tokenPlaceholder { // What cannot be unescaped is not it.
		return nil
	}
	values := content.Values{"placeholder": tokenPlaceholder, "stored-command": "yes", "cluster-id": r.Cluster}
	if r.Agent == ClusterAgent {
		// The kubeconfig of an import is not that of Rancher's own cluster.
		values["kubeconfig"], values["context"] = "", ""
	}
	return &probes.Finding{Cause: "command.placeholder-left", Values: values,
		Detail: []content.Message{content.Msg("command.token-not-filled-in", "placeholder", tokenPlaceholder)}}
}
