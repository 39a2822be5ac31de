package wizard

import (
	"context"
	"fmt"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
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
func (s *Session) answerQuestion(key key.ID, typed string) error {
	value, hint := s.cleanAnswer(key, typed)
	switch {
	case s.isMissing(key, value):
		return s.wizard.Refuse(msg.PromptEmptyAnswer)
	case hint != "":
		return s.wizard.Refuse(msg.PromptBadAnswer(hint, value))
	}
	if check := answerChecks[s.declaration(key).Check]; check != nil && value != "" {
		env := s.env()
		env.Values[key] = value
		if reason := check(context.Background(), env, key); reason.ID != "" && s.isSecret(key) {
			return refusal(s.wizard.Say(reason))
		} else if reason.ID != "" {
			return s.wizard.Refuse(msg.AnswerRefused(s.wizard.Say(reason), value))
		}
	}
	s.run.Answers[key] = value
	s.noteRetyped(key)
	return nil
}
