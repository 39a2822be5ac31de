// Package survey says what the machine that heeler runs on is.
package survey

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/installed"
)

var prettyName = regexp.MustCompile(`(?m)^PRETTY_NAME="?([^"\n]+)`)

// Survey reads files only.
func Survey(_ context.Context, env probes.Env, report *probes.Report) {
	read := func(path string) string {
		data, _ := env.Machine.ReadFile(path) // Absent on macOS.
		return strings.TrimSpace(string(data))
	}
	system := env.Machine.OS()
	if match := prettyName.FindStringSubmatch(read("/etc/os-release")); match != nil {
		system = match[1]
	}
	host, _ := env.Machine.Hostname()
	report.Fact(key.ThisHost, cmp.Or(read("/proc/sys/kernel/hostname"), host))
	report.Fact(key.OS, system)
	report.Fact(key.Architecture, env.Machine.Architecture())
	report.Fact(key.Kernel, read("/proc/sys/kernel/osrelease"))
	if system != "" {
		report.Check(probes.Pass, msg.SurveySystem(env.Machine.Architecture(), system))
	}

	found := installed.Detect(env.Machine)
	found.Report(report)
	facts := found.Facts()
	for _, name := range []key.ID{key.Roles, key.Distribution, key.RancherVersion, key.InstallOption} {
		report.Fact(name, facts[name])
	}
}
