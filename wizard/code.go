package wizard

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heeler/content/msg"
)

// AnswerUnseen is Answer for keys that may have been typed before their screen was shown.
// If they agree to a plan, the next prompt asks for a number that nobody could have typed ahead.
func (s *Session) AnswerUnseen(value string) error {
	asksCode := s.fix.code != ""
	err := s.Answer(value)
	if s.fix.confirmed && !asksCode {
		s.fix.confirmed, s.waiting, s.fix.code = false, true, strconv.Itoa(100_000+rand.IntN(900_000))
	}
	return err
}

func (s *Session) answerCode(value string) error {
	if norm.NFKC.String(strings.TrimSpace(value)) != s.fix.code {
		return s.wizard.Refuse(msg.PlanWrongCode)
	}
	s.fix.confirmed, s.waiting, s.fix.code = true, false, ""
	return nil
}
