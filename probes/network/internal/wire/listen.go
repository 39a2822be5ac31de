package wire

import (
	"bufio"
	"errors"
	"io"
	"maps"
	"net"
	"net/netip"
	"strconv"
	"sync"
	"syscall"
	"time"

	"heeler/probes/machine"
)

// maxNonces bounds what strangers can make a listener remember.
const maxNonces = 1 << 16

// Listener answers trials on several ports.
type Listener struct {
	machine machine.Machine
	token   string
	sockets []io.Closer

	mutex sync.Mutex
	heard Heard
}

// datagrams is a UDP socket, or a tap beside one.
type datagrams interface {
	io.Closer
	ReadFromUDPAddrPort([]byte) (int, netip.AddrPort, error)
	WriteToUDPAddrPort([]byte, netip.AddrPort) (int, error)
}

// Listen takes those ports that are free: on the address if it is this machine's, and otherwise on all.
func Listen(m machine.Machine, address netip.Addr, token string, ports []Port) (*Listener, []Opened) {
	if _, local := interfaceOf(m, address); !local {
		address = netip.Addr{}
	}
	l := &Listener{machine: m, token: token, heard: Heard{}}
	var opened []Opened
	for _, port := range ports {
		open := l.openTCP
		if port.UDP {
			open = l.openUDP
		}
		number, err := open(address, port)
		state := Unusable
		switch {
		case err == nil:
			state = Listening
		case errors.Is(err, syscall.EADDRINUSE):
			state = Held
		case errors.Is(err, syscall.EACCES):
			state = NeedsRoot
		}
		opened = append(opened, Opened{number, state})
	}
	return l, opened
}

func (l *Listener) openTCP(address netip.Addr, port Port) (int, error) {
	socket, err := net.ListenTCP("tcp", &net.TCPAddr{IP: address.AsSlice(), Port: port.Number})
	if err != nil {
		return port.Number, err
	}
	l.sockets = append(l.sockets, socket)
	go func() {
		for {
			connection, err := socket.Accept()
			if err != nil {
				return
			}
			go l.greet(connection)
		}
	}()
	return socket.Addr().(*net.TCPAddr).Port, nil
}

func (l *Listener) greet(connection net.Conn) {
	defer func() { _ = connection.Close() }()
	// Whatever fails here shows at the sender's end.
	_ = connection.SetDeadline(time.Now().Add(2 * patience))
	_, _ = io.WriteString(connection, line(l.token))
	reader := bufio.NewReaderSize(connection, maxLine)
	message, _ := reader.ReadSlice('\n')
	if nonce, ok := l.hear(message, 0); ok {
		_, _ = io.WriteString(connection, line(nonce))
		// Whoever closes first keeps the port in TIME_WAIT, so let that be the sender.
		_, _ = reader.ReadByte()
	}
}

func (l *Listener) openUDP(address netip.Addr, port Port) (int, error) {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: address.AsSlice(), Port: port.Number})
	if err == nil {
		_ = socket.SetReadBuffer(4 << 20) // Senders repeat what a smaller one loses.
		l.answer(socket)
		return socket.LocalAddr().(*net.UDPAddr).Port, nil
	}
	if errors.Is(err, syscall.EADDRINUSE) && port.Tunnel {
		if beside, ok := tapTunnel(l.machine, address, port.Number); ok {
			l.answer(beside)
			return port.Number, nil
		}
	}
	return port.Number, err
}

func (l *Listener) answer(socket datagrams) {
	l.sockets = append(l.sockets, socket)
	go func() {
		buffer := make([]byte, 1<<16)
		for {
			length, from, err := socket.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			size := length + Headers(from.Addr())
			if nonce, ok := l.hear(buffer[:length], size); ok {
				_, _ = socket.WriteToUDPAddrPort([]byte(line(nonce, strconv.Itoa(size))), from) // The record counts without it.
			}
		}
	}()
}

func (l *Listener) hear(message []byte, size int) (nonce string, ok bool) {
	said := words(message)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(said) != 2 || said[0] != l.token || len(l.heard) >= maxNonces {
		return "", false
	}
	l.heard[said[1]] = max(l.heard[said[1]], size)
	return said[1], true
}

// Heard is what has arrived so far.
func (l *Listener) Heard() Heard {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return maps.Clone(l.heard)
}

// Close frees the ports.
func (l *Listener) Close() {
	for _, socket := range l.sockets {
		_ = socket.Close() // Nothing is buffered.
	}
}

func interfaceOf(m machine.Machine, address netip.Addr) (net.Interface, bool) {
	devices, _ := m.Interfaces() // Without them, no address counts as local.
	for _, device := range devices {
		for _, own := range device.Addresses {
			if own.Addr() == address.Unmap() {
				return device.Interface, true
			}
		}
	}
	return net.Interface{}, false
}

// NetworkOf is the network that one of this machine's addresses lies in.
func NetworkOf(m machine.Machine, address netip.Addr) netip.Prefix {
	devices, _ := m.Interfaces() // Without them there is none.
	for _, device := range devices {
		for _, own := range device.Addresses {
			if own.Addr() == address {
				return own.Masked()
			}
		}
	}
	return netip.Prefix{}
}
