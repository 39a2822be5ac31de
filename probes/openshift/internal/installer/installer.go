// Package installer has what several stages know of openshift-install.
package installer

import (
	"context"
	"regexp"
	"time"

	"heeler/probes/machine"
)

const (
	// State is the hidden file in which it keeps every asset, certificates included.
	State = ".openshift_install_state.json"
	// NeededLife is the half of the certificates' day that an install needs: the cluster renews them from hour 16.
	NeededLife = 12 * time.Hour
)

var (
	// The first line is the program's path and "4.16.20", with a v in 4.3.
	versionLine = regexp.MustCompile(`^.* v?(4\.\d+\.\d+(?:-[a-z]+\.\d+)?)\n`)
	releaseLine = regexp.MustCompile(`(?m)^release image \S+@(sha256:[0-9a-f]{64})`)
)

// Identify gives the release that the program at path installs, and its image's digest. Either is empty if it does not tell.
func Identify(ctx context.Context, m machine.Machine, path string) (version, digest string) {
	output, _ := m.Output(ctx, path, "version")
	if match := versionLine.FindSubmatch(output); match != nil {
		version = string(match[1])
	}
	if match := releaseLine.FindSubmatch(output); match != nil {
		digest = string(match[1])
	}
	return version, digest
}

// Deadline is in this machine's zone, as the admin's clock is.
func Deadline(when time.Time) string { return when.Local().Format("2006-01-02 15:04 MST") }
