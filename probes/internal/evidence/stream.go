package evidence

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
)

const (
	// LongestLine is also the size of the pieces that are scanned side by side.
	LongestLine = 1 << 20
	maxScanners = 8
)

// piece is whole lines on their way through a scanner.
type piece struct {
	buffer []byte
	done   chan *tally
}

// stream reads a log of any size in constant memory.
func (r *Reader) stream(ctx context.Context, from source, text *bufio.Reader) error {
	var (
		busy  []piece
		rest  []byte
		whole = newTally()
	)
	// finishOldest keeps the pieces in order, and gives back the buffer.
	finishOldest := func() []byte {
		oldest := busy[0]
		busy = busy[1:]
		whole.add(<-oldest.done)
		return oldest.buffer
	}
	var err error
	for err == nil {
		var buffer []byte
		if len(busy) > min(runtime.GOMAXPROCS(0), maxScanners) {
			buffer = finishOldest()
		} else {
			buffer = make([]byte, LongestLine)
		}
		var lines []byte
		var tooLong bool
		lines, rest, tooLong, err = nextLines(ctx, text, buffer, rest)
		next := piece{buffer, make(chan *tally, 1)}
		busy = append(busy, next)
		go func() { next.done <- r.matcher.scanLines(from, lines, tooLong) }()
	}
	for len(busy) > 0 {
		finishOldest()
	}
	r.take(whole)
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// nextLines fills the buffer, and splits off the unfinished line at its end.
func nextLines(ctx context.Context, text *bufio.Reader, buffer, unfinished []byte) (lines, rest []byte, tooLong bool, err error) {
	filled := copy(buffer, unfinished)
	for err = ctx.Err(); filled < len(buffer) && err == nil; {
		var read int
		read, err = text.Read(buffer[filled:])
		filled += read
	}
	if err != nil {
		return buffer[:filled], nil, false, err
	}
	if end := bytes.LastIndexByte(buffer, '\n'); end >= 0 {
		return buffer[:end+1], bytes.Clone(buffer[end+1:]), false, nil
	}
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull) && ctx.Err() == nil; {
		_, err = text.ReadSlice('\n')
	}
	return nil, nil, true, err
}

func (m *matcher) scanLines(from source, lines []byte, tooLong bool) *tally {
	scanner := m.newScanner(from)
	for line := range bytes.Lines(lines) {
		scanner.tally.lines++
		scanner.scan(line, scanner.tally.lines)
	}
	scanner.tally.end = lastStamp(lines)
	if tooLong {
		scanner.tally.longLines++
	}
	return scanner.tally
}
