package redact

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"
)

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for another target.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// measure also reports the speed by processor time, which holds on a busy machine.
func measure(b *testing.B, input string) {
	b.SetBytes(int64(len(input)))
	start := cpuTime()
	for b.Loop() {
		text(input)
	}
	b.ReportMetric(float64(len(input)*b.N)/1e6/(cpuTime()-start).Seconds(), "MB/cpu-s")
}

func BenchmarkRedactJournal(b *testing.B) {
	var journal strings.Builder
	for i := 0; journal.Len() < 4<<20; i++ {
		fmt.Fprintf(&journal, `Jan 11 10:00:00 node1 rke2[%d]: time="2024-01-11T10:00:00Z" level=info msg="Handling backend connection request [node-%d] from 10.0.0.5"`+"\n", i, i)
		fmt.Fprintf(&journal, `Jan 11 10:00:00 node1 kubelet[9]: I0111 10:00:00.123456 reconciler.go:253] "started for volume \"kube-api-access-%d\" (UniqueName: \"kubernetes.io/projected/4280cb00\")"`+"\n", i)
	}
	measure(b, journal.String())
}

// awkward are repeated to make texts that invite a search to start again and again. # counts up.
var awkward = []string{
	"a", "a.", "a-", "1.", "1:", "\\", "\"", "@", "a:b@", "a:b@c,", "%41", "token=", "token ", "token:", "--token ", "--token\n", "password: \"", "password:{", "password:[a,",
	"password:\n", "password: |\n ", "password: x#Yz9\n", "name: token ", "name=token,value", "<password>", "<password><![CDATA[", "key=", "key=a,", "data:\n", "data:\n a: b\ntype: Opaque\n",
	"hosts:\n- a\n", "hosts: [", "host=", "host: a\n ", "node/", "node: db#\n", "://", "https://a#.b#.com ", "kind: Node\n", "-----BEGIN PRIVATE KEY-----", "AAAAAAAAAAAAAAAAAAAA\nEND PRIVATE KEY\n",
	"login -", "echo a ", "htpasswd -b ", "K10", "密码", "name  host\n", "\\n", "10.#.0.0/16 ", "11.#.#.1 ", "2001:#::1 ", "a-bcdfg-", "cat token\n", "kube-system/etcd-", "pod ",
}

func repeated(piece string, size int) string {
	var out strings.Builder
	for i := 0; out.Len() < size; i++ {
		first := strings.Replace(piece, "#", fmt.Sprint(i%250), 1)
		out.WriteString(strings.Replace(first, "#", fmt.Sprint(i/250), 1))
	}
	return out.String()
}

// BenchmarkRedactAwkward shows linear time by the same speed at both sizes.
func BenchmarkRedactAwkward(b *testing.B) {
	for _, piece := range awkward {
		for _, size := range []int{64 << 10, 256 << 10} {
			b.Run(fmt.Sprintf("%q/%dKiB", piece, size>>10), func(b *testing.B) { measure(b, repeated(piece, size)) })
		}
	}
}
