package e2e

import (
	"testing"

	"heeler/tui/internal/lab/standin"
)

func TestOpenShiftDNSWithoutAPlan(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t).hasPlan("4.3.0", "")
	s.json(0, "run", "openshift-helper", "--yes")
	check := func(status int, version string, more ...string) document {
		t.Helper()
		return s.json(status, append([]string{"run", "openshift-dns", "--set", "cluster=OCP4", "--set", "domain=example.test.", "--set", "version=" + version}, more...)...)
	}
	check(0, "4.3").open().says("all 9 records are right", "they need a plan")
	s.json(0, "run", "openshift-dns", "--set", "plan="+prepFolder+"/plan.yaml").open().says("all 21 records are right")

	s.edit("dnsmasq", "/^srv-host/d; /^host-record=etcd/d; /^host-record=master1/d; 1a port=5353")
	elsewhere := []string{"--set", "nameserver=192.0.2.11:5353"}
	check(1, "4.16").open("ocp.dns-server-silent").says("could-not-check")
	check(1, "v4.3.0", elsewhere...).open("ocp.dns-record-missing").says("etcd-2.ocp4.example.test", "SRV _etcd-server-ssl._tcp")
	check(0, "4.4", elsewhere...).open()
	check(0, "", elsewhere...).open().says("no version was given")

	s.edit("dnsmasq", `/^ptr-record/d; s/^host-record=\(api.*\),/address=\/\1\//`)
	check(0, "4.16", elsewhere...).open("ocp.dns-ptr-missing")

	// A hosts file cannot stand in: the nodes do not have it.
	s.helper.Run("echo 192.0.2.11 api-int.ocp4.example.test >> /etc/hosts")
	s.edit("dnsmasq", "/api-int/d; 1a no-hosts")
	check(1, "4.16", elsewhere...).open("ocp.dns-record-missing", "ocp.dns-ptr-missing").says("dig +short api-int.ocp4.example.test")
}

func TestOpenShiftDNSRefusesWhatItCannotUse(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	names := []string{"run", "openshift-dns", "--set", "cluster=ocp4", "--set", "domain=example.test", "--set"}
	u.run(2, "run", "openshift-dns", "--set", "domain=example.test").says("cluster")
	u.run(2, append(names, "version=3.11")...).says("4.16.20")
	u.json(2, append(names, "nameserver=127.0.0.1:99999")...).open("ocp.dns-server-silent")
	u.json(2, append(names, "plan=absent.yaml")...).open("heeler.file-unreadable")
	u.json(1, append(names, "nameserver="+standin.StartDNS(t, "192.0.2.11 api.ocp4.example.test api-int.ocp4.example.test"))...).
		open("ocp.dns-record-missing").says("*.apps.ocp4.example.test")
}
