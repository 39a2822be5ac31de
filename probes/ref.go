package probes

import "cmp"

// The kinds that are a machine, or a part of one, rather than an object of a cluster.
const (
	HostKind = "Host"
	NodeKind = "Node"
	FileKind = "File"
)

const namespaceKind = "Namespace"

// Ref names an object. The zero Ref is whatever was examined, such as a pasted log.
type Ref struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Host is the machine that a file is on, or the node that a pod runs on.
	Host string `json:"host,omitempty"`
}

// ThisHost is the machine that a probe runs on. The wizard names it, since changing its name may be the fix.
func ThisHost() Ref { return Ref{Kind: HostKind} }

// Node is a machine by its name in the cluster.
func Node(name string) Ref { return Ref{Kind: NodeKind, Name: name} }

// File is on the machine that a probe runs on.
func File(path string) Ref { return Ref{Kind: FileKind, Name: path} }

// IsZero reports that it names nothing.
func (r Ref) IsZero() bool { return r == Ref{} }

// On says which machine a probe meant by its own. One that names no object meant that machine itself.
func (r Ref) On(host string) Ref {
	switch {
	case r.IsZero() || r == ThisHost():
		return Ref{Kind: HostKind, Name: host}
	case r.Kind == FileKind:
		r.Host = cmp.Or(r.Host, host)
	}
	return r
}

// Machine is the name of the machine that it is or is on. It is empty for this one, and for what is on none.
func (r Ref) Machine() string {
	if r.Kind == HostKind || r.Kind == NodeKind {
		return r.Name
	}
	return r.Host
}

// IsMachine reports a machine, or a file on one.
func (r Ref) IsMachine() bool { return r.Kind == HostKind || r.Kind == NodeKind || r.Kind == FileKind }

// Related reports that a fault of one can show as a fault of the other. Two pods are not related by their node alone.
// here is the name of the machine that the probes ran on.
func (r Ref) Related(other Ref, here string) bool {
	machine := func(ref Ref) string {
		if ref.IsMachine() {
			return cmp.Or(ref.Machine(), here)
		}
		return ref.Machine()
	}
	reaches := func(a, b Ref) bool {
		switch {
		case a.IsZero():
			return machine(b) == "" || machine(b) == here
		case a.IsMachine():
			return machine(a) == machine(b) && (b.IsMachine() || b.Host != "")
		}
		return a.Kind == namespaceKind && a.Name == b.Namespace || a.Kind == b.Kind && a.Namespace == b.Namespace && a.Name == b.Name
	}
	return reaches(r, other) || reaches(other, r)
}
