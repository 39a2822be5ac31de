package wire

import (
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/bpf"
	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"

	"heeler/probes/machine"
)

// forbidFragments also ignores what the kernel has learnt about the path, so that the path itself is tested.
func forbidFragments(socket *net.UDPConn, to netip.Addr) error {
	level, option := unix.IPPROTO_IP, unix.IP_MTU_DISCOVER
	if to.Is6() {
		level, option = unix.IPPROTO_IPV6, unix.IPV6_MTU_DISCOVER
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return err
	}
	var refusal error
	err = raw.Control(func(fd uintptr) { refusal = unix.SetsockoptInt(int(fd), level, option, unix.IP_PMTUDISC_PROBE) })
	return errors.Join(err, refusal)
}

const udpHeader = 8

// tap is a raw socket. It gets a copy of each datagram that has passed the firewall, and takes nothing from the port's holder.
type tap struct {
	*net.IPConn
	port uint16
}

// tapTunnel needs root and IPv4. It leaves a port alone unless the machine has a tunnel, which drops trials unread.
func tapTunnel(m machine.Machine, address netip.Addr, port int) (datagrams, bool) {
	if address.Is6() || !hasTunnel(m) {
		return nil, false
	}
	socket, err := net.ListenIP("ip4:udp", &net.IPAddr{IP: address.AsSlice()})
	if err != nil {
		return nil, false
	}
	// The filter keeps the cluster's own traffic in the kernel.
	filter, err := bpf.Assemble([]bpf.Instruction{
		bpf.LoadMemShift{Off: 0},
		bpf.LoadIndirect{Off: 2, Size: 2},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(port), SkipFalse: 3},
		bpf.LoadIndirect{Off: udpHeader, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: binary.BigEndian.Uint32([]byte(mark)), SkipFalse: 1},
		bpf.RetConstant{Val: 1 << 16},
		bpf.RetConstant{Val: 0},
	})
	if err != nil || ipv4.NewPacketConn(socket).SetBPF(filter) != nil {
		_ = socket.Close() // It was never used.
		return nil, false
	}
	return tap{socket, uint16(port)}, true
}

func hasTunnel(m machine.Machine) bool {
	devices, _ := m.Glob("/sys/class/net/*/uevent") // The pattern is valid.
	return slices.ContainsFunc(devices, func(path string) bool {
		kind, _ := m.ReadFile(path) // A device may go meanwhile.
		return strings.Contains(string(kind), "DEVTYPE=vxlan") || strings.Contains(string(kind), "DEVTYPE=geneve")
	})
}

func (t tap) ReadFromUDPAddrPort(buffer []byte) (int, netip.AddrPort, error) {
	length, from, err := t.ReadFromIP(buffer)
	if err != nil || length < udpHeader {
		return 0, netip.AddrPort{}, err
	}
	address, _ := netip.AddrFromSlice(from.IP)
	sender := netip.AddrPortFrom(address, binary.BigEndian.Uint16(buffer))
	return copy(buffer, buffer[udpHeader:length]), sender, nil
}

func (t tap) WriteToUDPAddrPort(message []byte, to netip.AddrPort) (int, error) {
	var header []byte
	// The last field is the checksum, which IPv4 lets be zero.
	for _, field := range []uint16{t.port, to.Port(), uint16(udpHeader + len(message)), 0} {
		header = binary.BigEndian.AppendUint16(header, field)
	}
	return t.WriteToIP(append(header, message...), &net.IPAddr{IP: to.Addr().AsSlice()})
}
