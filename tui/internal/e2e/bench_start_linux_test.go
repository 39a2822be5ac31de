package e2e

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// muteTerminal is an 80x24 terminal that answers no question.
func muteTerminal(b *testing.B) (screen, program *os.File) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	must(b, err, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0), unix.IoctlSetWinsize(int(screen.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	must(b, err)
	program, err = os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|syscall.O_NOCTTY, 0)
	must(b, err)
	return screen, program
}

// The time is the mean of ten starts, from exec until the home screen's last line has come.
func BenchmarkFirstScreen(b *testing.B) {
	const starts = 10
	u := newUser(b, "TERM=xterm-256color")
	var took time.Duration
	var kilobytes float64
	for b.Loop() {
		for range starts {
			screen, terminal := muteTerminal(b)
			command := u.command()
			command.Stdin, command.Stdout, command.Stderr = terminal, terminal, terminal
			command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
			began := time.Now()
			must(b, command.Start(), terminal.Close())
			for seen, part := []byte{}, make([]byte, 4096); !bytes.Contains(seen, []byte("q quit")); {
				count, err := screen.Read(part)
				must(b, err)
				seen = append(seen, part[:count]...)
			}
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
