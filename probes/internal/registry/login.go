package registry

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// Login is a user name and password, or a token. The zero value is anonymous.
type Login struct {
	Secret authn.AuthConfig
	// File is where it was found, or "" if it was an answer. Key is its entry's in a pull secret.
	File, Key string
}

// Password is a login that the user gave. Without a name it is none, as the password may be meant for something else.
func Password(username, password string) Login {
	if username == "" {
		return Login{}
	}
	return Login{Secret: authn.AuthConfig{Username: username, Password: password}}
}

// Anonymous reports that there is nothing to log in with.
func (l Login) Anonymous() bool {
	return l.Secret.Password == "" && l.Secret.IdentityToken == "" && l.Secret.RegistryToken == ""
}

// basic is the Authorization header for the password, or "" without one.
func (l Login) basic() string {
	if l.Secret.Password == "" {
		return ""
	}
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(l.Secret.Username+":"+l.Secret.Password))
}

// Logins are the entries of a Docker config.json or a pull secret, by their keys.
type Logins map[string]Login

// notLoginsError is a file that is not JSON with well-formed "auths". The parser's own error could quote a secret.
type notLoginsError struct {
	// line is where the JSON breaks, or 0.
	line int
}

func (notLoginsError) Error() string { return "not a pull secret" }

// ReadLogins reads a Docker config.json or a pull secret. It runs no credential helper.
func ReadLogins(m machine.Machine, path string) (Logins, error) {
	text, err := m.ReadText(path)
	if err != nil {
		return nil, err
	}
	var file struct{ Auths map[string]authn.AuthConfig }
	var broken *json.SyntaxError
	switch err := json.Unmarshal([]byte(text), &file); {
	case errors.As(err, &broken):
		return nil, notLoginsError{1 + strings.Count(text[:max(0, broken.Offset-1)], "\n")}
	case err != nil || file.Auths == nil:
		return nil, notLoginsError{}
	}
	logins := Logins{}
	for key, secret := range file.Auths {
		logins[key] = Login{secret, path, key}
	}
	return logins, nil
}

// UnusableLogins is the finding for an error of ReadLogins.
func UnusableLogins(path string, err error) probes.Finding {
	var malformed notLoginsError
	if !errors.As(err, &malformed) {
		return probes.Unreadable(path, err)
	}
	evidence := probes.Evidence{Subject: path, Line: malformed.line}
	if malformed.line > 0 {
		evidence.Note = msg.RegistryJSONBreaks
	}
	return probes.Finding{Cause: cause.RegistryLoginsUnusable, Object: probes.File(path), Evidence: []probes.Evidence{evidence}}
}

// For takes the entry with the longest path that covers the address. Its port must be written the same way.
func (l Logins) For(address Address) Login {
	var best Login
	longest := -1
	for _, key := range slices.Sorted(maps.Keys(l)) {
		entry, _ := ParseAddress(strings.TrimSuffix(strings.TrimSuffix(key, "/"), "/v1"))
		if entry.Host == "index.docker.io" {
			entry.Host = DockerHub
		}
		if strings.HasPrefix(address.String()+"/", entry.String()+"/") && len(entry.Prefix) > longest && !l[key].Anonymous() {
			best, longest = l[key], len(entry.Prefix)
		}
	}
	return best
}

// SavedLogin is what "docker login" or "podman login" left for that registry.
func SavedLogin(m machine.Machine, address Address) Login {
	under := func(variable, path string) string {
		if folder := m.Getenv(variable); folder != "" {
			return filepath.Join(folder, path)
		}
		return ""
	}
	for _, path := range []string{m.Getenv("REGISTRY_AUTH_FILE"), cmp.Or(under("DOCKER_CONFIG", "config.json"), under("HOME", ".docker/config.json")),
		under("XDG_RUNTIME_DIR", "containers/auth.json"), under("HOME", ".config/containers/auth.json")} {
		logins, _ := ReadLogins(m, path) // The user named none of these, and is asked if none serves.
		if login := logins.For(address); !login.Anonymous() {
			return login
		}
	}
	return Login{}
}
