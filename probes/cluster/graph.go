package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Graph knows what each object takes with it when it goes and, after ReadNeeds, what it needs in order to work.
type Graph struct {
	objects []*Object
	byUID   map[types.UID]*Object
	byName  map[name]*Object
	// below are the objects that one owns or, as a namespace or CRD, contains.
	below map[*Object][]*Object
	needs map[*Object][]*Object
}

// name finds an object of one of Kubernetes's own kinds.
type name struct{ kind, namespace, name string }

// NewGraph wants the annotation corev1.ServiceAccountUIDKey among those that the scan kept.
func NewGraph(objects []*Object) *Graph {
	g := &Graph{objects: objects, byUID: map[types.UID]*Object{}, byName: map[name]*Object{},
		below: map[*Object][]*Object{}, needs: map[*Object][]*Object{}}
	for _, object := range objects {
		if g.byUID[object.UID] = object; !object.IsCustom() {
			g.byName[name{object.Kind, object.Namespace, object.Name}] = object
		}
	}
	// No owner is named by an empty UID, which some aggregated objects have.
	delete(g.byUID, "")
	for _, object := range objects {
		for _, above := range slices.Concat(g.Owners(object), g.containers(object)) {
			g.below[above] = append(g.below[above], object)
		}
	}
	return g
}

// Owners are those that are there and keep the object alive. To Kubernetes, one in another namespace is not there.
func (g *Graph) Owners(object *Object) []*Object {
	var owners []*Object
	for _, uid := range object.Owners {
		if owner := g.byUID[uid]; owner != nil && (owner.Namespace == "" || object.Namespace == "" || owner.Namespace == object.Namespace) {
			owners = append(owners, owner)
		}
	}
	if maker := g.maker(object); maker != nil {
		return []*Object{maker}
	}
	return owners
}

// maker is the object with which Kubernetes removes a token or Endpoints, whatever their references say.
func (g *Graph) maker(object *Object) *Object {
	switch {
	case object.Is("secrets"):
		return g.byUID[types.UID(object.Annotations[corev1.ServiceAccountUIDKey])]
	case object.Is("endpoints"):
		return g.byName[name{"Service", object.Namespace, object.Name}]
	}
	return nil
}

// containers are the object's namespace and CRD, if it has them.
func (g *Graph) containers(object *Object) []*Object {
	return slices.DeleteFunc([]*Object{g.byName[name{"Namespace", "", object.Namespace}],
		g.byName[name{"CustomResourceDefinition", "", object.Resource.GroupResource().String()}]}, func(o *Object) bool { return o == nil })
}

// Cascade is all that Kubernetes deletes once the roots have gone, through owners, namespaces and CRDs.
func (g *Graph) Cascade(roots ...*Object) []*Object { return g.cascade(roots, nil) }

// cascade takes a loose object only with its namespace or CRD.
func (g *Graph) cascade(roots []*Object, loose map[*Object]bool) []*Object {
	var order []*Object
	going := map[*Object]bool{}
	for _, root := range roots {
		if known := g.byUID[root.UID]; known != nil && !going[known] {
			going[known], order = true, append(order, known)
		}
	}
	first := len(order)
	for i := 0; i < len(order); i++ {
		for _, object := range g.below[order[i]] {
			ownerless := !loose[object] && !slices.ContainsFunc(g.Owners(object), func(owner *Object) bool { return !going[owner] })
			if !going[object] && (ownerless || slices.Contains(g.containers(object), order[i])) {
				going[object], order = true, append(order, object)
			}
		}
	}
	return order[first:]
}

// Survivors are the objects that outlive one of these owners. Kubernetes takes that reference off them.
func (g *Graph) Survivors(going ...*Object) []*Object {
	var survivors []*Object
	seen := map[types.UID]bool{}
	for _, object := range going {
		seen[object.UID] = true
	}
	for _, owner := range going {
		for _, object := range g.below[g.byUID[owner.UID]] {
			if !seen[object.UID] {
				seen[object.UID], survivors = true, append(survivors, object)
			}
		}
	}
	return survivors
}

// Fallout is Cascade without what something that stays needs. That is spared, if it loses its owners first.
func (g *Graph) Fallout(roots ...*Object) (taken, spared []*Object) {
	loose := map[*Object]bool{}
	for {
		taken = g.cascade(roots, loose)
		going := map[types.UID]bool{}
		for _, object := range slices.Concat(roots, taken) {
			going[object.UID] = true
		}
		needed := g.Needed(func(object *Object) bool { return !going[object.UID] }, func(object *Object) bool {
			return slices.ContainsFunc(g.containers(object), func(container *Object) bool { return going[container.UID] })
		})
		before := len(spared)
		for _, object := range taken {
			if needed[object] == nil {
				continue
			}
			for _, kept := range append(g.containers(object), object) {
				if !loose[kept] && len(g.Owners(kept)) > 0 && slices.Contains(taken, kept) {
					loose[kept], spared = true, append(spared, kept)
				}
			}
		}
		if len(spared) == before {
			return taken, slices.DeleteFunc(spared, func(object *Object) bool { return going[object.UID] })
		}
	}
}
