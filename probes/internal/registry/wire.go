package registry

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"sync"
	"syscall"
	"time"
)

const (
	firstPause = 200 * time.Millisecond
	// patience is how long a registry may answer nothing but 429.
	patience = 30 * time.Second
	// maxGap is the slowest pace that 429 can bring about.
	maxGap = time.Second
	// A dropped connection or a busy gateway is tried this often.
	attempts = 3
	// After this many failures in a row a host counts as gone, and no request waits for it.
	maxFailures = 2 * parallelChecks
)

// otherHostError is a request that was not made, because the user has not named its host.
type otherHostError struct{ host string }

func (e otherHostError) Error() string { return "not contacted: " + e.host }

var errRateLimited = errors.New("429 Too Many Requests")

// wire is under every request, the library's too. It keeps to the named hosts, tries again and slows down.
type wire struct {
	base   *http.Transport
	allows func(hostname string) bool

	mutex sync.Mutex
	paces map[string]*pace
}

func (w *wire) paceOf(host string) *pace {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.paces[host] == nil {
		w.paces[host] = &pace{}
	}
	return w.paces[host]
}

func (w *wire) RoundTrip(request *http.Request) (*http.Response, error) {
	if !w.allows(request.URL.Hostname()) {
		return nil, otherHostError{request.URL.Hostname()}
	}
	ctx, pace := request.Context(), w.paceOf(request.URL.Host)
	for failures := 0; ; {
		if err := pace.wait(ctx); err != nil {
			return nil, err
		}
		attempt, sent := request.Clone(ctx), time.Now()
		attempt.Header.Set("User-Agent", "heeler")
		if request.GetBody != nil {
			attempt.Body, _ = request.GetBody() // A token request's form is in memory.
		}
		response, err := w.base.RoundTrip(attempt)
		if err == nil && response.StatusCode == http.StatusTooManyRequests {
			discard(response)
			pace.slowDown(sent, retryAfter(response))
			continue
		}
		pace.note(err)
		if failures++; failures == attempts || !isPassing(response, err) {
			return response, err
		}
		if err == nil {
			discard(response)
		}
		if err := sleep(ctx, time.Duration(failures)*firstPause); err != nil {
			return nil, err
		}
	}
}

func isPassing(response *http.Response, err error) bool {
	if err != nil {
		return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
	}
	return response.StatusCode >= http.StatusBadGateway && response.StatusCode <= http.StatusGatewayTimeout
}

func isTimeout(err error) bool {
	var failure net.Error
	return errors.As(err, &failure) && failure.Timeout()
}

func retryAfter(response *http.Response) time.Duration {
	value := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if when, err := http.ParseTime(value); err == nil {
		return time.Until(when)
	}
	return 0
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

// pace spaces the requests to one host. Each 429 doubles the gap, and each answer narrows it a little.
type pace struct {
	mutex        sync.Mutex
	gap, pause   time.Duration
	next, slowed time.Time
	limitedSince time.Time
	failures     int
	givenUp      error
}

func (p *pace) wait(ctx context.Context) error {
	for {
		p.mutex.Lock()
		early, givenUp := time.Until(p.next), p.givenUp
		if early <= 0 {
			p.next = time.Now().Add(p.gap)
		}
		p.mutex.Unlock()
		if givenUp != nil || early <= 0 {
			return givenUp
		}
		switch err := sleep(ctx, early); {
		case errors.Is(err, context.DeadlineExceeded):
			return errRateLimited
		case err != nil:
			return err
		}
	}
}

func (p *pace) slowDown(sent time.Time, asked time.Duration) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	// Requests that were already on their way say nothing about the new pace.
	if sent.Before(p.slowed) {
		return
	}
	if p.slowed = time.Now(); p.limitedSince.IsZero() {
		p.limitedSince, p.pause = p.slowed, firstPause/2
	}
	p.gap, p.pause = min(max(2*p.gap, 5*time.Millisecond), maxGap), 2*p.pause
	if p.next = p.slowed.Add(max(p.pause, asked)); p.next.Sub(p.limitedSince) > patience {
		p.givenUp = errRateLimited
	}
}

func (p *pace) note(err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch {
	case err == nil:
		p.gap, p.failures, p.limitedSince = p.gap*49/50, 0, time.Time{}
	case p.failures+1 >= maxFailures:
		p.givenUp = err
	default:
		p.failures++
	}
}
