package uninstall

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// Inventory sorts the cluster into what goes, what loses Rancher's marks and what is doubtful.
// With nothing left to do, it gives the verdict on a reinstall.
func Inventory(ctx context.Context, env probes.Env, report *probes.Report) {
	s, client := look(ctx, env, report)
	if s == nil {
		return
	}
	reinstallers, err := s.readReinstallers(ctx, client)
	if err != nil {
		report.Block(cluster.Trouble(env, err))
	}
	s.reportInventory(env.Catalogue, reinstallers, report)
}

func (s *Survey) reportInventory(catalogue *content.Catalogue, reinstallers []probes.Finding, report *probes.Report) {
	if s.journalErr != nil {
		report.Check(probes.CouldNotCheck, msg.UninstallJournalUnread(s.journalErr.Error(), s.JournalPath))
	}
	refused := s.reportObstacles(report)
	report.Flag(key.UninstallWork, s.HasWork() && !refused)
	report.Flag(key.UninstallMustStop, s.MustStop() || s.Blinded())
	if s.HasWork() {
		report.Find(probes.Finding{Cause: cause.UninstallLeftovers, Object: installation})
	}
	inTheWay := s.reportKept(catalogue, reinstallers, report)
	if !s.HasWork() && !refused {
		s.reportVerdict(report, inTheWay)
	}
	s.reportGroups(report)
	s.reportUnknownChoices(report)
}

func (i *Item) isDoubtful() bool { return !i.Goes && i.evidence.ID != "" }

func (s *Survey) reportGroups(report *probes.Report) {
	along := map[*Item]int{}
	for _, item := range s.Items {
		if item.Goes {
			along[item.with]++
		}
	}
	var going, marked, doubtful []probes.Evidence
	var options []probes.Option
	goes := 0
	for _, item := range s.all() {
		entry := probes.Evidence{Subject: item.Path(), Note: item.evidence}
		if item.doubt.ID != "" {
			entry.Note = item.doubt
		}
		if item.Goes {
			goes++
		}
		// What is chosen stays on offer, so that it can be taken back.
		if item.isDoubtful() && !item.barred || (item.isDoubtful() || item.Goes && item.with == nil) && s.isChosen(item) {
			options = append(options, probes.Option{Value: cmp.Or(s.chosenAs(item), entry.Subject), Note: entry.Note})
		}
		switch {
		case item.isDoubtful():
			doubtful = append(doubtful, entry)
		case item.Goes && (item.with == nil || !item.with.Goes):
			if item.Chosen && s.isChosen(item) {
				entry.Note = msg.UninstallWhyChosen
			} else if item.with != nil {
				entry.Note = msg.UninstallWhyGroup
			}
			if along[item] > 0 {
				entry.Subject += " +" + strconv.Itoa(along[item])
			}
			going = append(going, entry)
		}
	}
	for _, blocker := range s.Blockers {
		if !s.goes(blocker.Object.UID) {
			marked = append(marked, probes.Evidence{Subject: blocker.Object.Path(), Text: blocker.Webhook, Note: callsEvidence(blocker)})
		}
	}
	for _, marks := range s.Marked {
		marked = append(marked, probes.Evidence{Subject: marks.Path(), Text: strings.Join(marks.Names(), ", ")})
	}
	report.Offer(key.AlsoRemove, options)
	report.Flag(key.UninstallChoosable, len(options) > 0)
	if s.HasWork() {
		report.Check(probes.Warn, msg.UninstallCountGoes(goes))
		report.Check(probes.Pass, msg.UninstallCountMarked(len(marked)))
	}
	if s.HasWork() || len(doubtful) > 0 {
		report.Check(probes.Pass, msg.UninstallCountDoubtful(len(doubtful)))
	}
	// The group that asks for a decision comes first.
	report.List(slices.DeleteFunc([]probes.Listing{
		{Title: msg.UninstallListDoubtful, Items: doubtful},
		{Title: msg.UninstallListGoes, Items: going},
		{Title: msg.UninstallListMarked, Items: marked},
	}, func(listing probes.Listing) bool { return len(listing.Items) == 0 })...)
}

// reportUnknownChoices catches a misspelt name. Once the work is done, what was chosen is rightly missing.
func (s *Survey) reportUnknownChoices(report *probes.Report) {
	all := s.all()
	for _, name := range s.alsoRemove {
		i := slices.IndexFunc(all, func(item *Item) bool { return item.isCalled(name) })
		if i < 0 && s.HasWork() || i >= 0 && !all[i].Goes && all[i].evidence.ID == "" {
			report.Check(probes.Warn, msg.UninstallChoiceUnknown(name))
		}
	}
}

// Supplied are the Secrets that go, and that the admin will need again for a reinstall.
func (s *Survey) Supplied() []*Item {
	return slices.DeleteFunc(slices.Clone(s.Items), func(item *Item) bool { return !item.Goes || !s.footprint.Supplied.MatchString(item.Path()) })
}

// Chosen are the items that go only because the user has named them.
func (s *Survey) Chosen() []*Item {
	return slices.DeleteFunc(s.all(), func(item *Item) bool { return !item.Chosen || !s.isChosen(item) })
}

// IsRecord reports an object of one of Rancher's own kinds, or of Cluster API's.
func (s *Survey) IsRecord(object *cluster.Object) bool {
	return s.footprint.Groups.Own.MatchString(object.Resource.Group) || s.footprint.Groups.ClusterAPI.MatchString(object.Resource.Group)
}
