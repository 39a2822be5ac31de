package probes

import "testing"

func TestWhatIsRelated(t *testing.T) {
	pod := func(name, node string) Ref { return Ref{Kind: "Pod", Namespace: "shop", Name: name, Host: node} }
	for _, test := range []struct {
		name string
		a, b Ref
		want bool
	}{
		{"two nodes", Node("one"), Node("two"), false},
		{"a host and its node", ThisHost().On("two"), Node("two"), true},
		{"this host and its node", ThisHost(), Node("here"), true},
		{"this host and another node", ThisHost(), Node("two"), false},
		{"a file and its host", File("/etc/hosts"), ThisHost(), true},
		{"one path on two hosts", File("/etc/hosts").On("one"), File("/etc/hosts").On("two"), false},
		{"a pod and its node", pod("a", "one"), Node("one"), true},
		{"a pod and another node", pod("a", "one"), Node("two"), false},
		{"a pod on no node, and this host", pod("a", ""), ThisHost(), false},
		{"two pods of one node", pod("a", "one"), pod("b", "one"), false},
		{"a pod with and without its node", pod("a", "one"), pod("a", ""), true},
		{"a pod and its namespace", pod("a", "one"), Ref{Kind: "Namespace", Name: "shop"}, true},
		{"a pod and another namespace", pod("a", "one"), Ref{Kind: "Namespace", Name: "bank"}, false},
		{"two lines of a log", Ref{}, Ref{}, true},
		{"a log and a file", Ref{}, File("config.yaml"), true},
		{"a log and some other node", Ref{}, Node("two"), false},
	} {
		if test.a.Related(test.b, "here") != test.want || test.b.Related(test.a, "here") != test.want {
			t.Errorf("%s: want %t", test.name, test.want)
		}
	}
}
