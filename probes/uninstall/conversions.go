package uninstall

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/namespace"
)

// This file is about a CRD that stays, and whose conversion webhook is dead or goes.

// losesConversion: without one, a write relabels an object as the stored version, and drops the fields which that lacks.
// So it is switched off only where that loses nothing, nothing can be read otherwise, or the user asks.
func (s *Survey) losesConversion(caller namespace.Blocker) bool {
	return caller.Alike || s.hidesObjects(caller) || s.Named(caller.Object.Name)
}

// freezes reports that the item cannot be written, since that would take the conversion.
func (s *Survey) freezes(caller namespace.Blocker, item *Item) bool {
	if caller.Kind != namespace.ConversionWebhook || !item.IsCustom() || item.Resource.Version == caller.Stored || !item.Is(caller.Object.Name) {
		return false
	}
	goes, _ := s.serviceGoes(caller.Service)
	return !s.isBlocker(caller) && (goes || s.scanned.Unconvertible[item.Resource.GroupResource()] != nil)
}

func (s *Survey) isUnwritable(item *Item) bool {
	return slices.ContainsFunc(s.callers, func(caller namespace.Blocker) bool { return s.freezes(caller, item) })
}

// tiesToOwners reports a conversion that keeps an object that stays from being cut loose.
func (s *Survey) tiesToOwners(caller namespace.Blocker) bool {
	return slices.ContainsFunc(s.Marked, func(marks Marks) bool { return s.freezes(caller, marks.Item) })
}

func (s *Survey) unwritableFinding() probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallDeadConversion, Object: installation}
	var names []string
	for _, caller := range s.callers {
		if goes, _ := s.serviceGoes(caller.Service); goes && caller.Kind == namespace.ConversionWebhook && !s.isBlocker(caller) {
			names = append(names, caller.Object.Name)
			show(&finding, caller.Object, probes.Evidence{Subject: caller.Object.String(), Note: callsEvidence(caller)})
		}
	}
	finding.Values = content.Values{key.Names: strings.Join(names, ",")}
	return finding
}
