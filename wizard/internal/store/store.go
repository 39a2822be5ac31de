package store

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"heeler/wizard/internal/atomicfile"
	"heeler/wizard/internal/redact"
)

// The errors that callers put into words.
var (
	ErrNoSuchRun = errors.New("no such run")
	ErrBusy      = errors.New("run is open in another heeler")
	ErrNewer     = errors.New("run was saved by a newer heeler")
)

var runID = regexp.MustCompile(`^\d{8}-\d{6}-[a-z0-9]{4}$`)

// Store is the state folder.
type Store struct{ Folder string }

// NewID sorts by time, and differs between runs of the same second.
func NewID(now time.Time) string {
	return now.Format("20060102-150405-") + strings.ToLower(rand.Text()[:4])
}

func (s Store) runFolder(id string) string { return filepath.Join(s.Folder, "runs", id) }

// BackupFolder is apart from the run, because backups outlive it.
func (s Store) BackupFolder(id string) string { return filepath.Join(s.Folder, "backups", id) }

// Save is the one way a run reaches the disk, and masks secrets on the way.
func (s Store) Save(run *Run, secrets []string) error {
	data, err := json.MarshalIndent(run, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(s.runFolder(run.ID), "run.json"), func(file *os.File) error {
		_, err := file.Write(redact.SecretsInJSON(data, redact.Known{Secrets: secrets}))
		return err
	})
}

// Load opens a run by its id.
func (s Store) Load(id string) (*Run, error) {
	if !runID.MatchString(id) {
		return nil, ErrNoSuchRun
	}
	data, err := os.ReadFile(filepath.Join(s.runFolder(id), "run.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoSuchRun
	}
	if err != nil {
		return nil, err
	}
	run := &Run{}
	err = json.Unmarshal(data, run)
	switch {
	case run.Format > Format:
		return nil, ErrNewer
	case err != nil:
		return nil, err
	case run.Format < 1 || run.ID != id || len(run.Trail) == 0 || slices.ContainsFunc(run.Trail, func(v Visit) bool { return len(v.At) == 0 }):
		return nil, fmt.Errorf("%s is not a whole run", id)
	}
	return run, nil
}

// IDs lists the saved runs, the one last worked on first.
func (s Store) IDs() ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(s.Folder, "runs"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var ids []string
	saved := map[string]time.Time{}
	for _, entry := range slices.Backward(entries) {
		if info, err := os.Stat(filepath.Join(s.runFolder(entry.Name()), "run.json")); err == nil && runID.MatchString(entry.Name()) {
			ids, saved[entry.Name()] = append(ids, entry.Name()), info.ModTime()
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return saved[b].Compare(saved[a]) })
	return ids, nil
}

// Lock keeps other heelers out of a run until the file is closed or this process ends.
func (s Store) Lock(id string) (*os.File, error) {
	if err := os.MkdirAll(s.runFolder(id), 0o700); err != nil {
		return nil, err
	}
	folder, err := os.Open(s.runFolder(id))
	if err != nil {
		return nil, err
	}
	// Other errors mean a file system without locks, where working unlocked is all there is.
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, errors.Join(ErrBusy, folder.Close())
	}
	return folder, nil
}

// HasBackups reports whether a run has left any.
func (s Store) HasBackups(id string) bool { return len(s.Attempts(id)) > 0 }

// Attempts are the folders of a run's backups, the earliest first.
func (s Store) Attempts(id string) []string {
	if !runID.MatchString(id) {
		return nil
	}
	lists, _ := fs.Glob(os.DirFS(s.BackupFolder(id)), "*/*.json") // The pattern is well formed.
	var folders []string
	for _, list := range lists {
		folders = append(folders, filepath.Join(s.BackupFolder(id), filepath.Dir(list)))
	}
	// They are named by number, so a longer name is a later one.
	slices.SortStableFunc(folders, func(a, b string) int { return len(a) - len(b) })
	return slices.Compact(folders)
}

// BackedUp lists the runs that have left a backup, the latest first, deleted runs among them.
func (s Store) BackedUp() []string {
	entries, _ := os.ReadDir(filepath.Join(s.Folder, "backups")) // Without the folder there are none.
	var ids []string
	for _, entry := range slices.Backward(entries) {
		if s.HasBackups(entry.Name()) {
			ids = append(ids, entry.Name())
		}
	}
	return ids
}

// Delete removes a run, and its backups only when asked to.
func (s Store) Delete(id string, backups bool) error {
	if _, err := s.Load(id); errors.Is(err, ErrNoSuchRun) && (!backups || !s.HasBackups(id)) {
		return err
	}
	lock, err := s.Lock(id)
	if err != nil {
		return err
	}
	if backups {
		err = os.RemoveAll(s.BackupFolder(id))
	}
	return errors.Join(err, os.RemoveAll(s.runFolder(id)), lock.Close())
}
