package e2e

import "testing"

// resetWritingK3s has a real SQLite in WAL mode, which commits once more when it is told to stop and leaves that in its log.
const resetWritingK3s = `
mkdir -p /var/lib/rancher/k3s/server/db; mkfifo /tmp/sql
start sh -c 'exec sqlite3 /var/lib/rancher/k3s/server/db/state.db 0<>/tmp/sql >/tmp/answers'
echo $! > /tmp/sqlite.pid
echo "pragma journal_mode=wal; create table kine(name); insert into kine values ('early'); select 'up';" > /tmp/sql
until grep -qs up /tmp/answers; do sleep 0.05; done
program /usr/local/sbin/systemctl "[ \$1 = stop ] && [ -e /tmp/sqlite.pid ] || exit 0
echo \"insert into kine values ('last'); select 'down';\" > /tmp/sql
until grep -q down /tmp/answers; do sleep 0.05; done
kill -9 \$(cat /tmp/sqlite.pid); rm /tmp/sqlite.pid; sh /tmp/after-stop || :"
`

func TestResetNodeSavesSQLiteAsItIsAfterTheStop(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetK3s)
	r.needs("sqlite3")
	r.sh(resetWritingK3s)
	d := r.reset("--set", "accept-loss=node-7")
	r.lacks("/var/lib/rancher/k3s")
	r.run(0, "restore", d.Run, "--yes")
	r.prints(`sqlite3 /var/lib/rancher/k3s/server/db/state.db 'pragma integrity_check; select name from kine'`, "ok\nearly\nlast")
}

func TestResetNodeDeletesNoDatabaseThatItCouldNotSave(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetK3s, `put /var/lib/rancher/k3s/server/db/state.db small
		mkdir /root/small; mount -t tmpfs -o size=1m small /root/small
		program /usr/local/sbin/systemctl '[ $1 != stop ] || [ -e /root/grown ] || { touch /root/grown; yes | head -c 2M > /var/lib/rancher/k3s/server/db/state.db-wal; }'`)
	r.env = append(r.env, "XDG_STATE_HOME=/root/small")
	r.json(1, "run", "reset-node", "--yes", "--set", "accept-loss=node-7").says("no space left")
	r.has("/var/lib/rancher/k3s/server/db/state.db", "/var/lib/rancher/k3s/server/db/state.db-wal", "/var/lib/kubelet/pki")
}

func TestResetNodeSavesTheLastEtcdMember(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Server, `put /var/lib/rancher/rke2/server/db/etcd/name node-7-0a1b2c3d
		program /usr/local/sbin/systemctl '[ $1 != stop ] || echo stopped > /var/lib/rancher/rke2/server/db/etcd/member/snap/db'`)
	d := r.reset("--set", "accept-loss=node-7")
	r.lacks("/var/lib/rancher/rke2")
	r.run(0, "restore", d.Run, "--yes")
	r.prints("cd /var/lib/rancher/rke2/server/db/etcd; cat name member/snap/db", "node-7-0a1b2c3d\nstopped")
}
