package helper

import (
	"cmp"
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"heeler/probes/httpclient"
	"heeler/probes/openshift/plan"
)

const (
	connectPatience = 2 * time.Second
	// A balancer that has just started sends to machines that are off, until its first checks have failed.
	forwardTries = 4
)

// port is what was seen of one pool.
type port struct {
	plan.Pool
	front netip.AddrPort
	// closed is why the balancer takes no connection.
	closed   error
	backends []plan.Node
	// serving says of each backend whether it answers when asked directly, and forwards the same of the balancer.
	serving  []bool
	forwards bool
}

func tryPorts(ctx context.Context, p *plan.Plan, pools []plan.Pool) []*port {
	var ports []*port
	var group errgroup.Group
	group.SetLimit(4 * sideBySide)
	for _, pool := range pools {
		backends := p.Backends(pool)
		seen := &port{Pool: pool, front: netip.AddrPortFrom(p.Balancer(pool), pool.Port), backends: backends, serving: make([]bool, len(backends))}
		ports = append(ports, seen)
		group.Go(func() error { seen.closed = Connect(ctx, seen.front.String()); return nil })
		for i, node := range backends {
			group.Go(func() error { seen.serving[i] = serves(ctx, pool, node.Address); return nil })
		}
	}
	_ = group.Wait()
	for _, seen := range ports {
		if seen.closed == nil && slices.Contains(seen.serving, true) {
			group.Go(func() error {
				for try := 0; try < forwardTries && !seen.forwards; try++ {
					seen.forwards = serves(ctx, seen.Pool, seen.front.Addr())
				}
				return nil
			})
		}
	}
	_ = group.Wait()
	return ports
}

// Connect reports why a TCP address takes no connection.
func Connect(ctx context.Context, address string) error {
	conn, err := (&net.Dialer{Timeout: connectPatience}).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	return conn.Close()
}

// serves never asks 22623 for a config, which would hand out the pull secret.
func serves(ctx context.Context, pool plan.Pool, address netip.Addr) bool {
	scheme, target := "http://", netip.AddrPortFrom(address, pool.Port).String()
	if pool.TLS {
		scheme = "https://"
	}
	status, _, _ := fetch(ctx, scheme+target+cmp.Or(pool.Health, "/healthz"), target, 0)
	return status != "" && (pool.Health == "" || strings.HasPrefix(status, "200"))
}

// fetch gives the start of an answer. It connects to address, since this machine may not use the nodes' DNS yet, and like the nodes uses no proxy.
// It sends nothing that needs a verified peer, and the cluster's CA does not exist yet.
func fetch(ctx context.Context, url, address string, limit int) (status, body string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", "", err
	}
	request.URL.Host = address
	response, err := httpclient.New(httpclient.Options{TLS: &tls.Config{InsecureSkipVerify: true}, Timeout: connectPatience}).Do(request)
	if err != nil {
		return "", "", err
	}
	defer func() { _ = response.Body.Close() }()
	start, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)))
	return response.Status, string(start), err
}
