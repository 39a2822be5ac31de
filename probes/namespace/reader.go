package namespace

import (
	"context"
	"slices"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
)

// Policy is what a judgement needs beside the cluster's objects.
type Policy struct {
	Owners content.Owners
	// Override and AcceptLoss are the names that the user gave.
	Override, AcceptLoss []string
	// Refusals are the errors of the last attempt at a fix.
	Refusals   []string
	Connection cluster.Connection
}

// PolicyOf takes it from a run.
func PolicyOf(env probes.Env) Policy {
	return Policy{env.Catalogue.Owners, env.Names(key.Override), env.Names(key.AcceptLoss), env.Refusals, cluster.ConnectionOf(env.Values)}
}

// Named reports whether the user has put one of the names in override.
func (p Policy) Named(names ...string) bool {
	return slices.ContainsFunc(p.Override, func(name string) bool { return slices.Contains(names, name) })
}

// Reader reads what does not depend on one namespace, such as whether a controller runs. It remembers its answers.
type Reader struct {
	client *cluster.Client
	// doomed is a namespace in which no pod will start again, whatever its record says.
	doomed    string
	lives     map[*content.Controller]life
	deadNodes map[string]bool
	// unread are looks that failed without making removal unsafe.
	unread []content.Message
}

// NewReader makes no request yet.
func NewReader(client *cluster.Client) *Reader {
	return &Reader{client: client, lives: map[*content.Controller]life{}, deadNodes: map[string]bool{}}
}

// Signs are those of a controller's life. With an error there may be more.
func (r *Reader) Signs(ctx context.Context, owner *content.Controller) ([]Sign, error) {
	life := r.lifeOf(ctx, owner)
	return life.signs, life.err
}
