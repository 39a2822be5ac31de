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
	"heeler/probes/internal/installed"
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
	settings, _ := list[setting](ctx, from, "settings.management.cattle.io", "v3") // Without them, server-url is not checked.
	here := installed.Detect(env.Machine)
	report.Adopt(analyzeSettings(settings, here.Has(installed.RKE1Node) || here.Has(installed.SystemAgent)))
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
		report.Adopt(c.analyze())
		g.Statements("cluster "+c.name, c.messages())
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

func (c *downstream) ref() probes.Ref { return probes.Ref{Kind: "Cluster", Name: c.id} }

func (c *downstream) analyze() probes.Result {
	check := probes.Check{Status: probes.Warn, Message: msg.RegisterClusterWaiting(c.name, len(c.members))}
	if c.ready {
		check = probes.Check{Status: probes.Pass, Message: msg.RegisterClusterReady(c.name, len(c.members))}
	}
	var found []probes.Finding
	// find takes the object that a member's fault is about, if it has that fault.
	find := func(id cause.ID, detail content.Message, fault func(member) (probes.Ref, bool)) {
		for _, m := range c.members {
			if object, has := fault(m); has {
				found = append(found, probes.Finding{Cause: id, Object: object, Detail: []content.Message{detail}, Values: m.adviceValues(), Evidence: []probes.Evidence{m.evidence()}})
			}
		}
	}
	node := func(m member) probes.Ref {
		return probes.Ref{Kind: probes.NodeKind, Namespace: c.id, Name: strings.ToLower(cmp.Or(m.name, m.record))}
	}
	shares := func(m member, field func(member) string) bool {
		return field(m) != "" && slices.ContainsFunc(c.members, func(other member) bool { return other.record != m.record && strings.EqualFold(field(other), field(m)) })
	}
	in := msg.RegisterInCluster(c.name)
	find(cause.NodeHostnameLocalhost, in, func(m member) (probes.Ref, bool) { return node(m), evidence.IsLocalhost(m.name) })
	find(cause.NodeHostnameDuplicate, in, func(m member) (probes.Ref, bool) { return node(m), shares(m, func(m member) string { return m.name }) })
	find(cause.NodeAddressDuplicate, in, func(m member) (probes.Ref, bool) {
		return probes.ThisHost().On(m.address), shares(m, func(m member) string { return m.address })
	})

	missing := slices.DeleteFunc(slices.Clone(pasted.AllRoles), func(role string) bool {
		return slices.ContainsFunc(c.members, func(m member) bool { return slices.Contains(m.roles, role) })
	})
	// No worker has a plan before the cluster exists.
	if len(missing) > 0 && !c.ready {
		find(cause.RegisterRolesIncomplete, msg.RegisterRolesMissing(c.name, "--"+strings.Join(missing, " --")), func(member) (probes.Ref, bool) { return c.ref(), true })
	} else {
		find(cause.RegisterNoPlan, in, func(m member) (probes.Ref, bool) { return node(m), m.planless })
	}
	return probes.Result{Checks: []probes.Check{check}, Findings: evidence.ByObject(found)}
}

// messages are what Rancher says it is waiting for, or failed at.
func (c *downstream) messages() (messages []evidence.Statement) {
	add := func(subject string, conditions []condition) {
		for _, condition := range conditions {
			if condition.Message != "" && condition.Status != "True" {
				messages = append(messages, evidence.Statement{Subject: evidence.Subject{Object: c.ref()}, Text: subject + " " + condition.Type + ": " + condition.Message})
			}
		}
	}
	add(c.name, c.conditions)
	for _, m := range c.members {
		add(cmp.Or(m.name, m.record), m.conditions)
	}
	return messages
}

// analyzeSettings takes whether this machine has an agent, which a wrong server-url then affects.
func analyzeSettings(settings []setting, hasAgent bool) probes.Result {
	values := map[string]string{}
	for _, s := range settings {
		values[s.Name] = cmp.Or(s.Value, s.Default)
	}
	result := probes.Result{Facts: content.Values{key.RancherVersion: values["server-version"], key.RancherDefaultRegistry: values["system-default-registry"]}}
	value, exists := values["server-url"]
	switch server, err := url.Parse(value); {
	case !exists:
		result.Checks = []probes.Check{{Status: probes.CouldNotCheck, Message: msg.RegisterServerURLUnread}}
	case err == nil && server.Scheme == "https" && server.Hostname() != "" && !evidence.IsLoopback(server.Hostname()):
		result.Checks = []probes.Check{{Status: probes.Pass, Message: msg.RegisterServerURL(value)}}
	default:
		result.Findings = []probes.Finding{{Cause: cause.RegisterServerURLWrong, Object: probes.Ref{Kind: "Setting", Name: "server-url"},
			Evidence: []probes.Evidence{{Subject: "server-url", Text: strconv.Quote(value)}}}}
		if hasAgent {
			result.Findings[0].Affects = []probes.Ref{probes.ThisHost()}
		}
	}
	return result
}
