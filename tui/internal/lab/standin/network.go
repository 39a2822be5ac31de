package standin

import (
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// Ports come from below the kernel's own range and are given out once, so
// that nothing else takes one before the server that it is meant for starts.
const firstPort, portCount = 20000, 12000

var (
	portOffset = rand.Int64N(portCount)
	portsGiven atomic.Int64
)

// FreeAddress is a loopback address at which nothing listens yet.
func FreeAddress(t testing.TB) string {
	t.Helper()
	for range portCount {
		port := firstPort + (portOffset+portsGiven.Add(1))%portCount
		if canBind(t, int(port)) {
			return net.JoinHostPort("127.0.0.1", strconv.FormatInt(port, 10))
		}
	}
	t.Fatal("no port is free")
	return ""
}

// canBind sends nothing to whoever has the port. The lock keeps a child from being forked with the socket open.
func canBind(t testing.TB, port int) bool {
	t.Helper()
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	must(t, err)
	defer func() { _ = syscall.Close(socket) }()
	return syscall.Bind(socket, &syscall.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}}) == nil
}

// DropTCP makes connections to address time out, as behind a firewall that drops
// packets: the kernel ignores a SYN while the listener's queue is full.
func DropTCP(t testing.TB, address string) {
	t.Helper()
	raw, err := listen(t, address).(*net.TCPListener).SyscallConn()
	must(t, err)
	must(t, raw.Control(func(socket uintptr) { err = syscall.Listen(int(socket), 1) }))
	must(t, err)
	for {
		conn, err := net.DialTimeout("tcp", address, 500*time.Millisecond)
		if failure := net.Error(nil); errors.As(err, &failure) && failure.Timeout() {
			return
		}
		must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
	}
}

// DropUDP returns an address that takes datagrams and never answers.
func DropUDP(t testing.TB) string {
	t.Helper()
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn.LocalAddr().String()
}

func connect(address string) error {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return err
	}
	return conn.Close()
}

func listen(t testing.TB, address string) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRNOTAVAIL) {
		t.Skipf("this machine's loopback does not have %s", address)
	}
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}
