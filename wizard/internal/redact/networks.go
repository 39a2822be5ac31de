package redact

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

var (
	// everybodys are the same in every cluster, so they identify nobody and explain a lot.
	everybodys = prefixes(`0.0.0.0/8 127.0.0.0/8 169.254.0.0/16 224.0.0.0/3 10.42.0.0/15 10.96.0.1/32 10.96.0.10/32 172.30.0.1/32
		172.30.0.10/32 172.17.0.1/32 8.8.8.8/32 8.8.4.4/32 1.1.1.1/32 114.114.114.114/32 223.5.5.5/32 223.6.6.6/32 119.29.29.29/32 ::/127 ff00::/8`)
	// defaultRanges stay when they are written as ranges.
	defaultRanges = prefixes(`10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 10.0.0.0/16 10.96.0.0/12 10.244.0.0/16 10.128.0.0/14 172.30.0.0/16
		172.17.0.0/16 100.64.0.0/16 100.88.0.0/16 fe80::/64 fd01::/48 fd02::/112`)

	// Aliases lie in reserved space, so they are nobody's.
	privateSpace = netip.MustParsePrefix("240.0.0.0/5")
	publicSpace  = netip.MustParsePrefix("248.0.0.0/5")
	ipv6Space    = netip.MustParsePrefix("2001:db8::/32")
)

func prefixes(list string) []netip.Prefix {
	var parsed []netip.Prefix
	for text := range strings.FieldsSeq(list) {
		parsed = append(parsed, netip.MustParsePrefix(text))
	}
	return parsed
}

func covers(outer, inner netip.Prefix) bool {
	return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
}

// subnetBits is the length below which an IPv4 address keeps its own bits.
const subnetBits = 24

// block is a range that the text names, or a subnet that its addresses share. Its alias has its size, lies within its
// parent's and apart from its siblings', so two things overlap afterwards exactly if they did before.
type block struct {
	real, alias netip.Prefix
	children    []*block
}

// networks are the aliases of all the addresses and ranges of some texts.
type networks struct {
	blocks map[netip.Prefix]*block
	// order is that of appearance, by which aliases are numbered so that they cannot be worked backwards.
	order []*block
	// staying are the ranges that keep their place, which nothing else may move into.
	staying  []netip.Prefix
	hardware map[string]int
}

// own is the range that a stands for: the one that it starts, or else itself alone.
func (a address) own() netip.Prefix {
	if written := netip.PrefixFrom(a.ip, a.bits); a.bits > 0 && written == written.Masked() {
		return written
	}
	return netip.PrefixFrom(a.ip, a.ip.BitLen())
}

func isEverybodys(p netip.Prefix) bool {
	return slices.ContainsFunc(everybodys, func(common netip.Prefix) bool { return covers(common, p) })
}

func planNetworks(addresses []address) *networks {
	n := &networks{blocks: map[netip.Prefix]*block{}, staying: slices.Clone(everybodys), hardware: map[string]int{}}
	for _, a := range addresses {
		if a.notation == hardware {
			continue
		}
		if a.bits > 0 {
			n.addRange(netip.PrefixFrom(a.ip, a.bits).Masked())
		}
		n.add(a.own())
	}
	spaces := []*block{{alias: privateSpace}, {alias: publicSpace}, {alias: ipv6Space}}
	for _, b := range n.order {
		parent := n.parentOf(b.real)
		switch ip := b.real.Addr(); {
		case b.alias.IsValid():
			spaces = append(spaces, b)
			continue
		case parent != nil:
		case ip.Is6():
			parent = spaces[2]
		case ip.IsPrivate():
			parent = spaces[0]
		default:
			parent = spaces[1]
		}
		parent.children = append(parent.children, b)
	}
	for _, space := range spaces {
		n.place(space)
	}
	return n
}

// addRange lets a range stay if it holds a well-known one, or is too large to move. What is in it then gets an alias in it.
func (n *networks) addRange(p netip.Prefix) {
	holds := func(known netip.Prefix) bool { return covers(p, known) }
	tooLarge := p.Addr().Is4() && p.Bits() <= 8 || p.Addr().Is6() && p.Bits() <= ipv6Space.Bits()
	if b := n.blocks[p]; b != nil && b.alias.IsValid() || isEverybodys(p) {
		return
	}
	if n.add(p); tooLarge || slices.ContainsFunc(everybodys, holds) || slices.ContainsFunc(defaultRanges, holds) {
		n.blocks[p].alias, n.staying = p, append(n.staying, p)
	}
}

// add also adds the subnets around p, so that neighbours stay neighbours.
func (n *networks) add(p netip.Prefix) {
	if n.blocks[p] != nil || isEverybodys(p) {
		return
	}
	sizes := []int{subnetBits}
	if p.Addr().Is6() {
		sizes = []int{48, 64}
	} else if p.Addr().IsPrivate() {
		sizes = []int{16, subnetBits}
	}
	for _, bits := range append(sizes, p.Bits()) {
		if around := netip.PrefixFrom(p.Addr(), bits).Masked(); bits <= p.Bits() && n.blocks[around] == nil {
			n.blocks[around] = &block{real: around}
			n.order = append(n.order, n.blocks[around])
		}
	}
}

func (n *networks) parentOf(p netip.Prefix) *block {
	for bits := p.Bits() - 1; bits > 0; bits-- {
		if parent := n.blocks[netip.PrefixFrom(p.Addr(), bits).Masked()]; parent != nil {
			return parent
		}
	}
	return nil
}

// place gives aliases to all that is within parent, which has its own.
func (n *networks) place(parent *block) {
	// The largest go first, which leaves no gaps.
	slices.SortStableFunc(parent.children, func(a, b *block) int { return a.real.Bits() - b.real.Bits() })
	if parent.alias.Addr().Is4() && parent.alias.Bits() >= subnetBits || !n.number(parent) {
		for _, child := range parent.children {
			child.alias = netip.PrefixFrom(withPrefix(child.real.Addr(), parent.alias), child.real.Bits())
		}
	}
	for _, child := range parent.children {
		n.place(child)
	}
}

// number gives the children the next free places from the second on, and reports whether there was room.
// A place that the text itself has is not free.
func (n *networks) number(parent *block) bool {
	at := parent.alias.Addr()
	for i, child := range parent.children {
		child.alias = netip.PrefixFrom(at, child.real.Bits())
		if i == 0 && child.real.Bits() > parent.alias.Bits()+1 {
			child.alias = netip.PrefixFrom(after(child.alias), child.real.Bits())
		}
		for parent.alias.Contains(child.alias.Addr()) && !n.isFree(child.alias, parent) {
			child.alias = netip.PrefixFrom(after(child.alias), child.real.Bits())
		}
		if full := !parent.alias.Contains(child.alias.Addr()); full && parent.real.IsValid() {
			return false
		} else if full {
			// Past half a million subnets, sharing an alias is better than showing the address.
			child.alias = netip.PrefixFrom(parent.alias.Addr(), child.real.Bits())
		}
		at = after(child.alias)
	}
	return true
}

func (n *networks) isFree(p netip.Prefix, parent *block) bool {
	return n.blocks[p] == nil && (parent.alias != parent.real ||
		!slices.ContainsFunc(n.staying, func(other netip.Prefix) bool { return other.Overlaps(p) && !covers(other, parent.alias) }))
}

// after is the first address past p, or no address at the end of them all.
func after(p netip.Prefix) netip.Addr {
	octets := p.Addr().AsSlice()
	for bit := p.Bits(); bit < len(octets)*8; bit++ {
		octets[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(octets) // The length is an address's own.
	return last.Next()
}

// withPrefix is ip with p's bits in place of its first.
func withPrefix(ip netip.Addr, p netip.Prefix) netip.Addr {
	octets, first := ip.AsSlice(), p.Addr().AsSlice()
	for bit := range p.Bits() {
		mask := byte(0x80 >> (bit % 8))
		octets[bit/8] = octets[bit/8]&^mask | first[bit/8]&mask
	}
	moved, _ := netip.AddrFromSlice(octets) // The length is an address's own.
	return moved
}

func (n *networks) edits(text string, addresses []address, isOwn func(span) bool) []edit {
	var edits []edit
	for _, a := range addresses {
		if isOwn(a.span) {
			continue
		}
		if a.notation == hardware {
			mac := lowered(a.in(text))
			if n.hardware[mac] == 0 {
				n.hardware[mac] = len(n.hardware) + 1
			}
			edits = append(edits, edit{a.span, fmt.Sprintf("02:00:00:00:%02x:%02x", n.hardware[mac]>>8&0xff, n.hardware[mac]&0xff)})
		} else if b := n.blocks[a.own()]; b != nil && b.alias != b.real {
			edits = append(edits, edit{a.span, a.written(b.alias.Addr())})
		}
	}
	return edits
}
