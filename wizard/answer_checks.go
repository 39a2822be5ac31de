package wizard

import (
	"context"
	"fmt"

	"heeler/content"
	"heeler/probes/answer"
	"heeler/probes/openshift/finish"
	"heeler/probes/openshift/planning"
)

// answerChecks are the code behind an answer's "check".
var answerChecks = map[string]answer.Check{
	"text-file":   answer.TextFile,
	"file-or-new": answer.FileOrNew,
	"registry":    answer.Registry,
	"ranges":      answer.Ranges,
	"ocp-admin":   finish.CheckLogin,
	"ocp-plan":    planning.CheckAnswer,
}

func checksImplemented(catalogue *content.Catalogue) error {
	for _, flow := range catalogue.Flows {
		for _, declared := range flow.Answers {
			if declared.Check != "" && answerChecks[declared.Check] == nil {
				return fmt.Errorf("flow %s has the check %s, which the program lacks", flow.ID, declared.Check)
			}
		}
	}
	return nil
}

// answerQuestion also runs the key's check. Answers from the command line meet a probe instead, whose finding a script can read.
func (s *Session) answerQuestion(key, typed string) error {
	value, err := s.cleanAnswer(key, typed, "prompt.empty-answer", "prompt.bad-answer")
	if err != nil {
		return err
	}
	if check := answerChecks[s.declaration(key).Check]; check != nil && value != "" {
		env := s.env()
		env.Values[key] = value
		if reason := check(context.Background(), env, key); reason.ID != "" && s.isSecret(key) {
			return refusal(s.wizard.say(reason))
		} else if reason.ID != "" {
			return s.wizard.Refuse("answer.refused", "value", value, "reason", s.wizard.say(reason))
		}
	}
	s.run.Answers[key] = value
	s.noteRetyped(key)
	return nil
}
