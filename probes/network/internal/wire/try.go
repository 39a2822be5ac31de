package wire

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"heeler/probes/machine"
)

const (
	// atOnce stays well below the usual limit of 1024 open files.
	atOnce = 512
	resend = 250 * time.Millisecond
)

// commonMTUs are tried when a full packet does not pass: those of jumbo frames, Ethernet, PPPoE, clouds and VPNs.
var commonMTUs = []int{9000, 8950, 8900, 4000, 1600, 1550, 1500, 1492, 1480, 1476, 1460, 1450, 1442, 1420, 1400, 1380, 1350, 1300, 1280, 1200, 1000, 576}

// Try runs the trials side by side.
func Try(ctx context.Context, m machine.Machine, trials []Trial) []Result {
	results := make([]Result, len(trials))
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, trial := range trials {
		group.Go(func() error {
			if trial.UDP {
				results[i] = trial.send(ctx, m)
			} else {
				results[i].Outcome = trial.connect(ctx)
			}
			return nil
		})
	}
	_ = group.Wait() // Trouble is a result.
	return results
}

func (t Trial) connect(ctx context.Context) Outcome {
	connection, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, "tcp", t.To.String())
	if err != nil {
		return outcomeOf(err)
	}
	defer func() { _ = connection.Close() }()
	if t.Token == "" {
		return Accepted
	}
	_ = connection.SetDeadline(time.Now().Add(2 * patience)) // It is open.
	reader := bufio.NewReaderSize(connection, maxLine)
	hears := func(word string) bool {
		message, _ := reader.ReadSlice('\n')
		return slices.Equal(words(message), []string{word})
	}
	if !hears(t.Token) {
		return Accepted
	}
	if _, err := io.WriteString(connection, line(t.Token, t.Nonce)); err != nil || !hears(t.Nonce) {
		return Dropped
	}
	return Arrived
}

func outcomeOf(err error) Outcome {
	var timeout net.Error
	switch {
	case errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, syscall.ECONNRESET):
		return Refused
	// IPv6 reports a firewall's "prohibited" as EACCES.
	case errors.Is(err, syscall.EHOSTUNREACH), errors.Is(err, syscall.ENETUNREACH), errors.Is(err, syscall.EHOSTDOWN), errors.Is(err, syscall.EACCES):
		return NoRoute
	case errors.Is(err, syscall.EPERM):
		return Withheld
	case errors.As(err, &timeout) && timeout.Timeout():
		return Dropped
	}
	return Untried
}

// sending is a UDP trial under way.
type sending struct {
	Trial
	Result
	socket *net.UDPConn
}

func (t Trial) send(ctx context.Context, m machine.Machine) Result {
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(t.To))
	if err != nil {
		return Result{Outcome: outcomeOf(err)}
	}
	defer func() { _ = socket.Close() }()
	s := &sending{t, Result{Outcome: Dropped}, socket}
	if t.Measure && forbidFragments(socket, t.To.Addr()) == nil {
		device, _ := interfaceOf(m, socket.LocalAddr().(*net.UDPAddr).AddrPort().Addr())
		s.MTU = min(device.MTU, 1<<16-1)
	}
	for round := 0; round < int(patience/resend) && ctx.Err() == nil && !s.done(); round++ {
		if s.Outcome != Arrived {
			s.write(0)
		}
		for _, size := range append([]int{s.MTU}, commonMTUs...) {
			// The smaller sizes wait until the full one has had its chance.
			if s.Largest < size && (size == s.MTU || size < s.MTU && round%3 == 1) {
				s.write(size)
			}
		}
		s.readAnswers()
	}
	return s.Result
}

func (s *sending) done() bool { return s.Outcome == Arrived && s.Largest >= s.MTU }

func (s *sending) write(size int) {
	message := []byte(line(s.Token, s.Nonce))
	message = append(message, make([]byte, max(0, size-Headers(s.To.Addr())-len(message)))...)
	// A write that reports an earlier packet's ICMP error has sent nothing.
	for range 2 {
		_, err := s.socket.Write(message)
		if err == nil {
			return
		}
		s.note(err)
	}
}

func (s *sending) readAnswers() {
	_ = s.socket.SetReadDeadline(time.Now().Add(resend)) // It is open.
	buffer := make([]byte, maxLine)
	for !s.done() {
		length, err := s.socket.Read(buffer)
		if said := words(buffer[:max(length, 0)]); len(said) == 2 && said[0] == s.Nonce {
			size, _ := strconv.Atoi(said[1])
			s.Outcome, s.Largest = Arrived, max(s.Largest, size)
		} else if err != nil && outcomeOf(err) == Dropped {
			return
		} else if err != nil {
			s.note(err)
		}
	}
}

func (s *sending) note(err error) {
	if errors.Is(err, syscall.EMSGSIZE) {
		s.Signalled = true
	} else if outcome := outcomeOf(err); s.Outcome != Arrived && outcome != Untried {
		s.Outcome = outcome
	}
}
