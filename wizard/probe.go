package wizard

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/site"
)

// probesAtOnce bounds the hosts that work at one time.
const probesAtOnce = 64

func (s *Session) probe(ctx context.Context, id string, watch func(Screen)) {
	visit := s.visit()
	earlier := visit.Result
	report := s.shownReport(s.wizard.Catalogue.Probes[id].Doing, watch)
	s.probeAll(ctx, s.targets(ctx, id, report), report)
	if ctx.Err() != nil {
		visit.Result, s.cancelled = earlier, true
		return
	}
	for _, before := range slices.Backward(s.cut) {
		if earlier == nil && slices.Equal(before.At, visit.At) {
			earlier = before.Result
		}
	}
	visit.Result = withHistory(report.Result(), earlier)
	s.studySources(visit.Result)
	s.follow(fixOutcome{})
}

// shownReport puts the result on the screen as it grows.
func (s *Session) shownReport(usually content.Text, watch func(Screen)) *probes.Report {
	visit, doing := s.visit(), usually.Fill(s.wizard.Lang, s.values())
	report := &probes.Report{Changed: func(result probes.Result, progress probes.Progress) {
		visit.Result = &result
		screen := s.working(cmp.Or(s.wizard.Say(result.Doing), doing), progress)
		for _, id := range result.Suspects {
			if known := s.wizard.Catalogue.Cause(id); known != nil {
				screen.Checks = append(screen.Checks, Check{Status: probes.Warn, Text: s.wizard.Say(msg.WatchSuspected(known.Title.Fill(s.wizard.Lang, nil)))})
			}
		}
		if result.Command != "" {
			screen.Commands = []string{content.PlainLines(result.Command)}
		}
		watch(screen)
	}}
	report.Progress(0, 0)
	return report
}

// probeAll runs a probe on each target side by side, and adds the results to what report has of reaching them.
func (s *Session) probeAll(ctx context.Context, targets []target, report *probes.Report) {
	if len(targets) == 0 {
		return
	}
	if len(targets) == 1 && targets[0].remote == nil {
		_ = targets[0].Probe(ctx, targets[0].job, report) // Loading has checked that it exists.
		return
	}
	reaching, results := report.Result(), make([]*probes.Result, len(targets))
	declared := s.wizard.Catalogue.Probes[targets[0].job.Task].Facts
	var mutex sync.Mutex
	show := func(i int, result probes.Result, progress probes.Progress) {
		mutex.Lock()
		defer mutex.Unlock()
		results[i] = &result
		report.Replace(together(reaching, targets, results, declared), progress)
	}
	indexes := make([]int, len(targets))
	for i := range indexes {
		indexes[i] = i
	}
	probes.Each(indexes, probesAtOnce, report, func(i int) {
		own := &probes.Report{}
		// Of several hosts, each is shown when it is done.
		if len(targets) == 1 {
			own.Changed = func(result probes.Result, progress probes.Progress) { show(i, result, progress) }
		}
		if targets[i].Probe(ctx, targets[i].job, own) == nil {
			show(i, own.Result(), probes.Progress{})
		}
	})
	site.ReportTroubles(troublesOf(targets), len(targets), report)
}

// together makes one result of several hosts'. Of a fact the first value stands, and only a declared one is taken from another machine.
func together(all probes.Result, targets []target, results []*probes.Result, declared []key.ID) probes.Result {
	all.Checks, all.Facts, all.Options, all.Blocked = slices.Clone(all.Checks), content.Values{}, map[key.ID][]probes.Option{}, true
	var subjects []string
	for i, result := range results {
		t := targets[i]
		if subjects = append(subjects, t.login.String()); result == nil {
			continue
		}
		subjects = append(subjects, result.Subject)
		if len(targets) == 1 {
			all.Checks = append(all.Checks, result.Checks...)
			all.Path, all.Doing, all.Suspects, all.Command = result.Path, result.Doing, result.Suspects, result.Command
		} else {
			all.Checks = withChecks(all.Checks, *result, t.login.Label())
		}
		for _, finding := range result.Findings {
			all.Findings = append(all.Findings, t.found(finding))
		}
		for name, value := range result.Facts {
			if slices.Contains(declared, name) {
				all.Facts[name] = cmp.Or(all.Facts[name], value)
			}
		}
		maps.Copy(all.Options, result.Options)
		all.Grids, all.Listings = append(all.Grids, result.Grids...), append(all.Listings, result.Listings...)
		all.Blocked = all.Blocked && result.Blocked
	}
	all.Subject, all.Blocked = strings.Join(subjects, " "), all.Blocked && slices.ContainsFunc(results, func(r *probes.Result) bool { return r != nil })
	return all
}

// withChecks gives one line to what several hosts say alike, and keeps each host's order.
func withChecks(checks []probes.Check, result probes.Result, host string) []probes.Check {
	own := result.Checks
	if result.Blocked {
		own = append(slices.Clone(own), probes.Check{Status: probes.CouldNotCheck, Message: msg.FleetNotChecked})
	}
	next := len(checks)
	for _, check := range slices.Backward(own) {
		i := slices.IndexFunc(checks, func(have probes.Check) bool {
			return have.Hosts != nil && have.Status == check.Status && reflect.DeepEqual(have.Message, check.Message)
		})
		if i < 0 {
			i, checks = next, slices.Insert(checks, next, probes.Check{Status: check.Status, Message: check.Message})
		}
		checks[i].Hosts, next = append(checks[i].Hosts, host), i
	}
	return checks
}
