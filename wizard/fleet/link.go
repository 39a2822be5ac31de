package fleet

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/netip"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// partingPatience is for heeler on the node to end, once its input has.
	partingPatience = 3 * time.Second
	maxReplyBytes   = 256 << 20
	maxRemarkBytes  = 16 << 10
)

var (
	errSilent = errors.New("no answer")
	errEnded  = errors.New("connection closed")
)

// link is one session on a node.
type link struct {
	// reached is the node's own address for the SSH connection.
	reached netip.Addr

	system, machine, ownDigest string

	in      io.WriteCloser
	pipe    io.Closer
	out     *bufio.Scanner
	remarks *remarks
	// writing keeps a heartbeat out of the middle of a request.
	writing sync.Mutex
	// silence gives up the link, once it is watched.
	silence *time.Timer
	kill    func()
	// close waits for heeler on the node to end.
	close  func()
	closed atomic.Bool
}

func open(command *exec.Cmd) (*link, error) {
	l := &link{remarks: &remarks{}}
	if command.Stderr == nil {
		command.Stderr = l.remarks
	}
	// A ControlPersist master outlives its ssh, and keeps these pipes open.
	command.WaitDelay = 200 * time.Millisecond
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		return nil, err
	}
	l.in, l.out = in, bufio.NewScanner(readerFunc(func(into []byte) (int, error) {
		if l.silence != nil {
			l.silence.Reset(deadLink)
			defer l.silence.Stop()
		}
		return out.Read(into)
	}))
	l.pipe = out
	l.out.Buffer(nil, maxReplyBytes)
	l.kill = func() {
		stop(command)
		_, _ = in.Close(), l.pipe.Close() // This ends a read or write that waits.
	}
	l.close = sync.OnceFunc(func() {
		l.closed.Store(true)
		_ = in.Close() // heeler on the node ends with its input.
		defer time.AfterFunc(partingPatience, l.kill).Stop()
		_ = command.Wait() // What went wrong is in the remarks.
	})
	return l, nil
}

type readerFunc func([]byte) (int, error)

func (r readerFunc) Read(into []byte) (int, error) { return r(into) }

// within gives up the link if the work takes too long or ctx ends. Zero is no limit.
func (l *link) within(ctx context.Context, limit time.Duration, work func() error) error {
	defer context.AfterFunc(ctx, l.kill)()
	if limit == 0 {
		return work()
	}
	timer := time.AfterFunc(limit, l.kill)
	err := work()
	if !timer.Stop() {
		return errSilent
	}
	return err
}

// await skips what a login script prints, up to the next line of start.sh.
func (l *link) await() (string, error) {
	for l.out.Scan() {
		if said, ours := strings.CutPrefix(l.out.Text(), "heeler-node "); ours {
			return said, nil
		}
		l.remarks.add(l.out.Text())
	}
	return "", errEnded
}

// readLine waits for as long as anything arrives.
func (l *link) readLine() (string, error) {
	if l.silence == nil {
		l.silence = time.AfterFunc(deadLink, l.kill)
	}
	if !l.out.Scan() {
		return "", errEnded
	}
	return l.out.Text(), nil
}

func (l *link) write(data []byte) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	_, err := l.in.Write(data)
	return err
}

func (l *link) fail(kind kind, err error) *Trouble {
	l.close()
	return &Trouble{kind, lastWords(l.remarks.String(), err)}
}

// remarks keeps the end of what ssh and the node have said besides the protocol.
type remarks struct {
	mutex sync.Mutex
	text  []byte
}

func (r *remarks) Write(more []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.text = append(r.text, more...)
	r.text = r.text[max(0, len(r.text)-maxRemarkBytes):]
	return len(more), nil
}

func (r *remarks) add(line string) { _, _ = r.Write([]byte(line + "\n")) }

func (r *remarks) String() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return string(r.text)
}
