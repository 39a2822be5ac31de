package namespace

import (
	"context"
	"slices"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
)

// Judge answers what does not depend on one namespace, such as whether a controller runs. It remembers its answers.
type Judge struct {
	env    probes.Env
	client *cluster.Client
	// doomed is a namespace in which no pod will start again, whatever its record says.
	doomed    string
	owners    map[*content.Controller]*life
	deadNodes map[string]bool
	// unchecked are looks that failed without making removal unsafe.
	unchecked []probes.Check
}

// NewJudge makes no request yet.
func NewJudge(env probes.Env, client *cluster.Client) *Judge {
	return &Judge{env: env, client: client, owners: map[*content.Controller]*life{}, deadNodes: map[string]bool{}}
}

// Signs are those of a controller's life. With an error there may be more.
func (j *Judge) Signs(ctx context.Context, owner *content.Controller) ([]Sign, error) {
	life := j.lifeOf(ctx, owner)
	return life.signs, life.err
}

// Named reports whether the user has put one of the names in override.
func (j *Judge) Named(names ...string) bool {
	return slices.ContainsFunc(j.env.Names(key.Override), func(name string) bool { return slices.Contains(names, name) })
}

func (j *Judge) couldNotCheck(message content.Message) {
	j.unchecked = append(j.unchecked, probes.Check{Status: probes.CouldNotCheck, Message: message})
}
