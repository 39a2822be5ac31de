package network

import (
	"cmp"
	"slices"
	"strconv"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

const (
	// Up to roomyMatrix nodes, a cell has room to name a port.
	roomyMatrix = 5
	// Beyond wholeMatrix nodes, only the worst are drawn, so that the matrix does not grow with their square.
	wholeMatrix, worstNodes = defaultPeers + 1, 12
)

func (f *fleet) matrix() probes.Grid {
	cells, failures := map[pair]probes.Cell{}, map[*node]int{}
	for _, paths := range grouped(f.paths, (*path).ends) {
		ends := paths[0].pair
		if cells[ends] = cellOf(paths, len(f.nodes) <= roomyMatrix); cells[ends].Status == probes.Fail {
			failures[ends.from]++
			failures[ends.to]++
		}
	}
	grid := probes.Grid{Title: msg.NetworkMatrix, Legend: msg.NetworkMatrixLegend}
	nodes := f.nodes
	if len(nodes) > wholeMatrix {
		worst := slices.SortedStableFunc(slices.Values(nodes), func(a, b *node) int { return cmp.Compare(failures[b], failures[a]) })[:worstNodes]
		nodes = where(nodes, func(n *node) bool { return slices.Contains(worst, n) })
		grid.Title = msg.NetworkMatrixPart(len(nodes), len(f.nodes))
	}
	testable := f.testable()
	for _, from := range nodes {
		number := strconv.Itoa(from.number)
		row := probes.Row{Label: probes.Verbatim(number + " " + from.label)}
		for _, to := range nodes {
			cell := cells[pair{from, to}]
			if from != to && (!slices.Contains(testable, from) || !slices.Contains(testable, to)) {
				cell.Status = probes.CouldNotCheck
			}
			row.Cells = append(row.Cells, cell)
		}
		grid.Columns, grid.Rows = append(grid.Columns, probes.Verbatim(number)), append(grid.Rows, row)
	}
	return grid
}

func cellOf(paths []*path, roomy bool) (cell probes.Cell) {
	required := where(paths, func(p *path) bool { return !p.rule.spare })
	for _, p := range required {
		cell.Status = worse(cell.Status, p.status())
	}
	for _, p := range paths {
		cell.Status = worse(cell.Status, p.mtuStatus())
	}
	if !roomy || cell.Status == probes.Pass {
		return cell
	}
	switch worst := where(required, func(p *path) bool { return p.status() == cell.Status }); {
	case len(worst) == 0:
		cell.Text = probes.Verbatim("MTU")
	case len(worst) == 1:
		cell.Text = probes.Verbatim(worst[0].rule.String())
	default:
		cell.Text = msg.NetworkSeveralPorts(len(worst))
	}
	return cell
}

// board has a row for each node, with the verdicts of the checks that ran on it.
func (f *fleet) board() probes.Grid {
	grid := probes.Grid{Title: msg.NetworkBoard, Columns: []content.Message{
		msg.NetworkColumnName, msg.NetworkColumnRole, msg.NetworkColumnHost}}
	if f.env.Values[key.Server] != "" {
		grid.Columns = append(grid.Columns, probes.Verbatim("Rancher"))
	}
	text := func(words string) probes.Cell { return probes.Cell{Text: probes.Verbatim(cmp.Or(words, "-"))} }
	for _, n := range f.nodes {
		cells := []probes.Cell{text(n.info.Name), text(n.role), {Status: probes.CouldNotCheck}, {Status: probes.CouldNotCheck}}
		if n.live() {
			cells[2].Status, cells[3].Status = f.statusOf(n.host), f.statusOf(n.endpoint)
		}
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(strconv.Itoa(n.number) + " " + n.label), Cells: cells[:len(grid.Columns)]})
	}
	return grid
}
