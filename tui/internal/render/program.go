package render

import (
	"path/filepath"
	"regexp"
	"strings"

	"heeler/content"
)

// Program is where this heeler lies. The zero value leaves commands as they are.
type Program struct {
	Path string
	// OnPath: a shell finds it by its name.
	OnPath bool
}

var callsHeeler = regexp.MustCompile(`(?m)(?:^|\| )(?:KUBECONFIG=\S+ )?(?:sudo )?heeler(?: |$)`)

// Runnable gives heeler's own commands its path where the bare name would not be found:
// most people copy it to a host and start it as ./heeler, and sudo on CentOS skips /usr/local/bin.
func (p Program) Runnable(commands string) string {
	return callsHeeler.ReplaceAllStringFunc(commands, func(call string) string {
		if p.Path == "" || p.OnPath && (!strings.Contains(call, "sudo ") || filepath.Dir(p.Path) == "/usr/bin") {
			return call
		}
		name := strings.LastIndex(call, "heeler")
		return call[:name] + content.Quote(p.Path) + call[name+len("heeler"):]
	})
}
