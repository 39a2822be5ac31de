package content

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content/cause"
	"heeler/content/key"
)

// problems collects everything that is wrong, so that one load names it all.
type problems []error

func (p *problems) add(where, format string, arguments ...any) {
	*p = append(*p, fmt.Errorf("%s: %s", where, fmt.Sprintf(format, arguments...)))
}

func (p *problems) checkText(where string, text Text) {
	if strings.TrimSpace(text.En) == "" || strings.TrimSpace(text.Zh) == "" {
		p.add(where, "needs both en and zh")
	} else if english, chinese := placeholders(text.En), placeholders(text.Zh); !slices.Equal(english, chinese) {
		p.add(where, "placeholders differ: en has %v, zh has %v", english, chinese)
	}
}

func (c *Catalogue) validate() error {
	var p problems
	c.checkKeys(&p)
	for id, text := range c.messages {
		p.checkText("message "+id, text)
	}
	for id, task := range c.Probes {
		p.checkText("probe "+id, task.Doing)
		c.checkDeclared(&p, "probe "+id, task.Facts...)
		if _, known := c.Probes[task.Confirms]; task.Confirms != "" && !known {
			p.add("probe "+id, "confirms unknown probe %s", task.Confirms)
		}
	}
	for id, task := range c.Fixes {
		p.checkText("fix "+id, task.Doing)
	}
	for id, format := range c.formats {
		p.checkText("format "+id, format.Hint)
	}
	for _, layout := range c.Layouts {
		c.checkLayout(&p, layout)
	}
	for _, cause := range c.Causes {
		c.checkCause(&p, cause)
	}
	for _, flow := range c.Flows {
		c.checkFlow(&p, flow)
	}
	return errors.Join(p...)
}

func (c *Catalogue) checkCause(p *problems, cause *Cause) {
	where := "cause " + cause.ID.String()
	if c.Cause(cause.ID) != cause {
		p.add(where, "is defined twice")
	}
	if !slices.Contains([]Severity{Fail, Warn, Info}, cause.Severity) {
		p.add(where, "severity %q is not fail, warn or info", cause.Severity)
	}
	p.checkText(where+" title", cause.Title)
	p.checkText(where+" why", cause.Why)
	if names := placeholders(cause.Title.En + cause.Why.En); names != nil {
		p.add(where, "title and why take no placeholders, but have %v", names)
	}
	if len(cause.Fix) == 0 {
		p.add(where, "has no fix")
	}
	for _, advice := range cause.Fix {
		c.checkAdvice(p, where+" fix", advice)
	}
	if cause.Severity != Info || cause.Verify.En != "" {
		c.checkAdvice(p, where+" verify", cause.Verify)
	}
	for _, root := range cause.SymptomOf {
		if c.Cause(root) == nil {
			p.add(where, "is a symptom of unknown cause %s", root)
		}
	}
	if slices.Contains(reachable(cause.SymptomOf, c.rootsOf), cause.ID) {
		p.add(where, "is a symptom of itself")
	}
	if cause.Flow != "" && c.Flow(cause.Flow) == nil {
		p.add(where, "names unknown flow %s", cause.Flow)
	}
}

func (c *Catalogue) rootsOf(id cause.ID) []cause.ID {
	if known := c.Cause(id); known != nil {
		return known.SymptomOf
	}
	return nil
}

func (c *Catalogue) checkAdvice(p *problems, where string, advice Advice) {
	p.checkText(where, advice.Text)
	c.checkDeclared(p, where, slices.Concat(placeholders(advice.En+string(advice.Run)), advice.If, advice.Unless)...)
	c.checkValues(p, where, key.Distribution, advice.Only...)
	if advice.Versions == nil {
		return
	}
	if versionKeys[advice.Versions.Of].IsZero() {
		p.add(where, "no versions of %q are known", advice.Versions.Of)
	}
	for _, bound := range []string{advice.Versions.From, advice.Versions.Before} {
		if _, err := version.ParseGeneric(bound); bound != "" && err != nil {
			p.add(where, "%v", err)
		}
	}
}

// reachable lists start and all that next leads to from there.
func reachable[T comparable](start []T, next func(T) []T) []T {
	seen := slices.Clone(start)
	for i := 0; i < len(seen); i++ {
		for _, id := range next(seen[i]) {
			if !slices.Contains(seen, id) {
				seen = append(seen, id)
			}
		}
	}
	return seen
}
