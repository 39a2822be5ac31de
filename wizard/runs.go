package wizard

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/msg"
	"heeler/wizard/internal/store"
)

// SavedRun is one line of the list of runs.
type SavedRun struct {
	ID      string    `json:"id"`
	Flow    string    `json:"flow"`
	Title   string    `json:"title"`
	Target  string    `json:"context,omitempty"`
	Updated time.Time `json:"updated"`
	// Status is open, finished, blocked or unreadable.
	Status string `json:"status"`
	// Backups is their folder, if the run made any.
	Backups string `json:"backups,omitempty"`
	// BackupHosts are the other machines that keep a backup of it.
	BackupHosts []string `json:"backup_hosts,omitempty"`
}

// Runs lists the saved runs, latest first.
func (w *Wizard) Runs() ([]SavedRun, error) {
	ids, err := w.store.IDs()
	runs := []SavedRun{}
	for _, id := range ids {
		saved := SavedRun{ID: id, Status: "unreadable"}
		if run, err := w.store.Load(id); err == nil {
			saved = w.describeRun(run)
		}
		if w.store.HasBackups(id) {
			saved.Backups = w.store.BackupFolder(id)
		}
		runs = append(runs, saved)
	}
	return runs, err
}

func (w *Wizard) describeRun(run *store.Run) SavedRun {
	screen := (&Session{wizard: w, run: run}).account()
	return SavedRun{ID: run.ID, Flow: content.Plain(run.Flow), Title: screen.Title, Target: screen.Target,
		BackupHosts: plainAll(run.ChangedHosts()), Updated: run.Updated, Status: content.Plain(string(run.Status))}
}

// DeleteRun keeps the run's backups unless told otherwise, and says where any stay. Those on other machines always do.
func (w *Wizard) DeleteRun(id string, backups bool) (kept string, err error) {
	var places []string
	if run, err := w.store.Load(id); err == nil {
		for _, record := range run.Changes {
			if record.Host != "" && record.Backup != "" {
				places = append(places, onHost(record.Host, filepath.Dir(filepath.Dir(record.Backup))))
			}
		}
	}
	if err := w.store.Delete(id, backups); err != nil {
		return "", w.runError(id, err)
	}
	if w.store.HasBackups(id) {
		places = append(places, w.store.BackupFolder(id))
	}
	return strings.Join(slices.Compact(places), ", "), nil
}

// loadRun takes the latest run that suits when id is empty, and a glance only if no other does.
func (w *Wizard) loadRun(id string, suits func(*store.Run) bool) (*store.Run, error) {
	if id != "" {
		run, err := w.store.Load(id)
		return run, w.runError(id, err)
	}
	ids, err := w.store.IDs()
	if err != nil {
		return nil, err
	}
	var glance *store.Run
	for _, id := range ids {
		if run, err := w.store.Load(id); err == nil && suits(run) {
			if !run.Glance {
				return run, nil
			}
			glance = cmp.Or(glance, run)
		}
	}
	if glance != nil {
		return glance, nil
	}
	if len(ids) > 0 {
		return nil, w.Refuse(msg.RunsNoneUnfinished)
	}
	return nil, w.Refuse(msg.RunsNone)
}

func (w *Wizard) runError(id string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrNoSuchRun):
		return w.Refuse(msg.RunsNoSuch(id))
	case errors.Is(err, store.ErrBusy):
		return w.Refuse(msg.RunsBusy(id))
	case errors.Is(err, store.ErrNewer):
		return w.Refuse(msg.RunsNewer(id))
	}
	return w.Refuse(msg.RunsUnreadable(err.Error(), id))
}
