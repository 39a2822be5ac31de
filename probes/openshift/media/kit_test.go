package media

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster/clustertest"
	"heeler/probes/machine/machinetest"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/plan/plantest"
)

func TestTheDownloadsThatAMediumNeeds(t *testing.T) {
	const missing, all = "ocp.boot-image-missing File//var/www/html", "rhcos-4.16.3-kernel rhcos-4.16.3-initramfs rhcos-4.16.3-rootfs"
	for _, c := range []struct{ version, medium, served, want string }{
		{"4.16.20", "typed", "", ""},
		{"4.3.0", "typed", "rhcos-4.3.0-metal.raw.gz rhcos-4.3.0-metal4k.raw.gz", ""},
		{"4.3.0", "typed", "rhcos-4.16.3-metal.raw.gz", missing},
		{"4.3.0", "typed", "a-metal.raw.gz b-metal.raw.gz", missing},
		{"4.16.20", "pxe", all, "ocp.pxe-needs-mac File//srv/plan.yaml"},
	} {
		files := map[string]string{}
		for name := range strings.FieldsSeq(c.served) {
			files["/var/www/html/"+name] = "x"
		}
		_, faults := Inspect(probes.Env{Machine: machinetest.New(files), Values: content.Values{key.Media: c.medium}}, plantest.New(t, "4.16.20", c.version))
		clustertest.Want(t, fmt.Sprint(c), clustertest.Found(faults...), c.want)
	}
}

func TestAClosedFolderIsNotAnEmptyOne(t *testing.T) {
	k := &Kit{Plan: plantest.New(t), Medium: key.MediaIsPXE}
	if faults := k.findParts(nil, syscall.EACCES); faults[0].Cause != cause.HeelerFileUnreadable {
		t.Errorf("got %+v", faults)
	}
}

func image(label, arguments string) *ISO {
	return &ISO{label, []Menu{{"/EFI/redhat/grub.cfg", "menuentry 'CoreOS' {\n\tlinux /vmlinuz " + arguments + "\n}\n"}}}
}

func TestWhetherAnISOSuitsThePlan(t *testing.T) {
	const unsuitable = "ocp.iso-unsuitable File//a.iso"
	for name, c := range map[string]struct {
		source *ISO
		err    error
		want   string
	}{
		"live":            {image("rhcos-416.94", "coreos.liveiso=x"), nil, "pass"},
		"another version": {image("rhcos-414.92", "coreos.liveiso=x"), nil, "ocp.ignition-version? File//a.iso"},
		"too old":         {image("rhcos-43.81", "coreos.inst=yes"), nil, "ocp.ignition-version File//a.iso"},
		"not CoreOS":      {image("CentOS", "quiet"), nil, unsuitable},
		"customised":      {image("rhcos-416.94", "coreos.liveiso=x ip=dhcp"), nil, unsuitable},
		"cut short":       {nil, errCutShort, unsuitable},
	} {
		k := &Kit{Plan: plantest.New(t), Medium: key.MediaIsISO, SourcePath: "/a.iso"}
		report := clustertest.Found(k.checkSource(c.source, c.err)...)
		if k.Source != nil {
			k.report(report)
		}
		clustertest.Want(t, name, report, c.want)
	}
}

func TestANodesISOMustHaveItsOwnMenus(t *testing.T) {
	k := &Kit{Plan: plantest.New(t), Source: image("rhcos-416.94", "coreos.liveiso=x")}
	madeFor := func(node plan.Node) *ISO {
		menus, err := k.ISOMenus(clustertest.Catalogue(), node)
		if err != nil {
			t.Fatal(err)
		}
		return &ISO{k.Source.Label, menus}
	}
	for made, want := range map[*ISO]content.Message{madeFor(k.Nodes[1]): {}, madeFor(k.Nodes[2]): msg.MediaOtherNodes("m1"), k.Source: msg.MediaOutdated} {
		if got := k.compareISO(clustertest.Catalogue(), k.Nodes[1], made); got.ID != want.ID {
			t.Errorf("got %q, want %q", got.ID, want.ID)
		}
	}
}

func TestAnUnreadablePlanBlocksTheCheck(t *testing.T) {
	report := &probes.Report{}
	if Examine(t.Context(), probes.Env{Values: content.Values{key.Plan: "/srv/plan.yaml"}}, report); !report.Result().Blocked {
		t.Errorf("got %+v", report.Result())
	}
}
