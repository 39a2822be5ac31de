package redact

import (
	"bytes"
	"encoding/base64"
	"net/url"
	"regexp"
	"strings"
)

// A Secret's field may hold a kubeconfig that holds a key: two encodings, and one to spare.
const maxDepth = 3

var (
	userAndPassword = regexp.MustCompile(`^[\w.@$+-]+:[!-~]{3,}\n?$`)
	gzipMagic       = []byte{0x1f, 0x8b, 0x08}
)

// encoded finds base64 and percent-encoded stretches that hold a secret once decoded, and those that hold only certificates.
func encoded(text string, depth int) (secrets, certificates []span) {
	if depth == maxDepth {
		return nil, nil
	}
	for run := range runsOf(text, isBase64) {
		const shortest = 12
		if run.end-run.start < shortest || !some(run.in(text), isUpper) {
			continue
		}
		run = trimEscape(text, run)
		data := run.in(text)
		if len(data)%4 == 1 {
			data = data[:len(data)-1] // Cut off in mid-group.
		}
		decoded, _ := base64.RawStdEncoding.DecodeString(data)
		run.end = skipAny(text, run.end, "=")
		// Compressed data cannot be judged, and is how Helm stores a release's values.
		if bytes.HasPrefix(decoded, gzipMagic) || isText(decoded) && (userAndPassword.Match(decoded) || holdsSecret(string(decoded), depth+1)) {
			secrets = append(secrets, run)
		} else if bytes.HasPrefix(decoded, []byte("-----BEGIN CERTIFICATE")) {
			certificates = append(certificates, run)
		}
	}
	if !strings.Contains(text, "%") {
		return secrets, certificates
	}
	for run := range runsOf(text, func(c byte) bool { return isNameByte(c) || c == '%' || c == '+' || c == '~' }) {
		if decoded, err := url.PathUnescape(run.in(text)); err == nil && decoded != run.in(text) && holdsSecret(decoded, depth+1) {
			secrets = append(secrets, run)
		}
	}
	return secrets, certificates
}

func holdsSecret(text string, depth int) bool {
	secrets, _ := findSecrets(text, depth)
	return len(secrets) > 0
}

// isText tells decoded text from the noise that decoding an ordinary word gives.
func isText(data []byte) bool {
	return len(data) > 0 && !bytes.ContainsFunc(data[:max(0, len(data)-3)], func(r rune) bool {
		return r == '\uFFFD' || r < ' ' && r != '\n' && r != '\r' && r != '\t'
	})
}
