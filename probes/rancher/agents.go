package rancher

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// downstream is Rancher's record of a cluster.
type downstream struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		DisplayName string `json:"displayName"`
	} `json:"spec"`
}

// registered are the clusters whose agents call this Rancher. Subject is the id, as two may have one display name.
func (s *State) registered(ctx context.Context) ([]probes.Evidence, error) {
	all, err := cluster.List[downstream](ctx, s.client, Settings.GroupVersion().WithResource("clusters"), "", metav1.ListOptions{})
	var clusters []probes.Evidence
	for _, record := range all {
		if record.Metadata.Name != "local" {
			clusters = append(clusters, probes.Evidence{Subject: record.Metadata.Name, Text: record.Spec.DisplayName})
		}
	}
	return clusters, unlessAbsent(err)
}

func (s *State) isAgreed(cluster probes.Evidence) bool {
	return slices.Contains(probes.Env{Values: s.answers}.Names(key.AcceptDisconnect), cluster.Subject)
}

// affecting is nil without clusters.
func affecting(id cause.ID, clusters []probes.Evidence) *probes.Finding {
	if len(clusters) == 0 {
		return nil
	}
	finding := &probes.Finding{Cause: id, Evidence: clusters}
	for _, c := range clusters[:min(len(clusters), probes.MaxEvidence)] {
		finding.Affects = append(finding.Affects, probes.Ref{Kind: "Cluster", Name: c.Subject})
	}
	return finding
}

// Strands lists the changes to a running Rancher after which its agents may no longer connect.
func (s *Setup) Strands() []probes.Evidence {
	if s.Deployment == nil {
		return nil
	}
	changes := slices.Concat(s.moves(), s.changesCA())
	if was := s.installed().tls; was != "" && was != s.TLS {
		changes = append(changes, probes.Evidence{Subject: "TLS", Text: string(was) + " -> " + string(s.TLS)})
	}
	return changes
}

func (s *Setup) moves() []probes.Evidence {
	if was := s.installed().host; was != "" && was != s.Host && !s.isKeptAlive(was) {
		return append([]probes.Evidence{{Subject: "hostname", Text: was + " -> " + s.Host}}, s.ServerURLMove()...)
	}
	return s.ServerURLMove()
}

func (s *Setup) changesCA() []probes.Evidence {
	was := s.installed()
	changes := was.tls != "" && ((was.tls == SelfMade) != (s.TLS == SelfMade) || s.Bundle.CA != "")
	if was.privateCA {
		changes = s.Secret(CASecret) != nil && (s.Bundle.CA == "" || !s.Trusts(s.Bundle.CA))
	}
	if !changes {
		return nil
	}
	return []probes.Evidence{{Subject: "CA", Note: msg.RancherCAChanges}}
}

// cutOff names the clusters that a new address or CA would disconnect, unless the user has named them.
func (s *Setup) cutOff(ctx context.Context) *probes.Finding {
	if s.Deployment == nil || s.moves() == nil && s.changesCA() == nil {
		return nil
	}
	clusters, err := s.registered(ctx)
	if err != nil {
		return new(cluster.Trouble(s.env, err))
	}
	return s.judgeCutOff(clusters)
}

func (s *Setup) judgeCutOff(clusters []probes.Evidence) *probes.Finding {
	fault := affecting(cause.RancherAgentsCutOff, slices.DeleteFunc(clusters, s.isAgreed))
	if fault == nil {
		return nil
	}
	if s.moves() != nil {
		fault.Detail, fault.Values = []content.Message{msg.RancherAddressChanges(s.URL())}, content.Values{key.Moves: content.Yes}
	}
	if s.changesCA() != nil {
		fault.Detail = append(fault.Detail, msg.RancherCAIsReplaced)
	}
	return fault
}

// Agents stops a change to a running Rancher before its first step, if it would disconnect a cluster.
func Agents(ctx context.Context, env probes.Env, report *probes.Report) {
	if env.Values[key.InstalledVersion] == "" {
		return
	}
	report.About(env.Values[key.APIServer])
	s, fault := Describe(ctx, env)
	if fault != nil {
		report.Block(*fault)
		return
	}
	if !find(report, s.PinnedServerURL()) && find(report, s.cutOff(ctx)) {
		clusters, _ := s.registered(ctx) // The finding says so if they cannot be read.
		var options []probes.Option
		for _, c := range clusters {
			options = append(options, probes.Option{Value: c.Subject, Note: probes.Verbatim(c.Text)})
		}
		report.Offer(key.AcceptDisconnect, options)
	}
}

// Reconnect says what is left to do on the clusters that the user agreed to disconnect.
var Reconnect = onCluster(func(ctx context.Context, env probes.Env, s *State, report *probes.Report) {
	if clusters, err := s.registered(ctx); err != nil {
		report.Block(cluster.Trouble(env, err))
	} else {
		find(report, s.toReconnect(clusters))
	}
})

func (s *State) toReconnect(clusters []probes.Evidence) *probes.Finding {
	return affecting(cause.RancherAgentsToReconnect, slices.DeleteFunc(clusters, func(c probes.Evidence) bool { return !s.isAgreed(c) }))
}
