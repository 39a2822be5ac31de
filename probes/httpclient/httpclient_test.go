package httpclient

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestOptions(t *testing.T) {
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.IsAbs():
			w.WriteHeader(http.StatusAccepted)
		case r.URL.Path == "/slow":
			<-r.Context().Done()
		case r.URL.Query().Has("to"):
			http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
		}
	})
	plain, secure := httptest.NewServer(handler), httptest.NewUnstartedServer(handler)
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer plain.Close()
	defer secure.Close()
	roots := x509.NewCertPool()
	roots.AddCert(secure.Certificate())
	address := plain.Listener.Addr().String()
	away := plain.URL + "?to=" + strings.Replace(plain.URL, "127.0.0.1", "localhost", 1)
	t.Setenv("HTTP_PROXY", plain.URL)
	proxy := ProxyFromEnv(func(name string) string { return map[string]string{"http_proxy": plain.URL}[name] })

	for name, c := range map[string]struct {
		options Options
		url     string
		// status is 0 for an error.
		status int
	}{
		"unknown CA":        {Options{}, secure.URL, 0},
		"known CA":          {Options{TLS: &tls.Config{RootCAs: roots}}, secure.URL, 200},
		"not verified":      {Options{TLS: &tls.Config{InsecureSkipVerify: true}}, secure.URL, 200},
		"no redirect":       {Options{}, plain.URL + "?to=/", 302},
		"same host":         {Options{Redirect: SameHost}, plain.URL + "?to=/", 200},
		"not another host":  {Options{Redirect: SameHost}, away, 302},
		"any host":          {Options{Redirect: AnyHost, Address: address}, away, 200},
		"pinned, no proxy":  {Options{Address: address}, "http://rancher.test", 200},
		"proxy":             {Options{Proxy: proxy, Address: address}, "http://rancher.test", 202},
		"timeout":           {Options{Timeout: 20 * time.Millisecond}, plain.URL + "/slow", 0},
		"timeout of header": {Options{HeaderTimeout: 20 * time.Millisecond}, plain.URL + "/slow", 0},
	} {
		status := 0
		response, err := New(c.options).Get(c.url)
		if err == nil {
			status = response.StatusCode
			_ = response.Body.Close()
		}
		if status != c.status {
			t.Errorf("%s: %d, %v", name, status, err)
		}
	}
}

func TestNoProxyIsHonoured(t *testing.T) {
	env := map[string]string{"HTTPS_PROXY": "http://proxy.test", "no_proxy": "rancher.test"}
	for host, want := range map[string]bool{"rancher.test": false, "other.test": true} {
		proxy, err := ProxyFromEnv(func(name string) string { return env[name] })(&url.URL{Scheme: "https", Host: host})
		if err != nil || (proxy != nil) != want {
			t.Errorf("%s: %v, %v", host, proxy, err)
		}
	}
}
