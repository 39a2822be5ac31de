package installconfig

import (
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster/clustertest"
	"heeler/probes/machine/machinetest"
	"heeler/probes/openshift/internal/installer"
	"heeler/probes/openshift/plan/plantest"
)

func TestHowFarTheFolderHasCome(t *testing.T) {
	const state, scheduler, stale = "/srv/install/" + installer.State, "/srv/install/" + schedulerName, "ocp.stale-install-dir File//srv/install"
	for name, c := range map[string]struct {
		files       map[string]string
		want, phase string
	}{
		"empty":          {map[string]string{}, "", "unwritten"},
		"hidden state":   {map[string]string{state: "{}"}, stale, "stale"},
		"an old login":   {map[string]string{"/srv/install/auth/kubeconfig": "x"}, stale, "stale"},
		"a broken file":  {map[string]string{"/srv/" + Name: "a: ["}, "ocp.install-config-syntax File//srv/" + Name, "written"},
		"manifests":      {map[string]string{scheduler: "{kind: Scheduler, spec: {mastersSchedulable: true}}"}, "pass; could-not-check; pass", "manifests"},
		"nowhere to run": {map[string]string{scheduler: "kind: Scheduler"}, "ocp.masters-schedulable File/" + scheduler, "manifests"},
		"and too late":   {map[string]string{scheduler: "kind: Scheduler", "/srv/install/master.ign": "{}"}, "ocp.masters-schedulable? File/" + scheduler, "ignition"},
	} {
		c.files["/srv/plan.yaml"] = plantest.Text()
		report := &probes.Report{}
		Examine(t.Context(), probes.Env{Catalogue: clustertest.Catalogue(), Machine: machinetest.New(c.files), Values: content.Values{key.Plan: "/srv/plan.yaml"}}, report)
		if clustertest.Want(t, name, report, c.want); report.Result().Facts[key.OCPConfigPhase] != c.phase {
			t.Errorf("%s: got %v", name, report.Result().Facts)
		}
	}
}

func TestAFaultyInputNamesItsOwnFile(t *testing.T) {
	const named = "ssh-key: key\npull-secret: secret\nmirror: {registry: mirror.example.test, ca: ca}\nnodes:"
	for _, c := range [][2]string{
		{"nodes:", "ocp.ssh-key-unusable File//srv/plan.yaml; ocp.pull-secret-absent File//srv/plan.yaml"},
		{named, "ocp.ssh-key-unusable File//srv/key; ocp.pull-secret-invalid File//srv/secret; registry.ca-unusable File//srv/ca"},
	} {
		p := plantest.New(t, "nodes:", c[0])
		_, faults := Write(ReadInputs(machinetest.New(map[string]string{"/srv/key": "x", "/srv/secret": "{}", "/srv/ca": "x"}), p), clustertest.Catalogue(), p)
		clustertest.Want(t, c[0], clustertest.Found(faults...), c[1])
	}
}
