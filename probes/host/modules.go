package host

import (
	"compress/gzip"
	"io"
	"path"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// modules are what the running kernel has, or can load when asked.
type modules struct {
	// folder is empty if the kernel is not known. replaced: only the folders of other kernels are left.
	folder           string
	replaced         bool
	active, loadable map[string]bool
	options          map[string]string
	// blockedBy names the modprobe file that forbids a module.
	blockedBy map[string]string
}

func (a *analysis) checkModules(parts modules) {
	missing := slices.DeleteFunc(slices.Concat(a.table.Modules, a.needs.CNIs[a.cni].Modules), func(module content.Module) bool {
		return parts.offers(module) || module.Name == "overlay" && !a.config.usesOverlay()
	})
	if parts.folder == "" || len(missing) == 0 {
		return
	}
	finding := probes.Finding{Cause: cause.NodeKernelModuleMissing, Values: content.Values{}}
	if len(parts.loadable) == 0 {
		if parts.replaced {
			finding.Detail = detail(msg.HostModulesReplaced(parts.folder))
		} else if len(parts.options) == 0 {
			// They may be built in; nothing here tells.
			a.couldNotRead(parts.folder, nil)
			return
		}
	}
	for _, module := range missing {
		note := msg.HostModuleAbsent
		if file := parts.blockedBy[module.Name]; file != "" {
			note, finding.Values[key.BlockedBy] = msg.HostModuleBlocked(file), file
		}
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: module.Name, Note: note})
	}
	a.find(finding)
}

func (k modules) offers(module content.Module) bool {
	return k.active[module.Name] || k.options[module.Option] == "y" ||
		k.loadable[module.Name] && k.blockedBy[module.Name] == "" ||
		module.Or != nil && k.offers(*module.Or)
}

func (in *inspector) modules() modules {
	release, ok := in.require(kernelRelease)
	if !ok {
		return modules{}
	}
	folder := "/lib/modules/" + release
	parts := modules{
		folder:    folder,
		replaced:  !in.exists(folder) && len(in.glob("/lib/modules/*")) > 0,
		active:    moduleNames(in.read("/proc/modules") + "\n" + in.read(folder+"/modules.builtin")),
		loadable:  moduleNames(in.read(folder + "/modules.dep")),
		options:   assignments(in.buildOptions(release)),
		blockedBy: map[string]string{},
	}
	// "blacklist" only stops loading by alias; "install ... /bin/false" is what hardening guides use.
	for _, name := range in.dropIns("/etc/modprobe.d", "/usr/lib/modprobe.d") {
		for row := range rows(in.read(name), 3) {
			if program := path.Base(row[2]); row[0] == "install" && (program == "true" || program == "false") {
				parts.blockedBy[moduleName(row[1])] = name
			}
		}
	}
	return parts
}

// buildOptions is a second source only, so a file that is closed to this user is no gap.
func (in *inspector) buildOptions(release string) string {
	if options, err := in.env.Machine.ReadFile("/boot/config-" + release); err == nil {
		return string(options)
	}
	file, err := in.env.Machine.Open("/proc/config.gz")
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return ""
	}
	options, _ := io.ReadAll(unpacked)
	return string(options)
}

func moduleNames(listing string) map[string]bool {
	names := map[string]bool{}
	for row := range rows(listing, 1) {
		names[moduleName(row[0])] = true
	}
	return names
}

func moduleName(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".ko")
	return strings.ReplaceAll(name, "-", "_")
}
