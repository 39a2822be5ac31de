// Package supervisor asks a server of RKE2 or K3s what a joining node would. It only reads:
// asking for a kubelet's certificate, as a real node does, would already reserve the name.
package supervisor

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"time"

	"k8s.io/client-go/util/cert"

	"heeler/probes/httpclient"
)

const (
	timeout   = 8 * time.Second
	maxAnswer = 1 << 20
)

// The ways in which a server that answers turns a node away.
var (
	ErrNotSupervisor = errors.New("/cacerts holds no certificate")
	ErrOtherCA       = errors.New("the token pins another CA")
	ErrRefused       = errors.New("the token is refused")
)

// Supervisor is a server's join port.
type Supervisor struct {
	// CA is the cluster's, as the server gives it.
	CA []byte
	// Skew is the server's clock minus this machine's.
	Skew time.Duration

	url, program string
	token        Token
	client       *http.Client
}

// Dial fetches the CA and checks it against the token. The token is never sent to a server that fails that check.
func Dial(ctx context.Context, url, program string, token Token) (*Supervisor, error) {
	// The CA is not known yet; the token's hash is what vouches for it.
	s := &Supervisor{url: url, program: program, token: token, client: newClient(&tls.Config{InsecureSkipVerify: true})}
	var err error
	if s.CA, err = s.get(ctx, "/cacerts", ""); errors.Is(err, ErrRefused) {
		return s, fmt.Errorf("%w: it demands a login", ErrNotSupervisor)
	} else if err != nil {
		return s, err
	}
	roots, err := cert.NewPoolFromBytes(s.CA)
	if err != nil {
		return s, ErrNotSupervisor
	}
	if token.Hash != "" && token.Hash != Hash(s.CA) {
		return s, ErrOtherCA
	}
	s.client = newClient(&tls.Config{RootCAs: roots})
	_, err = s.get(ctx, "/cacerts", "")
	return s, err
}

// newClient uses no proxy and follows no redirect, so that it talks to the named host alone.
func newClient(config *tls.Config) *http.Client {
	return httpclient.New(httpclient.Options{TLS: config, Timeout: timeout})
}

// StatusError is an answer that is neither a success nor a refusal.
type StatusError struct {
	Path string
	Code int
}

func (e StatusError) Error() string {
	return fmt.Sprintf("%s: %d %s", e.Path, e.Code, http.StatusText(e.Code))
}

func (s *Supervisor) get(ctx context.Context, path, user string) ([]byte, error) {
	return s.ask(ctx, http.MethodGet, path, user)
}

// ask sends the token as that user, or nothing if user is empty.
func (s *Supervisor) ask(ctx context.Context, method, path, user string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, nil)
	if err != nil {
		return nil, err
	}
	if user != "" && s.token.Bootstrap {
		request.Header.Set("Authorization", "Bearer "+s.token.Password)
	} else if user != "" {
		request.SetBasicAuth(user, s.token.Password)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if date, err := http.ParseTime(response.Header.Get("Date")); err == nil {
		s.Skew = time.Until(date)
	}
	switch response.StatusCode {
	case http.StatusOK:
		return io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	case http.StatusUnauthorized, http.StatusForbidden:
		return nil, ErrRefused
	}
	return nil, StatusError{path, response.StatusCode}
}

// AdmitsServer returns ErrRefused if the token is not the servers'.
func (s *Supervisor) AdmitsServer(ctx context.Context) error {
	if s.token.Bootstrap || s.token.User == "node" {
		return ErrRefused
	}
	// Of the pages that only a server may see, this one holds no key. Its content does not matter.
	_, err := s.get(ctx, "/v1-"+s.program+"/encrypt/status", "server")
	if _, answered := errors.AsType[StatusError](err); answered {
		return nil
	}
	return err
}

// LacksEtcd reports a server on SQLite or an outside database, which answers a joining server with 400 "etcd disabled".
// Any other would send the cluster's keys, so only the page's head is asked for. It takes the servers' token.
func (s *Supervisor) LacksEtcd(ctx context.Context) bool {
	_, err := s.ask(ctx, http.MethodHead, "/v1-"+s.program+"/server-bootstrap", "server")
	status, _ := errors.AsType[StatusError](err)
	return status.Code == http.StatusBadRequest
}

var memberSuffix = regexp.MustCompile(`-[0-9a-f]{8}$`)

// Servers are the node names of etcd's members. It takes the servers' token.
func (s *Supervisor) Servers(ctx context.Context) ([]string, error) {
	var info struct{ Members []struct{ Name string } }
	answer, err := s.get(ctx, "/db/info", "server")
	if err == nil {
		err = json.Unmarshal(answer, &info)
	}
	var names []string
	for _, member := range info.Members {
		names = append(names, memberSuffix.ReplaceAllString(member.Name, ""))
	}
	return names, err
}
