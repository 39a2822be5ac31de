package resetnode

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"heeler/probes/httpclient"
)

const (
	etcdPatience   = 3 * time.Second
	maxAnswerBytes = 64 << 20
)

var livePeer = regexp.MustCompile(`(?m)^etcd_network_active_peers\{.*Remote="(\w+)".*\} 1$`)

// vote is how etcd would stand without this member.
type vote struct {
	// others answer and may vote. The majority also counts members that are down or were wiped.
	// It is zero if etcd does not list its members.
	others, majority int
	hasLeader        bool
}

type member struct {
	ID        uint64
	IsLearner bool
}

// askEtcd gives nil if it does not answer.
func (n *Node) askEtcd(ctx context.Context, p part) *vote {
	client := httpclient.New(httpclient.Options{TLS: n.etcdCredentials(p), Timeout: etcdPatience})
	metrics, err := get(ctx, client, p.Etcd.Metrics)
	if err != nil {
		return nil
	}
	list, _ := get(ctx, client, p.Etcd.Members) // Without it, no majority is assumed.
	return new(countVotes(metrics, list))
}

func countVotes(metrics, list string) vote {
	var live []string
	for _, match := range livePeer.FindAllStringSubmatch(metrics, -1) {
		live = append(live, match[1])
	}
	hasLeader := strings.Contains(metrics, "\netcd_server_has_leader 1\n")

	var members []member
	if json.Unmarshal([]byte(list), &members) != nil {
		return vote{others: len(live), hasLeader: hasLeader}
	}
	voters := slices.DeleteFunc(members, func(m member) bool { return m.IsLearner })
	counted := vote{majority: len(voters)/2 + 1, hasLeader: hasLeader}
	for _, voter := range voters {
		if slices.Contains(live, strconv.FormatUint(voter.ID, 16)) {
			counted.others++
		}
	}
	return counted
}

func get(ctx context.Context, client *http.Client, url string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return "", errors.New(response.Status)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	return string(body), err
}

// etcdCredentials leaves out what cannot be read; etcd then refuses to answer.
func (n *Node) etcdCredentials(p part) *tls.Config {
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	for _, folder := range slices.Concat([]string{"/"}, p.folders.Data, p.folders.Prefixes) {
		for _, path := range n.globIn(folder, p.Etcd.CA) {
			authority, _ := n.machine.ReadFile(path)
			config.RootCAs.AppendCertsFromPEM(authority)
		}
		for _, key := range n.globIn(folder, p.Etcd.Keys) {
			certificate, _ := n.machine.ReadFile(certificateOf(key))
			secret, _ := n.machine.ReadFile(key)
			if pair, err := tls.X509KeyPair(certificate, secret); err == nil {
				config.Certificates = append(config.Certificates, pair)
			}
		}
	}
	return config
}

func certificateOf(key string) string {
	if name, isRKE1s := strings.CutSuffix(key, "-key.pem"); isRKE1s {
		return name + ".pem"
	}
	return strings.TrimSuffix(key, ".key") + ".crt"
}
