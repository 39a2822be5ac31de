package redact

import (
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// notation is how an address is written.
type notation int

const (
	usual notation = iota
	// dashed and underscored addresses are parts of names, such as ip-10-1-2-3.
	dashed
	underscored
	// reversed ones stand before in-addr.arpa.
	reversed
	hardware
)

// address is one that a text holds.
type address struct {
	span
	ip netip.Addr
	// bits is the length of the range that it is written as or with, or 0.
	bits     int
	notation notation
}

var (
	versionAfter = regexp.MustCompile(`^(?:\.\d+\.\d|\+[a-z]|-\d+\.el|\.el\d|-\d*ubuntu)`)
	imageBefore  = regexp.MustCompile(`(?:^|[\s"'=])[\w.:-]+(?:/[\w-]+)+:$`)
	macAddress   = regexp.MustCompile(`(?i)^(?:[0-9a-f]{2}:){5}[0-9a-f]{2}$`)
)

func findAddresses(text string) []address {
	var found []address
	for at := 0; at < len(text); at++ {
		if c := text[at]; isDigit(c) {
			a, isAddress := ipv4At(text, at)
			if isAddress {
				found = append(found, a)
			}
			at = max(a.end, skip(text, at, isDigit)) - 1
		}
	}
	for run := range runsOf(text, func(c byte) bool { return isHex(c) || c == ':' }) {
		if run.end-run.start >= len("a::1") && strings.Count(run.in(text), ":") >= 2 {
			if a, isAddress := colonAddress(text, run); isAddress {
				found = append(found, a)
			}
		}
	}
	return found
}

// ipv4At reads four numbers with one kind of mark between them.
func ipv4At(text string, at int) (address, bool) {
	if byteAt(text, at-1) == '%' && isHex(byteAt(text, at+1)) && isDigit(byteAt(text, at+2)) && isDigit(byteAt(text, at+1)) {
		at += len("20")
	}
	mark := byteAt(text, skip(text, at, isDigit))
	notation := notation(strings.IndexByte(".-_", mark))
	if notation < 0 {
		return address{}, false
	}
	var octets [4]byte
	end := at
	for i := range octets {
		start := end + min(i, 1)
		if i > 0 && byteAt(text, end) != mark {
			return address{}, false
		}
		end = skip(text, min(start, len(text)), isDigit)
		if end <= start || end-start > 3 || notation != usual && end-start > 1 && text[start] == '0' {
			return address{}, false
		}
		number, _ := strconv.Atoi(text[start:end]) // Three digits at most.
		if octets[i] = byte(number); number > 255 {
			return address{}, false
		}
	}
	a := address{span: span{at, end}, ip: netip.AddrFrom4(octets), notation: notation}
	if notation != usual {
		// Among more numbers it may be a date, unless it is plainly a private address.
		amongNumbers := byteAt(text, at-1) == mark && isDigit(byteAt(text, at-2)) && !isLetter(byteAt(text, at-3)) || byteAt(text, end) == mark && isDigit(byteAt(text, end+1))
		if octets[0] < 10 && !hasAnySuffix(text[:at], "ip-", "ec2-", "etcd-") || isAlnum(byteAt(text, at-1)) && !a.ip.IsPrivate() || isLetter(byteAt(text, end)) ||
			amongNumbers && !a.ip.IsPrivate() && !strings.HasSuffix(text[:at], "ip-") {
			return address{}, false
		}
		return a, true
	}
	if strings.HasPrefix(text[end:], ".in-addr.arpa") {
		slices.Reverse(octets[:])
		a.ip, a.notation = netip.AddrFrom4(octets), reversed
		return a, true
	}
	a.bits = rangeBits(text, a)
	return a, a.ip.IsPrivate() && byteAt(text, at-1) != 'v' || !isVersionAt(text, a.span)
}

func isVersionAt(text string, s span) bool {
	left := leftOf(text, s.start)
	word := strings.TrimRight(lowered(left[max(0, len(left)-16):]), ` :="'：`)
	last, before := byteAt(text, s.start-1), byteAt(text, s.start-2)
	return last|' ' == 'v' && !isWordByte(before) || last == '.' && isDigit(before) ||
		hasAnySuffix(word, "version", "tag", "release", "版本") || word == "ver" || strings.HasSuffix(word, " ver") ||
		strings.IndexByte(".+-", byteAt(text, s.end)) >= 0 && versionAfter.MatchString(rightOf(text, s.end)) ||
		strings.HasSuffix(left, ":") && byteAt(text, s.end) != ':' && skip(text, s.start, isDigit)-s.start < 3 && imageBefore.MatchString(left)
}

func rangeBits(text string, a address) int {
	if byteAt(text, a.end) != '/' || strings.HasSuffix(text[:a.start], "//") {
		return 0
	}
	bits, err := strconv.Atoi(text[a.end+1 : skip(text, a.end+1, isAlnum)])
	if err != nil || bits > a.ip.BitLen() {
		return 0
	}
	return bits
}

// colonAddress reads an IPv6 or a MAC address, which may follow a label and its colon, and may end a clause.
func colonAddress(text string, run span) (address, bool) {
	if word := run.in(text); isWordByte(byteAt(text, run.start-1)) || word[0] == ':' && word[1] != ':' {
		run.start += strings.IndexByte(word, ':') + 1
	}
	if word := run.in(text); strings.HasSuffix(word, ":") && !strings.HasSuffix(word, "::") {
		run.end--
	}
	word := run.in(text)
	if isWordByte(byteAt(text, run.end)) || byteAt(text, run.end) == '.' && isDigit(byteAt(text, run.end+1)) && strings.HasPrefix(word, "::") {
		return address{}, false
	}
	if len(word) == len("00:00:00:00:00:00") && macAddress.MatchString(word) {
		return address{span: run, notation: hardware}, strings.Trim(lowered(word), "0fe:") != ""
	}
	if !strings.Contains(word, "::") && strings.Count(word, ":") != 7 || strings.HasPrefix(word, "::") || !some(word, isDigit) {
		return address{}, false
	}
	ip, err := netip.ParseAddr(word)
	a := address{span: run, ip: ip}
	a.bits = rangeBits(text, a)
	return a, err == nil
}

// written is ip in a's notation.
func (a address) written(ip netip.Addr) string {
	switch a.notation {
	case dashed:
		return strings.ReplaceAll(ip.String(), ".", "-")
	case underscored:
		return strings.ReplaceAll(ip.String(), ".", "_")
	case reversed:
		octets := ip.As4()
		slices.Reverse(octets[:])
		return netip.AddrFrom4(octets).String()
	}
	return ip.String()
}
