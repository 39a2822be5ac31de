package wizard

import "heeler/probes"

// Grid is a small table of verdicts, in words.
type Grid struct {
	Title   string    `json:"title"`
	Columns []string  `json:"columns"`
	Rows    []GridRow `json:"rows"`
	Legend  string    `json:"legend,omitempty"`
}

// GridRow has a cell for each column. A cell without a status has no mark.
type GridRow struct {
	Label string  `json:"label"`
	Cells []Check `json:"cells"`
}

// Listing is a list of any length for the user to browse.
type Listing struct {
	Title string     `json:"title"`
	Items []Evidence `json:"items"`
}

func (w *Wizard) grids(found []probes.Grid) []Grid {
	var grids []Grid
	for _, drawn := range found {
		grid := Grid{Title: w.Say(drawn.Title), Legend: w.Say(drawn.Legend)}
		for _, column := range drawn.Columns {
			grid.Columns = append(grid.Columns, w.Say(column))
		}
		for _, row := range drawn.Rows {
			worded := GridRow{Label: w.Say(row.Label)}
			for _, cell := range row.Cells {
				worded.Cells = append(worded.Cells, Check{Status: cell.Status, Text: w.Say(cell.Text)})
			}
			grid.Rows = append(grid.Rows, worded)
		}
		grids = append(grids, grid)
	}
	return grids
}

func (w *Wizard) listings(found []probes.Listing) []Listing {
	var listings []Listing
	for _, listing := range found {
		listings = append(listings, Listing{w.Say(listing.Title), append([]Evidence{}, w.evidence(listing.Items)...)})
	}
	return listings
}
