package chart

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"heeler/probes/machine"
)

func TestPublishedChartsHaveAURLToDownload(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `entries:
  rancher:
    - {version: 2.9.1, urls: [rancher-2.9.1.tgz, other.tgz]}
    - {version: 2.9.2, urls: [/files/rancher-2.9.2.tgz]}
    - {version: 2.10.0, urls: ["https://files.example.com/r.tgz"]}
    - {version: 2.10.1, urls: ["file:///tmp/r.tgz"]}
    - {version: 2.10.2}
    - {version: latest, urls: [r.tgz]}`)
	}))
	defer server.Close()
	root := strings.Replace(server.URL, "//", "//me:pass@", 1)
	charts, err := Published(t.Context(), machine.Local(), root+"/stable/", "rancher")
	want := []Chart{{Version: "2.10.0", URL: "https://files.example.com/r.tgz"},
		{Version: "2.9.2", URL: root + "/files/rancher-2.9.2.tgz"}, {Version: "2.9.1", URL: root + "/stable/rancher-2.9.1.tgz"}}
	if err != nil || !slices.Equal(charts, want) {
		t.Fatalf("want %v, got %v (%v)", want, charts, err)
	}
}
