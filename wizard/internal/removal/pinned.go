package removal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// An object that changes this often under one write is left alone.
const pinAttempts = 10

// Save adds objects to the backup that is taken before the first action.
func (w *Writer) Save(saved ...*cluster.Object) {
	w.Backup.Objects = append(w.Backup.Objects, saved...)
}

// Finish is called once all actions are planned.
func (w *Writer) Finish(ctx context.Context) {
	w.graph = cluster.NewGraph(w.Backup.Objects)
	w.Plan.Backup, w.Plan.Obstacles = w.Backup.Write, w.checkRights(ctx)
}

// pinned writes to the very version that the backup has. After a conflict the object is saved again.
func (w *Writer) pinned(ctx context.Context, object *cluster.Object, write func(objects.Copy) error) (err error) {
	saved, current := w.Backup.CopyOf(object)
	for range pinAttempts {
		if !current {
			if saved, err = w.Backup.SaveAgain(ctx, object); errors.Is(err, objects.ErrGone) {
				return nil
			} else if err != nil {
				return err
			}
		}
		if err = w.send(ctx, func() error { return write(saved) }); !apierrors.IsConflict(err) {
			return err
		}
		current = false
	}
	return change.ErrLeftAlone
}

// saveDependents comes before a write that may end the owner, since the garbage collector minds no precondition.
// What a namespace or CRD holds is checked by a stage of its own, with one listing.
func (w *Writer) saveDependents(ctx context.Context, owner *cluster.Object) error {
	if owner.Resource == namespace.Namespaces || owner.Resource == namespace.Definitions {
		return nil
	}
	for _, dependent := range w.graph.Cascade(owner) {
		if _, err := w.Backup.SaveAgain(ctx, dependent); err != nil && !errors.Is(err, objects.ErrGone) && !errors.Is(err, change.ErrLeftAlone) {
			return err
		}
	}
	return nil
}

// CheckSaved brings the backup up to date with a live listing of what Kubernetes is about to delete.
func (w *Writer) CheckSaved(ctx context.Context, listed []*cluster.Object) error {
	for _, object := range listed {
		saved, known := w.Backup.CopyOf(object)
		if known && saved.Version == object.Version || !known && namespace.MadeByKubernetes(object) {
			continue
		}
		err := change.ErrLeftAlone
		if known {
			if saved, err = w.Backup.SaveAgain(ctx, object); err == nil {
				err = w.checkClaim(object, saved)
			}
		}
		if err != nil && !errors.Is(err, objects.ErrGone) {
			return fmt.Errorf("%s: %w", object.Path(), err)
		}
	}
	return nil
}

// checkClaim refuses one that was bound after the plan was made, so that nobody agreed to lose its data.
func (w *Writer) checkClaim(object *cluster.Object, saved objects.Copy) error {
	if object.Is("persistentvolumeclaims") && saved.Volume != "" && !w.lost[object.UID] {
		return change.ErrLeftAlone
	}
	return nil
}

// checkUnheld refuses a custom object that has a finalizer again. Its controller is alive, and would act on the deletion.
func checkUnheld(object *cluster.Object, saved objects.Copy, stripped []string) error {
	for _, finalizer := range saved.Finalizers {
		if object.IsCustom() && (slices.Contains(stripped, finalizer) || !slices.Contains(object.Finalizers, finalizer)) {
			return fmt.Errorf("%s: %w", finalizer, change.ErrLeftAlone)
		}
	}
	return nil
}

// GiveUp notes the claims that the user agreed to lose, and saves their volumes' records.
func (w *Writer) GiveUp(losses []namespace.Loss) {
	for _, loss := range losses {
		if w.lost[loss.Object.UID] = true; loss.Volume != nil {
			w.Save(cluster.NewObject(namespace.Volumes, "PersistentVolume", &loss.Volume.ObjectMeta))
		}
	}
}
