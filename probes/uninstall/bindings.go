package uninstall

import (
	"context"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/probes/cluster"
)

// binding is a RoleBinding or a ClusterRoleBinding.
type binding struct {
	*Item
	// role is nil if it does not exist.
	role     *Item
	subjects []rbacv1.Subject
}

func (s *Survey) readBindings(ctx context.Context) error {
	type roleName struct{ namespace, name string }
	roles := map[roleName]*Item{}
	for _, item := range s.Items {
		if isRBAC(item.Object) && (item.Kind == "Role" || item.Kind == "ClusterRole") {
			roles[roleName{item.Namespace, item.Name}] = item
		}
	}
	for _, resource := range []string{"clusterrolebindings", "rolebindings"} {
		// The two kinds have the same fields.
		listed, err := cluster.List[rbacv1.RoleBinding](ctx, s.client, rbacv1.SchemeGroupVersion.WithResource(resource), "", metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, record := range listed {
			name := roleName{name: record.RoleRef.Name}
			if record.RoleRef.Kind == "Role" {
				name.namespace = record.Namespace
			}
			if item := s.byUID[record.UID]; item != nil {
				s.bindings = append(s.bindings, binding{item, roles[name], record.Subjects})
			}
		}
	}
	return nil
}

// judgeBindings looks for those that only serve Rancher's accounts. It takes a name like Rancher's as well to prove one.
func (s *Survey) judgeBindings() {
	isOthers := func(subject rbacv1.Subject) bool {
		return subject.Kind != rbacv1.ServiceAccountKind || !s.footprint.Namespaces.Core.MatchString(subject.Namespace)
	}
	for _, b := range s.bindings {
		if b.Namespace != "" || len(b.subjects) == 0 || slices.ContainsFunc(b.subjects, isOthers) || releaseOf(b.Object) != (release{}) {
			continue
		}
		evidence := content.Msg("uninstall.why-accounts", "namespace", b.subjects[0].Namespace)
		if !s.footprint.LookAlike.MatchString(b.Name) {
			b.suspect(evidence)
			continue
		}
		b.prove(evidence)
		if b.role != nil && s.footprint.LookAlike.MatchString(b.role.Name) && releaseOf(b.role.Object) == (release{}) {
			b.role.prove(content.Msg("uninstall.why-made-for", "object", b.String()))
		}
	}
}

// keepUsedRights spares the bindings and roles through which something that stays has rights.
func (s *Survey) keepUsedRights() {
	staying := map[rbacv1.Subject]*Item{}
	for _, item := range s.Items {
		if isOneOf(item.Object, "serviceaccounts") && !item.Goes && !s.namespaces[item.Namespace].proven {
			staying[rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: item.Namespace, Name: item.Name}] = item
		}
	}
	for _, b := range s.bindings {
		for _, subject := range b.subjects {
			if subject.Namespace == "" {
				subject.Namespace = b.Namespace
			}
			if account := staying[subject]; account != nil && b.Goes && !s.isChosen(b.Item) && (b.Namespace == "" || !s.namespaces[b.Namespace].Goes) {
				b.keep(content.Msg("uninstall.doubt-serves", "object", account.Path()))
			}
		}
		if !b.Goes && b.role != nil && b.role.Goes && !s.isChosen(b.role) {
			b.role.keep(content.Msg("uninstall.doubt-used", "object", b.Path()))
		}
	}
}

func (i *Item) keep(doubt content.Message) {
	i.Goes, i.Chosen, i.with, i.doubt = false, false, nil, doubt
}
