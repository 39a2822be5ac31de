package helper

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"path/filepath"
	"strings"
	"syscall"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/endpoint"
	"heeler/probes/openshift/plan"
)

// Marker is a file that shows the file server's URL to lead to the plan's folder, before there is anything else to serve.
const Marker = "heeler-check.txt"

// MarkerText is what it holds.
const MarkerText = "heeler fetches this file to check the file server.\n"

func checkFileServer(ctx context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	host, port := p.FileServer.HostPort()
	addresses := []netip.Addr{p.Helper}
	if !p.IsHelper(host) {
		addresses = endpoint.Resolve(ctx, env.Machine, host)
	}
	got := marker{resolved: addresses != nil}
	if got.resolved {
		got.status, got.body, got.err = fetch(ctx, p.FileServer.URL+"/"+Marker, net.JoinHostPort(addresses[0].String(), port), len(MarkerText)+1)
	}
	// A folder that cannot be read ends as could-not-check, like one without the marker.
	got.onDisk, _ = env.Machine.Exists(filepath.Join(p.FileServer.Folder, Marker))
	got.report(p.FileServer, report)
}

// marker is what came of asking for Marker.
type marker struct {
	resolved, onDisk bool
	status, body     string
	err              error
}

func (m marker) report(server plan.FileServer, report *probes.Report) {
	fail := func(note content.Message) {
		host, _ := server.HostPort()
		url := server.URL + "/" + Marker
		report.Find(probes.Finding{Cause: cause.OCPFileServerBroken, Object: probes.ThisHost().On(host), Evidence: []probes.Evidence{{Subject: url, Note: note}},
			Values: content.Values{key.URL: url, key.Path: server.Folder}})
	}
	switch {
	case !m.resolved:
		fail(msg.OCPFilesUnresolved)
	case m.err != nil:
		fail(whyClosed(m.err))
	case m.body == MarkerText:
		report.Check(probes.Pass, msg.OCPFilesRight(server.Folder, server.URL))
	case m.onDisk || strings.HasPrefix(m.status, "5"):
		fail(msg.OCPFilesNotServed(m.status))
	default:
		report.Check(probes.CouldNotCheck, msg.OCPFilesNoMarker(server.Folder, server.URL))
	}
}

func whyClosed(err error) content.Message {
	if errors.Is(err, syscall.ECONNREFUSED) {
		return msg.OCPHelperRefused
	}
	return msg.OCPHelperSilent
}

// CheckLoaders looks in the TFTP folder for a program that reads PXE entries. One will do, since the machines' firmware is not known.
func CheckLoaders(env probes.Env, p *plan.Plan, report *probes.Report) {
	var names []string
	for _, loader := range plan.RulesOf(env.Catalogue).Loaders {
		there, err := env.Machine.Exists(filepath.Join(p.TFTPFolder, loader.Name))
		if report.Unchecked(err) {
			return
		}
		if there && !loader.Part {
			names = append(names, loader.Name)
		}
	}
	if names == nil {
		report.Find(probes.Finding{Cause: cause.OCPPXELoaderMissing, Object: probes.File(p.TFTPFolder), Evidence: []probes.Evidence{{Subject: p.TFTPFolder}}, Values: content.Values{key.Path: p.TFTPFolder}})
		return
	}
	report.Check(probes.Pass, msg.OCPPXELoaders(strings.Join(names, ", "), p.TFTPFolder))
}
