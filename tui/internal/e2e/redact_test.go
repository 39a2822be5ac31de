package e2e

import "testing"

func TestNoOutputHoldsASecretKey(t *testing.T) {
	u := newUser(t)
	const key = "inventedkey"
	u.stdin = "level=fatal msg=\"rke2 server --etcd-s3-secret-key=" + key + ": no space left on device\"\n"
	u.run(0, "redact").says("--etcd-s3-secret-key=[REDACTED]").neverSays(key)
	u.run(1, "explain", "--json", "-").says("--etcd-s3-secret-key=[REDACTED]").neverSays(key)
	u.run(0, "report").says("--etcd-s3-secret-key=[REDACTED]").neverSays(key)
	u.leftNoTraceOf(key)
}

func TestWhatOnlyAnUnquotedLineRevealsIsHiddenToo(t *testing.T) {
	const text = "[root@zorvex ~]# export K3S_TOKEN=Sesame42\n[root@otherbox ~]# true\n\n" +
		"level=fatal msg=\"zorvex could not save Sesame42: no space left on device\"\n"
	for _, from := range []string{"a pipe", "a file"} {
		u, path := newUser(t), "-"
		if u.stdin = text; from == "a file" {
			path = u.write("log", text)
		}
		u.run(1, "explain", "--json", path).says("zorvex could not save [REDACTED]")
		u.run(0, "report").says("could not save [REDACTED]").neverSays("zorvex")
		u.leftNoTraceOf("Sesame42")
		u.leftNoTraceOf("otherbox")
	}
}

func TestAdviceInJSONIsWhole(t *testing.T) {
	u := newUser(t)
	u.stdin = "ignition[700]: GET error: Get \"https://api-int.ocp.example.com:22623/config/master\": dial tcp 192.0.2.1:22623: connect: connection refused\n"
	u.run(1, "explain", "--json", "-").says("22623 in TCP mode").neverSays("[REDACTED]")
}

func TestAFilesPathRevealsItsHost(t *testing.T) {
	u := newUser(t)
	u.run(0, "redact", u.write("zorvex-2025-01-02_03_04_05.log", "leader is zorvex\n")).says("leader is host-")
	u.run(0, "redact", u.write("hostname", "zorvex\n")).neverSays("zorvex")
}
