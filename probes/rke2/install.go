package rke2

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/settings"
	"heeler/probes/machine"
	"heeler/probes/rke2/internal/artifacts"
)

// Install is what remains to be done before the service can start.
type Install struct {
	// Distribution and Release are for the user to read.
	Distribution, Release string
	Copies                []Copy
	// Script is empty if the program is installed already. Variables steer it, as NAME=value.
	Script    string
	Variables []string
	// Kept and Arguments are the variables and flags of a service that the script writes again, in the files Replaced.
	Kept, Arguments, Replaced []string
	// Relabel are the copies and their folders, on a machine with SELinux.
	Relabel []string
	// ScriptURL is where to fetch the script from, which then downloads from Hosts. Both are empty offline.
	ScriptURL string
	Hosts     []string
}

// Copy is a download that the installer would leave behind.
type Copy struct {
	From, To string
	Mode     fs.FileMode
}

// PlanInstall leaves out what is in place.
func PlanInstall(_ context.Context, env probes.Env) (Install, []probes.Finding) {
	n, trouble := load(env)
	if trouble != nil {
		return Install{}, []probes.Finding{*trouble}
	}
	if _, err := env.Machine.LocalPath("/"); err != nil {
		return Install{}, []probes.Finding{probes.Unreadable("/", err)}
	}
	install, obstacles := n.planInstall(n.needsInstaller())
	if install.Script != "" && n.id == "k3s" && n.service.Path != "" {
		install.keep(n.service)
	}
	install.Relabel = n.toRelabel(install.Copies)
	for i, file := range install.Copies {
		install.Copies[i] = Copy{n.local(file.From), n.local(file.To), file.Mode}
	}
	for _, paths := range [][]string{install.Relabel, install.Replaced} {
		for i, path := range paths {
			paths[i] = n.local(path)
		}
	}
	return install, obstacles
}

// keep hands K3s's installer the settings of the service that it is about to replace.
func (i *Install) keep(service settings.Engine) {
	i.Replaced = []string{service.Path, service.Path + ".env"}
	if service.Command().Path == service.Path {
		i.Arguments = service.Arguments()
	}
	for _, variable := range service.Variables {
		if variable.Path == service.Path+".env" {
			i.Kept = append(i.Kept, variable.Name+"="+variable.Value)
		}
	}
}

// toRelabel: a copy gets the label of its folder, with which K3s would run unconfined. Offline, its installer sets none.
func (n *node) toRelabel(copies []Copy) []string {
	mode := textOf(n.env.Machine, "/sys/fs/selinux/enforce")
	if _, absent := n.env.Machine.LookPath("restorecon"); mode == "" || mode == "0" && absent != nil {
		return nil
	}
	var paths []string
	for _, file := range copies {
		if strings.HasPrefix(file.To, n.data("")+"/") {
			paths = append(paths, n.data(""), n.data("agent"), n.data("agent/images"))
		}
		paths = append(paths, file.To)
	}
	return union(paths)
}

// needsInstaller never holds for an upgrade, which is more than running the script again.
func (n *node) needsInstaller() bool {
	wanted := n.answer(key.KnownRelease)
	return !n.installed() || !n.settled() && n.answer(key.Source) != present && wanted != "" && !fits(n.Artifacts.ReleaseOf(n.env.Machine, n.program()), wanted)
}

func (n *node) planInstall(runsInstaller bool) (Install, []probes.Finding) {
	install := Install{Distribution: n.needs.Name, Release: n.answer(key.KnownRelease)}
	variable := func(name, value string) {
		install.Variables = append(install.Variables, "INSTALL_"+strings.ToUpper(n.id)+"_"+name+"="+value)
	}
	if n.id == "k3s" {
		variable("EXEC", n.kind())
		variable("SKIP_START", "true")
	} else {
		variable("TYPE", n.kind())
	}
	if n.answer(key.Source) != offline {
		if strings.Contains(install.Release, "+") {
			variable("VERSION", install.Release)
		} else if install.Release != "" {
			variable("CHANNEL", install.Release)
		}
		if runsInstaller && n.answer(key.Source) == online {
			install.Script, install.ScriptURL, install.Hosts = filepath.Join(n.env.State, n.id+"-"+artifacts.Script), n.ScriptURL, n.DownloadHosts
		}
		return install, nil
	}
	folder, err := n.folder(n.artifactsPath())
	if err != nil {
		return install, []probes.Finding{probes.Unreadable(folder.Path, err)}
	}
	if runsInstaller {
		install.Script = n.local(folder.At(artifacts.Script))
	}
	if n.id == "k3s" {
		variable("SKIP_DOWNLOAD", "true")
		if runsInstaller {
			install.Copies = []Copy{{folder.At(folder.ProgramName()), n.Programs[0], 0o755}}
		}
	} else {
		// A method of "rpm" in the user's environment would go to the network.
		variable("METHOD", "tar")
		variable("ARTIFACT_PATH", n.local(folder.Path))
		if n.config.Value("data-dir") != "" {
			variable("AGENT_IMAGES_DIR", n.local(n.data("agent/images")))
		}
	}
	for _, name := range folder.Archives() {
		// RKE2's installer places the bundle. Whether it places the other archives depends on its age.
		byInstaller := runsInstaller && n.id == "rke2" && name == folder.Bundle()
		if archive := (Copy{folder.At(name), n.data("agent/images/" + name), 0o644}); !byInstaller && !archive.inPlace(n.env.Machine) {
			install.Copies = append(install.Copies, archive)
		}
	}
	return install, nil
}

// inPlace goes by size, which tells releases apart and shows a copy that was cut short.
func (c Copy) inPlace(m machine.Machine) bool {
	from, errFrom := m.Stat(c.From)
	to, errTo := m.Stat(c.To)
	// RKE2's installer unpacks a gzip archive.
	unpacked, isGzip := strings.CutSuffix(c.To, ".gz")
	return errFrom == nil && errTo == nil && from.Size() == to.Size() || isGzip && exists(m, unpacked)
}

// Installed checks the installer's work, which reports success even when it has skipped the images.
func Installed(_ context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	finding := probes.Finding{Cause: cause.RKE2StepNotDone}
	lacks := func(subject string, note content.Message) {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: subject, Note: note})
	}
	release, wanted := n.Artifacts.ReleaseOf(env.Machine, n.program()), n.answer(key.KnownRelease)
	if !n.installed() {
		lacks(n.unitOf(n.kind()), msg.RKE2NotInstalled(n.needs.Name))
	} else if release != "" && wanted != "" && !fits(release, wanted) {
		lacks(n.program(), msg.RKE2ReleaseDiffers(release))
	}
	remaining, obstacles := n.planInstall(false)
	for _, archive := range remaining.Copies {
		lacks(archive.To, msg.RKE2ArchiveSkipped)
	}
	for _, obstacle := range obstacles {
		report.Block(obstacle)
	}
	if finding.Evidence != nil {
		report.Find(finding)
	} else if obstacles == nil {
		report.Check(probes.Pass, msg.RKE2Installed(n.program()))
	}
}

// local is a path as the fix must be given it.
func (n *node) local(path string) string {
	local, _ := n.env.Machine.LocalPath(path) // PlanInstall refuses a machine that has none.
	return local
}
