package resetnode

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"heeler/content"
	"heeler/probes"
)

const (
	etcdPatience    = 3 * time.Second
	maxMetricsBytes = 64 << 20
	// sparePeers are the live members that must remain, since one alone is no majority.
	sparePeers = 2
)

// judgeCluster says what the reset does to the cluster that the node is in.
func (n *Node) judgeCluster(ctx context.Context) {
	if n.runsInPod() {
		n.Obstacles = append(n.Obstacles, probes.Finding{Cause: "resetnode.inside-pod"})
	}
	running := probes.Finding{Cause: "resetnode.running", Values: content.Values{"node": n.name, "distribution": n.env.Values["reset-distribution"]}}
	for _, p := range n.parts {
		for _, database := range n.databasesOf(p) {
			detail, spared := judgeDatabase(ctx, database, p.Metrics)
			if spared {
				running.Detail = []content.Message{detail}
				continue
			}
			loss := probes.Finding{Cause: "resetnode.last-member", Detail: []content.Message{detail}, Evidence: []probes.Evidence{{Subject: database}},
				Values: content.Values{"node": n.name, "distribution": p.ID}}
			if filepath.Ext(database) != ".db" {
				loss.Values["etcd"] = "yes"
			}
			if n.acceptsLoss() {
				loss.Severity, loss.Values["accepted"] = content.Warn, "yes"
				n.Cautions, n.Losses = slices.Insert(n.Cautions, 0, loss), append(n.Losses, loss.Evidence...)
			} else {
				if given := n.env.Values["accept-loss"]; given != "" {
					loss.Detail = append(loss.Detail, content.Msg("resetnode.not-its-name", "given", given, "node", n.name))
				}
				n.Obstacles = append(n.Obstacles, loss)
			}
			return
		}
	}
	if n.hasKubelet() && len(n.Processes)+len(n.Containers)+len(running.Detail) > 0 {
		n.Cautions = append(n.Cautions, running)
	}
}

// databasesOf leaves out a member that its cluster has removed, and what belongs to Rancher in Docker.
func (n *Node) databasesOf(p part) []string {
	databases := n.glob(p.Databases...)
	for _, folder := range p.folders.Data {
		databases = append(databases, n.globIn(folder, n.table.DataFolder.Databases...)...)
	}
	return slices.DeleteFunc(databases, func(database string) bool {
		return n.exists(filepath.Join(filepath.Dir(database), "tombstone")) || withinAny(located(database), n.protected)
	})
}

func (n *Node) acceptsLoss() bool {
	return slices.ContainsFunc(n.env.Names("accept-loss"), func(name string) bool {
		return strings.EqualFold(name, n.name) || strings.EqualFold(name, n.Host)
	})
}

// judgeDatabase counts the peers that answer, because etcd's list of members also has those that were wiped.
func judgeDatabase(ctx context.Context, database string, source metrics) (detail content.Message, spared bool) {
	if filepath.Ext(database) == ".db" {
		return content.Msg("resetnode.sqlite"), false
	}
	switch peers, hasLeader, err := source.read(ctx); {
	case err != nil:
		return content.Msg("resetnode.etcd-silent"), false
	case peers == 0:
		return content.Msg("resetnode.etcd-alone"), false
	case peers < sparePeers || !hasLeader:
		return content.Msg("resetnode.etcd-no-majority", "count", strconv.Itoa(peers)), false
	default:
		return content.Msg("resetnode.etcd-spared", "count", strconv.Itoa(peers)), true
	}
}

func (m metrics) read(ctx context.Context) (peers int, hasLeader bool, err error) {
	transport := &http.Transport{DisableKeepAlives: true}
	if m.CA != "" {
		if transport.TLSClientConfig, err = m.credentials(); err != nil {
			return 0, false, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, m.URL, nil)
	if err != nil {
		return 0, false, err
	}
	client := http.Client{Transport: transport, Timeout: etcdPatience,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return 0, false, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return 0, false, errors.New(response.Status)
	}
	lines := bufio.NewScanner(io.LimitReader(response.Body, maxMetricsBytes))
	for lines.Scan() {
		line := lines.Text()
		hasLeader = hasLeader || line == "etcd_server_has_leader 1"
		if strings.HasPrefix(line, "etcd_network_active_peers{") && strings.HasSuffix(line, "} 1") {
			peers++
		}
	}
	return peers, hasLeader, lines.Err()
}

func (m metrics) credentials() (*tls.Config, error) {
	authority, err := os.ReadFile(m.CA)
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	config.RootCAs.AppendCertsFromPEM(authority)
	keys, _ := filepath.Glob(m.Keys) // The table's patterns are well formed.
	for _, key := range keys {
		if pair, err := tls.LoadX509KeyPair(strings.TrimSuffix(key, "-key.pem")+".pem", key); err == nil {
			config.Certificates = append(config.Certificates, pair)
		}
	}
	return config, err
}
