package chart

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/yaml"
)

const (
	indexTimeout  = 30 * time.Second
	maxIndexBytes = 16 << 20
)

// Published lists a repository's releases of one chart, newest first.
func Published(ctx context.Context, repository, name string) ([]Chart, error) {
	ctx, cancel := context.WithTimeout(ctx, indexTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(repository, "/")+"/index.yaml", nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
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
	var index struct{ Entries map[string][]Chart }
	if err := yaml.Unmarshal(text, &index); err != nil {
		return nil, err
	}
	charts := slices.DeleteFunc(index.Entries[name], func(chart Chart) bool {
		_, err := version.ParseSemantic(chart.Version)
		return err != nil
	})
	if len(charts) == 0 {
		return nil, errors.New("index.yaml lists no chart named " + name)
	}
	slices.SortFunc(charts, func(a, b Chart) int {
		order, _ := version.MustParseSemantic(b.Version).Compare(a.Version) // Both were parsed above.
		return order
	})
	return charts, nil
}

// Line is the version without its patch, such as 2.7.
func (c Chart) Line() string { return line(version.MustParseSemantic(c.Version)) }

// Final is false for a release candidate.
func (c Chart) Final() bool { return version.MustParseSemantic(c.Version).PreRelease() == "" }
