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

func (s *State) findHolds(ctx context.Context) error {
	// Always asked, because contents are not deleted from under a running Rancher.
	s.lifeOf(ctx, s.rancher())
	for _, object := range s.Contents.Objects {
		s.ContentHolds = append(s.ContentHolds, s.holdsOn(ctx, object, object.Finalizers)...)
	}
	if s.Record == nil {
		return nil
	}
	record := s.Object()
	s.MetadataHolds = s.holdsOn(ctx, record, s.Record.Finalizers)
	var inSpec []string
	for _, finalizer := range s.Record.Spec.Finalizers {
		inSpec = append(inSpec, string(finalizer))
	}
	s.SpecHolds = slices.DeleteFunc(s.holdsOn(ctx, record, inSpec), func(hold Hold) bool {
		return hold.Finalizer == string(corev1.FinalizerKubernetes)
	})
	return nil
}

func (s *State) holdsOn(ctx context.Context, object *cluster.Object, finalizers []string) []Hold {
	var holds []Hold
	for index, finalizer := range finalizers {
		owner := s.env.Catalogue.Owners.OfFinalizer(finalizer, object.Resource.Group)
		// Whoever gives up a claim's data gives up its protection too.
		named := s.Named(finalizer) || finalizer == ClaimProtection && s.lossAccepted(object)
		holds = append(holds, Hold{object, index, finalizer, owner, s.judge(ctx, owner, named)})
	}
	return holds
}

func (s *State) judge(ctx context.Context, owner *content.Controller, named bool) Verdict {
	life := s.lifeOf(ctx, owner)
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
	return s.env.Catalogue.Owners.Named("Rancher")
}

// HeldForGood reports a finalizer on the object that waiting for Kubernetes will not clear.
func (j *Judge) HeldForGood(object *cluster.Object) bool {
	return slices.ContainsFunc(object.Finalizers, func(finalizer string) bool {
		owner := j.env.Catalogue.Owners.OfFinalizer(finalizer, object.Resource.Group)
		return owner == nil || !owner.BuiltIn
	})
}
