package pasted

import (
	"net/url"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// tokenPlaceholder stands in the commands that Rancher stores from 2.13.8, 2.14.4 and 2.15. Only its API fills it in.
const tokenPlaceholder = "{token}"

// TokenFault is nil unless the command was read from Rancher's stored objects, and so has no token.
func (r *Registration) TokenFault() *probes.Finding {
	if token, _ := url.PathUnescape(r.Token); token != tokenPlaceholder { // What cannot be unescaped is not it.
		return nil
	}
	values := content.Values{key.Placeholder: tokenPlaceholder, key.StoredCommand: content.Yes, key.ClusterID: r.Cluster}
	if r.Agent == ClusterAgent {
		// The kubeconfig of an import is not that of Rancher's own cluster.
		values[key.Kubeconfig], values[key.Context] = "", ""
	}
	return &probes.Finding{Cause: cause.CommandPlaceholderLeft, Values: values,
		Detail: []content.Message{msg.CommandTokenNotFilledIn(tokenPlaceholder)}}
}
