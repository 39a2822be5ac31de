package render

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"heeler/wizard"
)

// Grids are a screen's tables. One too wide for the terminal is continued below itself.
func (r Renderer) Grids(screen wizard.Screen) []Block {
	var blocks []Block
	for _, grid := range screen.Grids {
		block := append(Block{""}, r.Hang("", Strong, grid.Title)...)
		labels, columns := r.gridColumns(grid)
		lines := labels
		for index, column := range columns {
			if r.Width > 0 && index > 0 && ansi.StringWidth(lines[0]+column[0]) > r.Width {
				block, lines = append(block, r.gridLines(lines)...), labels
			}
			lines = beside(lines, column)
		}
		block = append(block, r.gridLines(lines)...)
		if grid.Legend != "" {
			block = append(block, r.Hang("  ", Quiet, grid.Legend)...)
		}
		blocks = append(blocks, append(block, ""))
	}
	return blocks
}

// gridColumns start with their heading, and have lines of one width.
func (r Renderer) gridColumns(grid wizard.Grid) (labels []string, columns [][]string) {
	labels = []string{""}
	for _, heading := range grid.Columns {
		columns = append(columns, []string{r.Paint(Quiet, heading)})
	}
	for _, row := range grid.Rows {
		if r.FullScreen {
			row.Label = ansi.Truncate(row.Label, r.Width/3, r.Symbol("…", "~"))
		}
		labels = append(labels, row.Label)
		for index, cell := range row.Cells[:min(len(row.Cells), len(columns))] {
			if cell.Status != "" {
				cell.Text = strings.TrimSpace(r.mark(cell.Status) + " " + cell.Text)
			}
			columns[index] = append(columns[index], cell.Text)
		}
	}
	for index, column := range columns {
		columns[index] = aligned(column)
	}
	return aligned(labels), columns
}

func aligned(cells []string) []string {
	width := 0
	for _, cell := range cells {
		width = max(width, ansi.StringWidth(cell))
	}
	var lines []string
	for _, cell := range cells {
		lines = append(lines, "  "+Pad(cell, width))
	}
	return lines
}

func beside(left, right []string) []string {
	var lines []string
	for index, line := range left {
		if index < len(right) {
			line += right[index]
		}
		lines = append(lines, line)
	}
	return lines
}

func (r Renderer) gridLines(lines []string) []string {
	var cut []string
	// A grid of one plain column has no headings.
	if strings.TrimSpace(ansi.Strip(lines[0])) == "" {
		lines = lines[1:]
	}
	for _, line := range lines {
		if line = strings.TrimRight(line, " "); r.FullScreen {
			line = ansi.Truncate(line, r.Width, r.Symbol("…", "~"))
		}
		cut = append(cut, line)
	}
	return cut
}

func (r Renderer) listings(screen wizard.Screen) []Block {
	var blocks []Block
	for _, listing := range screen.Listings {
		block := append(Block{""}, r.Hang("", Strong, listing.Title)...)
		blocks = append(blocks, append(block, r.Table("  ", listing.Items)...))
	}
	return blocks
}
