package planning

import (
	"context"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/openshift/installconfig"
	"heeler/probes/openshift/plan"
)

// draft is the answers as the template takes them. The plan's own reader then judges the result.
type draft struct {
	Version, Cluster, Domain string
	Helper, Machines         string
	Interface, Disk          string
	PullSecret               string
	MirrorCA, MirrorAddress  string
	Gateway, SSHKey, Proxy   string
	Mirror, Repository       string
	DNS, Forwarders          []string
	Nodes                    []draftNode
	Pods, Services           netip.Prefix
}

type draftNode struct {
	Name, Address, MAC string
	Role               plan.Role
	// Size is CPUs, memory and disk.
	Size []string
}

var digits = regexp.MustCompile(`\d+`)

// Draft gives the text of the plan that the answers make, and that plan, or what is wrong with the answers.
func Draft(ctx context.Context, env probes.Env) (string, *plan.Plan, []probes.Finding) {
	answers, rules := env.Values, plan.RulesOf(env.Catalogue)
	upstream, err := forwarders(ctx, env)
	if err != nil {
		return "", nil, []probes.Finding{gather.Unreadable(err)}
	}
	d := draft{Version: answers[key.Version], Cluster: answers[key.Cluster], Domain: answers[key.Domain], Helper: answers[key.Helper],
		Machines: answers[key.MachineNetwork], Interface: answers[key.Interface], Disk: answers[key.Disk], PullSecret: answers[key.PullSecret],
		MirrorCA: answers[key.MirrorCA], MirrorAddress: answers[key.MirrorAddress],
		Gateway: strings.TrimPrefix(answers[key.Gateway], "none"), SSHKey: answers[key.SSHKey],
		DNS: env.Names(key.DNS), Forwarders: upstream, Pods: rules.PodRanges[0], Services: rules.ServiceRanges[0]}
	if !strings.HasSuffix(d.SSHKey, ".pub") && (exists(env.Machine, d.SSHKey+".pub") || !exists(env.Machine, d.SSHKey)) {
		d.SSHKey += ".pub"
	}
	d.Mirror, d.Repository, _ = strings.Cut(strings.TrimPrefix(answers[key.Mirror], "https://"), "/")
	d.Repository = strings.TrimSuffix(d.Repository, "/")
	if d.Proxy = answers[key.Proxy]; d.Proxy != "" && !strings.Contains(d.Proxy, "://") {
		d.Proxy = "http://" + d.Proxy
	}
	if faults := d.addNodes(env); faults != nil {
		return "", nil, []probes.Finding{{Cause: cause.OCPPlanInvalid, Evidence: faults}}
	}
	text, p, faults := d.read(env)
	if p == nil {
		return text, p, faults
	}
	site := installconfig.SiteAddresses(p)
	d.Pods, d.Services = clearOf(rules.PodRanges, p, site), clearOf(rules.ServiceRanges, p, site)
	return d.read(env)
}

func (d draft) read(env probes.Env) (string, *plan.Plan, []probes.Finding) {
	text, err := content.Render(env.Catalogue, "openshift/prepare/plan.yaml", d)
	if err != nil {
		return "", nil, []probes.Finding{{Cause: cause.OCPPlanInvalid, Evidence: []probes.Evidence{{Text: err.Error()}}}}
	}
	p, faults := plan.Parse(env.Machine, env.Values[key.Plan], text)
	for i, fault := range faults {
		// There is no file yet whose lines could be shown or edited.
		for j, evidence := range fault.Evidence {
			fault.Evidence[j] = probes.Evidence{Note: evidence.Note}
		}
		faults[i].Object, faults[i].Values = probes.Ref{}, nil
	}
	return text, p, faults
}

func clearOf(candidates []netip.Prefix, p *plan.Plan, site []netip.Addr) netip.Prefix {
	return candidates[max(0, slices.IndexFunc(candidates, func(candidate netip.Prefix) bool {
		return !candidate.Overlaps(p.Network.Machines) && !slices.ContainsFunc(site, candidate.Contains)
	}))]
}

func (d *draft) addNodes(env probes.Env) (faults []probes.Evidence) {
	for _, group := range []struct {
		role      plan.Role
		key, size key.ID
	}{{plan.Bootstrap, key.Bootstrap, key.MasterSize}, {plan.Master, key.Masters, key.MasterSize}, {plan.Worker, key.Workers, key.WorkerSize}} {
		first := len(d.Nodes)
		for _, item := range env.Names(group.key) {
			name, span, named := strings.Cut(item, "=")
			if !named {
				span = item
			}
			addresses := spread(span)
			if addresses == nil || named && len(addresses) > 1 {
				faults = append(faults, probes.Evidence{Subject: group.key.String(), Text: item, Note: msg.OCPDraftBadAddresses})
			}
			for _, address := range addresses {
				if !named {
					if name = string(group.role); group.role != plan.Bootstrap {
						name += strconv.Itoa(len(d.Nodes) - first)
					}
				}
				d.Nodes = append(d.Nodes, draftNode{Name: name, Address: address, Role: group.role, Size: digits.FindAllString(env.Values[group.size], 3)})
			}
		}
	}
	macs := env.Names(key.Macs)
	if len(macs) > 0 && len(macs) != len(d.Nodes) {
		return append(faults, probes.Evidence{Subject: "macs", Note: msg.OCPDraftMacCount(len(d.Nodes), strconv.Itoa(len(macs)))})
	}
	for i, mac := range macs {
		d.Nodes[i].MAC = mac
	}
	return faults
}

// spread reads one address, or a run of them such as 192.168.7.21-23.
func spread(span string) []string {
	text, end, isRun := strings.Cut(span, "-")
	first, err := netip.ParseAddr(text)
	if err != nil || !first.Is4() {
		return nil
	}
	if !isRun {
		return []string{text}
	}
	stem := text[:strings.LastIndex(text, ".")+1]
	last, _ := strconv.ParseUint(strings.TrimPrefix(end, stem), 10, 64)
	var addresses []string
	for octet := uint64(first.As4()[3]); octet <= last && last <= 255; octet++ {
		addresses = append(addresses, fmt.Sprint(stem, octet))
	}
	return addresses
}

// CheckDraft lets wrong answers be changed before a file is written from them.
func CheckDraft(ctx context.Context, env probes.Env, report *probes.Report) {
	_, _, faults := Draft(ctx, env)
	for _, fault := range faults {
		report.Block(fault)
	}
}
