package machine

import (
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTextBytes is far more than any list, certificate or configuration file has.
const MaxTextBytes = 16 << 20

// The reasons for which ReadText refuses a file.
var (
	ErrNotAFile = errors.New("not a regular file")
	ErrTooLarge = errors.New("too large")
	ErrNotText  = errors.New("not text")
)

// ReadText reads a file as a person saved it, and gives UTF-8 with plain line ends.
func (m Machine) ReadText(path string) (string, error) {
	// Opening a pipe would wait for ever.
	if info, err := m.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", pathError("read", path, ErrNotAFile)
	}
	file, err := m.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), MaxTextBytes+1))
	text := string(data)
	switch {
	case err != nil:
		return "", pathError("read", path, err)
	case len(text) > MaxTextBytes:
		return "", pathError("read", path, ErrTooLarge)
	case strings.ContainsRune(text, 0):
		return "", pathError("read", path, ErrNotText)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}
