package content

import (
	"slices"

	"heeler/content/key"
)

// Layout is the shape of a summary for one kind of place.
type Layout struct {
	ID   string `yaml:"id"`
	Name Text   `yaml:"name"`
	// Suits are the flows, with their stages, whose summary the guide starts in this layout.
	Suits []string `yaml:"suits"`
	// Markdown is false for plain text.
	Markdown bool      `yaml:"markdown"`
	Sections []Section `yaml:"sections"`
}

// Section is a heading over fields, parts of the run, or both.
type Section struct {
	Heading Text    `yaml:"heading"`
	Fields  []Field `yaml:"fields"`
	Parts   []Part  `yaml:"parts"`
}

// Field is a line such as a version.
type Field struct {
	Label Text     `yaml:"label"`
	Value Template `yaml:"value"`
	// Only limits the value to these distributions.
	Only []string `yaml:"only"`
	// Unless names a value that must not be known.
	Unless key.ID `yaml:"unless"`
	// Words put some values into the reader's language.
	Words map[string]Text `yaml:"words"`
	// Always keeps the line, for the user to fill in, when the value is not known.
	Always bool `yaml:"always"`
}

// Part is something that a summary tells of a run.
type Part string

// The parts.
const (
	ProblemPart  Part = "problem"
	GoalPart     Part = "goal"
	ChecksPart   Part = "checks"
	FindingsPart Part = "findings"
	ChangesPart  Part = "changes"
	OpenPart     Part = "open"
)

// checkLayout demands every part, so that no layout hides what was changed or is still open.
func (c *Catalogue) checkLayout(p *problems, layout *Layout) {
	where := "layout " + layout.ID
	p.checkText(where, layout.Name)
	for _, flow := range layout.Suits {
		if c.Flow(flow) == nil {
			p.add(where, "suits unknown flow %s", flow)
		}
	}
	var parts []Part
	for _, section := range layout.Sections {
		p.checkText(where, section.Heading)
		for _, field := range section.Fields {
			p.checkText(where, field.Label)
			c.checkDeclared(p, where, placeholders(string(field.Value))...)
			c.checkValues(p, where, key.Distribution, field.Only...)
			if !field.Unless.IsZero() {
				c.checkDeclared(p, where, field.Unless)
			}
			for _, word := range field.Words {
				p.checkText(where, word)
			}
		}
		parts = append(parts, section.Parts...)
	}
	all := []Part{ChangesPart, ChecksPart, FindingsPart, GoalPart, OpenPart, ProblemPart}
	if slices.Sort(parts); !slices.Equal(parts, all) {
		p.add(where, "has the parts %v, not each of %v once", parts, all)
	}
}
