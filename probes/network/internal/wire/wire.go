// Package wire tests one path between two machines: a listener on one, a trial from the other.
//
// On TCP the listener speaks first, so that nothing is ever sent to a program that is not heeler.
// On UDP the listener's record decides, because a tunnel's packets need no answer.
package wire

import (
	"net/netip"
	"strings"
	"time"
)

const (
	// patience allows for one lost SYN.
	patience = 2500 * time.Millisecond
	// mark starts every message. To VXLAN and to Geneve its first byte is an invalid header, which they drop.
	mark = "\xc0heeler "
	// maxLine is more than a mark, a token and a nonce take.
	maxLine = 128
)

// Port is one to listen on. Number 0 asks for any that is free.
type Port struct {
	Number int
	UDP    bool
	// Tunnel marks the port of the pod network.
	Tunnel bool
}

// State says how far a port can be tested.
type State string

// The states.
const (
	// Listening also covers a port that the kernel's tunnel holds, and whose packets can be seen beside it.
	Listening State = "listening"
	Held      State = "held"
	NeedsRoot State = "needs-root"
	Unusable  State = "unusable"
)

// Opened is a port after the attempt to listen on it.
type Opened struct {
	Number int
	State  State
}

// Trial is one path to test.
type Trial struct {
	To  netip.AddrPort
	UDP bool
	// Token names the listener. Without one, a TCP connection is made and closed, and no more.
	Token string
	Nonce string
	// Measure also finds how large a packet passes.
	Measure bool
}

// Outcome is how a trial ended.
type Outcome string

// The outcomes.
const (
	Arrived Outcome = "arrived"
	// Accepted: something took the connection, but not the listener.
	Accepted Outcome = "accepted"
	Dropped  Outcome = "dropped"
	Refused  Outcome = "refused"
	NoRoute  Outcome = "no-route"
	// Withheld: the sender's own firewall did not let it out.
	Withheld Outcome = "withheld"
	// Untried: the sender could not make the attempt.
	Untried Outcome = "untried"
)

// Result is what the sender saw.
type Result struct {
	Outcome Outcome
	// MTU is that of the sender's interface, and Largest the largest packet that was answered.
	MTU, Largest int
	// Signalled: a router said that a packet was too large.
	Signalled bool
}

// Heard maps the nonces that reached a listener to the largest packet that bore each.
type Heard map[string]int

func line(words ...string) string { return mark + strings.Join(words, " ") + "\n" }

// words is nil for a message that is not heeler's.
func words(message []byte) []string {
	first, _, whole := strings.Cut(string(message[:min(len(message), maxLine)]), "\n")
	rest, marked := strings.CutPrefix(first, mark)
	if !whole || !marked {
		return nil
	}
	return strings.Fields(rest)
}

// Headers is what IP and UDP add to a datagram.
func Headers(address netip.Addr) int {
	if address.Unmap().Is4() {
		return 28
	}
	return 48
}
