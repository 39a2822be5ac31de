package e2e

import (
	"crypto/x509"
	"os"
	"testing"

	"heeler/tui/internal/lab/standin"
)

const resetLook = "{ /lent/heeler/heeler run reset-node --dry-run || true; } | grep "

func TestResetNodeAsksEtcdWhoElseIsAlive(t *testing.T) {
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
	r.awaits(resetLook + "'2 others answer'")
	r.json(0, "run", "reset-node", "--dry-run").open("resetnode.snapshots", "resetnode.running")
	r.sh("kill -9 $(cat /tmp/m3.pid)")
	r.awaits(resetLook + "'only 1 other member'")
	r.refused("resetnode.last-member")
	r.sh("kill -9 $(cat /tmp/m2.pid)")
	r.awaits(resetLook + "'no other member'")
	r.refused("resetnode.last-member")
	r.sh("put /var/lib/rancher/rke2/server/db/etcd/tombstone")
	r.reset()
}

func TestResetNodeAsksRKE1sEtcdWithItsCertificate(t *testing.T) {
	t.Parallel()
	authority := standin.NewCA(t, "kube-ca")
	pair, err := os.ReadFile(authority.Issue("127.0.0.1", func(c *x509.Certificate) { c.ExtKeyUsage = append(c.ExtKeyUsage, x509.ExtKeyUsageClientAuth) }).File())
	must(t, err)
	r := newResetRig(t)
	r.needs("/lent/lab/etcd")
	r.sh(`put /etc/kubernetes/ssl/kube-node.pem; cd /etc/kubernetes/ssl; put kube-ca.pem '` + authority.PEM() + `'
		put kube-etcd-10-0-0-7.pem '` + string(pair) + `'; cp kube-etcd-10-0-0-7{,-key}.pem
		start /lent/lab/etcd --data-dir /var/lib/etcd --listen-peer-urls http://127.0.0.1:2380 --listen-client-urls https://127.0.0.1:2379 --advertise-client-urls https://127.0.0.1:2379 \
			--client-cert-auth --trusted-ca-file kube-ca.pem --cert-file kube-etcd-10-0-0-7.pem --key-file kube-etcd-10-0-0-7-key.pem`)
	r.awaits(resetLook + "'sees no other member'")
	r.json(1, "run", "reset-node", "--yes").finding("resetnode.last-member")
	r.has("/var/lib/etcd/member")
}
