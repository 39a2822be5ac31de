package uninstall

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

// look returns nil after reporting why there is no survey.
func look(ctx context.Context, env probes.Env, report *probes.Report) (*Survey, *cluster.Client) {
	report.About(env.Values[key.APIServer])
	config, err := cluster.Config(env)
	if err != nil {
		report.Block(cluster.Trouble(env, err))
		return nil, nil
	}
	if finding, through := ThroughRancher(config, cluster.ConnectionOf(env.Values)); through {
		report.Find(finding)
		report.Flag(key.UninstallRefused, true)
		return nil, nil
	}
	var s *Survey
	client, err := cluster.Open(env)
	if err == nil {
		s, err = Inspect(ctx, env, client, report.Progress)
	}
	if err != nil {
		report.Block(cluster.Trouble(env, err))
	}
	return s, client
}

func (s *Survey) reportObstacles(report *probes.Report) bool {
	obstacles := s.Obstacles()
	for _, obstacle := range obstacles {
		report.Find(obstacle)
	}
	if finding, unread := s.Unread(s.scanned); unread {
		report.Check(probes.CouldNotCheck, msg.NamespaceKindsUnread(len(finding.Evidence)))
	}
	return len(obstacles) > 0
}

// Locate says what kind of cluster this is, and who depends on its Rancher.
func Locate(ctx context.Context, env probes.Env, report *probes.Report) {
	if s, _ := look(ctx, env, report); s != nil {
		s.reportLocation(env.Values[key.KubernetesVersion], report)
	}
}

func (s *Survey) reportLocation(kubernetesVersion string, report *probes.Report) {
	if s.harvester() != nil {
		report.Flag(key.UninstallRefused, s.reportObstacles(report))
		return
	}
	own := s.reportPlace(report)
	if own {
		report.Fact(key.LocalCluster, kubernetesVersion)
	}
	if s.trace != nil {
		s.reportLife(report)
		s.reportRelease(report)
		s.reportVersion(report)
		report.Check(probes.Pass, msg.UninstallDirect)
	}
	if count := len(s.downstream()); count > 0 {
		report.Check(probes.Warn, msg.UninstallDependants(count))
	} else if own {
		report.Check(probes.Pass, msg.UninstallNoDependants)
	}
	report.Flag(key.UninstallRefused, s.reportObstacles(report))
	for _, finding := range []probes.Finding{s.dependants(), s.connection()} {
		if len(finding.Evidence) > 0 && finding.Severity == content.Warn {
			report.Find(finding)
		}
	}
	report.Flag(key.UninstallFound, s.HasWork())
	if own && s.holdsOnlyRancher() {
		report.Check(probes.Pass, msg.UninstallOnlyRancher)
		report.Find(probes.Finding{Cause: cause.UninstallRebuildIsSimpler, Object: installation})
	}
}

// reportPlace returns whether this is Rancher's own cluster.
func (s *Survey) reportPlace(report *probes.Report) bool {
	agent := s.find(func(item *Item) bool { return isAgent(item.Object) })
	server := cmp.Or(
		s.find(s.isServerWorkload),
		// An agent makes a record of that name too, so it counts only where there is none.
		s.find(func(item *Item) bool {
			return agent == nil && item.Is(managementClusters) && isLocal(item.Object)
		}),
		s.find(func(item *Item) bool { return s.isServer(item.Object) }))
	switch {
	case server != nil:
		report.Check(probes.Pass, msg.UninstallOwnCluster(server.String()))
	case agent != nil:
		report.Check(probes.Warn, msg.UninstallDownstreamCluster)
	case s.trace != nil:
		report.Check(probes.Pass, msg.UninstallWasHere(s.trace.String()))
	case s.HasWork():
		report.Check(probes.Pass, msg.UninstallUnfinished)
	default:
		report.Check(probes.Pass, msg.UninstallNoTrace)
	}
	return server != nil
}

func (s *Survey) reportLife(report *probes.Report) {
	if len(s.Running) == 0 {
		report.Check(probes.Pass, msg.NamespaceOwnerGone(s.rancher().Name))
		return
	}
	report.Check(probes.Warn, msg.UninstallRuns(s.Running[0].Subject))
	if !slices.ContainsFunc(s.Running, func(sign namespace.Sign) bool { return sign.Namespace != metav1.NamespaceSystem }) {
		report.Find(probes.Finding{Cause: cause.UninstallLeaseOnly, Object: s.Running[0].Ref, Evidence: []probes.Evidence{s.Running[0].Evidence}})
	}
}

// reportRelease mentions an uninstall by Helm that got stuck, usually in its hook. heeler runs no hook.
func (s *Survey) reportRelease(report *probes.Report) {
	stuck := s.find(func(item *Item) bool {
		return item.Goes && item.Namespace == home && (isReleaseRecord(item.Object) && item.Labels["status"] == "uninstalling" ||
			item.Is("jobs.batch") && strings.HasSuffix(item.Name, "-post-delete"))
	})
	if stuck != nil {
		report.Check(probes.Warn, msg.UninstallHelmStuck(stuck.String()))
	}
}

// reportVersion is for the summary. The chart's version is Rancher's.
func (s *Survey) reportVersion(report *probes.Report) {
	if charted := s.find(func(item *Item) bool { return s.footprint.Chart.MatchString(item.Labels["chart"]) }); charted != nil {
		report.Fact(key.RancherVersion, "v"+strings.TrimLeftFunc(charted.Labels["chart"], func(r rune) bool { return !unicode.IsDigit(r) }))
		report.Fact(key.InstallOption, "Helm")
	}
}

func (s *Survey) holdsOnlyRancher() bool {
	return !slices.ContainsFunc(s.Namespaces, func(space *Namespace) bool {
		if space.Name == metav1.NamespaceDefault {
			return slices.ContainsFunc(space.Contents, func(item *Item) bool { return !item.Goes && (isWorkload(item.Object) || holdsData(item.Object)) })
		}
		return !space.Goes && !s.footprint.Namespaces.Base.MatchString(space.Name)
	})
}

// readReinstallers finds the HelmCharts with which RKE2 or K3s would install Rancher again. They are theirs, so they stay.
func (s *Survey) readReinstallers(ctx context.Context, client *cluster.Client) ([]probes.Finding, error) {
	type helmChart struct {
		metav1.ObjectMeta `json:"metadata"`
		Spec              struct {
			Chart string `json:"chart"`
		} `json:"spec"`
	}
	example := s.find(func(item *Item) bool { return item.Is("helmcharts.helm.cattle.io") })
	if example == nil {
		return nil, nil
	}
	charts, err := cluster.List[helmChart](ctx, client, example.Resource, "", metav1.ListOptions{})
	var found []probes.Finding
	for _, chart := range charts {
		if name := path.Base(chart.Spec.Chart); name == "rancher" || s.footprint.Chart.MatchString(name) {
			found = append(found, probes.Finding{Cause: cause.UninstallReinstaller, Object: probes.Ref{Kind: "HelmChart", Namespace: chart.Namespace, Name: chart.Name},
				Evidence: []probes.Evidence{{Subject: chart.Namespace + "/HelmChart/" + chart.Name}}})
		}
	}
	return found, err
}
