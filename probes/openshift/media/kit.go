// Package media works out how each machine of an OpenShift plan boots: its kernel arguments, PXE entry or ISO.
package media

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// part is one of CoreOS's downloads, as a pattern of its file's name.
type part string

const (
	metal     part = "*metal*.raw.gz"
	kernel    part = "*kernel*"
	initramfs part = "*initramfs*"
	rootfs    part = "*rootfs*"
)

var (
	// plainName is safe in a URL, a kernel argument and a path.
	plainName = regexp.MustCompile(`^\w[\w.+-]*$`)
	// namedVersion reads both rhcos-4.16.3 and the build number rhcos-416.94.
	namedVersion = regexp.MustCompile(`(?i)^rhcos-4\.?(\d{1,2})\.`)
)

// Kit is the plan with the CoreOS files that its machines boot from.
type Kit struct {
	*plan.Plan
	Medium string
	// Machines are the nodes to boot.
	Machines []plan.Node
	// Source is the ISO as downloaded, when the medium is an ISO.
	Source     *ISO
	SourcePath string

	parts map[part]string
}

// Inspect gives the kit for the plan, or what it lacks.
func Inspect(env probes.Env, p *plan.Plan) (*Kit, []probes.Finding) {
	k := &Kit{Plan: p, Medium: env.Values[key.Media], Machines: p.NodesOf(ignition.Roles(env)...), SourcePath: env.Values[key.ISO], parts: map[part]string{}}
	faults := k.findParts(env.Machine.ReadDir(p.FileServer.Folder))
	switch k.Medium {
	case key.MediaIsISO:
		faults = append(faults, k.checkSource(readISO(env.Machine, k.SourcePath))...)
	case key.MediaIsPXE:
		faults = append(faults, k.checkMACs()...)
	}
	if faults != nil {
		return nil, faults
	}
	return k, nil
}

func (k *Kit) live() bool { return k.AtLeast(ignition.FirstLive) }

func (k *Kit) url(p part) string { return k.FileServer.URL + "/" + k.parts[p] }

// ISOPath is where a node's own ISO goes.
func (k *Kit) ISOPath(node plan.Node) string { return filepath.Join(k.Folder(), node.Name+".iso") }

// Folder takes the ISOs and the list of arguments.
func (k *Kit) Folder() string { return filepath.Join(k.WorkFolder, "boot") }

func (k *Kit) findParts(served []fs.DirEntry, err error) []probes.Finding {
	var needed []part
	if !k.live() {
		needed = append(needed, metal)
	} else if k.Medium == key.MediaIsPXE {
		needed = append(needed, rootfs)
	}
	if k.Medium == key.MediaIsPXE {
		needed = append(needed, kernel, initramfs)
	}
	if needed != nil && err != nil && !machine.IsAbsent(err) {
		return []probes.Finding{probes.Unreadable(k.FileServer.Folder, err)}
	}
	finding := probes.Finding{Cause: cause.OCPBootImageMissing, Object: probes.File(k.FileServer.Folder), Values: content.Values{key.Folder: k.FileServer.Folder}}
	for _, wanted := range needed {
		switch names := candidates(k.Plan, served, string(wanted)); len(names) {
		case 0:
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: string(wanted), Note: msg.MediaNone(k.Version)})
		case 1:
			k.parts[wanted] = names[0]
		default:
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: string(wanted), Note: msg.MediaSeveral(strings.Join(names, ", "))})
		}
	}
	return stage.Seen(finding)
}

// candidates are the folder's files of that pattern that are named for the plan's version or, failing that, for none.
func candidates(p *plan.Plan, entries []fs.DirEntry, pattern string) []string {
	var named, unnamed []string
	for _, entry := range entries {
		name := entry.Name()
		matches, _ := filepath.Match(pattern, name)
		switch {
		// The 4k image is only for disks with native 4 KB sectors.
		case !matches || entry.IsDir() || !plainName.MatchString(name) || strings.Contains(name, "metal4k") || slices.Contains([]string{".sig", ".sha256"}, filepath.Ext(name)):
		case versionIn(name) == "":
			unnamed = append(unnamed, name)
		case suits(p, versionIn(name)):
			named = append(named, name)
		}
	}
	if named != nil {
		return named
	}
	return unnamed
}

func versionIn(name string) string {
	if match := namedVersion.FindStringSubmatch(name); match != nil {
		return "4." + match[1]
	}
	return ""
}

func suits(p *plan.Plan, minor string) bool { return strings.HasPrefix(p.Version+".", minor+".") }

func (k *Kit) checkSource(source *ISO, err error) []probes.Finding {
	id, fault := cause.OCPISOUnsuitable, content.Message{}
	switch {
	case err != nil:
		if fault = unreadableISO(err); fault.ID == "" {
			return []probes.Finding{probes.Unreadable(k.SourcePath, err)}
		}
	case source.kernelWords() == nil:
		fault = msg.MediaNotCoreos(source.Label)
	case source.argument("coreos.inst.install_dev") != "" || source.argument("coreos.inst.ignition_url") != "" || source.argument("ip") != "":
		fault = msg.MediaCustomised
	case source.argument("coreos.liveiso") != "" && !k.live():
		id, fault = cause.OCPIgnitionVersion, msg.MediaTooNew(k.Version)
	case source.argument("coreos.liveiso") == "" && k.live():
		id, fault = cause.OCPIgnitionVersion, msg.MediaTooOld(k.Version)
	case slices.ContainsFunc(k.Machines, func(node plan.Node) bool { return k.ISOPath(node) == k.SourcePath }):
		fault = msg.MediaInTheWay
	default:
		k.Source = source
		return nil
	}
	return []probes.Finding{{Cause: id, Object: probes.File(k.SourcePath), Evidence: []probes.Evidence{{Subject: filepath.Base(k.SourcePath), Note: fault}}}}
}

func (k *Kit) checkMACs() []probes.Finding {
	finding := probes.Finding{Cause: cause.OCPPXENeedsMac, Object: probes.File(k.Path)}
	for _, node := range k.Machines {
		if node.MAC == "" {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: node.Name})
		}
	}
	return stage.Seen(finding)
}
