package e2e

import (
	"context"
	"encoding/pem"
	"slices"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/endpoint"
	"heeler/probes/machine"
	"heeler/tui/internal/lab/standin"
)

// probe calls the probe itself, with the home folder as the machine's root: the binary reads the real /etc.
func (s *site) probe(ctx context.Context, server string) probes.Result {
	catalogue, err := content.Load()
	must(s.t, err)
	var report probes.Report
	endpoint.Walk(ctx, probes.Env{Catalogue: catalogue,
		Machine: machine.Rooted(s.home, func(string) string { return "" }),
		Values:  content.Values{key.Server: server, key.Nameserver: s.nameserver},
	}, &report)
	return report.Result()
}

// finds demands exactly these findings, each as "severity cause".
func (s *site) finds(server string, want ...string) probes.Result {
	s.t.Helper()
	result := s.probe(s.t.Context(), server)
	var got []string
	for _, finding := range result.Findings {
		got = append(got, string(finding.Severity)+" "+finding.Cause.String())
	}
	if !slices.Equal(got, want) {
		s.t.Fatalf("want %v, got %+v", want, result)
	}
	return result
}

func TestEndpointReadsTheMachine(t *testing.T) {
	onSites(t, map[string]func(*site){
		"name only in the hosts file": func(s *site) {
			s.nameserver = standin.StartDNS(s.t)
			s.write("etc/hosts", "# 127.0.0.9 "+rancherName+"\n127.0.0.1 lb Rancher.Corp.Test # balancer\n")
			if result := s.healthy().finds(s.url, "warn dns.unresolved"); !result.Complete() {
				s.t.Fatalf("the walk stopped: %+v", result)
			}
		},
		"hosts file against DNS": func(s *site) {
			s.nameserver = standin.StartDNS(s.t, "127.0.0.2 "+rancherName)
			s.write("etc/hosts", "127.0.0.1 "+rancherName)
			s.healthy().finds(s.url, "warn dns.hosts-disagree")
		},
		"search domain": func(s *site) {
			s.write("etc/resolv.conf", "search other.test corp.test\n")
			s.finds("rancher:"+s.port, "fail net.refused")
		},
		"CA trusted by this machine alone": func(s *site) {
			s.write("etc/pki/tls/certs/ca-bundle.crt", s.ca.PEM())
			s.with(func(r *standin.Settings) { r.CACerts = "" }).healthy().finds(s.url)
			s.write("etc/pki/ca-trust/source/anchors/corp.crt", s.ca.PEM())
			s.finds(s.url, "fail tls.cacerts-empty")
			binary, _ := pem.Decode([]byte(s.ca.PEM()))
			s.write("etc/pki/ca-trust/source/anchors/corp.crt", string(binary.Bytes))
			s.finds(s.url, "fail tls.cacerts-empty")
		},
		"facts": func(s *site) {
			facts := s.healthy().finds(s.url).Facts
			if facts[key.RancherVersion] != "v2.7.3" || facts[key.ServerURL] != s.url || facts[key.RancherCAChecksum] != s.rancher.Settings().Checksum() {
				s.t.Fatalf("facts: %v", facts)
			}
		},
		"links after a loop": func(s *site) {
			s.nginx("")
			var path []probes.Status
			for _, link := range s.finds(s.url, "fail lb.forwarded-proto-missing").Path {
				path = append(path, link.Status)
			}
			if unknown := probes.CouldNotCheck; !slices.Equal(path, []probes.Status{probes.Pass, probes.Pass, probes.Pass, probes.Fail, unknown, unknown, unknown}) {
				s.t.Fatalf("path: %v", path)
			}
		},
		"cancelled": func(s *site) {
			ctx, cancel := context.WithCancel(s.t.Context())
			cancel()
			s.healthy().probe(ctx, s.url)
			neverContacted(s.t, s.rancher)
		},
	})
}
