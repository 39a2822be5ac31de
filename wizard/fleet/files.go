package fleet

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// parcel is a file, or a folder with some of the files that lie directly in it.
type parcel struct {
	isFolder bool
	files    []string
	size     int64
	// state changes when any of the files does.
	state string
}

func parcelOf(path string, patterns []string) (parcel, error) {
	info, err := os.Stat(path)
	p, paths := parcel{isFolder: err == nil && info.IsDir(), state: path}, []string{path}
	if p.isFolder {
		var entries []fs.DirEntry
		entries, err = os.ReadDir(path)
		paths = nil
		for _, entry := range entries {
			if slices.ContainsFunc(patterns, func(pattern string) bool { matches, _ := filepath.Match(pattern, entry.Name()); return matches }) {
				paths = append(paths, filepath.Join(path, entry.Name()))
			}
		}
	}
	for _, file := range paths {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			p.files, p.size, p.state = append(p.files, file), p.size+info.Size(), fmt.Sprintln(p.state, file, info.Size(), info.ModTime())
		}
	}
	return p, err
}

// Send copies a file, or those files of a folder that match the patterns, and gives the path of the copy.
// That lasts as long as the session. What has not changed is not sent again.
func (r *Remote) Send(ctx context.Context, path string, patterns []string, progress func(done, total int64)) (string, error) {
	p, err := parcelOf(path, patterns)
	if err != nil {
		return "", err
	}
	place := fmt.Sprintf("%.4x", sha256.Sum256([]byte(path)))
	if r.sent[path] != p.state {
		delete(r.sent, path)
		if r.post(request{Op: opClear, Path: place}, nil); p.isFolder {
			r.post(request{Op: opPut, Path: filepath.Join(place, filepath.Base(path)), Mode: fs.ModeDir}, nil)
		}
		var done int64
		for _, file := range p.files {
			relative, _ := filepath.Rel(filepath.Dir(path), file) // It lies below.
			if err := r.sendFile(ctx, file, filepath.Join(place, relative), func(bytes int) {
				done += int64(bytes)
				progress(done, p.size)
			}); err != nil {
				return "", err
			}
		}
	}
	answer, err := r.ask(ctx, request{Op: opSent, Path: filepath.Join(place, filepath.Base(path))}, nil)
	if err == nil {
		r.sent[path] = p.state
	}
	return answer.Path, err
}

func (r *Remote) sendFile(ctx context.Context, from, to string, sent func(bytes int)) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	for part := make([]byte, chunk); err == nil && ctx.Err() == nil && r.working(); {
		var size int
		size, err = io.ReadFull(file, part)
		r.post(request{Op: opPut, Path: to, Mode: info.Mode().Perm(), Size: int64(size)}, part[:size])
		sent(size)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return cmp.Or(err, ctx.Err())
}

// inbox is a node's private folder for the files that it is sent.
type inbox struct {
	mutex sync.Mutex
	root  *os.Root
	// err is the first since the last clear.
	err error
}

func (i *inbox) clear(place string) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if i.root == nil {
		// Not /tmp, which may be in memory.
		var folder string
		if folder, i.err = os.MkdirTemp("/var/tmp", "heeler-"); i.err != nil {
			return
		}
		if i.root, i.err = os.OpenRoot(folder); i.err != nil {
			return
		}
	}
	i.err = i.root.RemoveAll(place)
}

// put takes its bytes off the link even if it cannot keep them.
func (i *inbox) put(asked request, in io.Reader) {
	data, err := io.ReadAll(io.LimitReader(in, asked.Size))
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if i.err = cmp.Or(i.err, err); i.err != nil || i.root == nil {
		return
	}
	if asked.Mode.IsDir() {
		i.err = i.root.MkdirAll(asked.Path, 0o700)
		return
	}
	i.err = i.root.MkdirAll(filepath.Dir(asked.Path), 0o700)
	file, err := i.root.OpenFile(asked.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, asked.Mode.Perm()|0o600)
	if err == nil {
		_, err = file.Write(data)
		err = errors.Join(err, file.Close())
	}
	i.err = cmp.Or(i.err, err)
}

func (i *inbox) locate(path string) (string, error) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if i.root == nil {
		return "", cmp.Or(i.err, fs.ErrNotExist)
	}
	return filepath.Join(i.root.Name(), path), i.err
}

func (i *inbox) remove() {
	i.mutex.Lock() // Never released, so that nothing more arrives.
	if i.root != nil {
		_ = os.RemoveAll(i.root.Name()) // There is nobody left to tell.
	}
}
