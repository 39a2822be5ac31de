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

// kernelParts is what the running kernel has, or can load when asked.
type kernelParts struct {
	active, loadable map[string]bool
	options          map[string]string
	// blockedBy names the modprobe file that forbids a module.
	blockedBy map[string]string
}

func checkModules(e *exam) {
	release, ok := e.require(kernelRelease)
	if !ok {
		return
	}
	folder := "/lib/modules/" + release
	parts := e.kernelParts(folder, release)
	missing := slices.DeleteFunc(slices.Concat(e.table.Modules, e.needs.CNIs[e.cni].Modules), func(module content.Module) bool {
		return parts.offers(module) || module.Name == "overlay" && !e.config.usesOverlay()
	})
	if len(missing) == 0 {
		return
	}
	finding := probes.Finding{Cause: cause.NodeKernelModuleMissing, Values: content.Values{}}
	if len(parts.loadable) == 0 {
		if len(e.glob("/lib/modules/*")) > 0 && !e.exists(folder) {
			finding.Detail = detail(msg.HostModulesReplaced(folder))
		} else if len(parts.options) == 0 {
			// They may be built in; nothing here tells.
			e.couldNotRead(folder, nil)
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
	e.find(finding)
}

func (k kernelParts) offers(module content.Module) bool {
	return k.active[module.Name] || k.options[module.Option] == "y" ||
		k.loadable[module.Name] && k.blockedBy[module.Name] == "" ||
		module.Or != nil && k.offers(*module.Or)
}

func (e *exam) kernelParts(folder, release string) kernelParts {
	parts := kernelParts{
		active:    moduleNames(e.read("/proc/modules") + "\n" + e.read(folder+"/modules.builtin")),
		loadable:  moduleNames(e.read(folder + "/modules.dep")),
		options:   assignments(e.buildOptions(release)),
		blockedBy: map[string]string{},
	}
	// "blacklist" only stops loading by alias; "install ... /bin/false" is what hardening guides use.
	for _, name := range e.dropIns("/etc/modprobe.d", "/usr/lib/modprobe.d") {
		for row := range rows(e.read(name), 3) {
			if program := path.Base(row[2]); row[0] == "install" && (program == "true" || program == "false") {
				parts.blockedBy[moduleName(row[1])] = name
			}
		}
	}
	return parts
}

// buildOptions is a second source only, so a file that is closed to this user is no gap.
func (e *exam) buildOptions(release string) string {
	if options, err := e.env.Machine.ReadFile("/boot/config-" + release); err == nil {
		return string(options)
	}
	file, err := e.env.Machine.Open("/proc/config.gz")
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
