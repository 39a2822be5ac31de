package registry

import (
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"
)

type grant struct {
	Type    string   `json:"type"`
	Name    string   `json:"name"`
	Actions []string `json:"actions"`
}

type withToken struct {
	next  http.RoundTripper
	token string
}

func (t withToken) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+t.token)
	return t.next.RoundTrip(request)
}

// startTokenService returns the registry's configuration for it.
func (r *Registry) startTokenService() string {
	signer := r.keyPair(r.CA.Issue("signer"))
	r.signer = &signer
	_, port, _ := net.SplitHostPort(r.serve("localhost", http.HandlerFunc(r.grantToken)))
	return fmt.Sprintf("auth: {token: {realm: 'https://%s/token', service: lab, issuer: lab, rootcertbundle: %q}}\n", net.JoinHostPort(r.options.TokenHost, port), r.CAFile)
}

func (r *Registry) grantToken(w http.ResponseWriter, request *http.Request) {
	r.TokenRequests.Add(1)
	time.Sleep(r.options.TokenDelay)
	username, password, loggedIn := request.BasicAuth()
	if loggedIn && (username != Username || password != Password) {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	if request.FormValue("grant_type") == "refresh_token" {
		if loggedIn = request.FormValue("refresh_token") == IdentityToken; !loggedIn {
			// OAuth answers a bad token with 400, not 401.
			http.Error(w, `{"error":"invalid_grant"}`, http.StatusBadRequest)
			return
		}
	}
	var grants []grant
	for _, scope := range strings.Fields(strings.Join(request.Form["scope"], " ")) {
		if scope == "registry:catalog:*" && loggedIn {
			grants = append(grants, grant{"registry", "catalog", []string{"*"}})
		} else if parts := strings.Split(scope, ":"); len(parts) == 3 && !strings.HasPrefix(parts[1], "private/") && (loggedIn || strings.HasPrefix(parts[1], "public/")) {
			grants = append(grants, grant{parts[0], parts[1], []string{"pull"}})
		}
	}
	_, _ = fmt.Fprintf(w, `{"token":%q}`, r.sign(grants...))
}

// sign makes a JSON web token that carries its certificate.
func (r *Registry) sign(grants ...grant) string {
	access, _ := json.Marshal(grants)
	encode := base64.RawURLEncoding.EncodeToString
	signed := encode(fmt.Appendf(nil, `{"typ":"JWT","alg":"ES256","x5c":[%q]}`, base64.StdEncoding.EncodeToString(r.signer.Certificate[0]))) + "." +
		encode(fmt.Appendf(nil, `{"iss":"lab","aud":"lab","sub":%q,"exp":%d,"access":%s}`, Username, time.Now().Add(time.Hour).Unix(), access))
	hash := sha256.Sum256([]byte(signed))
	first, second, err := ecdsa.Sign(rand.Reader, r.signer.PrivateKey.(*ecdsa.PrivateKey), hash[:])
	if err != nil {
		r.t.Error(err)
		return ""
	}
	return signed + "." + encode(append(first.FillBytes(make([]byte, 32)), second.FillBytes(make([]byte, 32))...))
}
