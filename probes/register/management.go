package register

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/pasted"
)

// downstream is a cluster as Rancher sees it, whichever way it was made.
type downstream struct {
	id, name   string
	members    []member
	conditions []condition
	ready      bool
}

// member is a node that was registered by command.
type member struct {
	record, name, address string
	roles                 []string
	// planless: a worker-only RKE1 node, which installs itself from a plan and has none.
	planless   bool
	conditions []condition
}

// Management reads what Rancher itself has on record about its clusters and their nodes.
func Management(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("management " + env.Values[key.APIServer])
	from, err := openRecords(env)
	var clusters []*downstream
	if err == nil {
		clusters, err = readClusters(ctx, from)
	}
	switch {
	case errors.Is(err, errNoSuchKind):
		report.Check(probes.CouldNotCheck, msg.RegisterNotRanchersCluster)
		return
	case err != nil && env.Values[key.APIServer] == "":
		report.Check(probes.CouldNotCheck, msg.LogsUnread(err.Error(), "docker exec "+from.container))
		return
	case err != nil:
		report.Block(cluster.Trouble(env, err))
		return
	}
	g, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	checkServerURL(ctx, from, report)
	wanted := env.Values[key.Cluster]
	clusters = slices.DeleteFunc(clusters, func(c *downstream) bool {
		return c.id == "local" || wanted != "" && !strings.EqualFold(wanted, c.name) && wanted != c.id
	})
	if len(clusters) == 0 {
		report.Check(probes.CouldNotCheck, msg.RegisterNoClusters)
	}
	names := strings.Fields(env.Values[key.NodeNames])
	for _, c := range clusters {
		for _, m := range c.members {
			names = append(names, m.name)
		}
		c.report(report)
		g.Statements(ctx, "cluster "+c.name, c.messages())
	}
	// A summary could not tell them from other words.
	report.Fact(key.NodeNames, strings.Join(names, " "))
	// Rancher's own words add nothing to a cause already read from its records.
	already := report.Result().Findings
	for _, finding := range g.Findings(nil) {
		if !slices.ContainsFunc(already, func(known probes.Finding) bool { return known.Cause == finding.Cause }) {
			report.Find(finding)
		}
	}
}

func readClusters(ctx context.Context, from records) ([]*downstream, error) {
	managed, err := list[managedCluster](ctx, from, "clusters.management.cattle.io", "v3")
	if err != nil {
		return nil, err
	}
	nodes, nodesErr := list[managedNode](ctx, from, "nodes.management.cattle.io", "v3")
	// Rancher has had machines since 2.6.
	machines, machinesErr := list[machine](ctx, from, "machines.cluster.x-k8s.io", "v1beta2", "v1beta1", "v1alpha4")
	for _, err := range []error{nodesErr, machinesErr} {
		if err != nil && !errors.Is(err, errNoSuchKind) {
			return nil, err
		}
	}
	var clusters []*downstream
	for _, record := range managed {
		c := &downstream{id: record.Name, name: cmp.Or(record.Spec.DisplayName, record.Name), conditions: record.Status.Conditions,
			ready: slices.ContainsFunc(record.Status.Conditions, func(c condition) bool { return c.Type == "Ready" && c.Status == "True" })}
		for _, node := range nodes {
			if node.Namespace == c.id && node.Spec.CustomConfig != nil {
				c.members = append(c.members, node.member())
			}
		}
		for _, machine := range machines {
			if machine.Labels["cluster.x-k8s.io/cluster-name"] == c.name {
				c.members = append(c.members, machine.member())
			}
		}
		clusters = append(clusters, c)
	}
	return clusters, nil
}

// rolesOf takes one flag for each of pasted.AllRoles, in their order.
func rolesOf(has ...bool) []string {
	var roles []string
	for i, role := range pasted.AllRoles {
		if has[i] {
			roles = append(roles, role)
		}
	}
	return roles
}

func (n managedNode) member() member {
	spec := n.Spec
	return member{record: n.Name, name: cmp.Or(spec.RequestedHostname, n.Status.NodeName), address: spec.CustomConfig.Address,
		roles: rolesOf(spec.Etcd, spec.ControlPlane, spec.Worker), conditions: n.Status.Conditions,
		planless: spec.Worker && !spec.Etcd && !spec.ControlPlane && n.Status.NodePlan == nil}
}

func (m machine) member() member {
	has := func(role string) bool { return m.Labels["rke.cattle.io/"+role+"-role"] == "true" }
	joined := member{record: m.Name, name: m.Labels["rke.cattle.io/node-name"], conditions: m.Status.Conditions,
		roles: rolesOf(has("etcd"), has("control-plane"), has("worker"))}
	if m.Status.NodeRef != nil {
		joined.name = m.Status.NodeRef.Name
	}
	for _, address := range m.Status.Addresses {
		if address.Type == "InternalIP" {
			joined.address = address.Address
		}
	}
	return joined
}

// adviceValues leave out the advice that uses kubectl on the node: the run's kubeconfig is that of Rancher's own cluster.
func (m member) adviceValues() content.Values {
	values := content.Values{key.Node: m.name, key.Address: m.address, key.Host: cmp.Or(m.address, m.record), key.Distribution: key.DistributionIsRKE1, key.Compared: content.Yes, key.OnRecord: content.Yes}
	if m.address != "" {
		values[key.NewName] = "node-" + strings.NewReplacer(".", "-", "::", "-", ":", "-").Replace(m.address)
	}
	return values
}

func (m member) evidence() probes.Evidence {
	return probes.Evidence{Subject: m.record, Text: strings.Join(strings.Fields(m.name+" "+m.address+" "+strings.Join(m.roles, ",")), " ")}
}

func (c *downstream) report(report *probes.Report) {
	status, state := probes.Warn, msg.RegisterClusterWaiting
	if c.ready {
		status, state = probes.Pass, msg.RegisterClusterReady
	}
	report.Check(status, state(c.name, len(c.members)))
	find := func(cause cause.ID, detail content.Message, concerns func(member) bool) {
		finding := probes.Finding{Cause: cause, Detail: []content.Message{detail}}
		for _, m := range c.members {
			if concerns(m) {
				finding.Values = m.adviceValues()
				finding.Evidence = append(finding.Evidence, m.evidence())
			}
		}
		if len(finding.Evidence) > 0 {
			report.Find(finding)
		}
	}
	shares := func(field func(member) string) func(member) bool {
		return func(m member) bool {
			return field(m) != "" && slices.ContainsFunc(c.members, func(other member) bool { return other.record != m.record && strings.EqualFold(field(other), field(m)) })
		}
	}
	in := msg.RegisterInCluster(c.name)
	find(cause.NodeHostnameLocalhost, in, func(m member) bool { return evidence.IsLocalhost(m.name) })
	find(cause.NodeHostnameDuplicate, in, shares(func(m member) string { return m.name }))
	find(cause.NodeAddressDuplicate, in, shares(func(m member) string { return m.address }))

	missing := slices.DeleteFunc(slices.Clone(pasted.AllRoles), func(role string) bool {
		return slices.ContainsFunc(c.members, func(m member) bool { return slices.Contains(m.roles, role) })
	})
	if len(missing) > 0 && !c.ready {
		find(cause.RegisterRolesIncomplete, msg.RegisterRolesMissing(c.name, "--"+strings.Join(missing, " --")), func(member) bool { return true })
		return // No worker has a plan before the cluster exists.
	}
	find(cause.RegisterNoPlan, in, func(m member) bool { return m.planless })
}

// messages are what Rancher says it is waiting for, or failed at.
func (c *downstream) messages() []string {
	var messages []string
	add := func(subject string, conditions []condition) {
		for _, condition := range conditions {
			if condition.Message != "" && condition.Status != "True" {
				messages = append(messages, subject+" "+condition.Type+": "+condition.Message)
			}
		}
	}
	add(c.name, c.conditions)
	for _, m := range c.members {
		add(cmp.Or(m.name, m.record), m.conditions)
	}
	return messages
}

func checkServerURL(ctx context.Context, from records, report *probes.Report) {
	settings, err := list[setting](ctx, from, "settings.management.cattle.io", "v3")
	valueOf := func(name string) (string, bool) {
		i := slices.IndexFunc(settings, func(s setting) bool { return s.Name == name })
		if i < 0 {
			return "", false
		}
		return cmp.Or(settings[i].Value, settings[i].Default), true
	}
	version, _ := valueOf("server-version")
	report.Fact(key.RancherVersion, version)
	defaultRegistry, _ := valueOf("system-default-registry")
	report.Fact(key.RancherDefaultRegistry, defaultRegistry)
	value, exists := valueOf("server-url")
	if err != nil || !exists {
		report.Check(probes.CouldNotCheck, msg.RegisterServerURLUnread)
		return
	}
	if server, err := url.Parse(value); err == nil && server.Scheme == "https" && server.Hostname() != "" && !evidence.IsLoopback(server.Hostname()) {
		report.Check(probes.Pass, msg.RegisterServerURL(value))
		return
	}
	report.Find(probes.Finding{Cause: cause.RegisterServerURLWrong, Evidence: []probes.Evidence{{Subject: "server-url", Text: strconv.Quote(value)}}})
}
