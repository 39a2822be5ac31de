//go:build !linux

package wire

import (
	"errors"
	"net"
	"net/netip"
)

func forbidFragments(*net.UDPConn, netip.Addr) error { return errors.ErrUnsupported }

func tapTunnel(netip.Addr, int) (datagrams, bool) { return nil, false }
