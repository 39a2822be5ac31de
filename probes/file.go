package probes

import (
	"errors"
	"io/fs"
	"strconv"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes/machine"
)

// Unreadable is the finding for a file that could not be read.
func Unreadable(path string, err error) Finding {
	evidence := Evidence{Subject: path}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		evidence.Note = msg.FileAbsent
	case errors.Is(err, machine.ErrNotCollected):
		evidence.Note = msg.FileNotCollected
	case errors.Is(err, fs.ErrPermission):
		evidence.Note = msg.FileForbidden
	case errors.Is(err, machine.ErrNotAFile):
		evidence.Note = msg.FileNotAFile
	case errors.Is(err, machine.ErrNotText):
		evidence.Note = msg.FileNotText
	case errors.Is(err, machine.ErrTooLarge):
		evidence.Note = msg.FileTooLarge(strconv.Itoa(machine.MaxTextBytes >> 20))
	default:
		evidence.Text = err.Error()
	}
	return Finding{Cause: cause.HeelerFileUnreadable, Object: File(path), Evidence: []Evidence{evidence}, Values: content.Values{key.Path: path}}
}

// Unchecked reports an error of the machine's as could-not-check, unless it shows that a path is absent. It says whether it did.
func (r *Report) Unchecked(err error) bool {
	if err == nil || machine.IsAbsent(err) {
		return false
	}
	r.Check(CouldNotCheck, msg.FileUnchecked(err.Error()))
	return true
}
