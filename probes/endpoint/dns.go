package endpoint

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// resendAfter keeps one lost datagram from looking like a dead server.
const resendAfter = time.Second

// dnsAnswer is one server's word on a name. With neither addresses nor an error, it does not know the name.
type dnsAnswer struct {
	server    string
	addresses []netip.Addr
	err       error
}

// askInOrder asks all servers at once, but like the C library believes the first that
// answers, even when it says "no such name" and a later one knows better.
func askInOrder(ctx context.Context, servers, names []string) []dnsAnswer {
	pending := make([]chan dnsAnswer, len(servers))
	for i, server := range servers {
		pending[i] = make(chan dnsAnswer, 1)
		go func() { pending[i] <- askServer(ctx, server, names) }()
	}
	var answers []dnsAnswer
	for _, next := range pending {
		answer := <-next
		if answers = append(answers, answer); answer.err == nil {
			break
		}
	}
	return answers
}

func askServer(ctx context.Context, server string, names []string) dnsAnswer {
	var firstErr error
	for _, name := range names {
		both := sideBySide([]dnsmessage.Type{dnsmessage.TypeA, dnsmessage.TypeAAAA}, func(kind dnsmessage.Type) dnsAnswer {
			addresses, err := query(ctx, server, name, kind)
			return dnsAnswer{server, addresses, err}
		})
		if addresses := slices.Concat(both[0].addresses, both[1].addresses); len(addresses) > 0 {
			return dnsAnswer{server: server, addresses: sortedOnce(addresses)}
		}
		// Only A decides: small servers often mishandle AAAA.
		firstErr = cmp.Or(firstErr, both[0].err)
	}
	return dnsAnswer{server: server, err: firstErr}
}

func query(ctx context.Context, server, name string, kind dnsmessage.Type) ([]netip.Addr, error) {
	response, err := Ask(ctx, server, name, kind)
	if err != nil {
		return nil, err
	}
	if code := response.RCode; code != dnsmessage.RCodeSuccess && code != dnsmessage.RCodeNameError {
		return nil, errors.New(strings.TrimPrefix(code.String(), "RCode"))
	}
	var addresses []netip.Addr
	for _, record := range response.Answers {
		switch body := record.Body.(type) {
		case *dnsmessage.AResource:
			addresses = append(addresses, netip.AddrFrom4(body.A))
		case *dnsmessage.AAAAResource:
			addresses = append(addresses, netip.AddrFrom16(body.AAAA))
		}
	}
	return addresses, nil
}

func exchange(ctx context.Context, network, server string, question dnsmessage.Message) (response dnsmessage.Message, err error) {
	packet, err := question.Pack()
	if err != nil {
		return response, err
	}
	conn, err := new(net.Dialer).DialContext(ctx, network, server)
	if err != nil {
		return response, err
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	send := sendDatagram
	if network == "tcp" {
		send = sendOnStream
	}
	if packet, err = send(conn, packet); err != nil {
		return response, cmp.Or(ctx.Err(), err)
	}
	// A truncated response may end in the middle of a record; its header is all that is needed.
	if err := response.Unpack(packet); err != nil && !response.Truncated {
		return response, err
	}
	if !response.Response || response.ID != question.ID {
		return response, errors.New("the response is not to this question")
	}
	return response, nil
}

// sendDatagram repeats the question until a response comes or conn is closed.
func sendDatagram(conn net.Conn, packet []byte) ([]byte, error) {
	response := make([]byte, math.MaxUint16)
	for {
		if _, err := conn.Write(packet); err != nil {
			return nil, err
		}
		if err := conn.SetReadDeadline(time.Now().Add(resendAfter)); err != nil {
			return nil, err
		}
		if size, err := conn.Read(response); !timedOut(err) {
			return response[:size], err
		}
	}
}

func sendOnStream(conn net.Conn, packet []byte) ([]byte, error) {
	if _, err := conn.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(packet))), packet...)); err != nil {
		return nil, err
	}
	var size uint16
	if err := binary.Read(conn, binary.BigEndian, &size); err != nil {
		return nil, err
	}
	response := make([]byte, size)
	_, err := io.ReadFull(conn, response)
	return response, err
}
