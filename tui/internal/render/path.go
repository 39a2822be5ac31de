package render

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard"
)

// path draws links in a row, and points at the first that is broken.
func (r Renderer) path(links []wizard.Check) []Block {
	if len(links) == 0 {
		return nil
	}
	block, line, pointer, pointed := Block{""}, "", "", false
	endLine := func() {
		if block = append(block, line); pointer != "" {
			block = append(block, pointer)
		}
		line, pointer = "", ""
	}
	for index, link := range links {
		joint := "  "
		if index > 0 {
			joint = r.Symbol(" → ", " > ")
		}
		cell := r.mark(link.Status) + " " + link.Text
		if r.Width > 0 && line != "" && ansi.StringWidth(line+joint+cell) > r.Width {
			endLine()
		}
		if line += joint; link.Status == probes.Fail && !pointed {
			label := "^ " + r.Say(msg.ViewBrokenHere)
			indent := ansi.StringWidth(line)
			if r.Width > 0 && indent+ansi.StringWidth(label) > r.Width {
				label = r.Say(msg.ViewBrokenHere) + " ^"
				indent = max(0, indent+1-ansi.StringWidth(label))
			}
			pointer, pointed = strings.Repeat(" ", indent)+r.Paint(Bad, label), true
		}
		line += cell
	}
	endLine()
	return []Block{append(block, "")}
}
