// Package agent is heeler on a node: it takes requests on its input and answers on its output, a line of JSON each.
package agent

import (
	"net/netip"
	"time"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/host"
	"heeler/probes/network/internal/firewall"
	"heeler/probes/network/internal/wire"
)

const (
	// Command is the hidden command of heeler that calls Serve.
	Command = "network-node"
	// Protocol changes whenever a request or a reply does.
	Protocol = 1
	// Heartbeat is how often an agent must hear something, if only an empty request.
	Heartbeat = 2 * time.Second
	// DeadLink is the silence after which either end gives up.
	DeadLink = 15 * time.Second
)

// Task is what a request asks for. Without one it is a heartbeat, and is answered by an empty line.
type Task string

// The tasks, in the order in which they are given.
const (
	Hello   Task = "hello"
	Portray Task = "portray"
	Clock   Task = "clock"
	Examine Task = "examine"
	Listen  Task = "listen"
	Try     Task = "try"
	// Finish frees the ports, and tells what arrived.
	Finish Task = "finish"
	// Firewall is only asked of nodes on a failed path.
	Firewall Task = "firewall"
)

// Request has the fields that its task needs.
type Request struct {
	Task   Task           `json:",omitempty"`
	Values content.Values `json:",omitempty"`
	// Token salts a portrait, or names a listener.
	Token   string       `json:",omitempty"`
	Address netip.Addr   `json:",omitzero"`
	Ports   []wire.Port  `json:",omitempty"`
	Trials  []wire.Trial `json:",omitempty"`
}

// Reply has the fields that its task fills.
type Reply struct {
	Protocol int `json:",omitempty"`
	// Distribution is the one that is installed, if any.
	Distribution string `json:",omitempty"`

	Portrait host.Portrait `json:",omitzero"`
	Time     time.Time     `json:",omitzero"`
	Host     probes.Result `json:",omitzero"`
	Endpoint probes.Result `json:",omitzero"`
	Network  netip.Prefix  `json:",omitzero"`
	Opened   []wire.Opened `json:",omitempty"`
	Results  []wire.Result `json:",omitempty"`
	Heard    wire.Heard    `json:",omitempty"`
	Wall     firewall.Wall `json:",omitzero"`
}
