package content

import (
	"cmp"
	"slices"

	"heeler/content/key"
)

// spreadHosts completes what the flows say of other machines. A called flow runs on them only if its caller says so:
// the caller's own list may mean something else, and heeler logs in only where it is asked to.
func (c *Catalogue) spreadHosts(sshAnswers []*Answer) {
	for _, flow := range c.Flows {
		if flow.UsesSSH {
			flow.Answers = append(flow.Answers, sshAnswers...)
		}
		for _, step := range flow.Steps {
			step.On = cmp.Or(step.On, flow.On)
		}
	}
	for _, flow := range c.Flows {
		for _, step := range flow.Steps {
			if called := c.Flow(step.Call); called != nil {
				step.hideHostsOf(called)
			}
		}
	}
}

func (s *Step) hideHostsOf(called *Flow) {
	for _, inner := range called.Steps {
		_, passed := s.With[inner.On]
		if passed || !slices.ContainsFunc(called.Answers, func(answer *Answer) bool { return answer.Key == inner.On }) {
			continue
		}
		if s.With == nil {
			s.With = map[key.ID]Template{}
		}
		s.With[inner.On] = ""
	}
}
