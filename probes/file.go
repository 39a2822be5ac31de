package probes

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
)

// maxTextBytes is far more than any list, certificate or configuration file has.
const maxTextBytes = 16 << 20

var (
	errNotAFile = errors.New("not a regular file")
	errTooLarge = errors.New("too large")
	errNotText  = errors.New("not text")
)

// ReadText reads a file as a person saved it, and gives UTF-8 with plain line ends.
func ReadText(path string) (string, error) {
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", &fs.PathError{Op: "read", Path: path, Err: errNotAFile}
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxTextBytes+1))
	text := string(data)
	switch {
	case err != nil:
		return "", err
	case len(text) > maxTextBytes:
		return "", &fs.PathError{Op: "read", Path: path, Err: errTooLarge}
	case strings.ContainsRune(text, 0):
		return "", &fs.PathError{Op: "read", Path: path, Err: errNotText}
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}

// Unreadable is the finding for a file that could not be read.
func Unreadable(path string, err error) Finding {
	evidence := Evidence{Subject: path}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		evidence.Note = msg.FileAbsent
	case errors.Is(err, fs.ErrPermission):
		evidence.Note = msg.FileForbidden
	case errors.Is(err, errNotAFile):
		evidence.Note = msg.FileNotAFile
	case errors.Is(err, errNotText):
		evidence.Note = msg.FileNotText
	case errors.Is(err, errTooLarge):
		evidence.Note = msg.FileTooLarge(strconv.Itoa(maxTextBytes >> 20))
	default:
		evidence.Text = err.Error()
	}
	return Finding{Cause: cause.HeelerFileUnreadable, Evidence: []Evidence{evidence}, Values: content.Values{key.Path: path}}
}
