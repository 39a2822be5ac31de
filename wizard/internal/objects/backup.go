package objects

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"heeler/probes/cluster"
	"heeler/wizard/internal/atomicfile"
	"heeler/wizard/internal/change"
)

// Format is the version of a backup. Raise it only together with a migration.
const Format = 1

// ErrGone says that an object no longer exists, so there is nothing to save.
var ErrGone = errors.New("gone")

// Header is heeler's own part of a backup.
type Header struct {
	Format int    `json:"format"`
	Server string `json:"server"`
	// Cluster is the UID of kube-system, which tells apart clusters that share an address.
	Cluster types.UID `json:"cluster,omitempty"`
	Edits   []Edit    `json:"edits,omitempty"`
	// Created names the objects that were not there before.
	Created []string `json:"created,omitempty"`
}

// Edit is a merge patch that was applied to a saved object.
type Edit struct {
	UID   types.UID       `json:"uid"`
	Patch json.RawMessage `json:"patch"`
}

// ClusterID is empty for a user who may not read kube-system.
func ClusterID(ctx context.Context, client dynamic.Interface) types.UID {
	system, err := client.Resource(schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}).Get(ctx, metav1.NamespaceSystem, metav1.GetOptions{})
	if err != nil {
		return ""
	}
	return system.GetUID()
}

// Backup saves objects whole, and knows which version of each it has.
type Backup struct {
	Client  dynamic.Interface
	Header  Header
	Objects []*cluster.Object

	mutex  sync.Mutex
	folder string
	copies map[identity]Copy
}

// identity has the name too, since some aggregated objects have no UID.
type identity struct {
	namespace, name string
	uid             types.UID
}

// Copy is the state of an object that a backup covers.
type Copy struct {
	Version    string
	Finalizers []string
	// Volume is the one that a claim is bound to.
	Volume string
}

// Write saves a List that kubectl can read, without holding it in memory. It fails unless
// each object is in it or is known to be gone. It suits change.Plan.Backup.
func (b *Backup) Write(ctx context.Context, folder string) error {
	b.folder, b.copies = folder, map[identity]Copy{}
	return atomicfile.Write(filepath.Join(folder, change.ObjectsName), func(file *os.File) error {
		// A bufio.Writer keeps its first error for Flush.
		out := bufio.NewWriter(file)
		b.Header.Format, b.Header.Cluster = Format, ClusterID(ctx, b.Client)
		encoded, _ := json.Marshal(b.Header) // Holds only valid JSON.
		_, _ = fmt.Fprintf(out, `{"apiVersion":"v1","kind":"List","heeler":%s,"items":[`+"\n", encoded)
		err := b.readAll(ctx, func(object *unstructured.Unstructured) error {
			if len(b.copies) > 0 {
				_ = out.WriteByte(',')
			}
			b.Covers(object)
			return json.NewEncoder(out).Encode(object.Object)
		})
		_, _ = out.WriteString("]}\n")
		return errors.Join(err, out.Flush())
	})
}

// CopyOf reports false for an object that the backup lacks.
func (b *Backup) CopyOf(object *cluster.Object) (Copy, bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	saved, known := b.copies[identity{object.Namespace, object.Name, object.UID}]
	return saved, known
}

// Covers notes a version that was saved, or that heeler itself made of one that was.
func (b *Backup) Covers(object *unstructured.Unstructured) Copy {
	volume, _, _ := unstructured.NestedString(object.Object, "spec", "volumeName")
	saved := Copy{object.GetResourceVersion(), object.GetFinalizers(), volume}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.copies[identity{object.GetNamespace(), object.GetName(), object.GetUID()}] = saved
	return saved
}

// SaveAgain reads the object, and adds it to the backup if it has changed. A namesake gives change.ErrLeftAlone.
func (b *Backup) SaveAgain(ctx context.Context, object *cluster.Object) (Copy, error) {
	current, err := b.read(ctx, object)
	if err != nil {
		return Copy{}, err
	}
	if saved, known := b.CopyOf(object); known && saved.Version == current.GetResourceVersion() {
		return saved, nil
	}
	if err := b.append(current); err != nil {
		return Copy{}, err
	}
	return b.Covers(current), nil
}

// append has a file of its own, so that a crash in the middle cannot spoil the List.
func (b *Backup) append(object *unstructured.Unstructured) error {
	file, err := os.OpenFile(filepath.Join(b.folder, change.ChangedName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(object.Object), file.Sync(), file.Close())
}

// read believes a 404 only from the API server itself, and about this very object.
func (b *Backup) read(ctx context.Context, object *cluster.Object) (*unstructured.Unstructured, error) {
	current, err := b.Client.Resource(object.Resource).Namespace(object.Namespace).Get(ctx, object.Name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err):
		return nil, ErrGone
	case err == nil && current.GetUID() != object.UID:
		return nil, change.ErrLeftAlone
	}
	return current, err
}
