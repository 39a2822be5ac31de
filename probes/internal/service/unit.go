// Package service says what is true of this machine's services and its node now. That outranks what their logs say.
package service

import (
	"context"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/command"
	"heeler/probes/machine"
)

// Unit is what systemd says of a service. Its State is empty where systemd cannot be asked.
type Unit struct {
	Name, State string
	Enabled     bool
	// Started is when its program was last run, and ActiveSince when that said that it was up.
	Started, ActiveSince time.Time

	subState, result, status string
	// queued: systemd has yet to finish a start or a stop that it was asked for.
	queued bool
	// attempt tells one run from the next. CentOS 7's systemd does not count restarts.
	attempt string
}

// Show asks systemd.
func Show(ctx context.Context, m machine.Machine, name string) (Unit, error) {
	// systemctl gives the time in the caller's zone and language.
	output, err := m.Capture(ctx, command.Command{Path: "systemctl", Env: []string{"TZ=UTC", "LC_ALL=C"}, Arguments: []string{"show",
		"--property=ActiveState,SubState,UnitFileState,Result,Job,ExecMainStatus,ExecMainStartTimestamp,ActiveEnterTimestamp,InactiveExitTimestampMonotonic", name}})
	return parseUnit(name, string(output.Stdout)), err
}

func parseUnit(name, output string) Unit {
	properties := map[string]string{}
	for line := range strings.Lines(output) {
		property, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		properties[property] = value
	}
	timeOf := func(property string) time.Time {
		at, _ := time.Parse("Mon 2006-01-02 15:04:05 MST", properties[property]) // Empty before the first start.
		return at
	}
	return Unit{Name: name, State: properties["ActiveState"], Enabled: properties["UnitFileState"] == "enabled",
		Started: timeOf("ExecMainStartTimestamp"), ActiveSince: timeOf("ActiveEnterTimestamp"),
		subState: properties["SubState"], result: properties["Result"], status: properties["ExecMainStatus"],
		queued: properties["Job"] != "" && properties["Job"] != "0", attempt: properties["InactiveExitTimestampMonotonic"]}
}

// Active is false of a service that is about to be restarted.
func (u Unit) Active() bool { return u.State == "active" && !u.queued }

// Starting reports that its program runs, and has not yet said that it is up.
func (u Unit) Starting() bool { return u.State == "activating" && !u.Exited() && !u.Started.IsZero() }

// Stopped reports that it does not run, and systemd is not going to start it.
func (u Unit) Stopped() bool { return (u.State == "inactive" || u.State == "failed") && !u.queued }

// Exited reports that it has ended by itself, and systemd waits to start it again.
func (u Unit) Exited() bool { return strings.HasPrefix(u.subState, "auto-restart") }

// IsDown is for one look. A service that is stopped and disabled was meant to be.
func (u Unit) IsDown() bool { return u.Exited() || u.Stopped() && (u.Enabled || u.State == "failed") }

// Down is the finding for a service that is stopped or keeps exiting. It is a mere remark once a log has given the reason.
func (u Unit) Down(explained bool) probes.Finding {
	state := u.State + " (" + u.subState + "), Result=" + u.result + ", ExecMainStatus=" + u.status
	finding := probes.Finding{Cause: cause.NodeServiceDown, Object: probes.ThisHost(),
		Values: content.Values{key.Unit: u.Name}, Evidence: []probes.Evidence{{Subject: u.Name, Text: state}}}
	if u.Stopped() {
		finding.Values[key.Stopped] = content.Yes
	}
	if explained {
		finding.Severity = content.Info
	}
	return finding
}

// Exits are those seen during one watch.
type Exits map[exit]bool

type exit struct{ unit, attempt string }

// Loops notes how the unit stands, and reports its second exit. A server that joins well may exit once, when it finds etcd busy.
func (e Exits) Loops(u Unit) bool {
	if !u.Exited() {
		return false
	}
	e[exit{u.Name, u.attempt}] = true
	for earlier := range e {
		if earlier.unit == u.Name && earlier.attempt != u.attempt {
			return true
		}
	}
	return false
}
