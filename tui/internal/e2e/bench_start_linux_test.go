package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"
)

// The time is the mean of ten starts, from exec until the home screen's last line has come.
func BenchmarkFirstScreen(b *testing.B) {
	const starts = 10
	u := newUser(b, "TERM=xterm-256color")
	var took time.Duration
	var kilobytes float64
	for b.Loop() {
		for range starts {
			command, began := u.command(), time.Now()
			screen := startOnMute(b, command).sees("q quit")
			took += time.Since(began)
			status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			must(b, err, command.Process.Kill(), screen.Close())
			_ = command.Wait() // It was killed.
			kilobytes, _ = strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
		}
	}
	info, err := os.Stat(binary)
	must(b, err)
	b.ReportMetric(float64(took)/float64(starts*b.N), "ns/op")
	b.ReportMetric(kilobytes/1024, "peak-MB")
	b.ReportMetric(float64(info.Size())/1e6, "binary-MB")
}
