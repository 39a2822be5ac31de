package supervisor

import (
	"bytes"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"regexp"
	"strings"

	"k8s.io/client-go/util/cert"
)

// Token is a join token. A short one is only a password.
type Token struct {
	// Hash pins the cluster's CA.
	Hash, User, Password string
	// Bootstrap tokens expire, and admit agents only.
	Bootstrap bool
}

var (
	fullToken      = regexp.MustCompile(`^K10([0-9a-f]{64})?::(?:(\w*):)?(.+)$`)
	bootstrapToken = regexp.MustCompile(`^[a-z0-9]{6}\.[a-z0-9]{16}$`)
)

// ParseToken reports false for a full token that was cut or changed in copying.
func ParseToken(text string) (Token, bool) {
	if !strings.HasPrefix(text, "K10") {
		return Token{Password: text, Bootstrap: bootstrapToken.MatchString(text)}, text != ""
	}
	match := fullToken.FindStringSubmatch(text)
	if match == nil {
		return Token{}, false
	}
	token := Token{Hash: match[1], User: match[2], Password: match[3]}
	hasUser := strings.HasSuffix(text, "::"+token.User+":"+token.Password)
	token.Bootstrap = !hasUser
	return token, hasUser || bootstrapToken.MatchString(token.Password)
}

// Hash is what a token pins: the bundle's bytes, or, if it holds a chain, the root's.
func Hash(bundle []byte) string {
	if certificates, err := cert.ParseCertsPEM(bundle); err == nil && len(certificates) > 1 {
		options := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool()}
		for _, above := range certificates[1:] {
			if len(above.AuthorityKeyId) == 0 || bytes.Equal(above.AuthorityKeyId, above.SubjectKeyId) {
				options.Roots.AddCert(above)
			} else {
				options.Intermediates.AddCert(above)
			}
		}
		if chains, err := certificates[0].Verify(options); err == nil {
			bundle = chains[0][len(chains[0])-1].Raw
		}
	}
	sum := sha256.Sum256(bundle)
	return hex.EncodeToString(sum[:])
}

// SameCA compares the first certificates of two bundles.
func SameCA(a, b []byte) bool {
	first, errA := cert.ParseCertsPEM(a)
	second, errB := cert.ParseCertsPEM(b)
	return errA == nil && errB == nil && first[0].Equal(second[0])
}
