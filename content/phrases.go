package content

import "strings"

// Phrases are the fixed parts of what a run can say in lang: all but the values that fill the placeholders.
func (c *Catalogue) Phrases(lang Lang) []string {
	var phrases []string
	add := func(template string) {
		for _, fixed := range placeholder.Split(template, -1) {
			for line := range strings.Lines(fixed) {
				phrases = append(phrases, strings.TrimSpace(line))
			}
		}
	}
	say := func(text Text) {
		if lang == Chinese {
			add(text.Zh)
		} else {
			add(text.En)
		}
	}
	for _, message := range c.messages {
		say(message)
	}
	for _, flow := range c.Flows {
		say(flow.Title)
	}
	for _, cause := range c.Causes {
		add(cause.ID.String())
		say(cause.Title)
		say(cause.Why)
		for _, advice := range append([]Advice{cause.Verify}, cause.Fix...) {
			say(advice.Text)
			add(string(advice.Run))
		}
	}
	for _, layout := range c.Layouts {
		for _, section := range layout.Sections {
			say(section.Heading)
			for _, field := range section.Fields {
				say(field.Label)
			}
		}
	}
	return phrases
}
