// Package site is the one list of nodes.
package site

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// Node is one machine of the list: [user@]host[:port][=role[+role]][=address].
type Node struct {
	probes.Login
	Roles []string
	// Address is the one that other nodes use, where that is not the one that SSH does.
	Address netip.Addr
}

var fileName = regexp.MustCompile(`(?i)^[^=@]*(/|\.(txt|csv|tsv|list|ya?ml)$)`)

// Read gives the nodes that an answer lists, or that are in the file which it names. It contacts nobody.
func Read(env probes.Env, list key.ID) ([]Node, *probes.Finding) {
	text, source := env.Values[list], ""
	if name := strings.Trim(text, `"'“”‘’`); namesFile(env.Machine, name) {
		var err error
		source = env.Machine.UserPath(name)
		if text, err = env.Machine.ReadText(source); err != nil {
			return nil, new(probes.Unreadable(source, err))
		}
	}
	nodes, faults := Parse(text, source != "")
	if text == key.NodesIsCluster && list == key.Nodes {
		// Where it means the cluster's nodes, they have been put in its place. It must not be taken for a host's name.
		faults = []probes.Evidence{{Text: text, Note: msg.FleetNotFromCluster}}
	}
	if faults != nil {
		for i := range faults {
			faults[i].Subject = source
		}
		return nil, &probes.Finding{Cause: cause.NetworkListInvalid, Evidence: faults}
	}
	user := env.Values[key.SSHUser]
	if env.Values[key.Distribution] == key.DistributionIsOpenshift {
		user = cmp.Or(user, "core")
	}
	for i := range nodes {
		nodes[i].User = cmp.Or(nodes[i].User, user)
	}
	return nodes, nil
}

// namesFile is also true of a path that is mistyped, so that it is not taken for a host.
func namesFile(m machine.Machine, text string) bool {
	info, err := m.Stat(m.UserPath(text))
	return err == nil && !info.IsDir() || errors.Is(err, fs.ErrPermission) && !strings.ContainsAny(text, "=@") ||
		fileName.MatchString(text) && !strings.Contains(text, "://")
}

// Few names the first of many machines, and counts the rest.
func Few(labels []string) string {
	const few = 4
	if len(labels) <= few {
		return strings.Join(labels, ", ")
	}
	return fmt.Sprintf("%s (+%d)", strings.Join(labels[:few-1], ", "), len(labels)-few+1)
}

// ReportTroubles makes one finding of the machines that were left out for one cause. If none is left, the probe is blocked.
func ReportTroubles(troubles []probes.Finding, total int, report *probes.Report) {
	var labels []string
	var findings []probes.Finding
	for _, trouble := range troubles {
		labels = append(labels, trouble.Object.Name)
		i := slices.IndexFunc(findings, func(finding probes.Finding) bool { return finding.Cause == trouble.Cause })
		if i < 0 {
			findings = append(findings, trouble)
			continue
		}
		same := &findings[i]
		if same.Affects == nil {
			same.Object, same.Affects = probes.Ref{}, []probes.Ref{same.Object}
		}
		values := content.Values{}
		maps.Copy(values, trouble.Values)
		maps.Copy(values, same.Values)
		same.Values, same.Affects, same.Evidence = values, append(same.Affects, trouble.Object), append(same.Evidence, trouble.Evidence...)
	}
	if labels != nil {
		report.Check(probes.CouldNotCheck, msg.NetworkLeftOut(Few(labels)))
	}
	for _, finding := range findings {
		if len(troubles) == total {
			report.Block(finding)
		} else {
			report.Find(finding)
		}
	}
}
