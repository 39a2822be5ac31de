package registry

import (
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// namedInFinding is how many images a finding names. A listing below it has them all.
const namedInFinding = 5

// Report says how the registry was reached.
func (c *Client) Report(m machine.Machine, report *probes.Report) {
	switch {
	case c.Plain:
		report.Check(probes.Warn, msg.RegistryReachedPlain(c.Host))
	case c.Trust.SkipVerify:
		report.Check(probes.Warn, msg.RegistryReachedUnverified(c.Host))
	default:
		report.Check(probes.Pass, msg.RegistryReached(c.Host))
	}
	if warning := c.certificates.ExpiryWarning(m); warning != nil {
		warning.Object = c.Ref()
		report.Find(*warning)
	}
	switch {
	case c.challenge == nil || c.Login.Anonymous():
	case c.Login.File != "":
		report.Check(probes.Pass, msg.RegistryLoggedInFrom(c.Login.File))
	default:
		report.Check(probes.Pass, msg.RegistryLoggedIn)
	}
}

// LacksLogin reports that the registry asked for a login, and that the client has none. Some projects may still be open.
func (c *Client) LacksLogin() bool { return c.challenge != nil && c.Login.Anonymous() }

// UsesLogin reports that the registry asked for a login, and that the client has one.
func (c *Client) UsesLogin() bool { return c.challenge != nil && !c.Login.Anonymous() }

// Report counts the outcomes, and gives their causes.
func Report(report *probes.Report, outcomes []Outcome) {
	count := func(matches func(Outcome) bool) int {
		return len(slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool { return !matches(o) }))
	}
	total := len(outcomes)
	present, lacking := count(func(o Outcome) bool { return o.State == Present }), count(Outcome.Lacking)
	if present == len(outcomes) {
		report.Check(probes.Pass, msg.RegistryAllPresent(total))
	} else if lacking > 0 {
		report.Check(probes.Fail, msg.RegistrySomeLacking(lacking, strconv.Itoa(present), total))
	}
	if unknown := len(outcomes) - present - lacking; unknown > 0 {
		report.Check(probes.CouldNotCheck, msg.RegistrySomeUnknown(unknown, total))
	}
	if unread := count(func(o Outcome) bool { return o.State == Present && o.Err != nil }); unread > 0 {
		report.Check(probes.CouldNotCheck, msg.RegistryArchitectureUnread(unread))
	}
	ReportCauses(report, outcomes)
}

// ReportCauses makes one finding of the outcomes with the same cause in one registry.
func ReportCauses(report *probes.Report, outcomes []Outcome) {
	for _, group := range groupByCause(outcomes) {
		finding := group.finding
		finding.Count, finding.Evidence = len(group.images), group.images[:min(len(group.images), namedInFinding)]
		report.Find(finding)
		if len(group.images) > namedInFinding {
			report.List(probes.Listing{Title: group.listing(len(group.images)), Items: group.images})
		}
	}
}

type group struct {
	finding probes.Finding
	listing func(count int) content.Message
	images  []probes.Evidence
}

func groupByCause(outcomes []Outcome) []group {
	var groups []group
	for _, outcome := range outcomes {
		if outcome.State == Present && outcome.Err == nil {
			continue
		}
		alone := outcome.group()
		if i := slices.IndexFunc(groups, func(g group) bool { return g.finding.Persists(alone.finding) }); i >= 0 {
			groups[i].images = append(groups[i].images, alone.images...)
		} else {
			groups = append(groups, alone)
		}
	}
	return groups
}

func (o Outcome) group() group {
	finding, listing := probes.Finding{Object: o.Client.Ref(), Values: o.Client.Values()}, msg.RegistryListingUnknown
	image := probes.Evidence{Subject: o.String(), Text: o.Label}
	switch o.State {
	case Missing:
		finding.Cause, listing = cause.RegistryImageMissing, msg.RegistryListingMissing
	case Incomplete:
		finding.Cause, listing = cause.RegistryImageIncomplete, msg.RegistryListingIncomplete
	case WrongArchitecture:
		finding.Cause, listing = cause.RegistryWrongArchitecture, msg.RegistryListingArchitecture
		image.Note = msg.RegistryOnlyFor(strings.Join(o.Has, ", "))
	case Forbidden:
		finding, listing = o.Client.Trouble(o.Err), msg.RegistryListingForbidden
		if !o.Client.Login.Anonymous() {
			finding.Detail = []content.Message{msg.RegistryMayNotRead}
		}
	default:
		finding = o.Client.Trouble(o.Err)
		if image.Note = probes.Verbatim(describe(o.Err)); o.State == Present {
			finding.Severity = content.Warn
		}
	}
	finding.Values[key.Image] = o.String()
	return group{finding, listing, []probes.Evidence{image}}
}
