package wizard

import (
	"bytes"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/wizard/internal/redact"
)

// How much of a source is studied, so that explaining a large log stays quick.
const (
	sourceBytes = 1 << 20
	sourceFiles = 8
)

// source is the text that a probe quotes lines from. A line may hold a name or a secret that only the rest shows to be one.
type source struct {
	// stdin is the start of what was piped in.
	stdin   bytes.Buffer
	secrets []string
}

func (s *source) Write(data []byte) (int, error) {
	s.stdin.Write(data[:min(len(data), sourceBytes-s.stdin.Len())])
	return len(data), nil
}

func (s *source) tee(stdin io.Reader) io.Reader {
	if stdin == nil {
		return nil
	}
	return io.TeeReader(stdin, s)
}

// studySources keeps what the pasted text, standard input and the quoted files say of the words in result.
// The names are saved with the run, and the secrets are not.
func (s *Session) studySources(result *probes.Result) {
	if len(result.Findings) == 0 {
		return
	}
	texts := []string{readStart(&s.source.stdin)}
	for key, value := range s.run.Answers {
		if s.isPasted(key) {
			texts = append(texts, readStart(strings.NewReader(value)))
		}
	}
	quoted := quotedIn(result)
	var paths []string
	for _, finding := range result.Findings {
		quoted = slices.AppendSeq(quoted, maps.Values(finding.Values))
		for _, evidence := range finding.Evidence {
			if evidence.Line > 0 && len(paths) < sourceFiles && !slices.Contains(paths, evidence.Subject) {
				paths = append(paths, evidence.Subject)
			}
		}
	}
	for _, path := range paths {
		texts = append(texts, readFileStart(path))
	}
	names, secrets := redact.Revealed(texts, strings.Join(quoted, "\n"))
	s.run.Names.Add(names)
	s.source.secrets = append(s.source.secrets, secrets...)
}

func (s *Session) isPasted(key key.ID) bool {
	return s.wizard.Catalogue.Keys[key].Type == content.PastedKey
}

// readFileStart gives nothing for what is no file of this machine, such as a unit's journal or a member of an archive.
func readFileStart(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	return readStart(file)
}

func readStart(from io.Reader) string {
	data, _ := io.ReadAll(io.LimitReader(transform.NewReader(from, unicode.BOMOverride(transform.Nop)), sourceBytes)) // What came is enough.
	if bytes.IndexByte(data, 0) >= 0 {
		return ""
	}
	return content.PlainLines(string(data))
}
