package removal

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"

	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/wizard/internal/change"
)

// ControllerFinalizer is the namespace controller's own.
const ControllerFinalizer = string(corev1.FinalizerKubernetes)

// OrGone is for actions on the namespace itself, where its NotFound does mean done.
func OrGone(action change.Action) change.Action {
	do := action.Do
	action.Do = func(ctx context.Context) error {
		if err := do(ctx); !apierrors.IsNotFound(err) {
			return err
		}
		return nil
	}
	return action
}

// Finalize takes finalizers out of the spec, which only the /finalize subresource can do.
func (w *Writer) Finalize(whole *corev1.Namespace, finalizers []string) change.Action {
	record := cluster.NewObject(namespace.Namespaces, "Namespace", &whole.ObjectMeta)
	goes := func(finalizer string) bool { return slices.Contains(finalizers, finalizer) }
	byHand := corev1.Namespace{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: record.Name, UID: record.UID}}
	byHand.Spec.Finalizers = slices.DeleteFunc(slices.Clone(whole.Spec.Finalizers),
		func(finalizer corev1.FinalizerName) bool { return goes(string(finalizer)) })

	return OrGone(change.Action{
		Subject: record.String(), Detail: strings.Join(finalizers, ", "), UID: string(record.UID),
		Command: w.piped(byHand, "replace", "--raw", "/api/v1/namespaces/"+record.Name+"/finalize"),
		Do: func(ctx context.Context) error {
			// The controller writes the status meanwhile, so a conflict is read again.
			return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
				current, err := w.resource(record).Get(ctx, record.Name, metav1.GetOptions{})
				if err != nil {
					return err
				}
				if current.GetUID() != record.UID {
					return change.ErrLeftAlone
				}
				held, _, _ := unstructured.NestedStringSlice(current.Object, "spec", "finalizers")
				if err := unstructured.SetNestedStringSlice(current.Object, slices.DeleteFunc(held, goes), "spec", "finalizers"); err != nil {
					return err
				}
				_, err = w.resource(record).Update(ctx, current, metav1.UpdateOptions{}, "finalize")
				return err
			})
		},
	})
}

// StandIn makes a namespace and deletes it at once, so that its orphans accept edits.
func (w *Writer) StandIn(name string) change.Action {
	standIn := corev1.Namespace{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{namespace.StandInLabel: "true"}}}
	record := cluster.NewObject(namespace.Namespaces, "Namespace", &standIn.ObjectMeta)
	w.Needs("create", record, "")
	return change.Action{
		Subject: record.String(),
		Command: w.piped(standIn, "create") + " && " + w.Delete(record, false).Command,
		Do: func(ctx context.Context) error {
			made := &unstructured.Unstructured{}
			made.SetGroupVersionKind(standIn.GroupVersionKind())
			made.SetName(standIn.Name)
			made.SetLabels(standIn.Labels)
			err := w.send(ctx, func() error {
				created, err := w.resource(record).Create(ctx, made, metav1.CreateOptions{})
				if err == nil {
					record.UID = created.GetUID()
				}
				return err
			})
			if err != nil || record.UID == "" {
				return err
			}
			// It is not the user's, so it stays out of the backup.
			return w.send(ctx, func() error { return w.resource(record).Delete(ctx, name, deleteOptions(record.UID, "", false)) })
		},
	}
}
