package redact

import (
	"regexp"
	"strings"
)

var (
	pemCues  = newCues("BEGIN ", "END ")
	pemFence = regexp.MustCompile(`^(?:BEGIN|END) ([A-Z0-9 ]*(?:PRIVATE KEY|CERTIFICATE|PUBLIC KEY)[A-Z ]*)[-–—]*`)
	// pemBody is what follows BEGIN in a block whose END was cut off, and pemTail the reverse.
	pemBody = regexp.MustCompile(`^(?:(?:[\s>]|\\+[rn])*[A-Za-z0-9+/=]{16,})+`)
	pemTail = regexp.MustCompile(`(?:[A-Za-z0-9+/=]{16,}(?:[\s>]|\\+[rn])+)+[A-Za-z0-9+/=]*(?:[\s>]|\\+[rn])*$`)
)

// longestKey is more than an 8192-bit RSA key takes, with a log prefix on each line.
const longestKey = 20_000

// pemBlocks finds the bodies of private keys and of certificates, also those that lost their first or last line.
func pemBlocks(text string) (private, public []span) {
	add := func(kind string, body span) {
		if strings.Contains(kind, "PRIVATE") {
			private = append(private, body)
		} else {
			public = append(public, body)
		}
	}
	// begun is the kind of the block whose body starts at previous.
	begun, previous := "", 0
	closeCut := func(end int) {
		if begun != "" {
			add(begun, span{0, len(pemBody.FindString(text[previous:min(end, previous+longestKey)]))}.moved(previous))
		}
	}
	for at, cue := range pemCues.in(text) {
		fence := pemFence.FindStringSubmatch(rightOf(text, at))
		if fence == nil || at < previous {
			continue
		}
		end := previous + len(strings.TrimRight(text[previous:at], "-–—"))
		if isEnd := cue == 1; isEnd && begun == fence[1] && end-previous < longestKey {
			add(begun, span{previous, end})
		} else if closeCut(end); isEnd {
			from := max(previous, end-longestKey)
			if tail := pemTail.FindStringIndex(text[from:end]); tail != nil {
				add(fence[1], span{from + tail[0], end})
			}
		}
		if begun, previous = "", at+len(fence[0]); cue == 0 {
			begun = fence[1]
		}
	}
	closeCut(len(text))
	return private, public
}
