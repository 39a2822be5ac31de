// Package register finds out why a node or a cluster does not join Rancher.
package register

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/pasted"
	"heeler/probes/internal/settings"
)

// Look sees whether an agent or Rancher itself is on this machine already.
func Look(_ context.Context, env probes.Env, report *probes.Report) {
	found := installed.Detect(env.Machine)
	found.ReportHidden(report)
	situation := key.SituationIsNew
	// A kubeconfig that the user names is taken for Rancher's; one merely lying here may be any cluster's.
	named := env.Values[key.Kubeconfig] != "" || env.Values[key.Context] != "" || env.Values[key.Command] == "" && env.Machine.Getenv("KUBECONFIG") != ""
	if env.Values[key.Command] == "" && (named || found.Has(installed.RKE1Node) || found.Has(installed.SystemAgent) || found.Has(installed.RancherDocker)) {
		situation = key.SituationIsHangs
	}
	report.Flag(key.RancherKubeconfig, named)
	report.Fact(key.LikelySituation, situation)
	report.Fact(key.RancherContainer, found.RancherContainer().Name)
	flags := settings.Config{settings.Flags(found.RegisteringAgent().Args)}
	report.Fact(key.AgentServer, flags.Value("server"))
	report.Fact(key.AgentChecksum, flags.Value("ca-checksum"))
}

// corrected are the faults that the handed-over command no longer has.
var corrected = []cause.ID{cause.CommandTypographicCharacters, cause.CommandBrokenContinuation, cause.RegisterUnknownFlag}

// ownTrust is a word with which curl or wget skips the machine's CAs.
var ownTrust = regexp.MustCompile(`^(-[a-zA-Z]*k[a-zA-Z]*|--insecure|--no-check-certificate|--cacert|--capath|--ca-certificate.*|CURL_CA_BUNDLE=.*|SSL_CERT_FILE=.*)$`)

// Command parses the pasted registration command. It never runs it.
func Command(_ context.Context, env probes.Env, report *probes.Report) {
	commands := pasted.Commands(pasted.Lines(env.Values[key.Command]))
	i := slices.IndexFunc(commands, func(command pasted.Command) bool { return command.Registration() != nil })
	if i < 0 {
		report.Block(probes.Finding{Cause: cause.RegisterNotACommand})
		return
	}
	report.About("command")
	r := commands[i].Registration()
	kind, runOn := describe(r)
	report.Check(probes.Pass, kind)
	uncorrected := false
	if r.TokenFault() != nil {
		r.Token = ""
	}
	for _, fault := range evidence.CommandFaults(commands[i]) {
		if fault.Cause == cause.RegisterServerURLWrong {
			continue // A guess from the address's looks; the next step tries it.
		}
		fault.Handouts = nil
		uncorrected = uncorrected || !slices.Contains(corrected, fault.Cause)
		report.Find(fault)
	}

	report.Fact(key.CheckedAt, env.Machine.Now().Format(time.RFC3339Nano))
	report.Flag(key.FetchVerifies, r.Agent != pasted.DockerAgent && !slices.ContainsFunc(slices.Concat(commands[i].Calls()...), ownTrust.MatchString))
	report.Fact(key.Agent, string(r.Agent))
	report.Fact(key.AgentImage, agentImage(commands[i]))
	report.Fact(key.Token, r.Token)
	report.Fact(key.CAChecksum, r.Checksum)
	report.Fact(key.NodeName, r.NodeName)
	report.Fact(key.Role, strings.Join(r.Roles, ","))
	// The system-agent's command does not say whether the cluster is RKE2 or K3s.
	report.Fact(key.Distribution, map[pasted.Agent]string{pasted.DockerAgent: key.DistributionIsRKE1, pasted.SystemAgent: cmp.Or(env.Values[key.Distribution], key.DistributionIsRKE2)}[r.Agent])
	if !strings.ContainsAny(r.Server, "<>$") {
		report.Fact(key.Server, r.Server)
	}
	if !uncorrected {
		report.Fact(key.Registration, r.Line())
		report.Find(probes.Finding{Cause: cause.RegisterCommand, Handouts: []probes.Handout{
			{Title: runOn, Text: r.Line(), Shell: true}}})
	}
}

// Checksum catches a command that does not suit Rancher's CA: a Docker agent's that lost its
// checksum, and another agent's whose first download comes before any checksum counts.
func Checksum(_ context.Context, env probes.Env, report *probes.Report) {
	report.About("checksum")
	if checksum := env.Values[key.RancherCAChecksum]; env.Values[key.Agent] == key.AgentIsDocker && env.Values[key.CAChecksum] == "" && checksum != "" {
		report.Find(probes.Finding{Cause: cause.RegisterChecksumMissing, Evidence: []probes.Evidence{{Subject: "cacerts", Text: checksum}}})
	}
	if ca := env.Values[key.UntrustedCA]; ca != "" && env.Values[key.FetchVerifies] != "" {
		finding := probes.Finding{Cause: cause.RegisterDownloadUntrusted, Evidence: []probes.Evidence{{Subject: "cacerts", Text: ca}}}
		if env.Values[key.Agent] == key.AgentIsCluster {
			// It may be run on another machine.
			finding.Severity, finding.Values = content.Warn, content.Values{key.Import: content.Yes}
		}
		report.Find(finding)
	}
}

func describe(r *pasted.Registration) (kind, runOn content.Message) {
	switch roles := cmp.Or(strings.Join(r.Roles, ", "), "-"); r.Agent {
	case pasted.DockerAgent:
		return msg.RegisterKindDocker(roles, r.Server), msg.RegisterRunOnDocker
	case pasted.SystemAgent:
		return msg.RegisterKindSystemAgent(roles, r.Server), msg.RegisterRunOnSystemAgent
	}
	return msg.RegisterKindCluster(r.Server), msg.RegisterRunOnCluster
}
