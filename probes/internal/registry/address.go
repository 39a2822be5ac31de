// Package registry reads from an image registry, and contacts no host but those that the user named.
//
// Connect gives a Client, and Trouble words its errors. CheckAll looks for many images, and Report words the outcomes.
package registry

import (
	"cmp"
	"net"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	"golang.org/x/text/unicode/norm"
)

// DockerHub is the registry of an image that names none.
const DockerHub = "docker.io"

// Address is where a registry is.
type Address struct {
	// Host has the port if one was written, since logins are looked up by exactly that.
	Host string
	// Plain is HTTP without TLS.
	Plain bool
	// API is the path of the API where that is not /v2.
	API string
	// Prefix is the project or repository that followed the host.
	Prefix string
}

var (
	hostPattern       = regexp.MustCompile(`^(\[[0-9a-f:.]+\]|\w[\w-]*(\.[\w-]+)*)(:\d+)?$`)
	repositoryPattern = regexp.MustCompile(`^[a-z0-9]+((\.|__?|-+)[a-z0-9]+)*(/[a-z0-9]+((\.|__?|-+)[a-z0-9]+)*)*$`)
)

// IsRepository reports a name without a host or a tag that a registry could have.
func IsRepository(name string) bool { return repositoryPattern.MatchString(name) }

// ParseAddress takes host[:port][/project] as a person types it or a browser shows it.
func ParseAddress(text string) (Address, bool) {
	text = strings.ToLower(strings.ReplaceAll(norm.NFKC.String(strings.TrimSpace(text)), "。", "."))
	rest, plain := strings.CutPrefix(strings.Trim(text, `"'“”‘’`), "http://")
	host, prefix, _ := strings.Cut(strings.TrimPrefix(rest, "https://"), "/")
	// Neither the API's path nor a page of Harbor's is a project.
	if prefix = strings.Trim(strings.TrimPrefix(prefix+"/", "v2/"), "/"); strings.HasPrefix(prefix, "harbor/projects") || prefix == "account/sign-in" {
		prefix = ""
	}
	address := Address{Host: host, Plain: plain, Prefix: prefix}
	port, err := strconv.ParseUint(address.port(), 10, 16)
	return address, hostPattern.MatchString(host) && err == nil && port > 0 && (prefix == "" || repositoryPattern.MatchString(prefix))
}

func (a Address) String() string { return path.Join(a.Host, a.Prefix) }

// Typed is the address as ParseAddress takes it.
func (a Address) Typed() string {
	if a.Plain {
		return "http://" + a.String()
	}
	return a.String()
}

// Scheme is http or https.
func (a Address) Scheme() string {
	if a.Plain {
		return "http"
	}
	return "https"
}

// Hostname is the host without its port.
func (a Address) Hostname() string { return (&url.URL{Host: a.Host}).Hostname() }

func (a Address) port() string {
	if port := (&url.URL{Host: a.Host}).Port(); port != "" {
		return port
	}
	if a.Plain {
		return "80"
	}
	return "443"
}

// Same reports one server, whether or not its usual port was written.
func (a Address) Same(other Address) bool {
	return a.Host == other.Host || net.JoinHostPort(a.Hostname(), a.port()) == net.JoinHostPort(other.Hostname(), other.port())
}

func (a Address) url(parts ...string) *url.URL {
	target := &url.URL{Scheme: a.Scheme(), Host: a.Host, Path: cmp.Or(a.API, "/v2") + "/" + strings.Join(parts, "/")}
	if a.Host == DockerHub {
		target.Host = "registry-1.docker.io"
	}
	return target
}

// Reference names an image.
type Reference struct {
	// Host is empty if the name has none.
	Host, Repository string
	// A pull goes by Digest when there are both, and by "latest" when there is neither.
	Tag, Digest string
}

// ParseReference keeps the name as written: it adds neither docker.io nor library/.
func ParseReference(text string) (Reference, bool) {
	var r Reference
	r.Repository, r.Digest, _ = strings.Cut(text, "@")
	if first, rest, nested := strings.Cut(r.Repository, "/"); nested && (strings.ContainsAny(first, ".:") || first == "localhost") {
		r.Host, r.Repository = strings.ToLower(first), rest
	}
	r.Repository, r.Tag, _ = strings.Cut(r.Repository, ":")
	_, err := name.ParseReference(text)
	return r, err == nil && repositoryPattern.MatchString(r.Repository) && !strings.HasSuffix(text, ":") && (r.Host == "" || hostPattern.MatchString(r.Host))
}

func (r Reference) version() string { return cmp.Or(r.Digest, r.Tag, "latest") }

func (r Reference) String() string {
	text := path.Join(r.Host, r.Repository)
	if r.Tag != "" {
		text += ":" + r.Tag
	}
	if r.Digest != "" {
		text += "@" + r.Digest
	}
	return text
}
