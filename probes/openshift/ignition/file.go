// Package ignition reads the installer's Ignition files, and checks them before any machine boots from them.
package ignition

import (
	"compress/gzip"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"heeler/probes/internal/trust"
	"heeler/probes/openshift/plan"
)

const (
	tlsFolder = "/opt/openshift/tls/"
	rootCA    = "root-ca.crt"
	// maxBytes is some fifty times a real bootstrap.ign.
	maxBytes = 16 << 20
)

// File is an Ignition config of spec 2 or 3.
type File struct {
	Text, Spec string
	// Pointer is where a master or worker fetches the rest.
	Pointer *url.URL
	// Roots are the cluster's root CA, which each run of the installer makes again.
	Roots []*x509.Certificate
	// Certificates and Keys are the cluster's own, by file name. Only bootstrap's file has them.
	Certificates map[string][]*x509.Certificate
	Keys         map[string][]byte
}

type resource struct{ Source, Compression string }

type config struct {
	Ignition struct {
		Version  string
		Config   struct{ Append, Merge []resource }
		Security struct {
			TLS struct{ CertificateAuthorities []resource }
		}
	}
	Storage struct {
		Files []struct {
			Path     string
			Contents resource
		}
	}
}

// Parse never quotes the text in an error, since it may hold keys.
func Parse(text string) (*File, error) {
	var c config
	if err := json.Unmarshal([]byte(text), &c); err != nil {
		return nil, err
	}
	if c.Ignition.Version == "" {
		return nil, errors.New("no ignition.version")
	}
	f := &File{Text: text, Spec: c.Ignition.Version, Certificates: map[string][]*x509.Certificate{}, Keys: map[string][]byte{}}
	if rest := slices.Concat(c.Ignition.Config.Append, c.Ignition.Config.Merge); len(rest) > 0 {
		f.Pointer, _ = url.Parse(rest[0].Source) // Without one the file has no role.
	}
	for _, authority := range c.Ignition.Security.TLS.CertificateAuthorities {
		roots, err := authority.certificates()
		if err != nil {
			return nil, fmt.Errorf("certificateAuthorities: %w", err)
		}
		f.Roots = append(f.Roots, roots...)
	}
	for _, file := range c.Storage.Files {
		var err error
		switch name, isTLS := strings.CutPrefix(file.Path, tlsFolder); {
		case isTLS && path.Ext(name) == ".crt":
			f.Certificates[name], err = file.Contents.certificates()
		case isTLS && path.Ext(name) == ".key":
			f.Keys[name], err = file.Contents.data()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
	}
	if own := f.Certificates[rootCA]; len(own) > 0 {
		f.Roots = own
	}
	return f, nil
}

// Role is what a machine becomes that boots from the file, or "" if the file is none of the installer's.
func (f *File) Role() plan.Role {
	switch {
	case len(f.Certificates[rootCA]) > 0:
		return plan.Bootstrap
	case f.Pointer != nil && path.Dir(f.Pointer.Path) == "/config":
		return plan.Role(path.Base(f.Pointer.Path))
	}
	return ""
}

// SameRun reports whether machines booted from the two files trust each other.
func (f *File) SameRun(other *File) bool { return share(f.Roots, other.Roots) }

// Earliest is the certificate that expires first, with its file's name.
func (f *File) Earliest() (name string, first *x509.Certificate) {
	for file, certificates := range f.Certificates {
		for _, c := range certificates {
			if first == nil || c.NotAfter.Before(first.NotAfter) || c.NotAfter.Equal(first.NotAfter) && file < name {
				name, first = file, c
			}
		}
	}
	return name, first
}

func share(some, others []*x509.Certificate) bool {
	return slices.ContainsFunc(some, func(c *x509.Certificate) bool { return slices.ContainsFunc(others, c.Equal) })
}

// data is empty for a source that is not a data URL.
func (r resource) data() ([]byte, error) {
	header, payload, _ := strings.Cut(r.Source, ",")
	if !strings.HasPrefix(header, "data:") {
		return nil, nil
	}
	payload, err := url.PathUnescape(payload)
	if err != nil {
		return nil, err
	}
	var reader io.Reader = strings.NewReader(payload)
	if strings.HasSuffix(header, ";base64") {
		reader = base64.NewDecoder(base64.StdEncoding, reader)
	}
	if r.Compression == "gzip" {
		if reader, err = gzip.NewReader(reader); err != nil {
			return nil, err
		}
	}
	return io.ReadAll(io.LimitReader(reader, maxBytes))
}

func (r resource) certificates() ([]*x509.Certificate, error) {
	data, err := r.data()
	return trust.Parse(string(data)), err
}
