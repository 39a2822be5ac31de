package agent

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"sync"
	"time"

	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/endpoint"
	"heeler/probes/host"
	"heeler/probes/internal/installed"
	"heeler/probes/network/internal/firewall"
	"heeler/probes/network/internal/wire"
)

type agent struct {
	env      probes.Env
	portrait host.Portrait
	listener *wire.Listener
}

// Serve returns when its input ends or falls silent, even in the middle of a task. The program must then end, which frees the ports.
func Serve(ctx context.Context, env probes.Env, in io.Reader, out io.Writer) {
	// Started from a file without a name, the process would show as a number.
	_ = os.WriteFile("/proc/self/comm", []byte("heeler"), 0)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(DeadLink, cancel)
	defer silence.Stop()

	requests := make(chan Request, 1)
	go func() {
		defer cancel()
		defer close(requests)
		for decoder := json.NewDecoder(in); ; silence.Reset(DeadLink) {
			var request Request
			if decoder.Decode(&request) != nil {
				return
			}
			if request.Task != "" {
				requests <- request
			} else if _, err := io.WriteString(out, "\n"); err != nil {
				return
			}
		}
	}()
	go func() {
		defer cancel()
		a, encoder := &agent{env: env}, json.NewEncoder(out)
		for request := range requests {
			if encoder.Encode(a.do(ctx, request)) != nil {
				return
			}
		}
	}()
	<-ctx.Done()
}

func (a *agent) do(ctx context.Context, request Request) (reply Reply) {
	a.env.Values = request.Values
	switch request.Task {
	case Hello:
		reply.Protocol, reply.Distribution = Protocol, installed.Detect(a.env.Machine).Distribution()
	case Portray:
		a.portrait = host.Portray(ctx, a.env, request.Token)
		reply.Portrait = a.portrait
	case Clock:
		reply.Time = time.Now()
	case Examine:
		reply.Host, reply.Endpoint = a.examine(ctx)
	case Listen:
		a.listener, reply.Opened = wire.Listen(a.env.Machine, request.Address, request.Token, request.Ports)
		reply.Network = wire.NetworkOf(a.env.Machine, request.Address)
	case Try:
		reply.Results = wire.Try(ctx, a.env.Machine, request.Trials)
	case Finish:
		if a.listener != nil {
			a.listener.Close()
			reply.Heard = a.listener.Heard()
		}
	case Firewall:
		reply.Wall = firewall.Read(ctx, a.env.Machine, a.portrait.Firewall)
	}
	return reply
}

func (a *agent) examine(ctx context.Context) (machine, rancher probes.Result) {
	var ofMachine, ofRancher probes.Report
	var both sync.WaitGroup
	both.Go(func() { host.Examine(ctx, a.env, &ofMachine) })
	if a.env.Values[key.Server] != "" {
		both.Go(func() { endpoint.Walk(ctx, a.env, &ofRancher) })
	}
	both.Wait()
	return ofMachine.Result(), ofRancher.Result()
}
