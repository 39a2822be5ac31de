package ignition

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/httpclient"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// Like a booting machine, it uses no proxy. It stays on the host that the plan names.
var fileServer = httpclient.New(httpclient.Options{Timeout: 8 * time.Second, Redirect: httpclient.SameHost})

// Refusal is an answer other than 200 OK.
type Refusal string

func (r Refusal) Error() string { return "HTTP " + string(r) }

// Fetch gives the start of what a URL serves, up to limit bytes.
func Fetch(ctx context.Context, p *plan.Plan, address string, limit int64) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	// This machine may not use the nodes' DNS, which alone knows the helper's name.
	if host, port := p.FileServer.HostPort(); p.IsHelper(host) && request.URL.Scheme == "http" {
		request.URL.Host = net.JoinHostPort(p.Helper.String(), port)
	}
	response, err := fileServer.Do(request)
	if failure, wrapped := errors.AsType[*url.Error](err); wrapped {
		return "", failure.Err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return "", Refusal(response.Status)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, limit))
	return string(body), err
}

// Misserved says how the role's URL fails to give that file, or is nil. answered: it gives something else.
func Misserved(ctx context.Context, p *plan.Plan, role plan.Role, file *File) (fault *probes.Evidence, answered bool) {
	text, err := Fetch(ctx, p, p.IgnitionURL(role), maxBytes)
	if err != nil {
		return &probes.Evidence{Subject: p.IgnitionURL(role), Text: err.Error()}, false
	}
	if note := difference(p, role, file, text); note.ID != "" {
		return &probes.Evidence{Subject: p.IgnitionURL(role), Note: note}, true
	}
	return nil, true
}

func difference(p *plan.Plan, role plan.Role, file *File, text string) content.Message {
	served, other := identify(p, role, text)
	switch {
	case served != nil && !served.SameRun(file):
		return msg.IgnitionEarlierRun
	case served != nil && !slices.Equal(strings.Fields(text), strings.Fields(file.Text)):
		return msg.IgnitionDiffers
	}
	return other
}

// Served fetches each role's URL as its machines will.
var Served = plan.Probe("file server", func(ctx context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	files, faults := Read(env.Machine, p, Roles(env)...)
	if files == nil {
		report.Block(faults[0])
		return
	}
	finding := probes.Finding{Cause: cause.OCPIgnitionNotServed, Object: probes.File(p.FileServer.Folder), Values: content.Values{key.Folder: p.FileServer.Folder}}
	for _, role := range Roles(env) {
		if fault, _ := Misserved(ctx, p, role, files[role]); fault != nil {
			finding.Evidence, finding.Values[key.URL] = append(finding.Evidence, *fault), fault.Subject
		}
	}
	stage.Report(report, stage.Seen(finding), msg.IgnitionServed(p.FileServer.URL))
})
