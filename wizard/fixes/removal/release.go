package removal

import (
	"context"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"

	"heeler/content/msg"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/wizard/internal/change"
)

const controllerFinalizer = string(corev1.FinalizerKubernetes)

// release lets go of the namespace, but only after a live listing has shown it empty.
func (p *planner) release() {
	name := p.state.Name
	check := change.Action{Do: p.waitUntilEmpty, Command: p.listing(name)}
	if len(p.work.Orphans) == 0 {
		check.Command = whileListed(check.Command)
	}
	p.plan.AddWait(msg.RemovalWaitEmpty, check)
	if len(p.state.Fallout.Taken) > 0 {
		p.plan.AddWait(msg.RemovalCheckFallout, change.Action{Do: p.checkFallout})
	}
	if p.state.Phase == namespace.Orphaned {
		if p.state.NeedsStandIn() {
			p.plan.AddWait(msg.RemovalWaitGone, change.Action{Do: p.waitUntilGone})
		}
		return
	}

	record := p.state.Object()
	for _, action := range p.strip(p.work.OwnHolds) {
		p.plan.Add(msg.RemovalStripNamespace(name), orGone(action))
	}
	var inSpec []string
	for _, hold := range p.state.SpecHolds {
		inSpec = append(inSpec, hold.Finalizer)
	}
	if p.state.Swept() && p.state.Forced() {
		inSpec = append(inSpec, controllerFinalizer)
	}
	if len(inSpec) > 0 {
		p.needs("update", record, "finalize")
		p.plan.Add(msg.RemovalFinalize, p.finalize(p.state.Record, inSpec))
	}

	switch {
	case p.state.Swept() && !p.state.Forced():
		lastResort := p.finalize(p.state.Record, []string{controllerFinalizer})
		finalize := lastResort.Do
		lastResort.Command = whileListed(p.get("namespaces", name))
		lastResort.Do = func(ctx context.Context) error { return p.waitOrElse(ctx, finalize) }
		p.plan.Add(msg.RemovalLetControllerFinish, lastResort)
	case len(inSpec) == 0 && len(p.state.MetadataHolds) == 0:
		// Nothing holds it; it only waits for one more request.
		p.plan.Add(msg.RemovalDeleteNamespace, orGone(p.delete(record, false)))
	}
}

// orGone is for actions on the namespace itself, where its NotFound does mean done.
func orGone(action change.Action) change.Action {
	do := action.Do
	action.Do = func(ctx context.Context) error {
		if err := do(ctx); !apierrors.IsNotFound(err) {
			return err
		}
		return nil
	}
	return action
}

func (p *planner) waitOrElse(ctx context.Context, lastResort func(context.Context) error) error {
	if err := p.waitUntilGone(ctx); !errors.Is(err, errStillThere) {
		return err
	}
	if err := p.waitUntilEmpty(ctx); err != nil {
		return err
	}
	return lastResort(ctx)
}

// finalize takes finalizers out of the spec, which only the /finalize subresource can do.
func (w *writer) finalize(whole *corev1.Namespace, finalizers []string) change.Action {
	record := cluster.NewObject(namespace.Namespaces, "Namespace", &whole.ObjectMeta)
	goes := func(finalizer string) bool { return slices.Contains(finalizers, finalizer) }
	byHand := corev1.Namespace{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: record.Name, UID: record.UID}}
	byHand.Spec.Finalizers = slices.DeleteFunc(slices.Clone(whole.Spec.Finalizers),
		func(finalizer corev1.FinalizerName) bool { return goes(string(finalizer)) })

	return orGone(change.Action{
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

// makeStandIn brings the namespace back, already Terminating, so that its orphans accept edits.
func (p *planner) makeStandIn() {
	if p.state.Record != nil {
		p.plan.Add(msg.RemovalDeleteNamespace, orGone(p.delete(p.state.Object(), false)))
		return
	}
	if !p.state.NeedsStandIn() || !p.work.Release {
		return
	}
	p.plan.Add(msg.RemovalStandIn, p.standIn(p.state.Name))
}

func (w *writer) standIn(name string) change.Action {
	standIn := corev1.Namespace{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{namespace.StandInLabel: "true"}}}
	record := cluster.NewObject(namespace.Namespaces, "Namespace", &standIn.ObjectMeta)
	w.needs("create", record, "")
	return change.Action{
		Subject: record.String(),
		Command: w.piped(standIn, "create") + " && " + w.delete(record, false).Command,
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
