package probes

import (
	"context"
	"encoding/json"
	"fmt"
	"net/netip"
	"strings"

	"heeler/content"
)

// LocalHost stands for the machine that heeler runs on, which needs no SSH.
const LocalHost = "local"

// Login is where, and as whom, SSH logs in. An empty part is ssh's own choice.
type Login struct{ User, Host, Port string }

// Label names the machine.
func (l Login) Label() string {
	if l.Port == "" {
		return l.Host
	}
	if strings.Contains(l.Host, ":") {
		return "[" + l.Host + "]:" + l.Port
	}
	return l.Host + ":" + l.Port
}

// String is the login as a list of nodes has it.
func (l Login) String() string { return strings.TrimPrefix(l.User+"@", "@") + l.Label() }

// Ref is the machine as the object of a finding.
func (l Login) Ref() Ref { return ThisHost().On(l.Label()) }

// Fleet reaches other machines.
type Fleet interface {
	// Reach starts heeler on each, by the SSH settings in values. It gives a Remote for each login, working or not,
	// or else the finding that kept it from trying.
	Reach(ctx context.Context, values content.Values, logins []Login, report *Report) ([]Remote, *Finding)
}

// Remote is heeler on another machine. Once it is in trouble it does nothing more.
type Remote interface {
	// Survey is what the machine is, and Address its own for the connection.
	Survey() content.Values
	Address() netip.Addr
	Run(ctx context.Context, probe string, values content.Values) Result
	// Call is for Task.On.
	Call(ctx context.Context, task string, request json.RawMessage) json.RawMessage
	// Trouble is nil for as long as the machine answers.
	Trouble() *Finding
	Close()
}

// Task is a part of a probe that runs on another machine, and changes nothing there. Its value is its name.
type Task[Request, Reply any] string

// Handler does a task on the machine that is asked.
type Handler func(ctx context.Context, env Env, request json.RawMessage) (json.RawMessage, error)

// On gives the zero reply if the machine is in trouble.
func (t Task[Request, Reply]) On(ctx context.Context, remote Remote, request Request) (reply Reply) {
	encoded, _ := json.Marshal(request)                              // Requests are plain data.
	_ = json.Unmarshal(remote.Call(ctx, string(t), encoded), &reply) // Without a reply there is trouble.
	return reply
}

// Handle adds the code that does the task.
func (t Task[Request, Reply]) Handle(handlers map[string]Handler, do func(context.Context, Env, Request) Reply) {
	handlers[string(t)] = func(ctx context.Context, env Env, encoded json.RawMessage) (json.RawMessage, error) {
		var request Request
		if err := json.Unmarshal(encoded, &request); err != nil {
			return nil, fmt.Errorf("%s: %w", t, err)
		}
		return json.Marshal(do(ctx, env, request))
	}
}
