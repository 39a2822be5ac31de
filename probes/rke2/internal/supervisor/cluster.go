package supervisor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
)

// Shared is a key of config.yaml that all servers must agree on, and the field in which a server tells its value.
type Shared struct {
	Key     string `yaml:"key"`
	Field   string `yaml:"field"`
	Default string `yaml:"default"`
	// Opposite: the key enables what the field disables.
	Opposite bool `yaml:"opposite"`
}

// Cluster is the configuration that a server hands to joining nodes.
type Cluster struct {
	ClusterIPRanges, ServiceIPRanges []net.IPNet
	ClusterDNSs                      []net.IP
	Disables                         map[string]bool
	ServiceNodePortRange             struct{ Base, Size int }

	program string
	fields  map[string]json.RawMessage
}

// Cluster takes the agents' token, which is the servers' unless agent-token is set.
func (s *Supervisor) Cluster(ctx context.Context, token Token) (*Cluster, error) {
	asAgent := *s
	asAgent.token = token
	answer, err := asAgent.get(ctx, "/v1-"+s.program+"/config", "node")
	if err != nil {
		return nil, err
	}
	cluster := &Cluster{program: s.program}
	return cluster, errors.Join(json.Unmarshal(answer, cluster), json.Unmarshal(answer, &cluster.fields))
}

// Value is as config.yaml would give it. It is empty if the server's release has no such setting.
func (c *Cluster) Value(setting Shared) string {
	var text string
	if on, err := strconv.ParseBool(string(c.fields[setting.Field])); err == nil {
		return strconv.FormatBool(on != setting.Opposite)
	}
	_ = json.Unmarshal(c.fields[setting.Field], &text)
	return text
}

// Pods is cluster-cidr.
func (c *Cluster) Pods() string { return listed(c.ClusterIPRanges, (*net.IPNet).String) }

// Services is service-cidr.
func (c *Cluster) Services() string { return listed(c.ServiceIPRanges, (*net.IPNet).String) }

// DNS is cluster-dns.
func (c *Cluster) DNS() string { return listed(c.ClusterDNSs, (*net.IP).String) }

// NodePorts is service-node-port-range, or "".
func (c *Cluster) NodePorts() string {
	if ports := c.ServiceNodePortRange; ports.Size > 0 {
		return fmt.Sprintf("%d-%d", ports.Base, ports.Base+ports.Size-1)
	}
	return ""
}

func listed[T any](items []T, text func(*T) string) string {
	var texts []string
	for i := range items {
		texts = append(texts, text(&items[i]))
	}
	return strings.Join(texts, ",")
}
