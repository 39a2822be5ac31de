package command

import "io"

const (
	// maxStdoutBytes holds the firewall rules of a node with tens of thousands of Services.
	maxStdoutBytes = 128 << 20
	// maxStderrBytes holds a container's log, which "docker logs" writes there.
	maxStderrBytes = 32 << 20
)

// tail keeps the last bytes written.
type tail struct {
	size int
	data []byte
}

func (t *tail) Write(more []byte) (int, error) {
	t.data = append(t.data, more...)
	t.data = t.data[max(0, len(t.data)-t.size):]
	return len(more), nil
}

// bounded fails once it has no room.
type bounded struct {
	to   io.Writer
	room int
}

func (b *bounded) Write(more []byte) (int, error) {
	if b.room -= len(more); b.room < 0 {
		return 0, ErrTooMuchOutput
	}
	return b.to.Write(more)
}

// watched keeps a write's error, which exec would hide behind the program's broken pipe.
type watched struct {
	to     io.Writer
	failed func()
	err    error
}

func (w *watched) Write(more []byte) (int, error) {
	written, err := w.to.Write(more)
	if err != nil {
		w.err = err
		w.failed()
	}
	return written, err
}
