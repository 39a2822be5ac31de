package chart

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/yaml"

	"heeler/probes/httpclient"
	"heeler/probes/machine"
)

const (
	indexTimeout  = 30 * time.Second
	maxIndexBytes = 16 << 20
)

// Published lists a repository's releases of one chart, newest first.
func Published(ctx context.Context, m machine.Machine, repository, name string) ([]Chart, error) {
	ctx, cancel := context.WithTimeout(ctx, indexTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(repository, "/")+"/index.yaml", nil)
	if err != nil {
		return nil, err
	}
	client := httpclient.New(httpclient.Options{Proxy: httpclient.ProxyFromEnv(m.Getenv), Redirect: httpclient.AnyHost})
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New("index.yaml: " + response.Status)
	}
	text, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxIndexBytes))
	if err != nil {
		return nil, err
	}
	var index struct{ Entries map[string][]indexEntry }
	if err := yaml.Unmarshal(text, &index); err != nil {
		return nil, err
	}
	var charts []Chart
	for _, entry := range index.Entries[name] {
		if chart, usable := entry.at(request.URL); usable {
			charts = append(charts, chart)
		}
	}
	if len(charts) == 0 {
		return nil, errors.New("index.yaml lists no chart named " + name)
	}
	slices.SortFunc(charts, func(a, b Chart) int {
		order, _ := version.MustParseSemantic(b.Version).Compare(a.Version) // Both were parsed above.
		return order
	})
	return charts, nil
}

type indexEntry struct {
	Chart
	URLs []string `json:"urls"`
}

// at makes the first URL absolute, as Helm does. Anything but a download would have Helm read a local path.
func (e indexEntry) at(index *url.URL) (chart Chart, usable bool) {
	if _, err := version.ParseSemantic(e.Version); err != nil || len(e.URLs) == 0 {
		return chart, false
	}
	archive, err := index.Parse(e.URLs[0])
	if err != nil || !slices.Contains([]string{"https", "http", "oci"}, archive.Scheme) {
		return chart, false
	}
	e.URL = archive.String()
	return e.Chart, true
}

// Line is the version without its patch, such as 2.7.
func (c Chart) Line() string { return line(version.MustParseSemantic(c.Version)) }

// Final is false for a release candidate.
func (c Chart) Final() bool { return version.MustParseSemantic(c.Version).PreRelease() == "" }
