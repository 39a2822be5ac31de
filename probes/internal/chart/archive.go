package chart

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/yaml"

	"heeler/probes/machine"
)

// Helm refuses a chart that unpacks to more than maxUnpacked, and one file of more than maxFile.
const (
	maxUnpacked = 100 << 20
	maxFile     = 5 << 20
)

// ErrNotAChart is for a file that can be opened, and is damaged or something else.
var ErrNotAChart = errors.New("not a Helm chart")

// Chart is what Chart.yaml says.
type Chart struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	KubeVersion string `json:"kubeVersion"`
	// URL is where a repository keeps its archive.
	URL string `json:"-"`
}

var upperBound = regexp.MustCompile(`^\s*(?:<\s*(v?\d+\.\d+(?:\.\d+)?)(?:-0)?)?\s*$`)

// Limit reads kubeVersion in the form that Rancher writes it. Any other is not understood, and left to Helm.
func (c Chart) Limit() (limit Limit, understood bool) {
	match := upperBound.FindStringSubmatch(c.KubeVersion)
	if match == nil {
		return limit, false
	}
	limit.below, _ = version.ParseGeneric(match[1]) // An empty one is no limit.
	return limit, true
}

// Read takes a packed chart, or the folder that it unpacks to.
func Read(m machine.Machine, file string) (Chart, error) {
	info, err := m.Stat(file)
	if err != nil {
		return Chart{}, err
	}
	if info.IsDir() {
		text, err := m.ReadText(filepath.Join(file, "Chart.yaml"))
		if err != nil {
			return Chart{}, fmt.Errorf("%w: %w", ErrNotAChart, err)
		}
		return parse([]byte(text))
	}
	if !info.Mode().IsRegular() {
		return Chart{}, ErrNotAChart
	}
	packed, err := m.Open(file)
	if err != nil {
		return Chart{}, err
	}
	defer func() { _ = packed.Close() }()
	text, err := unpackMetadata(packed)
	if err != nil {
		return Chart{}, fmt.Errorf("%w: %w", ErrNotAChart, err)
	}
	return parse(text)
}

// unpackMetadata reads to the end, so that a download that was cut short is noticed.
func unpackMetadata(packed io.Reader) ([]byte, error) {
	unzipped, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	limited := io.LimitReader(unzipped, maxUnpacked)
	var text []byte
	for archive := tar.NewReader(limited); err == nil; {
		var header *tar.Header
		if header, err = archive.Next(); err == nil && path.Base(header.Name) == "Chart.yaml" && strings.Count(path.Clean(header.Name), "/") == 1 {
			text, err = io.ReadAll(io.LimitReader(archive, maxFile))
		}
	}
	if errors.Is(err, io.EOF) {
		_, err = io.Copy(io.Discard, limited)
	}
	return text, err
}

func parse(text []byte) (Chart, error) {
	var chart Chart
	if err := yaml.Unmarshal(text, &chart); err != nil {
		return chart, fmt.Errorf("%w: %w", ErrNotAChart, err)
	}
	if _, err := version.ParseSemantic(chart.Version); err != nil || chart.Name == "" {
		return chart, fmt.Errorf("%w: no Chart.yaml with a name and a version", ErrNotAChart)
	}
	return chart, nil
}
