package namespace

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/probes/cluster"
)

// ClaimProtection keeps a claim while a pod uses it.
const ClaimProtection = "kubernetes.io/pvc-protection"

// Verdict says what may be done about a hold or a blocker.
type Verdict string

// The verdicts. Only Abandoned and Named may be removed.
const (
	// Abandoned is Rancher's, and Rancher is gone.
	Abandoned Verdict = "abandoned"
	// Named by the user.
	Named Verdict = "named"
	// Foreign is somebody else's, and has not been named.
	Foreign Verdict = "foreign"
	// BuiltIn is cleared by Kubernetes itself.
	BuiltIn      Verdict = "built-in"
	OwnerRunning Verdict = "owner-running"
	// OwnerUnseen: the look for the owner failed.
	OwnerUnseen Verdict = "owner-unseen"
)

// Removable reports whether heeler may take it away.
func (v Verdict) Removable() bool { return v == Abandoned || v == Named }

// Hold is one finalizer on one object.
type Hold struct {
	Object    *cluster.Object
	Index     int
	Finalizer string
	// Owner is nil when it is not known.
	Owner   *content.Controller
	Verdict Verdict
}

func (s *State) readHolds(ctx context.Context, r *Reader) error {
	// Always asked, because contents are not deleted from under a running Rancher.
	r.lifeOf(ctx, s.rancher())
	s.judgeHolds(func(owner *content.Controller) life { return r.lifeOf(ctx, owner) })
	return nil
}

func (s *State) judgeHolds(lifeOf func(*content.Controller) life) {
	holdsOn := func(object *cluster.Object, finalizers []string) (holds []Hold) {
		for index, finalizer := range finalizers {
			owner := s.Owners.OfFinalizer(finalizer, object.Resource.Group)
			// Whoever gives up a claim's data gives up its protection too.
			named := s.Named(finalizer) || finalizer == ClaimProtection && s.lossAccepted(object)
			holds = append(holds, Hold{object, index, finalizer, owner, verdictOn(owner, lifeOf(owner), named)})
		}
		return holds
	}
	for _, object := range s.Contents.Objects {
		s.ContentHolds = append(s.ContentHolds, holdsOn(object, object.Finalizers)...)
	}
	if s.Record != nil {
		record := s.Object()
		s.MetadataHolds, s.SpecHolds = holdsOn(record, record.Finalizers), holdsOn(record, SpecFinalizers(s.Record))
	}
}

// SpecFinalizers leaves out the namespace controller's own.
func SpecFinalizers(record *corev1.Namespace) (finalizers []string) {
	for _, finalizer := range record.Spec.Finalizers {
		if finalizer != corev1.FinalizerKubernetes {
			finalizers = append(finalizers, string(finalizer))
		}
	}
	return finalizers
}

func verdictOn(owner *content.Controller, life life, named bool) Verdict {
	switch {
	case len(life.signs) > 0:
		return OwnerRunning
	case life.err != nil:
		return OwnerUnseen
	case owner != nil && owner.Rancher:
		return Abandoned
	case named:
		return Named
	case owner != nil && owner.BuiltIn:
		return BuiltIn
	}
	return Foreign
}

func (s *State) allHolds() []Hold {
	return slices.Concat(s.ContentHolds, s.MetadataHolds, s.SpecHolds)
}

func (s *State) rancher() *content.Controller {
	return s.Owners.Named("Rancher")
}

// HeldForGood reports a finalizer on the object that waiting for Kubernetes will not clear.
func (p Policy) HeldForGood(object *cluster.Object) bool {
	return slices.ContainsFunc(object.Finalizers, func(finalizer string) bool {
		owner := p.Owners.OfFinalizer(finalizer, object.Resource.Group)
		return owner == nil || !owner.BuiltIn
	})
}
