package fleet

import (
	"fmt"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// Inside calls open in the machine's network, where the sockets that it opens then stay.
func (m *Machine) Inside(open func()) {
	m.t.Helper()
	network, err := os.Open(fmt.Sprintf("/proc/%d/ns/net", m.pid))
	if err != nil {
		m.t.Fatal(err)
	}
	defer func() { _ = network.Close() }()
	runtime.LockOSThread()
	own, err := os.Open("/proc/thread-self/ns/net")
	if err == nil {
		defer func() { _ = own.Close() }()
		err = unix.Setns(int(network.Fd()), unix.CLONE_NEWNET)
	}
	if err != nil {
		m.t.Fatal(err)
	}
	// The thread must live on: processes that it started die with it.
	defer func() {
		if unix.Setns(int(own.Fd()), unix.CLONE_NEWNET) == nil {
			runtime.UnlockOSThread()
		}
	}()
	open()
}
