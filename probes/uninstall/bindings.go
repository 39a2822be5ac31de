package uninstall

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"heeler/content/msg"
)

// judgeBindings looks for those that only serve Rancher's accounts. It takes a name like Rancher's as well to prove one.
func (s *Survey) judgeBindings() {
	isOthers := func(subject rbacv1.Subject) bool {
		return subject.Kind != rbacv1.ServiceAccountKind || !s.isRanchersNamespace(subject.Namespace)
	}
	for _, binding := range s.Items {
		if binding.Namespace != "" || len(binding.Subjects) == 0 || slices.ContainsFunc(binding.Subjects, isOthers) || releaseOf(binding.Object) != (release{}) {
			continue
		}
		evidence := msg.UninstallWhyAccounts(binding.Subjects[0].Namespace)
		if !s.footprint.LookAlike.MatchString(binding.Name) {
			binding.suspect(evidence)
			continue
		}
		binding.prove(evidence)
		if role := binding.Role; role != nil && s.footprint.LookAlike.MatchString(role.Name) && releaseOf(role) == (release{}) {
			s.byUID[role.UID].prove(msg.UninstallWhyMadeFor(binding.String()))
		}
	}
}

// outsiderOf is a user or group that has rights through the binding, and does not log in through Rancher.
func (s *Survey) outsiderOf(binding *Item) (name string, found bool) {
	for _, subject := range binding.Subjects {
		isRanchersUser := s.namesakes[subject.Name] != nil && s.namesakes[subject.Name].Kind == "User"
		if subject.Kind != rbacv1.ServiceAccountKind && !isRanchersUser && !s.footprint.Subjects.MatchString(subject.Name) {
			return subject.Kind + "/" + subject.Name, true
		}
	}
	return "", false
}
