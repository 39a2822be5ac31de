// Package remote starts heeler on nodes through the system's OpenSSH, and talks to it there.
package remote

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/netip"
	"os/exec"
	"strings"
	"sync"
	"time"

	"heeler/probes/network/internal/agent"
)

const (
	// replyPatience is far more than any task takes.
	replyPatience = time.Minute
	// partingPatience is for the agent to end, once its input has.
	partingPatience = 3 * time.Second
	maxReplyBytes   = 8 << 20
	maxErrorBytes   = 16 << 10
)

var errSilent = errors.New("no answer")

// Link is one session on a node. It lasts from the login to the end, so that a password is asked for once.
type Link struct {
	// Reached is the node's own address for the SSH connection.
	Reached netip.Addr
	// Distribution is the one that the node has installed, if any.
	Distribution string

	system, machine, ownDigest string

	in     io.WriteCloser
	out    *bufio.Scanner
	stderr *errorText
	// writing keeps a heartbeat out of the middle of a request.
	writing sync.Mutex
	kill    func()
	close   func()
}

func open(command *exec.Cmd, echo io.Writer) (*Link, error) {
	l := &Link{stderr: &errorText{echo: echo}}
	// A ControlPersist master outlives its ssh, and keeps these pipes open.
	command.Stderr, command.WaitDelay = l.stderr, 200*time.Millisecond
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		return nil, err
	}
	l.in, l.out = in, bufio.NewScanner(out)
	l.out.Buffer(nil, maxReplyBytes)
	l.kill = func() {
		stop(command)
		_, _ = in.Close(), out.Close() // This ends a read or write that waits.
	}
	l.close = sync.OnceFunc(func() {
		_ = in.Close() // The agent ends with its input.
		defer time.AfterFunc(partingPatience, l.kill).Stop()
		_ = command.Wait() // What went wrong is in stderr.
	})
	return l, nil
}

// Close waits for heeler on the node to end.
func (l *Link) Close() { l.close() }

// within gives up the link if the work takes too long or ctx ends. Zero is no limit.
func (l *Link) within(ctx context.Context, limit time.Duration, work func() error) error {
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
func (l *Link) await() (string, error) {
	for l.out.Scan() {
		if said, ours := strings.CutPrefix(l.out.Text(), "heeler-node "); ours {
			return said, nil
		}
	}
	return "", io.ErrUnexpectedEOF
}

func (l *Link) send(request agent.Request) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	return json.NewEncoder(l.in).Encode(request)
}

func (l *Link) keepAlive() {
	for l.send(agent.Request{}) == nil {
		time.Sleep(agent.Heartbeat)
	}
}

// Ask waits for the reply. After trouble the link is closed.
func (l *Link) Ask(ctx context.Context, request agent.Request) (reply agent.Reply, trouble *Trouble) {
	err := l.within(ctx, replyPatience, func() error {
		if err := l.send(request); err != nil {
			return err
		}
		if !l.out.Scan() {
			return io.ErrUnexpectedEOF
		}
		return json.Unmarshal(l.out.Bytes(), &reply)
	})
	if err != nil {
		return reply, l.fail(Lost, err)
	}
	return reply, nil
}

func (l *Link) fail(kind Kind, err error) *Trouble {
	l.Close()
	return &Trouble{Kind: kind, Text: lastWords(l.stderr.String(), err)}
}

// errorText keeps the end of what ssh says, and shows it while the user is being asked.
type errorText struct {
	mutex sync.Mutex
	text  []byte
	echo  io.Writer
}

func (e *errorText) Write(more []byte) (int, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.text = append(e.text, more...)
	e.text = e.text[max(0, len(e.text)-maxErrorBytes):]
	if e.echo != nil {
		_, _ = e.echo.Write(more) // It is kept anyway.
	}
	return len(more), nil
}

func (e *errorText) hush() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.echo = nil
}

func (e *errorText) String() string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return string(e.text)
}
