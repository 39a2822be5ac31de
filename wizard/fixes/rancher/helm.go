package rancher

import (
	"cmp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/rancher"
	"heeler/wizard/internal/change"
)

// Rancher writes values.yaml and runs Helm, unless the release already has those values.
var Rancher = planner(func(d *draft) {
	chart, fault := d.Chart(d.ctx)
	values, err := d.Values()
	if d.stoppedBy(cmp.Or(d.Obstacle(d.ctx), fault)) || d.failed(err) {
		return
	}
	file := d.addValues("values.yaml", values)
	if d.Release == nil {
		d.Add(msg.RancherPlanInstall("Rancher", chart.Version), d.helm("rancher", rancher.Namespace, chart, file))
		return
	}
	before, after, err := d.Release.Compare(values)
	if d.failed(err) || before == after && d.Release.Info.Status == "deployed" && d.Deployment != nil {
		return
	}
	// The version is the same, so values that heeler knows nothing of can safely stay.
	upgrade := d.helm(d.Release.Name, rancher.Namespace, chart, file, "--reuse-values")
	upgrade.Diff = change.Diff(before, after)
	upgrade.UID += before
	d.warnOfStranding(d.Strands())
	d.Add(msg.RancherPlanChange, upgrade)
})

// CertManager installs it with Helm.
var CertManager = planner(func(d *draft) {
	chart, fault := d.CertManagerChart(d.ctx)
	values, err := content.Render(d.env.Catalogue, "rancher/cert-manager-values.yaml", d.Setup)
	if d.stoppedBy(fault) || d.failed(err) {
		return
	}
	if prefix := d.CertManagerImages(); prefix != "" {
		var images []probes.Evidence
		for _, part := range []string{"controller", "webhook", "cainjector"} {
			images = append(images, probes.Evidence{Subject: prefix + part + ":" + chart.Version})
		}
		d.Warn(msg.RancherPlanNeedsImages, images)
	}
	file := d.addValues("cert-manager-values.yaml", values)
	d.Add(msg.RancherPlanInstall("cert-manager", chart.Version), d.helm("cert-manager", "cert-manager", chart, file))
})

func (d *draft) addValues(name, text string) (path string) {
	d.AddFiles(d.env.Machine, msg.RancherPlanValues, change.File{Path: d.Path(name), Text: text, Private: strings.Contains(d.Proxy, "@")})
	return d.Path(name)
}

// helm does not wait for the pods: a probe does, and can say what holds them up.
func (d *draft) helm(release, namespace string, chart rancher.Chart, valuesFile string, more ...string) change.Action {
	v := d.env.Values
	return change.Program{Path: cmp.Or(v[key.HelmProgram], "helm"), Env: []string{"KUBECONFIG=" + v[key.Kubeconfig]},
		Arguments: slices.Concat([]string{"upgrade", "--install", release}, chart.Arguments,
			[]string{"--kube-context", v[key.Context], "--namespace", namespace, "--create-namespace", "--values", valuesFile}, more),
	}.Action(namespace + "/" + release)
}
