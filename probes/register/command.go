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
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/pasted"
	"heeler/probes/internal/settings"
)

// Look sees whether an agent or Rancher itself is on this machine already.
func Look(_ context.Context, env probes.Env, report *probes.Report) {
	found := installed.Detect(env.Machine)
	situation := "new"
	// A kubeconfig that the user names is taken for Rancher's; one merely lying here may be any cluster's.
	named := env.Values["kubeconfig"] != "" || env.Values["context"] != "" || env.Values["command"] == "" && env.Machine.Getenv("KUBECONFIG") != ""
	if env.Values["command"] == "" && (named || found.Has(installed.RKE1Node) || found.Has(installed.SystemAgent) || found.Has(installed.RancherDocker)) {
		situation = "hangs"
	}
	report.Flag("rancher-kubeconfig", named)
	report.Fact("likely-situation", situation)
	report.Fact("rancher-container", found.RancherContainer().Name)
	flags := settings.Config{settings.Flags(found.RegisteringAgent().Args)}
	report.Fact("agent-server", flags.Value("server"))
	report.Fact("agent-checksum", flags.Value("ca-checksum"))
}

// mended are the faults that the handed-over command no longer has.
var mended = []string{"command.typographic-characters", "command.broken-continuation", "register.unknown-flag"}

// ownTrust is a word with which curl or wget skips the machine's CAs.
var ownTrust = regexp.MustCompile(`^(-[a-zA-Z]*k[a-zA-Z]*|--insecure|--no-check-certificate|--cacert|--capath|--ca-certificate.*|CURL_CA_BUNDLE=.*|SSL_CERT_FILE=.*)$`)

// Command parses the pasted registration command. It never runs it.
func Command(_ context.Context, env probes.Env, report *probes.Report) {
	commands := pasted.Commands(pasted.Lines(env.Values["command"]))
	i := slices.IndexFunc(commands, func(command pasted.Command) bool { return command.Registration() != nil })
	if i < 0 {
		report.Block(probes.Finding{Cause: "register.not-a-command"})
		return
	}
	report.About("command")
	r := commands[i].Registration()
	report.Check(probes.Pass, content.Msg("register.kind-"+string(r.Agent), "roles", cmp.Or(strings.Join(r.Roles, ", "), "-"), "server", r.Server))
	unmended := false
	if r.TokenFault() != nil {
		r.Token = ""
	}
	for _, fault := range evidence.CommandFaults(commands[i]) {
		if fault.Cause == "register.server-url-wrong" {
			continue // A guess from the address's looks; the next step tries it.
		}
		fault.Handouts = nil
		unmended = unmended || !slices.Contains(mended, fault.Cause)
		report.Find(fault)
	}

	report.Fact("checked-at", time.Now().Format(time.RFC3339Nano))
	report.Flag("fetch-verifies", r.Agent != pasted.DockerAgent && !slices.ContainsFunc(slices.Concat(commands[i].Calls()...), ownTrust.MatchString))
	report.Fact("agent", string(r.Agent))
	report.Fact("agent-image", agentImage(commands[i]))
	report.Fact("token", r.Token)
	report.Fact("ca-checksum", r.Checksum)
	report.Fact("node-name", r.NodeName)
	report.Fact("role", strings.Join(r.Roles, ","))
	// The system-agent's command does not say whether the cluster is RKE2 or K3s.
	report.Fact("distribution", map[pasted.Agent]string{pasted.DockerAgent: "rke1", pasted.SystemAgent: cmp.Or(env.Values["distribution"], "rke2")}[r.Agent])
	if !strings.ContainsAny(r.Server, "<>$") {
		report.Fact("server", r.Server)
	}
	if !unmended {
		report.Fact("registration", r.Line())
		report.Find(probes.Finding{Cause: "register.command", Handouts: []probes.Handout{
			{Title: content.Msg("register.run-on-" + string(r.Agent)), Text: r.Line(), Shell: true}}})
	}
}

// Checksum catches a command that does not suit Rancher's CA: a Docker agent's that lost its
// checksum, and another agent's whose first download comes before any checksum counts.
func Checksum(_ context.Context, env probes.Env, report *probes.Report) {
	report.About("checksum")
	if checksum := env.Values["rancher-ca-checksum"]; env.Values["agent"] == string(pasted.DockerAgent) && env.Values["ca-checksum"] == "" && checksum != "" {
		report.Find(probes.Finding{Cause: "register.checksum-missing", Evidence: []probes.Evidence{{Subject: "cacerts", Text: checksum}}})
	}
	if ca := env.Values["untrusted-ca"]; ca != "" && env.Values["fetch-verifies"] != "" {
		finding := probes.Finding{Cause: "register.download-untrusted", Evidence: []probes.Evidence{{Subject: "cacerts", Text: ca}}}
		if env.Values["agent"] == string(pasted.ClusterAgent) {
			// It may be run on another machine.
			finding.Severity, finding.Values = content.Warn, content.Values{"import": "yes"}
		}
		report.Find(finding)
	}
}
