package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"strings"
	"sync"
	"time"

	"heeler/content"
	"heeler/probes"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/store"
)

// Remote is heeler on another machine. It takes one request at a time, but for Run and Call.
type Remote struct {
	login  probes.Login
	config string
	link   *link
	hello  hello
	// identical: it runs this very program, or this release's build for its architecture.
	identical bool
	sudo      sudoAnswer
	sudoSaid  string
	// sent is the state of each path that it has a copy of.
	sent map[string]string

	mutex   sync.Mutex
	trouble *Trouble
	lastID  int
	waiting map[int]*awaited
	// lost is closed when no more replies will come.
	lost chan struct{}
}

// awaited is a request that has not had its last reply.
type awaited struct {
	replies chan reply
	// over is closed when its asker has stopped listening.
	over chan struct{}
}

// Survey is what the machine is.
func (r *Remote) Survey() content.Values { return r.hello.Survey }

// Address is the machine's own for the connection.
func (r *Remote) Address() netip.Addr {
	if r.link == nil {
		return netip.Addr{}
	}
	return r.link.reached
}

// Store is on the machine.
func (r *Remote) Store() store.Store { return store.Store{Folder: r.hello.State} }

// Close waits for heeler on the machine to end, unless that is in the middle of a fix.
func (r *Remote) Close() {
	if r.link != nil {
		r.link.close()
	}
}

// fail keeps the first trouble, and returns it.
func (r *Remote) fail(trouble *Trouble) *Trouble {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.trouble == nil && trouble != nil {
		r.trouble = trouble
	}
	return r.trouble
}

func (r *Remote) working() bool { return r.fail(nil) == nil }

// listen hands each reply to its asker, until the link ends or falls silent.
func (r *Remote) listen() {
	defer close(r.lost)
	go func() {
		for r.link.write([]byte("\n")) == nil {
			time.Sleep(heartbeat)
		}
	}()
	for {
		line, err := r.link.readLine()
		if err != nil {
			_ = r.fail(r.link.fail(lost, err)) // Trouble gives it to whoever asks next.
			return
		}
		var answer reply
		// Other lines are what sudo or a crash has to say.
		if !strings.HasPrefix(line, "{") || json.Unmarshal([]byte(line), &answer) != nil {
			if line != "" {
				r.link.remarks.add(line)
			}
			continue
		}
		r.mutex.Lock()
		asker := r.waiting[answer.ID]
		r.mutex.Unlock()
		if asker != nil {
			select {
			case asker.replies <- answer:
			case <-asker.over:
			}
		}
	}
}

// post leaves it to listen to notice a link that has gone.
func (r *Remote) post(asked request, data []byte) {
	line, _ := json.Marshal(asked) // Requests are plain data.
	_ = r.link.write(append(append(line, '\n'), data...))
}

// ask gives meanwhile each reply before the last.
func (r *Remote) ask(ctx context.Context, asked request, meanwhile func(reply)) (reply, error) {
	if trouble := r.fail(nil); trouble != nil {
		return reply{}, trouble
	}
	asker := &awaited{make(chan reply), make(chan struct{})}
	r.mutex.Lock()
	r.lastID++
	asked.ID, r.waiting[r.lastID] = r.lastID, asker
	r.mutex.Unlock()
	defer func() {
		close(asker.over)
		r.mutex.Lock()
		defer r.mutex.Unlock()
		delete(r.waiting, asked.ID)
	}()
	r.post(asked, nil)
	for cancelled := ctx.Done(); ; {
		select {
		case answer := <-asker.replies:
			switch {
			case answer.Final && answer.Error != "":
				return answer, errors.New(answer.Error)
			case answer.Final:
				return answer, nil
			case meanwhile != nil:
				meanwhile(answer)
			}
		case <-cancelled:
			// What a fix did until it stopped must still be recorded.
			if r.post(request{ID: asked.ID, Op: opCancel}, nil); asked.Op != opApply {
				return reply{}, ctx.Err()
			}
			cancelled = nil
		case <-r.lost:
			return reply{}, r.fail(nil)
		}
	}
}

// must is ask for a request that only a heeler of another release would refuse.
func (r *Remote) must(ctx context.Context, asked request, meanwhile func(reply)) (reply, error) {
	answer, err := r.ask(ctx, asked, meanwhile)
	if err != nil && ctx.Err() == nil {
		return answer, r.fail(&Trouble{kind: notStarted, text: err.Error()})
	}
	return answer, err
}

// Probe shows the result as it grows.
func (r *Remote) Probe(ctx context.Context, job Job, report *probes.Report) error {
	show := func(answer reply) { report.Replace(answer.result(), answer.Progress) }
	answer, err := r.must(ctx, request{Op: opProbe, Job: job}, show)
	show(answer)
	return err
}

// Run is Probe for another probe.
func (r *Remote) Run(ctx context.Context, probe string, values content.Values) probes.Result {
	answer, _ := r.must(ctx, request{Op: opProbe, Job: Job{Task: probe, Values: values}}, nil) // Trouble tells.
	return answer.result()
}

// Call has no reply after trouble.
func (r *Remote) Call(ctx context.Context, task string, asked json.RawMessage) json.RawMessage {
	answer, _ := r.must(ctx, request{Op: opCall, Job: Job{Task: task}, Call: asked}, nil) // Trouble tells.
	return answer.Call
}

// Plan gives a plan to show. Its actions stay on the machine.
func (r *Remote) Plan(ctx context.Context, job Job, progress func(done, total int64)) (*change.Plan, error) {
	// What the user is shown is worded by this build, and what is done is decided by that one.
	if r.working() && !r.identical {
		return nil, r.fail(&Trouble{kind: otherBuild, text: buildName(r.link.architecture())})
	}
	answer, err := r.must(ctx, request{Op: opPlan, Job: job}, func(answer reply) { progress(answer.Progress.Done, answer.Progress.Total) })
	if err == nil && answer.Plan == nil {
		err = r.fail(&Trouble{kind: notStarted, text: errNoPlan.Error()})
	}
	if err == nil && answer.SavesObjects {
		answer.Plan.Backup = func(context.Context, string) error { return errNoPlan }
	}
	return answer.Plan, err
}

// Apply goes on to its end on the machine, even if the link is lost.
func (r *Remote) Apply(ctx context.Context, attempt Attempt, watcher Watcher) error {
	_, err := r.ask(ctx, request{Op: opApply, Attempt: attempt}, func(answer reply) {
		if answer.Record != nil {
			watcher.Checkpoint(*answer.Record)
		} else {
			watcher.Progress(answer.Doing, answer.Progress.Done, answer.Progress.Total)
		}
	})
	return err
}
