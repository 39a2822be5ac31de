package health

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
)

// Rules are tables/conditions.yaml, which explains each field.
type Rules []struct {
	cluster.Resource `yaml:",inline"`
	Kind             string `yaml:"kind"`
	Faults           []struct {
		Type     string           `yaml:"type"`
		Status   []string         `yaml:"status"`
		Says     []string         `yaml:"says"`
		After    time.Duration    `yaml:"after"`
		Cause    cause.ID         `yaml:"cause"`
		Severity content.Severity `yaml:"severity"`
	} `yaml:"faults"`
}

func (a *analysis) checkConditions() {
	for i, rule := range a.rules {
		if list := a.Others[rule.String()]; list != nil {
			for object := range each(*list) {
				a.checkConditionsOf(object, i)
			}
		}
	}
}

func (a *analysis) checkConditionsOf(object *cluster.Conditioned, index int) {
	rule := a.rules[index]
	ref := refOf(rule.Kind, object)
	for _, fault := range rule.Faults {
		for _, condition := range object.Status.Conditions {
			since, err := time.Parse(time.RFC3339, cmp.Or(condition.LastTransitionTime, condition.LastUpdateTime))
			if err != nil {
				since = object.CreationTimestamp.Time
			}
			if condition.Type != fault.Type || !slices.Contains(fault.Status, condition.Status) || fault.Says != nil && !hasAny(condition.Message, fault.Says...) ||
				a.since(metav1.NewTime(since)) < cmp.Or(fault.After, settling) {
				continue
			}
			finding := probes.Finding{Cause: fault.Cause, Object: ref, Severity: fault.Severity,
				Values:   content.Values{key.Object: rule.String() + "/" + object.Name, key.Operator: object.Name},
				Evidence: quote(ref, object.Spec.DisplayName+" "+condition.Type+"="+condition.Status+": "+cmp.Or(condition.Message, condition.Reason))}
			if service := object.Spec.Service; service != nil && rule.Kind == "APIService" {
				finding.Values[key.ServiceNamespace] = service.Namespace
				if state := a.serviceState(*service, 0); !state.fault.IsZero() {
					if finding.Detail, finding.Severity = detail(state.fault), severityUnder(state); state.root != nil {
						affect(state.root, ref)
					}
				}
			}
			a.find(finding)
			return
		}
	}
}
