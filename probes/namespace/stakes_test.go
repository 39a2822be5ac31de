package namespace

import (
	"slices"
	"strings"
	"testing"
)

func TestANameAgreesToOneLoss(t *testing.T) {
	for _, c := range []struct{ given, accepted, ambiguous string }{
		{"factory", "", "cluster/factory local/factory"},
		{"pvc/factory", "local/factory", ""},
		{"Cluster/Factory", "cluster/factory", ""},
		{"c-7h4dt shop/data", "cluster/factory shop/data", ""},
		{"data persistentvolumeclaim/data", "", "shop/data lab/data shop/data lab/data"},
		{"persistentvolumeclaim/lab/data nothing", "lab/data", ""},
	} {
		stakes := []*Stake{NewStake("cluster", "factory", "c-7h4dt"), NewStake("pvc", "local/factory", "factory"),
			NewStake("pvc", "shop/data", "data"), NewStake("pvc", "lab/data", "data")}
		var accepted, ambiguous []string
		for _, evidence := range Settle(strings.Fields(c.given), stakes).Evidence {
			ambiguous = append(ambiguous, evidence.Subject)
		}
		for _, stake := range stakes {
			if stake.Accepted {
				accepted = append(accepted, stake.Name)
			}
		}
		if !slices.Equal(accepted, strings.Fields(c.accepted)) || !slices.Equal(ambiguous, strings.Fields(c.ambiguous)) {
			t.Errorf("%s: accepted %q, ambiguous %q", c.given, accepted, ambiguous)
		}
	}
}
