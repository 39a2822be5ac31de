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
	// taskPatience is far more than any task takes.
	taskPatience = 3 * time.Minute
	// partingPatience is for the agent to end, once its input has.
	partingPatience = 3 * time.Second
	maxReplyBytes   = 8 << 20
	maxRemarkBytes  = 16 << 10
)

var (
	errSilent = errors.New("no answer")
	errEnded  = errors.New("connection closed")
)

// Link is one session on a node. It lasts from the login to the end, so that a password is asked for once.
type Link struct {
	// Reached is the node's own address for the SSH connection.
	Reached netip.Addr
	// Distribution is the one that the node has installed, if any.
	Distribution string

	system, machine, ownDigest string

	in      io.WriteCloser
	out     *bufio.Scanner
	remarks *remarks
	// writing keeps a heartbeat out of the middle of a request.
	writing sync.Mutex
	kill    func()
	close   func()
}

func open(command *exec.Cmd) (*Link, error) {
	l := &Link{remarks: &remarks{}}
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
	l.in, l.out = in, bufio.NewScanner(out)
	l.out.Buffer(nil, maxReplyBytes)
	l.kill = func() {
		stop(command)
		_, _ = in.Close(), out.Close() // This ends a read or write that waits.
	}
	l.close = sync.OnceFunc(func() {
		_ = in.Close() // The agent ends with its input.
		defer time.AfterFunc(partingPatience, l.kill).Stop()
		_ = command.Wait() // What went wrong is in the remarks.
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
		l.remarks.add(l.out.Text())
	}
	return "", errEnded
}

func (l *Link) scan() error {
	if !l.out.Scan() {
		return errEnded
	}
	return nil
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
	err := l.within(ctx, taskPatience, func() error {
		err := l.within(ctx, agent.DeadLink, func() error { return l.send(request) })
		for err == nil {
			// Until then come the answers to heartbeats, and what sudo or a crash has to say.
			if err = l.within(ctx, agent.DeadLink, l.scan); err == nil && strings.HasPrefix(l.out.Text(), "{") {
				return json.Unmarshal(l.out.Bytes(), &reply)
			}
			l.remarks.add(l.out.Text())
		}
		return err
	})
	if err != nil {
		return reply, l.fail(Lost, err)
	}
	return reply, nil
}

func (l *Link) fail(kind Kind, err error) *Trouble {
	l.Close()
	return &Trouble{Kind: kind, Text: lastWords(l.remarks.String(), err)}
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
