package change

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"heeler/content"
	"heeler/content/msg"
)

const (
	parallelActions = 16
	// maxListed bounds what a saved run lists of one stage; the journal has it all.
	maxListed = 20
)

// Record is what a run keeps of one attempt at a fix.
type Record struct {
	Fix     string    `json:"fix"`
	Started time.Time `json:"started"`
	// Host is the login of the machine that was changed and has the backup, if that is another.
	Host string `json:"host,omitempty"`
	// Backup is empty until the backup is whole on disk.
	Backup string        `json:"backup,omitempty"`
	Stages []StageRecord `json:"stages,omitempty"`
	// Finished: every stage ran without an error.
	Finished bool     `json:"finished"`
	Errors   []string `json:"errors,omitempty"`
}

// StageRecord counts the actions of a stage that was begun.
type StageRecord struct {
	Title    content.Message `json:"title"`
	Done     int             `json:"done"`
	Total    int             `json:"total"`
	Subjects []string        `json:"subjects,omitempty"`
}

// Attempt applies one plan.
type Attempt struct {
	Plan   *Plan
	Record *Record
	// Folder takes the backup and the journal.
	Folder string
	// Checkpoint is called whenever Record is worth saving.
	Checkpoint func()
	Progress   func(doing content.Message, done, total int64)

	mutex   sync.Mutex
	journal *os.File
}

type journalEntry struct {
	Time    time.Time `json:"time"`
	Stage   string    `json:"stage"`
	Subject string    `json:"subject,omitempty"`
	Detail  string    `json:"detail,omitempty"`
	UID     string    `json:"uid,omitempty"`
	// Outcome is "begun", "done" or an error.
	Outcome string `json:"outcome"`
}

// Run stops after the first stage that has an error, because later stages rest on earlier ones.
// An error is returned only when the backup failed, and then nothing has changed.
func (a *Attempt) Run(ctx context.Context) error {
	a.Progress(msg.ChangeBackingUp, 0, 0)
	backup, err := a.backUp(ctx)
	if err != nil {
		// Half a backup is of no use, and may be what fills the disk.
		_ = os.RemoveAll(a.Folder)
		return err
	}
	journal, err := os.OpenFile(filepath.Join(a.Folder, JournalName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	a.journal, a.Record.Backup = journal, backup
	for _, stage := range a.Plan.Stages {
		if len(a.Record.Errors) == 0 && ctx.Err() == nil {
			a.noteError("", saveLate(ctx, stage, a.Folder))
		}
		if len(a.Record.Errors) == 0 && ctx.Err() == nil {
			a.runStage(ctx, stage)
		}
	}
	a.noteError("", errors.Join(journal.Sync(), journal.Close()))
	a.Record.Finished = len(a.Record.Errors) == 0 && ctx.Err() == nil
	a.Checkpoint()
	return nil
}

// backUp returns the file that lists what was saved.
func (a *Attempt) backUp(ctx context.Context) (string, error) {
	if err := saveFiles(ctx, a.Plan, a.Folder); err != nil || a.Plan.Backup == nil {
		return filepath.Join(a.Folder, FilesName), err
	}
	return filepath.Join(a.Folder, ObjectsName), a.Plan.Backup(ctx, a.Folder)
}

func (a *Attempt) runStage(ctx context.Context, stage Stage) {
	record, total := &StageRecord{}, int64(0)
	if !stage.Waits {
		a.Record.Stages = append(a.Record.Stages, StageRecord{Title: stage.Title, Total: len(stage.Actions)})
		record, total = &a.Record.Stages[len(a.Record.Stages)-1], int64(len(stage.Actions))
		a.Checkpoint()
	}
	a.Progress(stage.Title, 0, total)
	var group errgroup.Group
	group.SetLimit(parallelActions)
	for _, action := range stage.Actions {
		group.Go(func() error {
			if ctx.Err() != nil {
				return nil
			}
			err := a.runAction(ctx, stage, action)
			a.mutex.Lock()
			defer a.mutex.Unlock()
			if err == nil {
				record.Done++
				record.Subjects = appendCapped(record.Subjects, action.Subject)
			} else if ctx.Err() == nil {
				a.noteError(action.Subject, err)
			}
			a.Progress(stage.Title, int64(record.Done), total)
			return nil
		})
	}
	_ = group.Wait() // Errors are in the record.
}

// runAction does nothing that it could not journal first.
func (a *Attempt) runAction(ctx context.Context, stage Stage, action Action) error {
	write := func(outcome string) error {
		return json.NewEncoder(a.journal).Encode(journalEntry{time.Now().UTC(), stage.Title.ID, action.Subject, action.Detail, action.UID, outcome})
	}
	if err := write("begun"); err != nil {
		return err
	}
	if err := action.Do(ctx); err != nil {
		return errors.Join(err, write(err.Error()))
	}
	return write("done")
}

func (a *Attempt) noteError(subject string, err error) {
	if err == nil {
		return
	}
	if subject != "" {
		subject += ": "
	}
	a.Record.Errors = appendCapped(a.Record.Errors, subject+err.Error())
}

func appendCapped(list []string, item string) []string {
	if len(list) >= maxListed {
		return list
	}
	return append(list, item)
}
