package edit

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"heeler/content"
	"heeler/wizard/internal/atomicfile"
	"heeler/wizard/internal/change"
)

// PublicCopy plans a copy that a server's own user can read, unless it is there. It shows no diff: the file may be binary, or hold keys.
func PublicCopy(fix *change.Plan, from, to string) []change.Action {
	after, err := change.Digest(from)
	Unread(fix, from, err)
	before, err := change.Digest(to)
	Unread(fix, to, err)
	if info, err := os.Stat(to); err == nil && before == after && info.Mode()&0o004 != 0 {
		return nil
	}
	return []change.Action{{Subject: to, UID: before + ">" + after, Saves: []string{to}, Leaves: after,
		Command: "install -D -m 644 " + content.Quote(from) + " " + content.Quote(to),
		Do: func(context.Context) error {
			if err := errors.Join(Unchanged(from, after), Unchanged(to, before)); err != nil {
				return err
			}
			return copyFile(from, to)
		}}}
}

// Unchanged gives change.ErrLeftAlone for a file that no longer has the digest.
func Unchanged(path, digest string) error {
	now, err := change.Digest(path)
	if err == nil && now != digest {
		return change.ErrLeftAlone
	}
	return err
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(to, func(file *os.File) error {
		_, err := io.Copy(file, source)
		return errors.Join(err, file.Chmod(0o644))
	})
}
