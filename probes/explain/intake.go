package explain

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/machine"
)

// The limits. Logs shrink ten to thirty times; an archive that passes both figures is a bomb.
const (
	maxFiles     = 100_000
	maxNesting   = 4
	freeUnpacked = 512 << 20
	maxRatio     = 100
)

// refusal is a reason not to read something, in the user's words.
type refusal struct{ content.Message }

func (r *refusal) Error() string { return r.ID }

var (
	errBinary  = &refusal{msg.ExplainBinary}
	errJournal = &refusal{msg.ExplainBinaryJournal}
	errNested  = &refusal{msg.ExplainNested(strconv.Itoa(maxNesting))}
	errBomb    = &refusal{msg.ExplainBomb(strconv.Itoa(freeUnpacked>>20), strconv.Itoa(maxRatio))}
	errTooMany = &refusal{msg.ExplainTooMany(strconv.Itoa(maxFiles))}
)

// intake opens folders and archives, and hands their texts to the reader. Nothing is unpacked to disk.
type intake struct {
	machine machine.Machine
	reader  *evidence.Reader
	report  *probes.Report

	files, texts int
	// refused were named by the user; skipped were inside something named.
	refused, skipped []probes.Evidence
	// packed and unpacked are the bytes of the current file; done and total those of all files named.
	packed, unpacked, done, total int64
}

func (in *intake) paths(ctx context.Context, paths []string, stdin io.Reader) {
	for _, path := range paths {
		if info, err := in.machine.Stat(path); err == nil && info.Mode().IsRegular() {
			in.total += info.Size()
		}
	}
	for _, path := range paths {
		info, err := in.machine.Stat(path)
		switch {
		case path == "-":
			in.stream(ctx, "", stdin)
			continue
		case err == nil && info.IsDir():
			err = in.folder(ctx, path)
		case err == nil && info.Mode()&fs.ModeDevice != 0 && path != "/dev/stdin":
			err = errBinary
		case err == nil:
			err = in.file(ctx, path)
		}
		note(&in.refused, path, err)
	}
}

func (in *intake) stream(ctx context.Context, name string, from io.Reader) {
	note(&in.refused, name, in.outermost(ctx, name, from))
}

func note(list *[]probes.Evidence, name string, err error) {
	if known, isKnown := errors.AsType[*refusal](err); isKnown {
		*list = append(*list, probes.Evidence{Subject: name, Note: known.Message})
	} else if pathErr, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		*list = append(*list, probes.Evidence{Subject: name, Text: pathErr.Err.Error()})
	} else if err != nil {
		*list = append(*list, probes.Evidence{Subject: name, Text: err.Error()})
	}
}

// folder follows links to files, as log folders are full of them, but not to folders.
func (in *intake) folder(ctx context.Context, root string) error {
	return in.machine.WalkDir(root+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
		if info, statErr := in.machine.Stat(path); err == nil && statErr == nil && info.Mode().IsRegular() {
			err = in.file(ctx, path)
		}
		if endsEverything(ctx, err) {
			return err
		}
		note(&in.skipped, path, err)
		return nil
	})
}

func endsEverything(ctx context.Context, err error) bool {
	return err != nil && (ctx.Err() != nil || errors.Is(err, errBomb) || errors.Is(err, errTooMany))
}

func (in *intake) file(ctx context.Context, path string) error {
	file, err := in.machine.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(in.outermost(ctx, path, file), file.Close())
}

func (in *intake) outermost(ctx context.Context, name string, from io.Reader) error {
	in.packed, in.unpacked = 0, 0
	return in.open(ctx, name, metered{from, func(read int64) error {
		const step = 8 << 20
		if in.packed += read; in.done/step != (in.done+read)/step && in.done < in.total {
			in.report.Progress(in.done, in.total)
		}
		in.done += read
		return ctx.Err()
	}}, 0)
}

// open goes by what a file holds, not by its name.
func (in *intake) open(ctx context.Context, name string, from io.Reader, depth int) error {
	if in.files++; in.files > maxFiles {
		return errTooMany
	}
	const tarMagicAt = 257
	buffered := bufio.NewReaderSize(from, 64<<10)
	head, _ := buffered.Peek(4 << 10) // A short file is no error, and a real one comes again.
	isGzip, isTar := bytes.HasPrefix(head, []byte{0x1f, 0x8b}), len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar"))
	switch {
	case (isGzip || isTar) && depth == maxNesting:
		return errNested
	case isGzip:
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return err
		}
		return in.open(ctx, name, in.guarded(unzipped), depth+1)
	case isTar:
		return in.archive(ctx, name, tar.NewReader(buffered), depth+1)
	case bytes.HasPrefix(head, []byte("LPKSHHRH")):
		return errJournal
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head)
	if isBinary(decoded) {
		return errBinary
	}
	in.texts++
	return in.reader.Read(ctx, name, transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)))
}

func (in *intake) archive(ctx context.Context, name string, archive *tar.Reader, depth int) error {
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		// Guarded again, since a sparse entry can be far longer than the archive.
		if err = in.open(ctx, name+"/"+header.Name, in.guarded(archive), depth); endsEverything(ctx, err) {
			return err
		}
		note(&in.skipped, name+"/"+header.Name, err)
	}
}

// guarded counts what every layer puts out against the size of the file itself.
func (in *intake) guarded(from io.Reader) io.Reader {
	return metered{from, func(read int64) error {
		if in.unpacked += read; in.unpacked > max(freeUnpacked, maxRatio*in.packed) {
			return errBomb
		}
		return nil
	}}
}

// metered tells count of each read, and fails if that does.
type metered struct {
	io.Reader
	count func(read int64) error
}

func (m metered) Read(into []byte) (int, error) {
	read, err := m.Reader.Read(into)
	if stop := m.count(int64(read)); stop != nil {
		return read, stop
	}
	return read, err
}

// isBinary allows the run of zeros that a crash leaves in a log, and a terminal's escape codes.
func isBinary(head []byte) bool {
	odd, text := 0, 0
	for i, c := range head {
		switch {
		case c >= ' ' || bytes.IndexByte([]byte("\t\n\r\x1b\b\a\f"), c) >= 0:
			text++
		case c != 0 || i == 0 || head[i-1] != 0:
			odd++
		}
	}
	return odd > 0 && odd*50 > text
}
