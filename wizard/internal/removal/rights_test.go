package removal

import (
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/probes/cluster"
)

func TestWhatAnAnswerRestsOn(t *testing.T) {
	const (
		wide   = `RBAC: allowed by ClusterRoleBinding "ops" of ClusterRole "admin" to ServiceAccount "robot/tools"`
		narrow = `RBAC: allowed by RoleBinding "ops/shop" of Role "admin" to User "alice"`
	)
	rbac, accounts := rbacv1.SchemeGroupVersion.WithResource(""), schema.GroupVersionResource{Resource: "serviceaccounts"}
	for _, c := range []struct {
		object       cluster.Object
		wide, narrow bool
	}{
		{cluster.Object{Resource: rbac, Kind: "ClusterRoleBinding", Name: "ops"}, true, false},
		{cluster.Object{Resource: rbac, Kind: "ClusterRole", Name: "admin"}, true, false},
		{cluster.Object{Resource: rbac, Kind: "RoleBinding", Namespace: "shop", Name: "ops"}, false, true},
		{cluster.Object{Resource: rbac, Kind: "Role", Namespace: "shop", Name: "admin"}, false, true},
		{cluster.Object{Resource: rbac, Kind: "Role", Namespace: "lab", Name: "admin"}, false, false},
		{cluster.Object{Resource: accounts, Kind: "ServiceAccount", Namespace: "tools", Name: "robot"}, true, false},
		{cluster.Object{Resource: schema.GroupVersionResource{Group: "management.cattle.io"}, Kind: "User", Name: "alice"}, false, false},
	} {
		if restsOn(wide, &c.object) != c.wide || restsOn(narrow, &c.object) != c.narrow {
			t.Errorf("%s is misjudged", c.object.Path())
		}
	}
}
