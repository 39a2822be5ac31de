package registry

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
)

// token is for one scope, such as a repository. A single token for hundreds of them would outgrow a proxy's limit on headers.
type token struct {
	sync.Mutex
	header string
}

var errPlainRealm = errors.New("the token service uses plain HTTP")

func pullScope(repository string) string { return "repository:" + repository + ":pull" }

func wantsToken(challenge *transport.Challenge) bool {
	return strings.EqualFold(challenge.Scheme, "bearer")
}

// answered gives every request the same response, and contacts nobody.
type answered http.Response

func (a answered) RoundTrip(*http.Request) (*http.Response, error) { return (*http.Response)(&a), nil }

// challengeIn has the library read a WWW-Authenticate header, which it does only as part of a ping.
func challengeIn(ctx context.Context, response *http.Response) *transport.Challenge {
	if response.StatusCode != http.StatusUnauthorized {
		return nil
	}
	challenge, _ := transport.Ping(ctx, name.Registry{}, answered{StatusCode: response.StatusCode, Header: response.Header, Body: http.NoBody})
	return challenge
}

// authorization is the header that meets a challenge. A token equal to refused is replaced.
func (c *Client) authorization(ctx context.Context, challenge *transport.Challenge, scope, refused string) (string, error) {
	secret := c.Login.Secret
	switch {
	case challenge == nil || c.Login.Anonymous() && !wantsToken(challenge):
		return "", nil
	case secret.RegistryToken != "":
		return "Bearer " + secret.RegistryToken, nil
	case !wantsToken(challenge):
		return c.Login.basic(), nil
	}
	c.mutex.Lock()
	held := cmp.Or(c.tokens[scope], &token{})
	c.tokens[scope] = held
	c.mutex.Unlock()

	held.Lock()
	defer held.Unlock()
	if held.header == "" || held.header == refused {
		fresh, err := c.fetchToken(ctx, *challenge, scope)
		if err != nil {
			return "", err
		}
		held.header = "Bearer " + fresh
	}
	return held.header, nil
}

// tokenError is a token service's failure, which says nothing about any image.
type tokenError struct{ error }

func (e tokenError) Unwrap() error { return e.error }

func (c *Client) fetchToken(ctx context.Context, challenge transport.Challenge, scope string) (string, error) {
	realm, err := url.Parse(challenge.Parameters["realm"])
	switch {
	case err != nil || realm.Host == "":
		return "", tokenError{errors.New("no token service is named")}
	case !c.Allows(realm.Hostname()):
		return "", otherHostError{realm.Hostname()}
	case realm.Scheme != "https" && !c.Plain && !c.Login.Anonymous():
		return "", tokenError{errPlainRealm}
	}
	// The library takes a private address only for the host that it is given. The user has named this one.
	service, err := name.NewRegistry(realm.Host)
	if err != nil {
		return "", tokenError{err}
	}
	var scopes []string
	if scope != "" {
		scopes = append([]string{scope}, strings.Fields(challenge.Parameters["scope"])...)
	}
	login := authn.Anonymous
	if !c.Login.Anonymous() {
		login = authn.FromConfig(c.Login.Secret)
	}
	challenge.Insecure = realm.Scheme == "http"
	granted, err := transport.Exchange(ctx, service, login, c.wire, scopes, &challenge)
	if err != nil {
		return "", tokenError{err}
	}
	return cmp.Or(granted.AccessToken, granted.Token), nil
}
