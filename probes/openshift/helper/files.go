package helper

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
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
	url := p.FileServer.URL + "/" + Marker
	fail := func(note content.Message) {
		report.Find(probes.Finding{Cause: cause.OCPFileServerBroken, Evidence: []probes.Evidence{{Subject: url, Note: note}},
			Values: content.Values{key.URL: url, key.Path: p.FileServer.Folder}})
	}
	host, port := p.FileServer.HostPort()
	addresses := []netip.Addr{p.Helper}
	if !p.IsHelper(host) {
		if addresses = endpoint.Resolve(ctx, env.Machine, host); addresses == nil {
			fail(msg.OCPFilesUnresolved)
			return
		}
	}
	status, body, err := fetch(ctx, url, net.JoinHostPort(addresses[0].String(), port))
	_, absent := env.Machine.Stat(filepath.Join(p.FileServer.Folder, Marker))
	switch {
	case err != nil:
		fail(whyClosed(err))
	case body == MarkerText:
		report.Check(probes.Pass, msg.OCPFilesRight(p.FileServer.Folder, p.FileServer.URL))
	case absent == nil || strings.HasPrefix(status, "5"):
		fail(msg.OCPFilesNotServed(status))
	default:
		report.Check(probes.CouldNotCheck, msg.OCPFilesNoMarker(p.FileServer.Folder, p.FileServer.URL))
	}
}

// fetch connects to address, since this machine may not use the nodes' DNS yet.
func fetch(ctx context.Context, url, address string) (status, body string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", "", err
	}
	request.URL.Host = address
	response, err := directClient().Do(request)
	if err != nil {
		return "", "", err
	}
	defer func() { _ = response.Body.Close() }()
	start, err := io.ReadAll(io.LimitReader(response.Body, int64(len(MarkerText))+1))
	return response.Status, string(start), err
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
		report.Find(probes.Finding{Cause: cause.OCPPXELoaderMissing, Evidence: []probes.Evidence{{Subject: p.TFTPFolder}}, Values: content.Values{key.Path: p.TFTPFolder}})
		return
	}
	report.Check(probes.Pass, msg.OCPPXELoaders(strings.Join(names, ", "), p.TFTPFolder))
}
