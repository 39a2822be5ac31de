package helper

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/plan"
)

// StatsSocket is where the HAProxy that heeler configures, like RHEL's own, reports its state.
const StatsSocket = "/var/lib/haproxy/stats"

const debianStatsSocket = "/run/haproxy/admin.sock"

// member is one server of the running HAProxy.
type member struct {
	pool, name string
	// address is zero before HAProxy 1.7, which does not report it.
	address netip.AddrPort
	up      bool
	// denied: the system would not let HAProxy connect.
	denied bool
}

func (m member) is(pool plan.Pool, node plan.Node) bool {
	if m.address.IsValid() {
		return m.address == netip.AddrPortFrom(node.Address, pool.Port)
	}
	return m.pool == pool.Name && m.name == node.Name
}

// readMembers asks the running HAProxy, whose file may have changed since it started.
func readMembers(ctx context.Context, m machine.Machine) ([]member, error) {
	dial := func(socket string) (net.Conn, error) {
		path, err := m.LocalPath(socket)
		if err != nil {
			return nil, err
		}
		return (&net.Dialer{Timeout: connectPatience}).DialContext(ctx, "unix", path)
	}
	conn, err := dial(StatsSocket)
	if err != nil {
		var other error
		if conn, other = dial(debianStatsSocket); other != nil {
			return nil, errors.Join(err, other)
		}
	}
	defer func() { _ = conn.Close() }()
	if err := conn.SetDeadline(time.Now().Add(connectPatience)); err != nil {
		return nil, err
	}
	// The 4 asks for servers only.
	if _, err := io.WriteString(conn, "show stat -1 4 -1\n"); err != nil {
		return nil, err
	}
	return parseMembers(conn)
}

func parseMembers(stats io.Reader) ([]member, error) {
	table, err := csv.NewReader(stats).ReadAll()
	if err != nil || len(table) == 0 {
		return nil, errors.Join(err, io.ErrUnexpectedEOF)
	}
	members := []member{}
	for _, line := range table[1:] {
		field := func(name string) string {
			if i := slices.Index(table[0], name); i >= 0 {
				return line[i]
			}
			return ""
		}
		address, _ := netip.ParseAddrPort(field("addr"))
		members = append(members, member{pool: field("# pxname"), name: field("svname"), address: address,
			// A server counts as up until its first check is over.
			up:     strings.HasPrefix(field("status"), "UP") && strings.HasSuffix(field("check_status"), "OK"),
			denied: strings.HasSuffix(field("check_status"), "SOCKERR") || strings.Contains(field("last_chk"), "Permission denied")})
	}
	return members, nil
}

// BootstrapRetired reports a running balancer from which bootstrap was taken once a master served the API.
func BootstrapRetired(ctx context.Context, env probes.Env, p *plan.Plan) bool {
	members, _ := readMembers(ctx, env.Machine)
	api, bootstrap := plan.RulesOf(env.Catalogue).Pools[0], p.NodesOf(plan.Bootstrap)[0]
	return mastersServe(p, api, members) && !slices.ContainsFunc(members, func(m member) bool { return m.is(api, bootstrap) })
}

func mastersServe(p *plan.Plan, pool plan.Pool, members []member) bool {
	return slices.ContainsFunc(p.NodesOf(plan.Master), func(master plan.Node) bool {
		return slices.ContainsFunc(members, func(m member) bool { return m.up && m.is(pool, master) })
	})
}

// Balances reports whether the HAProxy that runs on this machine has the node in one of its pools.
func Balances(ctx context.Context, env probes.Env, node plan.Node) (bool, error) {
	members, err := readMembers(ctx, env.Machine)
	return slices.ContainsFunc(plan.RulesOf(env.Catalogue).Pools, func(pool plan.Pool) bool {
		return slices.ContainsFunc(members, func(m member) bool { return m.is(pool, node) })
	}), err
}
