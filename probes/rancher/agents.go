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

func isAgreed(env probes.Env, cluster probes.Evidence) bool {
	return slices.Contains(env.Names(key.AcceptDisconnect), cluster.Subject)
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
	if clusters = slices.DeleteFunc(clusters, func(c probes.Evidence) bool { return isAgreed(s.env, c) }); len(clusters) == 0 {
		return nil
	}
	fault := &probes.Finding{Cause: cause.RancherAgentsCutOff, Evidence: clusters, Values: content.Values{}}
	if s.moves() != nil {
		fault.Detail, fault.Values[key.Moves] = []content.Message{msg.RancherAddressChanges(s.URL())}, "yes"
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
	if fault = s.PinnedServerURL(); fault != nil {
		report.Find(*fault)
	} else if fault = s.cutOff(ctx); fault != nil {
		report.Find(*fault)
		clusters, _ := s.registered(ctx) // The finding says so if they cannot be read.
		var options []probes.Option
		for _, c := range clusters {
			options = append(options, probes.Option{Value: c.Subject, Note: probes.Verbatim(c.Text)})
		}
		report.Offer(key.AcceptDisconnect, options)
	}
}

// Reconnect says what is left to do on the clusters that the user agreed to disconnect.
func Reconnect(ctx context.Context, env probes.Env, report *probes.Report) {
	s := look(ctx, env, report)
	if s == nil {
		return
	}
	clusters, err := s.registered(ctx)
	if err != nil {
		report.Block(cluster.Trouble(env, err))
	} else if clusters = slices.DeleteFunc(clusters, func(c probes.Evidence) bool { return !isAgreed(env, c) }); len(clusters) > 0 {
		report.Find(probes.Finding{Cause: cause.RancherAgentsToReconnect, Evidence: clusters})
	}
}
