package rancher

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"heeler/content/cause"
	"heeler/probes"
	"heeler/probes/internal/chart"
)

const (
	// currentRecords selects the secrets in which Helm keeps the revisions that still count.
	currentRecords = "owner=helm,status notin (superseded,uninstalled)"
	maxRecordBytes = 64 << 20
)

// Release is Helm's record of one revision.
type Release struct {
	Name      string
	Namespace string
	Revision  int `json:"version"`
	Info      struct{ Status string }
	Chart     struct{ Metadata chart.Chart }
	// Config holds the values that were given.
	Config json.RawMessage
}

func newestRelease(records []corev1.Secret, ofChart string) (*Release, error) {
	var newest *Release
	for _, record := range records {
		release, err := readRelease(record)
		if err != nil {
			return nil, err
		}
		if release.Chart.Metadata.Name == ofChart && (newest == nil || release.Revision > newest.Revision) {
			newest = release
		}
	}
	return newest, nil
}

func readRelease(record corev1.Secret) (*Release, error) {
	unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(record.Data["release"])))
	release := &Release{}
	if err == nil {
		err = json.NewDecoder(io.LimitReader(unzipped, maxRecordBytes)).Decode(release)
	}
	if err != nil {
		return nil, fmt.Errorf("%s/%s: %w", record.Namespace, record.Name, err)
	}
	return release, nil
}

// values are those that were given, and none without a release.
func (r *Release) values() chartValues {
	given := chartValues{}
	if r != nil {
		_ = given.merge(r.Config) // It was decoded as JSON.
	}
	return given
}

// stuck is the finding for a release that Helm refuses to upgrade. One that merely failed is not.
func (r *Release) stuck() *probes.Finding {
	if r == nil || !strings.HasPrefix(r.Info.Status, "pending") && r.Info.Status != "uninstalling" {
		return nil
	}
	return &probes.Finding{Cause: cause.HelmReleaseStuck, Object: r.ref(),
		Evidence: []probes.Evidence{{Subject: r.Namespace + "/" + r.Name, Text: r.Chart.Metadata.Version + " " + r.Info.Status}}}
}

func (r *Release) ref() probes.Ref {
	return probes.Ref{Kind: "Release", Namespace: r.Namespace, Name: r.Name}
}

// Compare gives the values in a file as the release has them and as the file has them, a line each.
func (r *Release) Compare(valuesFile string) (before, after string, err error) {
	had, wanted := r.values(), chartValues{}
	if err := wanted.merge([]byte(valuesFile)); err != nil {
		return "", "", err
	}
	return had.lines(wanted), wanted.lines(wanted), nil
}
