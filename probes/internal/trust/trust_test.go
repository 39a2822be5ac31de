package trust

import (
	"cmp"
	"crypto/x509"
	"errors"
	"io/fs"
	"testing"
	"time"

	"heeler/content/cause"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/machine/machinetest"
)

func TestAStoreSaysWhatItCouldNotRead(t *testing.T) {
	anchor := addedFolders[0] + "/corp.crt"
	for closed, want := range map[string]error{"/etc/motd": nil, bundleFiles[0]: fs.ErrPermission, addedFolders[0]: fs.ErrPermission, anchor: fs.ErrPermission} {
		recording := machinetest.Recording(map[string]string{bundleFiles[0]: "", anchor: "", addedFolders[0] + "/more/": ""})
		recording.Denied = []string{closed}
		if err := ReadStore(machine.Recorded(recording)).Err; !errors.Is(err, want) {
			t.Errorf("%s: got %v", closed, err)
		}
	}
}

func TestACertificatesNamesAndDates(t *testing.T) {
	start := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, test := range []struct {
		names []string
		age   time.Duration
		want  cause.ID
	}{
		{[]string{"*.corp.test"}, 59 * day, cause.ID{}},
		{[]string{"*.corp.test"}, 61 * day, cause.TLSExpiring},
		{[]string{"*.corp.test"}, 91 * day, cause.TLSExpired},
		{[]string{"*.corp.test"}, -day, cause.TLSNotYetValid},
		{[]string{"corp.test"}, day, cause.TLSHostnameMismatch},
		{nil, day, cause.TLSNoSAN},
	} {
		leaf, now := &x509.Certificate{DNSNames: test.names, NotBefore: start, NotAfter: start.Add(90 * day)}, At(start.Add(test.age))
		if got := cmp.Or(NameFault(leaf, "rancher.corp.test"), DateFault(now, leaf), Certificates{leaf}.ExpiryWarning(now), &probes.Finding{}).Cause; got != test.want {
			t.Errorf("%v after %v: got %s", test.names, test.age, got)
		}
	}
}
