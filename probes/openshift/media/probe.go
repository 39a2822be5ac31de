package media

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/command"
	"heeler/probes/machine"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// Xorriso writes the ISOs. coreos-installer cannot: it adds arguments to the one boot entry, but no second entry.
const Xorriso = "xorriso"

// Suggest looks for a downloaded ISO, as the default answer.
var Suggest = plan.Probe("", func(_ context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	for _, folder := range []string{p.WorkFolder, p.FileServer.Folder} {
		entries, _ := env.Machine.ReadDir(folder) // An unreadable folder suggests nothing.
		if names := candidates(p, entries, "*cos*.iso"); names != nil {
			report.Fact(key.FoundISO, filepath.Join(folder, names[len(names)-1]))
			return
		}
	}
})

// Examine checks the downloads that the chosen medium needs.
var Examine = plan.Probe("downloads", func(ctx context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	k, faults := Inspect(env, p)
	if stage.Report(report, faults); k == nil {
		return
	}
	for _, fetched := range []part{metal, rootfs} {
		if k.parts[fetched] != "" {
			k.checkServed(ctx, k.url(fetched), report)
		}
	}
	k.report(report)
	if k.Medium != key.MediaIsISO {
		return
	}
	if _, err := env.Machine.LookPath(Xorriso); errors.Is(err, command.ErrNotFound) {
		report.Flag(key.ISOToolMissing, slices.ContainsFunc(k.Machines, func(node plan.Node) bool { return !k.HasISO(env.Machine, env.Catalogue, node) }))
	} else {
		report.Unchecked(err)
	}
})

// report has what does not keep the machines from booting.
func (k *Kit) report(report *probes.Report) {
	var unnamed []string
	for _, node := range k.Machines {
		if node.Interface == "" {
			unnamed = append(unnamed, node.Name)
		}
	}
	if unnamed != nil {
		report.Check(probes.Warn, msg.MediaNoInterface(strings.Join(unnamed, ", ")))
	}
	if k.Medium != key.MediaIsISO {
		return
	}
	if version := versionIn(k.Source.Label); version != "" && !suits(k.Plan, version) {
		report.Find(probes.Finding{Cause: cause.OCPIgnitionVersion, Object: probes.File(k.SourcePath), Severity: content.Warn, Evidence: []probes.Evidence{{
			Subject: filepath.Base(k.SourcePath), Note: msg.MediaOtherVersion(version, k.Version)}}})
	} else {
		report.Check(probes.Pass, msg.MediaSourceFits(k.Source.Label, k.Version))
	}
}

func (k *Kit) checkServed(ctx context.Context, url string, report *probes.Report) {
	if _, err := ignition.Fetch(ctx, k.Plan, url, 1); err != nil {
		report.Find(probes.Finding{Cause: cause.OCPBootImageMissing, Object: probes.File(k.FileServer.Folder), Values: content.Values{key.Folder: k.FileServer.Folder},
			Evidence: []probes.Evidence{{Subject: url, Text: err.Error()}}})
	} else {
		report.Check(probes.Pass, msg.MediaServed(path.Base(url)))
	}
}

// HasISO reports that the node's ISO is the source with exactly the node's menus.
func (k *Kit) HasISO(m machine.Machine, catalogue *content.Catalogue, node plan.Node) bool {
	return k.isoFault(m, catalogue, node).ID == ""
}

func (k *Kit) isoFault(m machine.Machine, catalogue *content.Catalogue, node plan.Node) content.Message {
	made, err := readISO(m, k.ISOPath(node))
	if err != nil {
		if fault := unreadableISO(err); fault.ID != "" {
			return fault
		}
		return whyUnread(err)
	}
	return k.compareISO(catalogue, node, made)
}

func (k *Kit) compareISO(catalogue *content.Catalogue, node plan.Node, made *ISO) content.Message {
	wanted, err := k.ISOMenus(catalogue, node)
	if err != nil {
		return probes.Verbatim(err.Error())
	}
	if made.Label == k.Source.Label && !slices.ContainsFunc(wanted, func(menu Menu) bool { return !slices.Contains(made.Menus, menu) }) {
		return content.Message{}
	}
	for _, other := range k.Nodes {
		if other != node && strings.HasPrefix(made.argument("ip"), other.Address.String()+":") {
			return msg.MediaOtherNodes(other.Name)
		}
	}
	return msg.MediaOutdated
}

func unreadableISO(err error) content.Message {
	switch {
	case errors.Is(err, errNotISO):
		return msg.MediaNotISO
	case errors.Is(err, errCutShort):
		return msg.MediaCutShort
	}
	return content.Message{}
}

func (k *Kit) entryFault(m machine.Machine, catalogue *content.Catalogue, node plan.Node) content.Message {
	entries, err := k.Entries(catalogue, node)
	if err != nil {
		return probes.Verbatim(err.Error())
	}
	for _, entry := range entries {
		if text, err := m.ReadText(entry.Path); err != nil {
			return whyUnread(err)
		} else if text != entry.Text {
			return msg.MediaOutdated
		}
	}
	for _, download := range k.Copies() {
		if _, err := m.Stat(download.To); err != nil {
			return whyUnread(err)
		}
	}
	return content.Message{}
}

func whyUnread(err error) content.Message {
	if machine.IsAbsent(err) {
		return msg.MediaNotWritten
	}
	return msg.FileUnchecked(err.Error())
}

// Verify reads back what each machine will boot from.
var Verify = plan.Probe("boot media", func(_ context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	k, faults := Inspect(env, p)
	if k == nil {
		report.Block(faults[0])
		return
	}
	report.Flag(key.MediaReadBack, true)
	// This is the last screen before machines boot, and hours may have passed since the first.
	if files, _ := ignition.Read(env.Machine, k.Plan, ignition.Roles(env)...); files[plan.Bootstrap] != nil {
		ignition.CheckTime(p, files[plan.Bootstrap], env.Machine.Now(), report)
	}
	if k.Medium == key.MediaIsTyped {
		listing := probes.Listing{Title: msg.MediaArguments}
		for _, node := range k.Machines {
			listing.Items = append(listing.Items, probes.Evidence{Subject: node.Name, Text: strings.Join(k.Arguments(node), " ")})
		}
		report.List(listing)
		return
	}
	folder := k.Folder()
	if k.Medium == key.MediaIsPXE {
		folder = k.TFTPFolder
		helper.CheckLoaders(env, p, report)
	}
	finding := probes.Finding{Cause: cause.OCPBootMediaWrong, Object: probes.File(folder)}
	grid := probes.Grid{Title: msg.MediaBoard(folder), Columns: []content.Message{msg.MediaColumnAddress, msg.MediaColumnDisk, msg.MediaColumnFrom}}
	for _, node := range k.Machines {
		from := probes.Cell{Status: probes.Pass, Text: probes.Verbatim(filepath.Base(k.ISOPath(node)))}
		var fault content.Message
		if k.Medium == key.MediaIsPXE {
			from.Text, fault = probes.Verbatim("PXE "+node.MAC), k.entryFault(env.Machine, env.Catalogue, node)
		} else {
			fault = k.isoFault(env.Machine, env.Catalogue, node)
		}
		if fault.ID != "" {
			from.Status, finding.Evidence = probes.Fail, append(finding.Evidence, probes.Evidence{Subject: node.Name, Note: fault})
			cluster.Affect(&finding, p.Ref(node))
		}
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(node.Name),
			Cells: []probes.Cell{{Text: probes.Verbatim(node.Address.String())}, {Text: probes.Verbatim(node.Disk)}, from}})
	}
	report.Draw(grid)
	stage.Report(report, stage.Seen(finding))
})
