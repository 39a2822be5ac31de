package e2e

import (
	"crypto/x509"
	"os"
	"testing"

	"heeler/tui/internal/lab/standin"
)

const resetLook = "{ /lent/heeler/heeler run reset-node --dry-run || true; } | grep "

func TestResetNodeAssumesNoMajorityOfMembersThatItCannotList(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Server)
	r.needs("/lent/lab/etcd")
	r.sh(`for n in 1 2 3; do
		start /lent/lab/etcd --name m$n --data-dir /tmp/m$n --heartbeat-interval 50 --election-timeout 500 \
			--initial-cluster m1=http://127.0.0.1:2380,m2=http://127.0.0.2:2380,m3=http://127.0.0.3:2380 \
			--listen-peer-urls http://127.0.0.$n:2380 --initial-advertise-peer-urls http://127.0.0.$n:2380 \
			--listen-client-urls http://127.0.0.$n:2379 --advertise-client-urls http://127.0.0.$n:2379 --listen-metrics-urls http://127.0.0.$n:2381
		echo $! > /tmp/m$n.pid
	done`)
	// Its peer port speaks no TLS here, so it lists no members. Two live ones are no majority if there are five.
	r.awaits(resetLook + "'2 other'")
	r.refused("resetnode.last-member").says("does not list its members")
	r.sh("kill -9 $(cat /tmp/m2.pid /tmp/m3.pid)")
	r.awaits(resetLook + "'no other member'")
	r.refused("resetnode.last-member")
	r.sh("put /var/lib/rancher/rke2/server/db/etcd/tombstone")
	r.reset()
}

// etcdPEMs are a CA, and a key with its certificate that serves both ends of a connection on loopback.
func etcdPEMs(t *testing.T) (authority, pair string) {
	ca := standin.NewCA(t, "etcd-ca")
	data, err := os.ReadFile(ca.Issue("127.0.0.1", func(c *x509.Certificate) { c.ExtKeyUsage = append(c.ExtKeyUsage, x509.ExtKeyUsageClientAuth) }).File())
	must(t, err)
	return ca.PEM(), string(data)
}

func TestResetNodeCountsDeadMembersAndNoLearnerTowardsTheMajority(t *testing.T) {
	t.Parallel()
	authority, pair := etcdPEMs(t)
	r := newResetRig(t, resetRKE2Server)
	r.needs("/lent/lab/etcd")
	const cluster = `cd /var/lib/rancher/rke2/server/tls/etcd
		peer() { echo m$1=https://127.0.0.1:$((2370 + $1 * 10)); }
		member() {
			start /lent/lab/etcd --name m$1 --data-dir /tmp/m$1 --initial-cluster-state $2 --strict-reconfig-check=false \
				--initial-cluster $(for n in $(seq $3); do peer $n; done | paste -sd,) \
				--listen-peer-urls $(peer $1 | cut -d= -f2) --initial-advertise-peer-urls $(peer $1 | cut -d= -f2) \
				--peer-client-cert-auth --peer-trusted-ca-file peer-ca.crt --peer-cert-file peer-server-client.crt --peer-key-file peer-server-client.key \
				--listen-client-urls http://127.0.0.$1:2379 --advertise-client-urls http://127.0.0.$1:2379 --listen-metrics-urls http://127.0.0.$1:2381
			echo $! > /tmp/m$1.pid
		}
		`
	r.sh(`cd /var/lib/rancher/rke2/server; put tls/etcd/peer-ca.crt '` + authority + `'
		put tls/etcd/peer-server-client.crt '` + pair + `'; cp tls/etcd/peer-server-client.{crt,key}
		` + cluster + `for n in 1 2 3 4; do member $n new 4; done`)
	r.awaits(resetLook + "'3 others answer'")
	r.json(0, "run", "reset-node", "--dry-run").open("resetnode.snapshots", "resetnode.running")
	r.awaits("/lent/lab/etcdctl member add m5 --learner --peer-urls https://127.0.0.1:2420 || /lent/lab/etcdctl member list | grep :2420")
	r.sh(cluster + "member 5 existing 5")
	r.awaits("/lent/lab/etcdctl member list | grep ', started, m5'")
	r.sh("kill -9 $(cat /tmp/m4.pid)")
	r.awaits(resetLook + "'only 2 other members'")
	r.refused("resetnode.last-member")

	r.awaits("/lent/lab/etcdctl member remove $(/lent/lab/etcdctl member list | grep ' m4,' | cut -d, -f1) || ! /lent/lab/etcdctl member list | grep ' m4,'")
	r.awaits(resetLook + "'2 others answer'")
}

func TestResetNodeAsksRKE1sEtcdWithItsCertificate(t *testing.T) {
	t.Parallel()
	authority, pair := etcdPEMs(t)
	r := newResetRig(t)
	r.needs("/lent/lab/etcd")
	r.sh(`put /etc/kubernetes/ssl/kube-node.pem; cd /etc/kubernetes/ssl; put kube-ca.pem '` + authority + `'
		put kube-etcd-10-0-0-7.pem '` + pair + `'; cp kube-etcd-10-0-0-7{,-key}.pem
		start /lent/lab/etcd --data-dir /var/lib/etcd --listen-peer-urls http://127.0.0.1:2380 --listen-client-urls https://127.0.0.1:2379 --advertise-client-urls https://127.0.0.1:2379 \
			--client-cert-auth --trusted-ca-file kube-ca.pem --cert-file kube-etcd-10-0-0-7.pem --key-file kube-etcd-10-0-0-7-key.pem`)
	r.awaits(resetLook + "'sees no other member'")
	r.json(1, "run", "reset-node", "--yes").finding("resetnode.last-member")
	r.has("/var/lib/etcd/member")
}
