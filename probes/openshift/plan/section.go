package plan

import (
	"maps"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// reader gathers every fault of a file, each with its line, so that one round of editing fixes them all.
type reader struct {
	machine  machine.Machine
	path     string
	lines    []string
	faults   []probes.Evidence
	sections []*section
}

func (r *reader) fault(line int, message content.Message) {
	evidence := probes.Evidence{Subject: filepath.Base(r.path), Line: line, Note: message}
	if line > 0 && line <= len(r.lines) {
		evidence.Text = strings.TrimSpace(r.lines[line-1])
	}
	r.faults = append(r.faults, evidence)
}

// section is one mapping of the file. What is never taken from it is an unknown key.
type section struct {
	*reader
	prefix  string
	line    int
	entries map[string]*entry
}

type entry struct {
	line  int
	value *yaml.Node
	taken bool
}

func (r *reader) section(prefix string, node *yaml.Node) *section {
	s := &section{reader: r, prefix: prefix, line: node.Line, entries: map[string]*entry{}}
	r.sections = append(r.sections, s)
	if node.Kind != yaml.MappingNode {
		if node.Value != "" || len(node.Content) > 0 {
			r.fault(node.Line, msg.OCPPlanNotKeys)
		}
		return s
	}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if value.Kind == yaml.AliasNode {
			value = value.Alias
		}
		name := strings.ToLower(key.Value)
		if s.entries[name] != nil {
			r.fault(key.Line, msg.OCPPlanTwice(prefix+name))
			continue
		}
		s.entries[name] = &entry{line: key.Line, value: value}
	}
	return s
}

func (r *reader) refuseUnknownKeys() {
	for _, s := range r.sections {
		for _, key := range slices.Sorted(maps.Keys(s.entries)) {
			if e := s.entries[key]; !e.taken {
				r.fault(e.line, msg.OCPPlanUnknownKey(s.prefix+key))
			}
		}
	}
}

// take gives an empty node for a key that is absent or null.
func (s *section) take(key string) *yaml.Node {
	e := s.entries[key]
	if e != nil {
		e.taken = true
	}
	if e == nil || e.value.Tag == "!!null" {
		return &yaml.Node{}
	}
	return e.value
}

func (s *section) sub(key string) *section { return s.section(s.prefix+key+".", s.take(key)) }

// refuse points at the key's line, or at the section's if it lacks the key.
func (s *section) refuse(key string, message content.Message) {
	line := s.line
	if e := s.entries[key]; e != nil {
		line = e.line
	} else if s.prefix == "" {
		line = 0
	}
	s.fault(line, message)
}

func (s *section) require(keys ...string) {
	for _, key := range keys {
		if node := s.take(key); strings.TrimSpace(node.Value) == "" && len(node.Content) == 0 {
			s.refuse(key, msg.OCPPlanMissing(s.prefix+key))
		}
	}
}

func (s *section) raw(key string) string {
	node := s.take(key)
	if len(node.Content) > 0 || strings.ContainsFunc(strings.TrimSpace(node.Value), unicode.IsControl) {
		s.refuse(key, msg.OCPPlanOneValue(s.prefix+key))
		return ""
	}
	return strings.TrimSpace(node.Value)
}

// text undoes what a Chinese input method does to letters, digits and punctuation.
func (s *section) text(key string) string { return halfWidth(s.raw(key)) }

func halfWidth(text string) string { return strings.ReplaceAll(norm.NFKC.String(text), "。", ".") }

// shaped is empty unless the value has the shape.
func (s *section) shaped(key, value string, shape *regexp.Regexp, hint func(key string) content.Message) string {
	if value != "" && !shape.MatchString(value) {
		s.refuse(key, hint(s.prefix+key))
		return ""
	}
	return value
}

func (s *section) lower(key string, shape *regexp.Regexp, hint func(key string) content.Message) string {
	return s.shaped(key, strings.ToLower(s.text(key)), shape, hint)
}

// list takes a YAML list, or one value with commas.
func (s *section) list(key string) []string {
	node := s.take(key)
	text := node.Value
	for _, item := range node.Content {
		if node.Kind != yaml.SequenceNode || item.Kind != yaml.ScalarNode {
			s.refuse(key, msg.OCPPlanNotAList(s.prefix+key))
			return nil
		}
		text += " " + item.Value
	}
	return strings.FieldsFunc(halfWidth(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",、;", r) })
}

// file is relative to the plan's folder.
func (s *section) file(key string) string {
	path := s.raw(key)
	if path == "" {
		return ""
	}
	if !filepath.IsAbs(path) && !strings.HasPrefix(path, "~/") {
		path = filepath.Join(filepath.Dir(s.path), path)
	}
	return s.machine.UserPath(path)
}

func (s *section) number(key string) int {
	text := s.text(key)
	number, err := strconv.ParseUint(text, 10, 24)
	if text != "" && err != nil {
		s.refuse(key, msg.OCPPlanNotANumber(s.prefix+key))
	}
	return int(number)
}

func (s *section) address(key string) netip.Addr { return s.parseAddress(key, s.text(key)) }

func (s *section) addresses(key string) []netip.Addr {
	var addresses []netip.Addr
	for _, text := range s.list(key) {
		addresses = append(addresses, s.parseAddress(key, text))
	}
	return addresses
}

func (s *section) parseAddress(key, text string) netip.Addr {
	address, _ := netip.ParseAddr(text)
	if text != "" && (!address.Is4() || address.IsUnspecified() || address.IsMulticast()) {
		s.refuse(key, msg.OCPPlanNotAnAddress(s.prefix+key))
		return netip.Addr{}
	}
	return address
}

func (s *section) addressRange(key string) netip.Prefix {
	text := s.text(key)
	prefix, _ := netip.ParsePrefix(text)
	switch {
	case text == "":
	case !prefix.Addr().Is4():
		s.refuse(key, msg.OCPPlanNotARange(s.prefix+key))
		return netip.Prefix{}
	case prefix != prefix.Masked():
		s.refuse(key, msg.OCPPlanHostBits(s.prefix+key, prefix.Masked().String()))
	}
	return prefix.Masked()
}
