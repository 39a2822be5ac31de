package yamledit

import (
	"errors"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestEdits(t *testing.T) {
	type edit func(*Document) error
	set := func(value string, path ...string) edit {
		return func(d *Document) error { return d.SetString(value, path...) }
	}
	merge := func(text string) edit {
		return func(d *Document) error {
			other, err := Parse(text)
			d.Merge(other)
			return err
		}
	}
	for name, c := range map[string]struct {
		before string
		edit   edit
		after  string
		err    error
	}{
		"comments and quotes stay": {"# top\nb: 'x' # why\na: 1\n", set("y", "b"), "# top\nb: 'y' # why\na: 1\n", nil},
		"no change, same bytes":    {"a:\n    b:   x\n\n", set("x", "a", "b"), "a:\n    b:   x\n\n", nil},
		"keys are made":            {"a:\n", set("true", "a", "b", "c"), "a:\n  b:\n    c: \"true\"\n", nil},
		"only comments":            {"# mine\n", set("x", "a"), "# mine\n\na: x\n", nil},
		"the last of two keys":     {"a: x\na: y\n", set("z", "a"), "a: x\na: z\n", nil},
		"a list in the way":        {"a: [x]\n", set("y", "a", "b"), "a: [x]\n", ErrKind},
		"a list is not replaced":   {"a: [x]\n", set("y", "a"), "a: [x]\n", ErrKind},
		"a tag, in any case": {"Spec:\n  On: \"no\" # why\n", func(d *Document) error {
			d.IgnoreCase = true
			return d.SetScalar("!!bool", "true", "spec", "on")
		}, "Spec:\n  On: true # why\n", nil},
		"merge": {"a: x # why\nl: [b, c]\nm:\n  k: v\n", merge("a: z\nl: [a, b]\nm: {j: w}\n"), "a: z # why\nl: [a, b, c]\nm:\n  k: v\n  j: w\n", nil},
		"delete": {"a: 1\n# of b\nb: 2\n", func(d *Document) error {
			d.Delete("b")
			d.Delete("a", "absent")
			return nil
		}, "a: 1\n", nil},
		"delete, keeping the comment": {"# mine\na: 1\nb: 2\n", func(d *Document) error {
			d.DeleteKeepingComment("a")
			return nil
		}, "# mine\n\nb: 2\n", nil},
		"append to a single value": {"a: x\n", func(d *Document) error {
			Append(d.Get("a"), &yaml.Node{Kind: yaml.ScalarNode, Value: "z"})
			return nil
		}, "a:\n  - x\n  - z\n", nil},
	} {
		d, err := Parse(c.before)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if err := c.edit(d); !errors.Is(err, c.err) {
			t.Errorf("%s: %v", name, err)
		}
		if text, err := d.Text(); text != c.after || err != nil {
			t.Errorf("%s: %q, %v", name, text, err)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]error{"": nil, "---\n": nil, "a: 1\n---\n": nil, "- a\n": ErrNotMapping, "a: 1\n---\nb: 2\n": ErrSeveralDocuments} {
		if _, err := Parse(text); !errors.Is(err, want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestLosingAnAnchorIsAnError(t *testing.T) {
	d, _ := Parse("a: &x 1\nb: *x\n")
	d.Delete("a")
	if text, err := d.Text(); err == nil {
		t.Errorf("wrote %q", text)
	}
}
