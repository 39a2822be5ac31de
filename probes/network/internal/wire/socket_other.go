//go:build !linux

package wire

import (
	"errors"
	"net"
	"net/netip"

	"heeler/probes/machine"
)

func forbidFragments(*net.UDPConn, netip.Addr) error { return errors.ErrUnsupported }

func tapTunnel(machine.Machine, netip.Addr, int) (datagrams, bool) { return nil, false }
