package endpoint

import (
	"errors"
	"io/fs"
	"net"
	"slices"
	"testing"

	"golang.org/x/net/dns/dnsmessage"

	"heeler/probes/machine"
	"heeler/probes/machine/machinetest"
)

func TestReadsResolvConf(t *testing.T) {
	r := newResolver(machinetest.New(map[string]string{"/etc/resolv.conf": "# by hand\n; nameserver 192.0.2.9\nnameserver 192.0.2.1 # first\r\n" +
		"nameserver 2001:db8::1\nnameserver bad\nsearch corp.test .\noptions rotate ndots:2\n"}), hostPort{})
	if want := []string{"192.0.2.1:53", "[2001:db8::1]:53"}; !slices.Equal(r.servers, want) {
		t.Errorf("servers: %v", r.servers)
	}
	for name, want := range map[string][]string{"a.b": {"a.b.corp.test.", "a.b."}, "a.b.c": {"a.b.c.", "a.b.c.corp.test."}} {
		if got := r.candidates(name); !slices.Equal(got, want) {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestLooksBehindSystemdResolvedForANameInTheHostsFile(t *testing.T) {
	r := newResolver(machinetest.New(map[string]string{"/etc/resolv.conf": "nameserver 127.0.0.53", resolvedUpstream: "nameserver 192.0.2.1"}), hostPort{})
	for inHostsFile, want := range map[bool]string{true: "192.0.2.1:53", false: resolvedStub} {
		if got, err := r.serversToAsk(t.Context(), inHostsFile); err != nil || !slices.Equal(got, []string{want}) {
			t.Errorf("want %s, got %v", want, got)
		}
	}
}

// answering is a DNS server on loopback that gives every question this code.
func answering(t *testing.T, code dnsmessage.RCode) string {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		for packet := make([]byte, 512); ; {
			size, from, err := conn.ReadFrom(packet)
			var message dnsmessage.Message
			if err != nil || message.Unpack(packet[:size]) != nil {
				return
			}
			message.Response, message.RCode = true, code
			response, _ := message.Pack()
			_, _ = conn.WriteTo(response, from)
		}
	}()
	return conn.LocalAddr().String()
}

func TestBelievesTheFirstServerThatAnswers(t *testing.T) {
	servers := []string{answering(t, dnsmessage.RCodeServerFailure), answering(t, dnsmessage.RCodeNameError), answering(t, dnsmessage.RCodeSuccess)}
	answers := askInOrder(t.Context(), servers, []string{"rancher.corp.test."})
	if len(answers) != 2 || answers[0].err == nil || answers[1].err != nil {
		t.Fatalf("want a failure and then no such name, got %v", answers)
	}
}

func TestOnlyAnAbsentFileSaysNothing(t *testing.T) {
	for closed, want := range map[string]error{"/etc/motd": nil, hostsFile: fs.ErrPermission, "/etc/resolv.conf": fs.ErrPermission} {
		recording := machinetest.Recording(map[string]string{closed: ""})
		recording.Denied = []string{closed}
		if err := newResolver(machine.Recorded(recording), hostPort{}).resolve(t.Context(), rancherName).err; !errors.Is(err, want) {
			t.Errorf("%s: got %v", closed, err)
		}
	}
}
