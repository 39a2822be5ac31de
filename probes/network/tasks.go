package network

import (
	"context"
	"net/netip"
	"time"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/host"
	"heeler/probes/network/internal/firewall"
	"heeler/probes/network/internal/wire"
)

// The parts of Check that run on each node, in their order.
const (
	describeTask probes.Task[describeRequest, host.Description] = "network.describe"
	clockTask    probes.Task[struct{}, time.Time]               = "network.clock"
	listenTask   probes.Task[listenRequest, listenReply]        = "network.listen"
	tryTask      probes.Task[[]wire.Trial, []wire.Result]       = "network.try"
	// finishTask frees the ports, and tells what arrived.
	finishTask probes.Task[struct{}, wire.Heard] = "network.finish"
	// firewallTask takes the name of the node's firewall manager.
	firewallTask probes.Task[string, firewall.Wall] = "network.firewall"
)

type describeRequest struct {
	Values content.Values
	Salt   string
}

type listenRequest struct {
	Address netip.Addr
	Token   string
	Ports   []wire.Port
}

type listenReply struct {
	Network netip.Prefix
	Opened  []wire.Opened
}

// Handlers do those parts, for one session.
func Handlers() map[string]probes.Handler {
	handlers := map[string]probes.Handler{}
	var listener *wire.Listener
	describeTask.Handle(handlers, func(ctx context.Context, env probes.Env, request describeRequest) host.Description {
		env.Values = request.Values
		return host.Describe(ctx, env, request.Salt)
	})
	clockTask.Handle(handlers, func(context.Context, probes.Env, struct{}) time.Time { return time.Now() })
	listenTask.Handle(handlers, func(_ context.Context, env probes.Env, request listenRequest) (reply listenReply) {
		listener, reply.Opened = wire.Listen(env.Machine, request.Address, request.Token, request.Ports)
		reply.Network = wire.NetworkOf(env.Machine, request.Address)
		return reply
	})
	tryTask.Handle(handlers, func(ctx context.Context, env probes.Env, trials []wire.Trial) []wire.Result {
		return wire.Try(ctx, env.Machine, trials)
	})
	finishTask.Handle(handlers, func(context.Context, probes.Env, struct{}) wire.Heard {
		if listener == nil {
			return nil
		}
		listener.Close()
		return listener.Heard()
	})
	firewallTask.Handle(handlers, func(ctx context.Context, env probes.Env, manager string) firewall.Wall {
		return firewall.Read(ctx, env.Machine, manager)
	})
	return handlers
}
