package rancher

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/chart"
	"heeler/probes/machine"
)

const maxOffered = 5

// Archive checks the chart file against the cluster.
func Archive(_ context.Context, env probes.Env, report *probes.Report) {
	path := env.Values[key.RancherChart]
	report.About(path)
	found, fault := readChart(env.Machine, path, chartName)
	if fault != nil {
		report.Block(*fault)
		return
	}
	judgeChart(env.Values, found, report)
	if list := filepath.Join(filepath.Dir(path), "rancher-images.txt"); slices.Contains(filesIn(env.Machine, filepath.Dir(path), ".txt"), list) {
		report.Fact(key.FoundImages, list)
	}
}

func readChart(m machine.Machine, path, name string) (chart.Chart, *probes.Finding) {
	found, err := chart.Read(m, path)
	flag := map[string]key.ID{chartName: key.Rancher, certManagerChart: key.CertManager}[name]
	unusable := &probes.Finding{Cause: cause.HelmChartUnusable, Object: probes.File(path), Values: content.Values{flag: content.Yes}}
	switch {
	case errors.Is(err, chart.ErrNotAChart):
		unusable.Evidence = []probes.Evidence{{Subject: path, Text: err.Error()}}
	case err != nil:
		return found, new(probes.Unreadable(path, err))
	case found.Name != name:
		unusable.Evidence = []probes.Evidence{{Subject: path, Note: msg.RancherOtherChart(found.Name)}}
	default:
		return found, nil
	}
	return found, unusable
}

// Repository offers the last release of each line that runs on this cluster.
func Repository(ctx context.Context, env probes.Env, report *probes.Report) {
	if charts := published(ctx, env, report); charts != nil {
		offerVersions(env.Values, charts, report)
	}
}

func offerVersions(answers content.Values, charts []chart.Chart, report *probes.Report) {
	allowed := func(c chart.Chart) bool {
		limit, _ := c.Limit() // One that is not understood allows all.
		return limit.Allows(answers[key.KubernetesVersion])
	}
	offered := slices.DeleteFunc(slices.Clone(charts), func(c chart.Chart) bool { return !c.Final() || !allowed(c) })
	offered = slices.CompactFunc(offered, func(a, b chart.Chart) bool { return a.Line() == b.Line() })
	// One that was planned for when the cluster was built comes first.
	if planned := wantedIn(charts, answers[key.RancherVersion]); planned != nil && allowed(*planned) {
		offered = slices.Insert(slices.DeleteFunc(offered, func(c chart.Chart) bool { return c == *planned }), 0, *planned)
	}
	if installed := answers[key.InstalledVersion]; installed != "" {
		offered = []chart.Chart{{Version: installed}}
	}
	if len(offered) == 0 {
		judgeChart(answers, charts[0], report)
		return
	}
	var options []probes.Option
	for _, c := range offered[:min(len(offered), maxOffered)] {
		options = append(options, probes.Option{Value: c.Version})
	}
	report.Offer(key.RancherVersion, options)
	report.Fact(key.FoundVersion, offered[0].Version)
}

// Choice finds the chosen version in the repository.
func Choice(ctx context.Context, env probes.Env, report *probes.Report) {
	charts := published(ctx, env, report)
	if chosen := wantedIn(charts, env.Values[key.RancherVersion]); chosen != nil {
		judgeChart(env.Values, *chosen, report)
	} else if charts != nil {
		report.Block(notPublished(env.Values[key.RancherVersion]))
	}
}

// wantedIn takes a line such as 2.9 for its last release.
func wantedIn(charts []chart.Chart, version string) *chart.Chart {
	wanted := strings.TrimPrefix(version, "v")
	return first(charts, func(c chart.Chart) bool {
		return strings.TrimPrefix(c.Version, "v") == wanted || c.Final() && c.Line() == wanted
	})
}

func notPublished(version string) probes.Finding {
	return probes.Finding{Cause: cause.HelmVersionNotPublished, Evidence: []probes.Evidence{{Subject: version}}}
}

func published(ctx context.Context, env probes.Env, report *probes.Report) []chart.Chart {
	repository := env.Values[key.RancherRepo]
	report.About(repository)
	charts, fault := readIndex(ctx, env.Machine, repository, chartName)
	if fault != nil {
		report.Block(*fault)
	}
	return charts
}

func readIndex(ctx context.Context, m machine.Machine, repository, name string) ([]chart.Chart, *probes.Finding) {
	charts, err := chart.Published(ctx, m, repository, name)
	if err != nil {
		return nil, &probes.Finding{Cause: cause.HelmRepositoryUnreachable, Evidence: []probes.Evidence{{Subject: withoutPassword(repository), Text: err.Error()}}}
	}
	return charts, nil
}

func judgeChart(answers content.Values, c chart.Chart, report *probes.Report) {
	report.Fact(key.ChartVersion, c.Version)
	find(report, otherVersion(answers[key.InstalledVersion], c.Version))
	if limit, understood := c.Limit(); understood {
		judgeLimit(answers, c.Version, limit, report)
	} else {
		report.Check(probes.CouldNotCheck, msg.RancherLimitLeftToHelm(c.KubeVersion))
	}
}

func otherVersion(installed, chosen string) *probes.Finding {
	if installed == "" || installed == strings.TrimPrefix(chosen, "v") {
		return nil
	}
	return &probes.Finding{Cause: cause.RancherOtherVersion, Detail: []content.Message{msg.RancherVersions(chosen, installed)}}
}

func judgeLimit(answers content.Values, version string, limit chart.Limit, report *probes.Report) {
	kubernetes := answers[key.KubernetesVersion]
	if limit.Allows(kubernetes) {
		report.Check(probes.Pass, msg.RancherVersionFits(kubernetes, version))
		return
	}
	report.Find(probes.Finding{Cause: cause.HelmKubeVersion, Values: content.Values{key.Walked: content.Yes},
		Detail: []content.Message{msg.RancherVersionTooOld(kubernetes, limit.Newest(), version)}})
}

// filesIn lists the small files that end in one of the extensions, to find what need not be asked.
func filesIn(m machine.Machine, folder string, extensions ...string) []string {
	const maxFiles, maxBytes = 200, 4 << 20
	entries, _ := m.ReadDir(folder) // Then nothing is found, and the user is asked.
	var files []string
	for _, entry := range entries {
		if slices.Contains(extensions, strings.ToLower(filepath.Ext(entry.Name()))) && len(files) < maxFiles {
			if info, err := entry.Info(); err == nil && info.Size() <= maxBytes {
				files = append(files, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return files
}
