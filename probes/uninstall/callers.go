package uninstall

import (
	"context"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes/namespace"
)

func (s *Survey) readCallers(ctx context.Context, reader *namespace.Reader) (err error) {
	if s.callers, err = reader.AggregatedAPIs(ctx); err != nil {
		return err
	}
	err = reader.EachWebhook(ctx, func(_ admissionv1.ValidatingWebhook, caller namespace.Blocker) { s.callers = append(s.callers, caller) })
	if err != nil {
		return err
	}
	for _, crd := range s.definitions {
		// A CRD can be a megabyte, so only those are read whose conversion can matter.
		if len(crd.kind.Versions) < 2 && s.scanned.Unconvertible[crd.resource()] == nil && !s.footprint.Groups.ClusterAPI.MatchString(crd.Name) {
			continue
		}
		caller, err := reader.Conversion(ctx, crd.Name)
		if err != nil && !apierrors.IsNotFound(err) {
			return err
		}
		if caller != nil {
			s.callers = append(s.callers, *caller)
		}
	}
	s.callers = slices.DeleteFunc(s.callers, func(caller namespace.Blocker) bool { return caller.Service == nil || !s.Knows(caller.Object) })
	return nil
}

func (s *Survey) isRanchersService(service *admissionv1.ServiceReference) bool {
	return s.Owners.IsRancherService(service.Namespace, service.Name)
}

func callsEvidence(caller namespace.Blocker) content.Message {
	return msg.UninstallWhyCalls(caller.Service.Namespace + "/" + caller.Service.Name)
}

// judgeCallers finds the CRDs of other projects that Rancher installed, such as Cluster API's.
func (s *Survey) judgeCallers() {
	for _, caller := range s.callers {
		if caller.Kind == namespace.ConversionWebhook && s.isRanchersService(caller.Service) {
			s.byUID[caller.Object.UID].prove(callsEvidence(caller))
		}
	}
}

// serviceGoes also says whether it goes only because the user chose it.
func (s *Survey) serviceGoes(service *admissionv1.ServiceReference) (goes, chosen bool) {
	space := s.namespaces[service.Namespace]
	if s.isRanchersService(service) || space == nil && s.trace != nil && s.isRanchersNamespace(service.Namespace) {
		return true, false
	}
	return space != nil && space.Goes, space != nil && space.Chosen
}

// decideCallers judges by where each points. Of a configuration that also calls others, only single entries go.
func (s *Survey) decideCallers() {
	going := map[*Item]int{}
	for _, caller := range s.callers {
		item := s.byUID[caller.Object.UID]
		goes, chosen := s.serviceGoes(caller.Service)
		broken := s.hidesObjects(caller) || s.scanned.Unconvertible[schema.ParseGroupResource(item.Name)] != nil
		if !goes && broken && s.Named(item.Name) {
			goes, chosen = true, true
		}
		if !goes || caller.Kind == namespace.ConversionWebhook && !item.Goes && !s.losesConversion(caller) {
			continue
		}
		caller.Verdict = namespace.Abandoned
		if chosen {
			caller.Verdict = namespace.Named
		}
		s.Blockers = append(s.Blockers, caller)
		if going[item]++; caller.Kind == namespace.APIService || going[item] == caller.Siblings {
			item.Goes, item.Chosen, item.evidence, item.proven = true, chosen, callsEvidence(caller), !chosen
		}
	}
}

// hidesObjects reports a dead caller behind which there may be objects that no scan shows.
func (s *Survey) hidesObjects(caller namespace.Blocker) bool {
	if caller.Kind == namespace.ConversionWebhook {
		for kind := range s.scanned.Unconvertible {
			if kind.String() == caller.Object.Name && s.scanned.Unlisted[kind] != nil {
				return true
			}
		}
		return false
	}
	version, group, _ := strings.Cut(caller.Object.Name, ".")
	return s.isDead(caller) && s.MayHideObjects(schema.GroupVersion{Group: group, Version: version})
}

// MayHideObjects is false for an API that stores none of its own.
func (s *Survey) MayHideObjects(api schema.GroupVersion) bool {
	return !slices.Contains(s.Owners.StatelessAPIs, api.Group) && !s.footprint.Groups.Virtual.MatchString(api.Group)
}

func (s *Survey) isDead(caller namespace.Blocker) bool {
	for api := range s.scanned.DeadAPIs {
		if caller.Kind == namespace.APIService && api.Version+"."+api.Group == caller.Object.Name {
			return true
		}
	}
	return false
}

func (s *Survey) isBlocker(caller namespace.Blocker) bool {
	return slices.ContainsFunc(s.Blockers, func(blocker namespace.Blocker) bool { return blocker.Object == caller.Object })
}

// Blinded reports that blockers have to go before all that is there can be listed and saved.
func (s *Survey) Blinded() bool { return slices.ContainsFunc(s.Blockers, s.hidesObjects) }

// ControllerStalls reports a dead API that stays. While there is one, Kubernetes finishes no namespace.
func (s *Survey) ControllerStalls() bool {
	return slices.ContainsFunc(s.callers, func(caller namespace.Blocker) bool { return s.isDead(caller) && !s.isBlocker(caller) })
}
