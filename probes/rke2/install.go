package rke2

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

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
func PlanInstall(ctx context.Context, env probes.Env) (Install, []probes.Finding) {
	n, trouble := inspect(ctx, env)
	if trouble != nil {
		return Install{}, []probes.Finding{*trouble}
	}
	if _, err := env.Machine.LocalPath("/"); err != nil {
		return Install{}, []probes.Finding{probes.Unreadable("/", err)}
	}
	install, obstacles := n.planInstall(env, n.needsInstaller(n.Artifacts.ReleaseOf(env.Machine, n.program)))
	if install.Script != "" && n.id == key.DistributionIsK3s && n.service.Path != "" {
		install.keep(n.service)
	}
	_, noRestorecon := env.Machine.LookPath("restorecon")
	install.Relabel = n.toRelabel(install.Copies, noRestorecon == nil)
	for i, file := range install.Copies {
		install.Copies[i] = Copy{local(env.Machine, file.From), local(env.Machine, file.To), file.Mode}
	}
	for _, paths := range [][]string{install.Relabel, install.Replaced} {
		for i, path := range paths {
			paths[i] = local(env.Machine, path)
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
func (n *node) toRelabel(copies []Copy, hasRestorecon bool) []string {
	if n.selinuxMode == "" || n.selinuxMode == "0" && !hasRestorecon {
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
func (n *node) needsInstaller(have string) bool {
	wanted := n.values[key.KnownRelease]
	return !n.installed || !n.settled() && n.values[key.Source] != key.SourceIsInstalled && wanted != "" && !isRelease(have, wanted)
}

func (n *node) planInstall(env probes.Env, runsInstaller bool) (Install, []probes.Finding) {
	install := Install{Distribution: n.needs.Name, Release: n.values[key.KnownRelease]}
	variable := func(name, value string) {
		install.Variables = append(install.Variables, "INSTALL_"+strings.ToUpper(n.id)+"_"+name+"="+value)
	}
	if n.id == key.DistributionIsK3s {
		variable("EXEC", n.kind())
		variable("SKIP_START", "true")
	} else {
		variable("TYPE", n.kind())
	}
	if n.values[key.Source] != key.SourceIsOffline {
		if strings.Contains(install.Release, "+") {
			variable("VERSION", install.Release)
		} else if install.Release != "" {
			variable("CHANNEL", install.Release)
		}
		if runsInstaller && n.values[key.Source] == key.SourceIsOnline {
			install.Script, install.ScriptURL, install.Hosts = filepath.Join(env.State, n.id+"-"+artifacts.Script), n.ScriptURL, n.DownloadHosts
		}
		return install, nil
	}
	folder, err := n.artifactsFolder(env.Machine)
	if err != nil {
		return install, []probes.Finding{probes.Unreadable(folder.Path, err)}
	}
	if runsInstaller {
		install.Script = local(env.Machine, folder.At(artifacts.Script))
	}
	if n.id == key.DistributionIsK3s {
		variable("SKIP_DOWNLOAD", "true")
		if runsInstaller {
			install.Copies = []Copy{{folder.At(folder.ProgramName()), n.Programs[0], 0o755}}
		}
	} else {
		// A method of "rpm" in the user's environment would go to the network.
		variable("METHOD", "tar")
		variable("ARTIFACT_PATH", local(env.Machine, folder.Path))
		if n.config.Value("data-dir") != "" {
			variable("AGENT_IMAGES_DIR", local(env.Machine, n.data("agent/images")))
		}
	}
	for _, name := range folder.Archives() {
		// RKE2's installer places the bundle. Whether it places the other archives depends on its age.
		byInstaller := runsInstaller && n.id == key.DistributionIsRKE2 && name == folder.Bundle()
		if archive := (Copy{folder.At(name), n.data("agent/images/" + name), 0o644}); !byInstaller && !archive.inPlace(env.Machine) {
			install.Copies = append(install.Copies, archive)
		}
	}
	return install, nil
}

// inPlace goes by size, which differs between releases and shows a copy that was cut short.
func (c Copy) inPlace(m machine.Machine) bool {
	from, errFrom := m.Stat(c.From)
	to, errTo := m.Stat(c.To)
	// RKE2's installer unpacks a gzip archive.
	unpacked, isGzip := strings.CutSuffix(c.To, ".gz")
	return errFrom == nil && errTo == nil && from.Size() == to.Size() || isGzip && exists(m, unpacked)
}

// Installed checks the installer's work, which reports success even when it has skipped the images.
var Installed = onNode(func(_ context.Context, env probes.Env, n *node, report *probes.Report) {
	remaining, obstacles := n.planInstall(env, false)
	for _, obstacle := range obstacles {
		report.Block(obstacle)
	}
	if lacks := n.stillLacks(n.Artifacts.ReleaseOf(env.Machine, n.program), remaining.Copies); lacks != nil {
		report.Find(probes.Finding{Cause: cause.RKE2StepNotDone, Object: probes.ThisHost(), Evidence: lacks})
	} else if obstacles == nil {
		report.Check(probes.Pass, msg.RKE2Installed(n.program))
	}
})

func (n *node) stillLacks(release string, remaining []Copy) (lacks []probes.Evidence) {
	if wanted := n.values[key.KnownRelease]; !n.installed {
		lacks = append(lacks, probes.Evidence{Subject: n.unitOf(n.kind()), Note: msg.RKE2NotInstalled(n.needs.Name)})
	} else if release != "" && wanted != "" && !isRelease(release, wanted) {
		lacks = append(lacks, probes.Evidence{Subject: n.program, Note: msg.RKE2ReleaseDiffers(release)})
	}
	for _, archive := range remaining {
		lacks = append(lacks, probes.Evidence{Subject: archive.To, Note: msg.RKE2ArchiveSkipped})
	}
	return lacks
}

// local is a path as the fix must be given it.
func local(m machine.Machine, path string) string {
	local, _ := m.LocalPath(path) // PlanInstall refuses a machine that has none.
	return local
}
