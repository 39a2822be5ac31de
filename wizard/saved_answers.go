package wizard

import (
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/wizard/internal/atomicfile"
	"heeler/wizard/internal/redact"
	"heeler/wizard/internal/store"
)

// Answers are those of a saved run, the latest if id is empty, as a file for --answers.
func (w *Wizard) Answers(id string) (string, error) {
	run, err := w.loadRun(id, func(*store.Run) bool { return true })
	if err != nil {
		return "", err
	}
	return (&Session{wizard: w, run: run}).answersFile()
}

func (s *Session) answersFile() (string, error) {
	answers, values := map[string]string{}, s.values()
	for _, answer := range s.declared() {
		value, given := s.run.Answers[answer.Key]
		if answer.SavedAs != nil {
			value = answer.SavedAs.Fill(values)
			given = value != ""
		}
		if given && !s.isWithheld(answer.Key, value) {
			answers[answer.Key.String()] = value
		}
	}
	text, err := yaml.Marshal(answers)
	return "# " + s.wizard.Say(msg.AnswersHeading(s.run.Flow)) + "\n" + string(text), err
}

// isWithheld reports an answer that is never written to disk.
func (s *Session) isWithheld(key key.ID, value string) bool {
	return s.isSecret(key) || s.isPasted(key) || redact.Secrets(value) != value
}

func (s *Session) saveAnswers() error {
	path := filepath.Join(s.wizard.store.Folder, "answers", s.run.Flow+"-"+s.run.ID+".yaml")
	text, err := s.answersFile()
	if err == nil {
		err = atomicfile.Write(path, func(file *os.File) error {
			_, err := file.WriteString(text)
			return err
		})
	}
	if err != nil {
		return s.wizard.Refuse(msg.AnswersNotSaved(err.Error()))
	}
	s.savedAnswers = path
	return nil
}
