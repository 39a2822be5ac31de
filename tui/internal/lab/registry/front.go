package registry

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"heeler/tui/internal/lab/standin"
)

func (r *Registry) keyPair(certificate standin.Certificate) tls.Certificate {
	file := certificate.File()
	pair, err := tls.LoadX509KeyPair(file, file)
	r.must(err)
	return pair
}

// serve runs a handler on 127.0.0.1, with a certificate of the registry's CA for that address and for name.
func (r *Registry) serve(name string, handler http.Handler) string {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{r.keyPair(r.CA.Issue("127.0.0.1", func(c *x509.Certificate) { c.DNSNames = []string{name} }))}}
	server.StartTLS()
	r.t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// Front puts a server before the registry, and returns its address. It passes on each request that intercept has not answered.
func (r *Registry) Front(intercept func(http.ResponseWriter, *http.Request) (answered bool)) string {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "https", Host: r.Address})
	proxy.Transport, proxy.ErrorLog = r.transport, log.New(io.Discard, "", 0)
	return r.serve("localhost", http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if !intercept(w, request) {
			proxy.ServeHTTP(w, request)
		}
	}))
}

// Distant returns an address from which the registry is a round trip away, handshakes included.
func (r *Registry) Distant(roundTrip time.Duration) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	r.must(err)
	r.t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				time.Sleep(roundTrip)
				far, err := net.Dial("tcp", r.Address)
				if err != nil {
					_ = near.Close()
					return
				}
				go delay(far, near, roundTrip/2)
				delay(near, far, roundTrip/2)
			}()
		}
	}()
	return listener.Addr().String()
}

// delay holds each piece back without holding up the next, as distance does.
func delay(to io.WriteCloser, from io.Reader, by time.Duration) {
	type piece struct {
		data []byte
		due  time.Time
	}
	pieces := make(chan piece, 1024)
	go func() {
		defer close(pieces)
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			pieces <- piece{append([]byte(nil), buffer[:n]...), time.Now().Add(by)}
		}
	}()
	for piece := range pieces {
		time.Sleep(time.Until(piece.due))
		_, _ = to.Write(piece.data)
	}
	_ = to.Close()
}

// Head asks at an address whether the registry has a tag, in one request.
func (r *Registry) Head(address, image string) error {
	request, err := http.NewRequest(http.MethodHead, "https://"+address+"/v2/"+strings.Replace(image, ":", "/manifests/", 1), nil)
	if err != nil {
		return err
	}
	request.SetBasicAuth(Username, Password)
	request.Header.Set("Accept", string(types.DockerManifestSchema2))
	response, err := r.transport.RoundTrip(request)
	if err != nil {
		return err
	}
	return errors.Join(transport.CheckError(response, http.StatusOK), response.Body.Close())
}
