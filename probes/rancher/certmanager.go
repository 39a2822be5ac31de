package rancher

import (
	"context"
	"path/filepath"
	"slices"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/chart"
	"heeler/probes/machine"
)

const certManagerChart = "cert-manager"

// CertManager sees whether cert-manager is there, and if so waits for it to be ready.
var CertManager = onCluster(func(ctx context.Context, env probes.Env, s *State, report *probes.Report) {
	// Its CRDs are often applied first, and outlive an uninstall.
	pods, err := readRollout(ctx, s.client, certManagerPods)
	if err != nil {
		report.Block(cluster.Trouble(env, err))
		return
	}
	if s.issuers == nil || len(pods.deployments) == 0 {
		report.Flag(key.NeedsCertManager, true)
		report.Fact(key.FoundCertManager, findChart(env.Machine, filepath.Dir(env.Values[key.RancherChart]), certManagerChart))
		report.Check(probes.Warn, msg.RancherCertManagerAbsent)
		return
	}
	awaitCertManager(ctx, env, s, report)
})

// CertManagerReady watches cert-manager's pods: Rancher's chart fails until its webhook answers.
var CertManagerReady = onCluster(awaitCertManager)

func awaitCertManager(ctx context.Context, env probes.Env, s *State, report *probes.Report) {
	if !find(report, s.judgeIssuers()) {
		watch(ctx, env, report, certManagerPods)
	}
}

func (s *State) judgeIssuers() *probes.Finding {
	switch {
	case s.issuers == nil:
		return &probes.Finding{Cause: cause.HelmCertManagerMissing, Object: issuersCRD}
	case !slices.Contains(s.issuers.Spec.Versions, servedVersion{"v1", true}):
		return &probes.Finding{Cause: cause.HelmCertManagerAPIMismatch, Object: issuersCRD, Detail: []content.Message{msg.RancherCertManagerOld}}
	}
	return nil
}

// Chart is a chart as Helm is given it.
type Chart struct {
	// Arguments name it, and Version is what they lead to.
	Arguments []string
	Version   string
}

// Chart is Rancher's.
func (s *Setup) Chart(ctx context.Context) (Chart, *probes.Finding) {
	if !s.Offline {
		return chartIn(ctx, s.env.Machine, s.answers[key.RancherRepo], chartName, s.Version)
	}
	found, fault := chartFile(s.env.Machine, s.answers[key.RancherChart], chartName)
	if fault == nil && found.Version != s.Version {
		// The file was replaced since it was checked, and the values are for the one before.
		fault = &probes.Finding{Cause: cause.HelmChartUnusable, Object: probes.File(found.Arguments[0]), Evidence: []probes.Evidence{{Subject: found.Arguments[0], Text: s.Version + " -> " + found.Version}}}
	}
	return found, fault
}

// CertManagerChart is the user's file, or else the line that suits this Kubernetes.
func (s *Setup) CertManagerChart(ctx context.Context) (Chart, *probes.Finding) {
	if path := s.answers[key.CertManagerChart]; path != "" {
		return chartFile(s.env.Machine, path, certManagerChart)
	}
	line, err := chart.CertManagerLine(s.catalogue, s.answers[key.KubernetesVersion])
	if err != nil {
		return Chart{}, new(probes.Unreadable("rancher-versions.yaml", err))
	}
	return chartIn(ctx, s.env.Machine, s.answers[key.CertManagerRepo], certManagerChart, line)
}

// chartIn names the archive by its URL. Given a name and --repo, Helm 3 would prefer a file or folder of that name.
func chartIn(ctx context.Context, m machine.Machine, repository, name, version string) (Chart, *probes.Finding) {
	charts, fault := readIndex(ctx, m, repository, name)
	if fault != nil {
		return Chart{}, fault
	}
	found := wantedIn(charts, version)
	if found == nil {
		return Chart{}, new(notPublished(name + " " + version))
	}
	return Chart{[]string{found.URL, "--version", found.Version}, found.Version}, nil
}

func chartFile(m machine.Machine, path, name string) (Chart, *probes.Finding) {
	found, fault := readChart(m, path, name)
	return Chart{[]string{path}, found.Version}, fault
}

// CertManagerOwnsCRDs is false if they were applied by hand, which Helm would refuse to take over.
func (s *Setup) CertManagerOwnsCRDs() bool {
	return s.issuers == nil || s.issuers.Metadata.Annotations["meta.helm.sh/release-name"] != ""
}

// CertManagerImages is the prefix of its images in the user's registry, or "" if they come from the internet.
func (s *Setup) CertManagerImages() string {
	if s.Registry == "" || !s.Offline {
		return ""
	}
	return s.Registry + "/quay.io/jetstack/cert-manager-"
}
