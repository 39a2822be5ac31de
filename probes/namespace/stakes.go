package namespace

import (
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

// Stake is one thing that only accept-loss gives up.
type Stake struct {
	// Names all mean it, in lower case. The first is the best to suggest, and the last the most exact.
	Names []string
	// Name is the first that means nothing else.
	Name     string
	Accepted bool
}

// NewStake takes the names with the best first. Each also counts after the kind, as kubectl prints it.
func NewStake(kind string, names ...string) *Stake {
	stake := &Stake{}
	for _, name := range names {
		stake.Names = append(stake.Names, strings.ToLower(name), strings.ToLower(kind+"/"+name))
	}
	return stake
}

// Settle gives each name to the one stake that it means. The finding has the names that mean several, and those accept nothing.
func Settle(given []string, stakes []*Stake) probes.Finding {
	meanings := map[string][]*Stake{}
	for _, stake := range stakes {
		for _, name := range stake.Names {
			if !slices.Contains(meanings[name], stake) {
				meanings[name] = append(meanings[name], stake)
			}
		}
	}
	for _, stake := range stakes {
		stake.Name = stake.Names[len(stake.Names)-1]
		if i := slices.IndexFunc(stake.Names, func(name string) bool { return len(meanings[name]) == 1 }); i >= 0 {
			stake.Name = stake.Names[i]
		}
	}
	ambiguous := probes.Finding{Cause: cause.NamespaceAmbiguousName}
	for _, name := range given {
		meant := meanings[strings.Replace(strings.ToLower(name), "persistentvolumeclaim/", "pvc/", 1)]
		if len(meant) == 1 {
			meant[0].Accepted = true
			continue
		}
		for _, stake := range meant {
			ambiguous.Evidence = append(ambiguous.Evidence, probes.Evidence{Subject: stake.Name, Note: msg.NamespaceAlsoCalled(name)})
		}
	}
	return ambiguous
}
