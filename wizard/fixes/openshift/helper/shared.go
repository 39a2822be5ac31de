package helper

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// The lines by which a daemon's configuration offers something.
var (
	haproxyOffers = regexp.MustCompile(`^(listen|frontend)\s`)
	namedOffers   = regexp.MustCompile(`^(zone|view|include)\s`)
	dnsmasqOffers = regexp.MustCompile(`^(address|host-record|cname|srv-host|addn-hosts|server|listen-address|dhcp-range)=`)
)

// othersServed are the lines by which the running daemon serves something that heeler's file could end.
func (s service) othersServed(ctx context.Context, m machine.Machine) []probes.Evidence {
	if s.offers == nil || !s.isActive(ctx) {
		return nil
	}
	config := s.files[0]
	paths, kept := []string{config.target}, ""
	switch ours := config.isOurs(m); {
	case ours && s.beside != nil:
		// The daemon has lived with heeler's file before, and others have files of their own.
		return nil
	case ours:
		kept = config.text
	default:
		for _, pattern := range s.beside {
			matches, _ := filepath.Glob(pattern)
			paths = append(paths, matches...)
		}
	}
	var lines []probes.Evidence
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		text, _ := m.ReadText(path) // A file that cannot be read cannot be replaced either.
		for i, line := range strings.Split(text, "\n") {
			if line = strings.TrimSpace(line); s.offers.MatchString(line) && !strings.Contains(kept, "\n"+line+"\n") {
				lines = append(lines, probes.Evidence{Subject: path, Line: i + 1, Text: line})
			}
		}
	}
	return lines
}

// sharing gives what is at stake in the daemons that accept-loss names, and an obstacle for any other that has something to lose.
func sharing(ctx context.Context, env probes.Env, p *plan.Plan, due []service) (accepted []probes.Evidence, obstacles []probes.Finding) {
	var units []string
	var guarded []probes.Evidence
	for _, s := range due {
		if lines := s.othersServed(ctx, env.Machine); slices.Contains(env.Names(key.AcceptLoss), s.unit) {
			accepted = append(accepted, lines...)
		} else if lines != nil {
			units, guarded = append(units, s.unit), append(guarded, lines...)
		}
	}
	return accepted, stage.Seen(probes.Finding{Cause: cause.OCPHelperShared, Evidence: guarded,
		Values: content.Values{key.Services: strings.Join(units, ","), key.Path: helper.Folder(p)}})
}
