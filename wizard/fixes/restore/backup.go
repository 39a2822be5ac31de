// Package restore puts back what a run removed or changed, from its backups.
package restore

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
	"heeler/wizard/internal/store"
)

var errNewer = errors.New("saved by a newer heeler")

// backup is all that some runs saved. Of several copies of one file it keeps the earliest.
type backup struct {
	files   []*savedFile
	objects []*unstructured.Unstructured
	// headers are those of the objects' files.
	headers []objects.Header

	paths map[string]*savedFile
	keys  map[objectKey]*unstructured.Unstructured
	byUID map[types.UID]*unstructured.Unstructured
}

// savedFile has an absolute Copy.
type savedFile struct {
	change.SavedFile
	// left are the digests of all that the runs wrote there.
	left []string
}

// objectKey names an object across its lives.
type objectKey struct {
	schema.GroupKind
	namespace, name string
}

func keyOf(object *unstructured.Unstructured) objectKey {
	return objectKey{object.GroupVersionKind().GroupKind(), object.GetNamespace(), object.GetName()}
}

// load returns a finding when there is nothing whole to restore from.
func load(env probes.Env) (*backup, *probes.Finding) {
	b := &backup{paths: map[string]*savedFile{}, keys: map[objectKey]*unstructured.Unstructured{}, byUID: map[types.UID]*unstructured.Unstructured{}}
	var attempts []string
	// Of several runs, some may have changed only other machines.
	for _, id := range runIDs(env) {
		attempts = append(attempts, store.Store{Folder: env.State}.Attempts(id)...)
	}
	if attempts == nil {
		return nil, new(noBackup(env, strings.Join(runIDs(env), " ")))
	}
	for _, folder := range attempts {
		if err := errors.Join(b.addFiles(folder), b.addObjects(folder)); err != nil {
			return nil, &probes.Finding{Cause: cause.RestoreBackupUnreadable, Evidence: []probes.Evidence{{Subject: folder, Text: err.Error()}}}
		}
	}
	return b, nil
}

func noBackup(env probes.Env, run string) probes.Finding {
	return probes.Finding{Cause: cause.RestoreNoBackup, Evidence: []probes.Evidence{{Subject: run}}, Values: content.Values{key.Path: env.State}}
}

// runIDs are in the order in which the runs began.
func runIDs(env probes.Env) []string {
	return slices.Compact(slices.Sorted(slices.Values(env.Names(key.Run))))
}

func (b *backup) addFiles(folder string) error {
	saved, err := readJSON[change.SavedFiles](filepath.Join(folder, change.FilesName))
	if saved.Format > change.FilesFormat {
		return errNewer
	}
	for _, file := range saved.Files {
		if b.paths[file.Path] == nil {
			file.Copy = filepath.Join(folder, file.Copy)
			b.paths[file.Path] = &savedFile{SavedFile: file}
			b.files = append(b.files, b.paths[file.Path])
		}
		b.paths[file.Path].left = append(b.paths[file.Path].left, file.Left)
	}
	return err
}

func (b *backup) addObjects(folder string) error {
	saved, err := readJSON[struct {
		Header objects.Header               `json:"heeler"`
		Items  []*unstructured.Unstructured `json:"items"`
	}](filepath.Join(folder, change.ObjectsName))
	if saved.Header.Format > objects.Format {
		return errNewer
	}
	if err != nil || saved.Header.Format == 0 {
		return err
	}
	b.headers = append(b.headers, saved.Header)
	for _, object := range saved.Items {
		if object != nil {
			b.addCopy(object)
		}
	}
	return b.addChanged(folder)
}

// readJSON gives the zero value for a file that is not there.
func readJSON[T any](path string) (value T, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return value, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		return value, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return value, nil
}

// edits are the patches applied to one object, the last first.
func (b *backup) edits(uid types.UID) []json.RawMessage {
	var patches []json.RawMessage
	for _, header := range slices.Backward(b.headers) {
		for _, edit := range header.Edits {
			if edit.UID == uid {
				patches = append(patches, edit.Patch)
			}
		}
	}
	return patches
}

// otherCluster returns the server of a backup that was not taken from this cluster.
func (b *backup) otherCluster(id types.UID, server string) string {
	for _, header := range b.headers {
		if bothKnown := header.Cluster != "" && id != ""; bothKnown && header.Cluster != id || !bothKnown && header.Server != server {
			return cmp.Or(header.Server, string(header.Cluster))
		}
	}
	return ""
}
