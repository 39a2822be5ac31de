package fleet

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"heeler/content"
	"heeler/probes"
	"heeler/wizard/internal/change"
)

// Node is heeler on another machine than the user's.
type Node struct {
	*Local
	Handlers map[string]probes.Handler
	Version  string
	Survey   content.Values
}

// server is one session of a node.
type server struct {
	Node
	// link ends when the user's side hangs up or falls silent.
	link context.Context
	out  chan []byte

	mutex   sync.Mutex
	cancels map[int]context.CancelFunc
	// changing is held for a plan and for its application, so that Serve outlasts them.
	changing sync.Mutex
	inbox    inbox
}

// Serve returns when its input ends or falls silent, though not before a fix that has begun has run to its end.
// The program must then end, which frees what a task holds.
func (n Node) Serve(ctx context.Context, in io.Reader, out io.Writer) {
	// Started from a file without a name, the process would show as a number.
	_ = os.WriteFile("/proc/self/comm", []byte("heeler"), 0)
	defer outlastTheLink()()
	link, hangUp := context.WithCancel(ctx)
	defer hangUp()
	s := &server{Node: n, link: link, out: make(chan []byte, 16), cancels: map[int]context.CancelFunc{}}
	silence := time.AfterFunc(deadLink, hangUp)
	defer silence.Stop()
	go func() {
		defer hangUp()
		s.write(out)
	}()
	go func() {
		defer hangUp()
		s.read(bufio.NewReader(watchedReader{in, silence}), silence)
	}()
	<-link.Done()
	s.changing.Lock() // Never released: no change may begin while the program ends.
	s.inbox.remove()
}

// watchedReader counts a part of a long request as a sign of life.
type watchedReader struct {
	io.Reader
	silence *time.Timer
}

func (w watchedReader) Read(into []byte) (int, error) {
	defer w.silence.Reset(deadLink)
	return w.Reader.Read(into)
}

func (s *server) write(out io.Writer) {
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()
	for {
		var line []byte
		select {
		case line = <-s.out:
		case <-beats.C:
		case <-s.link.Done():
			return
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return
		}
	}
}

// send drops mere progress rather than wait, so that a slow or dead link never holds up the work.
func (s *server) send(r reply) {
	if !r.Final && r.Record == nil && len(s.out) > 1 {
		return
	}
	line, err := json.Marshal(r)
	if err != nil {
		line, _ = json.Marshal(reply{ID: r.ID, Final: r.Final, Error: err.Error()}) // Plain text.
	}
	s.sendLine(line)
}

func (s *server) sendLine(line []byte) {
	select {
	case s.out <- line:
	case <-s.link.Done():
	}
}

func (s *server) finish(id int, r reply, err error) {
	if r.ID, r.Final = id, true; err != nil {
		r.Error = err.Error()
	}
	s.send(r)
}

func (s *server) read(in *bufio.Reader, silence *time.Timer) {
	for {
		line, err := in.ReadBytes('\n')
		var asked request
		if err != nil || len(line) > 1 && json.Unmarshal(line, &asked) != nil {
			return
		}
		switch asked.Op {
		case "":
		case opSudo:
			// Nothing is read while sudo decides, which on an offline host may take long.
			silence.Stop()
			answer, err := trySudo(s.link, asked.Password)
			if s.finish(asked.ID, reply{Sudo: answer}, err); answer == sudoGranted {
				serveAsRoot(asked.Password, in, s.sendLine)
				return
			}
			silence.Reset(deadLink)
		case opClear:
			s.inbox.clear(asked.Path)
		case opPut:
			s.inbox.put(asked, in)
		case opSent:
			path, err := s.inbox.locate(asked.Path)
			s.finish(asked.ID, reply{Path: path}, err)
		case opCancel:
			s.cancel(asked.ID)
		default:
			s.begin(asked)
		}
	}
}

func (s *server) begin(asked request) {
	parent := s.link
	if asked.Op == opApply {
		// Only the user stops a fix. A lost link says nothing of what they want, and half a change is the worst state.
		parent = context.WithoutCancel(parent)
	}
	ctx, cancel := context.WithCancel(parent)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.cancels[asked.ID] = cancel
	go func() {
		defer s.cancel(asked.ID)
		last, err := s.do(ctx, asked, func(r reply) {
			r.ID = asked.ID
			s.send(r)
		})
		s.finish(asked.ID, last, err)
	}()
}

func (s *server) cancel(id int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if cancel := s.cancels[id]; cancel != nil {
		cancel()
		delete(s.cancels, id)
	}
}

func (s *server) do(ctx context.Context, asked request, send func(reply)) (reply, error) {
	switch asked.Op {
	case opHello:
		return reply{Hello: hello{protocol, s.Version, s.Env.Machine.IsRoot(), s.Env.State, s.Survey}}, nil
	case opProbe:
		report := &probes.Report{Changed: func(result probes.Result, progress probes.Progress) { send(resultReply(result, progress)) }}
		err := s.Probe(ctx, asked.Job, report)
		return resultReply(report.Result(), probes.Progress{}), err
	case opCall:
		if handler := s.Handlers[asked.Job.Task]; handler != nil {
			answer, err := handler(ctx, s.Env, asked.Call)
			return reply{Call: answer}, err
		}
	case opPlan, opApply:
		return s.change(ctx, asked, send)
	}
	return reply{}, fmt.Errorf("no task %s %s", asked.Op, asked.Job.Task)
}

// change first waits for a fix that an earlier session left running.
func (s *server) change(ctx context.Context, asked request, send func(reply)) (reply, error) {
	s.changing.Lock()
	defer s.changing.Unlock()
	release, err := takeTurn(ctx, s.Env.State, asked.Op == opApply)
	if err != nil {
		return reply{}, err
	}
	defer release()
	if asked.Op == opPlan {
		plan, err := s.Plan(ctx, asked.Job, func(done, total int64) { send(reply{Progress: probes.Progress{Done: done, Total: total}}) })
		return reply{Plan: plan, SavesObjects: plan != nil && plan.Backup != nil}, errors.Join(err, ctx.Err())
	}
	return reply{}, s.Apply(ctx, asked.Attempt, Watcher{
		Progress: func(doing content.Message, done, total int64) {
			send(reply{Doing: doing, Progress: probes.Progress{Done: done, Total: total}})
		},
		Checkpoint: func(record change.Record) { send(reply{Record: &record}) },
	})
}
