package bootstrap

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"slices"

	"heeler/content/cause"
	"heeler/probes"
	"heeler/probes/httpclient"
)

const (
	// Only the end is read: an error that was fixed, or that passed, soon leaves it.
	journalRange    = "entries=:-79:80"
	journalQuery    = "/entries?_SYSTEMD_UNIT=release-image.service&_SYSTEMD_UNIT=bootkube.service"
	maxJournalBytes = 1 << 20
)

// journal is what the end of bootstrap's journal shows.
type journal struct {
	findings []probes.Finding
	err      error
}

func (j journal) showing(causes []cause.ID) []probes.Finding {
	var shown []probes.Finding
	for _, finding := range j.findings {
		if slices.Contains(causes, finding.Cause) {
			shown = append(shown, finding)
		}
	}
	return shown
}

// readJournal needs no SSH: bootstrap serves its journal to whoever has the key in bootstrap.ign.
func (s *site) readJournal(ctx context.Context, v *view) journal {
	if v.bootstrap.ssh != open || v.complete {
		return journal{}
	}
	client, err := s.journalClient()
	if err != nil {
		return journal{err: err}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+netip.AddrPortFrom(v.bootstrap.Address, journalPort).String()+journalQuery, nil)
	if err != nil {
		return journal{err: err}
	}
	request.Header = http.Header{"Accept": {"text/plain"}, "Range": {journalRange}}
	response, err := client.Do(request)
	if err != nil {
		return journal{err: errors.Unwrap(err)}
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return journal{err: errors.New(response.Status)}
	}
	log := s.diagnose(ctx, v.bootstrap.Name, io.LimitReader(response.Body, maxJournalBytes))
	for i, finding := range log.findings {
		log.findings[i].Object = finding.Object.On(v.bootstrap.Address.String())
	}
	return log
}

func (s *site) diagnose(ctx context.Context, name string, log io.Reader) journal {
	reader := s.reader.Fresh()
	err := reader.Read(ctx, name, log)
	return journal{reader.Findings(s.values), err}
}

func (s *site) journalClient() (*http.Client, error) {
	own := s.ignition.Certificates["journal-gatewayd.crt"]
	if len(own) == 0 {
		return nil, errors.New("no journal-gatewayd.crt in bootstrap.ign")
	}
	pair, err := tls.X509KeyPair(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: own[0].Raw}), s.ignition.Keys["journal-gatewayd.key"])
	// Both ends use this one certificate, which names no host. So it is pinned instead.
	config := &tls.Config{Certificates: []tls.Certificate{pair}, InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		if !state.PeerCertificates[0].Equal(own[0]) {
			return x509.UnknownAuthorityError{}
		}
		return nil
	}}
	return httpclient.New(httpclient.Options{TLS: config, Timeout: askTimeout}), err
}
