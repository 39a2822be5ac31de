package wizard

import (
	"maps"
	"net/netip"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/wizard/internal/redact"
)

// Redact masks the secrets in any text, and gives its names and addresses aliases. path is the text's file, or "-".
func (w *Wizard) Redact(text, path string) string {
	// Escape sequences go first: one inside a token would hide it from the patterns.
	text = content.PlainLines(text)
	known := redact.Known{Own: w.ownPhrases, Names: redact.Names{Hosts: []string{w.survey().Facts[key.ThisHost]}, Users: w.localUsers()}}
	if path != "-" {
		// A bundle's folder is named after its node.
		absolute, _ := filepath.Abs(w.machine.UserPath(path)) // Without it there is only one clue less.
		known.Clues = []string{absolute}
		if name := strings.TrimSpace(text); strings.HasPrefix(filepath.Base(path), "hostname") && !strings.ContainsAny(name, " \n") {
			known.Hosts = append(known.Hosts, name)
		}
	}
	return redact.Texts([]string{text}, known)[0]
}

// MaskJSON masks the secrets in a JSON document made from the screen, and keeps its names.
func (s Screen) MaskJSON(document []byte) []byte { return redact.SecretsInJSON(document, s.known) }

func (w *Wizard) localUsers() []string {
	return []string{w.machine.Getenv("USER"), w.machine.Getenv("SUDO_USER")}
}

func (w *Wizard) ownPhrases() []string { return w.Catalogue.Phrases(w.Lang) }

// knownSecrets are the run's secret answers, and those that the text given to it showed.
func (s *Session) knownSecrets() redact.Known {
	return redact.Known{Secrets: append(s.secrets(), s.source.secrets...), Own: s.wizard.ownPhrases}
}

// hostNames leaves out addresses, which have aliases of their own.
func hostNames(hosts ...string) redact.Names {
	return redact.Names{Hosts: slices.DeleteFunc(hosts, func(host string) bool {
		_, notAddress := netip.ParseAddr(host)
		return host == "" || notAddress == nil
	})}
}

// knownToRun is all that the run has learned, also in steps and findings that a summary leaves out.
func (s *Session) knownToRun() redact.Known {
	known := s.knownSecrets()
	known.Users = s.wizard.localUsers()
	known.Add(s.run.Names)
	learn := func(values content.Values) {
		values = maps.Clone(values)
		maps.DeleteFunc(values, func(key key.ID, _ string) bool { return s.isPasted(key) })
		known.Clues = append(known.Clues, clues(values)...)
		for _, key := range values.Keys() {
			switch value := values[key]; s.wizard.Catalogue.Keys[key].Type {
			case content.HostsKey:
				known.Hosts = append(known.Hosts, value)
			case content.ClusterKey:
				// A context is often user@cluster, or on OpenShift namespace/cluster/user.
				known.Clusters = append(known.Clusters, strings.ReplaceAll(value, "/", " "))
			case content.DomainKey:
				known.Domains = append(known.Domains, value)
			case content.UserKey:
				known.Users = append(known.Users, value)
			}
		}
	}
	learn(s.run.Machine)
	learn(s.run.Answers)
	learn(s.values())
	for _, visit := range s.run.Trail {
		if visit.Result == nil {
			continue
		}
		learn(visit.Result.Facts)
		known.Clues = append(known.Clues, quotedIn(visit.Result)...)
		for _, finding := range visit.Result.Findings {
			known.Clues = append(known.Clues, clues(finding.Values)...)
			for _, ref := range append([]probes.Ref{finding.Object}, finding.Affects...) {
				known.Hosts = append(known.Hosts, hostNames(ref.Machine()).Hosts...)
			}
			for _, detail := range finding.Detail {
				known.Clues = append(known.Clues, clues(detail.Values)...)
			}
		}
		for _, check := range visit.Result.Checks {
			known.Clues = append(known.Clues, clues(check.Message.Values)...)
		}
	}
	return known
}

// clues are values written as fields, whose keys may say what they name.
func clues(values content.Values) []string {
	var fields []string
	for _, key := range values.Keys() {
		fields = append(fields, key.String()+"="+strconv.Quote(values[key]))
	}
	return fields
}

// quotedIn is the outside text in a result's evidence.
func quotedIn(result *probes.Result) []string {
	var quoted []string
	for _, finding := range result.Findings {
		for _, evidence := range finding.Evidence {
			quoted = append(quoted, evidence.Subject, evidence.Text)
		}
	}
	return quoted
}
