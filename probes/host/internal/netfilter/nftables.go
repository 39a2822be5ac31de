package netfilter

import (
	"encoding/json"
	"slices"
	"strings"
)

// listing is what "nft --json list" writes, as libnftables-json(5) describes it.
type listing struct {
	Nftables []struct {
		Chain *baseChain
		Set   *struct {
			Name string
			Elem []value
		}
		Rule *struct {
			Chain string
			Expr  []statement
		}
	}
}

type baseChain struct{ Family, Table, Name, Type, Hook, Policy string }

func (c *baseChain) filtersInput() bool {
	return c != nil && (c.Family == "ip" || c.Family == "inet") && c.Type == "filter" && (c.Hook == "input" || c.Hook == "prerouting")
}

// statement has one key.
type statement map[string]json.RawMessage

// operand is the left side of a match.
type operand struct {
	Payload  struct{ Protocol, Field string }
	Meta, Ct struct{ Key string }
}

// value is the right side, flattened into the texts that Is takes. A form that is not known gives "?".
type value []string

// UnmarshalJSON implements json.Unmarshaler.
func (v *value) UnmarshalJSON(data []byte) error {
	var list []value
	var object struct {
		Set, Range *value
		Elem       *struct{ Val value }
		Prefix     *struct{ Addr, Len value }
	}
	switch {
	case data[0] != '[' && data[0] != '{':
		*v = value{strings.Trim(string(data), `"`)}
	case json.Unmarshal(data, &list) == nil:
		*v = slices.Concat(list...)
	case json.Unmarshal(data, &object) != nil:
		*v = value{"?"}
	case object.Set != nil:
		*v = *object.Set
	case object.Range != nil:
		*v = value{strings.Join(*object.Range, "-")}
	case object.Prefix != nil:
		*v = value{strings.Join(append(object.Prefix.Addr, object.Prefix.Len...), "/")}
	case object.Elem != nil:
		*v = object.Elem.Val
	default:
		*v = value{"?"}
	}
	return nil
}

// nftTable is one table while it is read.
type nftTable struct {
	sets   map[string]value
	chains map[string][]Rule
}

// ParseNftables reads the listing of one table.
func ParseNftables(data []byte) ([]Filter, error) {
	var listed listing
	if err := json.Unmarshal(data, &listed); err != nil {
		return nil, err
	}
	t := nftTable{map[string]value{}, map[string][]Rule{}}
	var filters []Filter
	for _, item := range listed.Nftables {
		switch c := item.Chain; {
		case c.filtersInput():
			filters = append(filters, Filter{"nft", c.Family + " " + c.Table, c.Name, c.Policy == "drop", t.chains})
		case item.Set != nil:
			t.sets["@"+item.Set.Name] = slices.Concat(item.Set.Elem...)
		}
	}
	for _, item := range listed.Nftables {
		if item.Rule != nil {
			t.chains[item.Rule.Chain] = append(t.chains[item.Rule.Chain], t.rules(nil, item.Rule.Expr)...)
		}
	}
	return filters, nil
}

var actionOfVerdict = map[string]Action{"accept": Accept, "drop": Drop, "reject": Drop, "return": Return, "jump": Jump, "goto": Goto}

// rules gives one for each entry of a verdict map.
func (t nftTable) rules(tests []Test, statements []statement) []Rule {
	for _, s := range statements {
		for kind, data := range s {
			var body struct {
				Op, Target, Type string
				Left, Key        operand
				Right            value
				Data             struct{ Set [][2]json.RawMessage }
			}
			err := json.Unmarshal(data, &body)
			switch {
			case actionOfVerdict[kind] != 0:
				return []Rule{{tests, actionOfVerdict[kind], body.Target}}
			case kind == "match" && err == nil:
				tests = append(tests, t.tests(body.Left, body.Op, body.Right)...)
			case kind == "vmap" && err == nil:
				return t.mapped(tests, body.Key, body.Data.Set)
			case kind == "vmap" || kind == "queue" || kind == "xt" && body.Type != "match":
				return []Rule{{Tests: append(tests, Unknown), Action: Accept}, {Tests: append(slices.Clone(tests), Unknown), Action: Drop}}
			case !slices.Contains([]string{"counter", "log", "mangle", "set", "notrack", "continue"}, kind):
				tests = append(tests, Unknown)
			}
		}
	}
	return nil
}

func (t nftTable) mapped(tests []Test, key operand, entries [][2]json.RawMessage) []Rule {
	var rules []Rule
	for _, entry := range entries {
		var match value
		var verdict statement
		// Both are parts of a document that has been read, and a value takes any form.
		_, _ = json.Unmarshal(entry[0], &match), json.Unmarshal(entry[1], &verdict)
		rules = append(rules, t.rules(slices.Concat(tests, t.tests(key, "==", match)), []statement{verdict})...)
	}
	return rules
}

var fieldOfKey = map[string]Field{"saddr": Source, "daddr": Destination, "protocol": Protocol, "dport": Port,
	"meta iifname": Device, "meta iif": Device, "meta l4proto": Protocol, "meta nfproto": Family, "ct state": State, "ct status": State}

// tests also has the one that a header implies: "udp dport" is about UDP alone.
func (t nftTable) tests(left operand, op string, right value) []Test {
	var tests []Test
	switch header := left.Payload.Protocol; header {
	case "", "ip", "th", "ether":
	default:
		tests = append(tests, Is(Protocol, header))
	}
	field := max(fieldOfKey[left.Payload.Field], fieldOfKey["meta "+left.Meta.Key], fieldOfKey["ct "+left.Ct.Key])
	if len(right) == 1 && strings.HasPrefix(right[0], "@") {
		right = t.sets[right[0]]
	}
	switch {
	case field == 0 || slices.Contains(right, "?"):
		return append(tests, Unknown)
	case op == "==" || op == "in":
		return append(tests, Is(field, right...))
	case op == "!=":
		return append(tests, Not(Is(field, right...)))
	}
	return append(tests, Unknown)
}
